//! Bounds, sides and counts: arithmetic on the numbers that an input has named so far.

use std::ops::RangeInclusive;

/// A number, or a character's code.
pub type Value = i64;

/// A name, by its place among all of a description's.
pub type Name = usize;

#[derive(Clone, PartialEq)]
pub enum Expression {
    Number(Value),
    Name(Name),
    Binary(Operator, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

impl Expression {
    /// `None` after a division by zero, or if a name has no value.
    pub fn value(&self, named: &[Value]) -> Option<Value> {
        Some(self.exact(named)?.clamp(Value::MIN.into(), Value::MAX.into()) as Value)
    }

    /// Wide enough for `2^63 - 1`.
    pub fn exact(&self, named: &[Value]) -> Option<i128> {
        let (operator, operands) = match self {
            Self::Number(number) => return Some((*number).into()),
            Self::Name(name) => return named.get(*name).map(|&value| value.into()),
            Self::Binary(operator, operands) => (operator, operands),
        };
        let (a, b) = (operands[0].exact(named)?, operands[1].exact(named)?);
        Some(match operator {
            Operator::Add => a.saturating_add(b),
            Operator::Subtract => a.saturating_sub(b),
            Operator::Multiply => a.saturating_mul(b),
            Operator::Divide => a.checked_div(b)?,
            Operator::Power => a.saturating_pow(b.try_into().ok()?),
            Operator::Min => a.min(b),
            Operator::Max => a.max(b),
        })
    }

    pub fn constant(&self) -> Option<Value> {
        self.value(&[])
    }

    /// Its value as a side or a count.
    pub fn size(&self, named: &[Value]) -> Option<usize> {
        self.value(named)?.try_into().ok()
    }

    /// Whether it is the name, give or take a fixed number.
    pub fn follows(&self, name: Name) -> bool {
        match self {
            Self::Binary(Operator::Add | Operator::Subtract, operands) => {
                operands[0].follows(name) && operands[1].constant().is_some()
            }
            _ => *self == Self::Name(name),
        }
    }

    pub fn mentions(&self, name: Name) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Name(own) => *own == name,
            Self::Binary(_, operands) => operands.iter().any(|it| it.mentions(name)),
        }
    }
}

/// Both ends belong to it.
#[derive(Clone, PartialEq)]
pub struct Range {
    pub least: Expression,
    pub most: Expression,
}

impl Range {
    pub fn fixed([least, most]: [Value; 2]) -> Self {
        Self { least: Expression::Number(least), most: Expression::Number(most) }
    }

    pub fn only(value: Expression) -> Self {
        Self { least: value.clone(), most: value }
    }

    /// `None` if there are none.
    pub fn values(&self, named: &[Value]) -> Option<RangeInclusive<Value>> {
        Some(self.least.value(named)?..=self.most.value(named)?).filter(|it| !it.is_empty())
    }
}

pub fn clamp(value: Value, range: &RangeInclusive<Value>) -> Value {
    value.clamp(*range.start(), *range.end())
}

/// The goal, the way half gone, and one step.
pub fn nearer(value: Value, goal: Value) -> Vec<Value> {
    let mut steps = vec![goal, value.midpoint(goal), value + goal.cmp(&value) as Value];
    steps.dedup();
    steps.retain(|&step| step != value);
    steps
}

/// Leans to both ends, where ties and overflows are.
pub fn random(rng: &mut fastrand::Rng, range: &RangeInclusive<Value>) -> Value {
    let (least, most) = (*range.start(), *range.end());
    match rng.u8(..4) {
        0 => rng.i64(least..=most.min(least.saturating_add(3))),
        1 => rng.i64(least.max(most.saturating_sub(3))..=most),
        _ => rng.i64(least..=most),
    }
}

/// Each number of digits is as likely as any other.
pub fn by_magnitude(rng: &mut fastrand::Rng, range: &RangeInclusive<Value>) -> Value {
    let origin = clamp(0, range);
    let goes_down = origin > *range.start() && (origin == *range.end() || rng.bool());
    let reach = origin.abs_diff(if goes_down { *range.start() } else { *range.end() });
    let bits = rng.u32(..=u64::BITS - reach.leading_zeros());
    let step = rng.u64(..=reach.checked_shr(bits).unwrap_or(0));
    if goes_down {
        origin.saturating_sub_unsigned(step)
    } else {
        origin.saturating_add_unsigned(step)
    }
}
