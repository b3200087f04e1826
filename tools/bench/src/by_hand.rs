//! Submissions against the programs that a competitor writes without a library.

use crate::grids::{self, spaced, unspaced};
use crate::measure::{self, Bench, command, cpu_ms, in_pairs, ratio_row, ratio_table};
use anyhow::{Result, ensure};
use gridcore::Grid;
use std::fs::File;
use std::path::{Path, PathBuf};

const SIDE: usize = 1000;
const PROBLEMS: [&str; 9] = [
    "boj-7576",
    "boj-7569",
    "boj-2206",
    "boj-10711",
    "cses-1192",
    "kattis-coast",
    "boj-4485",
    "boj-17025",
    "kattis-10kindsofpeople",
];
/// The first two count towards the mean.
const GRIDS: [&str; 4] = ["open", "noisy", "maze", "spiral"];

pub fn run(bench: &Bench) -> Result<()> {
    let source =
        std::env::var_os("BY_HAND").map_or(bench.root.join("../shared/by-hand.rs"), PathBuf::from);
    let Ok(text) = std::fs::read(source) else {
        println!("\nThe hand-written peer is missing: `BY_HAND` names its source.");
        return Ok(());
    };
    let peer = bench.compile(&bench.write("by-hand.rs", text)?)?;
    let walls = [
        Grid::new((SIDE, SIDE), 0),
        grids::noise(SIDE, 25),
        grids::maze(SIDE),
        grids::spiral(SIDE),
    ];
    let race = |program: &Path, problem: &str, walls: &Grid<u8>| {
        let input = bench.write("input", input(problem, walls))?;
        let mut both = [program, &peer].map(|program| command(program, &bench.root));
        both[1].arg(problem);
        let answer = |which: usize| measure::run(both[which].stdin(File::open(&input)?));
        let [ours, theirs] = [0, 1].map(answer);
        ensure!(ours? == theirs?, "{problem}: the answers differ");
        in_pairs(21, |which| cpu_ms(&mut both[which], &input))
    };
    ratio_table();
    let mut logarithms = Vec::new();
    for problem in PROBLEMS {
        let program = bench.compile(&bench.submission(problem)?)?;
        for (at, (name, walls)) in GRIDS.iter().zip(&walls).enumerate() {
            let times = race(&program, problem, walls)?;
            ratio_row(&format!("`{problem}`, {name}"), times, "ms", 1.25);
            if at < 2 {
                logarithms.push(times.map(f64::ln));
            }
        }
    }
    let mean = |side: usize| {
        (logarithms.iter().map(|it| it[side]).sum::<f64>() / logarithms.len() as f64).exp()
    };
    ratio_row("**Geometric mean of the open and noisy rows**", [0, 1].map(mean), "ms", 0.7);
    let released = released_7576(bench)?;
    for (name, walls) in GRIDS.iter().zip(&walls) {
        let times = race(&released, "boj-7576", walls)?;
        ratio_row(&format!("The first release's `boj-7576`, {name}"), times, "ms", 1.6);
    }
    Ok(())
}

/// That source, unchanged, on today's library.
fn released_7576(bench: &Bench) -> Result<PathBuf> {
    let file = format!("{}:crates/boj-7576/src/main.rs", crate::first_minute::FIRST_RELEASE);
    bench.write(
        "released/src/main.rs",
        measure::run(command("git", &bench.root).args(["show", &file]))?,
    )?;
    let library = serde_json::to_string(&bench.root.join("crates/gridcore"))?;
    let manifest = format!(
        "[package]\nname = 'released'\nedition = '2021'\n[dependencies]\ngridcore.path = {library}"
    );
    bench.write("released/Cargo.toml", manifest)?;
    measure::run(command(&bench.bundle, &bench.path("released")).args(["-o", "../old-7576.rs"]))?;
    bench.compile(&bench.path("old-7576.rs"))
}

/// A problem's input of about a million cells, with its obstacles at the 1s.
pub fn input(problem: &str, walls: &Grid<u8>) -> String {
    let drawn = |look: [char; 2]| walls.map(|&wall| look[usize::from(wall)]);
    // Closing the way around the outside makes a search follow the corridors.
    let closed = |mut grid: Grid<u8>| {
        if walls.count(|&wall| wall == 1) > SIDE * SIDE / 3 {
            (grid[(3, 0)], grid[(0, 2)]) = (1, 1);
        }
        grid
    };
    let tray = || {
        let mut tray = closed(walls.clone()).map(|&wall| -(wall as i8));
        tray[(0, 0)] = 1;
        tray
    };
    match problem {
        "boj-7576" => spaced(&tray()),
        "boj-7569" => {
            let rows = Grid::from_vec((10_000, 100), tray().values().to_vec());
            format!("100 100 100\n{}\n", rows.spaced())
        }
        "boj-2206" => unspaced(&closed(walls.clone())),
        "kattis-coast" => unspaced(walls),
        "cses-1192" => unspaced(&drawn(['.', '#'])),
        "boj-17025" => format!("{SIDE}\n{}\n", drawn(['#', '.'])),
        "boj-10711" => {
            let strengths = grids::uniform(SIDE, 1..=5);
            let is_sand = |cell| walls[cell] == 0 && grids::depth(SIDE, cell) > 0;
            let digit = |cell| char::from_digit(strengths[cell], 10).filter(|_| is_sand(cell));
            unspaced(&Grid::from_fn(walls.size(), |cell| digit(cell).unwrap_or('.')))
        }
        "boj-4485" => {
            let costs = walls.map(|&wall| 1 + 8 * wall);
            let corners = (0..64).map(|at| (at / 8 * 125, at % 8 * 125));
            let caves = corners
                .map(|corner| format!("125\n{}\n", costs.sub_grid(corner, (125, 125)).spaced()));
            caves.collect::<String>() + "0\n"
        }
        "kattis-10kindsofpeople" => {
            let queries = grids::uniform(SIDE, 1..=SIDE as u32).sub_grid((0, 0), (1000, 4));
            format!("{}1000\n{}\n", unspaced(walls), queries.spaced())
        }
        _ => unreachable!("{problem} has no peer"),
    }
}
