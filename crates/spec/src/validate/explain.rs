//! Puts a broken condition into words, with the values that break it.

use super::reader::quoted;
use crate::eval::{Cursors, Values};
use crate::expr::{Expr, unscaled};
use crate::tree::{Condition, Spec, VariableId};

/// Returns a variable's name, with its place in its list, or else with its row if it is repeated.
pub fn label(spec: &Spec, values: &Values, id: VariableId, element: i64) -> String {
    let variable = &spec.variables[id];
    match spec.innermost_repeat(variable.block) {
        _ if variable.length.is_some() => format!("{}_{element}", variable.name),
        Some(repeat) => format!("{}_{}", variable.name, values.row(repeat)),
        None => variable.name.clone(),
    }
}

/// Says that `condition` fails at `index`, blaming the value just read into `subject` if there is one.
pub fn broken(
    spec: &Spec,
    values: &Values,
    condition: &Condition,
    index: i64,
    subject: Option<VariableId>,
) -> String {
    let element = index + condition.rows.map_or(0, |rows| rows.ahead);
    let place = match &condition.test {
        Expr::EveryPlace { first, last, test } => {
            values.failing_place(*first, last, test, index).ok().flatten()
        }
        _ => None,
    };
    let fact = |part: &Expr| fact(spec, values, part, [index, place.unwrap_or(0)], element);
    let test = match &condition.test {
        Expr::EveryPlace { test, .. } => test,
        test => test,
    };
    let blamed = subject.and_then(|id| fact(&Expr::Value(id)));
    let mut facts = Vec::new();
    for fact in test.parts().into_iter().filter_map(fact) {
        if !facts.contains(&fact) && blamed.as_ref() != Some(&fact) {
            facts.push(fact);
        }
    }
    let rule = match blamed {
        Some(blamed) => format!("{blamed} breaks `{}`", condition.text),
        None => format!("`{}` does not hold", condition.text),
    };
    if facts.is_empty() { rule } else { format!("{rule}: {}", facts.join(", ")) }
}

/// Returns what is worth knowing about one part of a test.
fn fact(spec: &Spec, values: &Values, part: &Expr, cursors: Cursors, element: i64) -> Option<String> {
    let named = |expr: &Expr| match *expr {
        Expr::Value(id) => Some((label(spec, values, id, element), spec.variables[id].kind)),
        Expr::Near(column, ..) | Expr::At(column, _) => {
            let source = spec.source(column);
            Some((format!("{}_{}", source.name, values.place(expr, cursors).ok()?), source.kind))
        }
        _ => None,
    };
    let (name, decimals) = match part {
        Expr::Index(_) | Expr::Row(_) => ("i".into(), 0),
        Expr::Length(word) => (format!("|{}|", named(word)?.0), 0),
        Expr::Occurrences(word, byte) => (format!("count({}, \"{}\")", named(word)?.0, char::from(*byte)), 0),
        Expr::Seen(column, wanted) => {
            let wanted = wanted.as_deref().map(|wanted| named(wanted).map_or("...".into(), |(name, _)| name));
            let wanted = wanted.map_or(String::new(), |name| format!(", {name}"));
            (format!("seen({}{wanted})", spec.source(*column).name), 0)
        }
        Expr::Shaped(word, shape) => return shape.flaw(values.word(word, cursors).ok()?),
        Expr::Character(word, place) => {
            let (place, character) = (values.number(place, cursors).ok()?, values.word(part, cursors).ok()?);
            return Some(format!("character {place} of {} is {}", named(word)?.0, quoted(character)));
        }
        Expr::InAlphabet(word, _) if matches!(**word, Expr::Character(..)) => return None,
        Expr::InAlphabet(word, alphabet) => {
            let word = values.word(word, cursors).ok()?;
            let place = word.iter().position(|&byte| !alphabet.contains(byte))?;
            return Some(format!("character {} is {}", place + 1, quoted(&word[place..=place])));
        }
        Expr::Total(total) => {
            let total = &spec.totals[*total];
            let Some(decimals) = total.decimals else { return values.flaw(total).ok()? };
            (total.text.clone(), decimals)
        }
        _ => {
            let (name, kind) = named(part)?;
            if kind.is_word() {
                return Some(format!("{name} = {}", quoted(values.word(part, cursors).ok()?)));
            }
            (name, kind.decimals())
        }
    };
    Some(format!("{name} = {}", unscaled(values.number(part, cursors).ok()?, decimals)))
}
