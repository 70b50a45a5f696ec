//! The arguments of `contest`, and the reports that it writes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use olymp_base::locale::Locale;
use olymp_base::save;

use super::exit::Exit;
use super::flags::{JobsFlag, ProgramFlags};
use crate::report::console::with_console;
use crate::report::{csv, html, standings};
use crate::streams;
use crate::workflow::contest::{self, Marked, Request};
use crate::workflow::destination::check_for_reports;
use crate::workflow::pages::{self, Page};

#[derive(Args)]
pub struct Arguments {
    /// A folder of problems, a contest.toml, or one problem
    problems: PathBuf,
    /// A folder or an archive, with a folder or an archive for each pupil
    handins: PathBuf,
    /// How the hand-ins are named otherwise, as in `{pupil}-{problem}.{ext}`
    #[arg(long)]
    pattern: Option<String>,
    /// A pupil's name on each line; each gets a row, with or without a hand-in
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Write a marks sheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page with the standings, the tests and the sources, for the coach
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a page for each pupil, with nothing of the secret tests or of others
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// The language of the pages and the sheet: `en` or `ru`
    #[arg(long)]
    locale: Option<Locale>,
    /// Run everything again, and use no earlier result
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    flags: ProgramFlags,
    #[command(flatten)]
    jobs: JobsFlag,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments {
        problems,
        handins,
        pattern,
        roster,
        json,
        csv,
        html,
        feedback,
        locale,
        fresh,
        flags,
        jobs,
    } = arguments;
    check_for_reports(csv.as_deref(), html.as_deref())?;
    feedback.iter().try_for_each(|folder| pages::check_folder(folder, &[&problems, &handins]))?;
    let mut problems = flags.request(Some(problems));
    problems.flags.overrides.jobs = jobs.count();
    let request = Request {
        problems,
        handins,
        language: flags.language,
        pattern,
        roster,
        locale,
        reports: csv.iter().chain(&html).cloned().collect(),
        is_fresh: fresh,
        gives_feedback: feedback.is_some(),
    };
    let marked = with_console(|events| contest::run(&request, events))?;
    let table = &marked.standings;
    // One report that cannot be written does not cost the others.
    let written = [
        if json {
            streams::print(standings::json(table))
        } else {
            streams::print_styled(&standings::render(table))
        },
        csv.map_or(Ok(()), |file| save::replace(&file, &csv::standings(table)?)),
        html.map_or(Ok(()), |file| save::replace(&file, html::standings(table)?.as_bytes())),
        feedback.map_or(Ok(()), |folder| write_feedback(&folder, &marked)),
    ];
    written.into_iter().collect::<Result<()>>()?;
    Ok(if table.is_incomplete() { Exit::Failed } else { Exit::Right })
}

fn write_feedback(folder: &Path, Marked { standings, feedback }: &Marked) -> Result<()> {
    let mut written = Vec::new();
    for (own, file_name) in feedback.iter().zip(html::page_names(feedback)) {
        written.push(Page { file_name, html: html::feedback(standings, own)? });
    }
    pages::save(folder, &written)
}
