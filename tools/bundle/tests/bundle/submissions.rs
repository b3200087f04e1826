//! This repository's own problems, as they reach a judge.

use crate::{bundler, check_each, output_of, run};
use std::path::Path;

#[test]
fn each_is_small_and_compiles_without_a_warning_in_every_edition() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let first_three = ["boj-2638", "jungol-1870", "boj-1113"];
    let siblings = "boj-2636 boj-2573 boj-3197 boj-5547 boj-7576 boj-7569 boj-2206 boj-10711 boj-2276 \
                    kattis-coast cses-1192 kickstart-rain kickstart-minesweeper codeforces-723d";
    let problems: Vec<_> = first_three.into_iter().chain(siblings.split(' ')).collect();
    check_each(&problems, |problem| {
        let said = run(bundler(&root).args([problem, "-o", "-", "--no-check"])).expect(0, &[]);
        let (text, most) = (said.stdout, if first_three.contains(problem) { 16 } else { 20 });
        assert!(text.len() <= most << 10 && !said.stderr.contains("warning"), "{}", said.stderr);
        let solution =
            std::fs::read_to_string(root.join("crates").join(problem).join("src/main.rs"));
        assert!(text.starts_with(&solution.unwrap()) && !text.contains("///"));
        assert!(*problem != "boj-1113" || text.contains("fn collect_vec") && text.contains("MIT"));
        for edition in ["2018", "2021", "2024"] {
            let empty_input =
                output_of(&text, edition, &["-Dwarnings"]).expect(1, &["error: line 1: expected"]);
            assert_eq!(empty_input.stdout, "");
        }
    });
}
