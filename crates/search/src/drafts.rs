//! Shrinks an input that no spec describes. A spec is drafted from the input itself, and the problem's validator
//! refuses the steps that a wrong draft suggests.

use std::collections::HashMap;

use olymp_infer::Sketch;
use olymp_spec::{Reaction, Spec};

use crate::tokens::{hash_of_bytes, tidied};

/// A variant of the draft is dropped when the validator has refused this many of its steps in a row.
const MOST_REFUSALS: usize = 12;
const MOST_READINGS: usize = 8;
/// This fits any text, and is for one in which no number counts anything.
const ANY_LINES: &str = "repeat until end\n  line : line in [ -~]";

/// Offers `try_input` ever simpler inputs, as [`Spec::shrink`] does, and says whether it came to an end.
pub fn shrink_by_drafts(mut input: Vec<u8>, try_input: &mut dyn FnMut(&[u8]) -> Reaction) -> bool {
    // Many generators end a line with a space, which a validator may allow but no spec does.
    let tidy = tidied(&input);
    if tidy != input && try_input(&tidy) == Reaction::Fails {
        input = tidy;
    }
    let seen = HashMap::from([(hash_of_bytes(&input), Reaction::Passes)]);
    let mut shrinker = Shrinker { best: input, try_input, seen, is_out_of_time: false };
    loop {
        let before = shrinker.best.clone();
        let sketches = olymp_infer::sketches(&before);
        let plainest = sketches.first().map(|sketch| sketch.spec.clone());
        for variant in variants(sketches, &before) {
            shrinker.follow(&variant, MOST_REFUSALS);
        }
        // A draft whose cuts are all refused may still lower the values, which it tries last.
        if let Some(draft) = plainest.filter(|_| shrinker.best == before) {
            shrinker.follow(&draft, usize::MAX);
        }
        if shrinker.is_out_of_time || shrinker.best == before {
            return !shrinker.is_out_of_time;
        }
    }
}

struct Shrinker<'a> {
    best: Vec<u8>,
    try_input: &'a mut dyn FnMut(&[u8]) -> Reaction,
    /// Two specs may disagree on which input is simpler, so no input is tried twice.
    seen: HashMap<u64, Reaction>,
    is_out_of_time: bool,
}

impl Shrinker<'_> {
    fn follow(&mut self, spec: &Spec, most_refusals: usize) {
        if self.is_out_of_time {
            return;
        }
        let mut refusals = 0;
        spec.shrink(&self.best.clone(), &mut |input| {
            let hash = hash_of_bytes(input);
            let reaction = self.seen.get(&hash).copied().unwrap_or_else(|| (self.try_input)(input));
            self.seen.insert(hash, if reaction == Reaction::Fails { Reaction::Passes } else { reaction });
            match reaction {
                Reaction::Fails => self.best = input.into(),
                Reaction::OutOfTime => self.is_out_of_time = true,
                Reaction::Passes | Reaction::Illegal => {}
            }
            refusals = if reaction == Reaction::Illegal { refusals + 1 } else { 0 };
            if refusals < most_refusals { reaction } else { Reaction::OutOfTime }
        });
    }
}

/// One input can be read in several ways, and does not show which of its numbers are indices.
fn variants(sketches: Vec<Sketch>, input: &[u8]) -> Vec<Spec> {
    let has_counts = sketches.iter().any(|sketch| !sketch.counts().is_empty());
    let mut variants = Vec::new();
    for reading in sketches.into_iter().flat_map(readings) {
        variants.extend(narrowed(&reading.spec, graph_conditions(&reading), input));
        variants.extend(narrowed(&reading.spec, index_conditions(&reading), input));
        variants.push(reading.spec);
    }
    if !has_counts {
        variants.extend(Spec::parse(ANY_LINES));
    }
    variants
}

/// Gives the sketch, and then copies of it in which counts are other numbers that have the same value.
fn readings(sketch: Sketch) -> Vec<Sketch> {
    let mut readings = vec![sketch];
    let mut next = 0;
    while next < readings.len() && readings.len() < MOST_READINGS {
        let is_new = |other: &Sketch| readings.iter().all(|known| known.spec.text() != other.spec.text());
        let others = readings[next].with_other_counts().filter(is_new).take(MOST_READINGS - readings.len());
        let others: Vec<Sketch> = others.collect();
        readings.extend(others);
        next += 1;
    }
    readings
}

/// Adds the first condition of each group that the input meets. Gives `None` if there is none.
fn narrowed(spec: &Spec, groups: Vec<Vec<String>>, input: &[u8]) -> Option<Spec> {
    let mut narrowed = None;
    for group in groups {
        let current = narrowed.as_ref().unwrap_or(spec);
        let mut candidates = group.iter().filter_map(|condition| current.requiring(condition).ok());
        narrowed = candidates.find(|candidate| candidate.allows(input)).or(narrowed);
    }
    narrowed
}

/// Two neighbouring names may be the ends of a graph's edges.
fn graph_conditions(sketch: &Sketch) -> Vec<Vec<String>> {
    let mut group = Vec::new();
    for kind in [", simple, connected", ", simple"] {
        for ends in sketch.spec.names().windows(2) {
            for size in sizes(sketch) {
                for first in ["", ", from 0"] {
                    group.push(format!("graph({size}, {}, {}{kind}{first})", ends[0], ends[1]));
                }
            }
        }
    }
    vec![group]
}

/// Any name may be a permutation, or an index into something that an earlier name is the size of.
fn index_conditions(sketch: &Sketch) -> Vec<Vec<String>> {
    let (names, sizes, counts) = (sketch.spec.names(), sizes(sketch), sketch.counts());
    let mut groups = Vec::new();
    for (position, name) in names.iter().enumerate().filter(|(_, name)| !counts.contains(name)) {
        let mut group = vec![format!("permutation({name})"), format!("permutation({name}, from 0)")];
        for size in sizes.iter().filter(|size| names[..position].contains(size)) {
            group.extend([format!("1 <= {name} <= {size}"), format!("0 <= {name} < {size}")]);
        }
        groups.push(group);
    }
    groups
}

/// A size, such as the number of vertices, is a count or one of the first two names.
fn sizes(sketch: &Sketch) -> Vec<&str> {
    let (mut sizes, names) = (sketch.counts(), sketch.spec.names());
    sizes.retain(|size| !names.iter().take(2).any(|name| name == size));
    sizes.splice(..0, names.into_iter().take(2));
    sizes
}
