//! The arguments of `export`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use olymp_base::text::{counted, printable};
use olymp_formats::{WRITERS, Writer};

use super::exit::Exit;
use super::flags::ProblemArgument;
use crate::report::console::with_console;
use crate::streams;
use crate::workflow::export::{self, Exported};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArgument,
    /// A new folder for the package. If the name ends in .zip, olymp writes an archive
    #[arg(value_name = "DIR")]
    destination: PathBuf,
    /// The format of the package
    #[arg(long, value_parser = writers())]
    format: &'static Writer,
}

fn writers() -> impl TypedValueParser<Value = &'static Writer> {
    let names = PossibleValuesParser::new(
        WRITERS.iter().map(|writer| PossibleValue::new(writer.name).help(writer.about)),
    );
    names.try_map(|name| WRITERS.iter().find(|writer| writer.name == name).ok_or("no such format"))
}

pub fn run(Arguments { problem, destination, format }: Arguments) -> Result<Exit> {
    let Exported { problem, tests } =
        with_console(|events| export::run(&problem.request(), format, &destination, events))?;
    streams::print(printable(&format!(
        "Exported {problem} with {} to {}\n",
        counted(tests, "test"),
        destination.display()
    )))?;
    Ok(Exit::Right)
}
