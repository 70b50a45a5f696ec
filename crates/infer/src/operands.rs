//! Writes the formulas of a statement in the names of a draft.

use crate::condition::Operand;
use crate::field::Field;
use crate::sheet::Sheet;
use crate::statement::{Name, Part, Term};

/// Writes a term in the names that are known on `row`.
pub fn operand_of(sheet: &Sheet, row: usize, term: &Term) -> Option<Operand> {
    TermWriter::new(sheet, row, 0).term(term)
}

pub struct TermWriter<'a> {
    fields: &'a [Field],
    row: usize,
    /// This says which field to take where a name fits several on the row.
    choice: usize,
    /// One of the names that it has written is read on the row itself.
    pub is_on_row: bool,
}

impl<'a> TermWriter<'a> {
    pub fn new(sheet: &'a Sheet, row: usize, choice: usize) -> TermWriter<'a> {
        TermWriter { fields: &sheet.fields, row, choice, is_on_row: false }
    }

    pub fn term(&mut self, term: &Term) -> Option<Operand> {
        match &term.parts[..] {
            [Part::Name(name)] => self.name(name, false),
            [Part::Size(name)] => self.name(name, true),
            _ => term
                .written(&mut |name, is_size| Some(self.name(name, is_size)?.to_string()))
                .map(Operand::Formula),
        }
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

    fn name(&mut self, name: &Name, is_size: bool) -> Option<Operand> {
        let by_base = |field: &Field| field.mention.as_ref().is_some_and(|mention| mention.key == name.base);
        let Some(field) = self.field(|field| field.is_named(name)).or_else(|| self.field(by_base)) else {
            return if name.key() == "i" { self.index() } else { self.product(name) }.map(Operand::Formula);
        };
        let is_whole = name.subscript.is_empty() || name.is_indexed() || name.key() == field.name;
        let text = match &name.subscript[..] {
            _ if is_whole => field.name.clone(),
            place if is_plain_place(place) && first_place(field) == 1 => {
                format!("{}[{}]", field.name, place.replace('+', " + ").replace('-', " - "))
            }
            _ => return None,
        };
        Some(match (is_size, field.is_word) {
            (true, true) => Operand::Length(text),
            (true, false) => Operand::Magnitude(text),
            (false, true) => return None,
            (false, false) => Operand::Value(text),
        })
    }

    /// Reads `nm` as `n * m`.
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

    /// Writes the index, as in `p_i < i`, where the list may start at `p_2`.
    fn index(&self) -> Option<String> {
        let field = self.fields.iter().rfind(|field| field.row == self.row)?;
        field.mention.as_ref()?.is_indexed.then(|| ["(i - 1)", "i", "(i + 1)"][first_place(field)].into())
    }
}

/// Whether a subscript is one name or number, or its neighbour such as `i+1`.
fn is_plain_place(place: &str) -> bool {
    let name = place.strip_suffix("+1").or(place.strip_suffix("-1")).unwrap_or(place);
    name.chars().all(|c| c.is_ascii_alphanumeric())
}

fn first_place(field: &Field) -> usize {
    let run = field.mention.as_ref().and_then(|mention| mention.run.as_ref());
    run.and_then(|run| run.first.parse().ok()).filter(|&first| first <= 2).unwrap_or(1)
}
