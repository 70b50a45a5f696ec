//! What the shrinker learns from a spec alone: the simplest value of each variable, and what it points at.

use super::ties::{Tie, ties};
use crate::expr::{Expr, Operator, Relation};
use crate::ranges::{Interval, Ranges};
use crate::shape::Shape;
use crate::sorting::sort_by_key;
use crate::tree::{BlockId, Condition, Field, Item, Kind, Spec, Summary, VariableId};

pub struct Facts<'a> {
    pub spec: &'a Spec,
    pub variables: Vec<VariableFacts<'a>>,
    pub literals: Vec<&'a str>,
    /// This holds the ties of each block.
    pub ties: Vec<Vec<Tie<'a>>>,
    /// These are the conditions of each block that depend on which rows came before.
    pub histories: Vec<Vec<&'a Condition>>,
    /// This says whether a size may have to be even, or a multiple of something.
    pub has_remainders: bool,
}

#[derive(Default)]
pub struct VariableFacts<'a> {
    /// These are bounds on a number, or on the length of a word.
    pub low: i64,
    pub high: i64,
    pub simplest: i64,
    /// The simplest letters come first.
    pub letters: Vec<u8>,
    /// This says how many of the letters, from the first on, a word may have.
    pub allowed_letters: usize,
    pub keywords: Vec<&'a str>,
    pub shape: Option<&'a Shape>,
    pub is_prime: bool,
    /// These are the numbers in its conditions, for `x in {1, 5, 10}`.
    pub constants: Vec<i64>,
    /// These are the limits on a word's length, as `|word| relation limit`.
    pub lengths: Vec<(Relation, &'a Expr)>,
    pub target: Option<Target>,
    /// This is the number of the first place that it can point at.
    pub first: i64,
    /// This says whether it is the `l` of `l <= r`.
    pub starts_range: bool,
    pub is_edge_end: bool,
    /// This says whether a list or a `repeat` has it in its count.
    pub is_count: bool,
    /// Variables whose values are likely to be compared have the same family.
    pub family: usize,
}

/// This is what a number may be the index of.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// It is an index into whatever this variable is the size of.
    Size(VariableId),
    /// This is an earlier element of its own list or `repeat`.
    Earlier,
    Permutation,
}

impl<'a> Facts<'a> {
    pub fn of(spec: &'a Spec) -> Facts<'a> {
        let ranges = Ranges::of(spec).variables;
        let variables = ranges.into_iter().enumerate().map(|(id, range)| variable_facts(spec, id, range));
        let mut literals = Vec::new();
        for item in spec.blocks.iter().flat_map(|block| &block.items) {
            let Item::Line(fields) = item else { continue };
            for field in fields {
                if let Field::Literal(text) = field {
                    literals.push(text.as_str());
                }
            }
        }
        let mut conditions = spec.requirements();
        for variable in &spec.variables {
            conditions.extend(&variable.on_each);
        }
        let is_remainder =
            |part: &Expr| matches!(part, Expr::Arithmetic(Operator::Remainder, ..) | Expr::Prime(_));
        let has_remainders = conditions.iter().any(|condition| condition.test.has_part(is_remainder));
        let ties = (0..spec.blocks.len()).map(|block| ties(spec, block)).collect();
        let histories = (0..spec.blocks.len()).map(|block| histories(spec, block)).collect();
        let variables = variables.collect();
        let mut facts = Facts { spec, variables, literals, ties, histories, has_remainders };
        facts.find_structures();
        facts.find_families();
        facts
    }

    pub fn literal(&self, text: &str) -> usize {
        self.literals.iter().position(|&literal| literal == text).unwrap_or(0)
    }

    /// Says whether a variable is an amount, which it makes sense to add to, and not an index.
    pub fn is_amount(&self, id: VariableId) -> bool {
        let facts = &self.variables[id];
        let is_index =
            facts.is_edge_end || matches!(facts.target, Some(Target::Earlier | Target::Permutation));
        !is_index && !self.spec.variables[id].kind.is_word()
    }

    fn find_structures(&mut self) {
        let spec = self.spec;
        let sources = |expr: &Expr| match *expr {
            Expr::Near(column, _, 0) => &spec.columns[column].variables[..],
            _ => &[],
        };
        for total in &spec.totals {
            let (ids, target, first) = match &total.summary {
                Summary::Permutation { value, first } => (sources(value), Target::Permutation, *first),
                Summary::Graph(graph) => match (graph.ends.each_ref().map(sources), &graph.vertices) {
                    ([[], parents], &Expr::Value(size)) => (parents, Target::Size(size), graph.first),
                    (ends, _) => {
                        for id in ends.concat() {
                            self.variables[id].is_edge_end = true;
                        }
                        continue;
                    }
                },
                Summary::Children(tree) => {
                    for &id in tree.slots.iter().flat_map(sources) {
                        self.variables[id].is_edge_end = true;
                    }
                    continue;
                }
                _ => continue,
            };
            for &id in ids {
                (self.variables[id].target, self.variables[id].first) = (Some(target), first as i64);
            }
        }
    }

    fn find_families(&mut self) {
        for (id, variable) in self.spec.variables.iter().enumerate() {
            let own = &self.variables[id];
            let is_alike = |&other: &usize| {
                let (kind, facts) = (self.spec.variables[other].kind, &self.variables[other]);
                let has_same_range = kind.is_word() || (facts.low, facts.high) == (own.low, own.high);
                kind == variable.kind && has_same_range && facts.letters == own.letters
            };
            let mut relatives: Vec<usize> = (0..id).filter(is_alike).collect();
            for bound in &variable.bounds {
                if let Expr::Value(other) = bound.limit {
                    relatives.push(other);
                    self.variables[other].starts_range |= !bound.relation.is_upper_bound();
                }
            }
            let families: Vec<usize> = relatives.iter().map(|&other| self.variables[other].family).collect();
            for facts in self.variables[..id].iter_mut().filter(|facts| families.contains(&facts.family)) {
                facts.family = id;
            }
            self.variables[id].family = id;
        }
    }
}

fn histories(spec: &Spec, block: BlockId) -> Vec<&Condition> {
    let mut conditions = Vec::new();
    for variable in &spec.variables {
        if variable.block == block && variable.length.is_none() {
            conditions.extend(&variable.on_each);
            conditions.extend(&variable.on_all);
        }
    }
    conditions.append(&mut spec.blocks[block].requirements());
    conditions.retain(|condition| condition.test.has_part(|part| matches!(part, Expr::Seen(..))));
    conditions
}

fn variable_facts(spec: &Spec, id: VariableId, range: Interval) -> VariableFacts<'_> {
    let variable = &spec.variables[id];
    let [low, high] =
        [range.low, range.high].map(|end| end.clamp(-i128::from(i64::MAX), i64::MAX.into()) as i64);
    let mut facts = VariableFacts { low, high, first: 1, ..VariableFacts::default() };
    facts.is_count = spec.is_in_a_count(id);
    let parts: Vec<&Expr> = variable.on_each.iter().flat_map(|condition| condition.test.parts()).collect();
    for part in &parts {
        match part {
            Expr::Word(word) if variable.kind == Kind::Keyword => facts.keywords.push(word),
            Expr::Number(number) => facts.constants.extend(i64::try_from(*number)),
            _ => {}
        }
    }
    for test in tests_of_every_value(spec, id) {
        match test {
            Expr::Prime(_) => facts.is_prime = true,
            Expr::Shaped(_, shape) => facts.shape = facts.shape.or(Some(shape)),
            _ => {}
        }
    }
    if variable.kind.is_word() {
        facts.letters = letters(&parts);
        facts.allowed_letters = match facts.letters.iter().filter(|&&letter| is_named(&parts, letter)).count()
        {
            0 => facts.letters.len(),
            count => count,
        };
        match facts.shape {
            Some(Shape::Brackets(brackets)) => {
                let place = |letter: &u8| brackets.kinds.as_flattened().iter().position(|it| it == letter);
                sort_by_key(&mut facts.letters, |letter| place(letter).unwrap_or(usize::MAX));
            }
            // The size of such a word is the number of its items.
            Some(Shape::Format(_)) => facts.low = 1,
            None => {}
        }
        facts.lengths = comparisons(spec, id, &Expr::Length(Box::new(Expr::Value(id))));
        let varies =
            |part: &&Expr| matches!(part, Expr::Near(..) | Expr::Index(_)) || **part == Expr::Value(id);
        facts.lengths.retain(|(_, limit)| !limit.parts().iter().any(varies));
        return facts;
    }
    facts.simplest = 0.max(low).min(high);
    let mut limits = comparisons(spec, id, &Expr::Value(id));
    limits.extend(variable.bounds.iter().map(|bound| (bound.relation, &bound.limit)));
    for (relation, limit) in limits.into_iter().filter(|&(relation, _)| relation.is_upper_bound()) {
        let (limit, is_below) = match limit {
            Expr::Arithmetic(Operator::Subtract, left, right) if matches!(**right, Expr::Number(_)) => {
                (&**left, true)
            }
            _ => (limit, relation == Relation::Less),
        };
        let limit = if let Expr::Length(word) = limit { word } else { limit };
        let target = match *limit {
            Expr::Value(size) if facts.target.is_none() => Target::Size(size),
            _ if limit.has_part(|part| matches!(part, Expr::Index(_) | Expr::Row(_))) => Target::Earlier,
            _ => continue,
        };
        if variable.kind == Kind::Whole {
            (facts.target, facts.first) = (Some(target), i64::from(!(is_below && low == 0)));
        }
    }
    facts
}

/// Returns the tests such as `prime(a)` that every value of a variable must pass.
fn tests_of_every_value(spec: &Spec, id: VariableId) -> Vec<&Expr> {
    let is_own = |subject: &Expr| match *subject {
        Expr::Value(other) => other == id,
        Expr::Near(column, _, 0) => spec.columns[column].variables.contains(&id),
        _ => false,
    };

    let tests = spec.variables[id].on_each.iter().chain(spec.requirements()).map(|condition| &condition.test);
    tests.filter(|test| matches!(test, Expr::Prime(it) | Expr::Shaped(it, _) if is_own(it))).collect()
}

/// Returns the conditions on a variable that have the form `subject relation limit`, or its mirror image.
fn comparisons<'a>(spec: &'a Spec, id: VariableId, subject: &Expr) -> Vec<(Relation, &'a Expr)> {
    let found = spec.variables[id].on_each.iter().filter_map(|condition| match &condition.test {
        Expr::Compare(relation, left, right) if **left == *subject => Some((*relation, &**right)),
        Expr::Compare(relation, left, right) if **right == *subject => Some((relation.mirrored(), &**left)),
        _ => None,
    });
    found.collect()
}

/// Says whether one of the alphabets in a word's conditions has this letter.
fn is_named(parts: &[&Expr], letter: u8) -> bool {
    parts.iter().any(|part| matches!(part, Expr::InAlphabet(_, set) if set.contains(letter)))
}

/// Returns all printable characters: those of the word's alphabet first, and the plainest first among them.
fn letters(parts: &[&Expr]) -> Vec<u8> {
    let is_allowed = |letter| is_named(parts, letter);
    let plainness = |letter| match letter {
        b'.' if is_allowed(b'.') && !is_allowed(b'a') && !is_allowed(b'0') => 0,
        b'a'..=b'z' => 1,
        b'0'..=b'9' => 2,
        b'A'..=b'Z' => 3,
        b' ' => 5,
        _ => 4,
    };
    let mut letters: Vec<u8> = (b' '..=b'~').collect();
    sort_by_key(&mut letters, |&letter| (!is_allowed(letter), plainness(letter)));
    letters
}
