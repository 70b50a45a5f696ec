//! The page with users' text wherever it can go, and the geometry of its plots.

use std::time::Duration;

use super::plot::Plot;
use super::render;
use crate::report::texts::texts;
use olymp_base::locale::Locale;
use olymp_judge::{
    Counterexample, Evidence, GroupResult, Preview, Report, SolutionResult, Tally, TestResult,
};
use olymp_problem::Verdict;

/// A report with `text` wherever a user can put some.
fn report(text: &str) -> Report {
    let file = Some(Preview { bytes: text.into(), size: text.len() as u64, ..Preview::default() });
    let (input, output, answer) = (file.clone(), file.clone(), file);
    let evidence = Evidence {
        input,
        output,
        answer,
        errors: text.into(),
        recipe: Some(text.into()),
        ..Evidence::default()
    };
    let (verdict, time_limit) = (Verdict::WrongAnswer, Duration::from_secs(1));
    let test = |cpu_ms| TestResult {
        name: format!("{text}/{text}"),
        verdict,
        cpu_ms: Some(cpu_ms),
        wall_ms: None,
        memory_kib: None,
        message: text.into(),
        phrases: Vec::new(),
        partial: None,
        purpose: Some(text.into()),
        evidence: Some(Box::new(evidence.clone())),
        whole_message: None,
        is_sample: false,
    };
    let (score, max_score, tally) = (None, None, Tally::default());
    let solution = |folder: &str| SolutionResult {
        path: format!("{folder}/{text}"),
        language: text.into(),
        verdict,
        score,
        max_score,
        message: text.into(),
        time_limit,
        groups: vec![GroupResult {
            name: text.into(),
            verdict,
            score,
            max_score,
            message: text.into(),
            failed_need: None,
            has_subgroups: false,
            tally,
        }],
        tests: [0, 1000, 1500].map(test).into(),
        grade: verdict,
        finding: olymp_judge::Finding::AsDeclared,
        hint: None,
        can_read_grader: false,
        shrunk: Some(Counterexample {
            verdict,
            message: text.into(),
            phrases: Vec::new(),
            numbers: 3,
            doubts: Vec::new(),
            evidence: evidence.clone(),
        }),
    };
    Report {
        schema: 1,
        from_statement: Vec::new(),
        problem: text.into(),
        limits: olymp_problem::Limits::default(),
        missing_protections: Vec::new(),
        narrowed: false,
        solutions: vec![solution(text), solution("other")],
    }
}

#[test]
fn users_text_adds_no_markup_and_no_control_character() {
    let markup = |page: &str| page.matches(['<', '>', '"', '\'']).collect::<String>();
    let page = render(&report("<img src=\"x\" alt='y'>&lt;\x1b[2J\u{202e}")).unwrap();
    assert_eq!(markup(&page), markup(&render(&report("plain")).unwrap()));
    assert!(page.contains("\\x1b[2J\\u{202e}"));
    assert!(!page.contains(['\x1b', '\u{202e}']) && !page.contains("&lt;"));
}

#[test]
fn the_shrunk_failure_comes_first() {
    let page = render(&report("t")).unwrap();
    assert!(page.find("Shrunk to 3 numbers").unwrap() < page.find("Test t/t").unwrap());
}

#[test]
fn a_bar_passes_the_limit_only_if_its_test_did() {
    let plot = Plot::of_time(&report("t").solutions[0], texts(Locale::En));
    let [idle, exact, slow] = &plot.bars[..] else { panic!("a bar for each test") };
    assert!(idle.height > 0.0 && idle.y > plot.limit.y);
    assert_eq!(exact.y, plot.limit.y);
    assert!((0.0..plot.limit.y).contains(&slow.y));
}
