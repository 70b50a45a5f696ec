//! The arguments of `solve`, `explain` and `bundle`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::exit::Exit;
use super::flags::ProblemArgument;
use crate::report::console::with_console;
use crate::streams::{self, Output};
use crate::workflow;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The input file, or `-` for standard input [default: -]
    input: Option<PathBuf>,
}

#[derive(Args)]
#[command(mut_arg("problem", |source| source.value_name("FILE").help("A source in C, C++ or Rust. If you write choice, prison or cinema, olymp prints its own solution")))]
pub struct BundleArguments {
    #[command(flatten)]
    problem: ProblemArgument,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (problem, input) = (arguments.problem.request(), arguments.input.as_deref());
    with_console(|events| workflow::solve::run(&problem, input, &mut Output::new(), events))
        .map(|()| Exit::Right)
}

pub fn explain(arguments: Arguments) -> Result<Exit> {
    let (problem, input) = (arguments.problem.request(), arguments.input.as_deref());
    streams::print(with_console(|events| workflow::solve::explain(&problem, input, events))?)
        .map(|()| Exit::Right)
}

pub fn bundle(arguments: BundleArguments) -> Result<Exit> {
    streams::print(with_console(|events| workflow::bundle::run(&arguments.problem.request(), events))?)
        .map(|()| Exit::Right)
}
