//! A draft in the making, which takes a condition only if every input meets it.

use std::ops::Range;

use crate::column::Column;
use crate::condition::Condition;
use crate::field::{Field, Repeat};
use crate::ledger::Ledger;
use crate::naming::Naming;
use crate::outline::{Head, Outline, Row};
use crate::phrases::{Found, Meaning};
use crate::shape::{Count, Item, Line, Tail};
use crate::statement::{Sentence, Statement};

/// No more new conditions than this are tried, so that a statement full of them cannot take long.
const MOST_TRIES: usize = 600;

/// A condition that only the samples suggest.
pub struct Guess {
    pub field: usize,
    pub condition: Condition,
}

pub struct Sheet<'a> {
    pub statement: &'a Statement,
    pub outline: Outline,
    pub fields: Vec<Field>,
    pub guesses: Vec<Guess>,
    pub ledger: Ledger,
    /// These are the samples, with tidied spacing.
    pub inputs: Vec<Vec<u8>>,
    tries: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(
        items: &[Item],
        naming: Naming,
        columns: Vec<Column>,
        statement: &'a Statement,
        inputs: Vec<Vec<u8>>,
    ) -> Self {
        let parts = naming.names.iter().cloned().zip(naming.mentions).zip(columns);
        let fields = parts.map(|((name, mention), column)| Field {
            name,
            mention: mention.cloned(),
            is_word: column.has_words,
            column,
            row: 0,
            length: None,
            is_text: false,
            is_listed: false,
            is_count: false,
            tag: None,
            repeats: Vec::new(),
            scope: 0..0,
        });
        let mut sheet = Sheet {
            statement,
            fields: fields.collect(),
            outline: Outline { names: naming.names, rows: Vec::new() },
            guesses: Vec::new(),
            ledger: Ledger::new(statement),
            inputs,
            tries: 0,
        };
        sheet.lay_out(items, 0);
        sheet.find_scopes();
        sheet
    }

    fn push(&mut self, depth: usize, head: Head) {
        self.outline.rows.push(Row { depth, head, conditions: Vec::new(), guesses: Vec::new() });
    }

    fn lay_out(&mut self, items: &[Item], depth: usize) {
        for item in items {
            match item {
                Item::Line(line) => self.lay_out_line(line, None, depth),
                Item::Either(forms) => {
                    self.push(depth, Head::Either);
                    for (tag, line) in forms.iter() {
                        self.lay_out_line(line, Some(tag), depth + 1);
                    }
                }
                Item::Repeat(count, body) => {
                    let start = self.outline.rows.len();
                    self.push(depth, Head::Repeat(*count));
                    self.lay_out(body, depth + 1);
                    for field in self.fields.iter_mut().filter(|field| field.row > start) {
                        field.repeats.push(Repeat { count: *count, require_row: self.outline.rows.len() });
                    }
                    self.push(depth, Head::Require);
                    self.mark_as_count(*count);
                }
            }
        }
    }

    fn lay_out_line(&mut self, line: &Line, tag: Option<&String>, depth: usize) {
        for field in &mut self.fields[line.fields()] {
            (field.row, field.tag) = (self.outline.rows.len(), tag.cloned());
        }
        let last = line.first + line.singles;
        match line.tail {
            Tail::Nothing => {}
            Tail::Text => (self.fields[last].is_text, self.fields[last].is_word) = (true, true),
            Tail::List(count) => {
                self.fields[last].length = Some(count);
                self.mark_as_count(count);
            }
        }
        self.push(depth, Head::Line(*line, tag.cloned()));
    }

    fn mark_as_count(&mut self, count: Count) {
        for field in count.fields() {
            self.fields[field].is_count = true;
        }
    }

    /// The description of a line starts at its first name, or else at the next sentence about a line. It ends where the
    /// description of a later line starts.
    fn find_scopes(&mut self) {
        let end = self.statement.input_length();
        // For each line with fields, this has the first sentence that describes it.
        let mut starts: Vec<usize> = Vec::new();
        for line in self.fields.chunk_by(|one, other| one.row == other.row) {
            let previous = starts.last().copied();
            let named = line.iter().find_map(|field| Some(field.mention.as_ref()?.sentence));
            let opens = |&at: &usize| self.statement.sentences[at].says(Meaning::DescribesLine);
            let next = previous.and_then(|previous| (previous + 1..end).find(opens));
            starts.push(named.or(next).or(previous).unwrap_or(0));
        }
        for (number, line) in self.fields.chunk_by_mut(|one, other| one.row == other.row).enumerate() {
            let start = starts[number];
            let next = starts[number + 1..].iter().copied().find(|&next| next > start).unwrap_or(end);
            for field in line {
                field.scope = start..next;
            }
        }
    }

    /// The sentences that describe the line of a field.
    pub fn description(&self, field: &Field) -> &'a [Sentence] {
        &self.statement.sentences[field.scope.clone()]
    }

    /// The sentences that may speak of a field, the likeliest first: its own, all the rules, and the legend.
    pub fn sentences_near(&self, field: usize) -> [Range<usize>; 3] {
        let rules = self.statement.rules_length();
        [self.fields[field].scope.clone(), 0..rules, rules..self.statement.story().len()]
    }

    /// The fields that a phrase names, in the order of reading.
    pub fn named_in(&self, sentence: &Sentence, phrase: &Found) -> Vec<Field> {
        self.fields.iter().filter(|field| field.is_named_in(sentence.terms_in(phrase))).cloned().collect()
    }

    /// Whether one test case has many values of the field.
    pub fn has_many(&self, field: &Field) -> bool {
        field.is_many(self.statement.layout.has_cases)
    }

    /// The fields that one test case has many values of.
    pub fn repeated_fields(&self) -> impl DoubleEndedIterator<Item = &Field> {
        self.fields.iter().filter(|field| self.has_many(field))
    }

    /// How many fields the line of this one has.
    pub fn width_at(&self, field: &Field) -> usize {
        self.outline.rows[field.row].fields().len()
    }

    /// Adds a condition if the inputs meet it, and says whether they do.
    pub fn add(&mut self, row: usize, condition: Condition) -> bool {
        if self.outline.rows[row].conditions.contains(&condition) {
            return true;
        }
        self.tries += 1;
        self.tries <= MOST_TRIES && self.outline.add(row, condition, &self.inputs)
    }

    /// Adds conditions until the inputs break one, and says whether they meet them all.
    pub fn add_all(&mut self, row: usize, conditions: Vec<Condition>) -> bool {
        for condition in conditions {
            if !self.add(row, condition) {
                return false;
            }
        }
        true
    }

    /// Adds the first of these conditions that the inputs meet, and returns it.
    pub fn add_first(&mut self, row: usize, conditions: Vec<Condition>) -> Option<Condition> {
        conditions.into_iter().find(|condition| self.add(row, condition.clone()))
    }

    /// Adds a condition that only the inputs suggest, if they meet it, and marks it so.
    pub fn guess(&mut self, field: usize, condition: Condition) -> bool {
        let holds = self.outline.add(self.fields[field].row, condition.clone(), &self.inputs);
        if holds {
            self.mark_as_guess(field, condition);
        }
        holds
    }

    pub fn mark_as_guess(&mut self, field: usize, condition: Condition) {
        self.outline.rows[self.fields[field].row].guesses.push(condition.clone());
        self.guesses.push(Guess { field, condition });
    }

    /// Notes that the draft has what the phrases of this meaning in a sentence say.
    pub fn understand(&mut self, sentence: usize, meaning: Meaning) {
        for phrase in self.statement.sentences[sentence].find(meaning) {
            self.ledger.understand(sentence, phrase);
        }
    }

    pub fn understand_everywhere(&mut self, meaning: Meaning) {
        for sentence in 0..self.statement.sentences.len() {
            self.understand(sentence, meaning);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::condition::Operand;

    #[test]
    fn a_known_condition_holds_even_after_the_last_try() {
        let statement = Statement::read("");
        let line = Item::Line(Line { first: 0, singles: 1, tail: Tail::Nothing });
        let naming = Naming { names: vec!["n".into()], mentions: vec![None], cost: 0.0 };
        let mut sheet = Sheet::new(&[line], naming, vec![Column::default()], &statement, vec![b"5\n".into()]);
        let at_most = |bound: u32| Condition::at_most(Operand::Value("n".into()), Operand::constant(bound));
        assert!(sheet.add(0, at_most(9)));
        sheet.tries = MOST_TRIES;
        assert!(!sheet.add(0, at_most(8)));
        assert!(sheet.add(0, at_most(9)));
    }
}
