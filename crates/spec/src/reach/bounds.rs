//! The bounds that a spec states, each as a number that something may not pass. `k <= n` is `k - n <= 0`.

use crate::eval::Values;
use crate::expr::{Expr, Operator, Relation, unscaled};
use crate::ranges::Ranges;
use crate::tree::{Condition, Kind, Spec, Summary, VariableId};

/// This says how far inside a bound the first value that the other conditions allow is looked for.
const MOST_STEPS: i128 = 1000;

pub struct Stated<'a> {
    pub subject: Expr,
    /// This is the subject as it is written.
    pub name: String,
    pub value: i128,
    pub decimals: u32,
    pub is_upper: bool,
    /// These are the two sides, where the subject is their difference.
    pub between: Option<[String; 2]>,
    pub site: Site<'a>,
}

/// This says where the subject has a value while an input is read.
#[derive(Clone, Copy)]
pub enum Site<'a> {
    Variable(VariableId),
    Condition(&'a Condition),
}

impl Stated<'_> {
    pub fn equation(&self) -> String {
        match (&self.between, self.value) {
            (None, value) => format!("{} = {}", self.name, unscaled(value, self.decimals)),
            (Some([left, right]), 0) => format!("{left} = {right}"),
            (Some([left, right]), step) => format!("{left} = {right} {} 1", if step < 0 { '-' } else { '+' }),
        }
    }
}

pub fn stated(spec: &Spec) -> Vec<Stated<'_>> {
    let mut stated = Vec::new();
    for (id, variable) in spec.variables.iter().enumerate() {
        for bound in &variable.bounds {
            stated.extend(of_variable(spec, id, bound.relation, &bound.limit));
        }
        for condition in variable.on_each.iter().chain(&variable.on_all) {
            stated.extend(of_condition(spec, condition));
        }
    }
    for condition in spec.requirements() {
        stated.extend(of_condition(spec, condition));
    }
    stated
}

pub fn reachable(spec: &Spec) -> Vec<Stated<'_>> {
    let (ranges, all) = (Ranges::of(spec), stated(spec));
    let is_hidden = |bound: &Stated| {
        let is_tighter = |value| if bound.is_upper { value < bound.value } else { value > bound.value };
        all.iter().any(|other| {
            other.name == bound.name && other.is_upper == bound.is_upper && is_tighter(other.value)
        })
    };
    let is_in_range = |bound: &Stated| ranges.interval(&bound.subject, None).contains(bound.value);
    let is_cut_off = |bound: &Stated| all.iter().any(|sum| breaks_sum(spec, &ranges, bound, sum));
    let mut reachable = Vec::new();
    for bound in stated(spec) {
        if !is_hidden(&bound)
            && is_in_range(&bound)
            && !is_cut_off(&bound)
            && let Some(value) = first_allowed(spec, &bound)
        {
            reachable.push(Stated { value, ..bound });
        }
    }
    reachable
}

/// Says whether a count at its bound would break the bound of a sum, as `t = 100` does `sum(n) <= 20` if `n >= 1`.
fn breaks_sum(spec: &Spec, ranges: &Ranges, count: &Stated, sum: &Stated) -> bool {
    let Expr::Total(total) = sum.subject else { return false };
    let Summary::Fold(Operator::Add, term) = &spec.totals[total].summary else { return false };
    let rows = spec.totals[total].rows;
    let block = spec.variables[spec.columns[rows.column].variables[0]].block;
    let counts_rows = spec.blocks[block].count().is_some_and(|times| times.value == count.subject);
    let least = ranges.interval(term, Some(rows)).low.saturating_mul(count.value);
    counts_rows && count.is_upper && sum.is_upper && least > sum.value
}

/// Returns the value nearest to a bound that the other conditions allow. For `n <= 100; odd(n)` it is 99.
fn first_allowed(spec: &Spec, bound: &Stated) -> Option<i128> {
    let Expr::Value(id) = bound.subject else { return Some(bound.value) };
    let is_on_it_alone = |condition: &&Condition| {
        condition.test.parts().iter().all(|part| match part {
            Expr::Value(other) => *other == id,
            Expr::Near(..)
            | Expr::At(..)
            | Expr::Seen(..)
            | Expr::Total(_)
            | Expr::Index(_)
            | Expr::Row(_) => false,
            _ => true,
        })
    };
    let conditions: Vec<&Condition> = spec.variables[id].on_each.iter().filter(is_on_it_alone).collect();
    let mut values = Values::new(spec);
    let mut inwards = (0..MOST_STEPS).map(|step| bound.value + if bound.is_upper { -step } else { step });
    inwards.find(|&value| {
        values.add_number(id, value as i64);
        conditions.iter().all(|condition| values.holds(&condition.test, [0, 0]) == Ok(true))
    })
}

fn of_variable<'a>(spec: &Spec, id: VariableId, relation: Relation, limit: &Expr) -> Option<Stated<'a>> {
    let ((is_upper, step), variable) = (side(relation)?, &spec.variables[id]);
    let (subject, name, value, between) = match *limit {
        Expr::Number(limit) => (Expr::Value(id), variable.name.clone(), limit + step, None),
        _ => {
            let subject = Expr::Arithmetic(Operator::Subtract, Expr::Value(id).into(), limit.clone().into());
            let name = written(spec, &subject)?;
            (subject, name, step, Some([variable.name.clone(), written(spec, limit)?]))
        }
    };
    let (decimals, site) = (variable.kind.decimals(), Site::Variable(id));
    Some(Stated { subject, name, value, decimals, is_upper, between, site })
}

/// Finds the bound in a condition such as `sum(n) <= 2e5` or `1 <= |s|`. A lower bound on anything but a length is a
/// promise rather than an edge.
fn of_condition<'a>(spec: &Spec, condition: &'a Condition) -> Option<Stated<'a>> {
    let Expr::Compare(relation, left, right) = &condition.test else { return None };
    let (subject, (is_upper, step), limit) = match (&**left, &**right) {
        (subject, Expr::Number(limit)) => (subject, side(*relation)?, limit),
        (Expr::Number(limit), subject) => (subject, side(relation.mirrored())?, limit),
        _ => return None,
    };
    let name = written(spec, subject).filter(|_| is_upper || matches!(subject, Expr::Length(_)))?;
    let (subject, site) = (subject.clone(), Site::Condition(condition));
    Some(Stated { subject, name, value: limit + step, decimals: 0, is_upper, between: None, site })
}

/// Says whether it is an upper bound, and how far from the limit the last allowed value is.
fn side(relation: Relation) -> Option<(bool, i128)> {
    match relation {
        Relation::Less => Some((true, -1)),
        Relation::AtMost => Some((true, 0)),
        Relation::AtLeast => Some((false, 0)),
        Relation::Greater => Some((false, 1)),
        Relation::Equal | Relation::Unequal => None,
    }
}

/// Writes a plain expression in whole numbers, and returns `None` for any other.
fn written(spec: &Spec, expr: &Expr) -> Option<String> {
    let operand = |expr: &Expr| {
        let text = written(spec, expr)?;
        Some(if matches!(expr, Expr::Arithmetic(..)) { format!("({text})") } else { text })
    };
    Some(match expr {
        Expr::Number(value) => value.to_string(),
        &Expr::Value(id) if spec.variables[id].kind == Kind::Whole => spec.variables[id].name.clone(),
        &Expr::Total(id) if spec.totals[id].decimals == Some(0) => spec.totals[id].text.clone(),
        Expr::Length(word) => match **word {
            Expr::Value(id) => format!("|{}|", spec.variables[id].name),
            _ => return None,
        },
        Expr::Abs(inner) => format!("|{}|", written(spec, inner)?),
        Expr::Arithmetic(operator, left, right) => {
            let sign = match operator {
                Operator::Add => '+',
                Operator::Subtract => '-',
                Operator::Multiply => '*',
                _ => return None,
            };
            format!("{} {sign} {}", operand(left)?, operand(right)?)
        }
        _ => return None,
    })
}
