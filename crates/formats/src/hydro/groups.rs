//! Reads Hydro's subtasks and tests, with their points and limits.

use anyhow::{Context, Result, bail};
use olymp_base::text::natural_order;

use olymp_problem::{Content, Group, Problem, Test};
use serde::Deserialize;

use super::names::find_tests;
use crate::folder::Listing;
use crate::listed::{self, Listed, Stated};
use crate::parts;
use crate::sorting::sort_by_number;
use crate::subtasks::{Scoring, subtask, total};
use crate::yaml::{self, Value};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Subtask {
    id: Option<u64>,
    r#type: Option<String>,
    score: f64,
    time: Value,
    memory: Value,
    r#if: Vec<u64>,
    cases: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Case {
    /// Tests run in the order of these numbers, if all have one.
    id: Option<u64>,
    input: String,
    output: String,
    score: f64,
    time: Value,
    memory: Value,
}

/// Makes a problem of these tests, and nothing more.
pub fn problem(
    cases: Vec<Case>,
    subtasks: Vec<Subtask>,
    limits: Stated,
    listing: &Listing,
) -> Result<Problem> {
    let limits = limits.or(Stated::new(Some(1.0), Some(256.0))?);
    let (mut listed, mut groups, mut warnings) = (Listed::new(limits), Vec::new(), Vec::new());
    let subtasks = find_subtasks(cases, subtasks, listing, &mut warnings)?;
    let scores = shares(100.0, subtasks.iter().map(|subtask| subtask.score))?;
    for ((entry, points), number) in subtasks.iter().zip(scores).zip(1..) {
        let name = entry.id.unwrap_or(number).to_string();
        let group = entry.group(&name, points, limits, listing, &mut listed);
        groups.push(group.with_context(|| format!("subtask {name}"))?);
    }
    Ok(Problem { warnings, ..listed.into_problem(total(groups))? })
}

/// Gives the subtasks that are listed. If none are, the files' names tell them: `2-1.in` is in subtask 2.
fn find_subtasks(
    cases: Vec<Case>,
    mut subtasks: Vec<Subtask>,
    listing: &Listing,
    warnings: &mut Vec<String>,
) -> Result<Vec<Subtask>> {
    if !cases.is_empty() {
        subtasks = vec![Subtask { r#type: Some("sum".into()), cases, ..Subtask::default() }];
    }
    if subtasks.iter().all(|subtask| subtask.cases.is_empty()) {
        let (tests, unused) = find_tests(listing)?;
        warnings.extend(unused);
        subtasks.retain(|subtask| subtask.id.is_some());
        for test in tests {
            let (id, way) = (test.subtask.or(Some(1)), if test.subtask.is_some() { "min" } else { "sum" });
            let index = subtasks.iter().position(|subtask| subtask.id == id).unwrap_or_else(|| {
                subtasks.push(Subtask { id, r#type: Some(way.into()), ..Subtask::default() });
                subtasks.len() - 1
            });
            let case =
                Case { id: Some(test.number), input: test.input, output: test.output, ..Case::default() };
            subtasks[index].cases.push(case);
        }
        for subtask in &mut subtasks {
            subtask.cases.sort_by_cached_key(|case| natural_order(&case.input));
        }
    }
    for subtask in subtasks.iter_mut().filter(|subtask| subtask.cases.iter().all(|case| case.id.is_some())) {
        sort_by_number(&mut subtask.cases, |case| case.id.unwrap_or(0));
    }
    if subtasks.iter().all(|subtask| subtask.id.is_some()) {
        sort_by_number(&mut subtasks, |subtask| subtask.id.unwrap_or(0));
    }
    Ok(subtasks)
}

impl Subtask {
    fn group(
        &self,
        name: &str,
        points: f64,
        outer: Stated,
        listing: &Listing,
        listed: &mut Listed,
    ) -> Result<Group> {
        let (limits, mut tests) = (stated(&self.time, &self.memory)?.or(outer), Vec::new());
        let file = |name: &str| match name {
            "" | "/dev/null" => Ok(listed::empty_file()),
            name => listing.named(name),
        };
        for (case, worth) in self.cases.iter().zip(shares(points, self.cases.iter().map(|case| case.score))?)
        {
            let (input, own) = (file(&case.input)?, stated(&case.time, &case.memory)?.or(limits));
            let name = test_name(&input);
            tests.push(Test { worth, ..listed.add(&name, input, Some(file(&case.output)?), own) });
        }
        let mut group = match self.r#type.as_deref().unwrap_or("min") {
            "sum" => listed::sum_of_tests(name, tests),
            "min" => subtask(name, tests, points, Scoring::Min),
            "max" => subtask(name, tests, points, Scoring::Max),
            other => bail!("the type `{other}` is not `min`, `max` or `sum`"),
        };
        if self.r#type.as_deref() != Some("sum") {
            // A minimum starts from the subtask's score, and a maximum may pass it.
            let most = if self.r#type.as_deref() == Some("max") { f64::INFINITY } else { points };
            for (test, case) in group.tests_mut().into_iter().zip(&self.cases) {
                if case.score > 0.0 {
                    test.worth = case.score.min(most);
                }
            }
            group.max_score = Some(group.tests().iter().map(|test| test.worth).fold(points, f64::max));
        }
        Ok(Group { needs: self.r#if.iter().map(u64::to_string).collect(), ..group })
    }
}

/// Gives the name of its input without the extension, unless the extension has the test's number, as in `a.in1`.
fn test_name(input: &Content) -> String {
    let name = input.file_name();
    if name.ends_with(|last: char| last.is_ascii_digit()) { name } else { parts::stem(input.path()) }
}

/// The scores that are 0 divide the rest of `total` in whole points, and the last ones get what is left over.
fn shares(total: f64, scores: impl Iterator<Item = f64>) -> Result<Vec<f64>> {
    let mut scores = scores.map(listed::points).collect::<Result<Vec<_>>>()?;
    let mut rest = (total - scores.iter().sum::<f64>()).max(0.0);
    let open: Vec<&mut f64> = scores.iter_mut().filter(|score| **score == 0.0).collect();
    for (left, score) in (1..=open.len()).rev().zip(open) {
        *score = (rest / left as f64).floor();
        rest -= *score;
    }
    Ok(scores)
}

/// A bare number means milliseconds or MiB.
pub fn stated(time: &Value, memory: &Value) -> Result<Stated> {
    const KIB: f64 = 1.0 / 1024.0;
    let seconds = [("ms", 1e-3), ("us", 1e-6), ("m", 1e-3), ("s", 1.0), ("", 1e-3)];
    let mebibytes =
        [("kb", KIB), ("k", KIB), ("mb", 1.0), ("m", 1.0), ("gb", 1024.0), ("g", 1024.0), ("", 1.0)];
    Stated::new(amount(time, &seconds, "1s")?, amount(memory, &mebibytes, "256m")?)
}

/// Reads a number with one of the `units`. An amount of 0 counts as not stated.
fn amount(value: &Value, units: &[(&str, f64)], example: &str) -> Result<Option<f64>> {
    if value.is_null() {
        return Ok(None);
    }
    let text = yaml::text(value).to_lowercase();
    for (unit, size) in units {
        if let Some(Ok(number)) = text.strip_suffix(unit).map(str::parse::<f64>) {
            return Ok((number != 0.0).then_some(number * size));
        }
    }
    bail!("`{text}` is no limit such as `{example}`")
}
