//! All shortest paths to a goal.
//!
//! A move is *tight* if it arrives at exactly the distance of its target. The shortest paths are
//! the paths of tight moves, so a walk back along those from the goals meets all their states.

use super::kernels::{Graph, Step};
use super::log::Log;
use super::numbering::Numbering;
use super::observers::Nearest;
use super::result::Index;
use super::Checked;

/// All the shortest paths to a goal, from [`Paths::all_shortest`](crate::Paths::all_shortest).
///
/// ```
/// use gridcore::{Grid, Neighbours::Four, Paths};
/// let gold = Grid::from_rows([[1, 5, 9], [2, 1, 9]]);
/// let paths = Paths::new(gold.size(), Four, [(0, 0)], |_, _| true);
/// let shortest = paths.all_shortest(|cell| cell == (1, 1)).unwrap();
/// assert_eq!((shortest.distance(), shortest.states().len()), (2, 4));
/// let count = shortest.fold(1, |ways, _| ways, |a, b| a + b);
/// let most_gold = shortest.fold(0, |sum, cell| sum + gold[cell], i32::max);
/// assert_eq!((count, most_gold), (2, 7));
/// ```
#[derive(Clone, Debug)]
pub struct ShortestPaths<S> {
    distance: usize,
    states: Vec<S>,
    /// For each of the `states`, its visit.
    visits: Vec<usize>,
    /// For each visit, whether it is to a source.
    is_source: Vec<bool>,
    /// The visits to the goals.
    goals: Vec<usize>,
    /// For each visit, the visits from which a tight move leads to it.
    parents: Vec<Vec<usize>>,
    has_circle: bool,
}

impl<S: Clone> ShortestPaths<S> {
    /// The cost of each of the paths.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// The states that lie on any of the paths, each after those that lead to it. Where moves of
    /// cost 0 form a circle, a path may go round it.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Combines all the paths into one value, without listing them.
    ///
    /// A path's value starts as `empty`, and becomes `extend(value, state)` at each of its states,
    /// the first included. Where paths meet, `merge` joins their values before they are extended:
    /// add to count the paths, or take the greater for the best of them.
    ///
    /// # Panics
    /// If moves of cost 0 form a circle on the paths, as there is then no end of them.
    ///
    /// # Complexity
    /// O(the states and moves that were searched).
    #[track_caller]
    pub fn fold<T: Clone>(
        &self,
        empty: T,
        mut extend: impl FnMut(T, S) -> T,
        mut merge: impl FnMut(T, T) -> T,
    ) -> T {
        assert!(!self.has_circle, "moves of cost 0 form a circle on the paths");
        let mut values: Vec<Option<T>> = vec![None; self.parents.len()];
        for (&visit, state) in self.visits.iter().zip(&self.states) {
            let starting = self.is_source[visit].then(|| empty.clone());
            let arriving = self.parents[visit].iter().filter_map(|&parent| values[parent].clone());
            let merged = arriving.chain(starting).reduce(&mut merge);
            values[visit] = merged.map(|value| extend(value, state.clone()));
        }
        let at_goals = self.goals.iter().filter_map(|&goal| values[goal].take());
        at_goals.reduce(merge).expect("there is a goal")
    }

    /// After a search that stopped at its goals.
    pub(super) fn new<N: Numbering<S>, W>(
        graph: &mut impl Graph<S, N>,
        numbering: &mut N,
        Nearest { goals, distance, then: log, .. }: Nearest<W, Log>,
    ) -> Checked<Self> {
        let index = Index::new(&log, numbering.count());
        let find = |number| index.find(number).map(|(visit, level)| (visit, log.distances[level]));

        let mut parents = vec![Vec::new(); log.parents.len()];
        for (visit, start) in log.numbers.iter().copied().filter_map(find) {
            let from = numbering.state(log.numbers[visit]);
            graph.steps(numbering, from, start, |Step { number, arrival, .. }| {
                match find(number) {
                    Some((child, end)) if arrival == Some(end as u128) => {
                        parents[child].push(visit)
                    }
                    _ => {}
                }
            })?;
        }

        let goals: Vec<_> = goals.into_iter().filter_map(find).map(|(visit, _)| visit).collect();
        let (visits, has_circle) = ancestors_first(&goals, &parents);
        let states = visits.iter().map(|&visit| numbering.state(log.numbers[visit])).collect();
        let is_source = log.parents.iter().map(|&mark| mark == 0).collect();
        Ok(Self { distance, states, visits, is_source, goals, parents, has_circle })
    }
}

/// The goals and all that leads to them, each after its parents; and whether a circle prevents that.
/// It is a depth-first walk that lists a visit on leaving it.
fn ancestors_first(goals: &[usize], parents: &[Vec<usize>]) -> (Vec<usize>, bool) {
    let (mut is_entered, mut is_left) = (vec![false; parents.len()], vec![false; parents.len()]);
    let (mut order, mut has_circle) = (Vec::new(), false);
    let mut pending: Vec<_> = goals.iter().map(|&goal| (goal, false)).collect();
    while let Some((visit, is_leaving)) = pending.pop() {
        if is_leaving {
            is_left[visit] = true;
            order.push(visit);
        } else if std::mem::replace(&mut is_entered[visit], true) {
            has_circle |= !is_left[visit];
        } else {
            pending.push((visit, true));
            pending.extend(parents[visit].iter().map(|&parent| (parent, false)));
        }
    }
    (order, has_circle)
}
