//! Which kind of input each round tries. The clock plays no part, so a seed repeats a run.

use crate::input::{Description, Order, Shape, Theme};

const DEFAULT_REFERENCE_SIDE: usize = 30;
/// Most faults show in small inputs, so those keep coming: they start over after so many rounds.
const CYCLE: usize = 500;
/// The round from which each theme is compared once at full size.
const FIRST_THEME: usize = 100;

/// Its sizes are longest sides.
pub struct Schedule {
    least: usize,
    compared: usize,
    /// One round in so many is a large one.
    period: usize,
    /// The large rounds, over and over. After the first pass, each theme has one at the largest size.
    large: Vec<(usize, Shape)>,
    themes: Vec<Theme>,
    largest: usize,
}

impl Schedule {
    /// Only a description, and no generator, `paints` themes.
    pub fn new(description: Option<&Description>, has_reference: bool, paints: bool) -> Self {
        let unknown = (1, if has_reference { DEFAULT_REFERENCE_SIDE } else { 1000 });
        let (least, largest) = description.map_or(unknown, Description::extent);
        let usual = DEFAULT_REFERENCE_SIDE.max(least + 3);
        let compared = description.and_then(|it| it.reference_side).unwrap_or(usual).max(least);
        let themes: Vec<_> = Theme::all().filter(|_| paints).collect();
        let doublings = (4..).map(|power| 1 << power).take_while(|&size| size < largest);
        let sizes = doublings.chain([largest; 2]).map(|size| size.max(least));
        let mut large: Vec<_> =
            sizes.flat_map(|size| [(size, Shape::Full), (size, Shape::Any)]).collect();
        large.extend([(largest, Shape::Thin(0)), (largest, Shape::Thin(1))]);
        let period = if has_reference { 16 } else { 4 };
        Self { least, compared, period, large, themes, largest }
    }

    pub fn order(&self, round: usize) -> Order {
        let (large_rounds, small) = (round / self.period, self.compared.min(self.largest));
        let is_large = (round + 1).is_multiple_of(self.period);
        let theme_turn = if is_large {
            large_rounds.checked_sub(self.large.len())
        } else {
            (round - large_rounds).checked_sub(FIRST_THEME)
        };
        let theme = theme_turn.and_then(|turn| self.themes.get(turn)).copied();
        let (size, shape) = match (is_large, theme) {
            (true, Some(_)) => (self.largest, Shape::Full),
            (true, None) => self.large[large_rounds % self.large.len()],
            (false, Some(_)) => (small, Shape::Full),
            (false, None) => {
                let size = small.min(self.least + 2 + round % CYCLE / 12);
                (size, if round == 0 { Shape::Full } else { Shape::Any })
            }
        };
        Order { size, shape, is_compared: size <= self.compared, theme }
    }
}
