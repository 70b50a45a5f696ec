//! The unit of work of the fast parsers: its size, and what they report about it.

/// The longest piece, in bytes.
pub(crate) const PIECE: usize = 7680;
/// Spare bytes on both sides of the text, for loads that reach past a piece.
pub(crate) const MARGIN: usize = 64;
/// The most values of a piece, with room for a vector store past the last.
pub(crate) const BATCH: usize = PIECE / 2 + 64;

/// What a fast parser found in a piece.
#[derive(Debug, PartialEq)]
pub(crate) struct Parsed {
    pub values: usize,
    pub line_feeds: usize,
    pub has_carriage_return: bool,
}
