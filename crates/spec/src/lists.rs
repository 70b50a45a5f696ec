//! An input that is only counts and lists of whole numbers, for a program that reads or writes one by itself.

use crate::expr::{Expr, Relation};
use crate::tree::{Field, Item, Kind, ROOT, Spec, Times, VariableId};

/// This is a count on a line of its own, and then lists of that length.
#[derive(Debug, PartialEq)]
pub struct CountedLists<'a> {
    pub count: &'a str,
    pub lists: Vec<List<'a>>,
}

#[derive(Debug, PartialEq)]
pub struct List<'a> {
    pub name: &'a str,
    /// If not, each value has a line of its own.
    pub is_on_one_line: bool,
    /// Each value is less than the list's length.
    pub is_below_count: bool,
}

impl Spec {
    /// Returns `None` for an input of any other shape.
    pub fn counted_lists(&self) -> Option<Vec<CountedLists<'_>>> {
        let (mut sections, mut count): (Vec<CountedLists>, _) = (Vec::new(), None);
        for item in &self.blocks[ROOT].items {
            let (id, length) = match item {
                Item::Line(_) => self.lone_number(item).map(|id| (id, self.variables[id].length.as_ref()))?,
                Item::Repeat(block) => match (&self.blocks[*block].times, &self.blocks[*block].items[..]) {
                    (Times::Counted(rows), [row]) => {
                        (self.lone_number(row).filter(|&id| self.variables[id].length.is_none())?, Some(rows))
                    }
                    _ => return None,
                },
                Item::Either(_) => return None,
                Item::Require(_) => continue,
            };
            let variable = &self.variables[id];
            let Some(length) = length else {
                count = Some(Expr::Value(id));
                sections.push(CountedLists { count: &variable.name, lists: Vec::new() });
                continue;
            };
            if Some(&length.value) != count.as_ref() {
                return None;
            }
            let mut bounds = variable.bounds.iter();
            sections.last_mut()?.lists.push(List {
                name: &variable.name,
                is_on_one_line: variable.length.is_some(),
                is_below_count: bounds
                    .any(|bound| bound.relation == Relation::Less && bound.limit == length.value),
            });
        }
        Some(sections)
    }

    /// Returns the whole number, or the list of them, that is all of a line.
    fn lone_number(&self, item: &Item) -> Option<VariableId> {
        let Item::Line(fields) = item else { return None };
        let [Field::Variable(id)] = fields[..] else { return None };
        (self.variables[id].kind == Kind::Whole).then_some(id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_counts_with_lists_of_their_length_are_taken() {
        let spec = Spec::parse("n : n <= 9\na[n] : 0 <= a < n\nq\nrepeat q\n  b : b <= q").unwrap();
        let section = |count, name, is_first| CountedLists {
            count,
            lists: vec![List { name, is_on_one_line: is_first, is_below_count: is_first }],
        };
        assert_eq!(spec.counted_lists().unwrap(), [section("n", "a", true), section("q", "b", false)]);
        for other in ["n m", "n\na[n - 1]", "n\nm\na[n]", "n\nrepeat n\n  a[n]", "s : s in [a-z]"] {
            assert_eq!(Spec::parse(other).unwrap().counted_lists(), None, "{other}");
        }
    }
}
