//! A sentence as words and terms, in a form that patterns can search.

use super::sections::Section;
use super::term::Term;
use super::tokens::{Symbol, tokens};

#[derive(Clone, PartialEq)]
pub enum Piece {
    Word(String),
    Term(Term),
    Quoted(String),
    Sign(String),
}

pub struct Sentence {
    pub section: Section,
    pub text: String,
    pub pieces: Vec<Piece>,
    /// The pieces in lower case with spaces between, and `@3` for a term or `#3` for a quotation at place 3.
    pub outline: String,
}

impl Sentence {
    pub fn new(section: Section, text: String, long_names: &[String]) -> Sentence {
        let tokens = tokens(&text, long_names);
        let (mut pieces, mut at) = (Vec::new(), 0);
        while at < tokens.len() {
            let is_dash = tokens[at].symbol == Symbol::Sign("-".into())
                && matches!(pieces.last(), Some(Piece::Word(word)) if word != "from" && word != "between")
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
        let outlined = pieces.iter().enumerate().map(|(place, piece)| match piece {
            Piece::Word(text) | Piece::Sign(text) => text.to_lowercase(),
            Piece::Term(_) => format!("@{place}"),
            Piece::Quoted(_) => format!("#{place}"),
        });
        let outline = outlined.collect::<Vec<_>>().join(" ");
        Sentence { section, text, pieces, outline }
    }

    /// The terms that a part of the outline holds.
    pub fn terms_in<'a>(&'a self, part: &'a str) -> impl Iterator<Item = &'a Term> {
        part.split(' ').filter_map(|word| {
            match self.pieces.get(word.strip_prefix('@')?.parse::<usize>().ok()?) {
                Some(Piece::Term(term)) => Some(term),
                _ => None,
            }
        })
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.pieces.iter().filter_map(|piece| if let Piece::Term(term) = piece { Some(term) } else { None })
    }

    pub fn quotations(&self) -> impl Iterator<Item = &str> {
        self.pieces
            .iter()
            .filter_map(|piece| if let Piece::Quoted(text) = piece { Some(&text[..]) } else { None })
    }
}
