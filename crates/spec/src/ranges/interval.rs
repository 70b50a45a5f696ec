//! Arithmetic on intervals of integers. A result holds every value that the operation can give.

use std::ops::RangeInclusive;

use crate::expr::{LARGEST_RESULT, Operator, Relation};

/// An interval goes from `low` to `high`, and includes both. It is empty if `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ANY: Interval = Interval { low: -LARGEST_RESULT, high: LARGEST_RESULT };
    pub const EMPTY: Interval = Interval { low: 1, high: 0 };
    /// These are the numbers that an input can hold.
    pub const VALUES: Interval = Interval { low: -(i64::MAX as i128), high: i64::MAX as i128 };

    pub fn new(low: i128, high: i128) -> Interval {
        let clamp = |end: i128| end.clamp(-LARGEST_RESULT, LARGEST_RESULT);
        Interval { low: clamp(low), high: clamp(high) }
    }

    pub fn point(value: i128) -> Interval {
        Interval { low: value, high: value }
    }

    /// Returns the numbers that are in `relation` to some number of this interval.
    pub fn related(self, relation: Relation) -> Interval {
        match relation {
            Relation::Less => Interval::new(i128::MIN, self.high - 1),
            Relation::AtMost => Interval::new(i128::MIN, self.high),
            Relation::Equal => self,
            Relation::Unequal => Interval::ANY,
            Relation::AtLeast => Interval::new(self.low, i128::MAX),
            Relation::Greater => Interval::new(self.low + 1, i128::MAX),
        }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn meet(self, other: Interval) -> Interval {
        Interval { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn hull(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Returns the greatest distance from zero.
    pub fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    pub fn to_values(self) -> RangeInclusive<i64> {
        let Interval { low, high } = self.meet(Interval::VALUES);
        let (low, high) = if low <= high { (low as i64, high as i64) } else { (1, 0) };
        low..=high
    }

    pub fn apply(self, operator: Operator, right: Interval) -> Interval {
        let at_corners = |apply: &dyn Fn(i128, i128) -> i128| {
            let corners = [self.low, self.high].map(|left| [apply(left, right.low), apply(left, right.high)]);
            let corners = corners.as_flattened().iter().map(|&corner| Interval::new(corner, corner));
            corners.reduce(Interval::hull).unwrap_or(Interval::ANY)
        };
        let exactly = |left, right| operator.apply(left, right).unwrap_or(LARGEST_RESULT);
        match operator {
            Operator::Add => at_corners(&i128::saturating_add),
            Operator::Subtract => at_corners(&i128::saturating_sub),
            Operator::Multiply => at_corners(&i128::saturating_mul),
            Operator::Min | Operator::Max => at_corners(&exactly),
            Operator::Divide if right.low > 0 => at_corners(&exactly),
            Operator::Divide => Interval::new(-self.magnitude(), self.magnitude()),
            Operator::Remainder => Interval::new((right.low + 1).min(0), (right.high - 1).max(0)),
            Operator::Power if self.low > 0 && right.low >= 0 => at_corners(&exactly),
            Operator::Power => {
                let largest = exactly(self.magnitude().max(1), right.high.max(0));
                Interval::new(if self.low >= 0 { 0 } else { -largest }, largest)
            }
            Operator::Gcd => Interval::new(0, self.magnitude().max(right.magnitude())),
        }
    }
}
