//! Finds the numbers that a condition ties to a total read after them, as `s` is by `sum(a) = s`.

use crate::expr::{Expr, Relation};
use crate::tree::{BlockId, Condition, Item, Spec, VariableId};

/// `variable relation limit`, where the limit is known by the end of the variable's row.
pub struct Tie<'a> {
    pub variable: VariableId,
    pub relation: Relation,
    pub limit: &'a Expr,
}

pub fn ties(spec: &Spec, block: BlockId) -> Vec<Tie<'_>> {
    let items = spec.blocks[block].items.iter();
    let required = items.filter_map(|item| if let Item::Require(it) = item { Some(it) } else { None });
    let own = spec.variables.iter().filter(|variable| variable.block == block);
    let conditions = own.flat_map(|variable| &variable.on_all).chain(required);
    conditions.filter_map(|condition| tie(spec, block, condition)).collect()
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
