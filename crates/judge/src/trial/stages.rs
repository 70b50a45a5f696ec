//! Trials in which the solution is run several times in turn. Each run has a new folder and the whole of the limits.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files;
use olymp_problem::{Kind, Phrase, TestData, Verdict};

use super::Trial;
use crate::runner::TestRun;
use crate::test_files::{Pass, TestFiles};

/// This file in the solution's folder is all that the second step learns from the first.
const MESSAGE: &str = "message";

impl Trial<'_> {
    pub(super) fn in_two_steps(&self) -> Result<TestRun> {
        let scratch = self.decider.programs.executor()?.scratch()?;
        let [message, nothing] = [MESSAGE, "nothing"].map(|name| scratch.path().join(name));
        files::write_scratch(&message, b"").and_then(|()| files::write_scratch(&nothing, b""))?;
        let data_of = |step: &str| TestData {
            arguments: vec![step.into(), MESSAGE.into()],
            files: [&self.data.files[..], &[(MESSAGE.into(), message.clone())]].concat(),
            ..self.data.clone()
        };
        let writes_message = Kind::Batch { input_file: None, output_file: Some(MESSAGE.into()) };
        let first = Trial {
            kind: &writes_message,
            data: &data_of("0"),
            is_checked: false,
            kept_output: Some(&message),
            ..*self
        };
        let first = named(Phrase::Step(1), first.run()?);
        if first.verdict != Verdict::Accepted {
            return Ok(first);
        }
        // The solution gets no input, and its checker the test's.
        let (kind, data) = (&Kind::default(), &data_of("1"));
        let without_input = TestFiles { input: nothing, ..self.files.clone() };
        let launch = Trial { kind, data, files: &without_input, ..*self }.launch()?;
        Ok(named(Phrase::Step(2), Trial { kind, data, ..*self }.conclude(launch)?).after(&first))
    }

    pub(super) fn in_passes(&self, most: u32, each: &Kind, ends_in_batch: bool) -> Result<TestRun> {
        let scratch = self.decider.programs.executor()?.scratch()?;
        let (folder, batch) = (scratch.folder("jury")?, Kind::default());
        let (mut input, mut before) = (self.files.input.clone(), None::<TestRun>);
        for number in 1..=most {
            let is_last = number == most;
            // Polygon's checker follows an interactor only once, and reads the test itself.
            let checker_input = if each.is_interactive() { self.files.input.clone() } else { input.clone() };
            let pass = Pass {
                folder: folder.clone(),
                checker_input,
                is_last,
                is_checked: self.is_checked || !is_last,
            };
            let trial = Trial {
                kind: if is_last && ends_in_batch { &batch } else { each },
                is_checked: pass.is_checked,
                files: &TestFiles { input, answer: self.files.answer.clone(), pass: Some(pass) },
                ..*self
            };
            let run = named(Phrase::Pass(number), trial.run()?);
            let run = before.iter().fold(run, TestRun::after);
            let next = folder.join(Pass::NEXT_INPUT);
            if run.verdict != Verdict::Accepted || !is_file(&next) {
                ensure!(
                    run.verdict != Verdict::WrongAnswer || !is_file(&next),
                    "the jury rejected pass {number}, and asked for another"
                );
                return Ok(run);
            }
            (input, before) = (scratch.path().join(number.to_string()), Some(run));
            fs::rename(&next, &input).context("cannot keep the next pass's input")?;
        }
        bail!("the jury asks for over {most} passes, which is the problem's limit")
    }
}

fn is_file(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file())
}

fn named(stage: Phrase, mut run: TestRun) -> TestRun {
    if run.verdict.is_failure() {
        run.message = format!("{stage}: {}", run.message);
        run.phrases.push(stage);
    }
    run
}

impl TestRun {
    /// This run, with the time and the memory of an earlier one where those are greater.
    fn after(mut self, earlier: &TestRun) -> TestRun {
        if let (Some(own), Some(earlier)) = (&mut self.outcome, &earlier.outcome) {
            (own.cpu, own.wall) = (own.cpu.max(earlier.cpu), own.wall + earlier.wall);
            own.memory_kib = own.memory_kib.max(earlier.memory_kib);
        }
        self
    }
}
