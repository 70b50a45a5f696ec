//! What the page tells of one failure.

use crate::report::cells::{extent, memory, preview_text, time};
use crate::report::{doubt, fault};
use olymp_base::text::{counted, one_line, printable};
use olymp_judge::{Counterexample, Evidence, Preview, TestResult};
use olymp_problem::Verdict;

pub(super) struct Failure {
    /// An undecided example has the verdict `Skipped`, and says here what is in doubt.
    pub verdict: Verdict,
    pub meaning: String,
    pub doubt: String,
    pub title: String,
    pub usage: String,
    pub reason: String,
    pub purpose: String,
    pub files: Vec<File>,
    pub errors: String,
    pub recipe: String,
}

pub(super) struct File {
    pub label: &'static str,
    /// Says so if `text` is not the whole file, or is empty.
    pub extent: String,
    pub text: String,
}

impl Failure {
    pub fn shrunk(example: &Counterexample) -> Failure {
        let title = format!("Shrunk to {}", counted(example.numbers, "number"));
        let Some(doubt) = example.doubts.first() else {
            return Failure::new(example.verdict, title, &example.message, &example.evidence);
        };
        Failure {
            meaning: format!("undecided: {}", doubt.summary()),
            doubt: printable(&doubt.to_string()),
            files: File::all(&example.evidence, "The jury's output"),
            ..Failure::new(Verdict::Skipped, title, doubt::reason(example, doubt), &example.evidence)
        }
    }

    pub fn of_test(test: &TestResult) -> Failure {
        let (title, none) = (format!("Test {}", one_line(&test.name)), Evidence::default());
        Failure {
            usage: usage(test),
            purpose: printable(test.purpose.as_deref().unwrap_or_default()),
            ..Failure::new(test.verdict, title, &test.message, test.evidence.as_deref().unwrap_or(&none))
        }
    }

    fn new(verdict: Verdict, title: String, reason: &str, evidence: &Evidence) -> Failure {
        Failure {
            verdict,
            meaning: verdict.meaning().into(),
            doubt: String::new(),
            title,
            usage: String::new(),
            reason: printable(&fault::after(reason, evidence.fault.as_ref())),
            purpose: String::new(),
            files: File::all(evidence, "A right answer"),
            errors: printable(&evidence.errors),
            recipe: one_line(evidence.recipe.as_deref().unwrap_or_default()),
        }
    }
}

impl File {
    fn all(evidence: &Evidence, answer_label: &'static str) -> Vec<File> {
        let files =
            [("Input", &evidence.input), ("Output", &evidence.output), (answer_label, &evidence.answer)];
        files.into_iter().filter_map(|(label, file)| Some(File::new(label, file.as_ref()?))).collect()
    }

    fn new(label: &'static str, preview: &Preview) -> File {
        let extent = match preview.size {
            0 => "empty".into(),
            _ if preview.is_whole() => String::new(),
            _ => extent(preview),
        };
        File { label, extent, text: preview_text(preview) }
    }
}

/// Such as `3 ms, 1.5 MiB`; empty for a test that did not run.
pub(super) fn usage(test: &TestResult) -> String {
    let parts = [time(test.cpu_ms), memory(test.memory_kib)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}
