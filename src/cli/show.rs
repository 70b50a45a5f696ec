//! The arguments of `show`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use olymp_base::text::{counted, printable};
use olymp_problem::TextKind;

use super::exit::Exit;
use super::flags::ProblemArgument;
use crate::report::console::with_console;
use crate::report::markdown;
use crate::{streams, workflow};

const PROBLEM_HELP: &str = "A problem folder, a package from another judge, or a built-in problem: choice, prison or \
    cinema. With --html or --pdf, it may also be a contest: a folder of problems, or a contest.toml";

#[derive(Args)]
#[command(mut_arg("problem", |problem| problem.help(PROBLEM_HELP)))]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The language of the text, such as `en` or `ru`
    #[arg(long)]
    locale: Option<String>,
    /// Print the editorial, which explains how to solve the problem
    #[arg(long)]
    editorial: bool,
    /// Write a web page that you can print. For a contest, the page has all its problems
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write that page as a PDF. This needs Chromium or Chrome
    #[arg(long, value_name = "FILE")]
    pdf: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let kind = if arguments.editorial { TextKind::Editorial } else { TextKind::Statement };
    if arguments.html.is_some() || arguments.pdf.is_some() {
        return write_files(arguments, kind);
    }
    let shown = with_console(|events| {
        workflow::show::run(&arguments.problem.request(), kind, arguments.locale.as_deref(), events)
    })?;
    let text = shown.text.replace("\r\n", "\n");
    streams::print_styled(&if shown.is_markdown { markdown::render(&text) } else { printable(&text) })?;
    Ok(Exit::Right)
}

fn write_files(Arguments { problem, locale, html, pdf, .. }: Arguments, kind: TextKind) -> Result<Exit> {
    let request = workflow::print::Request { problems: problem.request(), kind, locale, html, pdf };
    let count = with_console(|events| workflow::print::run(&request, events))?;
    for file in request.html.iter().chain(&request.pdf) {
        streams::print(printable(&format!("Wrote {} to {}\n", counted(count, kind.name()), file.display())))?;
    }
    Ok(Exit::Right)
}
