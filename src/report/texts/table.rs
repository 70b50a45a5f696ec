//! The texts that each language must have. A text that holds values is a function of them.

use olymp_base::locale::Locale;
use olymp_judge::{Doubt, Hint, Partial};
use olymp_problem::{Phrase, Verdict};

use crate::workflow::contest::{Reason, SuspectTest};

pub struct Texts {
    pub locale: Locale,

    // Numbers and units.
    pub decimal_sign: &'static str,
    pub seconds: &'static str,
    pub milliseconds: &'static str,
    pub bytes: fn(count: usize) -> String,
    pub kibibytes: &'static str,
    pub mebibytes: &'static str,
    pub default_limits: &'static str,
    pub default_time: &'static str,
    pub derived_time: &'static str,
    pub default_memory: &'static str,

    // The standings and the marks sheet.
    pub standings: &'static str,
    pub rank: &'static str,
    pub pupil: &'static str,
    pub total: &'static str,
    pub notes: &'static str,
    pub counts: fn(pupils: usize, problems: usize, solutions: usize) -> String,
    pub unchanged: fn(solutions: usize) -> String,
    pub weight: &'static str,
    pub no_handin: &'static str,
    pub set_by_coach: &'static str,
    pub not_judged: &'static str,
    pub source_not_used: &'static str,
    /// These two stand in a cell of the table, so each is one short word.
    pub coach_tag: &'static str,
    pub unused_tag: &'static str,
    pub protection_was_off: fn(names: &str) -> String,
    pub details: &'static str,
    pub details_are_secret: &'static str,
    pub back_to_table: &'static str,

    // The remarks under the standings.
    pub usual_mistakes: &'static str,
    pub changed_scores: &'static str,
    pub suspect_tests: &'static str,
    pub suspect_test: fn(test: &SuspectTest, output: &str) -> String,
    pub alike_sources: &'static str,
    pub in_other_version: fn(path: &str) -> String,
    pub in_place_of: fn(set: &str, judged: &str) -> String,
    pub unused_files: &'static str,
    pub unused_reason: fn(&Reason) -> String,

    // One pupil's result on one problem.
    pub verdict: &'static str,
    pub meaning: fn(Verdict) -> &'static str,
    pub partly: &'static str,
    pub partly_accepted: &'static str,
    pub points: &'static str,
    pub passed: &'static str,
    pub subtask: &'static str,
    /// olymp names some groups itself, and those names are translated.
    pub group_name: fn(name: &str) -> &str,
    pub needs_group: fn(name: &str) -> String,
    pub sum_of_subtasks: &'static str,
    pub weighted: fn(weight: &str, points: &str, score: &str) -> String,
    pub judged_result: &'static str,
    pub not_your_fault: &'static str,
    pub hint: fn(Hint) -> &'static str,
    pub compiler_messages: &'static str,
    pub message: &'static str,
    pub tests: &'static str,
    pub test: &'static str,
    pub partial: fn(cause: Partial, percent: &str) -> String,
    pub checker_says: &'static str,
    pub failed_secret_test: fn(number: usize, meaning: &str) -> String,
    pub no_example: &'static str,
    pub more_failures: fn(count: usize) -> String,
    pub does_not_count: &'static str,

    // One failed test, or a small input on which a solution fails.
    pub shrunk_to: fn(numbers: usize) -> String,
    pub example_is_no_test: &'static str,
    pub undecided: fn(&Doubt) -> String,
    pub doubt: fn(&Doubt) -> String,
    pub proves_nothing: &'static str,
    pub reason: &'static str,
    pub phrase: fn(&Phrase) -> String,
    /// It takes one of the English sentences that explain a crash.
    pub crash: fn(cause: &str) -> String,
    pub fault: &'static str,
    pub found_by_rerun: &'static str,
    pub place: &'static str,
    pub check: &'static str,
    pub purpose: &'static str,
    pub get_it: &'static str,
    pub input: &'static str,
    pub output: &'static str,
    pub right_answer: &'static str,
    pub jury_output: &'static str,
    pub standard_error: &'static str,
    pub empty: &'static str,
    pub dialogue: &'static str,
    pub jury: &'static str,
    pub program: &'static str,
    pub nothing_said: &'static str,
    pub lines_left_out: fn(count: usize) -> String,

    // Text that is not shown whole.
    pub cut: &'static str,
    pub from_line: fn(line: usize) -> String,
    pub from_byte: fn(byte: u64) -> String,
    pub in_all: fn(size: &str) -> String,
    pub only_the_start: &'static str,
    pub only_the_end: &'static str,
    pub only_both_ends: &'static str,
}
