//! The arguments of `show`.

use anyhow::Result;
use clap::Args;
use olymp_base::text::printable;
use olymp_problem::TextKind;

use super::exit::Exit;
use super::flags::ProblemArgument;
use crate::report::console::with_console;
use crate::report::markdown;
use crate::{streams, workflow};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The language of the text, such as `en` or `ru`
    #[arg(long)]
    locale: Option<String>,
    /// Print the editorial: from the naive solution to the fast one, the proof, the usual mistakes
    #[arg(long)]
    editorial: bool,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let kind = if arguments.editorial { TextKind::Editorial } else { TextKind::Statement };
    let shown = with_console(|events| {
        workflow::show::run(&arguments.problem.request(), kind, arguments.locale.as_deref(), events)
    })?;
    let text = shown.text.replace("\r\n", "\n");
    streams::print_styled(&if shown.is_markdown { markdown::render(&text) } else { printable(&text) })?;
    Ok(Exit::Right)
}
