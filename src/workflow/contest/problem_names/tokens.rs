//! Cuts the name of a file or of a problem into words and numbers.

use crate::workflow::contest::names::{self, as_latin, is_among};

/// A number or a letter after one of these words is that of a problem.
pub const PROBLEM_WORDS: &str = "task problem prob exercise ex question no n z zad zadacha zadanie задача задание зад з номер завдання есеп \
    aufgabe exercice probleme ejercicio problema esercizio";

/// A run of letters, or a run of digits.
pub struct Token {
    pub text: String,
    /// No space or punctuation comes between it and the token before it.
    pub is_glued: bool,
}

impl Token {
    pub fn number(&self) -> Option<usize> {
        self.text.parse().ok()
    }

    pub fn is_letter(&self) -> bool {
        self.text.chars().count() == 1 && self.number().is_none()
    }
}

pub fn tokens(name: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    for word in names::words(name) {
        let letters: Vec<char> = word.chars().collect();
        for (place, run) in letters.chunk_by(|one, next| one.is_numeric() == next.is_numeric()).enumerate() {
            tokens.push(Token { text: run.iter().collect(), is_glued: place > 0 });
        }
    }
    tokens
}

/// `max-sum` and `maxsum` get one key. `sum_2` and `sum2` do not, since the first may be a version of `sum`.
pub fn key(tokens: &[Token]) -> String {
    let mut key = String::new();
    for token in tokens {
        if !token.is_glued && token.number().is_some() {
            key.push(' ');
        }
        key += &as_latin(&token.text);
    }
    key
}

/// Gives the 3 of `3`, `3-sum` and `task3`.
pub fn number_at_start(tokens: &[Token]) -> Option<usize> {
    let mut rest = tokens.iter().skip_while(|token| is_among(&token.text, PROBLEM_WORDS));
    let number = rest.next()?.number();
    number.filter(|_| rest.next().is_none_or(|next| !next.is_glued))
}

/// Gives `Weights` of `Problem E. Weights`.
pub fn without_label(title: &str) -> &str {
    let is_label = |start: &str| {
        let is_part = |token: &Token| {
            token.is_letter() || token.number().is_some() || is_among(&token.text, PROBLEM_WORDS)
        };
        tokens(start).iter().all(is_part)
    };
    title.split_once(['.', ':']).filter(|(start, _)| is_label(start)).map_or(title, |(_, rest)| rest)
}
