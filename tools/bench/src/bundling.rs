//! `bundle` against cargo-equip, against rustc, and against itself on a larger library.

use crate::measure::{self, Bench, command, in_turns, ratio_row, ratio_table, wall_ms};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

/// One of many like it: a type with several methods, of which a solution calls two.
const MODULE: &str = "/// Prefix sums under point updates.
#[derive(Clone)]
pub struct Tree { sums: Vec<i64> }
impl Tree {
    pub fn new(size: usize) -> Self { Self { sums: vec![0; size + 1] } }
    pub fn add(&mut self, at: usize, value: i64) {
        let mut at = at + 1;
        while at < self.sums.len() { self.sums[at] += value; at += at & at.wrapping_neg(); }
    }
    pub fn prefix(&self, mut end: usize) -> i64 {
        let mut sum = 0;
        while end > 0 { sum += self.sums[end]; end &= end - 1; }
        sum
    }
    pub fn range(&self, start: usize, end: usize) -> i64 { self.prefix(end) - self.prefix(start) }
}
";

pub fn run(bench: &Bench) -> Result<()> {
    let unchecked = |app: &PathBuf| {
        let mut bundle = command(&bench.bundle, app);
        bundle.args(["--no-check", "-o", "-"]);
        bundle
    };
    ratio_table();
    let small = workspace(bench, 10)?;
    let mut equip = command("cargo", &small);
    equip.args(["equip", "--no-check"]);
    if measure::run(command("cargo", &small).args(["equip", "--version"])).is_ok() {
        let mut both: [Command; 2] = [unchecked(&small), equip];
        let times = in_turns(15, |which| wall_ms(&mut both[which]))?;
        ratio_row("`--no-check`, against `cargo equip --no-check`", times, "ms", 0.5);
        let sizes = in_turns(1, |which| Ok(measure::run(&mut both[which])?.len() as f64))?;
        ratio_row("Its file, against cargo-equip's", sizes, "bytes", 1.0 / 3.0);
    } else {
        println!("| cargo-equip | | missing | | |");
    }
    let source = bench.submission("boj-2638")?;
    let times = in_turns(9, |which| {
        let start = std::time::Instant::now();
        if which == 0 {
            bench.submission("boj-2638")?
        } else {
            bench.compile(&source)?
        };
        Ok(start.elapsed().as_secs_f64() * 1e3)
    })?;
    ratio_row("`boj-2638` with the check, against `rustc -O` on the result", times, "ms", 3.0);
    let apps = [workspace(bench, 5000)?, workspace(bench, 500)?];
    let times = in_turns(7, |which| wall_ms(&mut unchecked(&apps[which])))?;
    ratio_row("A library of 5,000 modules, against one of 500", times, "ms", 10.0);
    Ok(())
}

/// The folder of a solution that uses a tenth of a library's modules.
fn workspace(bench: &Bench, modules: usize) -> Result<PathBuf> {
    let write = |path: &str, text: &str| bench.write(&format!("library-{modules}/{path}"), text);
    let package = |name| {
        format!(
            "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\nlicense = \"CC0-1.0\"\n"
        )
    };
    write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"app\", \"algo\"]\n")?;
    write("algo/Cargo.toml", &package("algo"))?;
    write("app/Cargo.toml", &(package("app") + "[dependencies]\nalgo = { path = \"../algo\" }\n"))?;
    let (mut root, mut main) = (String::new(), String::from("fn main() {\n"));
    for number in 0..modules {
        write(&format!("algo/src/part{number}.rs"), MODULE)?;
        root += &format!("pub mod part{number};\n");
        if number % 10 == 0 {
            main +=
                &format!("    println!(\"{{}}\", algo::part{number}::Tree::new(8).prefix(3));\n");
        }
    }
    write("algo/src/lib.rs", &root)?;
    write("app/src/main.rs", &(main + "}\n"))?;
    Ok(bench.path(&format!("library-{modules}/app")))
}
