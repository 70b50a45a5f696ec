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
    /// A problem folder. For a built-in problem or a package, olymp writes the file in the current folder
    /// [default: the current folder]
    problem: Option<PathBuf>,
    #[command(flatten)]
    opening: OpeningFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Program {
    /// check.py decides if an output is right. Use it if several answers are right
    Check,
    /// brute.py is a slow but right solution. olymp compares your solution with it
    Brute,
    /// interact.py replies to the solution in an interactive problem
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
