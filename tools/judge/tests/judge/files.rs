//! Problems that are judged on files.

use crate::{Home, actor, finish};

const BOTH: &str =
    "time-limit-ms = 20000\ninput-file = \"input.txt\"\noutput-file = \"output.txt\"";
/// It sums the cells; `skip` makes it leave the file out.
const SUM: &str = r#"fn main() {
    let text = std::fs::read_to_string("input.txt").unwrap();
    let sum: u64 = text.split_whitespace().skip(2).map(|it| it.parse::<u64>().unwrap()).sum();
    println!("{sum}");
    if !text.starts_with("skip") {
        std::fs::write("output.txt", format!("{sum}\n")).unwrap();
    }
}"#;

#[test]
fn only_the_file_counts_and_each_case_has_a_fresh_folder() {
    let home = Home::workspace();
    let shape = "input = { header = \"rows cols\", sides = [1, 9], cells = [0, 9] }";
    home.problem("p", &format!("{BOTH}\n{shape}"), SUM);
    home.sample("p/a", "1 2\r\n3 4", "7");
    home.sample("p/b", "skip it 3 4", "7");
    for flags in [&[][..], &["--bundle"]] {
        let said = home.judge(&[&["test", "p", "--json"], flags].concat());
        assert_eq!(said.expect(1, &["wrote no output.txt"]).verdicts(), "a:AC b:WA");
    }
    assert_eq!(home.judge(&["run", "p", "samples/p/a.in"]).expect(0, &[]).stdout, "7\n");
    assert_eq!(finish(&mut home.command("", &["run", "p"]), "1 1 5").stdout, "5\n");
    home.judge(&["run", "p", "samples/p/b.in"]).expect(1, &["wrote no output.txt"]);
    let stress = ["stress", "p", "--count=20", "--reference", &actor("sum")];
    home.judge(&stress).expect(0, &["no failure in 20"]);
    home.judge(&[&stress[..], &["--command", &actor("sum")]].concat()).expect(1, &["WA"]);
    assert!(!home.path("output.txt").exists() && !home.path("input.txt").exists());
}

#[test]
fn either_file_may_be_set_alone() {
    let home = Home::workspace();
    home.sample("p/a", "1 2 3 4", "7");
    let from_stdin =
        SUM.replace("fs::read_to_string(\"input.txt\")", "io::read_to_string(std::io::stdin())");
    for (key, main, code) in [
        ("input-file = \"input.txt\"", SUM, 0),
        ("input-file = \"input.txt\"", &from_stdin, 1),
        ("output-file = \"output.txt\"", &from_stdin, 0),
        ("output-file = \"other.txt\"", &from_stdin, 1),
    ] {
        home.problem("p", &format!("time-limit-ms = 20000\n{key}"), main);
        home.judge(&["test", "p"]).expect(code, &[]);
    }
}

#[test]
fn a_commands_own_files_are_still_found() {
    let home = Home::with(BOTH);
    home.sample("p/a", "1", "own 1");
    home.write("gen/한.txt", "own ");
    home.write("input.txt", "not the case");
    let command = crate::actor(&format!("join gen{}한.txt input.txt", std::path::MAIN_SEPARATOR));
    home.judge(&["test", "p", "--command", &command]).expect(0, &[]);
}

#[test]
fn a_new_problem_on_files_starts_by_using_them() {
    let home = Home::workspace();
    let files = ["--input-file=in.txt", "--output-file=out.txt", "--time-limit-ms=20000"];
    home.judge(&[&["new", "codeforces-1a", "--naive"], &files[..]].concat()).expect(0, &[]);
    home.sample("codeforces-1a/a", "a b c", "3");
    home.judge(&["test", "codeforces-1a"]).expect(0, &[]);
    home.judge(&["test", "codeforces-1a", "--command", &actor("panic")])
        .expect(1, &["its input is in in.txt"]);
    let stress = ["stress", "codeforces-1a", "--count=3", "--generator", &actor("generate")];
    home.judge(&stress).expect(2, &["not yet implemented: print the answer"]);
}
