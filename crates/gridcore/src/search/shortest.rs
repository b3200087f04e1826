//! All shortest paths to a goal.
//!
//! A move is *tight* if it arrives at exactly the distance of its target. The shortest paths are
//! the paths of tight moves, so a walk back along those from the goals meets all their states.

use super::graph::Network;
use super::kernels::{Graph, Step};
use super::log::Log;
use super::numbering::Numbering;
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
    /// These three hold indices of `states`. The moves are sorted.
    sources: Vec<usize>,
    goals: Vec<usize>,
    moves: Vec<(usize, usize)>,
}

impl<S: Clone> ShortestPaths<S> {
    /// The cost of each of the paths.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// The states that lie on any of the paths, in order of distance. Where moves of cost 0 form
    /// a circle, a path may go round it.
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
    /// O(the states and moves on the paths), and a binary search for each state.
    #[track_caller]
    pub fn fold<T: Clone>(
        &self,
        empty: T,
        mut extend: impl FnMut(T, S) -> T,
        mut merge: impl FnMut(T, T) -> T,
    ) -> T {
        let (mut values, mut awaited) = (vec![None; self.states.len()], vec![0; self.states.len()]);
        for &(_, to) in &self.moves {
            awaited[to] += 1;
        }
        for &source in &self.sources {
            values[source] = Some(empty.clone());
        }
        let mut ready: Vec<_> = (0..awaited.len()).filter(|&at| awaited[at] == 0).collect();
        while let Some(from) = ready.pop() {
            let before = values[from].take().expect("a source or a move leads to each state");
            let value = extend(before, self.states[from].clone());
            for &(_, to) in starting_at(from, &self.moves) {
                values[to] = Some(match values[to].take() {
                    Some(others) => merge(others, value.clone()),
                    None => value.clone(),
                });
                awaited[to] -= 1;
                if awaited[to] == 0 {
                    ready.push(to);
                }
            }
            values[from] = Some(value);
        }
        let has_circle = awaited.iter().any(|&moves| moves > 0);
        assert!(!has_circle, "moves of cost 0 form a circle, so the shortest paths are endless");
        let at_goals = self.goals.iter().filter_map(|&goal| values[goal].take());
        at_goals.reduce(merge).expect("there is a goal")
    }

    /// `sources` and `goals` are numbers of states in the `log`, whose last level has the goals.
    pub(super) fn new<M, F, N: Numbering<S>>(
        network: &mut Network<M, F, N>,
        log: &Log,
        sources: &[usize],
        goals: &[usize],
    ) -> Checked<Self>
    where
        Network<M, F, N>: Graph<S>,
    {
        let index = Index::new(log, network.count());
        let visits_to = |numbers: &[usize]| -> Vec<usize> {
            numbers.iter().filter_map(|&number| Some(index.find(number)?.0)).collect()
        };
        let mut backwards = Vec::new();
        for visit in 0..log.parents.len() {
            let number = log.number(visit);
            let distance = index.find(number).map_or(0, |(_, level)| log.distances[level]);
            let from = network.numbering.state(number);
            network.steps(from, distance, |Step { number, arrival, .. }| {
                if let Some((target, level)) = index.find(number) {
                    if arrival == Some(log.distances[level] as u128) {
                        backwards.push((target, visit));
                    }
                }
            })?;
        }
        backwards.sort_unstable();

        let (mut is_on_path, mut pending) = (vec![false; log.parents.len()], visits_to(goals));
        while let Some(visit) = pending.pop() {
            if !std::mem::replace(&mut is_on_path[visit], true) {
                pending.extend(starting_at(visit, &backwards).map(|&(_, earlier)| earlier));
            }
        }

        let (mut states, mut places) = (Vec::new(), vec![None; is_on_path.len()]);
        for visit in (0..is_on_path.len()).filter(|&visit| is_on_path[visit]) {
            places[visit] = Some(states.len());
            states.push(network.numbering.state(log.number(visit)));
        }
        let placed = |numbers| visits_to(numbers).iter().filter_map(|&at| places[at]).collect();
        let mut moves: Vec<_> =
            backwards.iter().filter_map(|&(to, from)| places[from].zip(places[to])).collect();
        moves.sort_unstable();
        let distance = log.distances[log.distances.len() - 1];
        Ok(Self { distance, states, sources: placed(sources), goals: placed(goals), moves })
    }
}

/// Those of the sorted `pairs` whose first half is `first`.
fn starting_at(first: usize, pairs: &[(usize, usize)]) -> impl Iterator<Item = &(usize, usize)> {
    let start = pairs.partition_point(|pair| pair.0 < first);
    pairs[start..].iter().take_while(move |pair| pair.0 == first)
}
