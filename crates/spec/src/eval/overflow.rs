//! Tells when a condition is certainly false although its arithmetic overflows, as `a ^ b <= 1e18` may be.

use super::{Cursors, Values};
use crate::expr::{Expr, Fault, Operator, Relation};

impl Values<'_> {
    /// Says whether `test` asks a value beyond 2^126 to be at most a number that is not.
    pub fn fails_by_overflow(&self, test: &Expr, cursors: Cursors) -> bool {
        let Expr::Compare(relation, left, right) = test else { return false };
        let fails = |relation: Relation, huge: &Expr, limit: &Expr| {
            let is_capped = relation.is_upper_bound() || relation == Relation::Equal;
            is_capped && self.is_huge(huge, cursors) && self.number(limit, cursors).is_ok()
        };
        fails(*relation, left, right) || fails(relation.mirrored(), right, left)
    }

    /// Says whether a value is certainly above 2^126.
    fn is_huge(&self, expr: &Expr, cursors: Cursors) -> bool {
        if self.number(expr, cursors) != Err(Fault::Overflow) {
            return false;
        }
        let is_at_least = |operand: &Expr, least: i128| match self.number(operand, cursors) {
            Ok(value) => value >= least,
            Err(_) => self.is_huge(operand, cursors),
        };
        match expr {
            Expr::Arithmetic(Operator::Add, left, right) => is_at_least(left, 0) && is_at_least(right, 0),
            Expr::Arithmetic(Operator::Multiply, left, right) => {
                is_at_least(left, 1) && is_at_least(right, 1)
            }
            Expr::Arithmetic(Operator::Power, base, exponent) => {
                is_at_least(base, 2) && is_at_least(exponent, 1)
            }
            _ => false,
        }
    }
}
