//! Tests of shrinking, with predicates standing in for wrong programs.

mod bugs;
mod large;
mod structures;

use std::collections::HashSet;

use olymp_spec::{Reaction, Spec};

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
    let spec = Spec::parse(spec).unwrap_or_else(|error| panic!("{error}"));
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

fn line(values: impl IntoIterator<Item = i64>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

struct Random(u64);

impl Random {
    fn pick(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + ((self.0 >> 24) % (high - low + 1) as u64) as i64
    }

    fn list(&mut self, length: i64, low: i64, high: i64) -> String {
        line((0..length).map(|_| self.pick(low, high)))
    }

    fn word(&mut self, length: i64, letters: &str) -> String {
        let letter = |_| letters.as_bytes()[self.pick(0, letters.len() as i64 - 1) as usize] as char;
        (0..length).map(letter).collect::<String>() + "\n"
    }

    fn permutation(&mut self, length: i64) -> Vec<i64> {
        let mut values: Vec<i64> = (1..=length).collect();
        (1..length).for_each(|last| values.swap(last as usize, self.pick(0, last) as usize));
        values
    }

    /// A simple connected graph with up to `extra` more edges than a tree.
    fn edges(&mut self, vertices: i64, extra: i64) -> Vec<[i64; 2]> {
        let mut edges: Vec<_> = (1..vertices).map(|child| [self.pick(0, child - 1), child]).collect();
        for _ in 0..extra {
            let later = self.pick(1, vertices - 1);
            edges.push([self.pick(0, later - 1), later]);
        }
        edges.sort_unstable();
        edges.dedup();
        let (names, order) = (self.permutation(vertices), self.permutation(edges.len() as i64));
        order.iter().map(|&place| edges[place as usize - 1].map(|end| names[end as usize])).collect()
    }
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
