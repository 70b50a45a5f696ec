//! Starts one program inside a supervisor, polls its usage, and reaps it with all that it started.

use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::PollFlags;
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::time::{ClockId, clock_gettime};

use super::child::{Child, Family};
use super::descriptors::wait_for;
use super::raw::reap;
use super::system::{Launcher, answer_mode_request, kill_descendants, sample, time_queued};
use crate::folders::{folder_size, grant_all, remove_unsafe_entries};
use crate::request::{Exceeded, Outcome, Processes, Request, Status, Streams};

const MAX_THREADS: u64 = 1024;
/// How many times its limit by the clock a busy machine can give a program.
const MAX_STRETCH: u32 = 5;

/// `requests` turning readable stops the program.
pub fn watch(
    launcher: &mut Launcher,
    request: &Request,
    streams: &Streams,
    requests: BorrowedFd,
) -> Result<Outcome> {
    let start = Instant::now();
    follow(&launcher.launch(request, streams)?, start, request, streams, requests)
}

/// The same for a program that is running already.
pub fn follow(
    child: &Child,
    start: Instant,
    request: &Request,
    streams: &Streams,
    requests: BorrowedFd,
) -> Result<Outcome> {
    let (pid, allowance, folder) = (child.pid, request.allowance, Path::new(&request.folder));
    // The supervisor may have other children, such as a warm interpreter, but only where no process can leave its group.
    let group = (child.family != Family::Any).then_some(pid);
    let wrote_too_much = || {
        let size = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
        size(&streams.stdout).max(size(&streams.stderr)).max(folder_size(folder)) > allowance.output_mib << 20
    };
    let (mut exceeded, mut memory_kib, mut cpu) = (None, 0, Duration::ZERO);
    let ended = loop {
        let is_asked_to_stop = pause(child, folder, requests);
        if let Some(reaped) = reap(group)? {
            (cpu, memory_kib) = (cpu + reaped.cpu, memory_kib.max(reaped.memory_kib));
            if reaped.pid == pid.as_raw_pid() {
                break reaped;
            }
        }
        let sample = sample(child);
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
    cpu += reap_leftovers(pid, group);
    if let Some(confinement) = &request.confinement
        && confinement.processes == Processes::OfScript
    {
        for writable in &confinement.writable {
            remove_unsafe_entries(writable.as_ref(), &confinement.installed);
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

/// Waits until it is time to look at the program again. Says whether olymp has asked to stop it.
fn pause(child: &Child, folder: &Path, requests: BorrowedFd) -> bool {
    let tick_ms = match (&child.exit_notice, child.family) {
        (None, _) => 1,
        (Some(_), Family::Alone) => 5,
        (Some(_), _) => 15,
    };
    let [exit_notice, mode_requests] =
        [&child.exit_notice, &child.mode_requests].map(|own| own.as_ref().map(AsFd::as_fd));
    let [_, mode_request, request] =
        wait_for([exit_notice, mode_requests, Some(requests)], Duration::from_millis(tick_ms));
    if let (Some(listener), true) = (mode_requests, mode_request.contains(PollFlags::IN)) {
        answer_mode_request(listener, || grant_all(folder));
    }
    !request.is_empty()
}

/// Ends what the program left running, and gives the CPU time that it took.
fn reap_leftovers(pid: Pid, group: Option<Pid>) -> Duration {
    let mut cpu = Duration::ZERO;
    let _ = kill_process_group(pid, Signal::KILL);
    while let Ok(leftover) = reap(group) {
        match leftover {
            Some(reaped) => cpu += reaped.cpu,
            None if group.is_none() => kill_descendants(),
            None => std::thread::yield_now(),
        }
    }
    cpu
}

/// Waiting for a core on a busy machine is not idling, so it does not count, up to a point.
fn is_overdue(pid: Pid, elapsed: Duration, limit: Duration) -> bool {
    elapsed > limit && (elapsed > limit * MAX_STRETCH || elapsed > limit + time_queued(pid))
}
