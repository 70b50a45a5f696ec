//! Reads a task's inputs and subtasks: those of `gen/GEN`, or else the files of `input`.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::read_text;
use olymp_problem::{Input, Source};

use crate::cms::Subtask;
use crate::parts;

#[derive(Default)]
pub struct GenFile {
    pub inputs: Vec<Input>,
    pub subtasks: Vec<Subtask>,
    /// Each pair has a subtask, and the name of another whose tests it has too.
    dependencies: Vec<(usize, String)>,
}

impl GenFile {
    pub fn read(root: &Path) -> Result<GenFile> {
        let (path, mut plan) = (root.join("gen/GEN"), GenFile::default());
        let Some(text) = read_text(&path)? else {
            plan.inputs = (0..).map_while(|number| stored(root, number)).collect();
            ensure!(
                !plan.inputs.is_empty(),
                "{} has neither gen/GEN nor input/input0.txt; task-maker makes them from gen/cases.gen",
                root.display()
            );
            return Ok(plan);
        };
        // A GEN that was written from `cases.gen` only counts the tests.
        let generator = program(root, &["gen/generator", "gen/generatore"])?;
        let generator = generator.filter(|_| !root.join("gen/cases.gen").exists());
        for (line, number) in text.lines().zip(1..) {
            plan.add(root, line, generator.as_ref())
                .with_context(|| format!("{}, line {number}", path.display()))?;
        }
        ensure!(!plan.inputs.is_empty(), "{} lists no tests", path.display());
        plan.add_dependencies().with_context(|| path.display().to_string())?;
        Ok(plan)
    }

    fn add(&mut self, root: &Path, line: &str, generator: Option<&Source>) -> Result<()> {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        let arguments: Vec<String> = command.split_whitespace().map(Into::into).collect();
        let (key, value) =
            comment.trim().split_once(':').map_or(("", ""), |(key, value)| (key, value.trim()));
        let last =
            self.subtasks.len().checked_sub(1).with_context(|| format!("#{key}: comes before any #ST:"));
        match key {
            "ST" | "COPY" if !arguments.is_empty() => bail!("a command and #{key}: cannot share a line"),
            _ if !arguments.is_empty() => self.add_test(root, || {
                let generator = generator.context("there is no gen/generator.EXT that makes it")?.clone();
                Ok(Input::Command { generator, arguments, files: Vec::new() })
            })?,
            "COPY" => self.add_test(root, || parts::named(root, first_word(value)).map(Input::Stored))?,
            "ST" => {
                ensure!(last.is_ok() || self.inputs.is_empty(), "tests come before the first #ST:");
                let points = first_word(value).parse().ok();
                let points = points.with_context(|| format!("expected points, found `{value}`"))?;
                self.subtasks.push(Subtask { points, ..Subtask::default() });
            }
            "STNAME" => self.subtasks[last?].name = first_word(value).into(),
            "STDEP" => {
                let last = last?;
                self.dependencies.extend(value.split_whitespace().map(|name| (last, name.into())));
            }
            _ => {}
        }
        Ok(())
    }

    /// A stored input is what CMS would judge by, so nothing is made in its place.
    fn add_test(&mut self, root: &Path, make: impl FnOnce() -> Result<Input>) -> Result<()> {
        let number = self.inputs.len();
        let input = stored(root, number).map_or_else(make, Ok);
        self.inputs.push(input.with_context(|| format!("input/input{number}.txt is not stored"))?);
        if let Some(subtask) = self.subtasks.last_mut() {
            subtask.tests.push(number);
        }
        Ok(())
    }

    /// `*` stands for every subtask, and dependencies may go round in a circle.
    fn add_dependencies(&mut self) -> Result<()> {
        let mut direct = vec![Vec::new(); self.subtasks.len()];
        for (subtask, name) in &self.dependencies {
            let all = 0..self.subtasks.len();
            let named: Vec<usize> =
                all.filter(|&other| name == "*" || self.subtasks[other].name == *name).collect();
            ensure!(!named.is_empty(), "#STDEP: no subtask is called `{name}`");
            direct[*subtask].extend(named);
        }
        let own: Vec<Vec<usize>> = self.subtasks.iter().map(|subtask| subtask.tests.clone()).collect();
        for (index, subtask) in self.subtasks.iter_mut().enumerate() {
            let (mut reached, mut waiting) = (BTreeSet::new(), vec![index]);
            while let Some(next) = waiting.pop() {
                if reached.insert(next) {
                    waiting.extend(&direct[next]);
                }
            }
            subtask.tests = reached.into_iter().flat_map(|other| own[other].clone()).collect();
        }
        Ok(())
    }
}

/// Finds a generator or a validator, with the files of limits that task-maker puts beside it.
pub fn program(root: &Path, places: &[&str]) -> Result<Option<Source>> {
    let resource = |name: &str| Some((name.into(), parts::stored(root.join("gen").join(name))?));
    let resources = ["limiti.yaml", "constraints.yaml"].into_iter().filter_map(resource).collect();
    Ok(parts::program(root, places)?.map(|source| Source { resources, ..source }))
}

fn stored(root: &Path, number: usize) -> Option<Input> {
    parts::stored(root.join(format!("input/input{number}.txt"))).map(Input::Stored)
}

fn first_word(text: &str) -> &str {
    text.split([' ', '\t', '#']).next().unwrap_or_default()
}
