//! Solves an expression for the one value that is about to be drawn.

use crate::eval::{Cursors, Values};
use crate::expr::{Expr, LARGEST_RESULT, Operator};
use crate::ranges::Interval;
use crate::tree::{Spec, VariableId};

/// This is what is chosen about a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// This is a number itself, or the length of a word.
    Size,
    /// This says how often a character occurs in a word.
    Occurrences(u8),
}

/// This is an expression in which `Value(unknown)` stands for a measure of that variable.
#[derive(Clone)]
pub struct Formula {
    expr: Expr,
    unknown: VariableId,
    pub measure: Measure,
    pub is_linear: bool,
}

/// Says whether `expr` has a total that cannot be worked out before `id` is drawn.
pub fn waits_for(spec: &Spec, expr: &Expr, id: VariableId) -> bool {
    expr.parts()
        .iter()
        .any(|part| matches!(part, Expr::Total(total) if spec.totals[*total].last_variable >= id))
}

/// Returns 0 without the unknown, 1 if `expr` is linear in it, more for a curve, and `None` if it jumps about.
fn degree(expr: &Expr, id: VariableId) -> Option<u32> {
    match expr {
        _ if !expr.mentions(id) => Some(0),
        Expr::Value(_) => Some(1),
        Expr::Arithmetic(operator, left, right) => {
            let (left, right) = (degree(left, id)?, degree(right, id)?);
            match operator {
                Operator::Add | Operator::Subtract => Some(left.max(right)),
                Operator::Multiply => Some(left + right),
                Operator::Remainder | Operator::Gcd => None,
                _ => Some(2),
            }
        }
        _ => None,
    }
}

impl Formula {
    pub fn of(spec: &Spec, expr: &Expr, unknown: VariableId) -> Option<Formula> {
        let value = Expr::Value(unknown);
        let parts = expr.parts();
        let (measured, measure) = parts.iter().find_map(|&part| match part {
            Expr::Length(word) if **word == value => Some((part, Measure::Size)),
            Expr::Occurrences(word, byte) if **word == value => Some((part, Measure::Occurrences(*byte))),
            _ => (*part == value && !spec.is_word(part)).then_some((part, Measure::Size)),
        })?;
        let times = |wanted: &Expr| parts.iter().filter(|&&part| part == wanted).count();
        if times(measured) != times(&value) || waits_for(spec, expr, unknown) {
            return None;
        }
        let expr = expr.replaced(measured, &value);
        Some(Formula { is_linear: degree(&expr, unknown)? == 1, expr, unknown, measure })
    }

    /// Returns the part of `within` where the formula is in `target`. It is exact if the formula is linear. A curve is
    /// taken to run one way on each side of zero, and is never said to miss the target.
    pub fn solve(
        &self,
        values: &mut Values,
        cursors: Cursors,
        target: Interval,
        within: Interval,
    ) -> Interval {
        let mut at = |unknown: i128| {
            values.suppose(self.unknown, unknown as i64);
            values.number(&self.expr, cursors).ok()
        };
        if self.is_linear {
            let (Some(start), Some(next)) = (at(0), at(1)) else { return within };
            return within.meet(on_line(start, next.saturating_sub(start), target));
        }
        let halves = [Interval::new(i128::MIN, 0), Interval::new(0, i128::MAX)].map(|half| half.meet(within));
        let solved =
            halves.map(|half| on_curve(&mut |unknown| at(unknown).unwrap_or(LARGEST_RESULT), target, half));
        solved.into_iter().filter(|part| !part.is_empty()).reduce(Interval::hull).unwrap_or(within)
    }
}

fn on_line(start: i128, slope: i128, target: Interval) -> Interval {
    let Interval { low, high } =
        Interval::new(target.low.saturating_sub(start), target.high.saturating_sub(start));
    let (low, high) = if slope < 0 { (-high, -low) } else { (low, high) };
    match slope.saturating_abs() {
        0 if target.contains(start) => Interval::ANY,
        0 => Interval::EMPTY,
        1 => Interval { low, high },
        step => Interval { low: -(-low).div_euclid(step), high: high.div_euclid(step) },
    }
}

fn on_curve(at: &mut dyn FnMut(i128) -> i128, target: Interval, within: Interval) -> Interval {
    if within.is_empty() {
        return within;
    }
    let (first, last) = (at(within.low), at(within.high));
    if target.contains(first) && target.contains(last) {
        return within;
    }
    let (sign, low, high) =
        if first <= last { (1, target.low, target.high) } else { (-1, -target.high, -target.low) };
    let mut first_above = |level: i128| {
        let (mut from, mut to) = (within.low, within.high + 1);
        while from < to {
            let middle = from + (to - from) / 2;
            if sign * at(middle) > level { to = middle } else { from = middle + 1 }
        }
        from
    };
    Interval { low: first_above(low - 1), high: first_above(high) - 1 }
}
