//! What a trial keeps for a person to see: its files, its fault, and a hint at a cause outside the solution.

use std::path::Path;

use anyhow::Result;
use olymp_problem::Verdict;
use olymp_run::{RunFolder, read_ends};

use super::Trial;
use crate::ending::file_hint;
use crate::evidence::{Evidence, Preview};
use crate::hint::Hint;
use crate::runner::TestRun;
use crate::tokens;

impl Trial<'_> {
    pub(super) fn add_evidence(&self, run: &mut TestRun, folder: &RunFolder) -> Result<()> {
        let executable = &self.submission.executable;
        let errors = executable.tidy(&read_ends(&folder.stderr, 0, 1000)?);
        let mut evidence = Evidence { errors, ..self.previews(run.verdict, &self.output_in(folder)) };
        if run.verdict.is_failure() {
            let fault = executable.fault_in_file(&folder.stderr)?;
            // The signal or exit code of a check that stopped the program says nothing.
            if let Some(fault) = &fault
                && executable.is_debug
                && run.verdict == Verdict::RuntimeError
            {
                run.message.clone_from(&fault.cause);
            }
            self.add_outside_cause(run, &folder.work, &evidence);
            evidence.set_fault(fault);
        }
        run.evidence = Some(Box::new(evidence));
        Ok(())
    }

    pub(super) fn previews(&self, verdict: Verdict, output: &Path) -> Evidence {
        let mut evidence = Evidence { input: Preview::of(&self.files.input, None), ..Evidence::default() };
        if self.kind.has_dialogue() {
            return evidence;
        }
        let (answer, is_wrong) = (self.files.answer.as_deref(), verdict == Verdict::WrongAnswer);
        let difference = match answer {
            Some(answer) if is_wrong => self.decider.where_they_differ(self.data, output, answer),
            _ => None,
        };
        let (in_output, in_answer) = difference.unzip();
        if is_wrong && self.submission.prompts.are_in_file(output, answer) {
            evidence.hint = Some(Hint::InputPrompt);
        }
        evidence.output = Preview::of(output, in_output);
        evidence.answer = answer.and_then(|answer| Preview::of(answer, in_answer));
        if let (Some(output), Some(answer), true) = (&evidence.output, &evidence.answer, is_wrong)
            && (output.skipped_lines, output.skipped_columns)
                == (answer.skipped_lines, answer.skipped_columns)
        {
            let comparison = self.decider.comparison(self.data);
            evidence.differing = tokens::differing_places(&comparison, &answer.bytes, &output.bytes);
        }
        evidence
    }

    /// Adds a sentence on a likely cause that is outside the solution's logic.
    fn add_outside_cause(&self, run: &mut TestRun, folder: &Path, evidence: &Evidence) {
        let has_printed = evidence.output.as_ref().is_none_or(|output| output.size > 0);
        let job = self.job(folder);
        let given = job.given_files.iter().chain(&job.executable.data_files).map(|(name, _)| name.as_path());
        let about_files = if has_printed {
            None
        } else {
            file_hint(self.kind, folder, &given.collect::<Vec<_>>(), &evidence.errors)
        };
        if let Some([sign, advice]) = about_files {
            run.add_phrase(". ", sign);
            run.add_phrase(": ", advice);
        } else if let Ok(executor) = self.decider.programs.executor() {
            run.message += executor.sandbox_hint(&evidence.errors);
        }
    }
}
