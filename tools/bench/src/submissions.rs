//! Compiled submissions as whole processes, in CPU time.

use crate::grids::{self, spaced, unspaced};
use crate::measure::{Bench, command, cpu_ms, in_pairs, ratio_row, ratio_table, table};
use anyhow::Result;
use gridcore::Grid;
use std::fs::File;

const READER: &str = "use std::io::Read;
fn main() { let mut bytes = Vec::new(); std::io::stdin().read_to_end(&mut bytes).unwrap(); }";

type Work = (&'static str, fn(usize) -> String);

const CHEESE: [Work; 4] = [
    ("solid", |side| spaced(&grids::solid(side))),
    ("70% random", |side| spaced(&grids::noise(side, 70))),
    ("nested rings", |side| spaced(&grids::rings(side))),
    ("spiral", |side| spaced(&grids::spiral(side))),
];
const POOL: [Work; 3] = [
    ("random", |side| unspaced(&grids::uniform(side, 1..=9))),
    ("nested basins", |side| {
        let height = |depth: usize| if depth.is_multiple_of(2) { 2 + 16 * depth / side } else { 1 };
        unspaced(&Grid::from_fn((side, side), |cell| height(grids::depth(side, cell))))
    }),
    ("maze", |side| unspaced(&grids::maze(side).map(|wall| 1 + 8 * wall))),
];

pub fn run(bench: &Bench) -> Result<()> {
    let empty = bench.compile(&bench.write("empty.rs", "fn main() {}")?)?;
    let reader = bench.compile(&bench.write("reader.rs", READER)?)?;
    let built = |problem| bench.compile(&bench.submission(problem)?);
    let against = |programs: [&std::path::Path; 2], text: &str, rounds| {
        let input = bench.write("input", text)?;
        in_pairs(rounds, |which| cpu_ms(&mut command(programs[which], &bench.root), &input))
    };
    ratio_table();
    for (problem, side, make) in [
        ("boj-2638", 100, CHEESE[1].1),
        ("jungol-1870", 100, CHEESE[0].1),
        ("boj-1113", 50, POOL[0].1),
    ] {
        let times = against([&built(problem)?, &empty], &make(side), 500)?;
        ratio_row(&format!("`{problem}` at {side}², against an empty program"), times, "ms", 1.3);
    }
    let mut footprints = Vec::new();
    for (problem, works, most) in [("boj-2638", &CHEESE[..], 7.0), ("boj-1113", &POOL, 5.0)] {
        let program = built(problem)?;
        for (name, make) in works {
            let (work, text) = (format!("`{problem}`, {name}"), make(4000));
            let [small, bare] = against([&program, &empty], &make(400), 100)?;
            let times = against([&program, &reader], &text, 15)?;
            ratio_row(&format!("{work}, 4000²"), times, "ms", most);
            let mut capped = command("sh", &bench.root);
            capped.args(["-c", "ulimit -v 49152 && exec \"$0\""]).arg(&program);
            let fits = capped.stdin(File::open(bench.path("input"))?).output()?.status.success();
            let (resident, growth) = (
                bench.time_and_memory(&program, &text)?.1,
                (times[0] - bare) / (small - bare) / 100.0,
            );
            footprints.push(format!(
                "| {work} | {resident:.1} MB | {} | {growth:.2}× |",
                if fits { "yes" } else { "**no**" }
            ));
        }
    }
    let program = built("boj-2276")?;
    for (name, least) in [("random", 1), ("narrow band", 999_999_000)] {
        let text = spaced(&grids::uniform(2000, least..=999_999_999));
        ratio_row(
            &format!("`boj-2276`, {name}, 2000²"),
            against([&program, &reader], &text, 15)?,
            "ms",
            8.0,
        );
    }
    table(
        "At 4000² | Resident (under 32) | Runs in 48 MiB of address space | A cell's cost against 400² (at most 2×)",
    );
    println!("{}", footprints.join("\n"));
    Ok(())
}
