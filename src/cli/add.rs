//! The arguments of `add`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::exit::Exit;
use super::flags::OpeningFlags;
use crate::report::console::with_console;
use crate::workflow::add::{self, Role};
use crate::{report, streams};

#[derive(Args)]
pub struct Arguments {
    /// The program to write
    program: Program,
    /// A problem folder; by default the one here. For a built-in problem or a package, the file is written here
    problem: Option<PathBuf>,
    #[command(flatten)]
    opening: OpeningFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Program {
    /// check.py, for a problem with several right answers
    Check,
    /// brute.py, a slow and right solution to compare with
    Brute,
    /// interact.py, the jury's side of an interactive problem
    Interact,
}

pub fn run(Arguments { program, problem, opening }: Arguments) -> Result<Exit> {
    let role = match program {
        Program::Check => Role::Check,
        Program::Brute => Role::Brute,
        Program::Interact => Role::Interact,
    };
    let problem = opening.request(problem);
    let added = with_console(|events| add::run(role, &problem, events))?;
    streams::print(report::add::render(&added)).map(|()| Exit::Right)
}
