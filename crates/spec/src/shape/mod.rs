//! The shapes that a word can be required to have: balanced brackets, or a format.

mod brackets;
mod format;

pub use brackets::Brackets;
pub use format::{Calendar, Format, Piece, digits};

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Brackets(Brackets),
    Format(Format),
}

impl Shape {
    /// Says why a word does not have this shape, if it does not.
    pub fn flaw(&self, word: &[u8]) -> Option<String> {
        match self {
            Shape::Brackets(_) if word.is_empty() => Some("it is empty".into()),
            Shape::Brackets(brackets) => brackets.partners(word).err(),
            Shape::Format(format) => format.read(word).err(),
        }
    }

    /// Returns the length of the shortest such word, and of the longest if there is one.
    pub fn lengths(&self) -> (usize, Option<usize>) {
        match self {
            Shape::Brackets(_) => (2, None),
            Shape::Format(format) if format.repeats => (format.item_lengths().0 - 1, None),
            Shape::Format(format) => (format.item_lengths().0, Some(format.item_lengths().1)),
        }
    }

    /// Returns a divisor, and the remainder that the length of every such word leaves.
    pub fn length_remainder(&self) -> Option<(usize, usize)> {
        match self {
            Shape::Brackets(_) => Some((2, 0)),
            Shape::Format(format) => {
                let (shortest, longest) = format.item_lengths();
                (format.repeats && shortest == longest).then(|| (shortest, shortest - 1))
            }
        }
    }
}
