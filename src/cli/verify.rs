//! The arguments of `verify-problem`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use olymp_judge::Event;

use super::exit::Exit;
use super::flags::RunFlags;
use crate::report::console::Console;
use crate::report::verification;
use crate::streams;
use crate::workflow::verify::{self, Request};

#[derive(Args)]
pub struct Arguments {
    /// A problem folder, a package from another judge, or a built-in problem: choice, prison or cinema
    problem: PathBuf,
    /// Run every solution on every test, even after a failure
    #[arg(long)]
    all_tests: bool,
    /// Print the result and the warnings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(Arguments { problem, all_tests, json, flags }: Arguments) -> Result<Exit> {
    let request =
        Request { problem: flags.request(Some(problem)), language: flags.program.language, all_tests };
    let console = Console::default();
    let verified = verify::run(&request, &|event: Event| {
        console.show(&event);
        if let Some(text) = verification::on_event(&event).filter(|_| !json) {
            // An output that cannot be written fails again below, and is reported then.
            let _ = console.above_progress(|| streams::print_styled(&text));
        }
    })?;
    drop(console);
    if json {
        streams::print(verification::json::render(&verified))?;
    } else {
        streams::print_styled(&verification::conclusion(&verified))?;
    }
    if verified.is_incomplete() {
        return Ok(Exit::Failed);
    }
    Ok(if verified.is_sound() { Exit::Right } else { Exit::Wrong })
}
