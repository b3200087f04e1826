//! A program and its descendants on Linux and macOS: a process group.

use super::tail::{Tail, read_once};
use anyhow::Result;
use problems::metadata::Limits;
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{ChildStderr, Command, ExitStatus};
use std::time::{Duration, Instant};

/// It uses no threads: waking one costs more than a small program takes to run.
pub struct Family {
    leader: i32,
    stderr: Option<ChildStderr>,
    tail: Tail,
}

impl Family {
    pub fn spawn(command: &mut Command, limits: Limits) -> Result<Self> {
        prepare_foreground(command, limits);
        let mut child = command.process_group(0).spawn()?;
        Ok(Self { leader: child.id() as i32, stderr: child.stderr.take(), tail: Tail::default() })
    }

    /// Drains stderr meanwhile, whose closing is as a rule the first sign of the end.
    pub fn has_ended_within(&mut self, time: Duration) -> bool {
        let start = Instant::now();
        while let Some(left) = time.checked_sub(start.elapsed()) {
            if self.stderr.is_some() {
                self.drain(left);
                // The end is then microseconds away: too near to sleep for.
                for _ in (0..500).take_while(|_| self.stderr.is_none() && !self.has_ended()) {
                    std::thread::yield_now();
                }
            } else if self.has_ended() {
                return true;
            } else {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        self.has_ended()
    }

    fn has_ended(&self) -> bool {
        // SAFETY: zeros are a valid `siginfo_t`. WNOWAIT keeps the id from being reused.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            let flags = libc::WEXITED | libc::WNOWAIT | libc::WNOHANG;
            libc::waitid(libc::P_PID, self.leader as libc::id_t, &mut info, flags) != 0
                || info.si_signo != 0
        }
    }

    /// Whether anything came within the time.
    fn drain(&mut self, time: Duration) -> bool {
        let Some(pipe) = self.stderr.as_mut().filter(|pipe| is_ready(*pipe, time)) else {
            return false;
        };
        if !read_once(pipe, |bytes| self.tail.push(bytes)) {
            self.stderr = None;
        }
        true
    }

    /// The resident size of the largest member now; 0 without `/proc`.
    pub fn memory_kb(&self) -> u64 {
        let resident = |id: &i32| {
            let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
            status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
        };
        descendants().iter().filter_map(resident).max().unwrap_or(0)
    }

    /// Kills all that still run. Gives the leader's status, the highest peak of memory, and stderr.
    pub fn kill(mut self) -> Result<(ExitStatus, u64, String)> {
        kill(-self.leader);
        kill(self.leader);
        let (_, status, mut peak_kb) = reap(self.leader, 0);
        loop {
            match reap(-1, libc::WNOHANG) {
                (..0, ..) => break,
                // These left the group, or have not died yet.
                (0, ..) => descendants().into_iter().for_each(kill),
                (_, _, orphan_kb) => peak_kb = peak_kb.max(orphan_kb),
            }
        }
        // Bounded, as a process that escaped may write for ever.
        (0..100).take_while(|_| self.drain(Duration::ZERO)).for_each(drop);
        Ok((status, peak_kb, self.tail.text()))
    }
}

/// Whether a read would return at once.
fn is_ready(pipe: &impl AsRawFd, time: Duration) -> bool {
    let mut wanted = libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one local.
    unsafe { libc::poll(&mut wanted, 1, time.as_micros().div_ceil(1000) as i32) > 0 }
}

/// No request comes during a run, so all that can be read is the end.
pub fn has_stdin_closed() -> bool {
    is_ready(&std::io::stdin(), Duration::ZERO)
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

/// Says what this system cannot give or measure.
pub fn note_shortfalls(limits: Limits, _is_built_here: bool) {
    let most_mb = stack_limit().rlim_max >> 20;
    if most_mb < limits.memory_mb {
        eprintln!("note: this system allows a stack of {most_mb} MB, less than the memory limit");
    }
    if !cfg!(target_os = "linux") {
        eprintln!("note: on this system, memory is measured only when the program ends");
    }
}
