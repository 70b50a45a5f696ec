//! Finds the numbers that a condition ties to a total read after them, as `s` is by `sum(a) = s`.

use crate::expr::{Expr, Relation};
use crate::tree::{BlockId, Condition, Spec, VariableId};

/// A tie says `variable relation limit`, where the limit is known by the end of the row of the variable.
pub struct Tie<'a> {
    pub variable: VariableId,
    pub relation: Relation,
    pub limit: &'a Expr,
}

pub fn ties(spec: &Spec, block: BlockId) -> Vec<Tie<'_>> {
    let mut conditions = Vec::new();
    for variable in spec.variables.iter().filter(|variable| variable.block == block) {
        conditions.extend(&variable.on_all);
    }
    conditions.append(&mut spec.blocks[block].requirements());
    conditions.into_iter().filter_map(|condition| tie(spec, block, condition)).collect()
}

fn tie<'a>(spec: &Spec, block: BlockId, condition: &'a Condition) -> Option<Tie<'a>> {
    let (Expr::Compare(relation, left, right), None) = (&condition.test, condition.rows) else { return None };
    let (variable, relation, limit) = match (&**left, &**right) {
        (&Expr::Value(variable), limit) => (variable, *relation, limit),
        (limit, &Expr::Value(variable)) => (variable, relation.mirrored(), limit),
        _ => return None,
    };
    let is_own_number = spec.variables[variable].block == block && !spec.variables[variable].kind.is_word();
    (is_own_number && relation != Relation::Unequal).then_some(Tie { variable, relation, limit })
}
