//! Reads comparisons of names that no field has: a total over the test cases, or the type of a query.

use crate::condition::{Condition, Operand};
use crate::ledger::Mark;
use crate::operands::operand_of;
use crate::outline::Head;
use crate::phrases::Meaning;
use crate::sheet::Sheet;
use crate::statement::{Relation, Sign, Term};

pub fn add_relations(sheet: &mut Sheet) {
    add_totals(sheet);
    understand_types(sheet);
}

/// Reads "Let N be the sum of n over all test cases. It is guaranteed that N <= 100."
fn add_totals(sheet: &mut Sheet) {
    let statement = sheet.statement;
    for (at, sentence) in statement.sentences.iter().enumerate() {
        for phrase in sentence.find(Meaning::NamedTotal) {
            let [total, summed] = sentence.terms_in(phrase).collect::<Vec<_>>()[..] else { continue };
            sheet.ledger.understand(at, phrase);
            for relation in statement.relations.iter().filter(|relation| relation.left == *total) {
                let mut same_chain = statement.relations.iter().filter(|other| relation.is_same_chain(other));
                // In `N, M <= 100`, the other names must be totals too.
                let is_added = add_total(sheet, summed, relation).is_some();
                if !is_added || !same_chain.all(|other| is_unread(sheet, &other.left)) {
                    continue;
                }
                sheet.ledger.mark(relation.sentence, relation.chain.clone(), Mark::Understood);
            }
        }
    }
}

fn add_total(sheet: &mut Sheet, summed: &Term, relation: &Relation) -> Option<()> {
    let field = sheet.fields.iter().rfind(|field| field.is_named_in([summed]))?;
    let row = field.repeats.last()?.require_row;
    let sum = Operand::Sum(Box::new(operand_of(sheet, field.row, summed)?));
    let bound = operand_of(sheet, row, &relation.right)?;
    sheet.add(row, Condition::Compare(sum, relation.sign, bound)).then_some(())
}

/// Whether the term is a name that no field has.
fn is_unread(sheet: &Sheet, term: &Term) -> bool {
    term.name().is_some_and(|name| !name.is_index())
        && !sheet.fields.iter().any(|field| field.is_named_in([term]))
}

/// `1 <= t <= 3` is in the draft if the kinds of its rows start with 1, 2 and 3.
fn understand_types(sheet: &mut Sheet) {
    let mut tags: Vec<f64> = Vec::new();
    for row in &sheet.outline.rows {
        if let Head::Line(_, Some(tag)) = &row.head {
            tags.extend(tag.parse::<f64>());
        }
    }
    let statement = sheet.statement;
    for pair in statement.relations.chunk_by(Relation::is_same_chain) {
        let [lower, upper] = pair else { continue };
        let is_range = lower.right == upper.left && [lower.sign, upper.sign] == [Sign::AtMost; 2];
        let ends = lower.left.value.zip(upper.right.value);
        let is_of_tags =
            ends.is_some_and(|(least, most)| Some((&least, &most)) == tags.first().zip(tags.last()));
        if is_range && is_of_tags && is_unread(sheet, &upper.left) {
            sheet.ledger.mark(lower.sentence, lower.chain.clone(), Mark::Understood);
        }
    }
    for (at, sentence) in statement.sentences.iter().enumerate() {
        for phrase in sentence.find(Meaning::Choices) {
            let name = phrase.start.checked_sub(1).and_then(|place| sentence.term_at(place));
            let values: Vec<f64> = sentence.terms_in(phrase).filter_map(|term| term.value).collect();
            if values == tags && name.is_some_and(|name| is_unread(sheet, name)) {
                sheet.ledger.understand(at, phrase);
            }
        }
    }
}
