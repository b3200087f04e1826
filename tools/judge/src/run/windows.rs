//! A program and its descendants on Windows: a job object.

use super::tail::{Tail, read_once};
use super::usage::Usage;
use anyhow::{Context, Result};
use problems::console;
use problems::metadata::Limits;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION as Accounts,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Information, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation as CLASS, QueryInformationJobObject, SetInformationJobObject,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, GetProcessTimes, WaitForSingleObject,
};

const SIZE: u32 = size_of::<Information>() as u32;

pub struct Family {
    job: OwnedHandle,
    leader: Child,
    tail: Arc<Mutex<Tail>>,
    /// It closes when stderr does.
    drained: mpsc::Receiver<()>,
}

impl Family {
    /// The command goes, and with it our ends of the program's streams.
    pub fn spawn(mut command: Command, _limits: Limits, tail: Tail) -> Result<Self> {
        // SAFETY: the call gives a new handle or null, and both arguments may be null.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(job).context("cannot make a job object")?;
        let mut information = Information::default();
        information.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let mut leader = command.spawn()?;
        // SAFETY: both handles are open, and the pointer is to a local of that size.
        let is_held = unsafe {
            let pointer = (&raw const information).cast();
            SetInformationJobObject(job.as_raw_handle(), CLASS, pointer, SIZE) != 0
                && AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle()) != 0
        };
        if !is_held {
            console::note("Windows gave no job object, so this run's memory is not measured");
        }
        let (tail, (open, drained)) = (Arc::new(Mutex::new(tail)), mpsc::channel());
        let (mut pipe, shared) = (leader.stderr.take().context("no pipe")?, tail.clone());
        std::thread::spawn(move || {
            while read_once(&mut pipe, |bytes| _ = shared.lock().map(|mut tail| tail.push(bytes))) {
            }
            drop(open);
        });
        Ok(Self { job, leader, tail, drained })
    }

    /// Each has a job of its own.
    pub fn run_beside(&mut self, _other: &mut Self) {}

    pub fn has_ended_within(&mut self, time: Duration) -> bool {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.leader.as_raw_handle(), time.as_millis() as u32) == 0 }
    }

    /// So far. Memory is the most that any member has committed.
    pub fn usage(&self) -> Usage {
        let (mut information, mut accounts) = (Information::default(), Accounts::default());
        let (job, mut times) = (self.job.as_raw_handle(), [FILETIME::default(); 4]);
        // SAFETY: the handles are open, and each pointer is to a local of that size.
        unsafe {
            QueryInformationJobObject(job, CLASS, (&raw mut information).cast(), SIZE, null_mut());
            let (pointer, size) = ((&raw mut accounts).cast(), size_of::<Accounts>() as u32);
            QueryInformationJobObject(
                job,
                JobObjectBasicAccountingInformation,
                pointer,
                size,
                null_mut(),
            );
            let [start, end, kernel, user] = &mut times;
            GetProcessTimes(self.leader.as_raw_handle(), start, end, kernel, user);
        }
        // Both count in 100 ns. The leader's own times serve where the job keeps no accounts.
        let ticks =
            |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
        let of_job = (accounts.TotalUserTime + accounts.TotalKernelTime) as u64;
        Usage {
            cpu_us: of_job.max(ticks(times[2]) + ticks(times[3])) / 10,
            queued_ms: 0,
            memory_kb: information.PeakProcessMemoryUsed as u64 >> 10,
        }
    }

    /// Kills all that still run. Gives the leader's status, what all have used, and stderr.
    pub fn kill(mut self) -> Result<(ExitStatus, Usage, String)> {
        let usage = self.usage();
        _ = self.leader.kill();
        drop(self.job);
        let status = self.leader.wait()?;
        // A process that escaped the job may hold the pipe for ever.
        _ = self.drained.recv_timeout(Duration::from_millis(500));
        Ok((status, usage, self.tail.lock().map(|tail| tail.text()).unwrap_or_default()))
    }
}

pub fn has_stdin_closed() -> bool {
    let stdin = std::io::stdin().as_raw_handle();
    // SAFETY: every pointer may be null.
    unsafe { PeekNamedPipe(stdin, null_mut(), 0, null_mut(), null_mut(), null_mut()) == 0 }
}

/// The job holds them already.
pub fn adopt_orphans() {}

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// The console hands Ctrl-C to the program itself, and its stack is set in its file.
pub fn prepare_foreground(_command: &mut Command, _limits: Limits) {}

/// Gives a program the console, and waits for it whatever Ctrl-C it gets.
pub fn hand_over(command: &mut Command) -> std::io::Result<ExitStatus> {
    let mut program = command.spawn()?;
    // SAFETY: with no handler, it only sets a flag of this process.
    unsafe { SetConsoleCtrlHandler(None, 1) };
    program.wait()
}

/// Says what this system cannot give.
pub fn note_shortfalls(_limits: Limits, is_built_here: bool) {
    if !is_built_here {
        console::note("on Windows, a --command keeps the stack size it was linked with");
    }
}
