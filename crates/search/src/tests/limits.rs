//! The largest inputs, the runs with checks, cold runs and the search for slowness.

use anyhow::Result;
use olymp_judge::TestRun;
use olymp_problem::Verdict;
use olymp_spec::{Dictionary, Spec};

use super::fake::*;
use crate::schedule::Sizes;
use crate::*;

fn endless_lists(kind: Kind) -> Listed {
    Listed::new(kind, schedule::of_generator(1), |at| list(3, at.seed))
}

fn undefined_if(is_undefined: impl Fn(&[i64]) -> bool + Sync + 'static, fake: Fake) -> Fake {
    Fake { is_undefined: Some(Box::new(move |input| is_undefined(&numbers(input)))), ..fake.with_list_spec() }
}

#[test]
fn the_largest_input_is_among_the_first_two_dozen() {
    let (fake, dictionary) =
        (Fake::wrong_if(|input| numbers(input)[0] == 10_000).with_list_spec(), Dictionary::default());
    let spec = fake.spec.as_ref().unwrap();
    let sources = SpecInputs::new(spec, &dictionary, 1).of_sizes(Sizes::Any);
    assert!(run(&fake, Request::new(sources, count(24))).unwrap().finding.is_some());
}

#[test]
fn a_small_failure_is_shown_in_place_of_a_time_out_at_the_limits() {
    let fake = Fake::new(|input| match numbers(input)[..] {
        [5000, ..] => Verdict::TimeLimit,
        [3, 40, ..] => Verdict::WrongAnswer,
        _ => Verdict::Accepted,
    });
    let sources = vec![endless_lists(Kind::Spec), Listed::lists(Kind::Limits, &[5000])];
    let finding = fake.with_list_spec().search(sources, count(999)).unwrap().finding.unwrap();
    assert_eq!(text(&finding), "3\n40 0 0\n");
}

#[test]
fn large_inputs_get_their_share_of_the_work_and_not_of_the_turns() {
    let large = Listed::new(Kind::Limits, schedule::of_generator(1), |at| list(50_000, 100 + at.seed));
    let coverage =
        Fake::right().search(vec![endless_lists(Kind::Spec), large], count(1200)).unwrap().coverage;
    assert!((90..130).contains(&coverage.sources["the limits"]), "{:?}", coverage.sources);
}

#[test]
fn undefined_behaviour_is_shrunk_and_reported_as_that() {
    let fake = undefined_if(|values| values[1] >= 7, Fake::right());
    let finding = fake.search(vec![endless_lists(Kind::Spec)], count(400)).unwrap().finding.unwrap();
    assert_eq!((text(&finding), finding.failure.showing), ("1\n7\n", Showing::OnlyWithChecks));
    assert_eq!(finding.failure.answer.unwrap(), b"answer to 1\n7\n");
}

#[test]
fn undefined_behaviour_stays_proved_but_loses_an_answer_that_is_in_doubt() {
    let mut fake = undefined_if(|_| true, Fake::right());
    fake.doubt = Box::new(|_| Some(olymp_judge::Doubt::Reference("it overflows too".into())));
    let finding = fake.search(vec![endless_lists(Kind::Spec)], count(400)).unwrap().finding.unwrap();
    assert_eq!(finding.failure.answer, None);
}

#[test]
fn undefined_behaviour_is_not_lost_when_the_generator_crashes_later() {
    let make = |at: Attempt| if at.seed < 300 { list(3, at.seed) } else { "broken".into() };
    let generator = Listed::new(Kind::Generator, schedule::of_generator(1), make);
    let search = undefined_if(|_| true, Fake::right()).search(vec![generator], count(999)).unwrap();
    assert_eq!(search.finding.unwrap().failure.showing, Showing::OnlyWithChecks);
}

#[test]
fn a_wrong_output_that_comes_later_is_shown_in_place_of_undefined_behaviour() {
    let fake = undefined_if(|_| true, Fake::wrong_if(|input| numbers(input)[1] == 300));
    let finding = fake.search(vec![endless_lists(Kind::Spec)], count(400)).unwrap().finding.unwrap();
    assert_eq!((text(&finding), finding.failure.run.verdict), ("1\n300\n", Verdict::WrongAnswer));
}

#[test]
fn a_bug_that_shows_at_once_needs_no_build_with_checks() {
    let fake = undefined_if(|_| true, Fake::wrong_if(|input| numbers(input)[1] == 100));
    assert!(fake.search(vec![endless_lists(Kind::Spec)], count(400)).unwrap().finding.is_some());
    assert!(!fake.calls.lock().unwrap().iter().any(|call| call.starts_with("checked")));
}

#[test]
fn a_failure_that_only_a_forked_run_has_is_never_shown() {
    let forked_only = |is_wrong: fn(&str) -> bool| Fake {
        fails_when_forked: Box::new(|input| numbers(input)[0] == 1),
        ..Fake::wrong_if(is_wrong).with_list_spec()
    };
    let search = forked_only(|_| false).search(vec![Listed::lists(Kind::Spec, &[1])], count(9)).unwrap();
    assert!(search.finding.is_none());
    let wrong = forked_only(|input| numbers(input)[0] == 4);
    let search = wrong.search(vec![Listed::lists(Kind::Spec, &[4])], count(9)).unwrap();
    assert_eq!(numbers(text(&search.finding.unwrap()))[0], 4);
}

#[test]
fn a_clear_time_out_is_shown_in_place_of_a_near_miss() {
    let mut fake = Fake::right().with_list_spec();
    fake.solution = Box::new(|input| TestRun {
        is_doubtful: numbers(input)[0] == 2000,
        ..run_of(Verdict::TimeLimit, input)
    });
    let found =
        |sizes| fake.search(vec![Listed::lists(Kind::Generator, sizes)], count(9)).unwrap().finding.unwrap();
    assert_eq!(found(&[2000, 3000]).found_tokens, 3001);
    assert_eq!(found(&[2000]).failure.showing, Showing::NearTheLimit);
}

#[test]
fn only_the_problems_own_spec_spares_an_input_the_second_check() {
    let fake = Fake::right().with_list_spec();
    let (own, wider) = (fake.spec.as_ref().unwrap(), Spec::parse("n : 1 <= n <= 9\na[n]").unwrap());
    for (spec, is_checked) in [(own, false), (&wider, true)] {
        let sources = SpecInputs::new(spec, &Dictionary::default(), 1).of_sizes(Sizes::UpTo(5));
        run(&fake, Request::new(sources, count(20))).unwrap();
        assert_eq!(fake.calls.lock().unwrap().iter().any(|call| call.starts_with("spec ")), is_checked);
    }
}

#[test]
fn growth_has_the_sizes_that_the_inputs_really_have() {
    // The first number is no count, and the spec allows far less than the largest size.
    let spec = Spec::parse("k n : 1 <= k <= 9000; 1 <= n <= 6400\na[n] : 0 <= a <= 1e6").unwrap();
    let is_slow = |input: &str| numbers(input)[1] > 6000;
    let fake = Fake::new(move |input| if is_slow(input) { Verdict::TimeLimit } else { Verdict::Accepted });
    let fake = Fake { spec: Some(spec), ..fake };
    let inputs = SpecInputs::new(fake.spec.as_ref().unwrap(), &Dictionary::default(), 1);
    let finding =
        run(&fake, Request::new(inputs.of_sizes(Sizes::Largest), seconds(1000))).unwrap().finding.unwrap();
    let sizes: Vec<u32> = finding.growth.iter().map(|point| point.size).collect();
    assert_eq!(sizes, [100, 200, 400, 800, 1600, 3200, 6400]);
}

/// It takes as many steps as the list has pairs of neighbours that fall, squared.
struct Falls;

fn falls(input: &str) -> u64 {
    numbers(input)[1..].windows(2).filter(|pair| pair[0] > pair[1]).count() as u64
}

impl Tracer for Falls {
    fn trace(&self, input: &[u8], _: IsCancelled) -> Result<Option<Trace>> {
        Ok(Some(Trace { steps: falls(str::from_utf8(input)?).pow(2), ..Trace::default() }))
    }
}

#[test]
fn the_pattern_whose_cost_grows_fastest_is_the_one_that_is_scaled_up() {
    let (spec, dictionary) =
        (Spec::parse("n : 1 <= n <= 3000\na[n] : 0 <= a <= 1e6").unwrap(), Dictionary::default());
    let mut climb = Climb::new(&SpecInputs::new(&spec, &dictionary, 1), Meter::Steps(&Falls), Vec::new);
    let mut scaled = Vec::new();
    for _ in 0..150 {
        let attempt = climb.next_attempt().unwrap();
        let input = String::from_utf8(climb.make(attempt, &|| false).unwrap()).unwrap();
        climb.hear(attempt, Effect::Passed(&run_of(Verdict::Accepted, &input)));
        if attempt.size == LARGEST {
            scaled.push(falls(&input));
        }
    }
    assert!(scaled.len() < 10 && scaled.last().unwrap() > &2000, "{scaled:?}");
}
