//! Splits a sentence into words, names, numbers and signs.

use crate::pattern::pattern;
use crate::phrases::{Meaning, Table};

/// A longer text in quotes is a sentence or a format, and not a value of the input.
const LONGEST_QUOTATION: usize = 20;
const MOST_LONG_NAMES: usize = 200;
const LONG_SIGNS: [&str; 7] = ["<=", ">=", "< =", "> =", "!=", "...", ".."];

/// A name as the statement writes it: `a_i` has the base `a` and the subscript `i`.
#[derive(Clone, PartialEq)]
pub struct Name {
    pub base: String,
    pub subscript: String,
}

impl Name {
    /// Whether it stands for any element, as `a_i` and `a_{i,j}` do.
    pub fn is_indexed(&self) -> bool {
        matches!(
            self.subscript.as_bytes(),
            [b'i'..=b'k'] | [b'i' | b'j', b'i'..=b'k'] | [b'i' | b'j', b',', b'i'..=b'k']
        )
    }

    /// Whether it is `i` or `j`, which usually stand for a place and not for a value of the input.
    pub fn is_index(&self) -> bool {
        self.subscript.is_empty() && matches!(self.base.as_str(), "i" | "j")
    }

    /// The name in a spec: `a` for `a_i`, `x1` for `x_1` and for `x_{i,1}`.
    pub fn key(&self) -> String {
        if self.is_indexed() {
            return self.base.clone();
        }
        let subscript: Vec<char> = self.subscript.chars().filter(char::is_ascii_alphanumeric).collect();
        match subscript[..] {
            ['i', digit] | [digit, 'i'] if digit.is_ascii_digit() && !self.subscript.contains(['+', '-']) => {
                format!("{}{digit}", self.base)
            }
            _ => self.base.chars().chain(subscript).collect(),
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum Symbol {
    Word(String),
    Name(Name),
    Number(String),
    Quoted(String),
    Sign(String),
}

pub struct Token {
    pub symbol: Symbol,
    pub follows_space: bool,
}

/// What tells the names of a statement from its words.
pub struct Vocabulary {
    pub table: &'static Table,
    /// The words of several letters that are used as names, which shows in their having bounds.
    long_names: Vec<String>,
}

impl Vocabulary {
    pub fn new(text: &str, table: &'static Table) -> Vocabulary {
        let bounded = pattern!(r"<=? *\|?([A-Za-z][\w{}]*(?: *, *[A-Za-z][\w{}]*)*)\|? *<");
        // A product such as `nm` may also end a chain or start one, and `op = 1 or op = 2` has no chain.
        let unchained = pattern!(
            r"(?m)<=? *([A-Za-z]{2}) *(?:[),;.]|$)|(?:[(;,]|^) *([A-Za-z]{2}) *<|\b([A-Za-z]+) *= *\d+ [^ ]+ [A-Za-z]+ *="
        );
        let mut long_names = Vec::new();
        for line in text.lines().filter(|line| line.contains(['<', '='])) {
            for found in bounded.captures_iter(line).chain(unchained.captures_iter(line)) {
                let list = found.iter().skip(1).flatten().next().map_or("", |list| list.as_str());
                long_names.extend(
                    list.split(',').map(|name| name.trim().to_string()).filter(|name| name.len() > 1),
                );
            }
        }
        long_names.truncate(MOST_LONG_NAMES);
        Vocabulary { table, long_names }
    }

    pub fn tokens(&self, text: &str) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut rest = text.trim_start();
        while let Some(first) = rest.chars().next() {
            let before = &text[..text.len() - rest.len()];
            let (symbol, length) = if let Some(quoted) = quotation(before, rest) {
                (Symbol::Quoted(quoted.into()), quoted.len() + 2)
            } else if first.is_ascii_digit() {
                self.number(before, rest)
            } else if first.is_alphabetic() {
                self.word_or_name(rest)
            } else {
                let long = LONG_SIGNS.into_iter().find(|sign| rest.starts_with(sign));
                let sign = long.unwrap_or(&rest[..first.len_utf8()]);
                (Symbol::Sign(if sign == ".." { "..." } else { sign }.replace(' ', "")), sign.len())
            };
            tokens.push(Token { symbol, follows_space: before.ends_with(' ') });
            rest = rest[length..].trim_start();
        }
        tokens
    }

    /// Reads what starts with a digit, and gives its length.
    fn number(&self, before: &str, text: &str) -> (Symbol, usize) {
        let length = number_length(text);
        let (whole, rest) = text.split_at(length);
        let fraction = leading(rest.strip_prefix(',').unwrap_or_default(), |c| c.is_ascii_digit());
        if fraction.is_empty() || whole.contains('.') || !self.table.means(",", Meaning::DecimalMark) {
            return (Symbol::Number(whole.into()), length);
        }
        // A comma also parts the items of `1,2,3` and `(1,2)`, and the chains of `n <= 9,1 <= k`.
        let (before, after) = (before.trim_end(), &rest[1 + fraction.len()..]);
        let is_in_list = pattern!(r"\d,$").is_match(before) || pattern!(r"^,[\d.]").is_match(after);
        let is_pair =
            before.trim_end_matches('-').ends_with(['(', '[', '{']) && after.starts_with([')', ']', '}']);
        let parts_chains =
            before.ends_with(['<', '>', '=', '^']) && after.trim_start().starts_with(['<', '>']);
        if is_in_list || is_pair || parts_chains {
            return (Symbol::Number(whole.into()), length);
        }
        (Symbol::Number(format!("{whole}.{fraction}")), length + 1 + fraction.len())
    }

    /// Reads what starts with a letter, and gives its length.
    fn word_or_name(&self, text: &str) -> (Symbol, usize) {
        let letters = leading(text, char::is_alphabetic);
        let mut length = letters.len();
        while let Some(tail) = self.tail_length(&text[length..]) {
            length += tail;
        }
        if length > letters.len() || !letters.is_ascii() {
            return (Symbol::Word(text[..length].into()), length);
        }
        length += leading(&text[length..], |c| c.is_ascii_digit()).len();
        let (word, written) = (&text[..length], subscript(&text[length..]));
        // Among the words of another script, a short Latin one is a name, and `xi` has lost its subscript.
        let is_foreign = !self.table.is_in_latin() && written.is_empty();
        if is_foreign && matches!(&word[1..], "i" | "j" | "ij") {
            return (Symbol::Name(Name { base: word[..1].into(), subscript: word[1..].into() }), length);
        }
        let is_name = !written.is_empty()
            || is_foreign && letters.len() == 2 && !self.is_reply(letters)
            || self.long_names.iter().any(|name| name == word)
            || letters.len() == 1 && !self.is_article(word, &text[length..]);
        if !is_name {
            return (Symbol::Word(word.into()), length);
        }
        let subscript = written.get(1..).unwrap_or_default().replace(['{', '}', ' '], "");
        (Symbol::Name(Name { base: word.into(), subscript }), length + written.len())
    }

    /// The length of the next part of a word such as "non-empty", "i-th" or "doesn't". In `n-k` there is none.
    fn tail_length(&self, text: &str) -> Option<usize> {
        let letters = leading(text.strip_prefix(['-', '\''])?, char::is_lowercase);
        let is_word = text.starts_with('\'')
            || letters.len() > 2
            || !letters.is_ascii()
            || self.table.means(letters, Meaning::OrdinalEnding);
        (is_word && !letters.is_empty()).then_some(1 + letters.len())
    }

    /// Whether two letters are an output such as `NO` or `OK`.
    fn is_reply(&self, letters: &str) -> bool {
        letters.bytes().all(|byte| byte.is_ascii_uppercase()) || self.table.means(letters, Meaning::Refusal)
    }

    fn is_article(&self, word: &str, rest: &str) -> bool {
        let next = leading(rest.trim_start(), char::is_alphabetic);
        let is_before_noun = next.chars().count() > 1 && !self.table.means(next, Meaning::AfterName)
            || rest.trim_start().starts_with(|c: char| c == '"' || c == '\'' || c.is_ascii_digit());
        // A small `i` is always the index.
        word != "i" && rest.starts_with(' ') && self.table.means(word, Meaning::Article) && is_before_noun
    }
}

fn leading(text: &str, test: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !test(c)).unwrap_or(text.len())]
}

/// The short text in the quotes that `text` starts with. An apostrophe that touches a word is no quote.
fn quotation<'a>(before: &str, text: &'a str) -> Option<&'a str> {
    let quote = text.chars().next().filter(|&first| first == '"' || first == '\'')?;
    let (inner, after) = text[1..].split_once(quote)?;
    let is_short = (1..=LONGEST_QUOTATION).contains(&inner.chars().count()) && !inner.contains(' ');
    let is_quotation = match quote {
        '"' => is_short || inner == " ",
        _ => {
            is_short && !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        }
    };
    is_quotation.then_some(inner)
}

fn number_length(text: &str) -> usize {
    let digits = |text: &str| leading(text, |c| c.is_ascii_digit()).len();
    let mut length = digits(text);
    for mark in [".", "e", "e-"] {
        let more = text[length..].strip_prefix(mark).map_or(0, digits);
        if more > 0 {
            length += mark.len() + more;
        }
    }
    length
}

/// The subscript that `text` starts with, as it is written: `_i` or `_{i, j}`.
fn subscript(text: &str) -> &str {
    let Some(rest) = text.strip_prefix('_') else { return "" };
    if !rest.starts_with('{') {
        let plain = leading(rest, |c| c.is_ascii_alphanumeric());
        return if plain.is_empty() { "" } else { &text[..=plain.len()] };
    }
    let mut depth = 0;
    for (place, byte) in rest.bytes().enumerate() {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        if depth == 0 {
            return &text[..place + 2];
        }
    }
    ""
}
