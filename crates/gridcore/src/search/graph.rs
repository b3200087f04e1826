//! Joins the caller's moves and costs into the graph that a kernel walks.

use super::cost::{arrival, Weight};
use super::kernels::{CheapestFirst, Graph, Kernel, Step};
use super::numbering::{Bounded, Numbering};
use super::{Checked, Cost, Moves, State};

#[derive(Clone, Copy)]
pub struct Network<M, F, N> {
    pub moves: M,
    pub costs: F,
    pub numbering: N,
}

impl<S, M, F: Costs<S, M, N>, N: Numbering<S>> Graph<S> for Network<M, F, N> {
    fn count(&self) -> Option<usize> {
        self.numbering.count()
    }

    #[inline(always)]
    fn number(&mut self, state: &S) -> Checked<usize> {
        self.numbering.assign(state)
    }

    #[inline(always)]
    fn state(&self, number: usize) -> S {
        self.numbering.state(number)
    }

    #[inline(always)]
    fn steps(&mut self, from: S, distance: usize, mut take: impl FnMut(Step<S>)) -> Checked {
        self.costs.steps(
            &mut self.moves,
            &mut self.numbering,
            from,
            distance,
            #[inline(always)]
            |step| {
                take(step);
                Ok(())
            },
        )
    }
}

/// A way of giving costs to the moves `M`. Out of other crates' reach.
#[doc(hidden)]
pub trait Costs<S, M, N> {
    type Kernel: Kernel;
    /// Whether a path costs the sum of fixed costs.
    const IS_SUM: bool;

    fn steps(
        &mut self,
        moves: &mut M,
        numbering: &mut N,
        from: S,
        distance: usize,
        take: impl FnMut(Step<S>) -> Checked,
    ) -> Checked;
}

/// The closure of [`Paths::new`](crate::Paths::new).
impl<S: State, M: Moves<S>, C: Cost, F: FnMut(S, S) -> C> Costs<S, M, Bounded<S>> for F {
    type Kernel = C::Kernel;
    const IS_SUM: bool = C::IS_SUM;

    #[inline(always)]
    fn steps(
        &mut self,
        moves: &mut M,
        numbering: &mut Bounded<S>,
        from: S,
        distance: usize,
        mut take: impl FnMut(Step<S>) -> Checked,
    ) -> Checked {
        moves.each(
            numbering.0,
            from,
            #[inline(always)]
            |to| {
                // The bounds come first, as the closure may index a grid.
                let number = numbering.assign(&to)?;
                let arrival =
                    arrival(distance, self(from, to)).map_err(|why| in_move(why, [from, to]))?;
                take(Step { to, number, arrival })
            },
        )
    }
}

#[cold]
fn in_move<S: State>(mistake: String, [from, to]: [S; 2]) -> String {
    format!("{}, in the move from {:?} to {:?}", mistake, from, to)
}

/// The moves yield their own costs.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Yielded;

impl<S, M, N, Next, C> Costs<S, M, N> for Yielded
where
    M: FnMut(S) -> Next,
    N: Numbering<S>,
    Next: IntoIterator<Item = (S, C)>,
    C: Weight,
{
    type Kernel = C::Kernel;
    const IS_SUM: bool = C::IS_SUM;

    #[inline(always)]
    fn steps(
        &mut self,
        moves: &mut M,
        numbering: &mut N,
        from: S,
        distance: usize,
        mut take: impl FnMut(Step<S>) -> Checked,
    ) -> Checked {
        moves(from).into_iter().try_for_each(
            #[inline(always)]
            |(to, cost)| match arrival(distance, cost)? {
                // A move that cannot be made may lead beyond the bounds.
                None => Ok(()),
                arrival => take(Step { number: numbering.assign(&to)?, to, arrival }),
            },
        )
    }
}

/// Costs, and the rule of [`Paths::arriving`](crate::Paths::arriving).
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Arriving<F, R>(pub F, pub R);

impl<S: Clone, M, N, F, R, Time> Costs<S, M, N> for Arriving<F, R>
where
    F: Costs<S, M, N>,
    R: FnMut(usize, S, S) -> Time,
    Time: Into<Option<usize>>,
{
    type Kernel = CheapestFirst;
    const IS_SUM: bool = false;

    #[inline(always)]
    fn steps(
        &mut self,
        moves: &mut M,
        numbering: &mut N,
        from: S,
        distance: usize,
        mut take: impl FnMut(Step<S>) -> Checked,
    ) -> Checked {
        let Self(costs, rule) = self;
        costs.steps(
            moves,
            numbering,
            from.clone(),
            distance,
            #[inline(always)]
            |step| {
                let Some(Ok(usual)) = step.arrival.map(usize::try_from) else { return take(step) };
                match rule(usual, from.clone(), step.to.clone()).into() {
                    Some(time) if time < distance => {
                        Err(format!("a move that starts at {} arrives at {}", distance, time))
                    }
                    time => take(Step { arrival: time.map(|time| time as u128), ..step }),
                }
            },
        )
    }
}
