//! The result of `stress`, for a terminal and as JSON.

use std::time::Duration;

use super::style::{code, coloured, labelled, prose};
use super::terminal::{counterexample, not_compiled};
use crate::workflow::stress::{Saved, Stressed};
use olymp_base::text::{aligned_columns, counted, cut, one_line};
use olymp_problem::Verdict;
use olymp_search::{Coverage, Finding, Growth, Obstacle, Search, Shrinking};

pub fn render(stressed: &Stressed) -> String {
    match stressed {
        Stressed::NotCompiled(said) => not_compiled(said),
        Stressed::Searched { search, elapsed, saved } => {
            searched(search, elapsed.as_secs_f64(), saved.iter().flatten().next())
        }
    }
}

pub fn json(stressed: &Stressed) -> String {
    let (inputs, verdict, saved) = match stressed {
        Stressed::NotCompiled(_) => (0, Some(Verdict::CompileError), None),
        Stressed::Searched { search, saved, .. } => {
            let verdict = search.finding.as_ref().map(|finding| finding.failure.run.verdict);
            (search.coverage.tried(), verdict, saved.iter().flatten().next())
        }
    };
    let mut report = serde_json::json!({
        "schema": 1,
        "inputs": inputs,
        "found": verdict.is_some_and(|verdict| verdict != Verdict::CompileError),
        "verdict": verdict,
        "saved": saved.map(|saved| saved.input.to_string_lossy()),
    });
    if let Stressed::Searched { search, .. } = stressed
        && let Some(fault) =
            search.finding.as_ref().and_then(|finding| finding.failure.counterexample().evidence.fault)
    {
        report["fault"] = serde_json::json!(fault);
    }
    format!("{report:#}\n")
}

fn searched(search: &Search, seconds: f64, saved: Option<&Saved>) -> String {
    let tried = counted(search.coverage.tried(), "input");
    let Some(finding) = &search.finding else {
        let (headline, largest) =
            (coloured(Verdict::Accepted, "No counter-example"), counted(search.coverage.largest, "number"));
        return format!(
            "{headline} in {tried} of up to {largest}, in {seconds:.1} s\n{}",
            covered(&search.coverage)
        );
    };
    let example = finding.failure.counterexample();
    let mut text = format!(
        "{} {} on {}\n",
        code(example.verdict),
        example.verdict.meaning(),
        counted(example.numbers, "number")
    );
    text += &counterexample(&example);
    text += &prose("purpose", finding.purpose.as_deref().unwrap_or_default());
    text += &prose("found", &format!("after {tried}: {}", finding.origin));
    text += &prose("shrunk", &shrinking(finding, example.numbers));
    text += &labelled("growth", &growth(&finding.growth));
    text + &prose("saved", &saved.map(whereabouts).unwrap_or_default())
}

fn whereabouts(saved: &Saved) -> String {
    let input = saved.input.display();
    match &saved.test {
        None => input.to_string(),
        Some(test) if *test == saved.input => format!("{input}, which `judge` now runs"),
        Some(test) => format!("{input}, and for `judge` as {}", test.display()),
    }
}

fn covered(coverage: &Coverage) -> String {
    let sources: Vec<String> =
        coverage.sources.iter().map(|(source, count)| format!("{count} from {source}")).collect();
    let mut text = prose("tried", &sources.join(", "));
    if coverage.unchecked > 0 {
        let unchecked = counted(coverage.unchecked, "input");
        text += &prose(
            "note",
            &format!(
                "{unchecked} could show only a crash or a broken limit; give --reference to check outputs"
            ),
        );
    }
    if let Some((cpu, origin)) = &coverage.slowest {
        text += &prose("slowest", &format!("{} ms, on {origin}", cpu.as_millis()));
    }
    for (obstacle, (count, first)) in &coverage.skipped {
        let which = match obstacle {
            Obstacle::ReferenceFailed => "on which the reference failed",
            Obstacle::NotMade => "that could not be made",
            Obstacle::Illegal => "that the validator refused",
            Obstacle::ReferenceTooSlow => "on which the reference was too slow, and all of a larger size",
        };
        let (count, example) = (counted(*count, "input"), first.lines().next().unwrap_or_default());
        let last_words = first.lines().skip(1).last().map_or(String::new(), |last| format!(" ... {last}"));
        text += &prose(
            "skipped",
            &cut(&one_line(&format!("{count} {which}, such as {example}{last_words}")), 400),
        );
    }
    text
}

fn shrinking(finding: &Finding, numbers: usize) -> String {
    let from = counted(finding.found_tokens, "number");
    match finding.shrinking {
        Shrinking::Finished if numbers == finding.found_tokens => String::new(),
        Shrinking::Finished => format!("from {from}"),
        Shrinking::Unfinished => format!("from {from}, but not to the end; a longer --duration may go further"),
        Shrinking::NotTried if !finding.growth.is_empty() => String::new(),
        Shrinking::NotTried => "not at all: that takes a reference, and without --validator or an input.spec olymp cannot know what is legal; this is the smallest failure seen".into(),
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
    let telling: Vec<&Growth> =
        points.iter().filter(|point| !point.was_stopped && point.cpu.as_millis() >= 15).collect();
    let average = match telling[..] {
        [first, .., last] => Some(ratio(first, last).powf(1.0 / (telling.len() - 1) as f64)),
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
        assert!(covered(&coverage).contains("2 inputs on which the reference failed, such as seed 1"));
    }

    #[test]
    fn a_jump_to_a_stopped_run_is_not_averaged_away() {
        assert_eq!(summary(&[15, 30, 60, 3000]), "the last doubling took over 50.0 times as long");
        assert!(summary(&[100, 400, 1600, 3000]).starts_with("twice the size took 4.0 times"));
    }
}
