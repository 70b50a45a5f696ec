//! A failure with a doubt is undecided, and the search goes on for one that has none.

use olymp_judge::Doubt;

use super::fake::*;
use crate::*;

const PROMISE: &str = "It is guaranteed that the dragon can be beaten.";

fn doubting(is_in_doubt: impl Fn(&str) -> bool + Sync + 'static) -> Fake {
    let doubt = move |input: &str| is_in_doubt(input).then(|| Doubt::SeveralAnswers("any".into()));
    Fake { doubt: Box::new(doubt), ..Fake::wrong_if(|_| true) }
}

fn search_with_promise(fake: &Fake, source: Listed) -> Search {
    let draft = list_draft(PROMISE);
    run(fake, Request { draft: Some(&draft), ..Request::new(vec![Box::new(source)], count(99)) }).unwrap()
}

#[test]
fn a_proved_failure_is_found_after_an_undecided_one_in_the_same_batch() {
    let fake = doubting(|input| input != "c");
    let search = fake.search(vec![Listed::words(Kind::Tests, "a b c d")], count(9)).unwrap();
    assert_eq!(text(&search.finding.unwrap()), "c");
    assert!(search.undecided.is_none());
}

#[test]
fn an_undecided_failure_gets_the_end_of_the_time_for_shrinking() {
    let fake = doubting(|_| true).with_list_spec();
    let source = Listed::new(Kind::Spec, schedule::of_generator(1), |at| list(3, at.seed));
    let search = fake.search(vec![source], seconds(1000)).unwrap();
    assert!(search.finding.is_none());
    assert_eq!((search.coverage.tried(), text(&search.undecided.unwrap())), (799, "1\n0\n"));
}

#[test]
fn shrinking_keeps_a_failure_proved() {
    let fake = doubting(|input| numbers(input)[0] < 2).with_list_spec();
    let finding = fake.search(vec![Listed::lists(Kind::Spec, &[9])], count(1)).unwrap().finding.unwrap();
    assert_eq!(text(&finding), "2\n0 0\n");
}

#[test]
fn a_promise_that_was_not_understood_leaves_a_failure_undecided_unless_a_validator_accepts_it() {
    let fake = Fake::wrong_if(|_| true);
    let search = search_with_promise(&fake, Listed::lists(Kind::Spec, &[9]));
    assert!(search.finding.is_none());
    assert_eq!(
        search.undecided.unwrap().failure.doubts,
        [Doubt::Draft(format!("the statement says: {PROMISE}"))]
    );
    let validated = Fake { validator: Some(Box::new(|_| true)), ..fake };
    assert!(search_with_promise(&validated, Listed::lists(Kind::Spec, &[9])).finding.is_some());
}

#[test]
fn a_users_large_input_stays_the_proof_and_a_small_one_in_doubt_is_shown_beside_it() {
    let search = search_with_promise(&Fake::wrong_if(|_| true), Listed::lists(Kind::Given, &[50]));
    let finding = search.finding.unwrap();
    assert_eq!((text(&finding), finding.shrinking), (&list(50, 1)[..], Shrinking::HeldBack));
    assert_eq!(text(&search.undecided.unwrap()), "1\n0\n");
}

#[test]
fn an_input_of_olymp_s_own_that_nothing_has_validated_is_undecided() {
    let search = Fake::wrong_if(|_| true).search(vec![Listed::words(Kind::Commands, "a")], count(1)).unwrap();
    assert!(matches!(search.undecided.unwrap().failure.doubts[..], [Doubt::Unvalidated(_)]));
}

#[test]
fn inputs_close_to_the_samples_come_first() {
    let (fake, sources) = (Fake::right(), [(Kind::Spec, "a b"), (Kind::Cautious, "x y z")]);
    fake.search(sources.map(|(kind, words)| Listed::words(kind, words)).into(), count(9)).unwrap();
    assert_eq!(fake.solved(), "x y z a b");
}

#[test]
fn a_slow_search_still_gets_past_the_inputs_that_are_close_to_the_samples() {
    let cautious = Listed::new(Kind::Cautious, schedule::of_generator(1), |at| list(3, at.seed));
    let fake = Fake::wrong_if(|input| input.contains("far"));
    let search = fake.search(vec![Listed::words(Kind::Spec, "far"), cautious], seconds(150)).unwrap();
    assert_eq!(text(&search.finding.or(search.undecided).unwrap()).trim(), "far");
}

#[test]
fn the_search_ends_at_once_if_no_new_input_can_be_proved() {
    let source = Listed::new(Kind::Spec, schedule::of_generator(1), |at| list(3, at.seed));
    assert_eq!(search_with_promise(&Fake::wrong_if(|_| true), source).coverage.tried(), 16);
}
