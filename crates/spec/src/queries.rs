//! Answers the questions about a spec's tree that several parts of the crate ask.

use std::iter::successors;

use crate::expr::Expr;
use crate::shape::{Format, Shape};
use crate::tree::{
    BlockId, ColumnId, Condition, Count, Field, Item, ROOT, Spec, Times, Variable, VariableId,
};

impl Spec {
    /// Returns the length of each list, and then the count of each `repeat`.
    pub(crate) fn counts(&self) -> Vec<&Count> {
        let mut counts: Vec<&Count> = self.variables.iter().filter_map(|list| list.length.as_ref()).collect();
        counts.extend(self.blocks.iter().filter_map(|block| block.count()));
        counts
    }

    /// Says whether the length of a list or the count of a `repeat` is worked out from this variable.
    pub(crate) fn is_in_a_count(&self, variable: VariableId) -> bool {
        self.counts().iter().any(|count| count.value.mentions(variable))
    }

    /// Lists the conditions of all blocks that wait for the end of an inner block.
    pub(crate) fn requirements(&self) -> Vec<&Condition> {
        let mut conditions = Vec::new();
        for block in &self.blocks {
            conditions.append(&mut block.requirements());
        }
        conditions
    }

    /// If the input is only a number and then that many rows, returns their `repeat`. The number is variable 0.
    pub(crate) fn only_repeat(&self) -> Option<BlockId> {
        let mut items = self.blocks[ROOT].items.iter().filter(|item| !matches!(item, Item::Require(_)));
        let (Item::Line(fields), &Item::Repeat(block), None) = (items.next()?, items.next()?, items.next())
        else {
            return None;
        };
        let is_counted =
            *fields == [Field::Variable(0)] && self.blocks[block].count()?.value == Expr::Value(0);
        is_counted.then_some(block)
    }

    /// Says whether two blocks are in different alternatives of one `either`, so that no row reads both.
    pub(crate) fn are_alternatives(&self, one: BlockId, other: BlockId) -> bool {
        // This finds the `either`, if any, at which the way to `from` leaves the way to `to`.
        let fork = |from: BlockId, to: BlockId| {
            let apart = self.outwards(from).take_while(|&block| !self.encloses(block, to));
            self.blocks[apart.last()?].first_alternative()
        };
        fork(one, other).is_some_and(|either| fork(other, one) == Some(either))
    }

    /// Returns `block` and the blocks around it, from the inside out.
    pub(crate) fn outwards(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        successors(Some(block), |&block| self.blocks[block].parent)
    }

    pub(crate) fn encloses(&self, outer: BlockId, inner: BlockId) -> bool {
        self.outwards(inner).any(|block| block == outer)
    }

    /// Returns the blocks from `inner` out to `outer`, which is left out.
    pub(crate) fn blocks_between(&self, inner: BlockId, outer: BlockId) -> impl Iterator<Item = BlockId> {
        self.outwards(inner).take_while(move |&block| block != outer)
    }

    pub(crate) fn is_repeat(&self, block: BlockId) -> bool {
        matches!(self.blocks[block].times, Times::Counted(_) | Times::UntilEnd)
    }

    pub(crate) fn innermost_repeat(&self, block: BlockId) -> Option<BlockId> {
        self.outwards(block).find(|&block| self.is_repeat(block))
    }

    /// Returns a variable that has the name and the kind of all the column's values.
    pub(crate) fn source(&self, column: ColumnId) -> &Variable {
        &self.variables[self.columns[column].variables[0]]
    }

    pub(crate) fn is_word(&self, expr: &Expr) -> bool {
        match *expr {
            Expr::Word(_) | Expr::Character(..) => true,
            Expr::Value(variable) => self.variables[variable].kind.is_word(),
            Expr::Near(column, ..) | Expr::At(column, _) => self.source(column).kind.is_word(),
            _ => false,
        }
    }

    /// If two words must be ordered by the numbers in them, returns the format of each. The order of the text would
    /// put `9:00` after `10:00`, and `31.01.2000` after `01.02.2000`.
    pub(crate) fn formats_for_order(&self, left: &Expr, right: &Expr) -> Option<[&Format; 2]> {
        let fits = |word: &str, format: &Format| format.read(word.as_bytes()).is_ok();
        let formats = match (left, right) {
            (Expr::Word(word), other) | (other, Expr::Word(word)) => {
                [self.format_of(other).filter(|format| fits(word, format))?; 2]
            }
            _ => [self.format_of(left)?, self.format_of(right)?],
        };
        let is_text_enough = formats[0].is_ordered_like_text_with(formats[1]);
        (!is_text_enough && formats[0].calendar.is_some() == formats[1].calendar.is_some()).then_some(formats)
    }

    /// Returns the format that the line of a word gives it.
    fn format_of(&self, word: &Expr) -> Option<&Format> {
        let of_variable = |id: VariableId| {
            self.variables[id].on_each.iter().find_map(|condition| match &condition.test {
                Expr::Shaped(word, shape) if **word == Expr::Value(id) => match &**shape {
                    Shape::Format(format) => Some(format),
                    Shape::Brackets(_) => None,
                },
                _ => None,
            })
        };
        match *word {
            Expr::Value(id) => of_variable(id),
            Expr::Near(column, ..) | Expr::At(column, _) => {
                let variables = &self.columns[column].variables;
                let format = of_variable(variables[0])?;
                variables[1..].iter().all(|&other| of_variable(other) == Some(format)).then_some(format)
            }
            _ => None,
        }
    }

    /// Returns the last variable that must be read before `expr` has a value.
    pub(crate) fn last_variable(&self, expr: &Expr) -> Option<VariableId> {
        let needed = expr.parts().into_iter().filter_map(|part| match *part {
            Expr::Value(variable) => Some(variable),
            Expr::Near(column, ..) | Expr::At(column, _) | Expr::Seen(column, _) => {
                self.columns[column].variables.last().copied()
            }
            Expr::Total(total) => Some(self.totals[total].last_variable),
            _ => None,
        });
        needed.max()
    }

    /// Returns the innermost block whose next row can change the value of `expr`.
    pub(crate) fn innermost_block(&self, expr: &Expr) -> BlockId {
        let blocks = expr.parts().into_iter().map(|part| match *part {
            Expr::Value(variable) => self.variables[variable].block,
            Expr::Near(column, ..) | Expr::At(column, _) | Expr::Seen(column, _) => {
                self.columns[column].block
            }
            Expr::Total(total) => self.totals[total].block,
            Expr::Row(block) => block,
            _ => ROOT,
        });
        blocks.max().unwrap_or(ROOT)
    }

    /// Returns the columns to which a variable's values are added.
    pub(crate) fn kept_columns(&self, variable: VariableId) -> impl Iterator<Item = ColumnId> {
        (0..self.columns.len())
            .filter(move |&id| self.columns[id].kept && self.columns[id].variables.contains(&variable))
    }
}
