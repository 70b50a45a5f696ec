//! Finds the sentences that hint at a rule without stating it, most of them in the legend.
//!
//! A story cannot be accounted for word by word, so there only known phrases count. Where the strictest reading of
//! a hint can be written down, the inputs that keep to it are legal under every reading.

use crate::accounts::is_accounted_for;
use crate::characters::Characters;
use crate::column::MOST_EXAMPLES;
use crate::condition::{Condition, Operand, Property};
use crate::distinct::makes_distinct;
use crate::field::Field;
use crate::observed::{self, Placed};
use crate::operands::operand_of;
use crate::phrases::Meaning;
use crate::sheet::Sheet;
use crate::statement::{Piece, Section, Term};

pub struct Hint {
    pub sentence: usize,
    /// The strictest reading, if it can be written down.
    pub safe: Option<Vec<Placed>>,
}

type Candidates = fn(&Sheet, &Field) -> Vec<Placed>;

pub fn hints(sheet: &mut Sheet) -> Vec<Hint> {
    let mut hints = Vec::new();
    for (at, sentence) in sheet.statement.sentences.iter().enumerate() {
        if sentence.is_rule() {
            hints.extend(vaguely_distinct(sheet, at));
            hints.extend(picture(sheet, at));
            hints.extend(about_permutation(sheet, at));
            hints.extend(some_value(sheet, at));
            hints.extend(index_after_count(sheet, at));
            if !is_accounted_for(sheet, at)
                && let Some(hint) = named_property(sheet, at)
            {
                sheet.understand(at, Meaning::NamedProperty);
                hints.push(hint);
            }
        } else if sentence.section == Section::Legend && !sentence.says(Meaning::Question) {
            hints.extend(given_structure(sheet, at));
        }
    }
    hints.extend(comparisons_in_legend(sheet));
    // A rule that several sentences hint at needs only one doubt.
    let mut kept: Vec<Hint> = Vec::new();
    for hint in hints {
        if kept.iter().all(|known| known.safe != hint.safe) {
            kept.push(hint);
        }
    }
    kept
}

/// Those of the conditions that the samples meet and the draft lacks.
fn possible(sheet: &Sheet, mut conditions: Vec<Placed>) -> Vec<Placed> {
    conditions.retain(|(row, condition)| {
        let is_implied = |known: &Condition| {
            known == condition
                || matches!(condition, Condition::Distinct(keys) if makes_distinct(known, keys))
        };
        !sheet.outline.rows[*row].conditions.iter().any(is_implied)
            && sheet.outline.clone().add(*row, condition.clone(), &sheet.inputs)
    });
    conditions
}

fn of_lists(sheet: &Sheet, candidates: Candidates) -> Vec<Placed> {
    let is_settled = |field: &Field| {
        let conditions = field.row_of_all().map_or(&[][..], |row| &sheet.outline.rows[row].conditions);
        conditions.iter().any(|known| matches!(known, Condition::Permutation(..) | Condition::Graph(_)))
    };
    possible(
        sheet,
        sheet
            .repeated_fields()
            .filter(|field| !is_settled(field))
            .flat_map(|field| candidates(sheet, field))
            .collect(),
    )
}

/// "All laptops have different prices" does not say which name is the price.
fn vaguely_distinct(sheet: &mut Sheet, at: usize) -> Option<Hint> {
    if !sheet.statement.sentences[at].says(Meaning::VaguelyDistinct) {
        return None;
    }
    let safe = of_lists(sheet, observed::distinct);
    let is_known = sheet.outline.conditions().any(|known| makes_distinct(known, &sheet.outline.names));
    if is_known || !safe.is_empty() {
        sheet.understand(at, Meaning::VaguelyDistinct);
    }
    (!safe.is_empty()).then_some(Hint { sentence: at, safe: Some(safe) })
}

/// "The length of the permutations" does not say which lists those are.
fn about_permutation(sheet: &mut Sheet, at: usize) -> Option<Hint> {
    let has_one = sheet.outline.conditions().any(|known| matches!(known, Condition::Permutation(..)));
    if !has_one || !sheet.statement.sentences[at].says(Meaning::AboutPermutation) {
        return None;
    }
    // "In the order of the dates" may speak of any other list or rows.
    let is_alone = sheet.repeated_fields().count() == 1;
    let sentence = &sheet.statement.sentences[at];
    for phrase in sentence.find(Meaning::AboutPermutation) {
        if is_alone || phrase.places.len() == 1 {
            sheet.ledger.understand(at, phrase);
        }
    }
    let safe = of_lists(sheet, observed::permutation);
    (!safe.is_empty()).then_some(Hint { sentence: at, safe: Some(safe) })
}

/// "There is at least one black cell" is met, whichever of two values is the black one, if both occur.
fn some_value(sheet: &mut Sheet, at: usize) -> Option<Hint> {
    let sentence = &sheet.statement.sentences[at];
    let phrase = sentence.find(Meaning::SomeValue).first()?;
    let mut two_valued = sheet.fields.iter().filter_map(|field| Some((field, two_values(sheet, field)?)));
    let (field, occurrences) = two_valued.next().filter(|_| two_valued.next().is_none())?;
    // Each word of the promise must be one that the values were explained with.
    let own = field.scope.clone().filter(|&other| other != at).map(|other| &sheet.statement.sentences[other]);
    let explained: String = own.map(|other| other.text.to_lowercase()).collect();
    let is_explained = |&place: &usize| match &sentence.pieces[place] {
        Piece::Word(word) => {
            explained.contains(word.as_str())
                || [Meaning::Filler, Meaning::Restriction].iter().any(|&known| sentence.is_in(place, known))
        }
        _ => true,
    };
    if !phrase.places.iter().all(is_explained) {
        return None;
    }
    let row = if sheet.has_many(field) { field.row_of_all()? } else { field.row };
    let safe = occurrences.into_iter().map(|condition| (row, condition)).collect();
    sheet.ledger.understand(at, phrase);
    Some(Hint { sentence: at, safe: Some(safe) })
}

/// If a word or a list may have only two values, the conditions that each occurs.
fn two_values(sheet: &Sheet, field: &Field) -> Option<Vec<Condition>> {
    let occurs = |value: String| {
        Condition::at_most(Operand::constant(1), Operand::Formula(format!("count({}, {value})", field.name)))
    };
    if !field.is_word {
        let is_binary = field.length.is_some() && sheet.outline.spec_for(&[])?.range(&field.name)? == (0..=1);
        return is_binary.then(|| vec![occurs("0".into()), occurs("1".into())]);
    }
    let alphabet = sheet.outline.conditions().find_map(|known| match known {
        Condition::Alphabet(name, alphabet) if *name == field.name && alphabet.count() == 2 => Some(alphabet),
        _ => None,
    })?;
    let characters = (b'!'..=b'~').filter(|&byte| alphabet.has_all(Characters::between(byte, byte)));
    Some(characters.map(|byte| occurs(format!("\"{}\"", char::from(byte)))).collect())
}

/// In "the number of houses `n` and the index `k` of Ann's house", `k` is likely to be at most `n`.
fn index_after_count(sheet: &Sheet, at: usize) -> Option<Hint> {
    let line: Vec<&Field> = sheet.fields.iter().filter(|field| field.scope.start == at).collect();
    let [count, index] = line[..] else { return None };
    let most = |field: &Field| field.mention.as_ref()?.most;
    let is_single = |field: &Field| !field.is_word && !sheet.has_many(field);
    let are_alike =
        is_single(count) && is_single(index) && most(index).is_some() && most(index) == most(count);
    if !are_alike || !sheet.statement.sentences[at].says(Meaning::Index) {
        return None;
    }
    let safe = possible(sheet, vec![(index.row, Condition::at_most(index.measure(), count.measure()))]);
    (!safe.is_empty()).then_some(Hint { sentence: at, safe: Some(safe) })
}

/// A picture beside names whose bounds had to be guessed is the formula of those bounds.
fn picture(sheet: &mut Sheet, at: usize) -> Option<Hint> {
    let line: Vec<&Field> = sheet.fields.iter().filter(|field| field.scope.contains(&at)).collect();
    let mut guessed = sheet.guesses.iter().map(|guess| &sheet.fields[guess.field]);
    let is_guessed = guessed.any(|field| field.scope.contains(&at) && field.length.is_none());
    if !is_guessed || !sheet.statement.sentences[at].says(Meaning::Picture) {
        return None;
    }
    let safe = line
        .iter()
        .flat_map(|field| observed::range(field).chain(observed::orders_on_line(sheet, field)))
        .collect();
    sheet.understand(at, Meaning::Picture);
    Some(Hint { sentence: at, safe: Some(safe) })
}

/// Whatever "`p` is prime" means, the values that `p` has in the samples are so.
fn named_property(sheet: &Sheet, at: usize) -> Option<Hint> {
    let sentence = &sheet.statement.sentences[at];
    let [phrase] = sentence.find(Meaning::NamedProperty) else { return None };
    let [field] = &sheet.named_in(sentence, phrase)[..] else { return None };
    let is_single = !field.is_word && !sheet.has_many(field);
    if !is_single || field.column.examples.len() >= MOST_EXAMPLES {
        return None;
    }
    let seen = Condition::OneOfNumbers { name: field.name.clone(), numbers: field.column.examples.clone() };
    Some(Hint { sentence: at, safe: Some(vec![(field.row, seen)]) })
}

/// "You are given a permutation", where the draft has none.
fn given_structure(sheet: &Sheet, at: usize) -> Vec<Hint> {
    let sentence = &sheet.statement.sentences[at];
    let mut hints = Vec::new();
    let readings: [(Meaning, Candidates); 3] = [
        (Meaning::GivenPermutation, observed::permutation),
        (Meaning::GivenDistinct, observed::distinct),
        (Meaning::GivenSorted, observed::sorted),
    ];
    for (_, candidates) in readings.into_iter().filter(|reading| sentence.says(reading.0)) {
        let safe = of_lists(sheet, candidates);
        if !safe.is_empty() {
            hints.push(Hint { sentence: at, safe: Some(safe) });
        }
    }
    let has_tree = sheet.outline.conditions().any(Condition::is_tree);
    let is_connected = |known: &Condition| match known {
        Condition::Graph(graph) => graph.properties.contains(&Property::Connected),
        _ => false,
    };
    let lacks_graph = sentence.says(Meaning::GivenTree) && !has_tree
        || sentence.says(Meaning::GivenConnected)
            && !has_tree
            && !sheet.outline.conditions().any(is_connected);
    if lacks_graph && sheet.repeated_fields().next().is_some() {
        hints.push(Hint { sentence: at, safe: None });
    }
    if sentence.find(Meaning::GivenOther).iter().any(|phrase| !sheet.ledger.understands(at, phrase)) {
        hints.push(named_property(sheet, at).unwrap_or(Hint { sentence: at, safe: None }));
    }
    hints
}

/// The legend may compare two single values of the input, as in "two numbers a and b (a < b)".
fn comparisons_in_legend(sheet: &Sheet) -> Vec<Hint> {
    let single = |term: &Term| {
        let name = term.name().filter(|name| !name.is_indexed())?;
        sheet.fields.iter().find(|field| field.is_named(name) && !sheet.has_many(field))
    };
    let mut hints = Vec::new();
    for relation in &sheet.statement.relations {
        if relation.is_rule || sheet.statement.sentences[relation.sentence].section == Section::Subtasks {
            continue;
        }
        let Some((one, other)) = single(&relation.left).zip(single(&relation.right)) else { continue };
        let row = one.row.max(other.row);
        if let Some((left, right)) =
            operand_of(sheet, row, &relation.left).zip(operand_of(sheet, row, &relation.right))
        {
            let safe = possible(sheet, vec![(row, Condition::Compare(left, relation.sign, right))]);
            if !safe.is_empty() {
                hints.push(Hint { sentence: relation.sentence, safe: Some(safe) });
            }
        }
    }
    hints
}
