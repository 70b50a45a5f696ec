//! A phrase of a table, and matching it against the words of a sentence.

use std::sync::Arc;

/// A number for a word, a stem or an ending of a table, or for one of the kinds below.
pub type Atom = usize;

pub const ANY_WORD: Atom = 0;
pub const FORMULA: Atom = 1;
pub const CONSTANT: Atom = 2;
pub const ELEMENT: Atom = 3;
pub const QUOTATION: Atom = 4;
pub const ANYTHING: Atom = 5;
pub const KINDS: usize = 6;

/// One word, sign, formula or quotation of a sentence, as all the atoms that it matches.
pub type Slot = Vec<Atom>;

#[derive(Clone)]
pub enum Node {
    Atom(Atom),
    /// Skips as few slots of this kind as it can, up to the given number.
    Gap(Atom, usize),
    Start,
    End,
    Choice(Arc<Vec<Vec<Node>>>),
    Optional(Box<Node>),
    Repeated(Box<Node>),
    /// Matches nothing, where the node does not match.
    Not(Box<Node>),
}

/// Where a phrase stands in a sentence.
#[derive(Clone)]
pub struct Found {
    pub start: usize,
    pub end: usize,
    /// The places that the phrase matched, without those that its gaps skipped.
    pub places: Vec<usize>,
    /// Which line of its section the phrase is, counted from 0.
    pub line: usize,
}

/// Adds the atoms that a match can start with, and says whether it can also be empty.
pub fn first_atoms(nodes: &[Node], atoms: &mut Vec<Atom>) -> bool {
    for node in nodes {
        let can_be_empty = match node {
            Node::Atom(atom) => {
                atoms.push(*atom);
                false
            }
            Node::Gap(atom, _) => {
                atoms.push(*atom);
                true
            }
            Node::Start | Node::End | Node::Not(_) => true,
            Node::Choice(choices) => {
                let mut can_be_empty = false;
                for choice in choices.iter() {
                    can_be_empty |= first_atoms(choice, atoms);
                }
                can_be_empty
            }
            Node::Optional(inner) => {
                first_atoms(std::slice::from_ref(inner), atoms);
                true
            }
            Node::Repeated(inner) => first_atoms(std::slice::from_ref(inner), atoms),
        };
        if !can_be_empty {
            return false;
        }
    }
    true
}

/// Matches a phrase at `start`, and gives its end and the places that it matched.
pub fn match_at(nodes: &[Node], slots: &[Slot], start: usize) -> Option<(usize, Vec<usize>)> {
    let mut matcher = Matcher { slots, places: Vec::new(), steps_left: MOST_STEPS };
    let mut end = start;
    let is_match = matcher.sequence(nodes, start, &mut |_, at| {
        end = at;
        at > start
    });
    is_match.then_some((end, matcher.places))
}

/// Whether a phrase matches all of `slots`.
pub fn matches_all(nodes: &[Node], slots: &[Slot]) -> bool {
    let mut matcher = Matcher { slots, places: Vec::new(), steps_left: MOST_STEPS };
    matcher.sequence(nodes, 0, &mut |_, at| at == slots.len())
}

/// A match is given up after this many steps, so that no sentence can exhaust the time or the stack.
const MOST_STEPS: usize = 2000;

struct Matcher<'a> {
    slots: &'a [Slot],
    places: Vec<usize>,
    steps_left: usize,
}

/// Matches the rest of a phrase from a place.
type Rest<'r, 'a> = &'r mut dyn FnMut(&mut Matcher<'a>, usize) -> bool;

impl<'a> Matcher<'a> {
    fn has(&self, at: usize, atom: Atom) -> bool {
        at < self.slots.len() && self.slots[at].contains(&atom)
    }

    fn sequence(&mut self, nodes: &[Node], at: usize, rest: Rest<'_, 'a>) -> bool {
        match nodes {
            [] => rest(self, at),
            [Node::Atom(atom), ..] if !self.has(at, *atom) => false,
            [first, others @ ..] => {
                self.node(first, at, &mut |matcher, next| matcher.sequence(others, next, rest))
            }
        }
    }

    fn node(&mut self, node: &Node, at: usize, rest: Rest<'_, 'a>) -> bool {
        if self.steps_left == 0 {
            return false;
        }
        self.steps_left -= 1;
        match node {
            Node::Atom(atom) => {
                self.places.push(at);
                let is_match = self.has(at, *atom) && rest(self, at + 1);
                if !is_match {
                    self.places.pop();
                }
                is_match
            }
            Node::Gap(atom, most) => {
                for next in at..=at + most {
                    if rest(self, next) {
                        return true;
                    }
                    if !self.has(next, *atom) {
                        break;
                    }
                }
                false
            }
            Node::Start => at == 0 && rest(self, at),
            Node::End => at == self.slots.len() && rest(self, at),
            Node::Choice(choices) => {
                for choice in choices.iter() {
                    // Most choices fail at their first word, which is quick to see.
                    let fails = matches!(choice.first(), Some(&Node::Atom(atom)) if !self.has(at, atom));
                    if !fails && self.sequence(choice, at, rest) {
                        return true;
                    }
                }
                false
            }
            Node::Optional(inner) => self.node(inner, at, rest) || rest(self, at),
            Node::Repeated(inner) => self.node(inner, at, &mut |matcher, next| {
                next > at && matcher.node(node, next, rest) || rest(matcher, next)
            }),
            Node::Not(inner) => {
                let known = self.places.len();
                let is_there = self.node(inner, at, &mut |_, _| true);
                self.places.truncate(known);
                !is_there && rest(self, at)
            }
        }
    }
}
