//! The preprocessor's lines in a C or C++ file, and what can be told from them without compiling.

use std::collections::HashSet;
use std::ops::Range;

use crate::files::File;
use crate::tokens::{Syntax, tokens};

pub struct Directive {
    /// It goes from the `#` to the end of its last token.
    pub span: Range<usize>,
    /// The tokens after the `#`.
    words: Vec<String>,
    /// Where each of those is in the file.
    word_spans: Vec<Range<usize>>,
    /// Nothing but comments follows it in the file.
    is_last: bool,
}

pub enum Header {
    Quoted(String),
    Bracketed(String),
    /// A macro names the header.
    Computed,
}

impl Header {
    /// Reads the tokens that name a header.
    fn of(words: &[&str]) -> Header {
        match words {
            ["<", name @ .., ">"] => Header::Bracketed(name.concat()),
            [name, ..] if name.starts_with('"') => Header::Quoted(name.trim_matches('"').replace('\\', "/")),
            _ => Header::Computed,
        }
    }
}

/// Every header that the file may include or ask about, in any branch.
pub fn headers_named(file: &File) -> Vec<Header> {
    let directives = directives(&file.text);
    let is_included = |name: &str| directives.iter().any(|directive| directive.words == ["include", name]);
    let mut headers = Vec::new();
    for directive in &directives {
        headers.extend(directive.header());
        headers.extend(directive.tested_headers().into_iter().map(|(header, _)| header));
        if let ["define", name, value @ ..] = &directive.words()[..]
            && matches!(value, [first, ..] if first.starts_with(['"', '<']))
            && is_included(name)
        {
            headers.push(Header::of(value));
        }
    }
    headers
}

pub fn directives(text: &[u8]) -> Vec<Directive> {
    let tokens = tokens(text, Syntax::C);
    let mut lines =
        tokens.split(|token| text[token.start] == b'\n').filter(|line| !line.is_empty()).peekable();
    let mut directives = Vec::new();
    while let Some(line) = lines.next() {
        if let [hash, words @ ..] = line
            && let (b'#', Some(last)) = (text[hash.start], words.last())
        {
            let word_spans = words.to_vec();
            let words =
                words.iter().map(|word| String::from_utf8_lossy(&text[word.clone()]).into()).collect();
            directives.push(Directive {
                span: hash.start..last.end,
                words,
                word_spans,
                is_last: lines.peek().is_none(),
            });
        }
    }
    directives
}

impl Directive {
    pub fn words(&self) -> Vec<&str> {
        self.words.iter().map(String::as_str).collect()
    }

    pub fn is_pragma_once(&self) -> bool {
        self.words == ["pragma", "once"]
    }

    pub fn opens_block(&self) -> bool {
        matches!(&*self.words[0], "if" | "ifdef" | "ifndef")
    }

    pub fn opens_other_branch(&self) -> bool {
        matches!(&*self.words[0], "else" | "elif" | "elifdef" | "elifndef")
    }

    pub fn closes_block(&self) -> bool {
        self.words[0] == "endif"
    }

    /// What it includes, if it is an `#include`.
    pub fn header(&self) -> Option<Header> {
        (self.words[0] == "include").then(|| Header::of(&self.words()[1..]))
    }

    /// The header of each `__has_include(...)` in it, with the place of that whole test.
    pub fn tested_headers(&self) -> Vec<(Header, Range<usize>)> {
        let words = self.words();
        let mut tested = Vec::new();
        for start in 0..words.len() {
            if let ["__has_include", "(", rest @ ..] = &words[start..]
                && let Some(length) = rest.iter().position(|word| *word == ")")
            {
                let span = self.word_spans[start].start..self.word_spans[start + 2 + length].end;
                tested.push((Header::of(&rest[..length]), span));
            }
        }
        tested
    }

    /// Whether its branch is taken at a judge, where that is clear. `defined` are the macros seen so far.
    pub fn holds_at_a_judge(&self, defined: &HashSet<String>) -> Option<bool> {
        let (name, wants_defined) = match self.words()[..] {
            ["if" | "elif", "0" | "false"] => return Some(false),
            ["if" | "elif", "1"] => return Some(true),
            _ => self.tested_macro()?,
        };
        let is_for_home =
            name.contains("LOCAL") && !name.contains("LOCALE") || name.trim_matches('_') == "DEBUG";
        let is_defined = match name {
            _ if defined.contains(name) => return None,
            "ONLINE_JUDGE" => true,
            _ if is_for_home && !name.contains("THREAD") => false,
            _ => return None,
        };
        Some(is_defined == wants_defined)
    }

    /// The one macro that it asks about, and whether it wants it defined.
    fn tested_macro(&self) -> Option<(&str, bool)> {
        let words: Vec<&str> =
            self.words().into_iter().filter(|word| !["(", ")", "defined"].contains(word)).collect();
        match words[..] {
            ["ifdef" | "elifdef" | "if" | "elif", name] => Some((name, true)),
            ["ifndef" | "elifndef", name] | ["if" | "elif", "!", name] => Some((name, false)),
            _ => None,
        }
    }
}

/// The index of the `#ifndef` that guards a file: it defines its own macro, has no other branch, and ends the file.
pub fn guard(directives: &[Directive]) -> Option<usize> {
    let start = directives.iter().position(Directive::opens_block)?;
    let (name, wants_defined) = directives[start].tested_macro()?;
    if wants_defined || !directives.get(start + 1)?.words().starts_with(&["define", name]) {
        return None;
    }
    let mut depth = 0;
    let end = directives[start..].iter().find(|directive| {
        depth += i32::from(directive.opens_block()) - i32::from(directive.closes_block());
        depth == 0 || (depth == 1 && directive.opens_other_branch())
    })?;
    (end.closes_block() && end.is_last).then_some(start)
}
