//! Each file in `cases/` is `key: value` lines, then files under `-- path --`, then `-- stdout --`.
//!
//! The keys: `about`; `edition`; `flags` for the bundler and `rustc` for rustc; `max-bytes`; words
//! that are `absent` from or `present` in the submission; those that the bundler `says`; and those
//! with which it must `refuse`. A case is skipped where it `needs` `unix` or a newer Rust, as `1.94`.

use crate::{Files, Workspace, check_each, output_of, run};
use std::path::{Path, PathBuf};
use std::process::Command;

const EARLIER: &str = "// an earlier submission\n";

#[test]
fn every_case_holds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bundle/cases");
    let cases: Vec<PathBuf> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    check_each(&cases, |path| check(&std::fs::read_to_string(path).unwrap()));
}

fn check(case: &str) {
    let mut sections = case.split("\n-- ");
    let head = sections.next().unwrap();
    let file = |section: &str| {
        let (path, text) = section.split_once(" --").unwrap();
        (path.to_string(), format!("{}\n", text.trim_matches('\n')))
    };
    let mut files: Files = sections.map(file).collect();
    let words = |key: &str| {
        let value = head.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "));
        shlex::split(value.unwrap_or_default()).unwrap()
    };
    if !words("needs").iter().all(|need| is_met(need)) {
        return;
    }
    let lists = ["flags", "rustc", "refuse", "says"].map(words);
    let [flags, rustc, refuse, says] =
        lists.each_ref().map(|all| Vec::from_iter(all.iter().map(String::as_str)));
    let (expected, edition) =
        (files.remove("stdout"), words("edition").pop().unwrap_or("2021".into()));
    let workspace = Workspace::new(files, &edition);
    workspace.write("out.rs", EARLIER);
    let said = workspace.bundle(&[&["app", "-o", "out.rs"], &flags[..]].concat());
    let text = workspace.read("out.rs");
    if !refuse.is_empty() {
        said.expect(1, &refuse);
        return assert_eq!(text, EARLIER);
    }
    said.expect(0, &says);
    assert_eq!(Some(output_of(&text, &edition, &rustc).expect(0, &[]).stdout), expected);
    for word in words("absent").iter() {
        assert!(!text.contains(word), "it holds {word}");
    }
    for word in words("present").iter() {
        assert!(text.contains(word), "it lacks {word}");
    }
    for most in words("max-bytes").iter() {
        assert!(text.len() <= most.parse().unwrap(), "{} bytes", text.len());
    }
}

fn is_met(need: &str) -> bool {
    let minor = |text: &str| text.split('.').nth(1).unwrap().parse::<u32>().unwrap();
    match need {
        "unix" => cfg!(unix),
        version => minor(&run(Command::new("cargo").arg("--version")).stdout) >= minor(version),
    }
}
