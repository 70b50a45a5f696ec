//! Makes a failing input smaller, knowing only its text: fewer elements first, then smaller values.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use olymp_spec::Reaction;

use super::outline::{Collection, Span, collections, number, tokens};

/// A guess at the structure is dropped after this many illegal inputs in a row.
const PATIENCE: usize = 12;
/// Above this many tokens, a pass takes only large bites, as small ones would never end.
const LARGE: usize = 200;

type Edit = (Span, Vec<u8>);

/// Every input for which `try_input` says `Fails` is smaller than the one before. Returns whether it came to an end.
pub fn shrink(text: Vec<u8>, try_input: &mut dyn FnMut(&[u8]) -> Reaction) -> bool {
    Shrinker { text, try_input, seen: HashSet::new() }.run().is_some()
}

/// Its methods give `None` when time is out.
struct Shrinker<'a> {
    text: Vec<u8>,
    try_input: &'a mut dyn FnMut(&[u8]) -> Reaction,
    seen: HashSet<u64>,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Option<()> {
        let mut pieces = 8;
        loop {
            let before = self.text.clone();
            let count = tokens(&self.text).count();
            let finest = if count > LARGE { pieces } else { usize::MAX };
            let mut index = 0;
            while self.thin_out(index, finest)? {
                index += 1;
            }
            if self.text == before {
                self.lower_values(finest >= count)?;
            }
            if self.text == before {
                if finest >= count {
                    return Some(());
                }
                pieces *= 4;
            }
        }
    }

    fn attempt(&mut self, mut edits: Vec<Edit>) -> Option<Reaction> {
        edits.sort_by_key(|(span, _)| span.start);
        let (mut text, mut copied) = (Vec::with_capacity(self.text.len()), 0);
        for (span, replacement) in edits {
            text.extend_from_slice(&self.text[copied..span.start.max(copied)]);
            text.extend(replacement);
            copied = copied.max(span.end);
        }
        text.extend_from_slice(&self.text[copied..]);
        let size = |text: &[u8]| (tokens(text).count(), text.len());
        let is_smaller = (size(&text), &text) < (size(&self.text), &self.text);
        if !is_smaller || !self.seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(&text)) {
            return Some(Reaction::Passes);
        }
        let reaction = (self.try_input)(&text);
        if reaction == Reaction::Fails {
            self.text = text;
        }
        (reaction != Reaction::OutOfTime).then_some(reaction)
    }

    /// Cuts ever smaller stretches out of one collection, down to one in `finest`. False if there is no such collection.
    fn thin_out(&mut self, index: usize, finest: usize) -> Option<bool> {
        let Some(mut collection) = collections(&self.text).into_iter().nth(index) else { return Some(false) };
        let (mut stretch, mut illegal) = (collection.len().div_ceil(2), 0);
        while stretch > 0 && collection.len().div_ceil(stretch) <= finest {
            // From the end, so that a cut moves nothing that is still to be tried.
            let mut end = collection.len();
            while end > 0 && illegal < PATIENCE {
                let cut = end.saturating_sub(stretch)..end;
                end = cut.start;
                let reaction = self.cut(&collection, &cut)?;
                illegal = if reaction == Reaction::Illegal { illegal + 1 } else { 0 };
                if reaction == Reaction::Fails {
                    let (start, length) =
                        (collection.count.as_ref().map(|count| count.start), collection.len() - cut.len());
                    let is_same = |new: &Collection| {
                        (new.count.as_ref().map(|count| count.start), new.len(), new.lists.len())
                            == (start, length, collection.lists.len())
                    };
                    let Some(same) = collections(&self.text).into_iter().find(is_same) else {
                        return Some(true);
                    };
                    collection = same;
                }
            }
            stretch = if stretch > 4 { stretch.div_ceil(2) } else { stretch - 1 }.min(collection.len());
        }
        Some(true)
    }

    /// Tries a cut as it is, and then with the values that may be indices mended.
    fn cut(&mut self, collection: &Collection, cut: &Range<usize>) -> Option<Reaction> {
        let length = collection.len();
        if cut.len() == length {
            return Some(Reaction::Passes);
        }
        // An element takes the separator after it along, and the last ones that before them.
        let removed = |list: &Vec<Span>| match list.get(cut.end) {
            Some(next) => list[cut.start].start..next.start,
            None => list[cut.start - 1].end..list[length - 1].end,
        };
        let mut edits: Vec<Edit> = collection.lists.iter().map(|list| (removed(list), Vec::new())).collect();
        let count =
            collection.count.as_ref().and_then(|span| Some((span.clone(), number(&self.text, span)?)));
        edits.extend(count.iter().map(|(span, count)| written(span, count - cut.len() as i64)));
        let mut best = self.attempt(edits.clone())?;
        let (Some((_, count)), false) = (count, best == Reaction::Fails) else { return Some(best) };
        let kept = collection.lists.iter().flat_map(|list| list[..cut.start].iter().chain(&list[cut.end..]));
        let values: Vec<(Span, i64)> =
            kept.flat_map(|element| numbers(&self.text, element.clone())).collect();
        if values.iter().all(|(_, value)| (0..=count).contains(value)) {
            let base = i64::from(values.iter().all(|(_, value)| *value > 0));
            let (first, gone, left) = (cut.start as i64 + base, cut.len() as i64, count - cut.len() as i64);
            let ranks = ranks(&values, base);
            let mends: [&dyn Fn(i64) -> i64; 4] = [
                &|value| if value > first { (value - gone).max(first) } else { value }.min(left - 1 + base),
                &|value| if value >= first { (value - gone).max(0) } else { value }.min(left - 1),
                &|value| (value - base) % left + base,
                &|value| ranks[&value],
            ];
            for mend in mends {
                let changed = values
                    .iter()
                    .filter(|(_, value)| mend(*value) != *value)
                    .map(|(span, value)| written(span, mend(*value)));
                let mended: Vec<Edit> = edits.iter().cloned().chain(changed).collect();
                if mended.len() > edits.len() && best != Reaction::Fails {
                    let reaction = self.attempt(mended)?;
                    best = if reaction > best { reaction } else { best };
                }
            }
        }
        Some(best)
    }

    /// Every number but the counts.
    fn values(&self) -> Vec<(Span, i64)> {
        let counts: HashSet<Span> =
            collections(&self.text).into_iter().filter_map(|guess| guess.count).collect();
        numbers(&self.text, 0..self.text.len()).filter(|(span, _)| !counts.contains(span)).collect()
    }

    /// All values to their ranks; then, if `one_by_one`, equal values together, and each alone.
    fn lower_values(&mut self, one_by_one: bool) -> Option<()> {
        for base in [0, 1] {
            let values = self.values();
            let ranks = ranks(&values, base);
            self.attempt(values.iter().map(|(span, value)| written(span, ranks[value])).collect())?;
        }
        if !one_by_one {
            return Some(());
        }
        for together in [true, false] {
            let (mut values, mut index) = (self.values(), 0);
            while let Some(&(_, value)) = values.get(index) {
                let alike = |other: usize| if together { values[other].1 == value } else { other == index };
                let spans: Vec<&Span> =
                    (0..values.len()).filter(|&other| alike(other)).map(|other| &values[other].0).collect();
                let mut is_lowered = false;
                for lower in lower_than(value) {
                    is_lowered = is_lowered
                        || self.attempt(spans.iter().map(|span| written(span, lower)).collect())?
                            == Reaction::Fails;
                }
                if is_lowered { values = self.values() } else { index += 1 }
            }
        }
        Some(())
    }
}

fn written(span: &Span, value: i64) -> Edit {
    (span.clone(), value.to_string().into())
}

fn numbers(text: &[u8], within: Span) -> impl Iterator<Item = (Span, i64)> {
    let spans =
        tokens(&text[within.clone()]).map(move |span| within.start + span.start..within.start + span.end);
    spans.filter_map(|span| number(text, &span).map(|value| (span, value)))
}

fn ranks(values: &[(Span, i64)], base: i64) -> BTreeMap<i64, i64> {
    let distinct: std::collections::BTreeSet<i64> = values.iter().map(|(_, value)| *value).collect();
    distinct.into_iter().zip(base..).collect()
}

/// Nearer to zero, the boldest first: tiny numbers, then fractions of it, then round and close ones.
fn lower_than(value: i64) -> impl Iterator<Item = i64> {
    let powers = (1..19)
        .map(|digits| 10i64.pow(digits))
        .take_while(move |&power| power.unsigned_abs() < value.unsigned_abs());
    let powers: Vec<i64> = powers.collect();
    let bold = [0, 1, 2, 3, -1, value.saturating_abs(), value / 1000, value / 10, value / 2];
    let rounded: Vec<i64> = powers.iter().rev().map(|power| value / power * power).collect();
    // A step down in the first digit only: steps of one would take for ever on a large number.
    let step = powers.last().unwrap_or(&1) * value.signum();
    let close = [value - value / 4, value - step]
        .into_iter()
        .chain((value.unsigned_abs() < 100).then(|| value - value.signum()));
    let lower = bold.into_iter().chain(rounded).chain(close);
    lower.filter(move |lower| (lower.unsigned_abs(), *lower < 0) < (value.unsigned_abs(), value < 0))
}

#[cfg(test)]
mod tests;
