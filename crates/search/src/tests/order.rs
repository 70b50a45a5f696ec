//! Which inputs are tried, in which order, and until when.

use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};

use olymp_problem::Verdict;

use super::fake::*;
use crate::schedule::Sizes;
use crate::*;

fn endless(kind: Kind, word: &'static str) -> Listed {
    Listed::new(kind, schedule::of_generator(1), move |at| format!("{word}{}", at.seed))
}

#[test]
fn an_input_is_validated_then_answered_then_solved_and_a_stored_test_keeps_its_answer() {
    let fake = Fake::right();
    fake.search(vec![Listed::words(Kind::Generator, "a"), Listed::words(Kind::Tests, "test")], count(9))
        .unwrap();
    let expected = ["validator test", "solution test", "validator a", "reference a", "solution a"];
    assert_eq!(*fake.calls.lock().unwrap(), expected);
}

#[test]
fn the_tests_come_first_and_the_other_sources_take_turns() {
    let fake = Fake::right();
    let sources = vec![
        Listed::words(Kind::Generator, "a b"),
        endless(Kind::Spec, "s"),
        Listed::words(Kind::Tests, "x y"),
    ];
    let coverage = fake.search(sources, count(8)).unwrap().coverage;
    assert_eq!(fake.solved(), "x y s1 s2 a s3 s4 b");
    assert_eq!((coverage.tried(), coverage.new, coverage.sources["the spec"]), (8, 6, 4));
}

#[test]
fn a_command_has_one_turn_for_a_hundred_other_inputs_unless_it_is_alone() {
    let fake = Fake::right();
    fake.search(vec![endless(Kind::Commands, "c"), endless(Kind::Spec, "s")], count(203)).unwrap();
    assert!(fake.solved().starts_with("s1 ") && fake.solved().ends_with(" s201"));
    assert_eq!(fake.solved().matches('c').count(), 2);
    let alone = Fake::right();
    alone.search(vec![endless(Kind::Commands, "c")], count(3)).unwrap();
    assert_eq!(alone.solved(), "c1 c2 c3");
}

#[test]
fn the_time_and_ctrl_c_each_end_a_search() {
    let tried =
        |fake: Fake, budget| fake.search(vec![endless(Kind::Spec, "s")], budget).unwrap().coverage.tried();
    assert_eq!(tried(Fake::right(), seconds(21)), 21);
    assert_eq!(tried(Fake { interrupted_at: 5, ..Fake::right() }, count(100)), 5);
}

#[test]
fn the_first_failure_in_order_counts_even_if_a_later_one_ends_first() {
    let (later_has_failed, wait) = channel();
    let wait = Mutex::new(wait);
    let mut fake = Fake::wrong_if(move |input| {
        match input {
            "first" => wait.lock().unwrap().recv().unwrap(),
            _ => later_has_failed.send(()).unwrap(),
        }
        true
    });
    fake.jobs = 2;
    let search = fake.search(vec![Listed::words(Kind::Given, "first later")], count(9)).unwrap();
    assert_eq!((text(&search.finding.unwrap()), search.coverage.tried()), ("first", 1));
}

#[test]
fn a_source_hears_the_same_things_in_the_same_order_whatever_the_jobs() {
    for jobs in [1, 2, 8] {
        let mut fake = Fake::wrong_if(|input| numbers(input)[0] == 4);
        fake.validator = Some(Box::new(|input| numbers(input)[0] != 2));
        (fake.jobs, fake.answers) = (jobs, Answers::Missing);
        let source = Listed::lists(Kind::Spec, &[1, 2, 3, 4, 5]);
        let heard = Arc::clone(&source.heard);
        fake.search(vec![source], count(9)).unwrap();
        let expected = ["1 passed in 2", "2 skipped", "3 passed in 4", "4 failed", "5 skipped"];
        assert_eq!(*heard.lock().unwrap(), expected);
    }
}

#[test]
fn a_failure_that_a_busy_machine_may_have_caused_is_run_again() {
    let (mut fake, runs) = (Fake::right(), Mutex::new(0));
    fake.solution = Box::new(move |input| {
        let mut runs = runs.lock().unwrap();
        *runs += 1;
        match *runs {
            1 => olymp_judge::TestRun { is_doubtful: true, ..run_of(Verdict::TimeLimit, input) },
            _ => run_of(Verdict::Accepted, input),
        }
    });
    assert!(fake.search(vec![Listed::words(Kind::Generator, "a b")], count(9)).unwrap().finding.is_none());
    assert_eq!(fake.solved(), "a b a");
}

#[test]
fn a_schedule_keeps_to_the_wanted_sizes_and_starts_the_largest_with_attacks() {
    assert!(schedule::of_spec(8, 1).take(500).all(|attempt| attempt.size <= 8));
    let largest = schedule::of_families(vec![false, true], 500, Sizes::Largest, 1).take(2);
    assert_eq!(
        largest.map(|attempt| (attempt.index, attempt.size)).collect::<Vec<_>>(),
        [(1, 500), (0, 500)]
    );
}
