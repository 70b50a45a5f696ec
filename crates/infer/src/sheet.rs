//! A draft in the making, which takes a condition only if every input meets it.

use std::ops::Range;

use crate::column::Column;
use crate::naming::Naming;
use crate::page::{Condition, REQUIRE, Row, written};
use crate::pattern::pattern;
use crate::shape::{Count, Item, Line, Tail};
use crate::statement::{Mention, Name, Sentence, Statement, Term};
use olymp_spec::Spec;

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
    /// It is one of a few words.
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

    /// The row on which a condition sees all its values, within one test case.
    pub fn row_of_all(&self) -> Option<usize> {
        if self.length.is_some() { Some(self.row) } else { self.repeats.first().map(|repeat| repeat.1) }
    }
}

pub struct Sheet<'a> {
    pub statement: &'a Statement,
    pub rows: Vec<Row>,
    pub fields: Vec<Field>,
    pub names: Vec<String>,
    /// For each sentence, whether some condition came from it, and whether some comparison in it was lost.
    pub used: Vec<bool>,
    pub lost: Vec<bool>,
    inputs: &'a [Vec<u8>],
    tries: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(
        items: &[Item],
        naming: Naming,
        columns: Vec<Column>,
        statement: &'a Statement,
        inputs: &'a [Vec<u8>],
    ) -> Self {
        let parts = naming.names.iter().cloned().zip(naming.mentions).zip(columns);
        let fields = parts.map(|((name, mention), column)| Field {
            name,
            mention,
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
        let (fields, unmarked) = (fields.collect(), vec![false; statement.sentences.len()]);
        let (used, lost) = (unmarked.clone(), unmarked);
        let mut sheet =
            Sheet { statement, rows: Vec::new(), fields, names: naming.names, used, lost, inputs, tries: 0 };
        sheet.lay_out(items, 0);
        sheet.find_scopes();
        sheet
    }

    fn push(&mut self, depth: usize, head: String) {
        self.rows.push(Row { depth, head, ..Row::default() });
    }

    fn lay_out(&mut self, items: &[Item], depth: usize) {
        for item in items {
            match item {
                Item::Line(line) => self.lay_out_line(line, None, depth),
                Item::Either(forms) => {
                    self.push(depth, "either".into());
                    forms.iter().for_each(|(tag, line)| self.lay_out_line(line, Some(tag), depth + 1));
                }
                Item::Repeat(count, body) => {
                    let start = self.rows.len();
                    self.push(depth, format!("repeat {}", count.written(&self.names)));
                    self.lay_out(body, depth + 1);
                    for field in self.fields.iter_mut().filter(|field| field.row > start) {
                        field.repeats.push((*count, self.rows.len()));
                    }
                    self.push(depth, REQUIRE.into());
                    count.fields().into_iter().for_each(|field| self.fields[field].is_count = true);
                }
            }
        }
    }

    fn lay_out_line(&mut self, line: &Line, tag: Option<&String>, depth: usize) {
        let names = self.names[line.fields()].to_vec();
        let literal = tag
            .map(|tag| if super::shape::whole(tag).is_some() { tag.clone() } else { format!("\"{tag}\"") });
        let mut head = literal.into_iter().chain(names.clone()).collect::<Vec<_>>().join(" ");
        for field in &mut self.fields[line.fields()] {
            (field.row, field.tag) = (self.rows.len(), tag.cloned());
        }
        let last = line.first + line.singles;
        match line.tail {
            Tail::Nothing => {}
            Tail::Text => (self.fields[last].is_text, self.fields[last].is_word) = (true, true),
            Tail::List(count) => {
                head += &format!("[{}]", count.written(&self.names));
                self.fields[last].length = Some(count);
                count.fields().into_iter().for_each(|field| self.fields[field].is_count = true);
            }
        }
        self.rows.push(Row { depth, head, names, ..Row::default() });
    }

    /// A line is described from its first name, or else from the next talk of a line, up to the next line.
    fn find_scopes(&mut self) {
        let end = self.statement.input_length();
        let mut starts: Vec<(usize, usize)> = Vec::new();
        for line in self.fields.chunk_by(|one, other| one.row == other.row) {
            let previous = starts.last().map(|start| start.1);
            let named = line.iter().find_map(|field| Some(field.mention.as_ref()?.sentence));
            let opens = |&at: &usize| {
                pattern!(r"\blines?\b|follow|^then").is_match(&self.statement.sentences[at].outline)
            };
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
        [self.fields[field].scope.clone(), 0..rules, rules..self.statement.sentences.len()]
    }

    /// The fields that this part of a sentence's outline names, in the order of reading.
    pub fn named_in(&self, sentence: &Sentence, part: &str) -> Vec<Field> {
        let is_in =
            |field: &&Field| sentence.terms_in(part).flat_map(Term::names).any(|name| field.is_named(name));
        self.fields.iter().filter(is_in).cloned().collect()
    }

    /// The spec so far, or why it is none or rejects an input.
    pub fn checked(&self) -> Result<Spec, String> {
        let spec = Spec::parse(&written(&self.rows)).map_err(|error| error.to_string())?;
        for input in self.inputs {
            if let Some(broken) = spec.validate(&mut &input[..]).map_err(|error| error.to_string())? {
                return Err(broken);
            }
        }
        Ok(spec)
    }

    /// Adds a condition if the inputs meet it, and says whether they do.
    pub fn add(&mut self, row: usize, condition: Condition) -> bool {
        if self.rows[row].conditions.contains(&condition) {
            return true;
        }
        self.tries += 1;
        self.tries <= MOST_TRIES && self.add_anyway(row, condition)
    }

    fn add_anyway(&mut self, row: usize, condition: Condition) -> bool {
        self.rows[row].conditions.push(condition);
        let holds = self.checked().is_ok();
        if !holds {
            self.rows[row].conditions.pop();
        }
        holds
    }

    pub fn add_text(&mut self, row: usize, text: String) -> bool {
        self.add(row, Condition::Other(text))
    }

    /// Adds a comparison that only the inputs suggest, and marks it so.
    pub fn guess(&mut self, row: usize, left: &str, sign: &'static str, right: &str) -> bool {
        let holds = self.add_anyway(row, Condition::Compare(left.into(), sign, right.into()));
        if holds {
            self.rows[row].guesses.push(format!("{left} {sign} {right}"));
        }
        holds
    }
}
