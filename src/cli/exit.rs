//! The exit codes that all commands but `check` share.

use std::process::ExitCode;

use anyhow::Result;
use olymp_base::interrupt;

use crate::streams;

/// How a command ended. A later one outranks an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Right = 0,
    Wrong = 1,
    Failed = 2,
    Interrupted = 130,
}

pub fn conclude(result: Result<Exit>) -> ExitCode {
    let exit = match result {
        _ if interrupt::is_requested() => Exit::Interrupted,
        Ok(exit) => exit,
        Err(error) => {
            streams::error(&format!("{error:#}"));
            Exit::Failed
        }
    };
    ExitCode::from(exit as u8)
}
