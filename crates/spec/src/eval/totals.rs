//! Works out totals: sums and extremes, and whether rows are distinct, ordered or form a graph.

use std::cmp::Ordering;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::repetition::{all_differ, fingerprint, first_repetition};
use super::{Values, graph};
use crate::expr::{Expr, Fault, Operator, Relation};
use crate::shape::Format;
use crate::tree::{Rows, Summary, Total, TotalId};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key<'a> {
    Number(i128),
    Word(&'a [u8]),
}

impl Values<'_> {
    pub(super) fn total(&self, id: TotalId) -> Result<i128, Fault> {
        if let Some(value) = self.totals[id].get() {
            return Ok(value);
        }
        let total = &self.spec.totals[id];
        let value = match &total.summary {
            Summary::Fold(operator, term) => self.fold(*operator, term, total.rows)?,
            _ => self.flaw(total)?.is_none().into(),
        };
        self.totals[id].set(Some(value));
        Ok(value)
    }

    fn fold(&self, operator: Operator, term: &Expr, rows: Rows) -> Result<i128, Fault> {
        let mut terms = self.indices(rows)?.map(|index| self.number(term, [index, 0]));
        let start = match operator {
            Operator::Min | Operator::Max => terms.next().ok_or(Fault::NoValues)??,
            _ => 0,
        };
        terms.try_fold(start, |result, term| operator.apply(result, term?))
    }

    /// Says why a total that is a truth is false, if it is.
    pub fn flaw(&self, total: &Total) -> Result<Option<String>, Fault> {
        let rows = total.rows;
        match &total.summary {
            Summary::Fold(..) => Ok(None),
            Summary::SomeRow(test) => self.missing_row(test, rows),
            Summary::EveryPair(test) => self.failing_pair(test, rows),
            Summary::Distinct(keys) => self.repetition(keys, rows),
            Summary::Ordered(relation, keys) => self.disorder(*relation, keys, rows),
            Summary::Permutation { value, first } => {
                Ok(permutation_flaw(&self.numbers(value, rows)?, *first))
            }
            Summary::Children(tree) => self.children_flaw(tree, rows),
            Summary::Graph(shape) => {
                let [from, to] = &shape.ends;
                let edge = |index| Ok([self.number(from, [index, 0])?, self.number(to, [index, 0])?]);
                let edges = self.indices(rows)?.map(edge).collect::<Result<Vec<_>, Fault>>()?;
                Ok(graph::flaw(shape, self.number(&shape.vertices, [0, 0])?, &edges))
            }
        }
    }

    pub(super) fn numbers(&self, value: &Expr, rows: Rows) -> Result<Vec<i128>, Fault> {
        self.indices(rows)?.map(|index| self.number(value, [index, 0])).collect()
    }

    /// Returns the keys of all rows, one row after another.
    fn keys<'v>(&'v self, keys: &'v [Expr], rows: Rows) -> Result<Vec<Key<'v>>, Fault> {
        let mut table = Vec::new();
        for index in self.indices(rows)? {
            for key in keys {
                table.push(self.key(key, index)?);
            }
        }
        Ok(table)
    }

    fn key<'v>(&'v self, key: &'v Expr, index: i64) -> Result<Key<'v>, Fault> {
        Ok(if self.spec.is_word(key) {
            Key::Word(self.scanned(key, [index, 0])?)
        } else {
            Key::Number(self.number(key, [index, 0])?)
        })
    }

    fn fingerprint(&self, keys: &[Expr], index: i64) -> Result<i64, Fault> {
        keys.iter().try_fold(0, |so_far, key| {
            let part = match self.key(key, index)? {
                Key::Number(number) => number as i64,
                Key::Word(word) => BuildHasherDefault::<DefaultHasher>::default().hash_one(word) as i64,
            };
            Ok(fingerprint(so_far, part))
        })
    }

    fn missing_row(&self, test: &Expr, rows: Rows) -> Result<Option<String>, Fault> {
        for index in self.indices(rows)? {
            if self.holds(test, [index, 0])? {
                return Ok(None);
            }
        }
        Ok(Some("no row meets it".into()))
    }

    fn failing_pair(&self, test: &Expr, rows: Rows) -> Result<Option<String>, Fault> {
        let indices = self.indices(rows)?;
        // Spent at once, so that a hopeless check fails without a wait.
        self.spend((self.length(rows.column) as u64).saturating_pow(2))?;
        for i in indices.clone() {
            for j in indices.clone() {
                if i != j && !self.holds(test, [i, j])? {
                    return Ok(Some(format!("it fails for i = {i} and j = {j}")));
                }
            }
        }
        Ok(None)
    }

    fn repetition(&self, keys: &[Expr], rows: Rows) -> Result<Option<String>, Fault> {
        let fingerprints = self.indices(rows)?.map(|index| self.fingerprint(keys, index));
        if all_differ(fingerprints.collect::<Result<_, _>>()?) {
            return Ok(None);
        }
        let table = self.keys(keys, rows)?;
        let row = |index: usize| &table[index * keys.len()..][..keys.len()];
        let repeated = first_repetition(table.len() / keys.len(), &|one, other| row(one).cmp(row(other)));
        let skipped = rows.behind as usize;
        Ok(repeated
            .map(|[one, other]| format!("entries {} and {} are equal", one + skipped, other + skipped)))
    }

    fn disorder(&self, relation: Relation, keys: &[Expr], rows: Rows) -> Result<Option<String>, Fault> {
        let table = self.keys(keys, rows)?;
        let mut formats = Vec::new();
        for key in keys {
            formats.push(self.spec.formats_for_order(key, key).map(|[format, _]| format));
        }
        let entries = table.chunks(keys.len());
        for ((one, next), index) in entries.clone().zip(entries.skip(1)).zip(1 + rows.behind..) {
            if !relation.holds(compare_rows(one, next, &formats)) {
                return Ok(Some(format!("entries {index} and {} are out of order", index + 1)));
            }
        }
        Ok(None)
    }
}

/// The first keys that differ decide. A key that has an entry in `formats` is ordered by the numbers in it.
fn compare_rows(one: &[Key], other: &[Key], formats: &[Option<&Format>]) -> Ordering {
    for ((one, other), format) in one.iter().zip(other).zip(formats) {
        let order = match (one, other, format) {
            (Key::Word(one), Key::Word(other), Some(format)) => {
                format.sort_key(one).cmp(&format.sort_key(other))
            }
            _ => one.cmp(other),
        };
        if order.is_ne() {
            return order;
        }
    }
    Ordering::Equal
}

fn permutation_flaw(values: &[i128], first: i128) -> Option<String> {
    let last = first + values.len() as i128 - 1;
    let mut seen_at = vec![0; values.len()];
    for (&value, place) in values.iter().zip(1usize..) {
        if value < first || value > last {
            return Some(format!("entry {place} is {value}, which is not from {first} to {last}"));
        }
        let earlier = std::mem::replace(&mut seen_at[(value - first) as usize], place);
        if earlier != 0 {
            return Some(format!("entries {earlier} and {place} are both {value}"));
        }
    }
    None
}
