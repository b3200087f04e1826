//! This repository's own problems, as they reach a judge.

use crate::{bundler, check_each, output_of, run};
use std::path::Path;

#[test]
fn each_is_small_and_compiles_without_a_warning_in_every_edition() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let first_three = ["boj-2638", "jungol-1870", "boj-1113"];
    let siblings = "boj-2636 boj-2573 boj-3197 boj-5547 boj-7576 boj-7569 boj-2206 boj-10711 boj-2276 \
                    kattis-coast cses-1192 kickstart-rain kickstart-minesweeper codeforces-723d";
    let further = "boj-4485 boj-6087 boj-13460 boj-16234 boj-2146 boj-2933 boj-16236 boj-17025 cses-1194 \
                   kattis-10kindsofpeople codeforces-35c kickstart-dragon-maze";
    let mut problems = Vec::from(first_three.map(|problem| (problem, 16)));
    problems.extend(siblings.split(' ').map(|problem| (problem, 20)));
    problems.extend(further.split(' ').map(|problem| (problem, 24)));
    check_each(&problems, |(problem, most)| {
        let said = run(bundler(&root).args([problem, "-o", "-", "--no-check"])).expect(0, &[]);
        let text = said.stdout;
        assert!(text.len() <= most << 10 && !said.stderr.contains("warning"), "{}", said.stderr);
        let solution =
            std::fs::read_to_string(root.join("crates").join(problem).join("src/main.rs"));
        assert!(text.starts_with(&solution.unwrap()) && !text.contains("///"));
        assert!(*problem != "boj-1113" || text.contains("fn collect_vec") && text.contains("MIT"));
        let complaint =
            if text.contains("input.txt") { "error: input.txt" } else { "error: line 1: expected" };
        for edition in ["2018", "2021", "2024"] {
            let empty_input = output_of(&text, edition, &["-Dwarnings"]).expect(1, &[complaint]);
            assert_eq!(empty_input.stdout, "");
        }
    });
}
