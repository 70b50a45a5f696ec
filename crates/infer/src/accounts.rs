//! Decides whether every word of a sentence is accounted for.
//!
//! A word is accounted for if it became a condition, if it is a filler, or if it stands in a gloss such as "the
//! number of stones". A story can use any word, so a gloss is the one place where an unknown word is harmless, and
//! even there a phrase that is known to restrict must have been understood. A promise has no glosses.

use crate::alphabets::{character_of, set_with_signs};
use crate::characters::Characters;
use crate::condition::{Condition, Operand};
use crate::ledger::Mark;
use crate::outline::{Head, Row};
use crate::phrases::{Found, Meaning};

use crate::field::Field;
use crate::sheet::Sheet;
use crate::statement::{Piece, Sentence, Sign, Term, count_in, limits, normalised_count};

/// Marks the phrases that only say what the finished draft has anyway: its counts, words and characters.
pub fn understand_descriptions(sheet: &mut Sheet) {
    let counts = used_counts(sheet);
    let is_blank = |head: &Head| matches!(head, Head::Line(line, None) if line.fields().is_empty());
    if sheet.outline.rows.iter().any(|row| is_blank(&row.head)) {
        sheet.understand_everywhere(Meaning::BlankLine);
    }
    let has_permutation = sheet.fields.iter().any(|field| is_permutation(sheet, field));
    for (at, sentence) in sheet.statement.rules() {
        for phrase in counting_phrases(sentence) {
            if count_in(sentence, phrase).is_some_and(|count| counts.contains(&count)) {
                sheet.ledger.understand(at, phrase);
            }
        }
        for (place, piece) in sentence.pieces.iter().enumerate() {
            let is_listed = |meaning| sentence.is_in(place, meaning);
            let is_value = matches!(piece, Piece::Quoted(_)) || is_listed(Meaning::ListedCharacters);
            let is_sign = matches!(piece, Piece::Sign(_))
                && !is_listed(Meaning::Filler)
                && !is_listed(Meaning::Restriction);
            if (is_value || is_sign) && is_allowed_value(sheet, piece) {
                sheet.ledger.mark(at, [place], Mark::Understood);
            }
        }
        for phrase in sentence.find(Meaning::Choices) {
            let is_allowed = |&place: &usize| {
                let is_constant = sentence.term_at(place).is_some_and(|term| term.value.is_some());
                !is_constant || is_allowed_value(sheet, &sentence.pieces[place])
            };
            if phrase.places.iter().all(is_allowed) {
                sheet.ledger.understand(at, phrase);
            }
        }
        for phrase in sentence.find(Meaning::Restriction) {
            let Some(set) = set_with_signs(&sentence.pieces[phrase.end - 1..]) else { continue };
            if sheet
                .outline
                .conditions()
                .any(|known| matches!(known, Condition::Alphabet(_, it) if *it == set))
            {
                sheet.ledger.understand(at, phrase);
            }
        }
        if has_permutation {
            sheet.understand(at, Meaning::Permutation);
            // "A permutation of the numbers from 1 to n" gives the range that every permutation has.
            for limit in limits(sentence).iter().filter(|_| sentence.says(Meaning::Permutation)) {
                if count_in(sentence, limit.phrase).is_some_and(|count| counts.contains(&count))
                    && limit.term.value == Some(1.0)
                {
                    sheet.ledger.understand(at, limit.phrase);
                }
            }
        }
    }
}

/// Whether a list is a permutation by name, or by having distinct values up to its length.
fn is_permutation(sheet: &Sheet, list: &Field) -> bool {
    let conditions = &sheet.outline.rows[list.row].conditions;
    let up_to_length = list
        .length
        .map(|count| Condition::at_most(list.measure(), Operand::Value(count.written(&sheet.outline.names))));
    let parts = [
        Condition::Distinct(vec![list.name.clone()]),
        Condition::at_most(Operand::constant(1), list.measure()),
    ];
    conditions.iter().any(|known| matches!(known, Condition::Permutation(..)))
        || up_to_length
            .is_some_and(|bound| parts.iter().chain([&bound]).all(|part| conditions.contains(part)))
}

/// The lengths of the draft's lists and words, and the counts of its rows.
fn used_counts(sheet: &Sheet) -> Vec<String> {
    let mut counts = Vec::new();
    for count in sheet.outline.rows.iter().filter_map(Row::count) {
        counts.push(count.written(&sheet.outline.names));
    }
    for condition in sheet.outline.conditions() {
        if let Condition::Compare(Operand::Length(_), Sign::Equal, length) = condition {
            counts.push(length.to_string());
        }
    }
    // "The length of `s`" gives no count.
    for field in &sheet.fields {
        if !field.is_count && (field.is_word || field.length.is_some()) {
            counts.push(field.name.clone());
        }
    }
    counts.iter().map(|count| normalised_count(count)).collect()
}

fn counting_phrases(sentence: &Sentence) -> impl Iterator<Item = &Found> {
    [Meaning::RowCount, Meaning::ValueCount, Meaning::Length]
        .into_iter()
        .flat_map(|meaning| sentence.find(meaning))
}

/// Whether a quotation or a digit is a character, a word or a kind of query that the draft allows.
fn is_allowed_value(sheet: &Sheet, piece: &Piece) -> bool {
    let character = match piece {
        Piece::Sign(sign) if sign.is_ascii() => Some(Characters::of(sign)),
        _ => character_of(piece).map(|byte| Characters::between(byte, byte)),
    };
    let is_it = |word: &String| matches!(piece, Piece::Quoted(text) if text == word);
    let has_it = |condition: &Condition| match condition {
        Condition::Alphabet(_, alphabet) => character.is_some_and(|character| alphabet.has_all(character)),
        Condition::OneOfWords { words, .. } | Condition::OneOfNumbers { numbers: words, .. } => {
            words.iter().any(is_it)
        }
        _ => false,
    };
    sheet.outline.conditions().any(has_it)
        || sheet.outline.rows.iter().any(|row| matches!(&row.head, Head::Line(_, Some(tag)) if is_it(tag)))
}

/// Whether the sentence says nothing about legal inputs that the draft lacks.
pub fn is_accounted_for(sheet: &Sheet, at: usize) -> bool {
    let sentence = &sheet.statement.sentences[at];
    let marks = marks_with_restatement(sentence, sheet.ledger.marks(at));
    if marks.contains(&Mark::Lost) {
        return false;
    }
    let is_understood = |place: usize| marks[place] == Mark::Understood;
    let permitted = clauses(sentence, Meaning::Permission);
    let glosses = glosses(sentence);
    let is_settled = |place: usize| {
        is_understood(place)
            || sentence.is_in(place, Meaning::Harmless)
            || permitted[place]
            || glosses[place] && is_in_premise(sentence, place)
    };
    // A promise from which nothing came has not been understood, however plain its words are.
    if sentence.promises() && !marks.contains(&Mark::Understood) {
        return false;
    }
    for limit in limits(sentence) {
        let bound = limit.place;
        // "A road between `u` and `v`" bounds nothing.
        let joins_names = sentence.terms_in(limit.phrase).filter_map(Term::name).count() == 2;
        let is_harmless = joins_names && glosses[bound] || sentence.is_in(bound, Meaning::Numbering);
        if !is_settled(bound) && !is_harmless {
            return false;
        }
    }

    let has_structure =
        sheet.fields.iter().any(|field| field.is_word) || sheet.repeated_fields().next().is_some();
    let restrictions = sentence.find(Meaning::Restriction).iter();
    let structures = sentence.find(Meaning::Structure).iter().filter(|_| has_structure);
    if !restrictions.chain(structures).all(|phrase| phrase.places.iter().any(|&place| is_settled(place))) {
        return false;
    }
    // A count that the draft does not use shows that its shape may be wrong.
    for phrase in counting_phrases(sentence) {
        let is_named = |place: &&usize| sentence.term_at(**place).is_some_and(|term| term.value.is_none());
        if phrase.places.iter().rfind(is_named).is_some_and(|&place| !is_settled(place) && !glosses[place]) {
            return false;
        }
    }
    (0..sentence.pieces.len()).all(|place| {
        sentence.term_at(place).is_some()
            || is_settled(place)
            || glosses[place]
            || sentence.is_in(place, Meaning::Filler)
    })
}

/// "The joy if he has exactly one neighbour" does not say that he has one.
fn is_in_premise(sentence: &Sentence, place: usize) -> bool {
    let Some(opening) = sentence.find(Meaning::Premise).iter().rfind(|word| word.end <= place) else {
        return false;
    };
    let end = sentence.find(Meaning::PremiseEnd).iter().find(|end| end.start >= opening.end);
    // A sentence that starts with "if" goes on to a claim, even where no comma shows that.
    !sentence.promises() && end.map_or(opening.start > 0, |end| place < end.start)
}

/// What follows "that is" repeats what stands before it, so each is understood if the other was.
fn marks_with_restatement(sentence: &Sentence, marks: &[Mark]) -> Vec<Mark> {
    let mut marks = marks.to_vec();
    let Some(phrase) = sentence.find(Meaning::Restatement).first() else { return marks };
    let is_formula =
        |place: usize| marks[place] == Mark::Understood && !matches!(sentence.pieces[place], Piece::Word(_));
    let is_put_as_formula = phrase.end + 1 < marks.len() && (phrase.end..marks.len() - 1).all(is_formula);
    if marks[..phrase.start].last() == Some(&Mark::Understood) {
        marks[phrase.start..].fill(Mark::Understood);
    } else if is_put_as_formula {
        // The formula stands only for the words since the last sign or name.
        let words =
            sentence.pieces[..phrase.start].iter().rev().take_while(|piece| matches!(piece, Piece::Word(_)));
        marks[phrase.start - words.count()..phrase.end].fill(Mark::Understood);
    }
    marks
}

/// Says for each piece whether it stands in a gloss.
fn glosses(sentence: &Sentence) -> Vec<bool> {
    let mut glosses = clauses(sentence, Meaning::Gloss);
    if sentence.promises() {
        return glosses;
    }
    if sentence.says(Meaning::Explanation) {
        glosses.fill(true);
    }
    // The words before "may" name the thing that is allowed something.
    if let Some(permission) = sentence.find(Meaning::Permission).first() {
        glosses[..permission.start].fill(true);
    }
    glosses
}

/// Says for each piece whether it stands between a phrase of this meaning and the end of its clause. In a promise,
/// none does.
fn clauses(sentence: &Sentence, meaning: Meaning) -> Vec<bool> {
    let mut inside = vec![false; sentence.pieces.len()];
    for opening in sentence.find(meaning).iter().filter(|_| !sentence.promises()) {
        let mut ends = sentence.find(Meaning::GlossEnd).iter().map(|end| end.start);
        let end = ends.find(|&end| end > opening.start).unwrap_or(inside.len());
        inside[opening.start..end].fill(true);
    }
    inside
}
