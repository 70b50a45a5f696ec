//! Reads the LaTeX of Kattis's and Polygon's statements. A command that it does not know stays text, with a warning.

mod commands;
mod includes;
mod macros;
mod reader;
mod scanner;
mod symbols;
mod tables;

pub use includes::with_includes;
use reader::Reader;
pub use scanner::{Scanner, example_text};

use crate::document::{Node, paragraphs};
use crate::words::Words;

/// `title` is the problem's own, for a statement that asks for it.
pub fn read(latex: &str, title: &str, words: &'static Words, warnings: &mut Vec<String>) -> Vec<Node> {
    let latex = scanner::without_comments(latex);
    let mut reader = Reader::new(title, words);
    let mut nodes = reader.read(&latex);
    // As in LaTeX, a reference to a later figure needs a second reading.
    if !reader.labels.is_empty() {
        reader = Reader { labels: reader.labels, ..Reader::new(title, words) };
        nodes = reader.read(&latex);
    }
    warnings.append(&mut reader.warnings);
    paragraphs(nodes)
}
