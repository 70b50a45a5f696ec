//! The arguments of `build`.

use anyhow::Result;
use clap::{Args, value_parser};

use super::exit::Exit;
use super::flags::{JobsFlag, ProblemArgument};
use crate::report::console::with_console;
use crate::workflow::build::{self, BuildResult, Request};
use crate::{report, streams};

#[derive(Args)]
#[command(mut_arg("problem", |problem| problem.help("A problem folder with an input.spec").required(false).default_value(".")))]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArgument,
    /// How many new inputs olymp tries on one solution in one subtask
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    inputs: u32,
    #[command(flatten)]
    jobs: JobsFlag,
}

pub fn run(Arguments { problem, inputs, jobs }: Arguments) -> Result<Exit> {
    let mut request = Request { problem: problem.request(), inputs: inputs as usize };
    request.problem.flags.overrides.jobs = jobs.count();
    let result = with_console(|events| build::run(&request, events))?;
    streams::print_styled(&report::build::render(&result))?;
    match result {
        BuildResult::Built(_) => Ok(Exit::Right),
        BuildResult::Disagreed(disagreement) => disagreement.saved.map(|_| Exit::Wrong),
    }
}
