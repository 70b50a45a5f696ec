//! Starts a checker or an interactor with the arguments that the table of protocols gives it.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use olymp_base::files;
use olymp_problem::{Argument, Protocol};
use olymp_run::{Call, Executor, Helper, Reply};

use crate::test_files::{Pass, TestFiles};

/// A program that is only tried on a made-up output may not end by itself, so it is stopped after this time.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

/// A checker or an interactor on one test.
#[derive(Clone, Copy)]
pub(crate) struct Caller<'a> {
    pub executor: &'a Executor,
    pub program: &'a Helper,
    pub protocol: Protocol,
    /// The program gets these after the paths of its protocol.
    pub arguments: &'a [String],
    pub files: &'a TestFiles,
}

impl<'a> Caller<'a> {
    pub(crate) fn check(&self, output: &Path, is_cancelled: &(dyn Fn() -> bool + Sync)) -> Result<Reply<'a>> {
        let order = self.protocol.convention().arguments;
        let input = self.files.pass.as_ref().map_or(&self.files.input, |pass| &pass.checker_input);
        let call = self.call(order, input, Some(output))?.words(self.arguments);
        let stdin = (!order.contains(&Argument::Output)).then_some(output);
        call.run(stdin, is_cancelled)
    }

    pub(crate) fn talk(
        &self,
        from_solution: File,
        to_solution: File,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Reply<'a>> {
        let call = self.call(self.protocol.convention().interactor_arguments, &self.files.input, None)?;
        // Only Kattis gives an interactor the checker's arguments, as one program is both there.
        let arguments = if self.protocol == Protocol::Kattis { self.arguments } else { &[] };
        call.words(arguments).talk(from_solution, to_solution, is_cancelled)
    }

    /// Runs a checker on a made-up output.
    pub(crate) fn try_check(&self, output: &Path) -> Result<Reply<'a>> {
        let start = Instant::now();
        self.check(output, &|| start.elapsed() > PATIENCE)
    }

    /// Runs an interactor as if a solution had said what is in the file `said`. Its own words go to `heard`.
    pub(crate) fn try_talk(&self, said: &Path, heard: &Path) -> Result<Reply<'a>> {
        let start = Instant::now();
        self.talk(File::open(said)?, File::create(heard)?, &|| start.elapsed() > PATIENCE)
    }

    fn call(&self, order: &[Argument], input: &Path, output: Option<&Path>) -> Result<Call<'a>> {
        let mut call = Call::new(self.executor, self.program)?;
        if let Some(pass) = &self.files.pass {
            call.folder.clone_from(&pass.folder);
        }
        let (feedback_folder, written) = (call.folder.join(""), call.folder.join(Pass::WRITTEN));
        for argument in order {
            call = match argument {
                Argument::Input => call.file(Some(input))?,
                Argument::Output => call.file(output)?,
                Argument::Answer => call.file(self.files.answer.as_deref())?,
                Argument::FeedbackFolder => call.words([&feedback_folder]),
                Argument::Written => {
                    files::write_scratch(&written, b"")?;
                    call.words([&written])
                }
            };
        }
        Ok(call)
    }
}
