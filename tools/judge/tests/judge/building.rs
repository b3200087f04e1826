//! Problems built by real Cargo and rustc.

use crate::{Home, Running, finish};

const DOUBLE: &str = "fn main() {
    let number: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    eprintln!(\"thinking\");
    println!(\"{}\", number * 2 + u8::from(cfg!(ONLINE_JUDGE)));
}";

#[test]
fn checks_are_on_unless_it_builds_as_the_judge_does() {
    let home = Home::workspace();
    home.problem("p", "site = \"codeforces\"\ntime-limit-ms = 20000", DOUBLE);
    home.sample("p/overflow", "200", "145");
    home.judge(&["test", "p"]).expect(1, &["RE", "main.rs:4:", "overflow"]);
    finish(home.command("", &["test", "p", "--release"]).env("RUSTFLAGS", "-Cdebuginfo=0"), "")
        .expect(0, &["AC"]);
    home.judge(&["test", "p", "--bundle"]).expect(0, &["AC", "select Rust 2021 on codeforces"]);
    assert!(home.read("target/submissions/p/main.rs").starts_with(DOUBLE));
}

#[test]
fn run_takes_a_file_or_stdin_and_needs_no_name_in_the_problems_folder() {
    let home = Home::workspace();
    home.problem("p", "time-limit-ms = 20000", DOUBLE);
    home.problem("q", "", "fn main() {}");
    home.sample("p/a", "\u{feff}21\r\n", "42");
    assert_eq!(home.judge(&["run", "p", "samples/p/a.in"]).expect(0, &["thinking"]).stdout, "42\n");
    assert_eq!(finish(&mut home.command("crates/p/src", &["run"]), "4").stdout, "8\n");
    assert_eq!(finish(&mut home.command("samples/p", &["run", "a.in"]), "").stdout, "42\n");
    finish(&mut home.command("crates/p", &["test"]), "").expect(0, &["p passed 1 of 1"]);
    finish(&mut home.command("", &["run", "p"]), "x").expect(1, &["panicked"]);
    home.judge(&["run"]).expect(2, &["name a problem"]);
    home.judge(&["test", "pp"]).expect(2, &["did you mean `p`?"]);
}

#[test]
fn a_problem_that_does_not_compile_blocks_no_other() {
    let home = Home::workspace();
    home.problem("broken", "", "fn main() { oops }");
    home.problem("whole", "time-limit-ms = 20000", DOUBLE);
    home.sample("broken/a", "1", "2");
    home.sample("whole/a", "1", "2");
    home.judge(&["test", "whole"]).expect(0, &[]);
    let said =
        home.judge(&["test", "--json"]).expect(2, &["oops", "1 of 2 problems failed: broken"]);
    assert_eq!(said.verdicts(), "a:AC");
}

#[test]
fn watch_runs_again_after_a_source_or_a_sample_is_saved() {
    let home = Home::workspace();
    home.problem("p", "time-limit-ms = 20000", "fn main() { oops }");
    home.sample("p/a", "1", "2");
    let running = Running::start(&mut home.command("", &["test", "p", "--watch"]));
    running.line_with("waiting for a save");
    home.write("crates/p/src/main.rs", DOUBLE);
    running.line_with("passed 1 of 1");
    home.write("samples/p/a.out", "3");
    running.line_with("passed 0 of 1");
}

#[test]
#[cfg(target_os = "linux")]
fn the_clipboard_gets_the_submission_only_if_every_case_passed() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::workspace();
    home.problem("p", "time-limit-ms = 20000", &format!("// 치즈\n{DOUBLE}"));
    home.write("bin/wl-copy", "#!/bin/sh\ncat > clipboard\n");
    std::fs::set_permissions(home.path("bin/wl-copy"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut copy = home.command("", &["test", "p", "--bundle", "--copy"]);
    copy.env("WAYLAND_DISPLAY", "mock").env_remove("DISPLAY");
    copy.env("PATH", format!("{}:{}", home.path("bin").display(), std::env::var("PATH").unwrap()));
    home.sample("p/a", "1", "3");
    finish(&mut copy, "").expect(1, &["nothing was copied"]);
    assert!(!home.path("clipboard").exists());
    home.sample("p/a", "1", "2");
    finish(&mut copy, "").expect(0, &["copied to the clipboard"]);
    assert!(home.read("clipboard").starts_with("// 치즈"));
}

#[test]
#[cfg(target_os = "linux")]
fn on_wsl_the_clipboard_is_powershells() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::with("");
    let mock = "#!/bin/sh\ncase \"$4\" in *UTF8*Set-Clipboard*) cat > board;; *UTF8*Get-*) cat board;; esac";
    home.write("bin/powershell.exe", mock);
    std::fs::set_permissions(home.path("bin/powershell.exe"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let on_wsl = |arguments: &[&str]| {
        let mut judge = home.command("", arguments);
        judge.env_remove("WAYLAND_DISPLAY").env_remove("DISPLAY");
        let path = format!("{}:{}", home.path("bin").display(), std::env::var("PATH").unwrap());
        finish(judge.env("PATH", path), "")
    };
    home.write("board", "치즈\r\n===\r\n답\r\n");
    on_wsl(&["add", "p", "--clipboard"]).expect(0, &[]);
    assert_eq!(home.read("samples/p/sample-1.in"), "치즈\n");
    home.problem("p", "time-limit-ms = 20000", "fn main() { println!(\"답\") }");
    on_wsl(&["test", "p", "--bundle", "--copy"]).expect(0, &["copied to the clipboard"]);
    assert!(home.read("board").contains("답"));
}

#[test]
#[cfg(windows)]
fn the_clipboard_of_windows_keeps_hangul() {
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn OpenClipboard(window: usize) -> i32;
        safe fn CloseClipboard() -> i32;
    }
    // Wine's clipboard lasts only while a process that has used it lives.
    OpenClipboard(0);
    CloseClipboard();
    let home = Home::workspace();
    home.problem("p", "time-limit-ms = 20000", "/* 치즈\r\n===\r\n답 */ fn main() {}");
    home.sample("p/a", "", "");
    home.judge(&["test", "p", "--bundle", "--copy"]).expect(0, &["copied to the clipboard"]);
    home.judge(&["add", "p", "--clipboard"]).expect(0, &[]);
    assert_eq!(home.read("samples/p/sample-1.in"), "/* 치즈\n");
}

#[test]
fn the_checker_of_codeforces_723d_takes_any_best_map_and_no_other() {
    let home = Home::empty();
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../../Cargo.toml");
    let outputs = [
        "1 ****** *..*** ******",
        "2 ****** ****.* ******",
        "1 ****** *.**.* ******",
        "0 ****** *..*** ******",
        "1 **",
        "",
    ];
    home.sample(
        "a",
        "3 6 1\n******\n*..*.*\n******\n",
        format!("{}\n", outputs[0].replace(' ', "\n")),
    );
    for (at, output) in outputs.iter().enumerate() {
        let command = crate::actor(&format!("say '{output}'"));
        let arguments = [
            "test",
            "codeforces-723d",
            "--samples",
            "samples",
            "--manifest-path",
            manifest,
            "--command",
            &command,
        ];
        home.judge(&arguments).expect((at > 0).into(), &[]);
    }
}

/// As `mv` does, it keeps the time of a file that was written long ago.
fn move_old_file(home: &Home, path: &str, text: &str) {
    home.write("old", text);
    let long_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(9999);
    let file = std::fs::File::options().write(true).open(home.path("old")).unwrap();
    file.set_modified(long_ago).unwrap();
    drop(file);
    std::fs::rename(home.path("old"), home.path(path)).unwrap();
}

#[test]
fn an_older_file_moved_over_a_source_is_what_is_tested() {
    let home = Home::workspace();
    let main = |more| format!("fn main() {{ println!(\"{{}}\", library::ANSWER + {more}) }}");
    home.problem(
        "p",
        "time-limit-ms = 20000\n[dependencies]\nlibrary.path = \"../library\"",
        &main(0),
    );
    home.write("crates/library/Cargo.toml", "[package]\nname = \"library\"\nedition = \"2021\"");
    home.write("crates/library/src/lib.rs", "pub const ANSWER: u8 = include!(\"an answer\");");
    home.write("crates/library/src/an answer", "1");
    home.sample("p/a", "", "1");
    home.judge(&["test", "p"]).expect(0, &[]);
    move_old_file(&home, "crates/p/src/main.rs", &main(1));
    home.judge(&["test", "p"]).expect(1, &["found \"2\""]);
    let running = Running::start(&mut home.command("", &["test", "p", "--watch"]));
    running.line_with("waiting for a save");
    move_old_file(&home, "crates/library/src/an answer", "0");
    running.line_with("passed 1 of 1");
    move_old_file(&home, "crates/p/src/main.rs", &main(5));
    running.line_with("found \"5\"");
}

#[test]
fn workspaces_that_share_a_target_folder_keep_their_own_code() {
    let [right, wrong] = ["1", "2"].map(|answer| {
        let home = Home::workspace();
        home.problem(
            "p",
            "time-limit-ms = 20000",
            &format!("fn main() {{ println!(\"{answer}\") }}"),
        );
        home.sample("p/a", "", "1");
        home
    });
    for (home, code) in [(&right, 0), (&wrong, 1), (&right, 0)] {
        let mut test = home.command("", &["test", "p"]);
        finish(test.env("CARGO_TARGET_DIR", right.path("shared")), "").expect(code, &[]);
    }
}

#[test]
fn the_named_package_is_run_whatever_the_default_members() {
    let home = Home::empty();
    home.problem("q", "", "fn main() { println!(\"q\") }");
    let workspace = "[workspace]\nmembers = [\"crates/q\"]\ndefault-members = [\"crates/q\"]";
    home.write("Cargo.toml", format!("[package]\nname = \"p\"\nedition = \"2021\"\n{workspace}"));
    home.write("src/main.rs", "fn main() { println!(\"p\") }");
    home.sample("p/a", "", "q");
    for flags in [&[][..], &["--bundle"]] {
        home.judge(&[&["test", "p", "--time-limit-ms=20000"], flags].concat())
            .expect(1, &["found \"p\""]);
    }
}
