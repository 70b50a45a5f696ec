//! The arguments of `contest`, and the reports that it writes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use olymp_base::locale::Locale;
use olymp_base::save;

use super::exit::Exit;
use super::flags::{JobsFlag, ProgramFlags};
use crate::report::console::with_console;
use crate::report::{csv, html, standings, xlsx};
use crate::streams;
use crate::workflow::contest::{self, Marked, Request};
use crate::workflow::destination::{check_for_reports, check_for_workbook};
use crate::workflow::pages::{self, Page};

#[derive(Args)]
pub struct Arguments {
    /// A folder of problems, a contest.toml, or one problem
    problems: PathBuf,
    /// The pupils' files: a folder with a subfolder for each pupil. Each folder may also be an archive
    handins: PathBuf,
    /// How the files are named if pupils have no folders, such as `{pupil}-{problem}.{ext}`
    #[arg(long)]
    pattern: Option<String>,
    /// The list of pupils, as text or CSV. Each pupil gets a row, even a pupil with no files
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Write the marks as an Excel file
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,
    /// Write the marks as CSV, for other programs
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write one page for the coach, with the results, all tests and all sources
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a page for each pupil. It shows no secret test, and nothing about other pupils
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// The language of the pages and the Excel file: `en` or `ru`
    #[arg(long)]
    locale: Option<Locale>,
    /// Run every solution again, even if nothing has changed
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    flags: ProgramFlags,
    #[command(flatten)]
    jobs: JobsFlag,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { csv, xlsx, html, feedback, .. } = arguments;
    check_for_reports(csv.as_deref(), html.as_deref())?;
    let mut reports: Vec<PathBuf> = csv.iter().chain(&html).cloned().collect();
    if let Some(file) = &xlsx {
        check_for_workbook(file, &reports)?;
        reports.push(file.clone());
    }
    if let Some(folder) = &feedback {
        pages::check_folder(folder, &[&arguments.problems, &arguments.handins])?;
    }
    let mut problems = arguments.flags.request(Some(arguments.problems));
    problems.flags.overrides.jobs = arguments.jobs.count();
    let request = Request {
        problems,
        handins: arguments.handins,
        language: arguments.flags.language,
        pattern: arguments.pattern,
        roster: arguments.roster,
        locale: arguments.locale,
        reports,
        is_fresh: arguments.fresh,
        gives_page: html.is_some(),
        gives_feedback: feedback.is_some(),
    };
    let marked = with_console(|events| contest::run(&request, events))?;
    let table = &marked.standings;
    // One report that cannot be written does not cost the others.
    let written = [
        if arguments.json {
            streams::print(standings::json(table))
        } else {
            streams::print_styled(&standings::render(table))
        },
        csv.as_ref().map_or(Ok(()), |file| save::replace(file, &csv::standings(table)?)),
        xlsx.as_ref().map_or(Ok(()), |file| save::replace(file, &xlsx::standings(table)?)),
        html.as_ref().map_or(Ok(()), |file| save::replace(file, html::standings(table)?.as_bytes())),
        feedback.as_ref().map_or(Ok(()), |folder| write_feedback(folder, &marked)),
    ];
    written.into_iter().collect::<Result<()>>()?;
    Ok(if table.is_incomplete() { Exit::Failed } else { Exit::Right })
}

fn write_feedback(folder: &Path, Marked { standings, feedback }: &Marked) -> Result<()> {
    let mut own_pages = Vec::new();
    for own in feedback {
        own_pages.push(Page { pupil: own.name.clone(), html: html::feedback(standings, own)? });
    }
    let stale = pages::save(folder, &own_pages)?;
    for path in stale.removed {
        streams::note(&format!("removed {}, which is the page of no pupil now", path.display()));
    }
    for path in stale.kept {
        streams::warn(&format!(
            "{} is the page of no pupil now. It may have been edited, so olymp keeps it; remove it before you \
             hand out the pages",
            path.display()
        ));
    }
    Ok(())
}
