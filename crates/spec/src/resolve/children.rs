//! Resolves the arguments of `children`, which says that rows are the vertices of a tree.

use super::resolver::{Failure, Resolver};
use crate::error::Mistake;
use crate::expr::{Cursor, Expr, Relation};
use crate::parse::{Form, Phrase};
use crate::tree::{Children, ColumnId};

impl Resolver<'_> {
    /// There is no result if the arguments do not suit the function.
    pub(super) fn children(&mut self, arguments: &[Phrase]) -> Result<Option<Children>, Failure> {
        let (mut first, mut none, mut root, mut slots) = (1, None, None, Vec::new());
        for argument in arguments {
            match &argument.form {
                Form::From(number) => first = *number,
                Form::Compare(Relation::Equal, option, value) => match self.written(option) {
                    "none" => none = Some(self.single_number(value)?),
                    "root" => root = Some(&**value),
                    _ => return Ok(None),
                },
                Form::Name(_) => slots.push(self.whole(argument)?),
                _ => return Ok(None),
            }
        }
        let none = match none {
            None => first - 1,
            Some(Expr::Number(none)) if (i32::MIN.into()..first).contains(&none) => none,
            Some(_) => return Ok(None),
        };
        let at = arguments[0].span.start;
        let mut columns = Vec::new();
        for slot in &slots {
            let Expr::Near(column, ..) = *slot else { return Err(needs_rows(at)) };
            columns.push(column);
        }
        let count = match columns[..] {
            [] => return Ok(None),
            [list] => Some(self.list_lengths(list, at)?),
            _ => None,
        };
        let root = match root {
            None => Some(Expr::Number(first)),
            Some(root) if self.written(root) == "any" => None,
            Some(root) => Some(self.root(root, &columns)?),
        };
        Ok(Some(Children { slots, count, first, none, root }))
    }

    /// Returns the `k` of each row `k c[k]`.
    fn list_lengths(&mut self, list: ColumnId, at: usize) -> Result<Expr, Failure> {
        let (variable, outer) = (self.spec.source(list), self.spec.columns[list].block);
        if variable.block == outer {
            return Err(needs_rows(at));
        }
        let is_in_rows =
            self.spec.is_repeat(variable.block) && self.spec.blocks[variable.block].parent == Some(outer);
        match variable.length.as_ref().map(|length| &length.value) {
            Some(&Expr::Value(count)) if is_in_rows && self.spec.variables[count].block == variable.block => {
                Ok(Expr::Near(self.column(vec![count], outer, at)?, Cursor::I, 0))
            }
            _ => {
                let cause = format!("`{}` is not a list whose length is in the same row", variable.name);
                Err(Mistake::new(at, cause, "read each vertex as `k c[k]`, or as `l r`").into())
            }
        }
    }

    fn root(&mut self, root: &Phrase, columns: &[ColumnId]) -> Result<Expr, Failure> {
        let value = self.single_number(root)?;
        let first_child = columns.iter().map(|&column| self.spec.columns[column].variables[0]).min();
        if self.spec.last_variable(&value) >= first_child {
            let fix = "if the input names it later, write `root = any`";
            return Err(
                Mistake::new(root.span.start, "the root must be read before the children", fix).into()
            );
        }
        Ok(value)
    }
}

fn needs_rows(at: usize) -> Failure {
    let fix = "read each vertex in a `repeat`, as `l r` or as `k c[k]`";
    Failure::NeedsAllRows(Mistake::new(at, "`children` needs a row for each vertex", fix))
}
