//! The texts in English. What the terminal also says is taken from the type that it describes.

use olymp_base::locale::Locale;
use olymp_base::text::counted;
use olymp_judge::{Doubt, Hint, Partial};
use olymp_problem::{Phrase, Verdict};

use super::table::Texts;
use crate::workflow::contest::Reason;

pub static TEXTS: Texts = Texts {
    locale: Locale::En,

    decimal_sign: ".",
    seconds: "s",
    milliseconds: "ms",
    bytes: |count| counted(count, "byte"),
    kibibytes: "KiB",
    mebibytes: "MiB",
    default_limits: "olymp's defaults",
    default_time: "the time is olymp's default",
    derived_time: "the time is derived",
    default_memory: "the memory is olymp's default",

    standings: "Standings",
    rank: "Rank",
    pupil: "Pupil",
    total: "Total",
    notes: "Notes",
    counts: |pupils, problems, solutions| {
        [counted(pupils, "pupil"), counted(problems, "problem"), counted(solutions, "solution")].join(", ")
    },
    unchanged: |solutions| format!("{solutions} unchanged, and not run again"),
    weight: "the problem's weight, which the points already include",
    no_handin: "no hand-in",
    set_by_coach: "Set by the coach",
    not_judged: "Not judged, through no fault of the pupil",
    source_not_used: "A source was handed in, but not used",
    coach_tag: "coach",
    unused_tag: "unused",
    protection_was_off: |names| {
        format!("Protection was off: {names}. The solutions were not fully confined.")
    },
    details: "Details",
    details_are_secret: "This part shows secret tests and every source, and it is not printed. To hand out the \
                         results, use --feedback.",
    back_to_table: "Back to the table",

    usual_mistakes: "Programs with a usual mistake",
    changed_scores: "Changed since last time",
    suspect_tests: "Tests that nearly all fail with the same output",
    suspect_test: |test, output| {
        format!(
            "test {}: {} of {} solutions print {output}; check its answer",
            test.name, test.agreeing, test.ran
        )
    },
    alike_sources: "The same but for names, spaces and comments",
    in_other_version: |path| format!("in {path}, which does not count"),
    in_place_of: |set, judged| format!("{set} in place of {judged}"),
    unused_files: "Files that were not used",
    unused_reason: Reason::to_string,

    verdict: "Verdict",
    meaning: Verdict::meaning,
    partly: "partly",
    partly_accepted: "partly accepted",
    points: "Points",
    passed: "Passed",
    subtask: "Subtask",
    group_name: |name| name,
    needs_group: |name| format!("needs {name}, which failed"),
    sum_of_subtasks: "In all",
    weighted: |weight, points, score| {
        format!("This problem has the weight {weight}, so its points count as {points} × {weight} = {score}.")
    },
    judged_result: "The judge's own result",
    not_your_fault: "olymp could not judge this solution in full. That is not your fault. Your points may be too \
                     low, so ask your coach to look at it.",
    hint: Hint::sentence,
    compiler_messages: "Compiler messages",
    message: "Message",
    tests: "Tests",
    test: "Test",
    partial: |cause, percent| match cause {
        Partial::ByChecker(_) => {
            format!("{percent}% of its points, because the checker found the answer only partly right.")
        }
        Partial::ByTime(_) => {
            format!("{percent}% of its points, because the program used over half of the time limit.")
        }
    },
    checker_says: "The checker says",
    failed_secret_test: |number, meaning| {
        format!("The program fails test {number}: {meaning}. That test is secret, so it is not shown.")
    },
    no_example: "olymp found no small example on which the program fails.",
    more_failures: |count| {
        format!(
            "Not shown here: {}. To see all of them, use olymp judge --html.",
            counted(count, "more failed test")
        )
    },
    does_not_count: "this version does not count",

    shrunk_to: |numbers| format!("Shrunk to {}", counted(numbers, "number")),
    example_is_no_test: "olymp made this small input to show the mistake. It is not one of the secret tests.",
    undecided: |doubt| format!("undecided: {}", doubt.summary()),
    doubt: Doubt::to_string,
    proves_nothing: "This example does not prove that the solution is wrong, and it does not change the points.",
    reason: "Reason",
    phrase: Phrase::to_string,
    crash: str::to_owned,
    fault: "Fault",
    found_by_rerun: "found by a rerun with --debug",
    place: "At",
    check: "Check",
    purpose: "Purpose",
    get_it: "Get it",
    input: "Input",
    output: "Output",
    right_answer: "A right answer",
    jury_output: "The jury's output",
    standard_error: "Standard error",
    empty: "empty",
    dialogue: "Dialogue",
    jury: "jury",
    program: "program",
    nothing_said: "neither side said anything",
    lines_left_out: |count| format!("{} left out", counted(count, "line")),

    cut: "cut",
    from_line: |line| format!("from line {line}"),
    from_byte: |byte| format!("byte {byte}"),
    in_all: |size| format!("{size} in all"),
    only_the_start: "cut: only the start is shown",
    only_the_end: "cut: only the end is shown",
    only_both_ends: "cut: the middle is left out",
};
