//! The arguments of `solve`, `explain` and `bundle`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::exit::Exit;
use super::flags::ProblemArgument;
use crate::report::console::with_console;
use crate::streams::{self, Output};
use crate::{builtin, workflow};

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

/// Runs `solve BUILTIN [FILE]` without building the parser or reading the problem's folder, both of which a small
/// input would notice. Gives `None` for any other call.
pub fn plain_call() -> Option<Result<Exit>> {
    let mut words = std::env::args_os().skip(1);
    if words.next()? != "solve" {
        return None;
    }
    let native = builtin::native(words.next()?.to_str()?)?;
    let input = words.next();
    let is_flag = input.as_ref().is_some_and(|word| word != "-" && word.as_encoded_bytes().starts_with(b"-"));
    if is_flag || words.next().is_some() {
        return None;
    }
    Some(
        workflow::solve::natively(native, input.as_ref().map(Path::new), &mut Output::new())
            .map(|()| Exit::Right),
    )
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
