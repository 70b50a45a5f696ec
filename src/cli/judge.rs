//! The arguments of `judge`, and the reports that it writes.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use olymp_base::files;
use olymp_judge::{Report, SolutionResult};
use olymp_problem::Verdict;

use super::exit::Exit;
use super::flags::RunFlags;
use crate::report::console::with_console;
use crate::report::{csv, html, terminal};
use crate::streams;
use crate::workflow::destination::check_for_report;
use crate::workflow::judge::{self, Request};

#[derive(Args)]
pub struct Arguments {
    /// choice, prison, cinema, a problem folder, a folder of tests or a package
    problem: PathBuf,
    /// Source files, executables, or folders of source files
    #[arg(required = true, value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write a marks sheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page with the table, plots and failures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Go on after a failure; points stay the same
    #[arg(long)]
    all_tests: bool,
    /// Do not shrink the failing test
    #[arg(long)]
    no_shrink: bool,
    /// Run only these: a test, a group, or a glob such as `*tiny*`
    #[arg(long, value_name = "PATTERN")]
    test: Vec<String>,
    /// Leave these out
    #[arg(long, value_name = "PATTERN")]
    skip: Vec<String>,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { problem, solutions, json, csv, html, all_tests, no_shrink, test, skip, flags } =
        arguments;
    ensure!(csv.is_none() || csv != html, "--csv and --html name the same file");
    csv.iter().try_for_each(|file| check_for_report(file, &["csv"]))?;
    html.iter().try_for_each(|file| check_for_report(file, &["html", "htm"]))?;
    let request = Request {
        problem: flags.request(Some(problem)),
        solutions,
        language: flags.language,
        all_tests,
        only: test,
        skip,
        shrinks_one: !no_shrink && !json,
        shrinks_several: !no_shrink && html.is_some(),
    };
    let report = with_console(|events| judge::run(&request, events))?;
    // One report that cannot be written does not cost the others.
    let written = [
        print(&report, json),
        csv.map_or(Ok(()), |file| files::replace(&file, &csv::render(&report)?)),
        html.map_or(Ok(()), |file| files::replace(&file, html::render(&report)?.as_bytes())),
    ];
    written.into_iter().collect::<Result<()>>()?;
    Ok(report.solutions.iter().map(exit_for).max().unwrap_or(Exit::Right))
}

fn print(report: &Report, as_json: bool) -> Result<()> {
    if as_json {
        streams::print(serde_json::to_string_pretty(report)? + "\n")
    } else {
        streams::print_styled(&terminal::render(report))
    }
}

fn exit_for(solution: &SolutionResult) -> Exit {
    match solution.verdict {
        _ if solution.has_judge_error() => Exit::Failed,
        Verdict::Accepted if !solution.is_partial() => Exit::Right,
        _ => Exit::Wrong,
    }
}
