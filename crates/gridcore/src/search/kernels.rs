//! The two loops of search. Both visit states in order of distance, one *level* of equal distance
//! at a time. What waits is a state's number, with the mark of the visit that led to it.
//! An entry that a cheaper way has overtaken stays where it is, and is skipped in its turn.

use super::list::List;
use super::{Moves, State};
use crate::radix_heap::RadixHeap;

/// What a loop tells of its work.
pub trait Observer<S> {
    /// `parent` is the mark of the visit that led here, or 0 for a source. Gives this visit's mark.
    fn visit(&mut self, state: S, number: u32, parent: u32) -> u32;
    /// After the visits at one distance. Says whether to go on.
    fn end_level(&mut self, distance: usize) -> bool;
}

pub fn number<S: State>(state: S, bounds: S) -> usize {
    state.to_number(bounds).expect("a state is outside the bounds of the search")
}

fn table<S: State, T: Clone>(bounds: S, value: T) -> Vec<T> {
    assert!(bounds.states() < u32::MAX as usize, "a search has too many states");
    vec![value; bounds.states()]
}

/// A state's stage only rises: unseen is 0, in the far list 1, then in the near one, then visited.
const NEAR: u8 = 2;
const VISITED: u8 = 3;

/// For weights of 0 and 1: a near list for this level, a far one for the next, and a byte a state.
/// One comparison of stages covers walls and states seen, as each would mispredict on noise.
/// Inlined, the loop over a known kind of neighbours unrolls.
#[inline(always)]
pub fn breadth_first<S: State>(
    bounds: S,
    mut moves: impl Moves<S>,
    sources: impl IntoIterator<Item = S>,
    mut weight: impl FnMut(S, S) -> Option<usize>,
    observer: &mut impl Observer<S>,
) {
    let (mut stages, mut distance) = (table(bounds, 0), 0);
    let (mut near, mut far) = (vec![], vec![]);
    for source in sources {
        near.push((number(source, bounds) as u32, 0));
    }
    while !near.is_empty() {
        let mut taken = 0;
        while let Some(&(at, parent)) = near.get(taken) {
            taken += 1;
            if std::mem::replace(&mut stages[at as usize], VISITED) == VISITED {
                continue;
            }
            let from = S::from_number(at as usize, bounds);
            let visit = observer.visit(from, at, parent);
            moves.each(bounds, from, |to| {
                let at = number(to, bounds);
                let stage = weight(from, to).map_or(0, |weight| NEAR - weight as u8);
                if stage > stages[at] {
                    stages[at] = stage;
                    let list = if stage == NEAR { &mut near } else { &mut far };
                    list.push((at as u32, visit));
                }
            });
        }
        near.clear();
        if !observer.end_level(distance) {
            return;
        }
        (near, far, distance) = (far, near, distance + 1);
    }
}

/// Dijkstra's method. `extend(distance, from, to)` is never below `distance`.
/// Offers join the heap only when the least of them may be next: where a level is a single state,
/// that lets the cache misses of many levels overlap.
#[inline(always)]
pub fn cheapest_first<S: State>(
    bounds: S,
    mut moves: impl Moves<S>,
    sources: impl IntoIterator<Item = S>,
    mut extend: impl FnMut(usize, S, S) -> Option<usize>,
    observer: &mut impl Observer<S>,
) {
    let (mut best, mut level) = (table(bounds, usize::MAX), 0);
    let (mut heap, mut lowest) = (RadixHeap::above(0), Vec::new());
    let (mut offers, mut least) = (List::default(), usize::MAX);
    for at in sources.into_iter().map(|source| number(source, bounds)) {
        if std::mem::take(&mut best[at]) > 0 {
            heap.push(0, [at as u32, 0]);
        }
    }
    while let Some(first) = heap.pop(&mut lowest, 32, |_| true) {
        // Offers wait where costs vary widely, and there skipping visited neighbours mispredicts.
        let skip_up_to = if least < usize::MAX { 0 } else { first };
        for &(distance, [at, parent]) in &lowest {
            if distance > level {
                // An offer has come in between, so this entry goes back with the offers.
                if distance > least {
                    offers.push_if(true, (distance, [at, parent]));
                    continue;
                }
                if !observer.end_level(std::mem::replace(&mut level, distance)) {
                    return;
                }
            }
            if best[at as usize] < distance {
                continue;
            }
            let from = S::from_number(at as usize, bounds);
            let visit = observer.visit(from, at, parent);
            moves.each(bounds, from, |to| {
                let at = number(to, bounds);
                if best[at] > skip_up_to {
                    let offer = extend(distance, from, to).unwrap_or(usize::MAX);
                    offers.push_if(offer < best[at], (offer, [at as u32, visit]));
                    best[at] = offer.min(best[at]);
                    least = offer.min(least);
                }
            });
        }
        if !heap.is_far(least) {
            least = usize::MAX;
            for &(offer, entry) in offers.take() {
                heap.push(offer, entry);
            }
        }
    }
    observer.end_level(level);
}
