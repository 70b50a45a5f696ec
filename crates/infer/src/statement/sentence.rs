//! A sentence as words and formulas, with the meanings that its phrases have.

use super::term::Term;
use super::tokens::{Name, Symbol, Vocabulary};
use crate::phrases::{ANY_WORD, CONSTANT, ELEMENT, FORMULA, Found, Matches, Meaning, QUOTATION, Slot, Table};

/// What the lines of a table's `[PowerOfTen]` stand for.
const POWERS_OF_TEN: [f64; 4] = [1e2, 1e3, 1e6, 1e9];

/// A statement keeps its sentences in this order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Section {
    Input,
    Constraints,
    Legend,
    Output,
    Notes,
    /// What holds only in some of the tests.
    Subtasks,
}

impl Section {
    /// Whether the section is there to say which inputs are legal.
    pub fn has_rules(self) -> bool {
        self <= Section::Constraints
    }
}

#[derive(Clone, PartialEq)]
pub enum Piece {
    Word(String),
    Term(Term),
    Quoted(String),
    Sign(String),
}

impl Piece {
    pub fn is_sign(&self, wanted: &str) -> bool {
        matches!(self, Piece::Sign(sign) if sign == wanted)
    }
}

pub struct Sentence {
    pub section: Section,
    pub text: String,
    pub pieces: Vec<Piece>,
    matches: Matches,
}

impl Sentence {
    pub fn new(section: Section, text: &str, vocabulary: &Vocabulary) -> Sentence {
        let (mut tokens, table) = (vocabulary.tokens(text), vocabulary.table);
        // Typewriter text has become quoted, and some statements set their bounds in it.
        for at in 1..tokens.len() {
            if let (Symbol::Word(word), Symbol::Quoted(text)) = (&tokens[at - 1].symbol, &tokens[at].symbol)
                && text.bytes().all(|byte| byte.is_ascii_digit())
                && table.means(word, Meaning::BeforeBound)
            {
                tokens[at].symbol = Symbol::Number(text.clone());
            }
        }
        let (mut pieces, mut at) = (Vec::new(), 0);
        while at < tokens.len() {
            let is_dash = matches!(&tokens[at].symbol, Symbol::Sign(sign) if sign == "-")
                && matches!(pieces.last(), Some(Piece::Word(word)) if !table.means(word, Meaning::BeforeNegative))
                && tokens.get(at + 1).is_some_and(|next| matches!(next.symbol, Symbol::Name(_)));
            if !is_dash && let Some((term, length)) = Term::read(&tokens[at..]) {
                pieces.push(Piece::Term(term));
                at += length;
                continue;
            }
            match tokens[at].symbol.clone() {
                Symbol::Word(word) => pieces.push(Piece::Word(word)),
                Symbol::Quoted(quoted) => pieces.push(Piece::Quoted(quoted)),
                Symbol::Sign(sign) => pieces.push(Piece::Sign(sign)),
                Symbol::Name(_) | Symbol::Number(_) => {}
            }
            at += 1;
        }
        let slots: Vec<Slot> = pieces.iter().map(|piece| slot(piece, table)).collect();
        let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        Sentence {
            section,
            text: words.collect::<Vec<_>>().join(" "),
            pieces,
            matches: table.matches(&slots),
        }
    }

    pub fn find(&self, meaning: Meaning) -> &[Found] {
        self.matches.of(meaning)
    }

    pub fn says(&self, meaning: Meaning) -> bool {
        !self.find(meaning).is_empty()
    }

    /// The phrase of this meaning that has the piece at `place`.
    pub fn phrase_at(&self, place: usize, meaning: Meaning) -> Option<&Found> {
        self.find(meaning).iter().find(|found| found.places.contains(&place))
    }

    /// Whether the piece at `place` is in a phrase of this meaning.
    pub fn is_in(&self, place: usize, meaning: Meaning) -> bool {
        self.phrase_at(place, meaning).is_some()
    }

    pub fn term_at(&self, place: usize) -> Option<&Term> {
        if let Piece::Term(term) = self.pieces.get(place)? { Some(term) } else { None }
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        (0..self.pieces.len()).filter_map(|place| self.term_at(place))
    }

    pub fn terms_in<'a>(&'a self, found: &'a Found) -> impl Iterator<Item = &'a Term> {
        found.places.iter().filter_map(|&place| self.term_at(place))
    }

    /// The last formula of a phrase, or its last number in words.
    pub fn number_in(&self, found: &Found) -> Option<Term> {
        found.places.iter().rev().find_map(|&place| self.number_at(place))
    }

    pub fn number_at(&self, place: usize) -> Option<Term> {
        if let Some(power) = self.phrase_at(place, Meaning::PowerOfTen) {
            let is_plain = |&before: &usize| !self.is_in(before, Meaning::PowerOfTen);
            let factor =
                place.checked_sub(1).filter(is_plain).and_then(|before| self.number_at(before)?.value);
            return Some(Term::whole(
                (factor.unwrap_or(1.0) * POWERS_OF_TEN.get(power.line)?).round() as usize
            ));
        }
        let in_words = || Some(Term::whole(self.phrase_at(place, Meaning::Number)?.line));
        self.term_at(place).cloned().or_else(in_words)
    }

    pub fn quotations(&self) -> impl Iterator<Item = &str> {
        self.pieces
            .iter()
            .filter_map(|piece| if let Piece::Quoted(text) = piece { Some(&text[..]) } else { None })
    }

    /// A sentence with no words is a line of a format box, or a formula.
    pub fn has_words(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Word(_)))
    }

    /// Whether it guarantees something. "It is not guaranteed" does not.
    pub fn promises(&self) -> bool {
        self.find(Meaning::Promise).iter().any(|found| !self.is_in(found.start, Meaning::Harmless))
    }

    /// Whether it may say which inputs are legal, by its section or by its own words.
    pub fn is_rule(&self) -> bool {
        // The notes speak of the samples, and not of all inputs.
        self.promises() && self.section < Section::Notes
            || self.section.has_rules() && !self.says(Meaning::Advice)
    }
}

/// The sentences of one section keep their order.
pub fn sort_by_section(sentences: &mut [Sentence]) {
    sentences.sort_by_key(|sentence| sentence.section as usize);
}

fn slot(piece: &Piece, table: &Table) -> Slot {
    match piece {
        Piece::Word(word) => table.slot(word, &[ANY_WORD]),
        Piece::Sign(sign) => table.slot(sign, &[]),
        Piece::Quoted(_) => table.slot("", &[QUOTATION]),
        Piece::Term(term) => match term.value {
            Some(value) => table.slot(&value.to_string(), &[FORMULA, CONSTANT]),
            None if term.names().any(Name::is_indexed) => table.slot("", &[FORMULA, ELEMENT]),
            None => table.slot("", &[FORMULA]),
        },
    }
}
