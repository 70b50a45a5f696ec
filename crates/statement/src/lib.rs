//! Reads a statement in Markdown, HTML or LaTeX, and writes it as a page to print or as the LaTeX of a package. It
//! runs no program and writes no file. Internal to olymp: it has no stable API.
//!
//! Each reader makes the tree of `document.rs`, and each writer starts from that tree. The tree has no place for raw
//! HTML, so nothing in a statement can become a script.

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("the pattern is valid"));
        &*COMPILED
    }};
}

mod document;
mod export;
mod folder;
mod markdown;
mod page;
mod prose;
mod samples;
mod statement;
#[cfg(test)]
mod tests;
mod tex;
mod words;

pub use document::Sample;
pub use export::{Exporter, KattisLatex};
pub use page::{Page, Sheet};
pub use samples::samples_of;
pub use statement::Statement;
pub use words::{language_name, locale_of};
