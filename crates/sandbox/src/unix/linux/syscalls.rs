//! Seccomp: the system calls that a program may make. Any other fails with ENOSYS and does not kill, so
//! `system("pause")` is harmless, libraries fall back from `clone3`, and calls newer than this list stay shut.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use crate::request::Processes;

type Rules = BTreeMap<i64, Vec<SeccompRule>>;
type Result<T> = std::result::Result<T, seccompiler::Error>;

/// These reach only the program itself, its descriptors, or paths that Landlock guards.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Descriptors and files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_preadv2,
    SYS_pwritev2, SYS_lseek, SYS_openat, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate,
    SYS_fsync, SYS_fdatasync, SYS_flock, SYS_splice, SYS_copy_file_range, SYS_fstat, SYS_newfstatat, SYS_statx,
    SYS_statfs, SYS_fstatfs, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_readlinkat, SYS_faccessat,
    SYS_faccessat2, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_umask,
    // Waiting, and pairs of sockets, which cannot be pointed anywhere.
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_futex,
    SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync, SYS_membarrier,
    // Its own threads and signals.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_rt_sigpending, SYS_sigaltstack, SYS_restart_syscall, SYS_sched_yield,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime,
    // Questions.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_getpriority, SYS_getrandom,
    SYS_getcpu, SYS_uname, SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max,
];

/// Older forms of the same, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_HERE: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir,
    SYS_unlink, SYS_rename, SYS_renameat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_eventfd, SYS_arch_prctl, SYS_time, SYS_alarm, SYS_pause, SYS_getpgrp, SYS_getrlimit,
    SYS_setrlimit, SYS_sendfile, SYS_fadvise64,
];
#[cfg(not(target_arch = "x86_64"))]
const HARMLESS_HERE: &[c_long] = &[SYS_renameat];

#[cfg(target_arch = "x86_64")]
const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
#[cfg(not(target_arch = "x86_64"))]
const FORKS: &[c_long] = &[];

/// Landlock does not guard these. Linkers insist on them, so for tools they succeed and do nothing.
#[cfg(target_arch = "x86_64")]
const METADATA: &[c_long] = &[SYS_chmod, SYS_fchmod, SYS_fchmodat, SYS_utimensat];
#[cfg(not(target_arch = "x86_64"))]
const METADATA: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_utimensat];

/// Landlock lets a script make these only in its own folder, and a hard link only to a file there.
#[cfg(target_arch = "x86_64")]
const LINKS: &[c_long] = &[SYS_symlink, SYS_symlinkat, SYS_link, SYS_linkat, SYS_mknod, SYS_mknodat];
#[cfg(not(target_arch = "x86_64"))]
const LINKS: &[c_long] = &[SYS_symlinkat, SYS_linkat, SYS_mknodat];

/// These succeed and do nothing. Runtimes such as Mono give up if they cannot set the priority of a thread.
const IGNORED: &[c_long] = &[SYS_sched_setscheduler, SYS_sched_setparam, SYS_setpriority];
/// So do these for tools: `make` sets its own ids again for each command, and `tar` gives files their owner.
const IGNORED_FOR_TOOLS: &[c_long] = &[SYS_setresuid, SYS_setresgid, SYS_fchown, SYS_fchownat];

/// A supervisor that has the filter itself makes these with its key.
const KEYED: [c_long; 5] = [SYS_clone, SYS_setsid, SYS_setpgid, SYS_prctl, SYS_pidfd_open];
/// It needs these too. They can only take rights away, or pass a descriptor over a connected pair.
const FOR_SUPERVISOR: [c_long; 4] =
    [SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self, SYS_sendmsg];
const SIGNALS: [c_long; 3] = [SYS_kill, SYS_tkill, SYS_tgkill];

/// The flags of `clone` with which a fork server talks to its supervisor. The kernel itself refuses the first as
/// invalid. `fork_server.c` has the same two numbers.
pub const ASK: c_int = CLONE_PARENT | CLONE_SIGHAND;
pub const FORK: c_int = CLONE_PARENT | SIGCHLD;

/// Who applies a filter.
#[derive(Clone, Copy)]
pub enum Holder {
    /// `own` is the program's process, unless Landlock confines its signals.
    Program {
        own: Option<u32>,
    },
    Supervisor {
        key: u64,
    },
    /// It has applied [`holding_filter`] first.
    ForkServer,
}

/// Tries an empty filter on a thread of its own.
pub fn is_available() -> bool {
    let trial = || {
        let filter =
            compile(unconditional(&[SYS_acct]), SeccompAction::Errno(ENOSYS as u32), SeccompAction::Allow);
        filter.and_then(|filter| seccompiler::apply_filter(&filter)).is_ok()
    };
    std::thread::spawn(trial).join().unwrap_or(false)
}

/// The filters to apply, in order.
pub fn filters(processes: Processes, holder: Holder) -> Result<Vec<BpfProgram>> {
    const F_SETOWN_EX: u64 = 15;
    let (mut rules, may_start_processes) = (Rules::new(), processes != Processes::Alone);
    let own = if let Holder::Program { own } = holder { own } else { None };
    if let Holder::Supervisor { key } = holder {
        let has_key = SeccompRule::new(vec![SeccompCondition::new(2, SeccompCmpArgLen::Qword, Eq, key)?])?;
        rules.extend(KEYED.map(|call| (call as _, vec![has_key.clone()])));
    }
    let mut allow = |call: c_long, conditions: &[(u8, SeccompCmpOp, u64)]| -> Result<()> {
        let condition = |(argument, test, value): &(u8, SeccompCmpOp, u64)| {
            SeccompCondition::new(*argument, SeccompCmpArgLen::Dword, test.clone(), *value)
        };
        let rule =
            SeccompRule::new(conditions.iter().map(condition).collect::<std::result::Result<_, _>>()?)?;
        rules.entry(call as _).or_default().push(rule);
        Ok(())
    };
    // Threads, but no processes and no namespaces.
    let namespaces = CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
    let thread = if may_start_processes { 0 } else { CLONE_THREAD };
    allow(SYS_clone, &[(0, MaskedEq((namespaces | CLONE_PARENT | thread) as u64), thread as u64)])?;
    if let Holder::ForkServer = holder {
        allow(SYS_clone, &[(0, Eq, ASK as u64)])?;
        allow(SYS_clone, &[(0, Eq, FORK as u64)])?;
    }
    // Calls that can name another process name only this one.
    for call in SIGNALS {
        own.map(|own| allow(call, &[(0, Eq, own.into())])).transpose()?;
    }
    allow(SYS_prlimit64, &[(0, Eq, 0)])?;
    // Other modes could take disk space past the limit on a file's size.
    allow(SYS_fallocate, &[(1, Eq, 0)])?;
    // An owner of a descriptor gets its signals.
    allow(SYS_fcntl, &[(1, Ne, F_SETOWN as u64), (1, Ne, F_SETOWN_EX), (1, Ne, F_SETLEASE as u64)])?;
    // Other requests can change a file's flags through a read-only descriptor.
    for request in [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX] {
        allow(SYS_ioctl, &[(1, Eq, request as _)])?;
    }
    for option in [PR_SET_NAME, PR_GET_NAME] {
        allow(SYS_prctl, &[(0, Eq, option as u64)])?;
    }
    // A datagram socket could send to any address.
    for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
        allow(SYS_socketpair, &[(0, Eq, AF_UNIX as u64), (1, MaskedEq(0xf), kind as u64)])?;
    }
    let (mut filters, mut allowed) = (Vec::new(), [HARMLESS, HARMLESS_HERE].concat());
    if own.is_none() {
        allowed.extend(SIGNALS);
    }
    let mut ignored = IGNORED.to_vec();
    if may_start_processes {
        allowed.extend([FORKS, METADATA].concat());
        ignored.extend(IGNORED_FOR_TOOLS);
    }
    if processes == Processes::OfScript {
        allowed.extend(LINKS);
    }
    if let Holder::Supervisor { .. } = holder {
        allowed.extend(FOR_SUPERVISOR);
    }
    if processes == Processes::Any {
        filters.push(mode_filter(SECCOMP_RET_ERRNO)?);
    }
    // Only a cold run is watched for its processes. The signal tells the supervisor to make one.
    if let (Holder::ForkServer, true) = (holder, may_start_processes) {
        let mut starts = unconditional(FORKS);
        starts.insert(SYS_clone as _, vec![clone_rule(MaskedEq((CLONE_THREAD | CLONE_PARENT) as u64), 0)?]);
        filters.push(compile(starts, SeccompAction::KillProcess, SeccompAction::Allow)?);
    }
    let mut program = compile(rules, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))?;
    // Right after the architecture is checked and the call's number is loaded.
    let load_number = instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0, 0);
    let place = program.iter().position(|step| *step == load_number).map_or(program.len(), |at| at + 1);
    program.splice(
        place..place,
        allow_by_ranges(allowed).into_iter().chain(ignored.into_iter().flat_map(ignore)),
    );
    filters.push(program);
    Ok(filters)
}

/// Keeps the calls that change a file's mode or times from being made, and gives this `answer` instead.
pub fn mode_filter(answer: u32) -> Result<BpfProgram> {
    answering(unconditional(METADATA), answer)
}

/// Holds a fork server's two calls for its supervisor.
pub fn holding_filter() -> Result<BpfProgram> {
    let calls = vec![clone_rule(Eq, ASK)?, clone_rule(Eq, FORK)?];
    answering(Rules::from([(SYS_clone as _, calls)]), SECCOMP_RET_USER_NOTIF)
}

fn clone_rule(test: SeccompCmpOp, flags: c_int) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![SeccompCondition::new(0, SeccompCmpArgLen::Dword, test, flags as u64)?])?)
}

fn answering(rules: Rules, answer: u32) -> Result<BpfProgram> {
    let mut filter = compile(rules, SeccompAction::Errno(0), SeccompAction::Allow)?;
    let succeeds = instruction(BPF_RET | BPF_K, SECCOMP_RET_ERRNO, 0, 0);
    filter.iter_mut().filter(|step| **step == succeeds).for_each(|step| step.k = answer);
    Ok(filter)
}

/// The kernel compiles a filter and walks it for each call's number, so it is short and shallow.
fn allow_by_ranges(mut calls: Vec<c_long>) -> BpfProgram {
    let within = |first: c_long, last: c_long, body: BpfProgram| {
        let below = instruction(BPF_JMP | BPF_JGE | BPF_K, first as u32, 0, body.len() as u8 + 1);
        [vec![below, instruction(BPF_JMP | BPF_JGT | BPF_K, last as u32, body.len() as u8, 0)], body].concat()
    };
    calls.sort_unstable();
    let ranges: Vec<(c_long, c_long)> =
        calls.chunk_by(|call, next| call + 1 == *next).map(|run| (run[0], run[run.len() - 1])).collect();
    let allow = |&(first, last): &(c_long, c_long)| {
        within(first, last, vec![instruction(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0)])
    };
    ranges
        .chunks(7)
        .flat_map(|near| within(near[0].0, near[near.len() - 1].1, near.iter().flat_map(allow).collect()))
        .collect()
}

/// Makes the call return 0 without being made.
fn ignore(call: c_long) -> [seccompiler::sock_filter; 2] {
    [
        instruction(BPF_JMP | BPF_JEQ | BPF_K, call as u32, 0, 1),
        instruction(BPF_RET | BPF_K, SECCOMP_RET_ERRNO, 0, 0),
    ]
}

fn instruction(code: u32, operand: u32, skip_if_true: u8, skip_if_false: u8) -> seccompiler::sock_filter {
    seccompiler::sock_filter { code: code as u16, jt: skip_if_true, jf: skip_if_false, k: operand }
}

fn unconditional(calls: &[c_long]) -> Rules {
    calls.iter().map(|&call| (call as _, Vec::new())).collect()
}

/// A call through a foreign ABI kills the program.
fn compile(rules: Rules, matched: SeccompAction, otherwise: SeccompAction) -> Result<BpfProgram> {
    let filter = SeccompFilter::new(rules, otherwise, matched, std::env::consts::ARCH.try_into()?)?;
    Ok(filter.try_into()?)
}
