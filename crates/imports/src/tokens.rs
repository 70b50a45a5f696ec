//! Splits C, C++ or Rust into tokens, just well enough to tell code from comments and literals.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    C,
    Rust,
}

/// A token is a word, a literal or a single mark. In C, the end of a line is a token too.
pub fn tokens(text: &[u8], syntax: Syntax) -> Vec<Range<usize>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let rest = &text[start..];
        let blank = blank_length(rest, syntax);
        let end = text.len().min(start + blank.unwrap_or_else(|| token_length(rest, syntax)));
        if blank.is_none() {
            tokens.push(start..end);
        }
        start = end;
    }
    tokens
}

/// Returns the length of a space, a comment or a continued line's end.
fn blank_length(text: &[u8], syntax: Syntax) -> Option<usize> {
    let is_c = syntax == Syntax::C;
    match text {
        [b'\n', ..] if is_c => None,
        [b'\\', b'\n', ..] if is_c => Some(2),
        [b'/', b'/', ..] => {
            let is_end = |&at: &usize| {
                text[at] == b'\n'
                    && !(is_c && text[..at].trim_ascii_end().ends_with(b"\\") && text[at - 1] != b'\n')
            };
            Some((2..text.len()).find(is_end).unwrap_or(text.len()))
        }
        [b'/', b'*', ..] if is_c => Some(past(text, 2, b"*/")),
        [b'/', b'*', ..] => Some(nested_comment_length(text)),
        _ => text[0].is_ascii_whitespace().then_some(1),
    }
}

fn nested_comment_length(text: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        (depth, at) = match text[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}

fn token_length(text: &[u8], syntax: Syntax) -> usize {
    // In C++, a number may hold apostrophes.
    let is_c_number = syntax == Syntax::C && text[0].is_ascii_digit();
    let word = text.iter().take_while(|&&byte| is_letter(byte) || (is_c_number && byte == b'\'')).count();
    match text {
        _ if word > 0 => raw_string_length(text, word, syntax).unwrap_or(word),
        [b'\'', ..] if syntax == Syntax::Rust && is_lifetime(&text[1..]) => 1,
        [b'"' | b'\'', ..] => quoted_length(text, syntax),
        _ => 1,
    }
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// `text` is what follows the apostrophe.
fn is_lifetime(text: &[u8]) -> bool {
    let word = text.iter().take_while(|&&byte| is_letter(byte)).count();
    word > 0 && text.get(word) != Some(&b'\'')
}

/// If the word at the start, of length `word`, opens one.
fn raw_string_length(text: &[u8], word: usize, syntax: Syntax) -> Option<usize> {
    let (prefix, rest) = text.split_at(word);
    let (opening, closing) = match (syntax, prefix) {
        (Syntax::C, b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => {
            let length = rest.strip_prefix(b"\"")?.iter().take(17).position(|&byte| byte == b'(')?;
            (length + 2, [b")", &rest[1..=length], b"\""].concat())
        }
        (Syntax::Rust, b"r" | b"br" | b"cr") => {
            let hashes = rest.iter().position(|&byte| byte != b'#').filter(|&at| rest[at] == b'"')?;
            (hashes + 1, [b"\"", &rest[..hashes]].concat())
        }
        _ => return None,
    };
    Some(past(text, word + opening, &closing))
}

/// In C, a quote that is not closed, as in prose under `#if 0`, ends with its line.
fn quoted_length(text: &[u8], syntax: Syntax) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.get(at) {
        match byte {
            b'\\' => at += 2,
            b'\n' if syntax == Syntax::C => break,
            _ if byte == text[0] => return at + 1,
            _ => at += 1,
        }
    }
    at
}

/// The place after the first `mark` from `start` on, or the end.
fn past(text: &[u8], start: usize, mark: &[u8]) -> usize {
    let found = text[start..].windows(mark.len()).position(|window| window == mark);
    found.map_or(text.len(), |at| start + at + mark.len())
}
