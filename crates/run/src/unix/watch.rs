//! Starts one program inside a supervisor, polls its usage, and reaps it with all that it started.

use std::fs::{self, File};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit, setsid};
use rustix::time::{ClockId, clock_gettime};

use super::descriptors::first_ready;
use super::{raw, system};
use crate::request::{Allowance, Exceeded, Outcome, Request, Status, Streams};

const MAX_THREADS: u64 = 1024;
/// How many times its limit by the clock a busy machine can give a program.
const MAX_STRETCH: u32 = 5;
/// What a name in the program's folder counts for, so that empty files are bounded too.
const BYTES_PER_ENTRY: u64 = 16 << 10;

/// `requests` turning readable stops the program. The streams stay open until it has been reaped.
pub fn run(request: Request, streams: Streams, requests: BorrowedFd) -> Result<Outcome> {
    let start = Instant::now();
    let pid = launch(&request, &streams)?;
    let (allowance, exit_notice) = (request.allowance, system::exit_notice(pid));
    let is_alone = system::is_kept_alone(request.confinement.as_ref());
    let waited: Vec<BorrowedFd> = exit_notice.iter().map(AsFd::as_fd).chain([requests]).collect();
    let tick = Duration::from_millis(if exit_notice.is_none() {
        1
    } else if is_alone {
        5
    } else {
        15
    });
    let wrote_too_much = || {
        let size = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
        let most =
            size(&streams.stdout).max(size(&streams.stderr)).max(folder_size(Path::new(&request.folder)));
        most > allowance.output_mib << 20
    };
    let (mut exceeded, mut memory_kib, mut cpu) = (None, 0, Duration::ZERO);
    let ended = loop {
        let is_asked_to_stop = first_ready(&waited, tick) == Some(waited.len() - 1);
        if let Some(reaped) = raw::reap_any()? {
            (cpu, memory_kib) = (cpu + reaped.cpu, memory_kib.max(reaped.memory_kib));
            if reaped.pid == pid.as_raw_pid() {
                break reaped;
            }
        }
        let sample = system::sample(pid, is_alone);
        memory_kib = memory_kib.max(sample.memory_kib);
        let breaches = [
            (is_asked_to_stop, Exceeded::Cancelled),
            (memory_kib > allowance.memory_mib << 10, Exceeded::Memory),
            (cpu + sample.cpu > allowance.cpu, Exceeded::Cpu),
            (is_overdue(pid, start.elapsed(), allowance.wall), Exceeded::Wall),
            (sample.threads > MAX_THREADS, Exceeded::Threads),
            (wrote_too_much(), Exceeded::Output),
        ];
        exceeded =
            exceeded.or(breaches.into_iter().find_map(|(is_breached, limit)| is_breached.then_some(limit)));
        if exceeded.is_some() {
            let _ = kill_process_group(pid, Signal::KILL);
        }
    };
    let (wall, ended_at) = (start.elapsed(), Duration::try_from(clock_gettime(ClockId::Monotonic))?);
    let _ = kill_process_group(pid, Signal::KILL);
    while let Ok(leftover) = raw::reap_any() {
        match leftover {
            Some(reaped) => cpu += reaped.cpu,
            None => system::kill_descendants(),
        }
    }
    let signal = libc::WIFSIGNALED(ended.status).then(|| libc::WTERMSIG(ended.status));
    // Polling can miss a spike, or a limit passed in the last moment.
    let exceeded = exceeded
        .or((memory_kib > allowance.memory_mib << 10).then_some(Exceeded::Memory))
        .or((cpu > allowance.cpu).then_some(Exceeded::Cpu))
        .or((signal == Some(libc::SIGXFSZ) || wrote_too_much()).then_some(Exceeded::Output));
    let status = signal.map_or(Status::Exited(libc::WEXITSTATUS(ended.status)), |signal| {
        Status::Killed(
            signal_hook::low_level::signal_name(signal).map_or(format!("signal {signal}"), Into::into),
        )
    });
    Ok(Outcome { status, exceeded, cpu, wall, memory_kib, ended_at })
}

/// Waiting for a core on a busy machine is not idling, so it does not count, up to a point.
fn is_overdue(pid: Pid, elapsed: Duration, limit: Duration) -> bool {
    elapsed > limit && (elapsed > limit * MAX_STRETCH || elapsed > limit + system::time_queued(pid))
}

fn launch(request: &Request, streams: &Streams) -> Result<Pid> {
    let (program, arguments) = request.command.split_first().context("an empty command")?;
    let mut command = Command::new(program);
    command
        .args(arguments)
        .env_clear()
        .envs(request.environment.iter().cloned())
        .current_dir(&request.folder);
    command
        .stdin(streams.stdin.try_clone()?)
        .stdout(streams.stdout.try_clone()?)
        .stderr(streams.stderr.try_clone()?);
    let allowance = request.allowance;
    #[cfg_attr(not(target_os = "linux"), allow(unused_mut))]
    let mut confine = system::confine(request.confinement.as_ref(), streams)?;
    raw::before_exec(&mut command, move || {
        setsid()?;
        set_limits(allowance)?;
        confine()
    });
    let child = command.spawn().with_context(|| format!("cannot start {}", program.display()))?;
    Ok(Pid::from_child(&child))
}

fn set_limits(allowance: Allowance) -> rustix::io::Result<()> {
    let set = |resource, value: u64| {
        let exactly = |value| Rlimit { current: Some(value), maximum: Some(value) };
        setrlimit(resource, exactly(value)).or_else(|_| {
            setrlimit(resource, exactly(value.min(getrlimit(resource).maximum.unwrap_or(value))))
        })
    };
    // A little over, so that a stack that fills the memory is seen as that and not as a crash.
    let stack = (allowance.memory_mib + 8) << 20;
    // The hard limit stays open: solutions often raise their stack, and the memory limit holds it anyway.
    setrlimit(Resource::Stack, Rlimit { current: Some(stack), maximum: None }).or_else(|_| {
        let maximum = getrlimit(Resource::Stack).maximum;
        setrlimit(Resource::Stack, Rlimit { current: Some(stack.min(maximum.unwrap_or(stack))), maximum })
    })?;
    set(Resource::Fsize, (allowance.output_mib << 20) + 1)?;
    set(Resource::Core, 0)?;
    set(Resource::Nofile, 1024)?;
    // Only a backstop for the polling.
    set(Resource::Cpu, allowance.cpu.as_secs() + 2)
}

fn folder_size(folder: &Path) -> u64 {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(metadata) if metadata.is_dir() => folder_size(&entry.path()),
        metadata => metadata.map_or(0, |metadata| metadata.len()),
    };
    entries.map(|entry| size(entry).max(BYTES_PER_ENTRY)).fold(0, u64::saturating_add)
}
