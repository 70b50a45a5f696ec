//! This module has what the two versions of the Kattis format share: the common keys, the statements and the jury's
//! programs.

use anyhow::{Result, ensure};
use olymp_problem::{Checker, Kind, Protocol, Spacing, TextKind};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::adapter::{Calling, Row};
use super::judges::Judge;
use super::outline::Subtask;
use super::package::Package;
use super::program::Program;
use super::validators::{self, subtask_flags};
use super::{agreement, features, scripts, statements};

/// The format allows only these licences.
const LICENCES: [&str; 6] = ["public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"];

/// This says how an output validator reports a part of the points.
#[derive(Clone, Copy, PartialEq)]
pub enum Scores {
    /// It writes a multiplier where one is due.
    Multipliers,
    /// It writes a score for each accepted test, out of the test's own points or out of its whole subtask's.
    OutOfTest,
    OutOfSubtask,
}

/// Gives the keys of `problem.yaml` that both versions spell alike.
pub fn shared_keys(package: &mut Package) -> Result<Value> {
    let problem = package.problem;
    features::require_no_cms_define(problem)?;
    let mut keys = json!({
        "type": if problem.is_scored { "scoring" } else { "pass-fail" },
        "uuid": uuid(&olymp_base::files::name_of(problem.name.as_ref())),
        "limits": {"memory": problem.limits.memory_mib, "output": problem.limits.output_mib},
    });
    // An address needs a source to belong to.
    if let Some(source) = problem.credit.as_ref().or(problem.url.as_ref()) {
        keys["source"] = json!(source);
    }
    let extras = &problem.extras;
    if let Some(owner) = &extras.rights_owner {
        keys["rights_owner"] = json!(owner);
    }
    if let Some(licence) = &extras.licence {
        match LICENCES.iter().find(|known| known.eq_ignore_ascii_case(licence)) {
            Some(known) => keys["license"] = json!(known),
            None => package.warn(format!(
                "the licence `{licence}` is left out; set `license` to one of {}",
                LICENCES.join(", ")
            )),
        }
    }
    Ok(keys)
}

/// The id is made from the name, so that a judge knows a later export as the same problem.
fn uuid(name: &str) -> String {
    let mut bytes = Sha256::digest(format!("olymp/{name}"));
    // These bits mark version 8 and variant 1.
    (bytes[6], bytes[8]) = (bytes[6] & 0x0f | 0x80, bytes[8] & 0x3f | 0x80);
    let hex = format!("{bytes:x}");
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &hex[part]).join("-")
}

/// Gives a group's path under `data`. Groups run in the order of their names, so all numbers are equally long.
pub fn group_name(package: &Package, subtask: usize) -> String {
    let width = package.outline.subtasks.len().to_string().len();
    if subtask == 0 { "sample".into() } else { format!("secret/subtask{subtask:0width$}") }
}

/// Says whether the default output validator compares as the problem does.
pub fn has_default_validator(package: &Package) -> bool {
    let comparison = package.judges.comparison.as_ref();
    comparison.is_some_and(|comparison| {
        matches!(comparison.spacing, Spacing::Any | Spacing::Exact) && !comparison.has_special_rules()
    })
}

/// Gives the output validator's arguments on every test.
pub fn output_flags(package: &Package) -> Vec<String> {
    let Some(comparison) = package.judges.comparison.as_ref().filter(|_| has_default_validator(package))
    else {
        return native_judge(package).map_or(Vec::new(), |judge| judge.arguments.clone());
    };
    let mut flags = Vec::new();
    if !comparison.ignores_case {
        flags.push("case_sensitive".into());
    }
    if comparison.spacing == Spacing::Exact {
        flags.push("space_change_sensitive".into());
    }
    for (flag, tolerance) in [
        ("float_absolute_tolerance", comparison.absolute_tolerance),
        ("float_relative_tolerance", comparison.relative_tolerance),
    ] {
        flags.extend(tolerance.into_iter().flat_map(|tolerance| [flag.into(), format!("{tolerance:e}")]));
    }
    flags
}

/// Gives the one program that decides, if it needs no adapter.
fn native_judge<'a>(package: &'a Package) -> Option<&'a Judge> {
    let (interactor, checker) = (package.judges.interactor.as_ref(), package.judges.checker.as_ref());
    interactor.xor(checker).filter(|judge| judge.protocol == Protocol::Kattis && !judge.gives_points)
}

pub fn add_editorials(package: &mut Package, folder: &str) -> Result<()> {
    let mut editorials = Vec::new();
    for (locale, editorial) in statements::texts(package, TextKind::Editorial) {
        let extension = editorial.content.path().extension().unwrap_or_default().to_string_lossy();
        editorials.push((format!("solution.{locale}.{extension}"), editorial));
    }
    statements::add_as_written(package, &format!("{folder}/"), &editorials)
}

/// Gives their arguments in each subtask, with 0 for the tests outside them.
pub fn add_input_validators(package: &mut Package) -> Result<Vec<Vec<String>>> {
    let (problem, count) = (package.problem, package.outline.subtasks.len());
    // One of Kattis's own keeps its arguments, as it may be in a language that cannot be adapted.
    let keys = match problem.validators.iter().position(|validator| validator.legal_codes == [42]) {
        Some(native) => validators::arguments(package, native),
        None => (0..=count).map(subtask_flags).collect(),
    };
    let has_spec = problem.root.rules.spec.is_some();
    let programs = validators::all(package, Calling::validator(&[42]), &keys)?;
    if programs.is_empty() {
        package.warn("Kattis wants an input validator, and there is no input.spec and no validator");
    }
    for (program, number) in programs.iter().zip(usize::from(!has_spec)..) {
        let folder = match number {
            0 => "validate/".into(),
            // These two languages have no programs of several files.
            _ if [".ctd", ".viva"].iter().any(|end| program.entry().ends_with(end)) => String::new(),
            _ => format!("validator{number}/"),
        };
        package.add_files(&format!("input_validators/{folder}"), &program.files)?;
    }
    Ok(keys)
}

/// Gives `None` where the default one will do.
pub fn output_validator(package: &Package, scores: Scores) -> Result<Option<Program>> {
    let judges = package.judges.clone();
    if has_default_validator(package) {
        return Ok(None);
    }
    if let (Checker::Builtin(builtin), None) = (&package.problem.checker, &judges.interactor) {
        let program = Program::written("check.cpp", builtin.checker_source(true));
        agreement::require(package, &program, Protocol::Kattis, &[])?;
        return Ok(Some(program));
    }
    if let Some(judge) = native_judge(package).cloned() {
        if judges.checker.is_some() {
            agreement::require(package, &judge.program, Protocol::Kattis, &judge.arguments)?;
        }
        return Ok(Some(judge.program));
    }
    ensure!(
        !matches!(package.problem.kind, Kind::Passes { .. }),
        "this format's passes need one program of Kattis's protocol, which gives no points; rewrite the jury's \
         program so, or export with `--format folder`"
    );
    let row = |subtask: &Subtask| Row {
        key: subtask_flags(subtask.number),
        takes_partial: package.takes_partial(subtask),
        worth: if scores == Scores::OutOfSubtask { subtask.points } else { subtask.worth() },
        ..Row::default()
    };
    let rows: Vec<Row> =
        [Row::default()].into_iter().chain(package.outline.subtasks.iter().map(row)).collect();
    let adapted = |judge: &Judge| {
        let outer = judge.calling(Protocol::Kattis);
        judge.adapted(if scores == Scores::Multipliers { outer } else { outer.with_scores() }, rows.clone())
    };
    let own_checker = judges.checker_or_comparer();
    let programs = judges.interactor.iter().chain(&own_checker).map(adapted).collect::<Result<Vec<_>>>()?;
    if let Some(checker) = own_checker.and(programs.last()) {
        agreement::require(package, checker, Protocol::Kattis, &[])?;
    }
    match &programs[..] {
        [interactor, checker] => {
            ensure!(
                !package.counts_partial() || judges.interactor.iter().all(|judge| !judge.gives_points),
                "the interactor gives points and a checker follows it, which is not exported to this format; let only the checker give points"
            );
            scripts::pair(interactor.clone(), checker.clone()).map(Some)
        }
        programs => Ok(programs.first().cloned()),
    }
}

/// Writes the files that are added to solutions.
pub fn add_includes(package: &mut Package) -> Result<()> {
    if package.problem.additions.iter().any(|addition| addition.entry.is_some()) {
        package.warn("a solution in a language without a grader would run alone, so allow no such language");
    }
    for addition in &package.problem.additions {
        let language = match addition.language.as_deref() {
            Some("python") => "python3",
            language => language.unwrap_or("default"),
        };
        let starts_at_main = addition.entry.as_ref().is_none_or(|_| ["c", "cpp"].contains(&language));
        ensure!(
            starts_at_main,
            "Kattis cannot start a solution at the grader in {language}; remove that grader, or export with `--format cms`"
        );
        for (name, content) in &addition.files {
            package.files.add(&format!("include/{language}/{}", name.display()), content.read()?)?;
        }
    }
    Ok(())
}
