//! Puts the statement's comparisons on the lines of the draft.

use crate::condition::{Condition, Operand};
use crate::ledger::Mark;
use crate::page::Head;
use crate::sheet::{Field, Sheet};
use crate::statement::{Name, Part, Relation, Sign, Term, queries};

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
    let has_element = relation.left.names().chain(relation.right.names()).any(is_element);
    (is_index(&relation.left) || is_index(&relation.right)) && !has_element
}

/// The bounds of `1 <= x <= 10^100` become the length and the first digit of a word.
fn bounds_long_number(sheet: &Sheet, relation: &Relation) -> bool {
    let is_long = |term: &Term| {
        let mut named =
            sheet.fields.iter().filter(|field| term.name().is_some_and(|name| field.is_named(name)));
        named
            .any(|field| field.is_word && field.mention.as_ref().is_some_and(|mention| mention.is_too_long()))
    };
    let is_least = relation.sign == Sign::AtMost && matches!(relation.left.value, Some(0.0 | 1.0));
    is_least && is_long(&relation.right) || relation.right.value.is_some() && is_long(&relation.left)
}

/// Of two numbers that are read as words, the shorter is the smaller.
fn add_order_of_long_numbers(sheet: &mut Sheet, relation: &Relation) -> bool {
    let long = |term: &Term| {
        let field = sheet.fields.iter().find(|field| term.name().is_some_and(|name| field.is_named(name)))?;
        (field.is_word && field.mention.as_ref()?.is_too_long()).then(|| field.clone())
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
    for row in 0..sheet.page.rows.len() {
        if is_for_other_query(sheet, relation, row) {
            continue;
        }
        for choice in 0..sheet.page.rows[row].fields().len() {
            let mut speller = Speller { fields: &sheet.fields, row, choice, is_on_row: false };
            let sides = speller.term(&relation.left).zip(speller.term(&relation.right));
            if let Some((left, right)) = sides
                && speller.is_on_row
            {
                // The range of the index itself restricts nothing.
                let is_index = left == Operand::Formula("i".into());
                if is_index && !relation.right.names().any(Name::is_indexed) {
                    continue;
                }
                is_added |= if left != right {
                    sheet.add(row, Condition::Compare(left, relation.sign, right))
                } else {
                    // As in `a_i != a_j`.
                    let field = sheet.fields.iter().find(|field| Operand::Value(field.name.clone()) == left);
                    let all = field.and_then(|field| Some((field.row_of_all()?, field.name.clone())));
                    relation.sign == Sign::Differs
                        && all.is_some_and(|(row, name)| sheet.add(row, Condition::Distinct(vec![name])))
                };
            }
        }
    }
    is_added
}

/// Two kinds of query may use one name, each with bounds of its own.
fn is_for_other_query(sheet: &Sheet, relation: &Relation, row: usize) -> bool {
    let Head::Line(_, Some(tag)) = &sheet.page.rows[row].head else { return false };
    let forms = |one: &Relation| queries(&sheet.statement.sentences[one.sentence]);
    let is_own = |one: &Relation| forms(one).iter().any(|form| form.0 == *tag);
    if forms(relation).is_empty() || is_own(relation) {
        return false;
    }
    let is_on_row = |name: &&Name| sheet.fields.iter().any(|field| field.row == row && field.is_named(name));
    let names: Vec<&Name> = relation.left.names().chain(relation.right.names()).filter(is_on_row).collect();
    let mut own = sheet.statement.relations.iter().filter(|one| one.is_rule && is_own(one));
    own.any(|one| one.left.names().chain(one.right.names()).any(|name| names.contains(&name)))
}

/// A term in the names that are known on `row`.
pub fn spelled(sheet: &Sheet, row: usize, term: &Term) -> Option<Operand> {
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
    fn term(&mut self, term: &Term) -> Option<Operand> {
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

/// Whether a subscript is one name or number, or its neighbour such as `i+1`.
fn is_plain_place(place: &str) -> bool {
    let name = place.strip_suffix("+1").or(place.strip_suffix("-1")).unwrap_or(place);
    name.chars().all(|c| c.is_ascii_alphanumeric())
}

fn first_place(field: &Field) -> usize {
    let run = field.mention.as_ref().and_then(|mention| mention.run.as_ref());
    run.and_then(|run| run.0.parse().ok()).filter(|&first| first <= 2).unwrap_or(1)
}
