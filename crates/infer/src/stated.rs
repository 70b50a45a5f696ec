//! Puts the statement's comparisons on the lines of the draft.

use crate::page::Condition;
use crate::pattern::pattern;
use crate::sheet::{Field, Sheet};
use crate::statement::{Name, Relation, Section, Term};

pub fn add_relations(sheet: &mut Sheet) {
    let statement = sheet.statement;
    for relation in &statement.relations {
        if statement.sentences[relation.sentence].section == Section::Legend {
            continue;
        }
        let is_index = |term: &Term| term.name().is_some_and(|name| matches!(&name.key()[..], "i" | "j"));
        if add_relation(sheet, relation) {
            sheet.used[relation.sentence] = true;
        } else if !is_index(&relation.left) && !is_index(&relation.right) {
            sheet.lost[relation.sentence] = true;
        }
    }
}

/// Adds it to each line on which its last name is read, and for each of `x_1` and `x_2` if it says `x_i`.
fn add_relation(sheet: &mut Sheet, relation: &Relation) -> bool {
    let mut is_added = false;
    for row in 0..sheet.rows.len() {
        for choice in 0..sheet.rows[row].names.len() {
            let mut speller = Speller { fields: &sheet.fields, row, choice, is_on_row: false };
            let sides = speller.term(&relation.left).zip(speller.term(&relation.right));
            if let Some((left, right)) = sides
                && speller.is_on_row
            {
                // The range of the index itself restricts nothing.
                let is_index = |side: &str| side == "i" && !sheet.names.iter().any(|name| name == "i");
                if is_index(&left) && !relation.right.names().any(Name::is_indexed) {
                    continue;
                }
                is_added |= if left != right {
                    sheet.add(row, Condition::Compare(left, relation.sign, right))
                } else {
                    // As in `a_i != a_j`.
                    let all =
                        sheet.fields.iter().find(|field| field.name == left).and_then(Field::row_of_all);
                    relation.sign == "!="
                        && all.is_some_and(|row| sheet.add_text(row, format!("distinct({left})")))
                };
            }
        }
    }
    is_added
}

/// A term in the names that are known on `row`.
pub fn spelled(sheet: &Sheet, row: usize, term: &Term) -> Option<String> {
    Speller { fields: &sheet.fields, row, choice: 0, is_on_row: false }.term(term)
}

struct Speller<'a> {
    fields: &'a [Field],
    row: usize,
    /// Which field to take where a name fits several on the row.
    choice: usize,
    is_on_row: bool,
}

impl<'a> Speller<'a> {
    fn term(&mut self, term: &Term) -> Option<String> {
        term.written(&mut |name, is_size| self.name(name, is_size))
    }

    fn field(&mut self, is_meant: impl Fn(&Field) -> bool) -> Option<&'a Field> {
        let own: Vec<_> =
            self.fields.iter().filter(|field| field.row == self.row && is_meant(field)).collect();
        if let Some(field) = own.get(self.choice).or(own.last()) {
            self.is_on_row |= self.choice < own.len();
            return Some(field);
        }
        self.fields.iter().rfind(|field| field.row < self.row && field.tag.is_none() && is_meant(field))
    }

    fn name(&mut self, name: &Name, is_size: bool) -> Option<String> {
        let by_base = |field: &Field| field.mention.as_ref().is_some_and(|mention| mention.key == name.base);
        let Some(field) = self.field(|field| field.is_named(name)).or_else(|| self.field(by_base)) else {
            return if name.key() == "i" { self.index() } else { self.product(name) };
        };
        let is_whole = name.subscript.is_empty() || name.is_indexed() || name.key() == field.name;
        let text = match &name.subscript[..] {
            _ if is_whole => field.name.clone(),
            place if pattern!(r"^\w+([+-]1)?$").is_match(place) && first_place(field) == 1 => {
                format!("{}[{}]", field.name, place.replace('+', " + ").replace('-', " - "))
            }
            _ => return None,
        };
        Some(match (is_size, field.is_word) {
            (true, true) => format!("|{text}|"),
            (true, false) => format!("abs({text})"),
            (false, true) => return None,
            (false, false) => text,
        })
    }

    /// `nm` for `n * m`.
    fn product(&mut self, name: &Name) -> Option<String> {
        if name.base.len() != 2 || !name.subscript.is_empty() {
            return None;
        }
        let factors = name
            .base
            .chars()
            .map(|letter| Some(self.field(|field| field.name == letter.to_string())?.name.clone()));
        Some(factors.collect::<Option<Vec<_>>>()?.join(" * "))
    }

    /// The index, as in `p_i < i`, where the list may start at `p_2`.
    fn index(&self) -> Option<String> {
        let field = self.fields.iter().rfind(|field| field.row == self.row)?;
        field.mention.as_ref()?.is_indexed.then(|| ["(i - 1)", "i", "(i + 1)"][first_place(field)].into())
    }
}

fn first_place(field: &Field) -> usize {
    let run = field.mention.as_ref().and_then(|mention| mention.run.as_ref());
    run.and_then(|run| run.0.parse().ok()).filter(|&first| first <= 2).unwrap_or(1)
}
