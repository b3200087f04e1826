//! What a move costs.

use super::kernels::{breadth_first, cheapest_first, Observer};
use super::{Moves, State};

/// What a move costs. `true` converts to `Step`, and `false` to `Blocked`.
///
/// ```
/// use gridcore::{Grid, Move, Neighbours::Four};
/// let maze = Grid::from_vec((1, 4), vec!['.', '#', '.', '#']);
/// let cost = |_, to| if maze[to] == '#' { Move::Step } else { Move::Free };
/// assert_eq!(maze.search(Four, [(0, 0)], cost).distance((0, 3)), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// It cannot be made.
    Blocked,
    /// It costs 0.
    Free,
    /// It costs 1.
    Step,
}

impl From<bool> for Move {
    #[inline]
    fn from(is_allowed: bool) -> Self {
        if is_allowed {
            Self::Step
        } else {
            Self::Blocked
        }
    }
}

/// What the last closure of [`Paths::new`](crate::Paths::new) may give: a `bool` for a cost of 1 or
/// a move that cannot be made, a [`Move`], or an `Option` of any integer that is not negative.
pub trait Cost: Weight {}

impl<C: Weight> Cost for C {}

/// Out of other crates' reach.
#[doc(hidden)]
pub trait Weight {
    fn weight(self) -> Option<usize>;

    /// Runs the kernel that suits such costs. A submission then holds no other, which a default
    /// here would spoil: its body is bundled even where it is overridden.
    fn search<S: State>(
        bounds: S,
        moves: impl Moves<S>,
        sources: impl IntoIterator<Item = S>,
        cost: impl FnMut(S, S) -> Self,
        observer: &mut impl Observer<S>,
    );
}

impl Weight for bool {
    #[inline]
    fn weight(self) -> Option<usize> {
        self.then_some(1)
    }

    #[inline(always)]
    fn search<S: State>(
        bounds: S,
        moves: impl Moves<S>,
        sources: impl IntoIterator<Item = S>,
        mut cost: impl FnMut(S, S) -> Self,
        observer: &mut impl Observer<S>,
    ) {
        breadth_first(bounds, moves, sources, |from, to| cost(from, to).then_some(1), observer);
    }
}

impl Weight for Move {
    #[inline]
    fn weight(self) -> Option<usize> {
        (self != Self::Blocked).then_some(usize::from(self == Self::Step))
    }

    #[inline(always)]
    fn search<S: State>(
        bounds: S,
        moves: impl Moves<S>,
        sources: impl IntoIterator<Item = S>,
        mut cost: impl FnMut(S, S) -> Self,
        observer: &mut impl Observer<S>,
    ) {
        breadth_first(bounds, moves, sources, |from, to| cost(from, to).weight(), observer);
    }
}

impl<N: TryInto<usize>> Weight for Option<N> {
    #[inline]
    fn weight(self) -> Option<usize> {
        self.map(|cost| cost.try_into().ok().expect("a cost is negative or too great"))
    }

    #[inline(always)]
    fn search<S: State>(
        bounds: S,
        moves: impl Moves<S>,
        sources: impl IntoIterator<Item = S>,
        mut cost: impl FnMut(S, S) -> Self,
        observer: &mut impl Observer<S>,
    ) {
        let add = |distance: usize, from, to| {
            let sum = distance.saturating_add(cost(from, to).weight()?);
            assert!(sum < usize::MAX, "a distance overflows");
            Some(sum)
        };
        cheapest_first(bounds, moves, sources, add, observer);
    }
}

/// A cost after [`Paths::by_greatest_step`](crate::Paths::by_greatest_step).
#[doc(hidden)]
pub struct Greatest<C>(pub C);

impl<C: Weight> Weight for Greatest<C> {
    fn weight(self) -> Option<usize> {
        self.0.weight()
    }

    #[inline(always)]
    fn search<S: State>(
        bounds: S,
        moves: impl Moves<S>,
        sources: impl IntoIterator<Item = S>,
        mut cost: impl FnMut(S, S) -> Self,
        observer: &mut impl Observer<S>,
    ) {
        let greater = |distance: usize, from, to| Some(distance.max(cost(from, to).weight()?));
        cheapest_first(bounds, moves, sources, greater, observer);
    }
}
