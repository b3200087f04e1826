//! Seeded square grids. In those of 0 and 1, a 1 is wall or cheese.

use fastrand::Rng;
use gridcore::{Cell, Grid};
use std::fmt::Display;

pub fn depth(side: usize, (row, col): Cell) -> usize {
    row.min(col).min(side - 1 - row).min(side - 1 - col)
}

/// With an empty border.
pub fn shape(side: usize, mut is_set: impl FnMut(Cell) -> bool) -> Grid<u8> {
    Grid::from_fn((side, side), |cell| u8::from(depth(side, cell) > 0 && is_set(cell)))
}

pub fn noise(side: usize, percent: u8) -> Grid<u8> {
    let mut rng = Rng::with_seed(percent.into());
    shape(side, |_| rng.u8(..100) < percent)
}

pub fn solid(side: usize) -> Grid<u8> {
    shape(side, |_| true)
}

pub fn rings(side: usize) -> Grid<u8> {
    shape(side, |cell| depth(side, cell) % 2 == 1)
}

/// Rings, each cut and joined to the next at its top left corner: one long corridor.
pub fn spiral(side: usize) -> Grid<u8> {
    shape(side, |(row, col)| {
        (depth(side, (row, col)) % 2 == 1) != (row == col + 1 && row < side / 2)
    })
}

/// Corridors without a loop, dug depth first, with one door.
pub fn maze(side: usize) -> Grid<u8> {
    let (mut walls, mut rng) = (Grid::new((side, side), 1), Rng::with_seed(7));
    let mut trail = vec![(1, 1)];
    (walls[(0, 1)], walls[(1, 1)]) = (0, 0);
    while let Some(&from) = trail.last() {
        let rooms =
            [(-2, 0), (2, 0), (0, -2), (0, 2)].into_iter().filter_map(|by| walls.step(from, by));
        let closed: Vec<_> = rooms.filter(|&to| depth(side, to) > 0 && walls[to] == 1).collect();
        match rng.choice(closed) {
            Some(to) => {
                (walls[to], walls[(from.0.midpoint(to.0), from.1.midpoint(to.1))]) = (0, 0);
                trail.push(to);
            }
            None => _ = trail.pop(),
        }
    }
    walls
}

pub fn uniform(side: usize, range: std::ops::RangeInclusive<u32>) -> Grid<u32> {
    let mut rng = Rng::with_seed(11);
    Grid::from_fn((side, side), |_| rng.u32(range.clone()))
}

/// Hills and hollows at three scales, from 0 to a million.
pub fn terrain(side: usize) -> Grid<u32> {
    Grid::from_fn((side, side), |(row, col)| {
        let (y, x) = (row as f64, col as f64);
        let wave =
            |length: f64| ((x + 0.3 * y) / length).sin() * ((y - 0.2 * x) / length).cos() * length;
        (5e5 + 3000.0 * (wave(110.0) + wave(37.0) + wave(13.0))) as u32
    })
}

pub fn spaced(grid: &Grid<impl Display>) -> String {
    format!("{} {}\n{}\n", grid.size().0, grid.size().1, grid.spaced())
}

pub fn unspaced(grid: &Grid<impl Display>) -> String {
    format!("{} {}\n{grid}\n", grid.size().0, grid.size().1)
}

/// Noise of several densities, a solid, a spiral and a maze.
pub fn shapes(side: usize) -> Vec<Grid<u8>> {
    let noises = [0, 10, 30, 50, 70, 97].map(|percent| noise(side, percent));
    let maze = maze(side);
    let others = [solid(side), spiral(side), shape(side, |cell| maze[cell] == 1)];
    noises.into_iter().chain(others).collect()
}
