//! Stands in for `unix.rs` on systems where olymp runs no programs.

use anyhow::{Result, bail};

use crate::request::{Outcome, Request, Streams};

pub const SUPERVISOR_ARGUMENT: &str = "--supervise";
const REFUSAL: &str =
    "running solutions needs Linux or another Unix; on Windows, install olymp inside WSL (`wsl --install`)";

pub fn missing_protections(_: bool) -> Result<Vec<(&'static str, &'static str)>> {
    bail!(REFUSAL)
}

pub fn supervise() -> Result<()> {
    bail!(REFUSAL)
}

pub fn can_fork() -> bool {
    false
}

pub fn stack_ceiling_mib() -> Option<u64> {
    None
}

pub fn pipe() -> Result<(std::fs::File, std::fs::File)> {
    bail!(REFUSAL)
}

pub fn pseudo_terminal() -> Result<(std::fs::File, std::fs::File)> {
    bail!(REFUSAL)
}

pub fn make_named_pipe(_: &std::path::Path) -> Result<()> {
    bail!(REFUSAL)
}

pub fn open_at_once(_: &std::path::Path, _: bool) -> std::io::Result<std::fs::File> {
    Err(std::io::ErrorKind::Unsupported.into())
}

pub fn is_readable_within(_: &std::fs::File, _: std::time::Duration) -> bool {
    false
}

pub fn widen_standard_pipes() {}

pub fn start_detached(_: Vec<std::ffi::OsString>) {}

pub fn lower_priority() {}

pub fn free_bytes(_: &std::path::Path) -> u64 {
    u64::MAX
}

pub struct Supervisor;

impl Supervisor {
    pub fn start() -> Result<Supervisor> {
        bail!(REFUSAL)
    }

    pub fn send(&mut self, _: &Request, _: Streams) -> Result<()> {
        bail!(REFUSAL)
    }

    pub fn receive(&mut self, _: &dyn Fn() -> bool) -> Result<Outcome> {
        bail!(REFUSAL)
    }
}
