//! Meets the conditions on the characters of a word, by changing them from left to right.

use super::generator::Generator;
use super::plan::Order;
use crate::eval::Cursors;
use crate::expr::{Expr, Operator};
use crate::sorting::sort_by_key;
use crate::tree::{Kind, VariableId};

/// This says how many characters may be given up for an earlier one, before the word is left to be refused.
const MOST_STEPS_BACK: usize = 200;

/// This is a test at one place of the word.
#[derive(Clone)]
struct Check<'a> {
    test: &'a Expr,
    cursors: Cursors,
    /// This is the last character that it looks at, counted from 0.
    last: usize,
}

/// Returns the places of the characters of `id` that a test names.
fn places(test: &Expr, id: VariableId) -> Vec<&Expr> {
    let mut places = Vec::new();
    for part in test.parts() {
        if let Expr::Character(word, place) = part
            && **word == Expr::Value(id)
        {
            places.push(&**place);
        }
    }
    places
}

impl<'a> Generator<'a> {
    pub fn stated_alphabet(&self, id: VariableId) -> Option<Vec<u8>> {
        let mut stated = None;
        for test in &self.plan.variables[id].tests {
            if let Expr::InAlphabet(word, alphabet) = &test.expr
                && **word == Expr::Value(id)
            {
                stated = Some(stated.unwrap_or(u128::MAX) & alphabet.0);
            }
        }
        let stated = stated?;
        let first = if self.spec.variables[id].kind == Kind::Text { b' ' } else { b'!' };
        let mut alphabet = Vec::with_capacity(stated.count_ones() as usize);
        let mut rest = stated >> first << first;
        while rest.trailing_zeros() <= b'~'.into() {
            alphabet.push(rest.trailing_zeros() as u8);
            rest &= rest - 1;
        }
        Some(alphabet)
    }

    pub fn has_character_tests(&self, id: VariableId) -> bool {
        self.plan.variables[id].tests.iter().any(|test| !places(&test.expr, id).is_empty())
    }

    /// Says how long a word must be to have the characters that conditions such as `s[3] = "a"` name.
    pub fn least_length(&self, id: VariableId) -> i128 {
        let mut least = 0;
        for test in &self.plan.variables[id].tests {
            if matches!(test.expr, Expr::Compare(..) | Expr::InAlphabet(..)) {
                for place in
                    places(&test.expr, id).into_iter().filter(|it| self.spec.last_variable(it) < Some(id))
                {
                    least = least.max(self.values.number(place, [0, 0]).unwrap_or(0));
                }
            }
        }
        least
    }

    /// Returns the order that `s[j] <= s[j + 1]` or `s[j - 1] < s[j]` gives to the characters.
    pub fn character_order(&self, id: VariableId) -> Option<Order> {
        let next = Expr::arithmetic(Operator::Add, Expr::Place, Expr::Number(1));
        let previous = Expr::arithmetic(Operator::Subtract, Expr::Place, Expr::Number(1));
        let is_step = |one: &Expr, other: &Expr| {
            (*one == Expr::Place && *other == next) || (*one == previous && *other == Expr::Place)
        };
        self.plan.variables[id].tests.iter().find_map(|test| {
            let Expr::EveryPlace { test, .. } = &test.expr else { return None };
            let Expr::Compare(relation, ..) = **test else { return None };
            match places(test, id)[..] {
                [left, right] if is_step(left, right) => Order::of(relation),
                [left, right] if is_step(right, left) => Order::of(relation.mirrored()),
                _ => None,
            }
        })
    }

    /// Returns the places, from 0, that a condition names one by one.
    pub fn meet_character_tests(&mut self, id: VariableId, word: &mut [u8], letters: &[u8]) -> Vec<usize> {
        self.order_characters(id, word, letters);
        self.values.suppose_word(id, word);
        let (mut checks, named) = self.checks(id, word.len());
        sort_by_key(&mut checks, |check| check.last);
        let groups: Vec<&[Check]> = checks.chunk_by(|one, other| one.last == other.last).collect();
        // For each group, this says how many letters were tried, and which was tried after the word's own.
        let mut tried = vec![(0, 0); groups.len()];
        let (mut done, mut steps_back) = (0, 0);
        while done < groups.len() && steps_back < MOST_STEPS_BACK {
            let (count, start) = &mut tried[done];
            if *count > letters.len() {
                *count = 0;
                (done, steps_back) = (done.saturating_sub(1), steps_back + 1);
                continue;
            }
            if *count == 1 {
                // The few letters that most words use are the first.
                *start = self.random.below(self.design.theme.letters.count.min(letters.len()));
            }
            if *count > 0 {
                let place = groups[done][0].last;
                word[place] = letters[(*start + *count - 1) % letters.len()];
                self.values.suppose_character(id, place, word[place]);
            }
            *count += 1;
            if groups[done].iter().all(|check| self.values.holds(check.test, check.cursors) != Ok(false)) {
                done += 1;
            }
        }
        named
    }

    fn order_characters(&mut self, id: VariableId, word: &mut [u8], letters: &[u8]) {
        let Some(order) = self.character_order(id) else { return };
        if order.gap > 0 && word.len() <= letters.len() {
            let mut different = letters.to_vec();
            self.random.shuffle(&mut different);
            word.copy_from_slice(&different[..word.len()]);
        }
        sort_by_key(word, |&letter| letter);
        if !order.rises {
            word.reverse();
        }
    }

    fn checks(&self, id: VariableId, length: usize) -> (Vec<Check<'a>>, Vec<usize>) {
        let (mut checks, mut named) = (Vec::new(), Vec::new());
        for whole in &self.plan.variables[id].tests {
            let Some(index) = self.index(id, whole.place, false) else { continue };
            let (test, range) = match &whole.expr {
                Expr::EveryPlace { first, last, test } => {
                    (&**test, *first..=self.values.number(last, [index, 0]).unwrap_or(0) as i64)
                }
                test => (test, 0..=0),
            };
            let places = places(test, id);
            for place in range {
                let cursors = [index, place];
                let found = places.iter().filter_map(|place| self.values.number(place, cursors).ok());
                let found =
                    found.filter(|place| (1..=length as i128).contains(place)).map(|it| it as usize - 1);
                checks.extend(found.clone().max().map(|last| Check { test, cursors, last }));
                if place == 0 {
                    named.extend(found);
                }
            }
        }
        (checks, named)
    }
}
