//! What `gridcore::solve` promises of a whole process, shown on one solution.

use std::io::Write;
use std::process::{Command, Stdio};

const SOLUTION: &str = env!("CARGO_BIN_EXE_boj-2638");

/// The exit code, stdout and stderr.
fn run(command: &mut Command, input: &[u8]) -> (Option<i32>, String, String) {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), stdout, stderr)
}

#[test]
fn bad_input_is_one_line_on_stderr_and_exit_1() {
    let error = "error: line 3: expected a cell from 0 to 1, found \"2\"\n";
    assert_eq!(
        run(&mut Command::new(SOLUTION), b"2 2\n0 1\n1 2\n"),
        (Some(1), "".into(), error.into())
    );
}

#[test]
fn sloppy_input_gets_its_answer_and_a_warning() {
    let warning = "warning: line 3: data is left over\n";
    assert_eq!(
        run(&mut Command::new(SOLUTION), b"1 2\n0 1\n7\n"),
        (Some(0), "1\n".into(), warning.into())
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_header_with_nothing_behind_it_needs_little_memory() {
    // The grid's 32 MiB of bits would fit under the first cap, but not under the second.
    for kilobytes in [1 << 20, 24 << 10] {
        let mut capped = Command::new("sh");
        capped.args(["-c", &format!("ulimit -v {kilobytes} && exec \"$0\""), SOLUTION]);
        let error = "error: line 2: expected a cell from 0 to 1, found the end of the input\n";
        assert_eq!(run(&mut capped, b"16384 16384\n"), (Some(1), "".into(), error.into()));
    }
}
