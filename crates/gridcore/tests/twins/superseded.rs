//! The released calls that the docs no longer show.

use crate::sets::levels;
use crate::{any_cell, each_size, naive, random_grid, KINDS};
use gridcore::{BitGrid, Cell, Grid, Input, Move, Neighbours::Four, Search, State, Waves};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

const MOVES: [Move; 4] = [Move::Step, Move::Free, Move::Blocked, Move::Step];

/// Bellman and Ford's method over a list of moves, and a walk along each path.
fn check<S: State + Ord + Debug>(
    search: &Search<S>,
    states: &[S],
    sources: &[S],
    moves: &[(S, S, Move)],
) {
    let allowed = moves.iter().filter(|it| it.2 != Move::Blocked);
    let costs: BTreeMap<_, _> =
        allowed.map(|&(from, to, cost)| ((from, to), usize::from(cost == Move::Step))).collect();
    let mut best: BTreeMap<_, _> = sources.iter().map(|&source| (source, 0)).collect();
    loop {
        let before = best.clone();
        for (&(from, to), cost) in costs.iter().chain(costs.iter().rev()) {
            if let Some(offer) = best.get(&from).map(|distance| distance + cost) {
                best.insert(to, best.get(&to).map_or(offer, |&known| offer.min(known)));
            }
        }
        if best == before {
            break;
        }
    }
    assert_eq!(
        (search.reached(), search.farthest()),
        (best.len(), best.values().copied().max().unwrap_or(0))
    );
    for (at, &state) in states.iter().enumerate() {
        assert_eq!(search.distance(state), best.get(&state).copied(), "{state:?}");
        if at % 7 == 0 {
            let cost = search.path(state).map(|path| {
                assert!(sources.contains(&path[0]) && path.last() == Some(&state));
                path.windows(2).map(|step| costs[&(step[0], step[1])]).sum()
            });
            assert_eq!(cost, search.distance(state));
        }
    }
}

#[test]
fn on_a_grid_with_costs_of_0_and_1() {
    each_size(65, |rng, size| {
        let (grid, kind, cells) =
            (random_grid(rng, size, 4), KINDS[rng.usize(..3)], naive::cells(size));
        let cost = |from: Cell, to: Cell| MOVES[usize::from(grid[from] + 2 * grid[to]) % 4];
        let sources: Vec<_> = (0..rng.usize(..4)).map(|_| any_cell(rng, size)).collect();
        let from = |&from| {
            naive::around(kind, size, from).into_iter().map(move |to| (from, to, cost(from, to)))
        };
        let moves: Vec<_> = cells.iter().flat_map(from).collect();
        check(&grid.search(kind, sources.clone(), cost), &cells, &sources, &moves);
    });
}

#[test]
fn by_leaps() {
    each_size(39, |rng, (rows, cols)| {
        let size = (rows.min(9), cols);
        let (leaps, cells) =
            ([(); 5].map(|()| (rng.isize(-3..=3), rng.isize(-3..=3))), naive::cells(size));
        let is_leap = |from: Cell, to: Cell| {
            leaps.contains(&(to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize))
        };
        let pairs =
            cells.iter().flat_map(|&from| cells.iter().map(move |&to| (from, to, Move::Step)));
        let (moves, start) =
            (Vec::from_iter(pairs.filter(|it| is_leap(it.0, it.1))), any_cell(rng, size));
        check(&Search::by_leaps(size, &leaps, [start], |_, _| true), &cells, &[start], &moves);
    });
}

#[test]
fn with_loads_and_through_layers() {
    each_size(39, |rng, (rows, cols)| {
        let (size, kind, depth) = ((rows.min(17), cols), KINDS[rng.usize(..3)], rng.usize(1..=3));
        let (grid, start) = (random_grid(rng, size, 2), any_cell(rng, size));
        let enter = |(_, load), to| Some(load + usize::from(grid[to])).filter(|&load| load < depth);
        let cost = |_, (layer, to): (usize, Cell)| MOVES[(layer + usize::from(grid[to])) % 4];
        let (mut loaded, mut carried, mut layered, mut climbed) = (vec![], vec![], vec![], vec![]);
        for (cell, level) in
            naive::cells(size).into_iter().flat_map(|at| (0..depth).map(move |level| (at, level)))
        {
            loaded.push((cell, level));
            layered.push((level, cell));
            let around = naive::around(kind, size, cell);
            let carry = |&to| Some(((cell, level), (to, enter((cell, level), to)?), Move::Step));
            carried.extend(around.iter().filter_map(carry));
            let stacked =
                (0..depth).filter(|other| other.abs_diff(level) == 1).map(|other| (other, cell));
            let all = around.iter().map(|&to| (level, to)).chain(stacked);
            climbed.extend(all.map(|to| ((level, cell), to, cost((level, cell), to))));
        }
        check(
            &grid.search_carrying(kind, depth, [(start, 0)], enter),
            &loaded,
            &[(start, 0)],
            &carried,
        );
        check(
            &Search::through_layers((depth, size), kind, [(0, start)], cost),
            &layered,
            &[(0, start)],
            &climbed,
        );
    });
}

#[test]
#[should_panic(expected = "outside the bounds")]
fn a_load_too_great_is_not_taken_for_another_cell() {
    Grid::new((2, 2), 0).search_carrying(KINDS[0], 1, [((0, 0), 0)], |_, _| Some(1));
}

#[test]
fn waves_that_break_one_wall() {
    each_size(130, |rng, size| {
        let walls = BitGrid::new(&random_grid(rng, size, 2), |&value| value == 1);
        let levels = levels(BTreeSet::from([((0, 0), 0)]), |(cell, broken): (Cell, u8)| {
            let next = naive::around(Four, size, cell).into_iter();
            next.map(|to| (to, broken + u8::from(walls[to]))).filter(|it| it.1 < 2).collect()
        });
        let mut intact = Waves::from_cell(&!&walls, (0, 0));
        let (mut broken, mut reached) = (intact.clone(), BTreeSet::new());
        for level in levels {
            reached.extend(level.iter().map(|it| it.0));
            assert!(broken.reached().cells().eq(reached.iter().copied()));
            broken.enter_from(&intact, &walls);
            _ = (intact.next(), broken.next());
        }
    });
}

#[test]
fn old_names_for_cells_and_digits() {
    each_size(13, |rng, size| {
        let grid = random_grid(rng, size, 11);
        let bits = BitGrid::new(&grid, |&value| value % 2 == 1);
        assert_eq!(Grid::from_fn(size, |cell| bits.has(cell)), grid.map(|value| value % 2 == 1));
        assert_eq!(bits.to_digits().to_grid(), grid.map(|value| value % 2));
        let mut input = Input::new(std::io::Cursor::new(grid.spaced()));
        assert_eq!(input.spaced_digits(size, 0..=10).unwrap(), grid.map(|&value| value as i8));
    });
}
