//! The arguments of `infer`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use olymp_base::text::printable;

use super::exit::Exit;
use super::flags::ProblemArgument;
use crate::report::console::with_console;
use crate::streams;
use crate::workflow::infer;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArgument,
    /// Use this statement, and not the problem's own. It may be text, Markdown, TeX or HTML
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let problem = arguments.problem.request();
    let draft = with_console(|events| infer::run(&problem, arguments.statement.as_deref(), events))?;
    streams::print(printable(&draft)).map(|()| Exit::Right)
}
