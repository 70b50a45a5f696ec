//! `show --html` and `show --pdf`: writes a problem's statement, or the booklet of a contest.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use olymp_base::files::{entries, is_same};
use olymp_base::interrupt;
use olymp_base::locale::Locale;
use olymp_base::save::Batch;
use olymp_formats::{is_archive, is_one_problem};
use olymp_judge::{Events, Host, Jury, Purpose};
use olymp_problem::{Kind, Origin, Text, TextKind};
use olymp_statement::{Page, Sample, Sheet, Statement, locale_of, samples_of};

use super::browser::Browser;
use super::contest::ContestSetup;
use super::open::ProblemRequest;
use super::{destination, show};
use crate::builtin;

pub struct Request {
    /// Its argument is a problem, a folder of problems or a `contest.toml`.
    pub problems: ProblemRequest,
    pub kind: TextKind,
    pub locale: Option<String>,
    pub html: Option<PathBuf>,
    pub pdf: Option<PathBuf>,
}

/// A problem, with what its sheet needs.
struct Entry<'a> {
    letter: String,
    jury: Jury<'a>,
    text: Text,
    samples: Vec<Sample>,
}

/// Gives the number of problems that were written.
pub fn run(request: &Request, events: Events) -> Result<usize> {
    interrupt::catch()?;
    destination::check_for_statements(request.html.as_deref(), request.pdf.as_deref())?;
    let browser = request.pdf.as_ref().map(|_| Browser::find()).transpose()?;
    let place = request.problems.argument.as_deref().context("no problem is named")?;
    let contest =
        if is_contest(&request.problems, place)? { Some(ContestSetup::of_problems(place)?) } else { None };
    let listed = contest.as_ref().map_or(vec![(String::new(), place.into())], ContestSetup::lettered_paths);
    let paths = listed.iter().map(|(_, path)| path.clone()).chain(request.problems.allowed_links.clone());
    let host = Host::new(events, !request.problems.no_sandbox, paths.collect());
    let locale_of_contest = contest.as_ref().and_then(|contest| contest.locale).map(Locale::code);
    let locale = request.locale.as_deref().or(locale_of_contest);
    let mut entries = Vec::new();
    for (letter, path) in listed {
        let jury =
            open(&ProblemRequest { argument: Some(path), ..request.problems.clone() }, request.kind, &host)?;
        let text = match show::text(jury.problem(), request.kind, locale) {
            // A booklet has every problem, even one that was not translated.
            Err(cause) if contest.is_some() => {
                let text = show::text(jury.problem(), request.kind, None)?;
                host.warn(&format!("{cause}. The booklet has it in `{}`", locale_of(text)));
                text
            }
            text => text?,
        };
        let samples = if request.kind == TextKind::Statement { samples(&jury)? } else { Vec::new() };
        entries.push(Entry { letter, text: text.clone(), samples, jury });
    }
    let page = page(&entries, contest.as_ref(), locale)?;
    for warning in &page.warnings {
        host.warn(warning);
    }

    let mut batch = Batch::default();
    if let Some(file) = &request.html {
        let mut texts = entries.iter().flat_map(|entry| &entry.jury.problem().texts);
        let is_source = texts.any(|text| is_same(text.content.path(), file));
        ensure!(!is_source, "{} is a text of the problem, and will not be overwritten", file.display());
        batch.replace(file, page.html.as_bytes())?;
    }
    if let (Some(file), Some(browser)) = (&request.pdf, browser) {
        host.begin("printing");
        batch.replace(file, &browser.print(&page.html)?)?;
    }
    batch.commit().map(|()| entries.len())
}

fn is_contest(request: &ProblemRequest, place: &Path) -> Result<bool> {
    if builtin::find(&place.to_string_lossy())?.is_some() {
        return Ok(false);
    }
    if place.is_file() {
        return Ok(place.extension().is_some_and(|extension| extension == "toml")
            && !place.ends_with("problem.toml"));
    }
    if place.join("contest.toml").is_file() {
        return Ok(true);
    }
    if request.layout.is_some() || is_one_problem(place) {
        return Ok(false);
    }
    let is_problem = |path: &&PathBuf| if path.is_dir() { is_one_problem(path) } else { is_archive(path) };
    Ok(entries(place)?.iter().filter(is_problem).count() > 1)
}

/// Programs are run only for a time limit that the problem takes from its solutions.
fn open<'a>(request: &ProblemRequest, kind: TextKind, host: &'a Host<'a>) -> Result<Jury<'a>> {
    let jury = request.open(Purpose::Running, host)?;
    let (problem, name) = (jury.problem(), &jury.problem().name);
    if kind == TextKind::Editorial || problem.kind == Kind::OutputOnly {
        return Ok(jury);
    }
    if problem.limits.memory_origin == Origin::Default {
        host.warn(&format!("{name} states no memory limit, so the page has none"));
    }
    if problem.limits.derivation.is_some() {
        match request.open(Purpose::Exporting, host) {
            Ok(timed) => {
                host.warn(&format!(
                    "the time limit of {name} comes from its solutions' times on this machine"
                ));
                return Ok(timed);
            }
            Err(cause) => {
                interrupt::check()?;
                // The advice after the cause may name a flag that only `judge` has.
                let cause = format!("{cause:#}");
                host.warn(&format!(
                    "the page of {name} has no time limit: {}",
                    cause.split(';').next().unwrap_or_default()
                ));
            }
        }
    } else if problem.limits.time_origin == Origin::Default {
        host.warn(&format!("{name} states no time limit, so the page has none"));
    }
    Ok(jury)
}

fn samples(jury: &Jury) -> Result<Vec<Sample>> {
    let problem = jury.problem();
    if problem.kind.has_dialogue() && problem.extras.dialogues.is_empty() && !problem.samples().is_empty() {
        jury.host().warn(&format!(
            "the samples of {} are not shown, as their input is only for the jury; write each dialogue into \
             NAME.interaction beside the input",
            problem.name
        ));
    }
    samples_of(problem, |data| jury.test_bytes(data)).or_else(|cause| {
        jury.host().warn(&format!(
            "the page has only the samples that the statement of {} quotes: {cause:#}",
            problem.name
        ));
        interrupt::check().map(|()| Vec::new())
    })
}

fn page(entries: &[Entry], contest: Option<&ContestSetup>, locale: Option<&str>) -> Result<Page> {
    let mut statements = Vec::new();
    for entry in entries {
        statements.push(Statement::read(entry.jury.problem(), &entry.text)?);
    }
    let mut sheets = Vec::new();
    for (Entry { letter, jury, samples, .. }, statement) in entries.iter().zip(&statements) {
        sheets.push(Sheet { statement, letter, limits: jury.problem().limits, samples });
    }
    Ok(match contest {
        Some(contest) => Page::of_contest(&contest.name, locale, &sheets),
        None => Page::of_statements(&sheets),
    })
}
