//! Finds the chains of comparisons in a sentence, and breaks them into pairs.

use std::ops::Range;

use super::sentence::{Piece, Section, Sentence};
use super::term::{Part, Term};
use super::tokens::Name;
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
    /// Reads a sign of comparison. Since `a > b` is kept as `b < a`, it also gives the two sides in their new order.
    pub fn read<T>(left: T, text: &str, right: T) -> Option<(T, Sign, T)> {
        Some(match text {
            "<" => (left, Sign::Less, right),
            "<=" => (left, Sign::AtMost, right),
            ">" => (right, Sign::Less, left),
            ">=" => (right, Sign::AtMost, left),
            "=" => (left, Sign::Equal, right),
            "!=" => (left, Sign::Differs, right),
            _ => return None,
        })
    }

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
    /// The names on both of its sides.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.left.names().chain(self.right.names())
    }

    pub fn is_same_chain(&self, other: &Relation) -> bool {
        self.sentence == other.sentence && self.chain == other.chain
    }
}

/// A group is a list of terms with commas between them. `None` stands for an ellipsis.
type Group<'a> = Vec<Option<&'a Term>>;

/// Groups of terms, with a sign of comparison between each two of them.
struct Chain<'a> {
    groups: Vec<Group<'a>>,
    signs: Vec<&'a str>,
    /// The place after its last piece.
    end: usize,
}

pub fn relations(sentence: &Sentence, number: usize) -> Vec<Relation> {
    let (mut found, mut start, is_rule) = (Vec::new(), 0, sentence.is_rule());
    while start < sentence.pieces.len() {
        let Chain { groups, signs, end } = chain_at(sentence, start);
        if !is_supposed(sentence, start) {
            pair_up(&groups, &signs, &mut |left, sign, right| {
                found.push(Relation { left, sign, right, sentence: number, chain: start..end, is_rule });
            });
        }
        start = end;
    }
    // In `(1 <= n <= 9, q = 1)` the equation is one of the bounds.
    let orders = found.iter().filter(|relation| relation.sign.is_order());
    let chains_with_bounds: Vec<usize> = orders.map(|relation| relation.chain.start).collect();
    // Elsewhere an equation explains a value, and does not restrict it.
    let promises = sentence.section == Section::Constraints || sentence.promises();
    found.retain(|relation| {
        // `c = 0 or c = 1` is read as a whole.
        let is_choice = sentence.is_in(relation.chain.end - 1, Meaning::Choices);
        let restricts = promises
            || relation.left.is_size()
            || chains_with_bounds.contains(&relation.chain.start)
            || is_in_brackets_after_name(sentence, relation);
        relation.sign != Sign::Equal || restricts && !is_choice
    });
    found
}

/// A piece that starts no comparison gives a chain with no signs.
fn chain_at(sentence: &Sentence, start: usize) -> Chain<'_> {
    let (mut groups, mut signs): (Vec<Group>, Vec<&str>) = (vec![Vec::new()], Vec::new());
    let mut at = start;
    loop {
        let item = match sentence.pieces.get(at) {
            Some(Piece::Term(term)) => Some(term),
            Some(piece) if piece.is_sign("...") => None,
            _ => break,
        };
        groups[signs.len()].push(item);
        at += 1;
        match sentence.pieces.get(at) {
            Some(piece) if piece.is_sign(",") => {}
            Some(Piece::Word(_)) if sentence.is_in(at, Meaning::SharedBound) => {}
            Some(Piece::Sign(sign)) if Sign::read((), sign, ()).is_some() => {
                signs.push(sign);
                groups.push(Vec::new());
            }
            _ => break,
        }
        at += 1;
    }
    // In "below 100, x != 0" the constant ends a phrase, and is no part of the chain.
    if let [Some(first), Some(second), ..] = groups[0][..]
        && first.value.is_some()
        && second.value.is_none()
        && !signs.is_empty()
    {
        groups[0].remove(0);
    }
    Chain { groups, signs, end: at.max(start + 1) }
}

/// In "an integer q (q = 1)", the equation stands where bounds do.
fn is_in_brackets_after_name(sentence: &Sentence, relation: &Relation) -> bool {
    let (before, after) = (&sentence.pieces[..relation.chain.start], sentence.pieces.get(relation.chain.end));
    matches!(before, [.., Piece::Term(name), Piece::Sign(sign)] if *name == relation.left && sign == "(")
        && after.is_some_and(|piece| piece.is_sign(")"))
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

/// Gives `add` each comparison of two terms that a chain makes.
fn pair_up(groups: &[Group], signs: &[&str], add: &mut dyn FnMut(Term, Sign, Term)) {
    let is_constant = |item: &Option<&Term>| item.is_some_and(|term| term.value.is_some());
    let is_order = |sign: &str| sign.starts_with(['<', '>']);

    let is_run = groups.iter().any(|group| group[..] == [None]);
    let (mut left, mut length) = (&groups[0][..], 0);
    for (place, &sign) in signs.iter().enumerate() {
        let group = &groups[place + 1][..];
        // A comma either lists names that share their bounds, or starts another chain.
        let is_shared = group.len() == 1
            || !group.iter().any(is_constant)
                && is_order(sign)
                && (length == 0 || !group.last().is_some_and(|last| last.is_some_and(Term::is_size)))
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
                if one != other
                    && let Some((left, sign, right)) = Sign::read(one, sign, other)
                {
                    add(left, sign, right);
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
