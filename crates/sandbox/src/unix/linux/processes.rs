//! A supervisor's descendants, as `/proc` shows them.

use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, Signal, getpid, kill_process};

use crate::request::Sample;
use crate::unix::child::{Child, Family};

struct Process {
    pid: i32,
    parent: i32,
    group: i32,
    /// These are its own, and those of the children that it has reaped.
    ticks: u64,
    threads: u64,
    resident_pages: u64,
}

pub fn sample(child: &Child) -> Sample {
    let pid = child.pid.as_raw_pid();
    let mut processes =
        if child.family == Family::Alone { read(pid).into_iter().collect() } else { descendants() };
    processes.retain(|process| child.family == Family::Any || process.group == pid);
    let total = |part: fn(&Process) -> u64| processes.iter().map(part).sum::<u64>();
    Sample {
        cpu: Duration::from_millis(total(|process| process.ticks) * 1000 / clock_ticks_per_second()),
        memory_kib: total(|process| process.resident_pages) * page_size() as u64 / 1024,
        threads: total(|process| process.threads),
    }
}

/// The longest that one of its threads has been ready to run without a core.
pub fn time_queued(pid: Pid) -> Duration {
    let threads = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())).into_iter().flatten().flatten();
    let nanoseconds = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok()
    };
    Duration::from_nanos(threads.filter_map(nanoseconds).max().unwrap_or(0))
}

pub fn kill_descendants() {
    for pid in descendants().iter().filter_map(|process| Pid::from_raw(process.pid)) {
        let _ = kill_process(pid, Signal::KILL);
    }
}

fn descendants() -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut others: Vec<Process> =
        entries.filter_map(|entry| read(entry.file_name().to_str()?.parse().ok()?)).collect();
    let (mut found, mut parents) = (Vec::new(), vec![getpid().as_raw_pid()]);
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent == parent) {
            parents.push(child.pid);
            found.push(child);
        }
    }
    found
}

fn read(pid: i32) -> Option<Process> {
    let process = read_stat(pid, &format!("/proc/{pid}/stat"))?;
    if process.resident_pages > 0 || process.threads < 2 {
        return Some(process);
    }
    // Once the first thread has ended, only the others show the memory.
    let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten();
    let pages = threads.filter_map(|thread| read_stat(pid, thread.path().join("stat").to_str()?));
    Some(Process { resident_pages: pages.map(|thread| thread.resident_pages).max()?, ..process })
}

fn read_stat(pid: i32, path: &str) -> Option<Process> {
    let stat = fs::read(path).ok()?;
    // The name, field 2 of proc_pid_stat(5), may hold any byte.
    let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<&str> = after_name.split_ascii_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
    Some(Process {
        pid,
        parent: field(4)? as i32,
        group: field(5)? as i32,
        ticks,
        threads: field(20)?,
        resident_pages: field(24)?,
    })
}
