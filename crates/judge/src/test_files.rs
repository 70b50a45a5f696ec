//! Gives a test's input and answer as files: stored ones made plain, the others generated and kept in the store.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files;
use olymp_problem::{Answer, Content, Input, Kind, Source, TestData};
use olymp_run::{Call, Helper, Key, Shelf, pipe};

use crate::evaluator::Evaluator;
use crate::event::Event;
use crate::{named_files, plain};

#[derive(Clone, Debug)]
pub struct TestFiles {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub(crate) pass: Option<Pass>,
}

/// One of several runs on a test, as the jury's programs need to know it.
#[derive(Clone, Debug)]
pub(crate) struct Pass {
    /// They run in it, so what they leave there lasts to the next pass.
    pub folder: PathBuf,
    pub checker_input: PathBuf,
    pub is_last: bool,
    pub is_checked: bool,
}

impl Pass {
    /// In the folder: Kattis's name for the next input, and the file that a testlib interactor writes.
    pub const NEXT_INPUT: &str = "nextpass.in";
    pub const WRITTEN: &str = "output";
}

impl TestFiles {
    pub fn new(input: PathBuf, answer: Option<PathBuf>) -> TestFiles {
        TestFiles { input, answer, pass: None }
    }
}

impl Evaluator<'_> {
    /// `data` is an index into the problem's.
    pub fn files(&self, data: usize) -> Result<TestFiles> {
        let input = self.input(data)?;
        let answer = self.answers[data].get(|| self.make_answer(&self.problem.data[data], &input))?;
        Ok(TestFiles::new(input, answer))
    }

    pub fn input(&self, data: usize) -> Result<PathBuf> {
        self.inputs[data].get(|| self.file_of(&self.problem.data[data].input))
    }

    /// The same as `input`, but with no file made where no program is run.
    pub fn input_bytes(&self, data: usize) -> Result<Vec<u8>> {
        match &self.problem.data[data].input {
            Input::Command { .. } => files::read(&self.input(data)?),
            input => self.bytes_of(input),
        }
    }

    fn file_of(&self, input: &Input) -> Result<PathBuf> {
        match input {
            Input::Stored(content) => self.plain_file(content),
            Input::Command { generator, arguments, files } => {
                self.generated_file(generator, arguments, files)
            }
            Input::Joined(_) | Input::Family { .. } => self.keep("input", &self.bytes_of(input)?),
        }
    }

    fn bytes_of(&self, input: &Input) -> Result<Vec<u8>> {
        match input {
            Input::Stored(content) if self.problem.has_raw_tests => Ok(content.read()?.into_owned()),
            Input::Stored(content) => Ok(plain::made_plain(&content.read()?).into_owned()),
            Input::Command { .. } => files::read(&self.file_of(input)?),
            Input::Joined(parts) => {
                Ok(parts.iter().map(|part| self.bytes_of(part)).collect::<Result<Vec<_>>>()?.concat())
            }
            &Input::Family { family, seed, size, subtask } => self.draw(family, seed, size, subtask),
        }
    }

    /// The input and the answer of a test, again with no file made where no program is run.
    pub fn test_bytes(&self, data: usize) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
        let input = self.input_bytes(data)?;
        let answer = match (&self.problem.data[data].answer, self.problem.builtin) {
            (Answer::Stored(Content::Memory { bytes, .. }), _) => Some(bytes.to_vec()),
            (Answer::FromReference, Some(builtin)) => {
                let mut answer = Vec::new();
                builtin.solve(&mut &input[..], &mut answer)?;
                Some(answer)
            }
            _ => self.files(data)?.answer.as_deref().map(files::read).transpose()?,
        };
        Ok((input, answer))
    }

    /// An input of one of the problem's families.
    pub fn draw(&self, family: usize, seed: u64, size: u32, subtask: Option<usize>) -> Result<Vec<u8>> {
        let families = self.problem.builtin.zip(self.problem.rules(subtask)?.spec.as_ref());
        let (builtin, spec) = families.context("the problem has no families of tests")?;
        Ok(builtin.generate(family, seed, size, spec))
    }

    /// What a generator prints, which is not kept.
    pub fn generate(
        &self,
        generator: &Source,
        arguments: &[String],
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<u8>> {
        let generator = self.helper("generator", generator)?;
        let reply = Call::new(self.executor()?, &generator)?
            .until(is_cancelled)
            .words(arguments)
            .run(None)?
            .succeeded()?;
        Ok(plain::made_plain(&files::read(&reply.output)?).into_owned())
    }

    /// Writes a right answer to `answer`, by the problem's solver or else its reference solution.
    pub fn solve(
        &self,
        data: &TestData,
        input: &Path,
        answer: &Path,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<()> {
        if let Some(builtin) = self.problem.builtin
            && self.problem.brute_force.is_none()
        {
            let mut solved = Vec::new();
            builtin.solve(&mut files::open(input)?, &mut solved)?;
            return files::write(answer, &solved);
        }
        let (reference, kind) = (self.reference()?, &self.problem.kind);
        let call = Call::new(self.executor()?, &reference)?.until(is_cancelled).words(&data.arguments);
        let written = match kind {
            Kind::Interactive { interactor, .. } => {
                return self.answer_in_dialogue(
                    call,
                    &*self.helper("interactor", interactor)?,
                    input,
                    answer,
                );
            }
            Kind::TwoSteps | Kind::Passes { .. } | Kind::Managed { .. } => {
                return self.answer_by_trial(data, input, answer, is_cancelled);
            }
            _ => call.given(self.files_for_solution(data, input)).run(Some(input))?.succeeded()?,
        };
        let named = kind.output_file().map(|name| written.folder.join(name)).filter(|file| file.is_file());
        fs::copy(named.as_ref().unwrap_or(&written.output), answer).map(drop).context("cannot keep an answer")
    }

    /// What a solution finds in its folder: the name there, and the file.
    pub(crate) fn files_for_solution(&self, data: &TestData, input: &Path) -> Vec<(PathBuf, PathBuf)> {
        let named_input =
            named_files::inputs(&self.problem).into_iter().map(|name| (name.into(), input.into()));
        data.files.iter().cloned().chain(named_input).collect()
    }

    fn plain_file(&self, content: &Content) -> Result<PathBuf> {
        let path = self.on_disk(content)?;
        if self.problem.has_raw_tests {
            return files::open(&path).map(|_| path);
        }
        match plain::read_if_not_plain(&path)? {
            Some(plain) => self.keep(&content.file_name(), &plain),
            None => Ok(path),
        }
    }

    fn generated_file(&self, generator: &Source, arguments: &[String], names: &[String]) -> Result<PathBuf> {
        let command = format!("{} {}", generator.content.file_name(), arguments.join(" "));
        let generator = self.helper("generator", generator)?;
        let key = Key::new()
            .text(&generator.executable.fingerprint)
            .text(&format!("{arguments:?} {}", names.is_empty()))
            .finish();
        // One run may write the files of several tests, so all of them are kept.
        let made = self.executor()?.store.find_or_put(Shelf::Tests, &key, |entry| {
            (self.host.events)(Event::Renamed("generating tests, to keep for next time"));
            let reply = Call::new(self.executor()?, &generator)?.words(arguments).run(None)?;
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

    fn make_answer(&self, data: &TestData, input: &Path) -> Result<Option<PathBuf>> {
        let solve = |answer: &Path| self.solve(data, input, answer, &|| false);
        match data.answer {
            Answer::Absent => Ok(None),
            Answer::Stored(ref content) => self.plain_file(content).map(Some),
            // Solving again is quicker than finding the answer in the store.
            Answer::FromReference if self.problem.builtin.is_some() => {
                let answer = self.keep("answer", b"")?;
                solve(&answer).map(|()| Some(answer))
            }
            Answer::FromReference => {
                let mut key = Key::new().text(&self.reference()?.executable.fingerprint).file(input)?;
                key = key.text(&format!(
                    "{:?}",
                    (
                        &data.arguments,
                        self.problem.kind.name(),
                        self.problem.kind.input_file(),
                        self.problem.kind.output_file()
                    )
                ));
                for (name, file) in &data.files {
                    key = key.text(&name.to_string_lossy()).file(file)?;
                }
                if let Some((role, partner)) = self.problem.kind.partner() {
                    key = key.text(&self.helper(role, partner)?.executable.fingerprint);
                }
                let store = &self.executor()?.store;
                let entry =
                    store.find_or_put(Shelf::Tests, &key.finish(), |entry| solve(&entry.join("answer")))?;
                Ok(Some(entry.join("answer")))
            }
        }
    }

    /// By testlib's protocol, the answer is what the interactor writes while it talks to the reference.
    fn answer_in_dialogue(
        &self,
        reference: Call,
        interactor: &Helper,
        input: &Path,
        answer: &Path,
    ) -> Result<()> {
        let ((stdin, to_reference), (from_reference, stdout)) = (pipe()?, pipe()?);
        let call = Call::new(self.executor()?, interactor)?;
        let written = call.folder.join("output");
        files::write(&written, b"")?;
        let call = call.file(Some(input))?.words([&written]).file(None)?;
        let reply = std::thread::scope(|scope| {
            scope.spawn(|| reference.talk(stdin, stdout).map(drop));
            call.talk(from_reference, to_reference)
        })?;
        // Testlib's codes for a right dialogue, and for one with points.
        ensure!(
            matches!(reply.outcome.exit_code(), Some(0 | 7)),
            "in dialogue with the reference, {}",
            reply.fault()
        );
        fs::copy(written, answer).map(drop).context("cannot keep an answer")
    }
}
