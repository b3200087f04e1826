//! Numbers the states of a search.

/// What a [`Search`](crate::Search) moves between: a `usize`, or a pair of states.
///
/// So a [`Cell`](crate::Cell) is one, and so are `(cell, keys)` and `(layer, cell)`. Its *bounds*
/// are a value of the same type, as a size is to a cell. It cannot be implemented elsewhere.
///
/// ```
/// let start = ((0, 0), 1);
/// let search = gridcore::Search::new(((5, 5), 2), [start], |(cell, _keys)| [((cell, 0), true)]);
/// assert_eq!(search.distance(((0, 0), 0)), Some(1));
/// ```
pub trait State: Numbered {}

impl<S: Numbered> State for S {}

/// Out of other crates' reach, which keeps the numbering ours to change.
#[doc(hidden)]
pub trait Numbered: Copy {
    /// How many states these bounds hold.
    fn states(self) -> usize;
    fn to_number(self, bounds: Self) -> Option<usize>;
    fn from_number(number: usize, bounds: Self) -> Self;
}

impl Numbered for usize {
    #[inline]
    fn states(self) -> usize {
        self
    }

    #[inline]
    fn to_number(self, bounds: Self) -> Option<usize> {
        (self < bounds).then_some(self)
    }

    #[inline]
    fn from_number(number: usize, _: Self) -> Self {
        number
    }
}

impl<A: Numbered, B: Numbered> Numbered for (A, B) {
    fn states(self) -> usize {
        self.0.states().saturating_mul(self.1.states())
    }

    fn to_number(self, bounds: Self) -> Option<usize> {
        Some(self.0.to_number(bounds.0)? * bounds.1.states() + self.1.to_number(bounds.1)?)
    }

    fn from_number(number: usize, (outer, inner): Self) -> Self {
        let states = inner.states();
        (A::from_number(number / states, outer), B::from_number(number % states, inner))
    }
}
