//! Attaches a resolved condition to the point of its block at which all its values have been read: as a
//! bound on a variable if it is one, as a check of each value, or as a check after a list or a block.

use crate::error::Mistake;
use crate::expr::{Cursor, Expr, Relation};
use crate::tree::{BlockId, Bound, Condition, Field, Item, Spec, VariableId};

const MOST_CONDITIONS: usize = 1000;
/// Passed bounds only improve messages, so a few are enough.
const MOST_PASSED_BOUNDS: usize = 8;

pub fn place(spec: &mut Spec, mut condition: Condition, block: BlockId, at: usize) -> Result<(), Mistake> {
    spec.placed_conditions += 1;
    if spec.placed_conditions > MOST_CONDITIONS {
        let cause = format!("a spec may have at most {MOST_CONDITIONS} comparisons");
        return Err(Mistake::new(at, cause, "move the rest to a validator program"));
    }
    if condition.test == Expr::All(Vec::new()) {
        return Ok(());
    }
    let last = spec.last_variable(&condition.test);
    let Some(id) = last.filter(|&id| spec.variables[id].block == block) else {
        keep_columns(spec, &condition.test);
        require_after(spec, condition, block, last);
        return Ok(());
    };
    let is_on_each = match spec.variables[id].length {
        Some(_) => stream(spec, &mut condition, id),
        None => condition.rows.is_none(),
    };
    keep_columns(spec, &condition.test);
    if !is_on_each {
        spec.variables[id].on_all.push(condition);
    } else if let Some(bound) = as_bound(spec, &condition, id) {
        refuse_unreadable(spec, &bound, id, at)?;
        spec.variables[id].bounds.push(bound);
    } else {
        spec.variables[id].on_each.push(condition);
    }
    Ok(())
}

pub fn keep_columns(spec: &mut Spec, expr: &Expr) {
    for part in expr.parts() {
        if let Expr::Near(column, ..) | Expr::At(column, _) | Expr::Seen(column, _) = *part {
            spec.columns[column].kept = true;
        }
    }
}

/// Puts a condition after the item that reads `last`, or first in the block if no item does.
fn require_after(spec: &mut Spec, condition: Condition, block: BlockId, last: Option<VariableId>) {
    let reads = |item: &Item, id: VariableId| {
        let holds = |&inner: &BlockId| spec.encloses(inner, spec.variables[id].block);
        match item {
            Item::Line(fields) => fields.contains(&Field::Variable(id)),
            Item::Repeat(inner) => holds(inner),
            Item::Either(alternatives) => alternatives.iter().any(holds),
            Item::Require(_) => false,
        }
    };
    let items = &spec.blocks[block].items;
    let reader = last.and_then(|id| items.iter().position(|item| reads(item, id)));
    let after = reader.map_or(0, |place| place + 1);
    let earlier = items[after..].iter().take_while(|item| matches!(item, Item::Require(_))).count();
    spec.blocks[block].items.insert(after + earlier, Item::Require(condition));
}

/// Rewrites a condition on a list to speak of the value just read, if it needs none after that one.
fn stream(spec: &Spec, condition: &mut Condition, list: VariableId) -> bool {
    let Some(rows) = condition.rows else { return false };
    let is_list = |column: usize| spec.columns[column].variables == [list];
    let parts = condition.test.parts();
    let needs_whole_list = parts.iter().any(|part| match **part {
        Expr::At(column, _) => is_list(column),
        Expr::Total(total) => spec.totals[total].last_variable == list,
        _ => false,
    });
    if needs_whole_list {
        return false;
    }
    condition.test.rewrite(&|part| {
        if matches!(*part, Expr::Near(column, Cursor::I, offset) if is_list(column) && offset == rows.ahead) {
            *part = Expr::Value(list);
        }
    });
    true
}

fn as_bound(spec: &Spec, condition: &Condition, id: VariableId) -> Option<Bound> {
    let Expr::Compare(relation, left, right) = &condition.test else { return None };
    let skips_elements = condition.rows.is_some_and(|rows| rows.behind > 0 || rows.ahead > 0);
    if *relation == Relation::Unequal || spec.is_word(left) || skips_elements {
        return None;
    }
    let sides = [(*relation, left, right), (relation.mirrored(), right, left)];
    let (relation, _, limit) = sides.into_iter().find(|(_, side, _)| ***side == Expr::Value(id))?;
    let varies = limit.has_part(|part| matches!(part, Expr::Near(..) | Expr::Index(_)));
    if varies || spec.last_variable(limit) == Some(id) {
        return None;
    }
    Some(Bound { relation, limit: (**limit).clone(), text: condition.text.clone() })
}

/// Values are held in 64 bits, so a wider bound would quietly refuse legal inputs.
fn refuse_unreadable(spec: &Spec, bound: &Bound, id: VariableId, at: usize) -> Result<(), Mistake> {
    let Expr::Number(limit) = bound.limit else { return Ok(()) };
    let is_strict = bound.relation.is_strict();
    if limit.abs() - i128::from(is_strict) <= i64::MAX.into() {
        return Ok(());
    }
    let name = &spec.variables[id].name;
    let cause =
        format!("this bound is too large: without its decimal point, `{name}` must be within ±(2^63 - 1)");
    Err(Mistake::new(at, cause, format!("read a longer number as a word: `{name} in [0-9]`")))
}

/// Gives `l` the bound `n` from `l <= r <= n`, so that a large `l` is blamed itself and not the `r` after it.
pub fn pass_bounds_back(spec: &mut Spec) {
    let is_upper = |bound: &Bound| bound.relation.is_upper_bound();
    for later in (0..spec.variables.len()).rev() {
        let variable = &spec.variables[later];
        if variable.length.is_some() {
            continue;
        }
        let (block, mut bounds) = (variable.block, variable.bounds.clone());
        bounds.retain(|bound| bound.relation != Relation::Equal);
        for link in &bounds {
            let Expr::Value(earlier) = link.limit else { continue };
            for bound in bounds.iter().filter(|bound| is_upper(bound) != is_upper(link)) {
                let target = &spec.variables[earlier];
                let is_known = spec.last_variable(&bound.limit).is_none_or(|last| last < earlier);
                let is_new = target.bounds.iter().all(|old| old.limit != bound.limit);
                if target.block == block && target.bounds.len() < MOST_PASSED_BOUNDS && is_known && is_new {
                    let is_strict = link.relation.is_strict();
                    let relation = if is_strict { link.relation.mirrored() } else { bound.relation };
                    spec.variables[earlier].bounds.push(Bound { relation, ..bound.clone() });
                }
            }
        }
    }
}
