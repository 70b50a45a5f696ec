//! Restores the formulas of a statement that was copied from a browser.

mod katex;
mod mathjax;
mod powers;
mod subscripts;

pub use powers::{Ambiguity, Exponents, with_powers};

use super::glyphs;
use crate::pattern::pattern;

/// The text with each formula in its sentence and its subscripts marked, and what became of its exponents.
pub fn restored(text: &str) -> (String, Exponents) {
    let text = text.replace('\r', "");
    let markup = pattern!(r"\\(?:[lg]eq?|[lg]t|cdot|times)\b|\$[\w\\|-](?:[^$\n]*[^$\s])?\$|</[a-z]+\d?>");
    let is_markup = markup.is_match(&text);
    let text = glyphs::plain_letters(&text);
    if is_markup {
        return (text, Exponents::Kept);
    }
    if let Some(text) = katex::restored(&text) {
        return (in_paragraphs(&text), Exponents::Kept);
    }
    if let Some(text) = mathjax::restored(&text) {
        return (in_paragraphs(&subscripts::restored(&text)), Exponents::Lost);
    }
    let exponents = if pattern!(r"\d(?: ?\^|\*\*\d|e\d|[⁰¹²³⁴⁵⁶⁷⁸⁹⁻])").is_match(&text) {
        Exponents::Typed
    } else if subscripts::are_flat(&text) {
        Exponents::Lost
    } else {
        Exponents::Unknown
    };
    (subscripts::restored(&text), exponents)
}

/// A browser does not wrap the lines that it copies, so each is a paragraph or an item of a list.
fn in_paragraphs(text: &str) -> String {
    text.replace('\n', "\n\n")
}
