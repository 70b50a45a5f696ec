//! Where inputs come from: the problem's tests, and everything that can make a new input.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use olymp_base::files;
use olymp_base::text::shell_word;
use olymp_problem::{Builtin, Content, Input, Problem, Source, Test};
use olymp_run::{Call, Key, Shelf};
use olymp_spec::Spec;

use crate::event::Event;
use crate::once::Once;
use crate::programs::Programs;
use crate::{fingerprint, plain};

#[derive(Clone, Copy)]
pub struct Sources<'a> {
    programs: Programs<'a>,
    makers: &'a InputMakers,
    /// The inputs of the tests, by the index of a test's data.
    inputs: &'a [Once<PathBuf>],
}

/// Something that can make any number of new inputs.
#[derive(Clone, Copy)]
pub enum InputSource<'a> {
    /// A built-in problem's families, within the limits of a spec.
    Families(&'static dyn Builtin, &'a Spec),
    /// A generator with its arguments. It also gets a seed.
    Generator(&'a Source, &'a [String]),
    Spec(&'a Spec),
    /// The command that makes one of the problem's tests. One more argument gives it another seed.
    Command(&'a Source, &'a [String]),
}

/// The programs that make inputs, as they were chosen when the jury was opened.
pub(crate) struct InputMakers {
    families: Option<&'static dyn Builtin>,
    generator: Option<Source>,
    arguments: Vec<String>,
    /// The user named the generator, so nothing else makes new inputs.
    is_generator_named: bool,
}

impl InputMakers {
    pub fn of(problem: &Problem, named: Option<&Source>, arguments: &[String]) -> InputMakers {
        InputMakers {
            families: problem.builtin,
            generator: named.or(problem.generator.as_ref()).cloned(),
            arguments: if named.is_some() { arguments.into() } else { Vec::new() },
            is_generator_named: named.is_some(),
        }
    }
}

impl<'a> Sources<'a> {
    pub(crate) fn new(programs: Programs<'a>, makers: &'a InputMakers, inputs: &'a [Once<PathBuf>]) -> Self {
        Sources { programs, makers, inputs }
    }

    /// Everything that can make new inputs, with the best first. `spec` is the problem's, a subtask's or a draft.
    pub fn new_inputs(self, spec: Option<&'a Spec>) -> Vec<InputSource<'a>> {
        let InputMakers { families, generator, arguments, is_generator_named } = self.makers;
        let generator = generator.as_ref().map(|generator| InputSource::Generator(generator, arguments));
        if *is_generator_named {
            return Vec::from_iter(generator);
        }
        // Families are written for the problem, so the spec's general inputs would add nothing to them.
        let mut sources = match (families, spec) {
            (Some(builtin), Some(spec)) => vec![Some(InputSource::Families(*builtin, spec)), generator],
            _ => vec![generator, spec.map(InputSource::Spec)],
        };
        for data in &self.programs.problem.data {
            if let Input::Command { generator, arguments, files } = &data.input
                && files.is_empty()
            {
                sources.push(Some(InputSource::Command(generator, arguments)));
            }
        }
        sources.into_iter().flatten().collect()
    }

    /// The user named a generator, and wants no inputs but those that it makes.
    pub fn is_generator_named(self) -> bool {
        self.makers.is_generator_named
    }

    /// The file of a test's input. `data` is an index into the problem's data.
    pub fn input(self, data: usize) -> Result<PathBuf> {
        self.inputs[data].get(|| self.file_of(&self.programs.problem.data[data].input))
    }

    /// The same as `input`, but no file is made where no program has to run.
    pub fn input_bytes(self, data: usize) -> Result<Vec<u8>> {
        match &self.programs.problem.data[data].input {
            Input::Command { .. } => files::read(&self.input(data)?),
            input => self.bytes_of(input),
        }
    }

    /// Runs a generator, and returns what it prints without keeping it.
    pub fn generate(
        self,
        generator: &Source,
        arguments: &[String],
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<u8>> {
        let generator = self.programs.helper("generator", generator)?;
        let call = Call::new(self.programs.executor()?, &generator)?.words(arguments);
        let reply = call.run(None, is_cancelled)?.succeeded()?;
        Ok(plain::made_plain(&files::read(&reply.output)?).into_owned())
    }

    /// A shell command that prints the test's input.
    pub fn command_that_prints(self, test: &Test) -> String {
        let problem = self.programs.problem;
        let name = shell_word(&problem.name);
        match (&problem.data[test.data].input, self.makers.families) {
            (&Input::Family { family, seed, size, subtask }, Some(builtin)) => {
                let subtask = subtask.map_or(String::new(), |number| format!(" --subtask {number}"));
                let family = builtin.families()[family].name;
                format!("olymp gen {name} {family} --seed {seed} --size {size}{subtask}")
            }
            // An archive's files are unpacked elsewhere, and are gone by the time that anyone reads this.
            (Input::Stored(Content::File(path)), _)
                if path.starts_with(&problem.name) && path.to_str().is_some() =>
            {
                format!("cat {}", shell_word(&path.to_string_lossy()))
            }
            _ => format!("olymp gen {name} --test {}", shell_word(&test.name)),
        }
    }

    /// A stored input or answer as programs get it. It is a cleaned copy if the file needs cleaning.
    pub(crate) fn plain_file(self, content: &Content) -> Result<PathBuf> {
        let host = self.programs.host;
        let path = host.on_disk(content)?;
        if self.programs.problem.has_raw_tests {
            return files::open(&path).map(|_| path);
        }
        match plain::read_if_not_plain(&path)? {
            Some(plain) => host.keep(&content.file_name(), &plain),
            None => Ok(path),
        }
    }

    pub(crate) fn plain_bytes(self, content: &Content) -> Result<Vec<u8>> {
        let saved = content.read()?;
        Ok(if self.programs.problem.has_raw_tests { saved.into() } else { plain::made_plain(&saved).into() })
    }

    fn file_of(self, input: &Input) -> Result<PathBuf> {
        match input {
            Input::Stored(content) => self.plain_file(content),
            Input::Command { generator, arguments, files } => {
                self.generated_file(generator, arguments, files)
            }
            Input::Joined(_) | Input::Family { .. } => {
                self.programs.host.keep("input", &self.bytes_of(input)?)
            }
        }
    }

    fn bytes_of(self, input: &Input) -> Result<Vec<u8>> {
        match input {
            Input::Stored(content) => self.plain_bytes(content),
            Input::Command { .. } => files::read(&self.file_of(input)?),
            Input::Joined(parts) => {
                Ok(parts.iter().map(|part| self.bytes_of(part)).collect::<Result<Vec<_>>>()?.concat())
            }
            &Input::Family { family, seed, size, subtask } => {
                let families = self.makers.families.zip(self.programs.problem.rules(subtask)?.spec.as_ref());
                let (builtin, spec) = families.context("the problem has no families of tests")?;
                Ok(builtin.generate(family, seed, size, spec))
            }
        }
    }

    fn generated_file(self, generator: &Source, arguments: &[String], names: &[String]) -> Result<PathBuf> {
        let command = format!("{} {}", generator.content.file_name(), arguments.join(" "));
        let key = Key::new().value(&fingerprint::command(self.programs, generator, arguments)?);
        let key = key.value(&names.is_empty()).finish();
        let (executor, generator) =
            (self.programs.executor()?, self.programs.helper("generator", generator)?);
        // One run may write the files of several tests, so all of them are kept.
        let made = executor.store.find_or_put(Shelf::Tests, &key, |entry| {
            (self.programs.host.events)(Event::Renamed("generating tests, to keep for next time"));
            let reply = Call::new(executor, &generator)?.words(arguments).run(None, &|| false)?;
            let reply = reply.succeeded().with_context(|| format!("`{}`", command.trim_end()))?;
            let outputs =
                if names.is_empty() { vec![reply.output.clone()] } else { files::entries(&reply.folder)? };
            for output in outputs.iter().filter(|output| output.is_file()) {
                fs::copy(output, entry.join(files::name_of(output)))
                    .context("cannot keep a generated test")?;
            }
            Ok(())
        })?;
        let candidates = if names.is_empty() {
            files::entries(&made)?
        } else {
            names.iter().map(|name| made.join(name)).collect()
        };
        match candidates.into_iter().find(|file| file.is_file()) {
            Some(file) => self.plain_file(&Content::File(file)),
            None => bail!("`{}` wrote no file called {}", command.trim_end(), names.join(" or ")),
        }
    }
}
