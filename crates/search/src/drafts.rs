//! Shrinks an input that no spec describes. A spec is drafted from the input itself, and the problem's validator
//! refuses the steps that a wrong draft suggests.

use std::collections::HashMap;
use std::sync::LazyLock;

use olymp_infer::Draft;
use olymp_spec::{Reaction, Spec};
use regex_lite::Regex;

use crate::tokens::{hash_of_bytes, tidied};

/// A variant of the draft is dropped when the validator has refused this many of its steps in a row.
const MOST_REFUSALS: usize = 12;
const MOST_READINGS: usize = 8;
/// With no statement, the lines of a few test cases may pass for one list.
const WITH_CASES: &str = "The first line contains t, the number of test cases.";
/// This fits any text, and is for one in which no number counts anything.
const ANY_LINES: &str = "repeat until end\n  line : line in [ -~]";

/// Finds the places where a draft uses a name as the length of a list or a word, or as a number of rows.
static COUNT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:\w\[|repeat |; \|\w+\| = )([A-Za-z]\w*)").expect("the pattern is valid")
});

/// Finds the guesses that may hold by chance and would forbid most steps: a permutation, and a word's fixed length.
static NARROW_GUESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"permutation\((\w+)\)|(\|\w+\|) = \d+\b").expect("the pattern is valid"));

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
        let drafts = drafts(&before);
        for variant in variants(&drafts, &before) {
            shrinker.follow(&variant, MOST_REFUSALS);
        }
        // A draft whose cuts are all refused may still lower the values, which it tries last.
        if let Some(draft) = drafts.first().filter(|_| shrinker.best == before) {
            shrinker.follow(draft, usize::MAX);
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

fn drafts(input: &[u8]) -> Vec<Spec> {
    let first_line = input.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let mut drafts = vec![olymp_infer::draft(None, &[input])];
    if first_line.iter().all(u8::is_ascii_digit) {
        drafts.push(olymp_infer::draft(Some(WITH_CASES), &[input]));
    }
    let widened =
        |draft: Draft| Spec::parse(&NARROW_GUESS.replace_all(&draft.text, "1 <= $1$2")).unwrap_or(draft.spec);
    drafts.into_iter().flatten().map(widened).collect()
}

/// One input can be read in several ways, and does not show which of its numbers are indices.
fn variants(drafts: &[Spec], input: &[u8]) -> Vec<Spec> {
    let mut variants = Vec::new();
    for reading in drafts.iter().flat_map(|draft| readings(draft, input)) {
        variants.extend(narrowed(&reading, graph_conditions(&reading), input));
        variants.extend(narrowed(&reading, index_conditions(&reading), input));
        variants.push(reading);
    }
    if drafts.iter().all(|draft| counts(draft).is_empty()) {
        variants.extend(Spec::parse(ANY_LINES));
    }
    variants
}

/// Gives the draft, and then copies of it in which counts are other numbers that have the same value.
fn readings(draft: &Spec, input: &[u8]) -> Vec<Spec> {
    let mut readings = vec![draft.clone()];
    for index in 0..MOST_READINGS {
        let Some(text) = readings.get(index).map(|reading| reading.text().to_owned()) else { break };
        for count in COUNT.captures_iter(&text).filter_map(|found| found.get(1)) {
            for name in draft.names() {
                let other = format!("{}{name}{}", &text[..count.start()], &text[count.end()..]);
                if readings.len() < MOST_READINGS && readings.iter().all(|known| known.text() != other) {
                    readings.extend(Spec::parse(&other).ok().filter(|spec| accepts(spec, input)));
                }
            }
        }
    }
    readings
}

/// Adds the first condition of each group that the input meets. Gives `None` if there is none.
fn narrowed(spec: &Spec, groups: Vec<Vec<String>>, input: &[u8]) -> Option<Spec> {
    let mut narrowed = None;
    for group in groups {
        let current = narrowed.as_ref().unwrap_or(spec);
        let mut candidates = group.iter().filter_map(|condition| current.requiring(condition).ok());
        narrowed = candidates.find(|candidate| accepts(candidate, input)).or(narrowed);
    }
    narrowed
}

/// Two neighbouring names may be the ends of a graph's edges.
fn graph_conditions(spec: &Spec) -> Vec<Vec<String>> {
    let mut group = Vec::new();
    for kind in [", simple, connected", ", simple"] {
        for ends in spec.names().windows(2) {
            for size in sizes(spec) {
                for first in ["", ", from 0"] {
                    group.push(format!("graph({size}, {}, {}{kind}{first})", ends[0], ends[1]));
                }
            }
        }
    }
    vec![group]
}

/// Any name may be a permutation, or an index into something that an earlier name is the size of.
fn index_conditions(spec: &Spec) -> Vec<Vec<String>> {
    let (names, sizes, counts) = (spec.names(), sizes(spec), counts(spec));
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

fn counts(spec: &Spec) -> Vec<&str> {
    let used = COUNT.captures_iter(spec.text()).filter_map(|found| Some(found.get(1)?.as_str()));
    let used: Vec<&str> = used.collect();
    spec.names().into_iter().filter(|name| used.contains(name)).collect()
}

/// A size, such as the number of vertices, is a count or one of the first two names.
fn sizes(spec: &Spec) -> Vec<&str> {
    let (mut sizes, names) = (counts(spec), spec.names());
    sizes.retain(|size| !names.iter().take(2).any(|name| name == size));
    sizes.splice(..0, names.into_iter().take(2));
    sizes
}

fn accepts(spec: &Spec, mut input: &[u8]) -> bool {
    matches!(spec.validate(&mut input), Ok(None))
}
