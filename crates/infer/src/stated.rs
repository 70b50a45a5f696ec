//! Puts the statement's comparisons on the lines of the draft.

use crate::condition::{Condition, Operand};
use crate::field::Field;
use crate::ledger::Mark;
use crate::operands::TermWriter;
use crate::outline::Head;
use crate::sheet::Sheet;
use crate::statement::{Name, Relation, Sign, Term, queries};

pub fn add_relations(sheet: &mut Sheet) {
    let statement = sheet.statement;
    let of_words = sheet.ledger.clone();
    for relation in statement.relations.iter().filter(|relation| relation.is_rule) {
        // The bounds on the parts of a word, such as `hh < 24`, are in its format already.
        let is_settled = of_words.marks(relation.sentence)[relation.chain.clone()]
            .iter()
            .all(|&mark| mark == Mark::Understood);
        let is_understood = is_settled
            || add_relation(sheet, relation)
            || is_range_of_index(sheet, relation)
            || bounds_long_number(sheet, relation)
            || add_order_of_long_numbers(sheet, relation);
        let mark = if is_understood { Mark::Understood } else { Mark::Lost };
        sheet.ledger.mark(relation.sentence, relation.chain.clone(), mark);
    }
}

/// `1 <= i <= n` restricts nothing, though `p_i < i` does.
fn is_range_of_index(sheet: &Sheet, relation: &Relation) -> bool {
    let is_index = |term: &Term| term.name().is_some_and(Name::is_index);
    let is_element = |name: &Name| name.is_indexed() && sheet.fields.iter().any(|field| field.is_named(name));
    let has_element = relation.names().any(is_element);
    (is_index(&relation.left) || is_index(&relation.right)) && !has_element
}

/// The bounds of `1 <= x <= 10^100` become the length and the first digit of a word.
fn bounds_long_number(sheet: &Sheet, relation: &Relation) -> bool {
    let is_long = |term: &Term| {
        let Some(name) = term.name() else { return false };
        sheet.fields.iter().any(|field| field.is_named(name) && field.is_long_number())
    };
    let is_least = relation.sign == Sign::AtMost && matches!(relation.left.value, Some(0.0 | 1.0));
    is_least && is_long(&relation.right) || relation.right.value.is_some() && is_long(&relation.left)
}

/// Of two numbers that are read as words, the shorter is the smaller.
fn add_order_of_long_numbers(sheet: &mut Sheet, relation: &Relation) -> bool {
    let long = |term: &Term| {
        let field = sheet.fields.iter().find(|field| term.name().is_some_and(|name| field.is_named(name)))?;
        field.is_long_number().then(|| field.clone())
    };
    let Some((left, right)) = long(&relation.left).zip(long(&relation.right)) else { return false };
    let lengths = |sign| Condition::Compare(left.measure(), sign, right.measure());
    let value = |field: &Field| Operand::Value(field.name.clone());
    let words = Condition::Compare(value(&left), relation.sign, value(&right));
    let either = Condition::Either(vec![lengths(Sign::Less)], vec![lengths(Sign::Equal), words]);
    relation.sign.is_order() && sheet.add(left.row.max(right.row), either)
}

/// Adds it to each line on which its last name is read, and for each of `x_1` and `x_2` if it says `x_i`.
fn add_relation(sheet: &mut Sheet, relation: &Relation) -> bool {
    let mut is_added = false;
    for row in 0..sheet.outline.rows.len() {
        if is_for_other_query(sheet, relation, row) {
            continue;
        }
        for choice in 0..sheet.outline.rows[row].fields().len() {
            let mut writer = TermWriter::new(sheet, row, choice);
            let Some((left, right)) = writer.term(&relation.left).zip(writer.term(&relation.right)) else {
                continue;
            };
            // The range of the index itself restricts nothing.
            let bounds_index =
                left == Operand::Formula("i".into()) && !relation.right.names().any(Name::is_indexed);
            if !writer.is_on_row || bounds_index {
                continue;
            }
            if left != right {
                is_added |= sheet.add(row, Condition::Compare(left, relation.sign, right));
            } else if relation.sign == Sign::Differs {
                is_added |= add_distinct(sheet, &left);
            }
        }
    }
    is_added
}

/// Both sides of `a_i != a_j` are the same field, whose values must all differ.
fn add_distinct(sheet: &mut Sheet, operand: &Operand) -> bool {
    let Operand::Value(name) = operand else { return false };
    let row = sheet.fields.iter().find(|field| field.name == *name).and_then(Field::row_of_all);
    row.is_some_and(|row| sheet.add(row, Condition::Distinct(vec![name.clone()])))
}

/// Two kinds of query may use one name, each with bounds of its own.
fn is_for_other_query(sheet: &Sheet, relation: &Relation, row: usize) -> bool {
    let Head::Line(_, Some(tag)) = &sheet.outline.rows[row].head else { return false };
    let forms = |one: &Relation| queries(&sheet.statement.sentences[one.sentence]);
    let is_own = |one: &Relation| forms(one).iter().any(|form| form.0 == *tag);
    if forms(relation).is_empty() || is_own(relation) {
        return false;
    }
    let is_on_row = |name: &&Name| sheet.fields.iter().any(|field| field.row == row && field.is_named(name));
    let names: Vec<&Name> = relation.names().filter(is_on_row).collect();
    let mut own = sheet.statement.relations.iter().filter(|one| one.is_rule && is_own(one));
    own.any(|one| one.names().any(|name| names.contains(&name)))
}
