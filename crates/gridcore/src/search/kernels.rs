//! The loops of search. Each visits states in order of distance, and each state once. A *level* is
//! the states at one distance.

use super::table::{NumberSet, Table};
use super::Checked;
use crate::radix_heap::RadixHeap;
use std::collections::VecDeque;

/// A move, as a kernel sees it.
pub struct Step<S> {
    pub to: S,
    pub number: usize,
    /// The distance after the move, if it can be made.
    pub arrival: Option<u128>,
}

pub trait Graph<S> {
    /// How many states there are, if that is known.
    fn count(&self) -> Option<usize>;
    fn number(&mut self, state: &S) -> Checked<usize>;
    /// Gives `take` each move from a state that lies at `distance`.
    fn steps(&mut self, from: S, distance: usize, take: impl FnMut(Step<S>)) -> Checked;
}

/// What a kernel reports to.
pub trait Observer<S> {
    /// Stands for a visit. The default stands for none: it is the parent of a source.
    type Mark: Copy + Default;

    fn visit(
        &mut self,
        state: &S,
        number: usize,
        distance: usize,
        parent: Self::Mark,
    ) -> Self::Mark;
    /// Whether it needs no more visits at `distance` or beyond.
    fn has_enough(&self, distance: u128) -> bool;
}

pub trait Kernel {
    fn run<S>(
        graph: &mut impl Graph<S>,
        sources: impl IntoIterator<Item = S>,
        observer: &mut impl Observer<S>,
    ) -> Checked;
}

/// For moves that all cost 1. A state is visited when it is first seen.
pub struct BreadthFirst;

impl Kernel for BreadthFirst {
    #[inline(always)]
    fn run<S>(
        graph: &mut impl Graph<S>,
        sources: impl IntoIterator<Item = S>,
        observer: &mut impl Observer<S>,
    ) -> Checked {
        let mut seen = NumberSet::new(graph.count());
        let (mut level, mut next_level) = (Vec::new(), Vec::new());
        for source in sources {
            let number = graph.number(&source)?;
            if seen.insert(number) {
                level.push((observer.visit(&source, number, 0, Default::default()), source));
            }
        }
        let mut distance = 1;
        while !level.is_empty() && !observer.has_enough(distance as u128) {
            for (parent, from) in level.drain(..) {
                graph.steps(from, 0, |Step { to, number, arrival }| {
                    // One branch covers walls and states seen, as each would mispredict on noise.
                    if arrival.is_some() & !seen.contains(number) {
                        seen.insert(number);
                        next_level.push((observer.visit(&to, number, distance, parent), to));
                    }
                })?;
            }
            std::mem::swap(&mut level, &mut next_level);
            distance += 1;
        }
        Ok(())
    }
}

/// For moves that cost 0 or 1. A free move is visited at once. Any other is an offer for the next
/// level, which a free move may still beat.
pub struct ZeroOrOne;

impl Kernel for ZeroOrOne {
    #[inline(always)]
    fn run<S>(
        graph: &mut impl Graph<S>,
        sources: impl IntoIterator<Item = S>,
        observer: &mut impl Observer<S>,
    ) -> Checked {
        let mut visited = NumberSet::new(graph.count());
        let mut offered = NumberSet::new(graph.count());
        let (mut level, mut offers) = (VecDeque::new(), Vec::new());
        for source in sources {
            offers.push((graph.number(&source)?, Default::default(), source));
        }
        let mut distance = 0;
        while !offers.is_empty() && !observer.has_enough(distance as u128) {
            for (number, parent, state) in offers.drain(..) {
                if visited.insert(number) {
                    level.push_back((observer.visit(&state, number, distance, parent), state));
                }
            }
            while let Some((parent, from)) = level.pop_front() {
                if observer.has_enough(distance as u128) {
                    return Ok(());
                }
                graph.steps(from, 0, |Step { to, number, arrival }| {
                    if arrival.is_none() | visited.contains(number) {
                        return;
                    }
                    if arrival == Some(0) {
                        visited.insert(number);
                        level.push_back((observer.visit(&to, number, distance, parent), to));
                    } else if offered.insert(number) {
                        offers.push((number, parent, to));
                    }
                })?;
            }
            distance += 1;
        }
        Ok(())
    }
}

/// For any costs: Dijkstra's method. An offer that a better one has overtaken stays in the heap,
/// and is skipped in its turn.
pub struct CheapestFirst;

impl Kernel for CheapestFirst {
    #[inline(always)]
    fn run<S>(
        graph: &mut impl Graph<S>,
        sources: impl IntoIterator<Item = S>,
        observer: &mut impl Observer<S>,
    ) -> Checked {
        let mut best = BestOffers(Table::new(graph.count()));
        let (mut heap, mut level) = (RadixHeap::above(0), Vec::new());
        // Offers beyond `usize::MAX` matter only if no other way leads to their states.
        let mut overflowed = Vec::new();
        for source in sources {
            let number = graph.number(&source)?;
            if best.improve(number, 0) {
                heap.push(0, (number, Default::default(), source));
            }
        }
        while let Some(distance) = heap.pop_lowest(&mut level, |_| true) {
            for (_, (number, parent, from)) in level.drain(..) {
                if observer.has_enough(distance as u128) {
                    return Ok(());
                }
                if !best.accept(number, distance) {
                    continue;
                }
                let mark = observer.visit(&from, number, distance, parent);
                graph.steps(from, distance, |Step { to, number, arrival }| {
                    match arrival.map(usize::try_from) {
                        Some(Ok(offer)) if best.improve(number, offer) => {
                            heap.push(offer, (number, mark, to));
                        }
                        Some(Err(_)) => overflowed.push(number),
                        _ => {}
                    }
                })?;
            }
        }
        let is_beyond = overflowed.iter().any(|&number| best.get(number) > 0);
        if is_beyond && !observer.has_enough(u128::MAX) {
            return Err("a distance overflows usize".into());
        }
        Ok(())
    }
}

/// The least offer for each state: `usize::MAX` at first, and 0 after its visit. The table holds
/// the complement, so that it starts as zeros.
struct BestOffers(Table<usize>);

impl BestOffers {
    #[inline(always)]
    fn get(&self, number: usize) -> usize {
        !self.0.get(number)
    }

    /// Says whether the offer is worth queueing. A first one always is, even of `usize::MAX`.
    #[inline(always)]
    fn improve(&mut self, number: usize, offer: usize) -> bool {
        let best = self.get(number);
        let is_better = offer < best || best == usize::MAX;
        if is_better {
            self.0.set(number, !offer);
        }
        is_better
    }

    /// Says whether the offer is still the best, and if so marks the state as visited.
    #[inline(always)]
    fn accept(&mut self, number: usize, offer: usize) -> bool {
        let is_best = self.get(number) == offer;
        if is_best {
            self.0.set(number, !0);
        }
        is_best
    }
}
