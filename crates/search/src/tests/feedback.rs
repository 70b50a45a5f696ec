//! Mutants, with tracers that are functions.

use anyhow::Result;
use olymp_spec::Dictionary;

use super::fake::{Fake, count, numbers};
use crate::*;

/// Gives the two sides of each condition. A program reaches one only if those before it are equal.
type Conditions = fn(&[i64]) -> Vec<(i64, i64)>;

struct Nested(Conditions);

impl Tracer for Nested {
    fn trace(&self, input: &[u8], _: IsCancelled) -> Result<Option<Trace>> {
        let mut text = String::new();
        for (id, (left, right)) in self.0(&numbers(str::from_utf8(input)?)[1..]).into_iter().enumerate() {
            if left != right {
                text += &format!("numbers {id} {left} {right}\n");
                break;
            }
            text += &format!("equal {id} 1\n");
        }
        Ok(Trace::parse((text + "steps 1\n").as_bytes()))
    }
}

struct Broken;

impl Tracer for Broken {
    fn trace(&self, _: &[u8], _: IsCancelled) -> Result<Option<Trace>> {
        Ok(None)
    }
}

fn wrong_if_all_equal(conditions: Conditions) -> Fake {
    let is_wrong =
        move |input: &str| conditions(&numbers(input)[1..]).iter().all(|(left, right)| left == right);
    Fake::wrong_if(is_wrong).with_list_spec()
}

fn search(fake: &Fake, tracer: &dyn Tracer, inputs: usize) -> Search {
    search_with(fake, Tracers { solution: Some(tracer), reference: None }, inputs)
}

fn search_with(fake: &Fake, tracers: Tracers, inputs: usize) -> Search {
    let samples = vec![b"3\n4 1 7\n".into(), b"illegal\n".into()];
    let from_spec = SpecInputs::new(fake.spec.as_ref().unwrap(), &Dictionary::default(), 1);
    let mutants = Mutants::new(&from_spec, tracers, samples);
    run(fake, Request::new(vec![Box::new(mutants)], count(inputs))).unwrap()
}

fn last(values: &[i64]) -> i64 {
    values[values.len() - 1]
}

#[test]
fn nested_sums_and_curves_are_solved() {
    let programs: [Conditions; 4] = [
        |a| vec![(3 * a[0] + 17, 5 * last(a)), (i64::from(a[0] > 700_000), 1), (a.len() as i64, 3)],
        |a| vec![(a[0], 654_321), (last(a), 77_777), (a.len() as i64, 5)],
        |a| vec![(a[0] % 1000, 789), (37 * (last(a) - a[0]), 12_345_679)],
        |a| vec![(a[0] * a[0] + 5, 765_431 * 765_431 + 5), (a.iter().sum(), 1_500_003)],
    ];
    for (index, conditions) in programs.into_iter().enumerate() {
        let found = search(&wrong_if_all_equal(conditions), &Nested(conditions), 3000).finding;
        assert!(found.is_some(), "program {index}");
    }
}

#[test]
fn a_case_that_only_the_reference_has_is_found_through_its_traces() {
    let forgotten: Conditions = |a| vec![(3 * a[0] + 17, 1_962_980)];
    let (fake, blind, reference) = (wrong_if_all_equal(forgotten), Nested(|_| Vec::new()), Nested(forgotten));
    assert!(search(&fake, &blind, 1000).finding.is_none());
    for solution in [Some(&blind as &dyn Tracer), Some(&Broken), None] {
        assert!(
            search_with(&fake, Tracers { solution, reference: Some(&reference) }, 1000).finding.is_some()
        );
    }
}

#[test]
fn the_inputs_do_not_depend_on_the_number_of_jobs() {
    let tried = |jobs| {
        let fake = Fake { jobs, ..Fake::right().with_list_spec() };
        let coverage = search(&fake, &Nested(|a| vec![(a[0], 654_321), (last(a), 5)]), 400).coverage;
        assert_eq!(coverage.count_skipped(), 0);
        let mut calls = fake.calls.into_inner().unwrap();
        calls.sort();
        calls
    };
    let alone = tried(1);
    assert!(alone.len() > 600 && alone.contains(&"solution 3\n4 1 7\n".into()));
    assert_eq!(alone, tried(4));
}

#[test]
fn without_traces_the_source_soon_ends() {
    let tried = search(&Fake::right().with_list_spec(), &Broken, 10_000).coverage.tried();
    assert!((1..100).contains(&tried), "{tried}");
}

#[test]
fn a_trace_is_read_whole_or_not_at_all() {
    let text = "edge 7 2\nequal 3 4\nreals 3 4607182418800017408 0\nwords 5 6162 \nsteps 9\n";
    let trace = Trace::parse(text.as_bytes()).unwrap();
    assert_eq!((trace.steps, trace.times_equal(3), trace.times_equal(7)), (9, 4, 0));
    assert_eq!(trace.comparisons[0].operands, Operands::Reals(1.0, 0.0));
    assert_eq!(trace.comparisons[1].operands, Operands::Words(b"ab".into(), Vec::new()));
    assert_eq!(Trace::parse(text.replace("steps 9\n", "").as_bytes()), None);
    assert_eq!(Trace::parse(text.replace("6162", "616").as_bytes()), None);
}
