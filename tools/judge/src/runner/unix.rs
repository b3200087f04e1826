//! A program and its descendants on Linux and macOS: a process group.

use crate::metadata::Limits;
use anyhow::Result;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{ChildStderr, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

pub struct Family {
    leader: i32,
    ended: Receiver<()>,
}

impl Family {
    pub fn spawn(command: &mut Command, limits: Limits) -> Result<(Self, Option<ChildStderr>)> {
        prepare_foreground(command, limits);
        let mut child = command.process_group(0).spawn()?;
        let (id, (running, ended)) = (child.id(), mpsc::channel());
        std::thread::spawn(move || {
            // SAFETY: the pointer is to a plain local. WNOWAIT keeps the id from being reused.
            unsafe {
                let flags = libc::WEXITED | libc::WNOWAIT;
                libc::waitid(libc::P_PID, id, &mut std::mem::zeroed(), flags);
            }
            drop(running);
        });
        Ok((Self { leader: id as i32, ended }, child.stderr.take()))
    }

    pub fn has_ended_within(&mut self, time: Duration) -> bool {
        self.ended.recv_timeout(time) != Err(RecvTimeoutError::Timeout)
    }

    /// The resident size of the largest member now; 0 without `/proc`.
    pub fn memory_kb(&self) -> u64 {
        let resident = |id: &i32| {
            let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
            status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
        };
        descendants().iter().filter_map(resident).max().unwrap_or(0)
    }

    /// Kills all that still run, and gives the leader's status and the highest peak of memory.
    pub fn kill(self) -> Result<(ExitStatus, u64)> {
        kill(-self.leader);
        kill(self.leader);
        _ = self.ended.recv();
        let (_, status, mut peak_kb) = reap(self.leader, 0);
        loop {
            match reap(-1, libc::WNOHANG) {
                (..0, ..) => return Ok((status, peak_kb)),
                // These left the group, or have not died yet.
                (0, ..) => descendants().into_iter().for_each(kill),
                (_, _, orphan_kb) => peak_kb = peak_kb.max(orphan_kb),
            }
        }
    }
}

fn kill(id: i32) {
    // SAFETY: it takes no pointer.
    unsafe { libc::kill(id, libc::SIGKILL) };
}

fn reap(id: i32, flags: i32) -> (i32, ExitStatus, u64) {
    let mut status = 0;
    // SAFETY: zeros are a valid `rusage`, and both pointers are to locals.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(id, &mut status, flags, &mut usage), usage)
    };
    let per_kb = if cfg!(target_os = "macos") { 1024 } else { 1 };
    (reaped, ExitStatus::from_raw(status), usage.ru_maxrss as u64 / per_kb)
}

/// Every process below this one, where there is a `/proc`.
fn descendants() -> Vec<i32> {
    let with_parent = |entry: std::fs::DirEntry| {
        let id: i32 = entry.file_name().to_str()?.parse().ok()?;
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        Some((id, stat.rsplit_once(") ")?.1.split(' ').nth(1)?.parse::<i32>().ok()?))
    };
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let all: Vec<_> = entries.filter_map(with_parent).collect();
    let (mut found, mut next) = (vec![std::process::id() as i32], 0);
    while let Some(&parent) = found.get(next) {
        found.extend(all.iter().filter(|process| process.1 == parent).map(|process| process.0));
        next += 1;
    }
    found.split_off(1)
}

/// Makes descendants that lose their parent our own children, so that none escapes.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    // SAFETY: it takes no pointer.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
    }
}

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// Gives the program its stack, and ends it with us.
pub fn prepare_foreground(command: &mut Command, limits: Limits) {
    let mut stack = stack_limit();
    stack.rlim_cur = stack.rlim_max.min(limits.memory_mb << 20);
    // SAFETY: between fork and exec it makes only system calls, on its own data.
    unsafe {
        command.pre_exec(move || {
            libc::setrlimit(libc::RLIMIT_STACK, &stack);
            libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

fn stack_limit() -> libc::rlimit {
    let mut stack = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer is to a local.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut stack) };
    stack
}

/// The stack is set at the start of each run, so this only says what the system denies.
pub fn with_stack(built: PathBuf, _copy: PathBuf, limits: Limits) -> Result<PathBuf> {
    let most_mb = stack_limit().rlim_max >> 20;
    if most_mb < limits.memory_mb {
        eprintln!("note: this system allows a stack of {most_mb} MB, less than the memory limit");
    }
    if !cfg!(target_os = "linux") {
        eprintln!("note: on this system, memory is measured only when the program ends");
    }
    Ok(built)
}
