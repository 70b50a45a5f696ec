//! Tests of shrinking, with predicates standing in for wrong programs.

mod bugs;
mod large;
mod structures;

use std::collections::HashSet;

use olymp_spec::{Reaction, Spec};

use crate::parsed;

struct Shrunk {
    text: String,
    /// How many tries had been made by the last gain.
    tries: usize,
    is_finished: bool,
}

impl Shrunk {
    fn tokens(&self) -> usize {
        self.text.split_whitespace().count()
    }
}

/// Shrinks an input, checking that every candidate is legal and new.
fn shrunk(spec: &str, input: &str, fails: impl Fn(&str) -> bool) -> Shrunk {
    let spec = parsed(spec);
    assert_eq!(spec.validate(&mut input.as_bytes()).unwrap(), None);
    assert!(fails(input));
    let (mut text, mut tries, mut seen) = (input.to_string(), 0, HashSet::from([input.to_string()]));
    let is_finished = spec.shrink(input.as_bytes(), &mut |mut candidate| {
        let written = String::from_utf8(candidate.to_vec()).unwrap();
        assert_eq!(spec.validate(&mut candidate).unwrap(), None, "{written}");
        assert!(seen.insert(written.clone()), "tried twice: {written}");
        if seen.len() > 5000 {
            return Reaction::OutOfTime;
        }
        if !fails(&written) {
            return Reaction::Passes;
        }
        (text, tries) = (written, seen.len() - 1);
        Reaction::Fails
    });
    Shrunk { text, tries, is_finished }
}

/// Checks that an input shrinks to so many tokens within so many tries.
fn assert_quick(spec: &str, input: &str, fails: impl Fn(&str) -> bool, tokens: usize, tries: usize) {
    let result = shrunk(spec, input, fails);
    assert!(
        result.tokens() <= tokens && result.tries <= tries,
        "{} tries: {:.200}",
        result.tries,
        result.text
    );
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn rows(text: &str) -> Vec<Vec<i64>> {
    text.lines().map(numbers).collect()
}

#[test]
fn an_illegal_input_is_left_alone() {
    let spec = Spec::parse("n : 1 <= n <= 9").unwrap();
    assert!(!spec.shrink(b"10\n", &mut |_| panic!("nothing should be tried")));
}

#[test]
fn it_stops_when_the_time_is_up() {
    let (spec, mut tries) = (Spec::parse("n : 1 <= n <= 9\na[n]").unwrap(), 0);
    let is_finished = spec.shrink(b"4\n5 6 7 8\n", &mut |_| {
        tries += 1;
        if tries < 3 { Reaction::Illegal } else { Reaction::OutOfTime }
    });
    assert_eq!((is_finished, tries), (false, 3));
}
