//! Reads the jury's solutions, and what their folders, `submissions.yaml` and DOMjudge's comments expect of them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobMatcher};
use olymp_base::files::{entries, is_compiled};
use olymp_problem::{Demand, Group, JurySolution, Scope, Verdict};
use serde_json::json;

use super::metadata::Metadata;
use super::settings::finite;
use crate::parts::texts;
use crate::yaml::{self, Map, Value};

/// These are keys of a rule that are not globs of tests.
const RULE_KEYS: [&str; 9] = [
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
    "language",
    "entrypoint",
    "authors",
    "model_solution",
];

pub fn find(folder: &Path, metadata: &Metadata, tree: &Group) -> Result<Vec<JurySolution>> {
    let rules_file = folder.join("submissions.yaml");
    let mut rules = folder_rules(metadata);
    let written: Map<String, Value> =
        yaml::read(&rules_file)?.to().with_context(|| rules_file.display().to_string())?;
    for (pattern, rule) in written {
        let known = rules.entry(pattern).or_insert(json!({}));
        for (key, value) in rule.as_object().into_iter().flatten() {
            known[key] = value.clone();
        }
    }
    let mut solutions = Vec::new();
    let paths = entries(folder)?.iter().map(|inner| entries(inner)).collect::<Result<Vec<_>>>()?.concat();
    // Working repositories keep what their authors' compilers left beside the sources.
    for path in paths.into_iter().filter(|path| !is_compiled(path)) {
        let source = metadata.program(&path);
        let name = path.strip_prefix(folder)?.to_string_lossy().into_owned();
        let declared = name.split('/').next().unwrap_or_default().to_owned();
        let mut expected = Expectations {
            tree,
            solution: JurySolution { name, source, declared, ..JurySolution::default() },
            timed: Vec::new(),
            untimed: Vec::new(),
        };
        for (pattern, rule) in &rules {
            let place = || format!("{}: {pattern}", rules_file.display());
            if matches(&glob(pattern).with_context(place)?, &expected.solution.name) {
                expected.add(rule, None).with_context(place)?;
            }
        }
        let Expectations { mut solution, timed, untimed, .. } = expected;
        let is_accepted = solution.demands.iter().any(
            |demand| matches!(demand, Demand::Permitted(Scope(None), only) if *only == [Verdict::Accepted]),
        );
        if metadata.is_legacy && solution.declared == "partially_accepted" {
            let short_of_best = tree.max_score.map(|most| Demand::Score {
                group: String::new(),
                low: f64::NEG_INFINITY,
                high: most - 1e-5,
            });
            // DOMjudge asks only for the score of such a solution, and does not call it accepted.
            if !texts(&path, |_| true).any(|text| text.contains("@EXPECTED_SCORE@")) {
                solution.demands.push(Demand::Graded(vec![Verdict::Accepted]));
            }
            solution.demands.extend(short_of_best);
        }
        if solution.demands.is_empty() {
            solution.demands.extend(expected_by_comment(&path).with_context(|| path.display().to_string())?);
        }
        let is_timed = |test: &String| {
            timed.iter().any(|scope| scope.covers(test)) && !untimed.iter().any(|scope| scope.covers(test))
        };
        if is_accepted || !metadata.is_legacy {
            solution.timed_tests =
                tree.tests().iter().map(|test| test.name.clone()).filter(is_timed).collect();
        }
        solution.is_reference = is_accepted;
        // Legacy gives no meaning to other folders.
        if !metadata.is_legacy || !solution.demands.is_empty() {
            solutions.push(solution);
        }
    }
    Ok(solutions)
}

fn folder_rules(metadata: &Metadata) -> BTreeMap<String, Value> {
    let rule = |folder: &str, permitted: &str, required: &str| {
        (folder.into(), json!({"permitted": permitted, "required": required}))
    };
    let mut rules = BTreeMap::new();
    rules.extend([rule("accepted", "AC", ""), rule("wrong_answer", "AC WA", "WA")]);
    if metadata.is_legacy {
        rules.extend([rule("time_limit_exceeded", "AC WA TLE", "TLE"), rule("run_time_error", "", "RTE")]);
    } else {
        rules.extend([rule("time_limit_exceeded", "AC TLE", "TLE"), rule("run_time_error", "AC RTE", "RTE")]);
        rules.extend([rule("rejected", "", "WA TLE RTE"), rule("brute_force", "AC TLE RTE", "TLE RTE")]);
    }
    rules
}

/// This collects what the matching rules expect of one submission.
struct Expectations<'a> {
    tree: &'a Group,
    solution: JurySolution,
    /// The time limit must be long enough for these tests, except for those in `untimed`.
    timed: Vec<Scope>,
    untimed: Vec<Scope>,
}

impl Expectations<'_> {
    fn add(&mut self, rule: &Value, tests: Option<&GlobMatcher>) -> Result<()> {
        let names = self.tree.tests().into_iter().map(|test| test.name.clone());
        let scope = Scope(tests.map(|glob| names.filter(|name| matches(glob, name)).collect()));
        let (permitted, required) = (verdicts(&rule["permitted"])?, verdicts(&rule["required"])?);
        let use_for_limit = &rule["use_for_time_limit"];
        if use_for_limit == false || use_for_limit == "upper" {
            self.untimed.push(scope.clone());
        } else if use_for_limit == "lower"
            || (!permitted.is_empty() && !permitted.contains(&Verdict::TimeLimit))
        {
            self.timed.push(scope.clone());
        }
        let solution = &mut self.solution;
        if !permitted.is_empty() {
            solution.demands.push(Demand::Permitted(scope.clone(), permitted));
        }
        if !required.is_empty() {
            solution.demands.push(Demand::Required(scope.clone(), required));
        }
        if let Some(text) = rule["message"].as_str() {
            solution.demands.push(Demand::Message(scope, text.into()));
        }
        let mut bounds = Vec::new();
        for bound in yaml::words(&rule["score"]) {
            bounds.push(finite(&bound.into()).context("score")?);
        }
        if let (Some(&low), Some(&high)) = (bounds.first(), bounds.last()) {
            for group in self.tree.groups() {
                if tests.map_or(group.name.is_empty(), |glob| glob.is_match(&group.name)) {
                    solution.demands.push(Demand::Score { group: group.name.clone(), low, high });
                }
            }
        }
        match rule["language"].as_str() {
            // The package's preference for PyPy applies.
            Some("python3") => solution.source.language = None,
            Some(code) => solution.source.language = Some(code.into()),
            None => {}
        }
        if let Some(entry) = rule["entrypoint"].as_str() {
            solution.source.entry = Some(entry.into());
        }
        // Any other key of a submission's rule is a pattern of tests, with a rule of its own.
        for (pattern, inner) in rule.as_object().into_iter().flatten() {
            if tests.is_none() && !RULE_KEYS.contains(&pattern.as_str()) {
                self.add(inner, Some(&glob(pattern)?)).with_context(|| pattern.clone())?;
            }
        }
        Ok(())
    }
}

fn glob(pattern: &str) -> Result<GlobMatcher> {
    Ok(GlobBuilder::new(&pattern.replace(' ', ""))
        .literal_separator(true)
        .empty_alternates(true)
        .build()?
        .compile_matcher())
}

/// Says whether the pattern matches the path itself, or a folder that it is in.
fn matches(glob: &GlobMatcher, path: &str) -> bool {
    Path::new(path).ancestors().any(|part| !part.as_os_str().is_empty() && glob.is_match(part))
}

fn verdicts(written: &Value) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for code in yaml::words(written) {
        verdicts.extend(meaning(&code)?);
    }
    Ok(verdicts)
}

/// Kattis has no verdict of its own for memory or output.
fn meaning(code: &str) -> Result<&'static [Verdict]> {
    Ok(match code.to_uppercase().replace('-', "_").as_str() {
        "AC" | "ACCEPTED" | "CORRECT" => &[Verdict::Accepted],
        "WA" | "WRONG_ANSWER" | "NO_OUTPUT" => &[Verdict::WrongAnswer],
        "TLE" | "TIME_LIMIT_EXCEEDED" | "TIMELIMIT" => &[Verdict::TimeLimit],
        "RTE" | "RUN_TIME_ERROR" | "RUN_ERROR" => {
            &[Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::OutputLimit]
        }
        "OUTPUT_LIMIT" => &[Verdict::OutputLimit],
        "COMPILER_ERROR" => &[Verdict::CompileError],
        _ => bail!("`{code}` is no verdict"),
    })
}

fn expected_by_comment(path: &Path) -> Result<Option<Demand>> {
    let listed = texts(path, |_| true).find_map(|text| {
        Some(text.split_once("@EXPECTED_RESULTS@:")?.1.lines().next()?.replace(',', " ").replace("*/", " "))
    });
    let by_machine = listed.filter(|listed| !listed.contains("CHECK-MANUALLY"));
    by_machine.map(|listed| verdicts(&listed.into()).map(Demand::Graded)).transpose()
}
