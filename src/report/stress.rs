//! The result of `stress`, for a terminal and as JSON.

use std::path::PathBuf;
use std::time::Duration;

use olymp_base::text::{aligned_columns, counted, cut, one_line, printable};
use olymp_judge::Doubt;
use olymp_problem::Verdict;
use olymp_search::{
    Coverage, Finding, Growth, INPUT_LABEL, Obstacle, Search, Showing, Shrinking, count_tokens,
};
use serde_json::json;

use super::doubt;
use super::evidence::counterexample;
use super::style::{code, coloured, labelled, prose};
use super::terminal::not_compiled;
use crate::workflow::stress::{Saved, Searched, Stressed};

const ONLY_WITH_CHECKS: &str = "Only the checks of --debug show this. The normal build did not fail here, but it may \
                                fail with another compiler. To look for other failures only, give --no-debug.";

pub fn render(stressed: &Stressed) -> String {
    let searched = match stressed {
        Stressed::NotCompiled(said) => return not_compiled(said),
        Stressed::Searched(searched) => searched,
    };
    let Search { coverage, finding, undecided } = &searched.search;
    let mut parts = Vec::new();
    if let Some(finding) = finding {
        let example = finding.failure.counterexample();
        let (verdict, numbers) = (example.verdict, counted(example.numbers, "number"));
        let is_hidden = finding.failure.showing == Showing::OnlyWithChecks;
        let meaning = if is_hidden { "undefined behaviour" } else { verdict.meaning() };
        let mut text = format!("{} {meaning} on {numbers}\n", code(verdict));
        text += &(counterexample(&example) + &history(finding, coverage));
        parts.push(text + &prose("saved", &saved(searched).map(where_saved).unwrap_or_default()));
    }
    if let Some(undecided) = undecided {
        let first = &undecided.failure.doubts[0];
        let mut text = doubt::render(&undecided.failure.counterexample(), first);
        let (problem, statement) = (searched.own_folder.as_deref(), searched.statement.as_deref());
        text += &doubt::advice(first, doubt::Names { problem, statement });
        if finding.is_none() {
            text += &history(undecided, coverage);
        }
        let path = saved_undecided(searched).map(|path| format!("{}, which is not a test", path.display()));
        parts.push(text + &prose("saved", &path.unwrap_or_default()));
    }
    if parts.is_empty() { nothing_found(searched) } else { parts.join("\n") }
}

pub fn json(stressed: &Stressed) -> String {
    let mut report =
        json!({"schema": 1, "inputs": 0, "found": false, "verdict": null, "saved": null, "undecided": null});
    let Stressed::Searched(searched) = stressed else {
        report["verdict"] = json!(Verdict::CompileError);
        return format!("{report:#}\n");
    };
    let Search { coverage, finding, undecided } = &searched.search;
    report["inputs"] = json!(coverage.tried());
    if let Some(example) = finding.as_ref().map(|finding| finding.failure.counterexample()) {
        report["found"] = json!(true);
        report["verdict"] = json!(example.verdict);
        report["saved"] = json!(saved(searched).map(|saved| saved.input.to_string_lossy()));
        if let Some(fault) = example.evidence.fault {
            report["fault"] = json!(fault);
        }
    }
    if let Some(undecided) = undecided {
        let doubts: Vec<String> = undecided.failure.doubts.iter().map(Doubt::to_string).collect();
        let saved = saved_undecided(searched).map(|path| path.to_string_lossy());
        report["undecided"] = json!({"saved": saved, "doubts": doubts});
    }
    format!("{report:#}\n")
}

fn saved(searched: &Searched) -> Option<&Saved> {
    searched.saved.as_ref()?.as_ref().ok()
}

fn saved_undecided(searched: &Searched) -> Option<&PathBuf> {
    searched.saved_undecided.as_ref()?.as_ref().ok()
}

fn nothing_found(searched: &Searched) -> String {
    let (coverage, seconds) = (&searched.search.coverage, searched.elapsed.as_secs_f64());
    let (tried, largest) = (counted(coverage.tried(), "input"), counted(coverage.largest, "number"));
    let headline = coloured(Verdict::Accepted, "No counter-example");
    let mut text =
        format!("{headline} in {tried} of up to {largest}, in {seconds:.1} s\n{}", what_was_tried(coverage));
    if !searched.guessed_limits.is_empty() {
        text += &prose("guessed", "olymp only guessed these limits, and tried nothing larger:");
        text.extend(searched.guessed_limits.iter().map(|limit| prose("", limit)));
        if searched.own_folder.is_some() {
            text += &prose("", "Write the real limits in input.spec, or add statement.md.");
        } else {
            text += &prose("", "To try larger inputs, give --statement FILE or --generator COMMAND.");
        }
    }
    text
}

/// Says how the input was found and made small.
fn history(finding: &Finding, coverage: &Coverage) -> String {
    let mut text = prose("purpose", finding.purpose.as_deref().unwrap_or_default());
    if finding.failure.showing == Showing::OnlyWithChecks {
        text += &prose("note", ONLY_WITH_CHECKS);
    }
    text += &prose("found", &format!("after {}: {}", counted(coverage.tried(), "input"), finding.origin));
    text += &prose("shrunk", &shrinking(finding, count_tokens(&finding.failure.input)));
    text + &labelled("growth", &growth(&finding.growth))
}

fn where_saved(saved: &Saved) -> String {
    let input = saved.input.display();
    match &saved.test {
        None => input.to_string(),
        Some(test) if *test == saved.input => format!("{input}, which `judge` now runs"),
        Some(test) => format!("{input}, and for `judge` as {}", test.display()),
    }
}

fn what_was_tried(coverage: &Coverage) -> String {
    let sources: Vec<String> =
        coverage.sources.iter().map(|(source, count)| format!("{count} from {source}")).collect();
    let without_answers = |count, ending: &str| {
        prose(
            "note",
            &format!("{} could show only a crash or a broken limit{ending}", counted(count, "input")),
        )
    };
    let mut text = prose("tried", &sources.join(", "));
    if coverage.unchecked > 0 {
        text += &without_answers(coverage.unchecked, "; give --reference to check outputs");
    }
    if coverage.with_checks > 0 {
        text += &prose("", &format!("{} of them also ran with the checks of --debug", coverage.with_checks));
    }
    if coverage.unanswered > 0 {
        text += &without_answers(coverage.unanswered, ", as the reference was too slow");
    }
    if let Some((cpu, origin)) = &coverage.slowest {
        text += &prose("slowest", &format!("{} ms, on {origin}", cpu.as_millis()));
    }
    for (obstacle, (count, first)) in &coverage.skipped {
        let which = match obstacle {
            Obstacle::ReferenceFailed => "on which the reference failed",
            Obstacle::NotMade => "that could not be made",
            Obstacle::Illegal => "that the validator refused",
        };
        let (cause, input) = first.split_at(first.rfind(INPUT_LABEL).unwrap_or(first.len()));
        let (count, example) = (counted(*count, "input"), cause.lines().next().unwrap_or_default());
        let last_words = cause.lines().skip(1).last().map_or(String::new(), |last| format!(" ... {last}"));
        text += &prose(
            "skipped",
            &cut(&one_line(&format!("{count} {which}, such as {example}{last_words}")), 400),
        );
        text.extend(input.lines().map(|line| printable(line) + "\n"));
    }
    text
}

fn shrinking(finding: &Finding, numbers: usize) -> String {
    let from = counted(finding.found_tokens, "number");
    match finding.shrinking {
        Shrinking::Finished if numbers == finding.found_tokens => String::new(),
        Shrinking::Finished => format!("from {from}"),
        Shrinking::HeldBack if numbers == finding.found_tokens => {
            "no. Smaller inputs fail too, but they may be illegal".into()
        }
        Shrinking::HeldBack => format!("from {from}. Smaller inputs fail too, but they may be illegal"),
        Shrinking::Unfinished if numbers == finding.found_tokens => {
            "no, the time ended. A longer --duration may make the input smaller".into()
        }
        Shrinking::Unfinished => {
            format!("from {from}, until the time ended. A longer --duration may make it smaller")
        }
        Shrinking::NotTried if !finding.growth.is_empty() => String::new(),
        Shrinking::NotTried => {
            "no. This is the smallest failure that olymp saw. To shrink it, olymp needs a \
             reference, and an input.spec or --validator"
                .into()
        }
    }
}

fn growth(points: &[Growth]) -> Vec<String> {
    let row = |point: &Growth| {
        let bound = if point.was_stopped { "over " } else { "" };
        vec![format!("size {}", point.size), format!("{bound}{} ms", point.cpu.as_millis())]
    };
    let mut lines: Vec<String> =
        aligned_columns(&points.iter().map(row).collect::<Vec<_>>(), |column| column == 1)
            .lines()
            .map(Into::into)
            .collect();
    lines.extend(growth_summary(points));
    lines
}

fn growth_summary(points: &[Growth]) -> Option<String> {
    let ratio = |from: &Growth, to: &Growth| to.cpu.div_duration_f64(from.cpu.max(Duration::from_millis(1)));
    // Shorter runs are mostly start-up, and a single step is mostly noise.
    let long_runs: Vec<&Growth> =
        points.iter().filter(|point| !point.was_stopped && point.cpu.as_millis() >= 15).collect();
    let average = match long_runs[..] {
        [first, .., last] => Some(ratio(first, last).powf(1.0 / (long_runs.len() - 1) as f64)),
        _ => None,
    };
    // A stopped run's time is only a lower bound, which tells something if it is a jump.
    if let [.., before, stopped] = points
        && stopped.was_stopped
        && average.is_none_or(|average| ratio(before, stopped) > 1.5 * average)
    {
        return Some(format!("the last doubling took over {:.1} times as long", ratio(before, stopped)));
    }
    average.map(|factor| format!("twice the size took {factor:.1} times as long (linear is 2, quadratic 4)"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(times_ms: &[u64]) -> String {
        let point = |&ms: &u64| Growth { size: 0, cpu: Duration::from_millis(ms), was_stopped: ms >= 3000 };
        growth_summary(&times_ms.iter().map(point).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn skipped_inputs_are_counted_with_the_first_cause() {
        let mut coverage = Coverage::default();
        coverage.skipped.insert(Obstacle::ReferenceFailed, (2, "seed 1: it crashed".into()));
        assert!(what_was_tried(&coverage).contains("2 inputs on which the reference failed, such as seed 1"));
    }

    #[test]
    fn a_jump_to_a_stopped_run_is_not_averaged_away() {
        assert_eq!(summary(&[15, 30, 60, 3000]), "the last doubling took over 50.0 times as long");
        assert!(summary(&[100, 400, 1600, 3000]).starts_with("twice the size took 4.0 times"));
    }
}
