//! Writes a package for DOMjudge. It has the files of the legacy Kattis format, but DOMjudge scores it in its own way:
//!
//! - A group takes no key from its parent, and a folder without `testdata.yaml` is in no group.
//! - A group whose tests get no `score.txt` earns `accept_score` once, if all of them pass.
//! - Otherwise a test without `score.txt`, such as a failed one, is left out of the group's score.
//! - Scores are cut to nine decimals, so equal parts may not add up to their whole.
//!
//! So wherever tests count one by one, each is a group of its own that is worth the whole subtask, and the subtask
//! takes their minimum or their average. Kattis's rules give the same score for such a tree.

use anyhow::{Result, ensure};
use olymp_problem::{Kind, Test};
use serde_json::{Value, json};

use super::kattis::{self, Scores, group_name};
use super::legacy::add_keys;
use super::outline::Subtask;
use super::package::{Package, number};
use super::validators::subtask_flags;
use super::{dialogues, legacy, scripts};
use crate::subtasks::Scoring;
use crate::yaml;

pub fn write(package: &mut Package) -> Result<()> {
    ensure!(
        package.problem.additions.iter().all(|addition| addition.files.is_empty()),
        "DOMjudge adds no grader or other file to a solution; remove those files, or export with `--format cms`"
    );
    package.require_needs_can_be_repeated()?;
    add_output_validator(package)?;
    let keys = problem_yaml(package)?;
    package.files.add("problem.yaml", yaml::write(&keys)?)?;
    legacy::add_files_for_people(package)?;
    let input_flags = kattis::add_input_validators(package)?;
    legacy::add_submissions(package)?;
    dialogues::add(package, "data/sample")?;
    dialogues::add_as_attachments(package, "attachments")?;
    if !package.outline.subtasks.is_empty() {
        package.warn("points need DOMjudge 10.0, since earlier versions only accept or reject a solution");
        return add_scored_tests(package, &input_flags);
    }
    let outline = package.outline.clone();
    let samples = if dialogues::hides_inputs(package) { "data/secret/0-sample-" } else { "data/sample/" };
    for (start, tests) in [(samples, &outline.samples), ("data/secret/", &outline.secret)] {
        for test in tests {
            package.add_described_test(&format!("{start}{}", package.test_name(test)), test)?;
        }
    }
    if input_flags[0].is_empty() {
        return Ok(());
    }
    add_keys(package, "data", &json!({"input_validator_flags": input_flags[0].join(" ")}))
}

fn problem_yaml(package: &mut Package) -> Result<Value> {
    let mut keys = legacy::problem_yaml(package)?;
    // DOMjudge wants one line of words here. It reads `validation` only if that has no `score` in it.
    let mut types = vec![if package.outline.subtasks.is_empty() { "pass-fail" } else { "scoring" }];
    if package.judges.interactor.is_some() {
        types.push("interactive");
    }
    if let Kind::Passes { most, .. } = package.problem.kind {
        types.push("multi-pass");
        keys["limits"]["validation_passes"] = json!(most);
        package.warn("several passes need DOMjudge 9.0 or later");
    }
    keys["type"] = json!(types.join(" "));
    Ok(keys)
}

/// DOMjudge gives an interactor no arguments of its own, so it learns its subtask from the first line of the answer.
fn has_flags_in_answers(package: &Package) -> bool {
    package.judges.interactor.is_some() && package.counts_partial()
}

fn add_output_validator(package: &mut Package) -> Result<()> {
    let scores = if package.counts_partial() { Scores::OutOfSubtask } else { Scores::Multipliers };
    let Some(program) = kattis::output_validator(package, scores)? else { return Ok(()) };
    let flags = kattis::output_flags(package);
    let program = if has_flags_in_answers(package) {
        scripts::taking_flags_from_answer(program)?
    } else if package.judges.interactor.is_some() && !flags.is_empty() {
        scripts::with_flags(program, &flags)?
    } else {
        scripts::for_domjudge(program)?
    };
    package.add_files("output_validators/check/", &program.files)
}

/// This says how a group adds up its children.
#[derive(Clone, Copy, PartialEq)]
enum Total {
    Sum,
    Min,
    Average,
}

/// These are the keys that all the groups of one subtask share.
struct Grading<'a> {
    /// The samples have the number 0.
    subtask: usize,
    points: f64,
    input_flags: &'a [String],
}

impl Grading<'_> {
    fn keys(&self, package: &Package, total: Total) -> Value {
        let (on_reject, flag) = match total {
            Total::Sum => ("continue", "sum"),
            Total::Min => ("break", "min"),
            Total::Average => ("continue", "avg"),
        };
        let mut keys =
            json!({"on_reject": on_reject, "grader_flags": flag, "range": format!("0 {}", self.points)});
        if total != Total::Sum {
            keys["accept_score"] = number(self.points);
        }
        keys["input_validator_flags"] = json!(self.input_flags.join(" "));
        if package.counts_partial() && self.subtask > 0 {
            keys["output_validator_flags"] = json!(subtask_flags(self.subtask).join(" "));
        }
        keys
    }
}

fn add_scored_tests(package: &mut Package, input_flags: &[Vec<String>]) -> Result<()> {
    let outline = package.outline.clone();
    let whole = Grading { subtask: 0, points: outline.total_points(), input_flags: &input_flags[0] };
    for folder in ["data", "data/secret"] {
        add_keys(package, folder, &whole.keys(package, Total::Sum))?;
    }
    if !outline.samples.is_empty() {
        let folder = if dialogues::hides_inputs(package) { "data/secret/sample" } else { "data/sample" };
        let tests: Vec<_> = outline.samples.iter().map(|test| (package.test_name(test), *test)).collect();
        add_group(package, folder, &Grading { points: 0.0, ..whole }, Total::Min, &tests)?;
    }
    for subtask in &outline.subtasks {
        add_subtask(package, subtask, &input_flags[subtask.number])?;
    }
    Ok(())
}

/// DOMjudge has no dependencies, so a subtask repeats the tests of all that it needs.
fn add_subtask(package: &mut Package, subtask: &Subtask, input_flags: &[String]) -> Result<()> {
    let folder = format!("data/{}", group_name(package, subtask.number));
    let grading = Grading { subtask: subtask.number, points: subtask.points, input_flags };
    let (needed, own) = (named_tests(package, &subtask.needs), named_tests(package, &[subtask.number]));
    if subtask.scoring != Scoring::Sum {
        return add_group(package, &folder, &grading, Total::Min, &[needed, own].concat());
    }
    if needed.is_empty() {
        return add_group(package, &folder, &grading, Total::Average, &own);
    }
    add_keys(package, &folder, &grading.keys(package, Total::Min))?;
    add_group(package, &format!("{folder}/needed"), &grading, Total::Min, &needed)?;
    add_group(package, &format!("{folder}/own"), &grading, Total::Average, &own)
}

/// Gives the tests of these subtasks. Each name starts with the subtask's number.
fn named_tests<'a>(package: &Package<'a>, subtasks: &[usize]) -> Vec<(String, &'a Test)> {
    let mut tests = Vec::new();
    for &number in subtasks {
        for &test in package.outline.tests_of(number) {
            tests.push((format!("{number}-{}", package.test_name(test)), test));
        }
    }
    tests
}

fn add_group(
    package: &mut Package,
    folder: &str,
    grading: &Grading,
    total: Total,
    tests: &[(String, &Test)],
) -> Result<()> {
    add_keys(package, folder, &grading.keys(package, total))?;
    let counts_each_test = total == Total::Average || (package.counts_partial() && grading.points > 0.0);
    for (name, test) in tests {
        let mut stem = format!("{folder}/{name}");
        if counts_each_test {
            add_keys(package, &stem, &grading.keys(package, Total::Min))?;
            stem = format!("{stem}/{name}");
        }
        if has_flags_in_answers(package) {
            let (input, answer) = package.test_bytes(test)?;
            let flags = format!("{}\n", subtask_flags(grading.subtask).join(" "));
            package.files.add(&format!("{stem}.in"), input)?;
            package.files.add(&format!("{stem}.ans"), [flags.into_bytes(), answer].concat())?;
            package.add_description(&stem, test)?;
        } else {
            package.add_described_test(&stem, test)?;
        }
    }
    Ok(())
}
