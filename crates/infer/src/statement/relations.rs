//! Finds the chains of comparisons in a sentence, and breaks them into pairs.

use std::ops::Range;

use super::sentence::{Piece, Section, Sentence};
use super::term::{Part, Term};
use crate::phrases::Meaning;

const MOST_IN_GROUP: usize = 12;

/// A word such as "if" governs a comparison that starts within this many pieces.
const REACH_OF_SUPPOSITION: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Less,
    AtMost,
    Equal,
    Differs,
}

impl Sign {
    pub fn is_order(self) -> bool {
        matches!(self, Sign::Less | Sign::AtMost)
    }

    pub fn text(self) -> &'static str {
        match self {
            Sign::Less => "<",
            Sign::AtMost => "<=",
            Sign::Equal => "=",
            Sign::Differs => "!=",
        }
    }
}

#[derive(Clone)]
pub struct Relation {
    pub left: Term,
    pub sign: Sign,
    pub right: Term,
    pub sentence: usize,
    /// The places of the whole chain that it is a part of.
    pub chain: Range<usize>,
    /// Whether it holds in every legal input, unlike one in the legend or in a subtask.
    pub is_rule: bool,
}

impl Relation {
    pub fn is_same_chain(&self, other: &Relation) -> bool {
        self.sentence == other.sentence && self.chain == other.chain
    }
}

/// Terms with commas between them. `None` is an ellipsis.
type Group<'a> = Vec<Option<&'a Term>>;

pub fn relations(sentence: &Sentence, number: usize) -> Vec<Relation> {
    let pieces = &sentence.pieces;
    let (mut found, mut at) = (Vec::new(), 0);
    while at < pieces.len() {
        let start = at;
        let (mut groups, mut signs): (Vec<Group>, Vec<&str>) = (vec![Vec::new()], Vec::new());
        loop {
            let item = match pieces.get(at) {
                Some(Piece::Term(term)) => Some(term),
                Some(Piece::Sign(sign)) if sign == "..." => None,
                _ => break,
            };
            groups[signs.len()].push(item);
            at += 1;
            match pieces.get(at) {
                Some(Piece::Sign(sign)) if sign == "," => {}
                Some(Piece::Word(_)) if sentence.phrase_at(at, Meaning::SharedBound).is_some() => {}
                Some(Piece::Sign(sign)) if ["<", "<=", ">", ">=", "=", "!="].contains(&sign.as_str()) => {
                    signs.push(sign);
                    groups.push(Vec::new());
                }
                _ => break,
            }
            at += 1;
        }
        at = at.max(start + 1);
        // In "below 100, x != 0" the constant ends a phrase, and is no part of the chain.
        if let [Some(first), Some(second), ..] = groups[0][..]
            && first.value.is_some()
            && second.value.is_none()
            && !signs.is_empty()
        {
            groups[0].remove(0);
        }
        if !is_supposed(sentence, start) {
            pair_up(&groups, &signs, &mut |left, sign, right| {
                found.push(Relation {
                    left,
                    sign,
                    right,
                    sentence: number,
                    chain: start..at,
                    is_rule: sentence.is_rule(),
                })
            });
        }
    }
    // Elsewhere an equation explains a value, and does not restrict it.
    let promises = sentence.section == Section::Constraints || sentence.promises();
    let has_size = |term: &Term| matches!(term.parts[..], [Part::Size(_)]);
    // In `(1 <= n <= 9, q = 1)` the equation is one of the bounds.
    let with_bounds: Vec<usize> = found
        .iter()
        .filter(|relation| relation.sign.is_order())
        .map(|relation| relation.chain.start)
        .collect();
    // `c = 0 or c = 1` is read as a whole.
    let is_choice =
        |relation: &Relation| sentence.phrase_at(relation.chain.end - 1, Meaning::Choices).is_some();
    found.retain(|relation| relation.sign != Sign::Equal || !is_choice(relation));
    found.retain(|relation| {
        relation.sign != Sign::Equal
            || promises
            || has_size(&relation.left)
            || with_bounds.contains(&relation.chain.start)
            || is_in_brackets_after_name(sentence, relation)
    });
    found
}

/// In "an integer q (q = 1)", the equation stands where bounds do.
fn is_in_brackets_after_name(sentence: &Sentence, relation: &Relation) -> bool {
    let (before, after) = (&sentence.pieces[..relation.chain.start], sentence.pieces.get(relation.chain.end));
    matches!(before, [.., Piece::Term(name), Piece::Sign(sign)] if *name == relation.left && sign == "(")
        && after == Some(&Piece::Sign(")".into()))
}

/// Whether the chain at `start` is the condition of an "if", about a sum, or a rule's aside on a subtask.
fn is_supposed(sentence: &Sentence, start: usize) -> bool {
    if sentence.section == Section::Subtasks {
        return sentence.find(Meaning::Total).iter().any(|found| found.end == start);
    }
    if sentence.find(Meaning::Subtask).iter().any(|found| found.end <= start) {
        return true;
    }
    if matches!(&sentence.pieces[..start], [.., Piece::Sign(sign)] if sign == "(" || sign == ";") {
        return false;
    }
    let is_near = |end: usize| end <= start && start - end < REACH_OF_SUPPOSITION;
    sentence.find(Meaning::Total).iter().any(|found| found.end == start)
        || sentence.find(Meaning::Supposition).iter().any(|found| is_near(found.end))
}

fn pair_up(groups: &[Group], signs: &[&str], add: &mut dyn FnMut(Term, Sign, Term)) {
    let is_constant = |item: &Option<&Term>| item.is_some_and(|term| term.value.is_some());
    let is_order = |sign: &str| sign.starts_with(['<', '>']);
    let is_size = |term: &Term| matches!(term.parts[..], [Part::Size(_)]);
    let is_run = groups.iter().any(|group| group[..] == [None]);
    let (mut left, mut length) = (&groups[0][..], 0);
    for (place, &sign) in signs.iter().enumerate() {
        let group = &groups[place + 1][..];
        // A comma either lists names that share their bounds, or starts another chain.
        let is_shared = group.len() == 1
            || !group.iter().any(is_constant)
                && is_order(sign)
                && (length == 0 || !group.last().is_some_and(|last| last.is_some_and(is_size)))
                && match signs.get(place + 1) {
                    Some(next) => {
                        is_order(next) && (length == 0 || groups[place + 2].first().is_some_and(is_constant))
                    }
                    None => length == 0,
                };
        let (right, rest) = if is_shared { (group, group) } else { group.split_at(group.len().min(1)) };
        for one in left.iter().take(MOST_IN_GROUP).flatten() {
            for other in right.iter().take(MOST_IN_GROUP) {
                let (one, other) = match other {
                    None if is_run => (at_place(one, "i"), at_place(one, "i+1")),
                    Some(other) if is_run && sign != "=" => (at_place(one, "i"), at_place(other, "i")),
                    Some(other) => ((*one).clone(), (*other).clone()),
                    None => continue,
                };
                match sign {
                    _ if one == other => {}
                    "<" => add(one, Sign::Less, other),
                    "<=" => add(one, Sign::AtMost, other),
                    ">" => add(other, Sign::Less, one),
                    ">=" => add(other, Sign::AtMost, one),
                    "=" => add(one, Sign::Equal, other),
                    _ => add(one, Sign::Differs, other),
                }
            }
        }
        length = if is_shared { length + 1 } else { 0 };
        left = rest;
    }
}

/// In `1 <= a_1 < ... < a_n <= m`, each `a` speaks for all.
fn at_place(term: &Term, subscript: &str) -> Term {
    let mut term = term.clone();
    if let [Part::Name(name)] = &mut term.parts[..]
        && !name.subscript.is_empty()
    {
        name.subscript = subscript.into();
    }
    term
}
