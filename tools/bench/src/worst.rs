//! Each problem at its largest size, on the slowest of several patterns.

use crate::grids::{self, spaced, unspaced};
use crate::measure::{Bench, table};
use anyhow::Result;
use gridcore::Grid;
use problems::{MANIFEST, Workspace};

pub fn run(bench: &Bench) -> Result<()> {
    let workspace = Workspace::open(Some(&bench.root.join(MANIFEST)))?;
    table(
        "Problem | Submission | Time | Of its limit (under 10%) | Memory | Of its limit (under 50%)",
    );
    for package in workspace.problems() {
        let (problem, limits) =
            (package.name.as_str(), workspace.problem(package)?.metadata.limits());
        let inputs = inputs(problem);
        if inputs.is_empty() {
            continue;
        }
        let source = bench.submission(problem)?;
        let (program, bytes) = (bench.compile(&source)?, source.metadata()?.len());
        let (mut time, mut memory) = (0.0_f64, 0.0_f64);
        for input in inputs {
            let run = bench.time_and_memory(&program, &input)?;
            (time, memory) = (time.max(run.0), memory.max(run.1));
        }
        let share = |used: f64, limit: u64| 100.0 * used / limit as f64;
        let (of_time, of_memory) = (share(time, limits.time_ms), share(memory, limits.memory_mb));
        println!(
            "| `{problem}` | {bytes} bytes | {time} ms | {of_time:.1}% | {memory:.0} MB | {of_memory:.0}% |"
        );
    }
    Ok(())
}

fn inputs(problem: &str) -> Vec<String> {
    let each = |side, write: &dyn Fn(Grid<u8>) -> String| {
        let noises = [0, 10, 30, 50, 70, 97].map(|percent| grids::noise(side, percent));
        let maze = grids::maze(side);
        let others =
            [grids::solid(side), grids::spiral(side), grids::shape(side, |cell| maze[cell] == 1)];
        noises.into_iter().chain(others).map(write).collect::<Vec<_>>()
    };
    let drawn = |grid: &Grid<u8>, look: [char; 2]| grid.map(|&cell| look[usize::from(cell)]);
    let tomatoes = |side, look: [i8; 2], lines: &dyn Fn(&Grid<i8>) -> String| {
        each(side, &|grid| {
            let mut tray = grid.map(|&cell| look[usize::from(cell)]);
            tray[(0, 0)] = 1;
            lines(&tray)
        })
    };
    let heights = |side, most| {
        [grids::uniform(side, 1..=most), grids::terrain(side).map(|height| 1 + height % most)]
    };
    match problem {
        "boj-2638" | "jungol-1870" | "boj-2636" | "boj-5547" => each(100, &|grid| spaced(&grid)),
        "boj-1113" => heights(50, 9).iter().map(unspaced).collect(),
        "boj-2276" => heights(300, 1_000_000_000).iter().map(spaced).collect(),
        "kickstart-rain" => {
            heights(50, 1000).iter().map(|it| format!("100\n{}", spaced(it).repeat(100))).collect()
        }
        "boj-2206" | "kattis-coast" => each(1000, &|grid| unspaced(&grid)),
        "cses-1192" => each(1000, &|grid| unspaced(&drawn(&grid, ['.', '#']))),
        "codeforces-723d" => each(50, &|grid| format!("50 50 0\n{}\n", drawn(&grid, ['.', '*']))),
        "kickstart-minesweeper" => each(300, &|grid| {
            format!("100\n{}", format!("300\n{}\n", drawn(&grid, ['.', '*'])).repeat(100))
        }),
        "boj-2573" => {
            let square = grids::shape(300, |(row, col)| row.max(col) <= 100);
            let diamond =
                grids::shape(300, |(row, col)| row.abs_diff(150) + col.abs_diff(150) <= 70);
            [square, diamond].iter().map(|ice| spaced(&ice.map(|cell| cell * 10))).collect()
        }
        "boj-3197" => {
            let swans = |mut lake: Grid<char>| {
                // Thick ice around one swan makes the other swim the whole lake first.
                (0..40 * 40).for_each(|at| lake[(1460 + at / 40, 1460 + at % 40)] = 'X');
                (lake[(0, 0)], lake[(1499, 1499)]) = ('L', 'L');
                unspaced(&lake)
            };
            let mut lakes = each(1500, &|grid| swans(drawn(&grid, ['.', 'X'])));
            lakes.push(swans(Grid::new((1500, 1500), 'X')));
            lakes
        }
        "boj-10711" => {
            let castle = |strengths: &Grid<u32>, sand: &Grid<u8>| {
                let digit =
                    |cell| char::from_digit(strengths[cell], 10).filter(|_| sand[cell] == 1);
                unspaced(&Grid::from_fn((1000, 1000), |cell| digit(cell).unwrap_or('.')))
            };
            let strengths = [1..=9, 1..=5, 4..=4].map(|range| grids::uniform(1000, range));
            strengths
                .iter()
                .flat_map(|strengths| each(1000, &|sand| castle(strengths, &sand)))
                .collect()
        }
        "boj-7576" => [[0, -1], [0, 1]]
            .iter()
            .flat_map(|&look| tomatoes(1000, look, &|tray| spaced(tray)))
            .collect(),
        "boj-7569" => {
            let stack = |tray: &Grid<i8>| {
                let rows = Grid::from_vec((10_000, 100), tray.values().to_vec());
                format!("100 100 100\n{}\n", rows.spaced())
            };
            [[0, -1], [0, 1]].iter().flat_map(|&look| tomatoes(1000, look, &stack)).collect()
        }
        _ => Vec::new(),
    }
}
