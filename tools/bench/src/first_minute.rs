//! From a fresh clone to the first verdict, against the first release.

use crate::measure::{self, Bench, command, ratio_row, ratio_table, wall_ms};
use anyhow::Result;

pub const FIRST_RELEASE: &str = "2ade225";

pub fn run(bench: &Bench) -> Result<()> {
    let seconds = [seconds_at(bench, "HEAD")?, seconds_at(bench, FIRST_RELEASE)?];
    ratio_table();
    ratio_row("`cargo bundle boj-2638`, then `cargo judge test boj-2638`", seconds, "s", 0.4);
    Ok(())
}

fn seconds_at(bench: &Bench, commit: &str) -> Result<f64> {
    let clone = bench.path(commit);
    measure::run(command("git", &bench.root).args(["clone", "."]).arg(&clone))?;
    measure::run(command("git", &clone).args(["checkout", commit]))?;
    measure::run(command("cargo", &clone).arg("fetch"))?;
    let mut total_ms = 0.0;
    for words in [&["bundle", "boj-2638"][..], &["judge", "test", "boj-2638"]] {
        total_ms += wall_ms(command("cargo", &clone).args(words).env_remove("CARGO_TARGET_DIR"))?;
    }
    Ok(total_ms / 1e3)
}
