//! Each use of itertools in `itertools.txt`, three at a time, against Cargo's output.
//!
//! `cargo test --release -p bundle alone -- --ignored` takes each alone, in every edition.

use crate::generator::EDITIONS;
use crate::{Files, Workspace, check_each, output_of, run};
use std::process::Command;

const PRELUDE: &str = "#![allow(warnings)]
use itertools::*;
use std::collections::hash_map::RandomState;
fn v() -> std::vec::IntoIter<i32> { vec![3, 1, 4, 1, 5].into_iter() }
fn r() -> std::vec::IntoIter<Result<i32, ()>> { vec![Ok(2), Err(()), Ok(1)].into_iter() }
fn all(items: impl IntoIterator<Item = impl std::fmt::Debug>) -> String { format!(\"{:?}\", Vec::from_iter(items)) }
";

/// Groups of `size` uses, each with the editions that `editions(its index)` gives.
fn check(size: usize, editions: impl Fn(usize) -> &'static [&'static str] + Sync) {
    let uses: Vec<_> = include_str!("itertools.txt").lines().collect();
    let program = |uses: &[&str]| {
        let lines: String =
            uses.iter().map(|it| format!("println!(\"{{:?}}\", {{ {it} }});\n")).collect();
        format!("{PRELUDE}fn main() {{\n{lines}}}\n")
    };
    let groups: Vec<_> = uses.chunks(size).enumerate().collect();
    let mut files =
        Files::from([("app/Cargo.toml".into(), "[dependencies]\nitertools = \"0.16\"\n".into())]);
    files.insert("app/src/main.rs".into(), program(&uses));
    files.extend(
        groups.iter().map(|(at, group)| (format!("app/src/bin/use{at}.rs"), program(group))),
    );
    let workspace = Workspace::new(files, "2021");
    let mut cargo = Command::new("cargo");
    cargo
        .args(["run", "--quiet", "--bin", "app"])
        .current_dir(workspace.path("app"))
        .env_remove("CARGO_TARGET_DIR");
    let expected = run(&mut cargo).expect(0, &[]).stdout;
    check_each(&EDITIONS, |edition| {
        workspace
            .bundle(&["app", "--bin", "app", "--edition", edition, "-o", "-"])
            .expect(0, &["the same program as Cargo's build"]);
    });
    check_each(&groups, |&(at, _)| {
        for edition in editions(at) {
            let flags = [
                "app",
                "--bin",
                &format!("use{at}"),
                "--edition",
                edition,
                "--no-check",
                "-o",
                "-",
            ];
            let text = workspace.bundle(&flags).expect(0, &[]).stdout;
            assert!(text.len() < 64 << 10, "{} bytes", text.len());
            let output = output_of(&text, edition, &[]).expect(0, &[]).stdout;
            assert_eq!(
                Vec::from_iter(output.lines()),
                Vec::from_iter(expected.lines().skip(at * size).take(size))
            );
        }
    });
}

#[test]
fn three_uses_stay_under_64_kib() {
    check(3, |at| &EDITIONS[at % 3..][..1]);
}

#[test]
#[ignore = "it takes minutes"]
fn each_use_alone_in_every_edition() {
    check(1, |_| &EDITIONS);
}
