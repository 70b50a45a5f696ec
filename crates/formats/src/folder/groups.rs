//! Sorts the tests of a problem folder into samples and subtasks, as `problem.toml` says.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use globset::GlobBuilder;
use olymp_base::text::did_you_mean;
use olymp_problem::{Answer, Builtin, Group, Input, InputRules, Stop, Test, TestData};
use olymp_spec::Spec;

use super::pairs::StoredTest;
use super::programs::Programs;
use super::settings::{Batch, Settings, Subtask};
use crate::sorting::sort_by_number;
use crate::{samples, subtasks};

pub struct Groups<'a> {
    stored: &'a [StoredTest],
    programs: &'a Programs<'a>,
    builtin: Option<&'static dyn Builtin>,
    /// A test that stores no answer gets this one.
    made_answer: Answer,
    /// The data of the stored tests come first, in their order.
    pub data: Vec<TestData>,
    /// These are the stored tests that are in some group.
    placed: HashSet<usize>,
    commands: HashMap<Vec<String>, usize>,
}

impl<'a> Groups<'a> {
    pub fn new(
        stored: &'a [StoredTest],
        programs: &'a Programs<'a>,
        builtin: Option<&'static dyn Builtin>,
        made_answer: Answer,
    ) -> Groups<'a> {
        let data_of = |test: &StoredTest| TestData {
            input: Input::Stored(test.input.clone()),
            answer: test.answer.clone().map_or(made_answer.clone(), Answer::Stored),
            ..TestData::default()
        };
        let data = stored.iter().map(data_of).collect();
        Groups {
            stored,
            programs,
            builtin,
            made_answer,
            data,
            placed: HashSet::new(),
            commands: HashMap::new(),
        }
    }

    /// Without `problem.toml`, all the tests are one group, and are named by their paths.
    pub fn bare(&mut self, rules: Arc<InputRules>) -> Group {
        let mut tests: Vec<Test> = (0..self.stored.len()).map(|index| self.place(index, "")).collect();
        for test in tests.iter_mut().filter(|test| self.stored[test.data].built.is_none()) {
            test.is_sample = samples::is_path_of_sample(&test.name);
        }
        with_rules(Group::of_tests("", tests), rules)
    }

    pub fn by_settings(&mut self, settings: &Settings, rules: Arc<InputRules>) -> Result<Group> {
        let mut samples =
            self.stored_tests(settings.samples.as_deref(), &["samples".into()]).context("samples")?;
        samples.iter_mut().for_each(|test| test.is_sample = true);
        let is_scored = !settings.subtask.is_empty();
        let is_saved_by_stress = |index: &usize| self.stored[*index].file.starts_with("counterexample");
        let saved: Vec<usize> = self.unplaced().into_iter().filter(is_saved_by_stress).collect();
        let saved = saved.into_iter().map(|index| self.place(index, "")).collect();
        let mut groups = Vec::new();
        for (name, tests) in [("sample", samples), ("found", saved)] {
            if !tests.is_empty() {
                groups.push(with_rules(subtasks::extra(name, tests), rules.clone()));
            }
        }
        if !is_scored {
            let mut tests = match &settings.tests {
                Some(patterns) => self.stored_tests(Some(patterns), &[]).context("tests")?,
                None => {
                    let mut own = self.unplaced();
                    own.retain(|&index| self.stored[index].built.is_none());
                    own.into_iter().map(|index| self.place(index, "tests/")).collect()
                }
            };
            tests.extend(self.made_tests(&settings.generate, &settings.families, None, &rules)?);
            tests.extend(self.built_tests(None));
            if !tests.is_empty() {
                groups.push(with_rules(subtasks::named_group("secret", tests), rules.clone()));
            }
            return Ok(Group { stop: Stop::AtFailure, rules, ..Group::of_groups(groups) });
        }
        ensure!(
            settings.tests.is_none() && settings.generate.is_empty() && settings.families.is_empty(),
            "a problem with subtasks lists its tests under each [[subtask]]"
        );
        for (subtask, number) in settings.subtask.iter().zip(1..) {
            groups.push(
                self.subtask(subtask, number, rules.spec.as_ref())
                    .with_context(|| format!("subtask {number}"))?,
            );
        }
        Ok(Group { rules, ..subtasks::total(groups) })
    }

    /// Gives the stored tests that are in no group.
    pub fn unplaced(&self) -> Vec<usize> {
        (0..self.stored.len()).filter(|index| !self.placed.contains(index)).collect()
    }

    fn subtask(&mut self, subtask: &Subtask, number: usize, spec: Option<&Spec>) -> Result<Group> {
        let spec = match (spec, &subtask.require) {
            (Some(spec), Some(require)) => Some(spec.requiring(require).context("require")?),
            _ => spec.cloned(),
        };
        let arguments =
            subtask.validator_args.clone().unwrap_or(vec!["--subtask".into(), number.to_string()]);
        let rules = Arc::new(InputRules {
            spec,
            require: subtask.require.clone(),
            arguments: vec![arguments],
            ..InputRules::default()
        });
        let usual = [format!("tests/{number}"), format!("tests/subtask{number}")];
        let mut tests = self.stored_tests(subtask.tests.as_deref(), &usual).context("tests")?;
        tests.extend(self.made_tests(&subtask.generate, &subtask.families, Some(number), &rules)?);
        tests.extend(self.built_tests(Some(number)));
        let group = subtasks::subtask(&number.to_string(), tests, subtask.points, subtask.scoring);
        Ok(Group { needs: subtask.needs.clone(), ..with_rules(group, rules) })
    }

    /// Gives the tests that `patterns` match, and each pattern must match some. Without patterns, it gives the tests in
    /// the `usual` folders.
    fn stored_tests(&mut self, patterns: Option<&[String]>, usual: &[String]) -> Result<Vec<Test>> {
        let mut tests: Vec<Test> = Vec::new();
        for written in patterns.unwrap_or(usual) {
            let pattern = written.trim_start_matches("./").trim_end_matches('/');
            let glob = GlobBuilder::new(pattern).case_insensitive(true).build()?.compile_matcher();
            let is_matched = |test: &StoredTest| {
                let mut parts = Path::new(&test.file).ancestors();
                test.built.is_none() && (glob.is_match(&test.name) || parts.any(|part| glob.is_match(part)))
            };
            let matched: Vec<usize> =
                (0..self.stored.len()).filter(|&index| is_matched(&self.stored[index])).collect();
            ensure!(patterns.is_none() || !matched.is_empty(), "`{written}` matches no test");
            // A test is named by what follows the pattern's own folders.
            let plain = pattern.split(['*', '?', '[', '{']).next().unwrap_or_default();
            let folder = if plain == pattern {
                format!("{plain}/")
            } else {
                plain.trim_end_matches(|c| c != '/').into()
            };
            let known: HashSet<usize> = tests.iter().map(|test| test.data).collect();
            let names: HashSet<String> = tests.iter().map(|test| test.name.clone()).collect();
            for index in matched.into_iter().filter(|index| !known.contains(index)) {
                let test = self.place(index, &folder);
                tests.push(if names.contains(&test.name) { self.place(index, "") } else { test });
            }
        }
        Ok(tests)
    }

    /// Gives what `olymp build` made for a subtask, or all that it made.
    fn built_tests(&mut self, subtask: Option<usize>) -> Vec<Test> {
        let mut tests: Vec<Test> = Vec::new();
        for (index, stored) in self.stored.iter().enumerate() {
            if let Some(built) = &stored.built
                && subtask.is_none_or(|number| built.subtasks.contains(&number))
            {
                let test = self.place(index, "");
                let is_taken = tests.iter().any(|test| test.name == built.name);
                tests.push(if is_taken { test } else { Test { name: built.name.clone(), ..test } });
            }
        }
        tests
    }

    fn place(&mut self, index: usize, folder: &str) -> Test {
        let StoredTest { name, purpose, .. } = &self.stored[index];
        self.placed.insert(index);
        let name = name.strip_prefix(folder).unwrap_or(name).into();
        Test { name, data: index, purpose: purpose.clone(), ..Test::default() }
    }

    /// Makes the tests of commands and then of families, each named by its place and its origin, such as `01-tiny`.
    fn made_tests(
        &mut self,
        commands: &[String],
        batches: &[Batch],
        subtask: Option<usize>,
        rules: &InputRules,
    ) -> Result<Vec<Test>> {
        let mut tests = Vec::new();
        for command in commands {
            tests.push(self.generated(command).with_context(|| format!("generate: `{command}`"))?);
        }
        tests.extend(self.family_tests(batches, subtask, rules).context("families")?);
        let width = tests.len().to_string().len().max(2);
        for (test, number) in tests.iter_mut().zip(1..) {
            test.name = format!("{number:0width$}-{}", test.name);
        }
        Ok(tests)
    }

    fn generated(&mut self, command: &str) -> Result<Test> {
        let words = shlex::split(command).context("a quote is not closed")?;
        let (name, arguments) = words.split_first().context("expected a generator and its arguments")?;
        let generator = self.programs.named(name)?;
        let name = generator.path().file_stem().unwrap_or_default().to_string_lossy().into();
        let data = match self.commands.get(&words) {
            Some(&data) => data,
            None => self.add(Input::Command { generator, arguments: arguments.into(), files: Vec::new() }),
        };
        self.commands.insert(words, data);
        Ok(Test { name, data, ..Test::default() })
    }

    /// Small tests come first.
    fn family_tests(
        &mut self,
        batches: &[Batch],
        subtask: Option<usize>,
        rules: &InputRules,
    ) -> Result<Vec<Test>> {
        let mut sized = Vec::new();
        for Batch { name, sizes } in batches {
            let (builtin, spec) =
                self.builtin.zip(rules.spec.as_ref()).context("they need `builtin` and an input.spec")?;
            let (families, largest) = (builtin.families(), builtin.largest_size(spec));
            let Some(family) = families.iter().position(|family| family.name == name) else {
                let hint = did_you_mean(name, families.iter().map(|family| family.name));
                bail!("there is no family `{name}`{}", hint.unwrap_or_default());
            };
            for (size, seed) in sizes.iter().zip(1..) {
                let size = if size == "max" { Some(largest) } else { size.parse().ok() };
                let size = size.filter(|size| (1..=largest).contains(size));
                let size =
                    size.with_context(|| format!("{name}: a size is `max`, or from 1 to {largest}"))?;
                let data = self.add(Input::Family { family, seed, size, subtask });
                sized.push((
                    size,
                    Test { name: name.clone(), data, purpose: families[family].purpose(), ..Test::default() },
                ));
            }
        }
        sort_by_number(&mut sized, |&(size, _)| size.into());
        Ok(sized.into_iter().map(|(_, test)| test).collect())
    }

    fn add(&mut self, input: Input) -> usize {
        self.data.push(TestData { input, answer: self.made_answer.clone(), ..TestData::default() });
        self.data.len() - 1
    }
}

/// Gives these rules to the group and to its tests.
fn with_rules(mut group: Group, rules: Arc<InputRules>) -> Group {
    subtasks::set_rules(&mut group, &rules);
    Group { rules, ..group }
}
