//! Collects the doubts of a finished draft, and builds the cautious spec.

use olymp_spec::Spec;

use crate::accounts::{is_accounted_for, understand_descriptions};
use crate::characters::{DIGITS, LOWER, UPPER};
use crate::condition::Condition;
use crate::doubt::{Doubt, DoubtKind};
use crate::field::Field;
use crate::hints::{Hint, hints};
use crate::observed::{self, Placed};
use crate::outline::Outline;
use crate::quality::Quality;
use crate::sheet::{Guess, Sheet};
use crate::statement::{Side, Sign};

/// The cautious spec stops taking conditions when checking them has read this many bytes of samples.
const MOST_CHECKED_BYTES: usize = 20 << 20;
const MOST_CHECKS: usize = 200;

pub struct Review {
    pub doubts: Vec<Doubt>,
    pub cautious: Option<Spec>,
}

struct Reviewer<'a> {
    sheet: &'a Sheet<'a>,
    doubts: Vec<Doubt>,
    /// The draft with the conditions that make an input safe from each doubt.
    cautious: Outline,
}

pub fn review(sheet: &mut Sheet) -> Review {
    understand_descriptions(sheet);
    let statement = sheet.statement;
    let is_read = statement.table.is_some() && !statement.sentences.is_empty();
    let hints = if is_read { hints(sheet) } else { Vec::new() };
    let mut reviewer = Reviewer { sheet, doubts: Vec::new(), cautious: sheet.outline.clone() };
    if is_read {
        reviewer.doubt_sentences();
    } else {
        let kind =
            if statement.table.is_none() { DoubtKind::LanguageNotRead } else { DoubtKind::NoStatement };
        let doubt =
            Doubt { kind, sentence: None, guess: None, names: sheet.outline.names.clone(), safe: None };
        reviewer.doubts.push(doubt);
    }
    for hint in hints {
        reviewer.doubt_hint(hint);
    }
    for guess in &sheet.guesses {
        reviewer.doubt_guess(guess);
    }
    reviewer.doubt_spaces();
    reviewer.finish()
}

impl Reviewer<'_> {
    /// The draft with those of the conditions that all the samples meet.
    fn narrowed(&mut self, conditions: Vec<Placed>) -> Option<Spec> {
        let mut outline = self.sheet.outline.clone();
        for (row, condition) in conditions {
            if outline.add(row, condition.clone(), &self.sheet.inputs) {
                self.cautious.add(row, condition, &[]);
            }
        }
        outline.spec_for(&[])
    }

    fn doubt_sentence(&mut self, at: usize, safe: Option<Spec>) {
        let sentence = &self.sheet.statement.sentences[at];
        if self
            .doubts
            .iter()
            .any(|known| known.blocks_proof() && known.sentence.as_ref() == Some(&sentence.text))
        {
            return;
        }
        let fields = &self.sheet.fields;
        let names_any = fields.iter().any(|field| field.is_named_in(sentence.terms()));
        let is_affected = |field: &&Field| {
            let counts_cases = self.sheet.statement.layout.has_cases && field.row == 0 && field.is_count;
            field.is_named_in(sentence.terms())
                || if names_any { field.scope.contains(&at) } else { !counts_cases }
        };
        let names = fields.iter().filter(is_affected).map(|field| field.name.clone()).collect();
        let sentence = Some(sentence.text.clone());
        self.doubts.push(Doubt { kind: DoubtKind::NotUnderstood, sentence, guess: None, names, safe });
    }

    fn doubt_sentences(&mut self) {
        for (at, sentence) in self.sheet.statement.sentences.iter().enumerate() {
            if sentence.is_rule() && !is_accounted_for(self.sheet, at) {
                self.doubt_sentence(at, None);
            }
        }
    }

    fn doubt_hint(&mut self, hint: Hint) {
        let safe = hint.safe.and_then(|conditions| self.narrowed(conditions));
        self.doubt_sentence(hint.sentence, safe);
    }

    fn doubt_guess(&mut self, guess: &Guess) {
        let field = &self.sheet.fields[guess.field];
        let (kind, safe) = match &guess.condition {
            Condition::Compare(left, Sign::AtMost, _) if *left == field.measure() => {
                let within = observed::within_counts(self.sheet, field);
                let most = observed::extreme(field, Side::Upper);
                (DoubtKind::GuessedUpperBound, most.map(|most| [vec![most], within].concat()))
            }
            Condition::Compare(_, Sign::AtMost, _) => {
                (DoubtKind::GuessedLowerBound, observed::extreme(field, Side::Lower).map(|least| vec![least]))
            }
            Condition::Alphabet(..) | Condition::OneOfWords { .. } => {
                let seen = observed::seen_words(field).filter(|_| field.is_listed || !may_have_format(field));
                (DoubtKind::GuessedAlphabet, seen.map(|seen| vec![seen]))
            }
            Condition::Is(_, Quality::Format(_)) => (DoubtKind::GuessedShape, observed::seen_hours(field)),
            // The other guesses are the strictest reading that the samples allow.
            _ => (DoubtKind::GuessedShape, Some(Vec::new())),
        };
        let safe = safe.and_then(|conditions| self.narrowed(conditions));
        self.doubt_field(field, kind, guess.condition.to_string(), safe);
    }

    /// A spec lets the spaces of a text stand anywhere, which a statement hardly ever does.
    fn doubt_spaces(&mut self) {
        for field in self.sheet.fields.iter().filter(|field| field.is_text) {
            self.doubt_field(
                field,
                DoubtKind::GuessedShape,
                format!("{} can be any line of text, with spaces anywhere", field.name),
                None,
            );
        }
    }

    fn doubt_field(&mut self, field: &Field, kind: DoubtKind, guess: String, safe: Option<Spec>) {
        let sentence = self.sheet.description(field).first().map(|first| first.text.clone());
        self.doubts.push(Doubt { kind, sentence, guess: Some(guess), names: vec![field.name.clone()], safe });
    }

    fn finish(mut self) -> Review {
        self.doubts.sort_by_key(|doubt| (doubt.kind, !doubt.blocks_proof()));
        let is_in_doubt = |field: &&Field| {
            self.doubts.iter().any(|doubt| doubt.blocks_proof() && doubt.names.contains(&field.name))
        };
        let candidates =
            self.sheet.fields.iter().filter(is_in_doubt).flat_map(|field| observed::all(self.sheet, field));
        let bytes: usize = self.sheet.inputs.iter().map(Vec::len).sum();
        for (row, condition) in candidates.take(MOST_CHECKS.min(MOST_CHECKED_BYTES / bytes.max(1))) {
            self.cautious.add(row, condition, &self.sheet.inputs);
        }
        let is_narrower = self.cautious.conditions().count() > self.sheet.outline.conditions().count();
        Review { cautious: self.cautious.spec_for(&[]).filter(|_| is_narrower), doubts: self.doubts }
    }
}

/// Letters or digits among other signs, as in `12:30`, are likely to have places of their own.
fn may_have_format(word: &Field) -> bool {
    let (seen, plain) = (word.column.characters, LOWER | UPPER | DIGITS);
    seen.has_any(plain) && !plain.has_all(seen) || seen.has_any(DIGITS) && !DIGITS.has_all(seen)
}
