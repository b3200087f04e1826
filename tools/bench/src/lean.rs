//! Lean submissions against the usual ones.

use crate::grids::{self, spaced, unspaced};
use crate::measure::{Bench, command, cpu_ms, in_pairs, table};
use anyhow::Result;

pub fn run(bench: &Bench) -> Result<()> {
    let noise = grids::noise(1000, 25);
    table("Problem | Lean file | Its time | The usual file's | Ratio");
    for problem in ["boj-2638", "boj-1113", "boj-7576", "boj-2206", "cses-1192"] {
        let text = match problem {
            "boj-2638" => spaced(&grids::noise(1000, 70)),
            "boj-1113" => unspaced(&grids::uniform(1000, 1..=9)),
            _ => crate::by_hand::input(problem, &noise),
        };
        let (input, lean) = (bench.write("input", text)?, bench.lean_submission(problem)?);
        let programs = [bench.compile(&lean)?, bench.compile(&bench.submission(problem)?)?];
        let [ours, usual] =
            in_pairs(41, |which| cpu_ms(&mut command(&programs[which], &bench.root), &input))?;
        let (bytes, ratio) = (lean.metadata()?.len(), ours / usual);
        println!("| `{problem}` | {bytes} bytes | {ours:.2} ms | {usual:.2} ms | {ratio:.2}× |");
    }
    Ok(())
}
