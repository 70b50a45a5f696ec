//! The arguments of `judge`, and the reports that it writes.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use olymp_base::save;
use olymp_judge::{Report, SolutionResult};
use olymp_problem::Verdict;
use olymp_run::Languages;

use super::exit::Exit;
use super::flags::RunFlags;
use super::watch::once_or_watching;
use crate::report::console::with_console;
use crate::report::{csv, html, terminal};
use crate::streams;
use crate::workflow::destination::check_for_reports;
use crate::workflow::judge::{self, Judged, Request};
use crate::workflow::open::{main_source, names_problem};
use crate::workflow::watch::Watched;

#[derive(Args)]
#[command(override_usage = "olymp judge [OPTIONS] [PROBLEM] [SOLUTION]...")]
pub struct Arguments {
    /// A folder with tests, a package from another judge, or a built-in problem: choice, prison or cinema
    /// [default: the tests in the current folder, or beside the solution]
    problem: Option<PathBuf>,
    /// Source files, executables, or folders of source files [default: the file called main, such as main.cpp]
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// Judge again each time you save a source, a file that it includes, or a test
    #[arg(long)]
    watch: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write the results as a table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a web page with the results, plots and failed tests
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Run every test, even after a failure. This does not change the points
    #[arg(long)]
    all_tests: bool,
    /// Do not try to make the failed test smaller
    #[arg(long)]
    no_shrink: bool,
    /// Run only these tests. Name a test, a group, or a pattern such as `*tiny*`
    #[arg(long, value_name = "PATTERN")]
    test: Vec<String>,
    /// Skip these tests. Name them in the same way as for --test
    #[arg(long, value_name = "PATTERN")]
    skip: Vec<String>,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { problem, solutions, watch, json, csv, html, all_tests, no_shrink, test, skip, flags } =
        arguments;
    check_for_reports(csv.as_deref(), html.as_deref())?;
    let (problem, solutions) = problem_and_solutions(problem, solutions)?;
    let problem = flags.request(problem);
    let watched = watch.then(|| Watched {
        problem: problem.clone(),
        solutions: solutions.clone(),
        other_files: Vec::new(),
    });
    let request = Request {
        problem,
        solutions,
        language: flags.program.language,
        all_tests,
        prints_json: json,
        writes_page: html.is_some(),
        may_shrink: !no_shrink,
        only: test,
        skip,
    };
    let show = |Judged { reports, shortfall }| {
        let text = reports.iter().map(terminal::render).collect::<Vec<_>>().join("\n");
        let report = reports.into_iter().reduce(Report::join).context("nothing was judged")?;
        // If one report cannot be written, the others still are.
        let written = [
            if json {
                streams::print(serde_json::to_string_pretty(&report)? + "\n")
            } else {
                streams::print_styled(&text)
            },
            csv.as_ref().map_or(Ok(()), |file| save::replace(file, &csv::render(&report)?)),
            html.as_ref().map_or(Ok(()), |file| save::replace(file, html::render(&report)?.as_bytes())),
            shortfall.map_or(Ok(()), Err),
        ];
        written.into_iter().collect::<Result<()>>()?;
        Ok(report.solutions.iter().map(exit_for).max().unwrap_or(Exit::Right))
    };
    once_or_watching(watched, || with_console(|events| judge::run(&request, events)), show)
}

/// The first word is the problem, unless all the words are solutions.
fn problem_and_solutions(
    first: Option<PathBuf>,
    rest: Vec<PathBuf>,
) -> Result<(Option<PathBuf>, Vec<PathBuf>)> {
    let Some(first) = first else { return Ok((None, vec![main_source(None)?])) };
    if rest.is_empty() && (first.is_dir() || names_problem(&first)) {
        let solution = main_source(Some(&first))?;
        return Ok((Some(first), vec![solution]));
    }
    let is_source = |path: &PathBuf| Languages::is_source(path) && !path.is_dir();
    if rest.is_empty() || (is_source(&first) && rest.iter().all(is_source)) {
        return Ok((None, std::iter::once(first).chain(rest).collect()));
    }
    Ok((Some(first), rest))
}

fn exit_for(solution: &SolutionResult) -> Exit {
    match solution.verdict {
        _ if solution.has_judge_error() => Exit::Failed,
        _ if solution.is_fully_accepted() => Exit::Right,
        Verdict::Skipped => Exit::Right,
        _ => Exit::Wrong,
    }
}
