//! Which kind of input each round tries. The clock plays no part, so a seed repeats a run.
//!
//! Small inputs find wrong answers, and large ones find limits. They take turns, and a large one
//! waits for as many small ones as would take about as long.

use crate::input::{Description, MAX_VALUES, Order, Role, Shape, Theme};
use fastrand::Rng;

/// The longest side of most inputs that are not large.
const MIDDLING: usize = 30;
/// Some are up to this long. They cost little more than starting a program does, and the chance of
/// a rare arrangement of cells grows with the area.
const ROOMY: usize = 90;
/// The first so many inputs are tiny. Then each theme is tried once, and large inputs begin.
const FIRST_THEME: usize = 60;
/// Enough values to show quadratic time, at a tenth of the cost of a million.
const MIDDLE_VALUES: f64 = 1e5;
/// Each direction and each of two values comes twice, with other plain numbers.
const CORRIDORS: usize = 8;
/// What the cases of most large inputs share.
const USUAL_BUDGET: usize = 1 << 20;
/// A large input costs so many small ones, and one more for each so many bytes.
const LARGE_COST: usize = 3;
const BYTES_A_ROUND: usize = 50_000;
/// The first large inputs are the likeliest to fail, so they wait no longer than this.
const OPENING_COST: usize = 12;

/// Its sizes are longest sides.
pub struct Schedule {
    least: usize,
    middle: usize,
    largest: usize,
    reference_side: Option<usize>,
    /// The large rounds that come once, the last first.
    opening: Vec<Order>,
    /// The numbers that are sizes, as shapes in which each is at its greatest.
    greatest: Vec<Shape>,
    small_rounds: usize,
    large_rounds: usize,
    /// How many small rounds come before the next large one.
    wait: usize,
}

impl Schedule {
    pub fn new(description: Option<&Description>, reference_side: Option<usize>) -> Self {
        let (least, largest) = description.map_or((1, 1000), Description::extent);
        let dimensions = description.map_or(2, Description::dimensions);
        let middle =
            (MIDDLE_VALUES.powf(1.0 / f64::from(dimensions)) as usize).clamp(least, largest);
        let roles = description.map(Description::roles).unwrap_or_default();
        let sizes = (0..roles.len()).filter(|&name| roles[name] != Role::Plain);
        let greatest = Vec::from_iter(sizes.map(Shape::Greatest));

        let growing = std::iter::successors(Some(64), |size| Some(2 * size));
        let steps =
            growing.take_while(|&size| size < largest).step_by(if dimensions == 1 { 3 } else { 1 });
        let mut opening =
            Vec::from_iter(steps.map(|size| large(size.max(least), Shape::Full, None)));
        // No square can have such a side, so the statement expects thin grids.
        if roles.contains(&Role::Side) && largest > MAX_VALUES.isqrt() {
            opening.extend((0..CORRIDORS).map(|turn| corridor(largest, turn)));
        }
        opening.extend([0, 1].map(|turn| large(largest, Shape::Full, Some(Theme::flat(turn)))));
        opening.extend(greatest.iter().map(|&shape| large(least + 2, shape, None)));
        opening.extend([0, 1].map(|side| large(largest, Shape::Thin(side), None)));
        opening.push(large(largest, Shape::Full, Some(Theme::NOISE)));
        if roles.contains(&Role::Side) {
            // These turns bring in a third value.
            opening.extend((2..6).map(|turn| large(largest, Shape::Full, Some(Theme::room(turn)))));
        }
        if roles.contains(&Role::Cases) || dimensions > 1 && !roles.contains(&Role::Side) {
            let all_large = large(largest, Shape::Crowded, Some(Theme::NOISE));
            opening.push(Order { budget: Some(MAX_VALUES / 2), ..all_large });
        }
        opening.reverse();
        let (small_rounds, large_rounds, wait) = (0, 0, FIRST_THEME);
        Self {
            least,
            middle,
            largest,
            reference_side,
            opening,
            greatest,
            small_rounds,
            large_rounds,
            wait,
        }
    }

    pub fn is_large_next(&self) -> bool {
        self.wait == 0
    }

    /// Its ceiling is set if the user has bounded the reference, and the input is within that bound.
    pub fn next(&mut self, rng: &mut Rng) -> Order {
        let order = if self.is_large_next() { self.large(rng) } else { self.small(rng) };
        let side = self.reference_side.map(|side| side.max(self.least));
        let is_within =
            |&side: &usize| order.size <= side && !matches!(order.shape, Shape::Greatest(_));
        Order { ceiling: side.filter(is_within), ..order }
    }

    /// After each round.
    pub fn charge(&mut self, bytes: usize) {
        let cost = LARGE_COST + bytes / BYTES_A_ROUND;
        self.wait = match self.wait {
            0 if self.opening.is_empty() => cost.min(10 * OPENING_COST),
            0 => cost.min(OPENING_COST),
            wait => wait - 1,
        };
    }

    fn small(&mut self, rng: &mut Rng) -> Order {
        let round = self.small_rounds;
        self.small_rounds += 1;
        let top = self.reference_side.unwrap_or(usize::MAX).min(self.largest).max(self.least);
        let theme = round.checked_sub(FIRST_THEME).filter(|&turn| turn < Theme::FIRST_PASS);
        let (size, shape) = match rng.u8(..10) {
            _ if round == 0 => (self.least + 2, Shape::Full),
            _ if theme.is_some() => (MIDDLING, Shape::Full),
            0..3 if round > FIRST_THEME => {
                (rng.usize(MIDDLING / 2..=MIDDLING * 3 / 2), Shape::Full)
            }
            3 if round > FIRST_THEME => (MIDDLING, Shape::Any),
            4 | 5 if round > FIRST_THEME => {
                (rng.usize(ROOMY / 2..=ROOMY).min(self.middle), Shape::Full)
            }
            _ => (self.least + 2 + rng.usize(..=(round / 8).min(8)), Shape::Any),
        };
        let size = size.clamp(self.least, top);
        Order { size, shape, theme: theme.map(Theme::nth), ceiling: None, budget: None }
    }

    fn large(&mut self, rng: &mut Rng) -> Order {
        if let Some(order) = self.opening.pop() {
            return order;
        }
        let (pass, step) = (self.large_rounds / 8, self.large_rounds % 8);
        self.large_rounds += 1;
        let any_size = rng.usize(self.least..=self.largest);
        match (step, rng.u8(..6)) {
            (0..5, _) => large(self.middle, Shape::Full, Some(Theme::nth(5 * pass + step))),
            (5, _) => large(self.largest, Shape::Full, Some(Theme::nth(pass))),
            (6, _) => {
                let size =
                    self.reference_side.unwrap_or(self.middle).clamp(self.least, self.largest);
                large(rng.usize(size / 2..=size).max(self.least), Shape::Full, None)
            }
            (_, 0) => large(any_size, Shape::Any, None),
            (_, 1) => {
                large(self.largest, Shape::Thin(rng.usize(..2)), Some(Theme::nth(rng.usize(..99))))
            }
            (_, 2) => large(self.largest, Shape::Crowded, None),
            (_, 3) => large(
                MIDDLING.min(any_size),
                rng.choice(&self.greatest).copied().unwrap_or(Shape::Any),
                None,
            ),
            _ => large(self.largest, Shape::Full, None),
        }
    }
}

fn large(size: usize, shape: Shape, theme: Option<Theme>) -> Order {
    // Beside one number at its greatest, the cases are few.
    let budget = Some(USUAL_BUDGET).filter(|_| !matches!(shape, Shape::Greatest(_)));
    Order { size, shape, theme, ceiling: None, budget }
}

/// A thin grid of one value. Any pattern would cut it short, as one wall blocks a corridor.
fn corridor(largest: usize, turn: usize) -> Order {
    let length = largest.min(MIDDLE_VALUES as usize);
    large(length, Shape::Thin(turn / 2 % 2), Some(Theme::flat(turn % 2)))
}
