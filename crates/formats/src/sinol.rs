//! Reads sinol packages, the format of the Polish olympiad and its judge OIOIOI.

mod config;
mod libraries;
mod programs;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use config::{Config, ContestType};
use olymp_base::files::{entries, name_of};
use olymp_base::text::natural_order;
use olymp_problem::{
    Answer, Checker, Compilers, Direction, Group, Input, InputRules, Problem, Protocol, Round, Rounding,
    Scale, Test, TestData, Validator,
};

use crate::comparators::Stock;
use crate::listed::Stated;
use crate::sorting::sort_by_number;
use crate::subtasks::{self, Scoring};
use crate::{parts, yaml};

pub fn is_used(path: &Path) -> bool {
    parts::is_among(path, "config.yml in out prog")
}

pub fn read(root: &Path) -> Result<Problem> {
    let path = root.join("config.yml");
    let in_config = || path.display().to_string();
    let (config, warnings): (Config, _) = yaml::read_settings(&path, &config::KEYS)?;
    let contest_type = config.contest_type().with_context(in_config)?;
    let stems = test_stems(root)?;
    let first = stems.first().with_context(|| format!("{} has no tests; {MAKE_TESTS}", root.display()))?;
    let id = config.sinol_task_id.as_deref().or(first.split(char::is_numeric).next()).unwrap_or_default();
    let program =
        |role: &str| parts::program(root, &[&format!("prog/{id}{role}"), &format!("prog/{id}{role}.e")]);
    ensure!(id.chars().all(char::is_alphanumeric), "{}: the task's id `{id}` is not letters", root.display());
    ensure!(program("soc")?.is_none(), "{}: olymp does not run sinol's interactors", root.display());

    let mut problem = Problem {
        title: config.title.clone(),
        limits: config.limits(&root.join(format!("doc/{id}zad.tex"))).with_context(in_config)?,
        language_limits: config.language_limits().with_context(in_config)?,
        checker: match program("chk")? {
            Some(own) => Checker::Programs(vec![own], Protocol::Sinol),
            None => Checker::Tokens(Stock::Sinol.named("oicompare")?),
        },
        validators: Vec::from_iter(program("inwer")?.map(|source| Validator { source, legal_codes: &[0] })),
        compilers: Compilers::plain(),
        is_scored: contest_type != ContestType::Icpc,
        rounding: Rounding { test: Some(Round::whole(Direction::Up)), ..Rounding::default() },
        slow_tests_lose_points: contest_type == ContestType::Oi,
        warnings,
        ..Problem::default()
    };
    libraries::add(root, &config, &mut problem).with_context(in_config)?;
    let generator = program("ingen")?;
    let mut tests: BTreeMap<u32, Vec<Test>> = BTreeMap::new();
    for stem in &stems {
        let file = format!("{stem}.in");
        let name = stem.strip_prefix(id).unwrap_or_default();
        let number = name.split(|character: char| !character.is_ascii_digit()).next().unwrap_or_default();
        let group: u32 = number
            .parse()
            .ok()
            .with_context(|| format!("{}: {file} is not named as {id}1a.in is", root.display()))?;
        let input = match (parts::stored(root.join("in").join(&file)), generator.clone()) {
            (Some(stored), _) => Input::Stored(stored),
            (None, Some(generator)) => {
                Input::Command { generator, arguments: Vec::new(), files: vec![file.clone()] }
            }
            (None, None) => bail!("there is no file {}", root.join("in").join(file).display()),
        };
        let answer =
            parts::stored(root.join(format!("out/{stem}.out"))).map_or(Answer::FromReference, Answer::Stored);
        let Stated { time: time_limit, memory_mib } =
            config.limits_of(name, number).with_context(in_config)?;
        let is_sample = group == 0 || &name[number.len()..] == "ocen";
        tests.entry(if is_sample { 0 } else { group }).or_default().push(Test {
            name: name.into(),
            data: problem.data.len(),
            is_sample,
            rules: Arc::new(InputRules { arguments: vec![vec![file]], ..InputRules::default() }),
            ..Test::default()
        });
        problem.data.push(TestData { input, answer, time_limit, memory_mib, ..TestData::default() });
    }
    if problem.is_scored {
        problem.root = subtasks::total(groups(&config, tests).with_context(in_config)?);
    } else {
        problem.root = Group::of_tests("", tests.into_values().flatten());
        problem.data.iter_mut().for_each(|data| data.scale = Scale::Ignored);
    }
    problem.root.take_rules_from_last_tests();
    problem.solutions = programs::solutions(root, id, &config, &problem.root)?;
    if let Some(generator) = generator {
        let name = generator.path().display();
        problem
            .warnings
            .push(format!("only the tests named in `in` or `out` are used; {name} may make more"));
    }
    Ok(problem)
}

const MAKE_TESTS: &str = "make them with `sinol-make gen`";

/// Gives names such as `abc1a`. If only the answer is stored, a generator makes the input.
fn test_stems(root: &Path) -> Result<Vec<String>> {
    let mut stems = Vec::new();
    for folder in ["in", "out"] {
        for path in entries(&root.join(folder))? {
            stems.extend(name_of(&path).strip_suffix(&format!(".{folder}")).map(String::from));
        }
    }
    stems.sort_by_cached_key(|stem| natural_order(stem));
    stems.dedup();
    Ok(stems)
}

/// The samples are under 0.
fn groups(config: &Config, mut tests: BTreeMap<u32, Vec<Test>>) -> Result<Vec<Group>> {
    let mut groups = Vec::from_iter(tests.remove(&0).map(|samples| subtasks::extra("sample", samples)));
    ensure!(!tests.is_empty(), "all the tests are samples; {MAKE_TESTS}");
    let tests_of =
        |group: &u32| tests.get(group).with_context(|| format!("group {group} has no tests; {MAKE_TESTS}"));
    for group in config.scores.keys().filter(|&&group| group > 0) {
        tests_of(group)?;
    }
    for (index, group) in tests.keys().enumerate() {
        let points = match config.scores.get(group) {
            Some(&points) => points,
            // The last groups get what is left over.
            None if config.scores.is_empty() => ((100 + index) / tests.len()) as u32,
            None => bail!("`scores` lacks group {group}"),
        };
        let mut numbers = config.subtask_dependencies.get(group).cloned().unwrap_or_default();
        numbers.push(*group);
        sort_by_number(&mut numbers, |&number| number.into());
        numbers.dedup();
        let mut all = Vec::new();
        for number in &numbers {
            all.extend_from_slice(tests_of(number)?);
        }
        groups.push(subtasks::subtask(&group.to_string(), all, points.into(), Scoring::Min));
    }
    Ok(groups)
}
