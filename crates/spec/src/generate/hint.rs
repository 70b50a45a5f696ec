//! What a test tells about a value before it is drawn, so that few draws are thrown away.

use super::formula::{Formula, Measure, waits_for};
use crate::eval::{Cursors, Values};
use crate::expr::{Expr, Operator, Relation};
use crate::primes::prime_near;
use crate::random::Random;
use crate::ranges::Interval;
use crate::shape::Shape;
use crate::tree::{Spec, VariableId};

pub enum Hint {
    Nothing,
    /// This is a test that does not depend on the value.
    Given(Expr),
    Within(Formula, Interval),
    /// The value leaves this remainder when divided.
    Remainder {
        divisor: Expr,
        remainder: Expr,
    },
    Prime,
    Shaped(Shape),
    All(Vec<Hint>),
    Any(Vec<Hint>),
}

/// This is one draw's use of hints.
pub struct Query {
    pub measure: Measure,
    pub cursors: Cursors,
    /// Picks among the options of an `or`.
    pub random: Random,
    /// Options that lie wholly above this are a last resort.
    pub cap: i128,
    /// These are a divisor and a remainder, if a hint gave them.
    pub remainder: Option<(i128, i128)>,
    pub is_prime: bool,
    /// This says how many curves were solved, each of which costs as much as many draws.
    pub curves: u64,
}

fn opposite(relation: Relation) -> Relation {
    match relation {
        Relation::Less => Relation::AtLeast,
        Relation::AtMost => Relation::Greater,
        Relation::Equal => Relation::Unequal,
        Relation::Unequal => Relation::Equal,
        Relation::AtLeast => Relation::Less,
        Relation::Greater => Relation::AtMost,
    }
}

/// Says whether `expr` is the variable itself, or its length.
fn is_size_of(expr: &Expr, id: VariableId) -> bool {
    *expr == Expr::Value(id) || *expr == Expr::Length(Box::new(Expr::Value(id)))
}

impl Hint {
    pub fn of(spec: &Spec, test: &Expr, id: VariableId) -> Hint {
        let each = |tests: &[Expr]| tests.iter().map(|test| Hint::of(spec, test, id)).collect();
        match test {
            _ if waits_for(spec, test, id) => Hint::Nothing,
            _ if !test.mentions(id) => Hint::Given(test.clone()),
            Expr::All(tests) => Hint::All(each(tests)),
            Expr::Any(tests) => Hint::Any(each(tests)),
            Expr::Prime(number) if is_size_of(number, id) => Hint::Prime,
            Expr::Shaped(word, shape) if **word == Expr::Value(id) => Hint::Shaped((**shape).clone()),
            Expr::Not(inner) => match &**inner {
                Expr::Compare(relation, left, right) => {
                    Hint::of(spec, &Expr::Compare(opposite(*relation), left.clone(), right.clone()), id)
                }
                _ => Hint::Nothing,
            },
            Expr::Compare(Relation::Unequal, ..) => Hint::Nothing,
            Expr::Compare(_, left, _) if spec.is_word(left) => Hint::Nothing,
            Expr::Compare(relation, left, right) if left.mentions(id) => {
                Hint::comparison(spec, *relation, left, right, id)
            }
            Expr::Compare(relation, left, right) => {
                Hint::comparison(spec, relation.mirrored(), right, left, id)
            }
            _ => Hint::Nothing,
        }
    }

    /// The unknown is on the left, and perhaps also on the right.
    fn comparison(spec: &Spec, relation: Relation, left: &Expr, right: &Expr, id: VariableId) -> Hint {
        let minus =
            |left: &Expr, right: &Expr| Expr::arithmetic(Operator::Subtract, left.clone(), right.clone());
        match left {
            Expr::Abs(inner) if !right.mentions(id) => {
                let sides = [(**inner).clone(), minus(&Expr::Number(0), inner)];
                let sides =
                    sides.iter().map(|side| Hint::comparison(spec, relation, side, right, id)).collect();
                if relation.is_upper_bound() { Hint::All(sides) } else { Hint::Any(sides) }
            }
            Expr::Arithmetic(Operator::Remainder, dividend, divisor)
                if relation == Relation::Equal && !divisor.mentions(id) && !right.mentions(id) =>
            {
                if is_size_of(dividend, id) {
                    Hint::Remainder { divisor: (**divisor).clone(), remainder: right.clone() }
                } else {
                    Hint::Nothing
                }
            }
            _ => Formula::of(spec, &minus(left, right), id)
                .map_or(Hint::Nothing, |formula| Hint::Within(formula, Interval::point(0).related(relation))),
        }
    }

    /// Returns the part of `within` to draw from.
    pub fn narrow(&self, values: &mut Values, query: &mut Query, within: Interval) -> Interval {
        match self {
            _ if within.is_empty() => within,
            Hint::Given(test) if values.holds(test, query.cursors) == Ok(false) => Interval::EMPTY,
            Hint::Within(formula, target) if formula.measure == query.measure => {
                query.curves += u64::from(!formula.is_linear);
                formula.solve(values, query.cursors, *target, within)
            }
            Hint::Remainder { divisor, remainder } => {
                let [divisor, remainder] =
                    [divisor, remainder].map(|expr| values.number(expr, query.cursors));
                if let (Ok(divisor @ 1..), Ok(remainder)) = (divisor, remainder) {
                    query.remainder = Some((divisor, remainder.rem_euclid(divisor)));
                }
                within
            }
            Hint::Prime => {
                query.is_prime = true;
                within
            }
            Hint::Shaped(shape) => {
                let own =
                    shape.length_remainder().map(|(divisor, remainder)| (divisor as i128, remainder as i128));
                query.remainder = query.remainder.or(own);
                within
            }
            Hint::All(hints) => hints.iter().fold(within, |within, hint| hint.narrow(values, query, within)),
            Hint::Any(options) => narrow_to_one(options, values, query, within),
            _ => within,
        }
    }
}

fn narrow_to_one(options: &[Hint], values: &mut Values, query: &mut Query, within: Interval) -> Interval {
    let before = (query.remainder, query.is_prime);
    let (mut chosen, mut best) = ((Interval::EMPTY, before), None);
    for option in options {
        let part = option.narrow(values, query, within);
        let demands = (query.remainder, query.is_prime);
        (query.remainder, query.is_prime) = before;
        if part.is_empty() {
            continue;
        }
        if matches!(option, Hint::Given(_)) {
            return within;
        }
        let rank = Some((-part.low.max(query.cap), query.random.next_u64()));
        if rank > best {
            (chosen, best) = ((part, demands), rank);
        }
    }
    (query.remainder, query.is_prime) = chosen.1;
    chosen.0
}

impl Query {
    /// Returns the nearest value below `value`, or else above it, that leaves the remainder and is prime if it must be.
    pub fn rounded(&self, value: i128, allowed: Interval) -> i128 {
        let value = self.with_remainder(value, allowed);
        if !self.is_prime {
            return value;
        }
        let step = self.remainder.map_or(1, |(divisor, _)| divisor);
        prime_near(value, step, allowed.low, allowed.high).unwrap_or(value)
    }

    fn with_remainder(&self, value: i128, allowed: Interval) -> i128 {
        let Some((divisor, remainder)) = self.remainder else { return value };
        let below = value - (value - remainder).rem_euclid(divisor);
        [below, below + divisor].into_iter().find(|&value| allowed.contains(value)).unwrap_or(value)
    }
}
