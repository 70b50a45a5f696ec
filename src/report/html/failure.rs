//! What a page tells of one test that failed or lost points, or of a small input on which a solution fails.

use olymp_base::text::{one_line, printable};
use olymp_judge::{Counterexample, Evidence, Partial, TestResult};
use olymp_problem::Verdict;

use super::badge::{Badge, percent};
use super::excerpt::{Excerpt, Turn};
use crate::report::doubt;
use crate::report::texts::Texts;

pub(super) struct Failure {
    pub badge: Badge,
    pub title: String,
    pub meaning: String,
    /// The test's number, its time and its memory.
    pub figures: String,
    /// A sentence that goes before all else.
    pub preface: &'static str,
    pub facts: Vec<Fact>,
    /// A command that prints the input.
    pub recipe: String,
    pub files: Vec<Excerpt>,
    pub dialogue: Vec<Turn>,
    pub errors: Option<Excerpt>,
    pub is_open: bool,
}

pub(super) struct Fact {
    pub label: &'static str,
    pub text: String,
}

impl Failure {
    pub fn of_example(example: &Counterexample, texts: &Texts) -> Failure {
        let (title, evidence) = ((texts.shrunk_to)(example.numbers), &example.evidence);
        let Some(doubt) = example.doubts.first() else {
            let reason = texts.translate(&example.message, &example.phrases);
            return Failure::new(Badge::new(example.verdict, texts), title, &reason, evidence, texts);
        };
        // An undecided example must not show its verdict, nor call the jury's output right.
        let reason = texts.translate(doubt::reason(example, doubt), &example.phrases);
        let mut failure = Failure::new(Badge::new(Verdict::Skipped, texts), title, &reason, evidence, texts);
        failure.meaning = (texts.undecided)(doubt);
        failure.preface = texts.proves_nothing;
        failure.files = files(evidence, texts.jury_output, texts);
        failure.add_fact(texts.check, &(texts.doubt)(doubt));
        failure
    }

    /// The `number` is the test's place among all the tests, from 1.
    pub fn of_test(test: &TestResult, number: usize, texts: &Texts) -> Failure {
        let no_evidence = Evidence::default();
        let evidence = test.evidence.as_deref().unwrap_or(&no_evidence);
        let reason = match test.partial {
            Some(partial) => why_partial(test, partial, texts),
            None => texts.translate(&test.message, &test.phrases),
        };
        let title = format!("{} {}", texts.test, one_line(&test.name));
        let mut failure = Failure::new(Badge::of_test(test, texts), title, &reason, evidence, texts);
        failure.figures = format!("#{number}, {}", texts.usage(test)).trim_end_matches(", ").into();
        failure.add_fact(texts.purpose, test.purpose.as_deref().unwrap_or_default());
        failure
    }

    fn new(badge: Badge, title: String, reason: &str, evidence: &Evidence, texts: &Texts) -> Failure {
        let mut failure = Failure {
            meaning: badge.meaning.into(),
            badge,
            title,
            figures: String::new(),
            preface: "",
            facts: Vec::new(),
            recipe: one_line(evidence.recipe.as_deref().unwrap_or_default()),
            files: files(evidence, texts.right_answer, texts),
            dialogue: evidence.dialogue.as_ref().map_or(Vec::new(), |dialogue| Turn::all(dialogue, texts)),
            errors: Excerpt::of_messages(texts.standard_error, &evidence.errors, texts),
            is_open: false,
        };
        let Some(fault) = &evidence.fault else {
            failure.add_fact(texts.reason, reason);
            return failure;
        };
        let cause = (texts.crash)(&fault.cause);
        failure.add_fact(texts.reason, &reason.replacen(&fault.cause, &cause, 1));
        if !reason.contains(&fault.cause) {
            let how = if fault.from_rerun { format!(" ({})", texts.found_by_rerun) } else { String::new() };
            failure.add_fact(texts.fault, &format!("{cause}{how}"));
        }
        if let Some(place) = &fault.place {
            failure.add_fact(texts.place, &format!("{}:{}\n{}", place.file, place.line, place.source));
        }
        failure
    }

    fn add_fact(&mut self, label: &'static str, text: &str) {
        if !text.is_empty() {
            self.facts.push(Fact { label, text: printable(text) });
        }
    }
}

/// Gives the share and the reason in olymp's words, and then the checker's message if the result has it.
pub(super) fn why_partial(test: &TestResult, partial: Partial, texts: &Texts) -> String {
    let why = (texts.partial)(partial, &percent(partial.share(), texts));
    match partial {
        Partial::ByChecker(_) if !test.message.is_empty() => {
            format!("{why} {}: {}", texts.checker_says, printable(&test.message))
        }
        _ => why,
    }
}

fn files(evidence: &Evidence, answer_label: &'static str, texts: &Texts) -> Vec<Excerpt> {
    let (output, answer) = (evidence.output.as_ref(), evidence.answer.as_ref());
    let mut files = Vec::new();
    files.extend(evidence.input.as_ref().map(|file| Excerpt::of_file(texts.input, file, None, texts)));
    files.extend(output.map(|file| Excerpt::of_file(texts.output, file, answer, texts)));
    files.extend(answer.map(|file| Excerpt::of_file(answer_label, file, output, texts)));
    files
}
