//! Finds a tree in which each row names the children of one vertex.

use super::claims::whole_numbers;
use crate::condition::{Children, Condition, First, Operand, Root};
use crate::field::{Field, Repeat};
use crate::phrases::Meaning;
use crate::shape::Count;
use crate::sheet::{Guess, Sheet};

pub fn add_children(sheet: &mut Sheet) {
    let (statement, fields) = (sheet.statement, sheet.fields.clone());
    if !statement.says(Meaning::Tree) {
        return;
    }
    let mut number = 0;
    for line in fields.chunk_by(|one, other| one.row == other.row) {
        number += line.len();
        let Some(&Repeat { count: Count::Linear(_, 1, 0), require_row: row }) = line[0].repeats.first()
        else {
            continue;
        };
        let says = |meaning| sheet.description(&line[0]).iter().any(|one| one.says(meaning));
        if !says(Meaning::Children) {
            continue;
        }
        let slots: Vec<&[Field]> = match line {
            [.., list] if list.length.is_some() => vec![std::slice::from_ref(list)],
            _ => line.windows(2).rev().collect(),
        };
        let trees =
            slots.into_iter().flat_map(|slots| readings(sheet, slots)).map(Condition::Children).collect();
        if let Some(Condition::Children(tree)) = sheet.add_first(row, trees) {
            // The two children were not the ends of an edge.
            sheet.outline.rows[row].conditions.retain(|known| !matches!(known, Condition::Graph(_)));
            account_for(sheet, &tree, number - 1, row);
        }
    }
}

/// The ways to number the vertices, to write "no child" and to pick the root. The strictest come first.
fn readings(sheet: &Sheet, slots: &[Field]) -> Vec<Children> {
    let mut roots = Vec::new();
    for sentence in sheet.statement.story() {
        for phrase in sentence.find(Meaning::Root) {
            let named = sheet.named_in(sentence, phrase).into_iter().filter(|field| field.row < slots[0].row);
            roots.extend(named.map(|field| Root::Named(field.name)));
        }
    }
    if !sheet.statement.says(Meaning::AnyRoot) {
        roots.push(Root::First);
    }
    roots.push(Root::Any);
    let names: Vec<String> = slots.iter().map(|slot| slot.name.clone()).collect();
    let mut readings = Vec::new();
    for root in roots {
        for (first, none) in [(First::One, 0), (First::Zero, -1), (First::One, -1)] {
            readings.push(Children { slots: names.clone(), first, none, root: root.clone() });
        }
    }
    readings
}

/// Marks what the tree says as understood. `last` is the last field of its line.
fn account_for(sheet: &mut Sheet, tree: &Children, last: usize, row: usize) {
    let (first, mut is_root_stated) = (i64::from(tree.first == First::One), false);
    for (at, sentence) in sheet.statement.sentences.iter().enumerate() {
        for phrase in sentence.find(Meaning::Root) {
            let is_that_root = match &tree.root {
                Root::First => whole_numbers(sentence, phrase) == [first],
                Root::Named(name) => sheet.named_in(sentence, phrase).iter().any(|field| field.name == *name),
                Root::Any => false,
            };
            if is_that_root {
                is_root_stated = true;
                sheet.ledger.understand(at, phrase);
            }
        }
        for phrase in sentence.find(Meaning::NoChild) {
            if whole_numbers(sentence, phrase) == [tree.none] {
                sheet.ledger.understand(at, phrase);
            }
        }
    }
    for meaning in [Meaning::Tree, Meaning::Children, Meaning::AnyRoot, Meaning::Acyclic, Meaning::Connected]
    {
        sheet.understand_everywhere(meaning);
    }
    let list = sheet.fields[last].clone();
    let count = list.length.map(|count| Operand::Value(count.written(&sheet.outline.names)));
    if sheet.statement.says(Meaning::BinaryTree)
        && count.is_none_or(|count| sheet.add(list.row, Condition::at_most(count, Operand::constant(2))))
    {
        sheet.understand_everywhere(Meaning::BinaryTree);
    }
    if tree.root == Root::First && !is_root_stated {
        let guess = Condition::Children(tree.clone());
        sheet.outline.rows[row].guesses.push(guess.clone());
        sheet.guesses.push(Guess { field: last, condition: guess });
    }
}
