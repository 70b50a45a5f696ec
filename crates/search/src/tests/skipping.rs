//! Which inputs say nothing about the solution, and when that is an error.

use std::collections::HashSet;

use super::fake::*;
use crate::*;

fn error(fake: &Fake, source: Listed) -> String {
    format!("{:#}", fake.search(vec![source], count(1000)).err().unwrap())
}

fn refusing_bad() -> Fake {
    Fake { validator: Some(Box::new(|input| input != "bad")), ..Fake::right() }
}

#[test]
fn a_guessed_input_that_is_illegal_or_not_made_is_skipped_and_counted() {
    let fake = refusing_bad();
    let coverage =
        fake.search(vec![Listed::words(Kind::Spec, "a bad broken bad b")], count(9)).unwrap().coverage;
    assert_eq!(fake.solved(), "a b");
    assert_eq!(
        coverage.skipped[&Obstacle::Illegal],
        (2, "input 1 of size 0: the input is not legal: refused".into())
    );
    assert_eq!(coverage.skipped[&Obstacle::NotMade].0, 1);
}

#[test]
fn a_promised_input_that_is_illegal_or_not_made_is_an_error() {
    let of = |words| error(&refusing_bad(), Listed::words(Kind::Generator, words));
    assert_eq!(of("a bad"), "input 1 of size 0: the input is not legal: refused");
    assert_eq!(of("broken"), "input 0 of size 0: the generator crashed");
}

#[test]
fn a_reference_that_always_fails_ends_the_search_early() {
    let fake = Fake { reference: Box::new(|_| None), ..Fake::wrong_if(|_| true) };
    let endless = Listed::new(Kind::Generator, schedule::of_generator(1), |at| at.seed.to_string());
    assert_eq!(
        error(&fake, endless),
        "no new input could be tried; input 0 of size 0: the reference crashed\n  input    1"
    );
    assert!(fake.solved().is_empty() && fake.calls.lock().unwrap().len() < 500);
}

#[test]
fn a_spec_that_makes_nothing_is_an_error_unless_it_is_a_draft() {
    let sources = || vec![Listed::words(Kind::Tests, "test"), Listed::words(Kind::Spec, "broken")];
    assert!(Fake::right().search(sources(), count(9)).is_ok());
    assert!(Fake::right().with_list_spec().search(sources(), count(9)).is_err());
}

#[test]
fn where_the_reference_is_too_slow_the_solution_still_runs_and_larger_sizes_are_still_answered() {
    let mut fake = Fake::right();
    fake.reference = Box::new(|input| Some(if numbers(input)[0] == 20 { 6 } else { 0 }));
    let coverage = fake.search(vec![Listed::lists(Kind::Spec, &[20, 30])], count(9)).unwrap().coverage;
    assert_eq!((coverage.tried(), coverage.unanswered), (2, 1));
    let promised = fake.search(vec![Listed::lists(Kind::Families, &[20])], count(9)).unwrap();
    assert_eq!(promised.coverage.unanswered, 0);
}

#[test]
fn after_four_slow_inputs_the_reference_is_spared_those_that_are_no_smaller() {
    let mut fake = Fake::right();
    fake.reference = Box::new(|input| Some(if [3, 20].contains(&numbers(input)[0]) { 200 } else { 0 }));
    let sizes = &[3, 3, 3, 3, 20, 20, 20, 20, 25, 19, 3];
    let coverage = fake.search(vec![Listed::lists(Kind::Spec, sizes)], seconds(1999)).unwrap().coverage;
    let calls = fake.calls.lock().unwrap();
    let asked = calls.iter().filter_map(|call| Some(numbers(call.strip_prefix("reference ")?)[0]));
    assert_eq!(asked.collect::<Vec<_>>(), [3, 3, 3, 3, 20, 20, 20, 20, 19, 3]);
    assert_eq!((coverage.tried(), coverage.unanswered), (11, 10));
}

#[test]
fn a_crash_on_a_large_legal_input_is_proved_even_if_the_reference_crashes_too() {
    let mut fake = Fake::new(|_| olymp_problem::Verdict::RuntimeError).with_list_spec();
    fake.reference = Box::new(|_| None);
    let finding =
        fake.search(vec![Listed::lists(Kind::Spec, &[3, 900])], seconds(99)).unwrap().finding.unwrap();
    // Without an answer, it could not be a test.
    assert!(fake.search(vec![Listed::lists(Kind::Spec, &[900])], count(9)).is_err());
    assert!(finding.failure.input.len() >= 1000);
}

#[test]
fn an_input_that_breaks_the_reference_is_not_blamed_on_the_solution() {
    let mut fake = Fake::wrong_if(|input| input == "odd");
    fake.reference = Box::new(|input| (input != "odd").then_some(0));
    let search = fake.search(vec![Listed::words(Kind::Generator, "a odd b")], count(9)).unwrap();
    assert!(search.finding.is_none());
    assert_eq!((search.coverage.tried(), search.coverage.skipped[&Obstacle::ReferenceFailed].0), (2, 1));
}

#[test]
fn a_guessed_input_that_has_passed_is_not_run_in_later_batches() {
    let same = |kind| Listed::new(kind, schedule::of_generator(1), |_| "same".into());
    let tried = |kind| Fake::right().search(vec![same(kind)], count(100)).unwrap().coverage.tried();
    assert_eq!((tried(Kind::Spec), tried(Kind::Generator)), (16, 100));
}

#[test]
fn a_secret_is_never_tried_however_it_is_spaced() {
    let fake = Fake::wrong_if(|input| numbers(input)[1] > 0).with_list_spec();
    let secret = HashSet::from([hash_of_tokens(b"1  1\r\n")]);
    let request = Request::new(vec![Box::new(Listed::lists(Kind::Spec, &[1, 2]))], count(9));
    let finding = run(&fake, Request { secret: Some(&secret), ..request }).unwrap().finding.unwrap();
    assert_eq!(text(&finding), "1\n2\n");
    assert!(!fake.calls.lock().unwrap().iter().any(|call| call.ends_with(" 1\n1\n")));
}

#[test]
fn with_no_answers_the_reference_is_not_run_and_the_inputs_count_as_unchecked() {
    let fake = Fake { answers: Answers::Missing, ..Fake::right() };
    let sources = vec![Listed::words(Kind::Tests, "test"), Listed::words(Kind::Spec, "a b")];
    assert_eq!(fake.search(sources, count(9)).unwrap().coverage.unchecked, 2);
    assert!(!fake.calls.lock().unwrap().iter().any(|call| call.starts_with("reference")));
}
