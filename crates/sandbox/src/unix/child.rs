//! A program that a supervisor has started, and the limits that the kernel holds it to.

use std::io;
use std::os::fd::OwnedFd;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use crate::request::Allowance;

pub struct Child {
    /// It leads a process group of its own.
    pub pid: Pid,
    pub family: Family,
    /// This turns readable when the program ends.
    pub exit_notice: Option<OwnedFd>,
    /// This turns readable when the program waits for a `chmod` to be answered.
    pub mode_requests: Option<OwnedFd>,
}

/// Where the processes that a program starts can be.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Family {
    /// It can start none.
    Alone,
    /// They cannot leave its group.
    OneGroup,
    Any,
}

/// Lifts the stack's hard limit if that is allowed. Solutions often raise their own stack, and the memory limit
/// holds it anyway.
pub fn lift_stack_limit() {
    let _ = setrlimit(Resource::Stack, Rlimit { maximum: None, ..getrlimit(Resource::Stack) });
}

/// Runs in the child.
pub fn set_limits(allowance: Allowance, stack_mib: u64) -> io::Result<()> {
    let set = |resource, value: u64| {
        let exactly = |value| Rlimit { current: Some(value), maximum: Some(value) };
        setrlimit(resource, exactly(value)).or_else(|_| {
            setrlimit(resource, exactly(value.min(getrlimit(resource).maximum.unwrap_or(value))))
        })
    };
    let (stack, maximum) = (stack_mib << 20, getrlimit(Resource::Stack).maximum);
    setrlimit(Resource::Stack, Rlimit { current: Some(stack.min(maximum.unwrap_or(stack))), maximum })?;
    set(Resource::Fsize, (allowance.output_mib << 20) + 1)?;
    set(Resource::Core, 0)?;
    set(Resource::Nofile, 1024)?;
    // Only a backstop for the polling.
    Ok(set(Resource::Cpu, allowance.cpu.as_secs() + 2)?)
}
