//! An animation on a real terminal, and output that cannot be written.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::ptr::{null, null_mut};

const ENTER: &str = "\x1b[?1049h";
const LEAVE: &str = "\x1b[?25h\x1b[?1049l";

fn melt(stdout: impl Into<Stdio>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_show"));
    command.args(["melt", "--delay-ms=60000"]).env("TERM", "xterm").env_remove("NO_COLOR");
    // A group of its own, as a shell gives a job; an orphaned one cannot be stopped.
    command.process_group(0).stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(crate::RING.as_bytes()).unwrap();
    child
}

fn read_until(screen: &mut File, wanted: &str) {
    let (mut seen, mut byte) = (Vec::new(), [0]);
    while !seen.ends_with(wanted.as_bytes()) {
        screen.read_exact(&mut byte).expect(wanted);
        seen.extend(byte);
    }
}

#[test]
fn ctrl_z_restores_the_terminal_and_fg_resumes() {
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: the pointers are to locals or null, and the call opens both descriptors.
    let (mut screen, terminal) = unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null(), null()), 0);
        (File::from_raw_fd(ours), OwnedFd::from_raw_fd(theirs))
    };
    let mut child = melt(terminal);
    let id = child.id() as i32;
    // SAFETY: it takes no pointer.
    let send = |signal| unsafe { libc::kill(id, signal) };
    read_until(&mut screen, "hour 0");
    send(libc::SIGTSTP);
    let mut status = 0;
    // SAFETY: the pointer is to a local.
    unsafe { libc::waitpid(id, &mut status, libc::WUNTRACED) };
    assert!(libc::WIFSTOPPED(status));
    read_until(&mut screen, LEAVE);
    send(libc::SIGCONT);
    read_until(&mut screen, ENTER);
    read_until(&mut screen, "hour 0");
    send(libc::SIGINT);
    read_until(&mut screen, LEAVE);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_full_disk_is_an_error_and_no_panic() {
    let output = melt(File::create("/dev/full").unwrap()).wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && said.contains("No space left"), "{said}");
}
