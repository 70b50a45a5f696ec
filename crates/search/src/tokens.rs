//! Counts and compares inputs by their tokens.

use std::hash::{DefaultHasher, Hash, Hasher};

fn tokens(input: &[u8]) -> impl Iterator<Item = &[u8]> {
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
