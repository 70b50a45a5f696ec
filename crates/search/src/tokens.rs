//! Counts and compares inputs by their tokens.

use std::hash::{DefaultHasher, Hash, Hasher};

use olymp_base::text::cut;

/// In a message, the input on which a program of the jury failed comes after this label.
pub const INPUT_LABEL: &str = "  input    ";

pub fn tokens(input: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    input.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

pub fn count_tokens(input: &[u8]) -> usize {
    tokens(input).count()
}

/// Writes the input as a spec wants it, with single spaces and no blank lines.
pub fn tidied(input: &[u8]) -> Vec<u8> {
    let mut tidy = Vec::new();
    for line in input.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()) {
        tidy.extend(tokens(line).collect::<Vec<_>>().join(&b' '));
        tidy.push(b'\n');
    }
    tidy
}

/// Two inputs that differ only in their spacing have the same hash.
pub fn hash_of_tokens(input: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for token in tokens(input) {
        token.hash(&mut hasher);
    }
    hasher.finish()
}

pub fn hash_of_bytes(input: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(input);
    hasher.finish()
}

/// Returns the start of an input as a labelled part of a message.
pub fn shown(input: &[u8]) -> String {
    const MOST_LINES: usize = 6;
    const MOST_COLUMNS: usize = 69;
    let text = String::from_utf8_lossy(&input[..input.len().min(4096)]);
    let mut lines: Vec<_> = text.lines().take(MOST_LINES).map(|line| cut(line, MOST_COLUMNS)).collect();
    if text.lines().count() > lines.len() || input.len() > text.len() {
        lines.push("...".into());
    }
    format!("{INPUT_LABEL}{}", lines.join("\n           "))
}
