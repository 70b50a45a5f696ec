//! Decides what a phrase runs over: which lists it takes index by index, and so what `i` stands for.

use std::mem;

use super::resolver::{Failure, Mention, Resolver, Sweep};
use super::words::{at_every_place, picks_characters, stray_place};
use crate::error::Mistake;
use crate::expr::{Cursor, Expr, Operator};
use crate::parse::Phrase;
use crate::tree::{BlockId, ColumnId, Rows, Spec, Times};

/// This is one of the factors of a column's length. Columns with the same axes are equally long.
#[derive(PartialEq)]
enum Axis<'a> {
    Counted(&'a Expr),
    Uncounted(BlockId),
}

fn block_axes(spec: &Spec, inner: BlockId, outer: BlockId) -> Vec<Axis<'_>> {
    let axis = |block: BlockId| match &spec.blocks[block].times {
        Times::Counted(count) => Axis::Counted(&count.value),
        _ => Axis::Uncounted(block),
    };
    spec.blocks_between(inner, outer).map(axis).collect()
}

/// Returns the axes of each of the column's variables, from the inside out.
fn shape(spec: &Spec, column: ColumnId) -> Vec<Vec<Axis<'_>>> {
    let column = &spec.columns[column];
    let variables = column.variables.iter().map(|&variable| &spec.variables[variable]);
    let axes = variables.map(|variable| {
        let list = variable.length.iter().map(|length| Axis::Counted(&length.value));
        list.chain(block_axes(spec, variable.block, column.block)).collect()
    });
    axes.collect()
}

impl Resolver<'_> {
    /// Runs `resolve` with a sweep of its own, and returns that too.
    pub(super) fn with_own_sweep<T>(
        &mut self,
        sweep: Sweep,
        resolve: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<(T, Sweep), Failure> {
        let outer = mem::replace(&mut self.sweep, sweep);
        let result = resolve(self);
        let inner = mem::replace(&mut self.sweep, outer);
        Ok((result?, inner))
    }

    pub(super) fn condition(&mut self, phrase: &Phrase) -> Result<(Expr, Option<Rows>), Failure> {
        let (mut test, mut sweep) =
            self.with_own_sweep(Sweep::default(), |resolver| resolver.truth(phrase))?;
        // With no list and no `repeat` to count, `i` is the place in a word.
        let is_index_free =
            sweep.mentions.is_empty() && self.spec.innermost_repeat(self.site.block).is_none();
        if is_index_free && sweep.place_at.is_none() && picks_characters(&test, &Expr::Index(Cursor::I)) {
            sweep.index_at = None;
            test.rewrite(&|part| {
                if matches!(part, Expr::Index(_)) {
                    *part = Expr::Place;
                }
            });
        }
        if picks_characters(&test, &Expr::Place) {
            sweep.place_at = None;
            test = at_every_place(test);
        }
        let rows = self.settle(&mut test, &sweep)?;
        Ok((test, rows))
    }

    /// Returns a whole number that does not run over a list.
    pub(super) fn single_number(&mut self, phrase: &Phrase) -> Result<Expr, Failure> {
        let (mut value, sweep) = self.with_own_sweep(Sweep::default(), |resolver| resolver.whole(phrase))?;
        if self.settle(&mut value, &sweep)?.is_some() {
            let cause =
                format!("`{}` stands for many values, but only one is allowed here", self.written(phrase));
            return Err(
                Mistake::new(phrase.span.start, cause, "use one value, as in `a[1]` or `sum(a)`").into()
            );
        }
        Ok(value)
    }

    /// Returns the rows that `expr` runs over. If there are none, its index becomes the row of the `repeat`.
    fn settle(&self, expr: &mut Expr, sweep: &Sweep) -> Result<Option<Rows>, Mistake> {
        if let Some(at) = sweep.place_at {
            return Err(stray_place(at));
        }
        if !sweep.mentions.iter().all(|mention| self.follows_the_repeat(mention)) {
            return self.rows(sweep);
        }
        let Some(repeat) = self.spec.innermost_repeat(self.site.block) else {
            let Some(at) = sweep.index_at else { return Ok(None) };
            let fix = "use `i` with a list, or inside a `repeat`";
            return Err(Mistake::new(at, "`i` is an index, but there is no list and no `repeat` here", fix));
        };
        expr.rewrite(&|part| match *part {
            Expr::Index(_) => *part = Expr::Row(repeat),
            Expr::Near(column, _, 0) => *part = Expr::At(column, Box::new(Expr::Row(repeat))),
            Expr::Near(column, _, offset) => {
                let place = Expr::arithmetic(Operator::Add, Expr::Row(repeat), Expr::Number(offset.into()));
                *part = Expr::At(column, Box::new(place));
            }
            _ => {}
        });
        Ok(None)
    }

    /// Says whether a list that was read before the `repeat` around the site gives one element to each row.
    fn follows_the_repeat(&self, mention: &Mention) -> bool {
        let outer = self.spec.columns[mention.column].block;
        let mut between = self.spec.blocks_between(self.site.block, outer);
        let Some(repeat) = between.find(|&block| self.spec.is_repeat(block)) else { return false };
        let has_its_length = match &self.spec.blocks[repeat].times {
            Times::Counted(count) => shape(self.spec, mention.column) == [[Axis::Counted(&count.value)]],
            _ => false,
        };
        mention.offset.is_some() || has_its_length
    }

    /// Returns the indices at which all that a sweep mentions exists.
    pub(super) fn rows(&self, sweep: &Sweep) -> Result<Option<Rows>, Mistake> {
        let Some(first) = sweep.mentions.first() else { return Ok(None) };
        let mut rows = Rows { column: first.column, behind: 0, ahead: 0 };
        for mention in &sweep.mentions {
            if shape(self.spec, mention.column) != shape(self.spec, first.column) {
                let [one, other] = [first, mention].map(|mention| &self.spec.source(mention.column).name);
                let cause = format!(
                    "`{one}` and `{other}` may differ in length, so they cannot be compared index by index"
                );
                let fix = format!("give them the same length, or use one value, as in `max({one})`");
                return Err(Mistake::new(mention.at, cause, fix));
            }
            rows.behind = rows.behind.max(-mention.offset.unwrap_or(0));
            rows.ahead = rows.ahead.max(mention.offset.unwrap_or(0));
        }
        Ok(Some(rows))
    }

    /// Says whether a column can hold more than the one value of one alternative.
    pub(super) fn holds_many(&self, column: ColumnId) -> bool {
        let is_many = |axis: &Axis| match *axis {
            Axis::Counted(_) => true,
            Axis::Uncounted(block) => self.spec.is_repeat(block),
        };
        shape(self.spec, column).iter().flatten().any(is_many)
    }
}
