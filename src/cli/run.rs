//! The arguments of `run`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use olymp_base::files::{is_compiled, read_start};

use super::exit::Exit;
use super::flags::ProgramFlags;
use super::watch::once_or_watching;
use crate::report::console::with_console;
use crate::streams::typed::Typed;
use crate::workflow::open::main_source;
use crate::workflow::run::{self, Ended, Input, Ran, Request};
use crate::workflow::watch::Watched;
use crate::{report, streams};

const INPUT_EXTENSIONS: [&str; 4] = ["in", "inp", "dat", "txt"];

#[derive(Args)]
pub struct Arguments {
    /// A source file or an executable [default: the file called main, such as main.cpp]
    solution: Option<PathBuf>,
    /// The input file [default: what you type, or send with `|`]
    input: Option<PathBuf>,
    /// Use the limits, the file names and the grader of this problem [default: the problem in the current folder,
    /// or beside the solution]
    #[arg(long, value_name = "PROBLEM")]
    problem: Option<PathBuf>,
    /// Run again each time you save the source, a file that it includes, or the input
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    flags: ProgramFlags,
}

pub fn run(Arguments { solution, input, problem, watch, flags }: Arguments) -> Result<Exit> {
    let (solution, input) = match (solution, input) {
        (Some(word), None) if flags.language.is_none() && is_input(&word) => {
            let neither = || format!("{} is not a program, so olymp uses it as the input", word.display());
            (main_source(problem.as_deref()).with_context(neither)?, Some(word))
        }
        (Some(solution), input) => (solution, input),
        (None, input) => (main_source(problem.as_deref())?, input),
    };
    let (problem, file) = (flags.request(problem), input.filter(|path| path != Path::new("-")));
    let watched = watch.then(|| Watched {
        problem: problem.clone(),
        solutions: vec![solution.clone()],
        other_files: Vec::from_iter(file.clone()),
    });
    // After `< FILE` the program gets a real file, as a judge gives it.
    let stdin = Path::new("/dev/stdin");
    let input = match file {
        Some(file) => Input::File(file),
        None if stdin.is_file() => Input::File(stdin.into()),
        None => Input::Typed { typed: Typed::start()?, is_from_terminal: std::io::stdin().is_terminal() },
    };
    let request = Request { problem, solution, language: flags.language, input };
    once_or_watching(watched, || with_console(|events| run::run(&request, events)), show)
}

/// Whether the only word is the input, because it is clearly not a program.
fn is_input(word: &Path) -> bool {
    let has_name_of_input = word
        .extension()
        .is_none_or(|extension| INPUT_EXTENSIONS.iter().any(|own| extension.eq_ignore_ascii_case(own)));
    word == Path::new("-")
        || (has_name_of_input && word.is_file() && !is_compiled(word) && read_start(word, 2) != b"#!")
}

fn show(ran: Ran) -> Result<Exit> {
    if let Ran::Ended(ended) = &ran
        && let Ended { output_file: Some((_, Some(written))), .. } = &**ended
    {
        streams::print(written)?;
    }
    streams::tell_styled(&report::run::render(&ran));
    match ran {
        Ran::Ended(ended) if !ended.run.verdict.is_failure() => Ok(Exit::Right),
        _ => Ok(Exit::Wrong),
    }
}
