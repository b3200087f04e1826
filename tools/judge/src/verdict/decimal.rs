//! Compares numbers as they are written, where floats would round them together.

/// No float has digits further apart than this.
const MAX_PLACES: u64 = 2000;

/// Within ε of the expected value, absolutely or relatively.
pub fn is_near(expected: &str, actual: &str, epsilon: f64) -> bool {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    let (Some(wanted), Some(given)) = (number(expected), number(actual)) else { return false };
    let (error, allowed) = ((wanted - given).abs(), epsilon * wanted.abs().max(1.0));
    let rounding = 4.0 * f64::EPSILON * wanted.abs().max(given.abs()).max(allowed);
    if (error - allowed).abs() > rounding {
        return error < allowed;
    }
    // The slack keeps an error of exactly ε from being lost to the rounding of ε.
    distance(expected, actual).is_some_and(|error| error <= allowed * (1.0 + 4.0 * f64::EPSILON))
}

struct Decimal {
    is_negative: bool,
    /// The lowest first.
    digits: Vec<i8>,
    /// The power of ten of the lowest digit.
    exponent: i64,
}

impl Decimal {
    /// The text is one that parses as a float.
    fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let digits = mantissa.bytes().rev().filter(u8::is_ascii_digit);
        Some(Self {
            is_negative: text.starts_with('-'),
            digits: digits.map(|digit| (digit - b'0') as i8).collect(),
            exponent: i64::from(exponent.parse::<i32>().ok()?) - places as i64,
        })
    }

    fn digit(&self, power: i64) -> f64 {
        let digit = usize::try_from(power - self.exponent).ok().and_then(|at| self.digits.get(at));
        f64::from(digit.copied().unwrap_or(0)) * if self.is_negative { -1.0 } else { 1.0 }
    }
}

/// Subtracts digit by digit from the top, so that equal digits cancel before anything is rounded.
pub fn distance(a: &str, b: &str) -> Option<f64> {
    let (a, b) = (Decimal::parse(a)?, Decimal::parse(b)?);
    if a.exponent.abs_diff(b.exponent) > MAX_PLACES {
        return None;
    }
    let top = |number: &Decimal| number.exponent + number.digits.len() as i64;
    let (mut difference, mut power) = (0.0_f64, top(&a).max(top(&b)));
    while power > a.exponent.min(b.exponent) && difference.abs() < 1e20 {
        power -= 1;
        difference = 10.0 * difference + (a.digit(power) - b.digit(power));
    }
    let distance: f64 = format!("{}e{power}", difference.abs()).parse().ok()?;
    Some(if difference == 0.0 { 0.0 } else { distance.max(f64::MIN_POSITIVE) })
}
