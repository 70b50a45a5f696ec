//! What a pupil may see of their own results. It is built up from what is public, so nothing secret has to be removed.

use std::collections::HashSet;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use olymp_base::interrupt;
use olymp_judge::{Counterexample, Event, Evidence, Host, Runner, SolutionResult, Tally, TestResult};
use olymp_problem::Verdict;
use olymp_run::{Key, Shelf};

use super::cell::{Cell, Fault, Judged, hide_folder_of_copies};
use super::marking::Keys;
use super::problems::Task;
use super::standings::{Row, Standings};
use super::unused::Reason;
use super::versions::Version;
use crate::workflow::stress;

/// For finding and shrinking one counter-example.
const SEARCH: Duration = Duration::from_secs(2);

/// Gives each pupil's own row, without its rank.
pub fn for_all(
    standings: &Standings,
    versions: &[Version],
    tasks: &[Task],
    keys: &[Keys],
    is_fresh: bool,
    host: &Host,
) -> Result<Vec<Row>> {
    let mut finders = Vec::new();
    for (task, keys) in tasks.iter().zip(keys) {
        finders.push(Finder { task, keys, secret_inputs: OnceLock::new(), is_fresh });
    }
    let mut pages = Vec::new();
    for (done, row) in standings.rows.iter().enumerate() {
        let mut cells = Vec::new();
        for (cell, finder) in row.cells.iter().zip(&finders) {
            let example = cell.best.as_ref().filter(|best| has_bug(&best.result)).and_then(|best| {
                // The last search had stages of its own.
                (host.events)(Event::Stage {
                    label: "looking for counter-examples",
                    steps: Some(standings.rows.len()),
                });
                (host.events)(Event::Advanced(done));
                finder.counterexample(&versions[best.version])
            });
            cells.push(public_cell(cell, example));
        }
        let unused = row.unused.iter().map(|(path, reason)| (path.clone(), public_reason(reason))).collect();
        pages.push(Row { rank: 0, name: row.name.clone(), total: row.total, cells, unused });
        interrupt::check()?;
    }
    Ok(pages)
}

fn has_bug(result: &SolutionResult) -> bool {
    matches!(result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
}

fn public_cell(cell: &Cell, example: Option<Counterexample>) -> Cell {
    let best = cell.best.as_ref().map(|best| Judged {
        result: public_result(&best.result, example),
        source: best.source.clone(),
        ..*best
    });
    let without_message = |fault: &Fault| Fault { path: fault.path.clone(), message: String::new() };
    Cell {
        best,
        others: Vec::new(),
        coach_mark: cell.coach_mark.clone(),
        unused_sources: cell.unused_sources.clone(),
        faults: cell.faults.iter().map(without_message).collect(),
    }
}

/// The machine's message may name the coach's files.
fn public_reason(reason: &Reason) -> Reason {
    match reason {
        Reason::CannotRead(_) => Reason::CannotRead(String::new()),
        other => other.clone(),
    }
}

fn public_result(result: &SolutionResult, example: Option<Counterexample>) -> SolutionResult {
    let mut groups = result.groups.clone();
    for group in &mut groups {
        group.tally = Tally { cpu_ms: None, memory_kib: None, ..group.tally };
    }
    let mut public = SolutionResult {
        path: result.path.clone(),
        language: result.language.clone(),
        message: if result.verdict == Verdict::CompileError { result.message.clone() } else { String::new() },
        groups,
        tests: result.tests.iter().zip(1..).map(|(test, number)| public_test(test, number)).collect(),
        finding: olymp_judge::Finding::AsDeclared,
        shrunk: example,
        ..*result
    };
    public.hide_grader();
    public
}

/// Of a secret test only the verdict and the share of its points are left. Even its time and memory could spell out
/// its input. A sample that got JE is treated in the same way, since its message tells of the jury's programs.
fn public_test(test: &TestResult, number: usize) -> TestResult {
    if !test.is_sample || test.verdict == Verdict::JudgeError {
        return TestResult { partial: test.partial, ..TestResult::bare(number.to_string(), test.verdict) };
    }
    let without_recipe = |evidence: &Evidence| Box::new(Evidence { recipe: None, ..evidence.clone() });
    TestResult { evidence: test.evidence.as_deref().map(without_recipe), ..test.clone() }
}

struct Finder<'a> {
    task: &'a Task<'a>,
    keys: &'a Keys,
    /// Hashes of their tokens; `None` if one of them cannot be made.
    secret_inputs: OnceLock<Option<HashSet<u64>>>,
    is_fresh: bool,
}

impl Finder<'_> {
    /// On an input that is none of the secret tests.
    fn counterexample(&self, version: &Version) -> Option<Counterexample> {
        let jury = &self.task.jury;
        let (problem, executor) = (jury.problem(), jury.executor().ok()?);
        if !stress::can_find_fresh(jury) {
            return None;
        }
        let solution = self.keys.of_solution(jury, &version.source, &jury.build(&version.source))?;
        let about = ("example", solution, &self.keys.tests, jury.search_key().ok()?);
        let key = Key::new().value(&about).finish();
        if let Some(found) = executor.store.recall(Shelf::Results, &key).filter(|_| !self.is_fresh) {
            return found;
        }
        let secret = self.secret_inputs.get_or_init(|| {
            let tests = problem.root.tests().into_iter().filter(|test| !test.is_sample);
            tests
                .map(|test| Some(olymp_search::hash_of_tokens(&jury.sources().input_bytes(test.data).ok()?)))
                .collect()
        });
        let mut found = stress::find_fresh(jury, &version.source, secret.as_ref()?, SEARCH);
        if let Some(found) = &mut found {
            hide_folder_of_copies(&mut found.evidence);
        }
        // Not keeping it costs only time.
        let _ = interrupt::check().and_then(|()| executor.store.keep(Shelf::Results, &key, &found));
        found
    }
}
