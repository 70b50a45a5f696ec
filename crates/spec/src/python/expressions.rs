//! Writes the length of a list, or the count of a `repeat`, in Python.

use super::names::Names;
use super::values::Values;
use crate::expr::{Cursor, Expr, Operator, shifted};
use crate::tree::{ColumnId, Kind, Rows, Spec, Summary, Total};

pub struct Expressions<'a> {
    spec: &'a Spec,
    values: &'a Values<'a>,
    /// This names the flat list of each column that some count looks at.
    columns: Vec<Option<String>>,
    /// This names the row number of each `repeat` that some count looks at.
    pub rows: Vec<Option<String>>,
    i: String,
    j: String,
}

impl<'a> Expressions<'a> {
    pub fn new(spec: &'a Spec, values: &'a Values<'a>, mut names: Names) -> Expressions<'a> {
        let mut waiting: Vec<&Expr> = spec.counts().iter().map(|count| &count.value).collect();
        let (mut columns, mut rows) = (vec![None; spec.columns.len()], vec![None; spec.blocks.len()]);
        while let Some(expr) = waiting.pop() {
            for part in expr.parts() {
                let column = match *part {
                    Expr::Near(column, ..) | Expr::At(column, _) | Expr::Seen(column, _) => column,
                    Expr::Total(total) => {
                        waiting.extend(spec.totals[total].summary.arguments());
                        spec.totals[total].rows.column
                    }
                    Expr::Row(block) => {
                        rows[block].get_or_insert_with(|| names.make_up("row"));
                        continue;
                    }
                    _ => continue,
                };
                let wanted = format!("all_{}", spec.source(column).name);
                columns[column].get_or_insert_with(|| names.make_up(&wanted));
            }
        }
        Expressions { spec, values, columns, rows, i: names.make_up("i"), j: names.make_up("j") }
    }

    /// Returns each column that some count looks at, with the name of its list.
    pub fn lists(&self) -> Vec<(ColumnId, String)> {
        self.columns.iter().enumerate().filter_map(|(column, name)| Some((column, name.clone()?))).collect()
    }

    fn list(&self, column: ColumnId) -> &str {
        self.columns[column].as_deref().unwrap_or_default()
    }

    /// Returns an expression with no brackets around it.
    pub fn bare(&self, expr: &Expr) -> Result<String, String> {
        Ok(match expr {
            Expr::Number(value) => value.to_string(),
            Expr::Word(word) => literal(word),
            Expr::Value(id) => scaled(self.values.of_variable(*id).current(), self.spec.variables[*id].kind),
            Expr::Near(column, cursor, offset) => self.element(*column, self.cursor(*cursor), *offset),
            Expr::At(column, place) => self.element(*column, &self.operand(place)?, 0),
            Expr::Index(cursor) => self.cursor(*cursor).into(),
            Expr::Row(block) => self.rows[*block].clone().unwrap_or_default(),
            Expr::Total(total) => self.total(&self.spec.totals[*total])?,
            Expr::Seen(column, None) => format!("len({})", self.list(*column)),
            Expr::Seen(column, Some(wanted)) => {
                let (list, wanted) = (self.list(*column), self.bare(wanted)?);
                match self.spec.source(*column).kind {
                    kind @ (Kind::Decimal(_) | Kind::FixedDecimal(_)) => {
                        format!("[{} for {} in {list}].count({wanted})", scaled(&self.i, kind), self.i)
                    }
                    _ => format!("{list}.count({wanted})"),
                }
            }
            Expr::Length(word) => format!("len({})", self.bare(word)?),
            Expr::Occurrences(word, character) => {
                format!("{}.count({})", self.operand(word)?, literal(&char::from(*character).to_string()))
            }
            Expr::InAlphabet(word, alphabet) => {
                format!("set({}).issubset({})", self.bare(word)?, literal(&alphabet.members()))
            }
            Expr::Character(word, place) => {
                format!("{}[{}]", self.operand(word)?, shifted(&self.operand(place)?, -1))
            }
            Expr::Prime(_) => return Err("the number of values depends on which numbers are prime".into()),
            Expr::Shaped(..) | Expr::EveryPlace { .. } | Expr::Place => {
                return Err("the number of values depends on the shape of a word".into());
            }
            Expr::Compare(relation, left, right)
                if relation.is_about_order() && self.spec.formats_for_order(left, right).is_some() =>
            {
                return Err("the number of values depends on the order of words that have a format".into());
            }
            Expr::Abs(inner) => format!("abs({})", self.bare(inner)?),
            Expr::Arithmetic(operator, left, right) => {
                operation(*operator, &self.operand(left)?, &self.operand(right)?)
            }
            Expr::Compare(relation, left, right) => {
                format!("{} {} {}", self.operand(left)?, relation.sign(), self.operand(right)?)
            }
            Expr::Not(test) => format!("not {}", self.operand(test)?),
            Expr::All(tests) if tests.is_empty() => "True".into(),
            Expr::All(tests) => self.joined(tests, " and ")?,
            Expr::Any(tests) => self.joined(tests, " or ")?,
        })
    }

    /// Returns an expression that is safe beside any operator.
    pub fn operand(&self, expr: &Expr) -> Result<String, String> {
        let needs_brackets = match expr {
            Expr::Number(value) => *value < 0,
            Expr::Arithmetic(operator, ..) => {
                !matches!(operator, Operator::Min | Operator::Max | Operator::Gcd)
            }
            Expr::Compare(..) | Expr::Not(_) | Expr::All(_) | Expr::Any(_) => true,
            _ => false,
        };
        let bare = self.bare(expr)?;
        Ok(if needs_brackets { format!("({bare})") } else { bare })
    }

    fn joined(&self, parts: &[Expr], separator: &str) -> Result<String, String> {
        let parts: Result<Vec<String>, String> = parts.iter().map(|part| self.operand(part)).collect();
        Ok(parts?.join(separator))
    }

    fn cursor(&self, cursor: Cursor) -> &str {
        if cursor == Cursor::I { &self.i } else { &self.j }
    }

    /// `place` is counted from 1.
    fn element(&self, column: ColumnId, place: &str, offset: i64) -> String {
        let element = format!("{}[{}]", self.list(column), shifted(place, offset - 1));
        scaled(&element, self.spec.source(column).kind)
    }

    fn over(&self, cursor: &str, rows: Rows) -> String {
        let end = shifted(&format!("len({})", self.list(rows.column)), 1 - rows.ahead);
        format!("for {cursor} in range({}, {end})", 1 + rows.behind)
    }

    fn total(&self, total: &Total) -> Result<String, String> {
        let (each, i, j) = (self.over(&self.i, total.rows), &self.i, &self.j);
        let keys = |keys: &[Expr]| self.joined(keys, ", ").map(|keys| format!("({keys},) {each}"));
        Ok(match &total.summary {
            Summary::Fold(Operator::Min, term) => format!("min({} {each})", self.bare(term)?),
            Summary::Fold(Operator::Max, term) => format!("max({} {each})", self.bare(term)?),
            Summary::Fold(Operator::Gcd, term) => format!("math.gcd(*[{} {each}])", self.bare(term)?),
            Summary::Fold(_, term) => format!("sum({} {each})", self.bare(term)?),
            Summary::SomeRow(test) => format!("any({} {each})", self.bare(test)?),
            Summary::EveryPair(test) => {
                format!("all({} {each} {} if {i} != {j})", self.bare(test)?, self.over(j, total.rows))
            }
            Summary::Distinct(own) => format!("(len({{{0}}}) == len([{0}]))", keys(own)?),
            Summary::Ordered(_, own)
                if own.iter().any(|key| self.spec.formats_for_order(key, key).is_some()) =>
            {
                return Err(format!("the number of values depends on `{}`", total.text));
            }
            Summary::Ordered(relation, own) => {
                format!("all({i} {1} {j} for {i}, {j} in zip([{0}], [{0}][1:]))", keys(own)?, relation.sign())
            }
            Summary::Permutation { value, first } => {
                format!(
                    "all({i} == {j} for {i}, {j} in enumerate(sorted({} {each}), {first}))",
                    self.bare(value)?
                )
            }
            Summary::Graph(_) | Summary::Children(_) => {
                return Err(format!("the number of values depends on `{}`", total.text));
            }
        })
    }
}

/// A spec computes with a decimal as a whole number, scaled by a power of ten.
fn scaled(value: &str, kind: Kind) -> String {
    match kind {
        Kind::Decimal(decimals) | Kind::FixedDecimal(decimals) => format!("round({value} * 10**{decimals})"),
        _ => value.into(),
    }
}

fn operation(operator: Operator, left: &str, right: &str) -> String {
    match operator {
        Operator::Add => format!("{left} + {right}"),
        Operator::Subtract => format!("{left} - {right}"),
        Operator::Multiply => format!("{left} * {right}"),
        Operator::Divide => format!("{left} // {right}"),
        Operator::Remainder => format!("{left} % {right}"),
        Operator::Power => format!("{left} ** {right}"),
        Operator::Min => format!("min({left}, {right})"),
        Operator::Max => format!("max({left}, {right})"),
        Operator::Gcd => format!("math.gcd({left}, {right})"),
    }
}

/// Returns a Python string literal.
pub fn literal(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        _ => format!("\\U{:08x}", u32::from(character)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
