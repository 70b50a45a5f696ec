//! Estimates how many values an input will have, so that one with no bound on its total still fits.

use super::plan::{Plan, Role};
use crate::eval::Values;
use crate::expr::Expr;
use crate::tree::{BlockId, Field, Item, Spec, Times, VariableId};

/// This says how many values an input has at most if the spec leaves its total open.
pub const OPEN_TOTAL: i128 = 2_000_000;
/// A total that the spec does bound is reached up to this.
pub const STATED_TOTAL: i128 = 12_000_000;
/// So many characters cost about as much as a number.
const CHARACTERS_IN_VALUE: i128 = 8;
const VERY_MANY: i128 = 1 << 40;

/// This is what is assumed about the counts that have not been drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Assumed {
    Least,
    Most,
    /// The counts are at their largest, but there is only one case.
    MostInOneCase,
}

pub struct Estimate<'a, 'spec> {
    pub spec: &'a Spec,
    pub plan: &'a Plan,
    /// It gets the assumed values, which the real ones replace when they are drawn.
    pub values: &'a mut Values<'spec>,
    pub first_unknown: VariableId,
    pub assumed: Assumed,
}

impl Estimate<'_, '_> {
    /// Says how many values one row of `block` has.
    pub fn row(&mut self, block: BlockId) -> i128 {
        let (spec, mut total) = (self.spec, 0);
        for item in &spec.blocks[block].items {
            total += match item {
                Item::Line(fields) => fields.iter().map(|field| self.field(field)).sum(),
                Item::Repeat(inner) => {
                    let rows = match &spec.blocks[*inner].times {
                        Times::Counted(count) => self.count(&count.value),
                        _ if self.assumed == Assumed::Most => VERY_MANY,
                        _ => 1,
                    };
                    rows * self.row(*inner)
                }
                Item::Either(kinds) => kinds.iter().map(|&kind| self.row(kind)).max().unwrap_or(0),
                Item::Require(_) => 0,
            };
        }
        total.min(VERY_MANY)
    }

    fn field(&mut self, field: &Field) -> i128 {
        let Field::Variable(id) = *field else { return 1 };
        let (variable, rules) = (&self.spec.variables[id], &self.plan.variables[id]);
        if id >= self.first_unknown && rules.role >= Role::Ceiling {
            let assumed = self.assumed_value(id);
            self.values.suppose(id, assumed.clamp(0, VERY_MANY) as i64);
        }
        let count = variable.length.as_ref().map_or(1, |length| self.count(&length.value));
        if !variable.kind.is_word() {
            return count;
        }
        count * (1 + self.count(&Expr::Value(id)) / CHARACTERS_IN_VALUE)
    }

    fn assumed_value(&self, id: VariableId) -> i128 {
        let rules = &self.plan.variables[id];
        if let Some(length) = &rules.exact_length {
            return self.count(length);
        }
        let range = self.values.allowed(id).map_or(rules.range, |allowed| allowed.meet(rules.range));
        match self.assumed {
            Assumed::Least => range.low.max(1),
            Assumed::MostInOneCase if rules.counts_cases => 1,
            Assumed::Most | Assumed::MostInOneCase => range.high,
        }
    }

    fn count(&self, count: &Expr) -> i128 {
        self.values.number(count, [0, 0]).unwrap_or(1).clamp(0, VERY_MANY)
    }
}
