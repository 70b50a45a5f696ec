//! Looks up what a name stands for at a site: one value, a column of values, or the index.

use olymp_base::text::closest;

use super::resolver::{Failure, Mention, Resolver};
use super::types::{Type, Typed};
use super::words::stray_place;
use crate::error::Mistake;
use crate::expr::{Cursor, Expr, Operator};
use crate::parse::{Form, Phrase};
use crate::tree::{BlockId, Column, ColumnId, ROOT, VariableId};

enum Meaning {
    One(VariableId),
    Many(ColumnId),
}

impl Resolver<'_> {
    pub(super) fn name(&mut self, name: &str, at: usize) -> Result<Typed, Failure> {
        if self.declarations(name).is_empty()
            && let Some(cursor) = self.cursor_named(name)
        {
            self.sweep.index_at.get_or_insert(at);
            return Ok((Expr::Index(cursor), Type::Number(0)));
        }
        if name == "j" && !self.sweep.is_total && !self.spec.names().contains(&name) {
            self.sweep.place_at.get_or_insert(at);
            return Ok((Expr::Place, Type::Number(0)));
        }
        Ok(match self.look_up(name, at)? {
            Meaning::One(variable) => self.value(variable),
            Meaning::Many(column) => {
                self.sweep.mentions.push(Mention { column, offset: None, at });
                (Expr::Near(column, Cursor::I, 0), Type::of(self.spec.source(column).kind))
            }
        })
    }

    pub(super) fn element(&mut self, name: &str, index: &Phrase, at: usize) -> Result<Typed, Failure> {
        let near = self.near_cursor(index);
        let column = match self.look_up(name, at)? {
            Meaning::Many(column) => column,
            Meaning::One(variable) => return self.within_single(variable, index, at),
        };
        let expr = match near {
            Some((cursor, offset)) => {
                self.sweep.mentions.push(Mention { column, offset: Some(offset), at });
                Expr::Near(column, cursor, offset)
            }
            None => Expr::At(column, Box::new(self.whole(index)?)),
        };
        Ok((expr, Type::of(self.spec.source(column).kind)))
    }

    /// Counts the values that a list or a `repeat` has given to `name` by this point of the input.
    pub(super) fn seen(&mut self, name: &str, wanted: Option<&Phrase>, at: usize) -> Result<Typed, Failure> {
        let mut variables = self.declarations(name);
        let Some(&latest) = variables.last() else { return Err(self.unknown(name, at).into()) };
        variables.retain(|&other| other == latest || self.are_alternatives(other, latest));
        let variable = &self.spec.variables[latest];
        let repeat = self.spec.innermost_repeat(variable.block);
        let outside = match repeat.and_then(|repeat| self.spec.blocks[repeat].parent) {
            _ if variable.length.is_some() => variable.block,
            Some(parent) => parent,
            None => {
                let cause = format!(
                    "`seen` needs a list, or a name that is read in a `repeat`, but `{name}` is only one value"
                );
                return Err(Mistake::new(at, cause, "compare single values, as in `a != b`").into());
            }
        };
        let column = self.column(variables, outside, at)?;
        let wanted = match (wanted, Type::of(self.spec.source(column).kind)) {
            (Some(wanted), kind) => Some(Box::new(self.expect(wanted, kind)?)),
            (None, _) => None,
        };
        self.spec.columns[column].is_tallied |= wanted.is_some();
        Ok((Expr::Seen(column, wanted), Type::Number(0)))
    }

    /// A subscript on a single value picks a row of the `repeat` that reads it, or a character of a word.
    fn within_single(&mut self, id: VariableId, index: &Phrase, at: usize) -> Result<Typed, Failure> {
        let near = self.near_cursor(index);
        let variable = &self.spec.variables[id];
        let name = &variable.name;
        let is_repeated = self.spec.innermost_repeat(variable.block).is_some();
        if is_repeated && near == Some((Cursor::I, 0)) {
            return Ok(self.value(id));
        }
        if variable.kind.is_word() && (near.is_none() || !is_repeated) {
            if is_repeated {
                self.character_at.get_or_insert(at);
            }
            return self.character(Expr::Value(id), index);
        }
        let fix = format!("remove the subscript, or make it a list, as in `{name}[n]`");
        Err(Failure::NeedsAllRows(Mistake::new(at, format!("`{name}` is one value, not a list"), fix)))
    }

    fn value(&self, variable: VariableId) -> Typed {
        (Expr::Value(variable), Type::of(self.spec.variables[variable].kind))
    }

    fn cursor_named(&self, name: &str) -> Option<Cursor> {
        match name {
            "i" => Some(Cursor::I),
            "j" if self.sweep.has_pairs => Some(Cursor::J),
            _ => None,
        }
    }

    /// Returns the cursor and offset of a subscript such as `i` or `i + 1`.
    fn near_cursor(&self, index: &Phrase) -> Option<(Cursor, i64)> {
        match &index.form {
            Form::Name(name) if !self.declarations(name).into_iter().any(|id| self.is_around(id)) => {
                Some((self.cursor_named(name)?, 0))
            }
            Form::Arithmetic(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                let (cursor, offset) = self.near_cursor(left)?;
                let Form::Number(step, 0) = right.form else { return None };
                let step = i64::from(i32::try_from(step).ok()?);
                Some((cursor, if *operator == Operator::Add { offset + step } else { offset - step }))
            }
            _ => None,
        }
    }

    fn declarations(&self, name: &str) -> Vec<VariableId> {
        (0..self.site.known).filter(|&id| self.spec.variables[id].name == name).collect()
    }

    fn is_around(&self, variable: VariableId) -> bool {
        self.spec.encloses(self.spec.variables[variable].block, self.site.block)
    }

    /// A name means its latest declaration, together with those in other alternatives of its `either`.
    fn look_up(&mut self, name: &str, at: usize) -> Result<Meaning, Mistake> {
        let mut variables = self.declarations(name);
        let Some(&latest) = variables.last() else { return Err(self.unknown(name, at)) };
        let variable = &self.spec.variables[latest];
        if !self.is_around(latest) {
            variables.retain(|&other| other == latest || self.are_alternatives(other, latest));
        } else if variable.length.is_some() {
            variables = vec![latest];
        } else {
            return Ok(Meaning::One(latest));
        }
        self.column(variables, self.site.block, at).map(Meaning::Many)
    }

    /// Returns the values of `variables` within the innermost block that holds them, the site and `within`.
    pub(super) fn column(
        &mut self,
        variables: Vec<VariableId>,
        within: BlockId,
        at: usize,
    ) -> Result<ColumnId, Mistake> {
        let variable = &self.spec.variables[variables[0]];
        let name = &variable.name;
        if variables.iter().any(|&other| Type::of(self.spec.variables[other].kind) != Type::of(variable.kind))
        {
            let cause = format!("`{name}` is a different kind of value in different alternatives");
            return Err(Mistake::new(at, cause, "use a different name for each kind of value"));
        }
        let holds_all = |&block: &usize| {
            self.spec.encloses(block, within)
                && variables.iter().all(|&other| self.spec.encloses(block, self.spec.variables[other].block))
        };
        let block = self.spec.outwards(self.site.block).find(holds_all).unwrap_or(ROOT);
        let columns = &mut self.spec.columns;
        let existing =
            columns.iter().position(|column| column.variables == variables && column.block == block);
        Ok(existing.unwrap_or_else(|| {
            columns.push(Column { variables, block, kept: false, is_tallied: false });
            columns.len() - 1
        }))
    }

    fn are_alternatives(&self, one: VariableId, other: VariableId) -> bool {
        self.spec.are_alternatives(self.spec.variables[one].block, self.spec.variables[other].block)
    }

    fn unknown(&self, name: &str, at: usize) -> Mistake {
        let names = self.spec.names();
        if names.contains(&name) {
            let fix = format!("use it only after the line that reads `{name}`");
            return Mistake::new(at, format!("`{name}` has not been read yet"), fix);
        }
        let fix = match closest(name, names.iter().copied()) {
            _ if name == "j" => return stray_place(at),
            Some(known) => format!("did you mean `{known}`?"),
            None if names.is_empty() => "add this name to an earlier line".into(),
            None => format!("the names are {}", names.join(", ")),
        };
        Mistake::new(at, format!("unknown name `{name}`"), fix)
    }
}
