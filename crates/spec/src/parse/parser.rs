//! Moves through the tokens of one line, and keeps the phrases made of them within limits.

use super::phrase::{Form, Phrase};
use super::tokens::{Symbol, Token};
use crate::error::Mistake;
use crate::tree::Variable;

const MOST_NESTING: usize = 32;
const MOST_COPIES: usize = 5000;

pub struct Parser {
    tokens: Vec<Token>,
    next: usize,
    pub nesting: usize,
    /// This says how many phrases comparisons may still copy. A chain holds its middle terms twice.
    pub copies_left: usize,
    /// A declared `x_1` is a name, and any other is an element of `x`.
    pub names_with_underscore: Vec<String>,
}

impl Parser {
    pub fn new(tokens: Vec<Token>) -> Parser {
        Parser { tokens, next: 0, nesting: 0, copies_left: MOST_COPIES, names_with_underscore: Vec::new() }
    }

    pub fn learn_names(&mut self, variables: &[Variable]) {
        let names = variables.iter().map(|variable| &variable.name);
        self.names_with_underscore = names.filter(|name| name.contains('_')).cloned().collect();
    }

    /// Returns the symbol so many tokens ahead.
    pub fn peek(&self, ahead: usize) -> &Symbol {
        self.tokens.get(self.next + ahead).map_or(&Symbol::End, |token| &token.symbol)
    }

    /// Says where the next token starts.
    pub fn at(&self) -> usize {
        self.tokens[self.next].span.start
    }

    pub fn advance(&mut self) {
        self.next = (self.next + 1).min(self.tokens.len() - 1);
    }

    pub fn take(&mut self, sign: &'static str) -> bool {
        self.take_symbol(&Symbol::Sign(sign))
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        self.take_symbol(&Symbol::Name(word.into()))
    }

    fn take_symbol(&mut self, symbol: &Symbol) -> bool {
        let found = self.peek(0) == symbol;
        if found {
            self.advance();
        }
        found
    }

    pub fn close(&mut self, sign: &'static str) -> Result<(), Mistake> {
        if self.take(sign) {
            return Ok(());
        }
        Err(Mistake::new(self.at(), format!("expected `{sign}`"), format!("add `{sign}` here")))
    }

    pub fn end(&self, fix: &str) -> Result<(), Mistake> {
        match self.peek(0) {
            Symbol::End => Ok(()),
            _ => Err(Mistake::new(self.at(), "expected the end of the line", fix)),
        }
    }

    /// Returns the phrase that runs from `start` to the last token taken.
    pub fn since(&self, start: usize, form: Form) -> Phrase {
        Phrase { form, span: start..self.tokens[self.next - 1].span.end }
    }

    pub fn joined(&self, start: usize, mut phrases: Vec<Phrase>, join: fn(Vec<Phrase>) -> Form) -> Phrase {
        if phrases.len() == 1 { phrases.remove(0) } else { self.since(start, join(phrases)) }
    }

    pub fn nested(&mut self, parse: fn(&mut Parser) -> Result<Phrase, Mistake>) -> Result<Phrase, Mistake> {
        if self.nesting == MOST_NESTING {
            let cause = format!("an expression may be at most {MOST_NESTING} levels deep");
            return Err(Mistake::new(self.at(), cause, "split it into several conditions"));
        }
        self.nesting += 1;
        let phrase = parse(self);
        self.nesting -= 1;
        phrase
    }

    pub fn list(
        &mut self,
        parse: fn(&mut Parser) -> Result<Phrase, Mistake>,
        closer: &'static str,
    ) -> Result<Vec<Phrase>, Mistake> {
        let mut phrases = vec![self.nested(parse)?];
        while self.take(",") {
            phrases.push(self.nested(parse)?);
        }
        self.close(closer)?;
        Ok(phrases)
    }
}
