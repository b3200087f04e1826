//! gridcore against the specialists, on the same grids, with the results compared.

use crate::grids;
use crate::measure::{self, Bench, command, median, table};
use anyhow::{Result, ensure};
use gridcore::{BitGrid, Components, Grid, Neighbours};
use std::collections::HashMap;
use std::time::Instant;

const ROUNDS: usize = 5;

/// Each operation's name in `peers.py`, its title and its peers.
const OPERATIONS: [(&str, &str, &[&str]); 4] = [
    ("outside", "Flood from outside", &["opencv", "fill_voids"]),
    ("levels", "Water levels", &["richdem"]),
    ("labels4", "Labels, 4 neighbours", &["opencv", "cc3d"]),
    ("labels8", "Labels, 8 neighbours", &["opencv", "cc3d"]),
];

pub fn run(bench: &Bench) -> Result<()> {
    for (operation, title, peers) in OPERATIONS {
        table(&format!("{title} | Ours | {} | Times as fast", peers.join(" | ")));
        let mut ratios = Vec::new();
        for side in [1000, 4000] {
            for (name, grid) in cases(operation, side) {
                bench.write(
                    "grid",
                    grid.values().iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>(),
                )?;
                let (time, result) = ours(operation, &grid);
                let theirs = peers.iter().map(|peer| theirs(bench, peer, operation, &result));
                let theirs = theirs.collect::<Result<Vec<_>>>()?;
                let ratio =
                    theirs.iter().flatten().copied().reduce(f64::min).map(|best| best / time);
                let shown = |value: Option<f64>, unit| {
                    value.map_or("missing".into(), |it| format!("{it:.2}{unit}"))
                };
                let theirs: Vec<_> = theirs.into_iter().map(|time| shown(time, " ms")).collect();
                println!(
                    "| {name}, {side}² | {time:.2} ms | {} | {} |",
                    theirs.join(" | "),
                    shown(ratio, "×")
                );
                ratios.extend(ratio);
            }
        }
        if !ratios.is_empty() {
            let mean = measure::geometric_mean(ratios.into_iter());
            println!("| **Geometric mean** | |{} **{mean:.2}×** |", " |".repeat(peers.len()));
        }
    }
    Ok(())
}

fn cases(operation: &str, side: usize) -> Vec<(String, Grid<u32>)> {
    let terrain = grids::terrain(side);
    let noises =
        [10, 30, 50, 70].map(|percent| (format!("{percent}% noise"), grids::noise(side, percent)));
    let others = [
        ("maze", grids::maze(side)),
        ("spiral", grids::spiral(side)),
        ("solid", grids::solid(side)),
    ];
    let shapes = noises.into_iter().chain(others.map(|(name, grid)| (name.into(), grid)));
    let mut cases: Vec<_> =
        shapes.map(|(name, grid)| (name, grid.map(|&cell| cell.into()))).collect();
    if operation == "levels" {
        cases.push(("random heights".into(), grids::uniform(side, 1..=1_000_000_000)));
        cases.push(("smooth terrain".into(), terrain));
    } else {
        cases.push(("smooth terrain".into(), terrain.map(|&height| (height > 550_000).into())));
    }
    cases
}

/// Like the peers, it starts from a byte a cell, or four for heights.
fn ours(operation: &str, grid: &Grid<u32>) -> (f64, Grid<u32>) {
    let bytes = grid.map(|&cell| cell as u8);
    let labels = |neighbours| {
        let (time, labels) =
            timed(|| Components::new(&bytes, neighbours, |&cell| cell != 0).labels());
        (time, labels.map(|label| label.wrapping_add(1)))
    };
    match operation {
        "outside" => {
            let (time, outside) = timed(|| BitGrid::new(&bytes, |&cell| cell != 0).outside());
            (time, outside.to_grid().map(|&cell| cell.into()))
        }
        "levels" => timed(|| grid.water_levels()),
        "labels4" => labels(Neighbours::Four),
        _ => labels(Neighbours::Eight),
    }
}

fn timed<T>(work: impl Fn() -> T) -> (f64, T) {
    let once = |_| {
        let start = Instant::now();
        let _kept = std::hint::black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    };
    (median((0..ROUNDS).map(once).collect()), work())
}

/// The peer's time, or `None` if it is not installed.
fn theirs(bench: &Bench, peer: &str, operation: &str, ours: &Grid<u32>) -> Result<Option<f64>> {
    let mut python = command(std::env::var_os("PYTHON").unwrap_or("python3".into()), &bench.root);
    python.args(["tools/bench/peers.py", peer, operation, &ROUNDS.to_string()]);
    let said = match measure::run(python.args([bench.path("grid"), bench.path("result")])) {
        Err(error)
            if error.is::<std::io::Error>()
                || error.to_string().contains("ModuleNotFoundError") =>
        {
            return Ok(None);
        }
        said => said?,
    };
    let bytes = std::fs::read(bench.path("result"))?;
    let theirs: Vec<_> =
        bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
    let agree = theirs == ours.values()
        || operation.starts_with("labels") && renumbered(&theirs) == ours.values();
    ensure!(agree, "{peer} and gridcore disagree on {operation}");
    Ok(Some(said.trim().parse()?))
}

/// Labels in order of first appearance, with 0 left as it is.
fn renumbered(labels: &[u32]) -> Vec<u32> {
    let mut names = HashMap::from([(0, 0)]);
    let rename = |&label| {
        let fresh = names.len() as u32;
        *names.entry(label).or_insert(fresh)
    };
    labels.iter().map(rename).collect()
}
