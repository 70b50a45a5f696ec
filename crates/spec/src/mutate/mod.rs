//! Makes legal inputs that differ a little from a given one. It edits the same typed cells as the shrinker does.

mod edit;
mod elements;
mod letters;
mod values;

use edit::Edit;
pub use edit::Hint;

use crate::generate::Dictionary;
use crate::random::Random;
use crate::shrink::facts::Facts;
use crate::shrink::input::{Cell, Input};
use crate::shrink::read::read;
use crate::shrink::write::write;
use crate::tree::Spec;

/// Many changes do not suit an input, or make it illegal. Trying another costs far less than a run does.
const MOST_TRIES: usize = 30;

/// Edits the cells, or gives `None` if the input has nothing of the kind that it changes.
type Change = fn(&mut Edit) -> Option<()>;

/// Each change comes with its weight.
const CHANGES: &[(usize, Change)] = &[
    (4, values::step),
    (3, values::redraw),
    (2, values::take_from_dictionary),
    (3, values::copy_another),
    (1, values::combine_two),
    (2, values::swap_two),
    (2, values::move_an_amount),
    (2, values::change_equal_values),
    (2, values::change_a_run),
    (1, values::scale_all),
    (2, values::copy_a_run),
    (4, values::follow_hint),
    (3, letters::follow_hint),
    (3, letters::take_from_dictionary),
    (4, elements::insert),
    (3, elements::duplicate),
    (2, elements::remove),
    (2, elements::reorder),
    (2, elements::splice),
];

pub struct Mutator<'a> {
    facts: Facts<'a>,
    dictionary: Dictionary,
}

/// This is what a mutant is made from. Both inputs must be legal.
#[derive(Clone, Copy)]
pub struct Parents<'a> {
    pub input: &'a [u8],
    /// Values and rows may be taken from this input.
    pub donor: &'a [u8],
    pub hint: Option<Hint<'a>>,
}

impl<'a> Mutator<'a> {
    pub fn new(spec: &'a Spec, dictionary: Dictionary) -> Mutator<'a> {
        Mutator { facts: Facts::of(spec), dictionary }
    }

    /// Returns a legal input that is one change away from the parent, if one is found.
    pub fn mutant(&self, parents: Parents, seed: u64) -> Option<Vec<u8>> {
        self.changed(parents, seed, CHANGES)
    }

    /// Returns a legal input of the same layout, in which one or a few values are a little higher or lower.
    pub fn nudged(&self, input: &[u8], seed: u64) -> Option<Vec<u8>> {
        let changes: &[(usize, Change)] =
            &[(6, values::step), (1, values::move_an_amount), (1, values::change_equal_values)];
        self.changed(Parents { input, donor: input, hint: None }, seed, changes)
    }

    /// Goes on from `to` by `factor` times the way from `from` to `to`, as far as the bounds allow. Gives `None` if
    /// the two differ in more than values, or if the result is illegal or no different.
    pub fn extrapolated(&self, from: &[u8], to: &[u8], factor: f64) -> Option<Vec<u8>> {
        let (start, mut cells) = (read(&self.facts, from)?.cells, read(&self.facts, to)?.cells);
        if start.len() != cells.len() {
            return None;
        }
        for (cell, before) in cells.iter_mut().zip(start).filter(|(cell, _)| cell.is_value()) {
            let way = (i128::from(cell.value) - i128::from(before.value)) as f64;
            cell.value = cell.value.saturating_add((way * factor).round() as i64);
        }
        self.legal_text(&cells).filter(|text| text != to)
    }

    fn changed(&self, parents: Parents, seed: u64, changes: &[(usize, Change)]) -> Option<Vec<u8>> {
        let input: Input = read(&self.facts, parents.input)?;
        let donor: Input = read(&self.facts, parents.donor)?;
        let mut edit = Edit {
            facts: &self.facts,
            dictionary: &self.dictionary,
            hint: parents.hint,
            input: &input,
            donor: &donor,
            cells: Vec::new(),
            random: Random(seed),
        };
        for _ in 0..MOST_TRIES {
            edit.cells.clone_from(&input.cells);
            let change = by_weight(changes, &mut edit.random);
            if change(&mut edit).is_some()
                && let Some(text) = self.legal_text(&edit.cells).filter(|text| text != parents.input)
            {
                return Some(text);
            }
        }
        None
    }

    fn legal_text(&self, cells: &[Cell]) -> Option<Vec<u8>> {
        let (text, _) = write(&self.facts, cells)?;
        self.facts.spec.allows(&text).then_some(text)
    }
}

fn by_weight(changes: &[(usize, Change)], random: &mut Random) -> Change {
    let mut ticket = random.below(changes.iter().map(|(weight, _)| weight).sum());
    for &(weight, change) in changes {
        if ticket < weight {
            return change;
        }
        ticket -= weight;
    }
    unreachable!("the ticket is below the sum of the weights")
}
