//! Reads `gen/data`, which lists how each test is made and the sets that it belongs to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::read_text;
use olymp_base::text::shell_word;
use olymp_problem::Input;

use crate::parts;

#[derive(Default)]
pub struct Data {
    pub names: Vec<String>,
    pub inputs: Vec<Input>,
    /// These are the tests of each `@subtask` and `@testset`.
    pub sets: BTreeMap<String, BTreeSet<usize>>,
    pub subtasks: Vec<String>,
}

/// New lines are added to this set.
struct CurrentSet {
    name: String,
    /// Its own tests are `PREFIX-01` and so on.
    prefix: String,
    first_test: usize,
}

impl Data {
    pub fn read(root: &Path) -> Result<Data> {
        let (path, script) = (root.join("gen/data"), root.join("gen/data.py"));
        let Some(text) = read_text(&path)? else {
            ensure!(script.is_file(), "there is no file {}, which lists the tests", path.display());
            bail!(
                "the list of tests is not stored; make it with `python3 {} > {}`",
                shell_word(&script.to_string_lossy()),
                shell_word(&path.to_string_lossy())
            );
        };
        let (mut data, mut current) = (Data::default(), None);
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if !line.is_empty() && !line.starts_with('#') {
                data.add(root, line, &mut current)
                    .with_context(|| format!("{}, line {number}", path.display()))?;
            }
        }

        Ok(data)
    }

    fn add(&mut self, root: &Path, line: &str, current: &mut Option<CurrentSet>) -> Result<()> {
        let words: Vec<&str> = line.split_whitespace().collect();
        if let [command @ ("@subtask" | "@testset"), ref rest @ ..] = words[..] {
            let name = rest.first().with_context(|| format!("{command} needs a name"))?.to_string();
            ensure!(self.sets.insert(name.clone(), BTreeSet::new()).is_none(), "`{name}` is defined twice");
            let mut prefix = name.clone();
            if command == "@subtask" {
                prefix = self.subtasks.len().to_string();
                self.subtasks.push(name.clone());
            }
            *current = Some(CurrentSet { name, prefix, first_test: self.names.len() });
            return Ok(());
        }
        let current = current.as_ref().context("expected @subtask or @testset first")?;
        let mut added = Vec::new();
        if let ["@include", ref names @ ..] = words[..] {
            for &name in names {
                added.extend(self.sets.get(name).with_context(|| format!("no `{name}` is defined above"))?);
            }
        } else {
            ensure!(!line.starts_with('@'), "`{}` is not @subtask, @testset or @include", words[0]);
            added.push(self.names.len());
            self.inputs.push(with_header_and_footer(root, input(root, line)?));
            self.names.push(format!("{}-{:02}", current.prefix, self.names.len() - current.first_test + 1));
        }
        self.sets.entry(current.name.clone()).or_default().extend(added);
        Ok(())
    }
}

fn input(root: &Path, line: &str) -> Result<Input> {
    let words = shlex::split(line).context("a quote is not closed")?;
    let (command, arguments) = words.split_first().context("expected a generator and its arguments")?;
    Ok(match (command.as_str(), arguments) {
        ("manual", [file]) => Input::Stored(parts::named(root, &format!("gen/manual/{file}"))?),
        ("copy", [file]) => Input::Stored(parts::named(root, &format!("gen/{file}"))?),
        ("manual" | "copy", _) => bail!("`{command}` takes one file"),
        _ => Input::Command {
            generator: parts::called(root, "gen", command)?,
            arguments: arguments.into(),
            files: Vec::new(),
        },
    })
}

/// Graders expect a secret first line, which is in no generator's output.
fn with_header_and_footer(root: &Path, input: Input) -> Input {
    match ["gen/input.header", "gen/input.footer"]
        .map(|name| parts::stored(root.join(name)).map(Input::Stored))
    {
        [None, None] => input,
        [header, footer] => Input::Joined([header, Some(input), footer].into_iter().flatten().collect()),
    }
}
