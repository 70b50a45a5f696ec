//! What happens after the first failure: the look for a smaller one, shrinking and growth.

use olymp_problem::Verdict;

use super::fake::*;
use crate::*;

fn find(fake: &Fake, source: Listed, budget: Budget) -> Finding {
    fake.search(vec![source], budget).unwrap().finding.unwrap()
}

fn given(input: String) -> Listed {
    Listed::new(Kind::Given, schedule::once_each(vec![0]), move |_| input.clone())
}

fn slow_above(length: i64) -> Fake {
    Fake::new(move |input| if numbers(input)[0] > length { Verdict::TimeLimit } else { Verdict::Accepted })
        .with_list_spec()
}

#[test]
fn a_smaller_size_of_the_same_source_is_found_and_then_shrunk() {
    let fake = Fake::wrong_if(|input| numbers(input)[0] >= 5).with_list_spec();
    let finding = find(&fake, Listed::lists(Kind::Families, &[1000]), count(9));
    assert_eq!((&finding.origin[..], finding.found_tokens), ("input 0 of size 6", 7));
    assert_eq!((text(&finding), finding.shrinking), ("5\n0 0 0 0 0\n", Shrinking::Finished));
    assert_eq!(finding.failure.answer.unwrap(), b"answer to 5\n0 0 0 0 0\n");
}

#[test]
fn a_failure_of_another_kind_is_no_step() {
    let verdict =
        |input: &str| if numbers(input)[0] >= 3 { Verdict::WrongAnswer } else { Verdict::RuntimeError };
    let finding = find(&Fake::new(verdict).with_list_spec(), Listed::lists(Kind::Families, &[50]), count(9));
    assert_eq!((text(&finding), finding.failure.run.verdict), ("3\n0 0 0\n", Verdict::WrongAnswer));
}

#[test]
fn with_nothing_to_say_what_is_legal_the_smallest_of_some_more_seeds_is_kept() {
    let length = |seed| match seed {
        100 => 7,
        300 => 2,
        _ => 50,
    };
    let generator =
        Listed::new(Kind::Generator, schedule::of_generator(1), move |at| list(length(at.seed), 1));
    let finding = find(&Fake::wrong_if(|_| true), generator, seconds(1000));
    assert_eq!((text(&finding), finding.shrinking), (&list(7, 1)[..], Shrinking::NotTried));
}

#[test]
fn a_draft_guides_shrinking_and_so_does_a_validator() {
    let (fake, draft) = (Fake::wrong_if(|_| true), list_draft(""));
    let request =
        Request { draft: Some(&draft), ..Request::new(vec![Box::new(given(list(9, 9)))], count(1)) };
    assert_eq!(text(&run(&fake, request).unwrap().finding.unwrap()), "1\n0\n");
    let validated = Fake { validator: Some(Box::new(|input| numbers(input)[0] >= 2)), ..fake };
    assert_eq!(text(&find(&validated, given(list(9, 9)), count(1))), "2\n1 1\n");
}

#[test]
fn with_no_answers_a_crash_is_shrunk_and_a_wrong_answer_is_not() {
    for (verdict, length) in [(Verdict::RuntimeError, 2), (Verdict::WrongAnswer, 10)] {
        let fake = Fake { answers: Answers::Missing, ..Fake::new(move |_| verdict).with_list_spec() };
        let test = Listed { kind: Kind::Tests, ..given(list(9, 9)) };
        let finding = find(&fake, test, count(1));
        assert_eq!((numbers(text(&finding)).len(), finding.is_new), (length, length < 10));
    }
}

#[test]
fn when_the_time_ends_the_best_so_far_is_kept() {
    let fake = Fake::wrong_if(|input| numbers(input)[0] > 100).with_list_spec();
    let finding = find(&fake, given(list(5000, 9)), seconds(12));
    assert_eq!(finding.shrinking, Shrinking::Unfinished);
    assert!((101..5000).contains(&numbers(text(&finding))[0]));
}

#[test]
fn without_a_deadline_shrinking_an_endless_loop_ends_after_twenty_time_outs() {
    let is_endless = |input: &str| numbers(input)[1..].iter().filter(|&&value| value > 1234).count() >= 60;
    let fake = Fake::new(move |input| if is_endless(input) { Verdict::TimeLimit } else { Verdict::Accepted });
    let fake = fake.with_list_spec();
    assert_eq!(find(&fake, given(list(90, 999_999)), count(1)).shrinking, Shrinking::Unfinished);
    let calls = fake.calls.lock().unwrap();
    let time_outs =
        calls.iter().filter_map(|call| call.strip_prefix("solution ")).filter(|input| is_endless(input));
    assert!((2..=21).contains(&time_outs.count()));
}

#[test]
fn a_slow_solution_is_timed_at_doubling_sizes_and_not_shrunk() {
    let finding = find(&slow_above(1000), Listed::lists(Kind::Families, &[6400]), seconds(1000));
    let points: Vec<_> = finding.growth.iter().map(|point| (point.size, point.was_stopped)).collect();
    assert_eq!(points, [(100, false), (200, false), (400, false), (800, false), (1600, true)]);
    assert_eq!((finding.shrinking, finding.found_tokens), (Shrinking::NotTried, 6401));
}

#[test]
fn ctrl_c_ends_the_timing_at_doubling_sizes() {
    let fake = Fake { interrupted_at: 4, ..slow_above(6000) };
    let finding = find(&fake, Listed::lists(Kind::Families, &[6400]), seconds(1000));
    let sizes: Vec<u32> = finding.growth.iter().map(|point| point.size).collect();
    assert_eq!(sizes, [100, 200]);
}

#[test]
fn a_counted_search_keeps_a_large_slow_input_as_it_is() {
    for source in [Listed::lists(Kind::Spec, &[6400]), given(list(6400, 1))] {
        let finding = find(&slow_above(1000), source, count(1));
        assert!(finding.growth.is_empty() && text(&finding) == list(6400, 1));
    }
}
