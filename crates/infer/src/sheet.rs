//! A draft in the making, which takes a condition only if every input meets it.

use std::ops::Range;

use crate::column::Column;
use crate::condition::{Condition, Operand};
use crate::ledger::Ledger;
use crate::naming::Naming;
use crate::page::{Head, Page, Row};
use crate::phrases::{Found, Meaning};
use crate::shape::{Count, Item, Line, Tail};
use crate::statement::{Mention, Name, Sentence, Statement, Term};

/// Bounds the work that a statement full of conditions can cause.
const MOST_TRIES: usize = 600;

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub mention: Option<Mention>,
    pub column: Column,
    pub row: usize,
    /// Its count, if it is a list.
    pub length: Option<Count>,
    pub is_text: bool,
    pub is_word: bool,
    /// It is one of a few words, or has a format that settles its length.
    pub is_listed: bool,
    pub is_count: bool,
    pub tag: Option<String>,
    /// The count and the `require` row of each `repeat` around it, the innermost first.
    pub repeats: Vec<(Count, usize)>,
    /// The sentences of the input section that describe its line.
    pub scope: Range<usize>,
}

impl Field {
    /// Whether one test case has many values of it.
    pub fn is_many(&self, has_cases: bool) -> bool {
        self.length.is_some() || self.repeats.len() > usize::from(has_cases)
    }

    pub fn is_named(&self, name: &Name) -> bool {
        self.mention.as_ref().is_some_and(|mention| {
            mention.key == name.key()
                || mention.base == name.base && (name.is_indexed() || mention.run.is_some())
        })
    }

    /// What a bound on it bounds: a number's value, or a word's length.
    pub fn measure(&self) -> Operand {
        if self.is_word { Operand::Length(self.name.clone()) } else { Operand::Value(self.name.clone()) }
    }

    pub fn is_named_in<'a>(&self, terms: impl IntoIterator<Item = &'a Term>) -> bool {
        terms.into_iter().flat_map(Term::names).any(|name| self.is_named(name))
    }

    /// The row on which a condition sees all its values, within one test case.
    pub fn row_of_all(&self) -> Option<usize> {
        if self.length.is_some() { Some(self.row) } else { self.repeats.first().map(|repeat| repeat.1) }
    }
}

/// A condition that only the samples suggest.
pub struct Guess {
    pub field: usize,
    pub condition: Condition,
}

pub struct Sheet<'a> {
    pub statement: &'a Statement,
    pub page: Page,
    pub fields: Vec<Field>,
    pub guesses: Vec<Guess>,
    pub ledger: Ledger,
    /// The samples, tidied.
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
            page: Page { names: naming.names, rows: Vec::new() },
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
        self.page.rows.push(Row { depth, head, conditions: Vec::new(), guesses: Vec::new() });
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
                    let start = self.page.rows.len();
                    self.push(depth, Head::Repeat(*count));
                    self.lay_out(body, depth + 1);
                    for field in self.fields.iter_mut().filter(|field| field.row > start) {
                        field.repeats.push((*count, self.page.rows.len()));
                    }
                    self.push(depth, Head::Require);
                    count.fields().into_iter().for_each(|field| self.fields[field].is_count = true);
                }
            }
        }
    }

    fn lay_out_line(&mut self, line: &Line, tag: Option<&String>, depth: usize) {
        for field in &mut self.fields[line.fields()] {
            (field.row, field.tag) = (self.page.rows.len(), tag.cloned());
        }
        let last = line.first + line.singles;
        match line.tail {
            Tail::Nothing => {}
            Tail::Text => (self.fields[last].is_text, self.fields[last].is_word) = (true, true),
            Tail::List(count) => {
                self.fields[last].length = Some(count);
                count.fields().into_iter().for_each(|field| self.fields[field].is_count = true);
            }
        }
        self.push(depth, Head::Line(*line, tag.cloned()));
    }

    /// A line is described from its first name, or else from the next talk of a line, up to the next line.
    fn find_scopes(&mut self) {
        let end = self.statement.input_length();
        let mut starts: Vec<(usize, usize)> = Vec::new();
        for line in self.fields.chunk_by(|one, other| one.row == other.row) {
            let previous = starts.last().map(|start| start.1);
            let named = line.iter().find_map(|field| Some(field.mention.as_ref()?.sentence));
            let opens = |&at: &usize| self.statement.sentences[at].says(Meaning::DescribesLine);
            let next = previous.and_then(|previous| (previous + 1..end).find(opens));
            starts.push((line[0].row, named.or(next).or(previous).unwrap_or(0)));
        }
        for field in &mut self.fields {
            let start = starts.iter().find(|start| start.0 == field.row).map_or(0, |start| start.1);
            let next =
                starts.iter().find(|next| next.0 > field.row && next.1 > start).map_or(end, |next| next.1);
            field.scope = start..next;
        }
    }

    /// The sentences that may speak of a field, the likeliest first: its own, the other rules, the legend.
    pub fn circles(&self, field: usize) -> [Range<usize>; 3] {
        let rules = self.statement.rules_length();
        [self.fields[field].scope.clone(), 0..rules, rules..self.statement.story().len()]
    }

    /// The fields that a phrase names, in the order of reading.
    pub fn named_in(&self, sentence: &Sentence, phrase: &Found) -> Vec<Field> {
        self.fields.iter().filter(|field| field.is_named_in(sentence.terms_in(phrase))).cloned().collect()
    }

    /// The fields that one test case has many values of.
    pub fn many(&self) -> impl DoubleEndedIterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_many(self.statement.layout.has_cases))
    }

    /// How many fields the line of this one has.
    pub fn width_at(&self, field: &Field) -> usize {
        self.page.rows[field.row].fields().len()
    }

    /// Adds a condition if the inputs meet it, and says whether they do.
    pub fn add(&mut self, row: usize, condition: Condition) -> bool {
        self.tries += usize::from(!self.page.rows[row].conditions.contains(&condition));
        self.tries <= MOST_TRIES && self.page.add(row, condition, &self.inputs)
    }

    /// Adds a condition that only the inputs suggest, if they meet it, and marks it so.
    pub fn guess(&mut self, field: usize, condition: Condition) -> bool {
        let holds = self.page.add(self.fields[field].row, condition.clone(), &self.inputs);
        if holds {
            self.mark_as_guess(field, condition);
        }
        holds
    }

    pub fn mark_as_guess(&mut self, field: usize, condition: Condition) {
        self.page.rows[self.fields[field].row].guesses.push(condition.clone());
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
