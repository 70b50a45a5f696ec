//! Restores the formulas of a statement that was copied from a browser.

mod katex;
mod mathjax;
mod powers;
mod subscripts;
mod typewriter;

pub use powers::{Ambiguity, Exponents, with_powers};

use super::glyphs;
use crate::pattern::pattern;

/// The text with each formula in its sentence and its subscripts marked, and what became of its exponents.
pub fn restored(text: &str) -> (String, Exponents) {
    let text = text.replace('\r', "");
    let markup = pattern!(r"\\(?:[lg]eq?|[lg]t|cdot|times)\b|\$[\w\\|-](?:[^$\n]*[^$\s])?\$|</[a-z]+\d?>", needs: ["\\", "$", "</"]);
    // A paste may have a `$` or a tag in its story, but no markup has a bound that is broken as browsers break it.
    let is_markup = markup.is_match(&text)
        && !pattern!(r"[≤⩽][^\s$]+(?:\n[),]| \n\d+\n )", needs: ["\n)", "\n,", " \n"]).is_match(&text);
    let text = glyphs::plain_letters(&text);
    if is_markup {
        return (text, Exponents::Kept);
    }
    if let Some(text) = katex::restored(&text) {
        return (in_paragraphs(&typewriter::with_quoted_signs(&text)), Exponents::Kept);
    }
    // Pages that set their formulas in plain HTML put thin spaces around the signs, which nobody types.
    let is_typeset = pattern!("\u{2009}[≤<]\u{2009}", needs: ["\u{2009}"]).is_match(&text);
    let text = glyphs::without_digit_groups(&text);
    if let Some(text) = mathjax::restored(&text) {
        let text = typewriter::with_quoted_signs(&typewriter::with_quoted_letters(&text));
        return (in_paragraphs(&subscripts::restored(&text)), Exponents::Lost);
    }
    let exponents = if pattern!(r"\d(?: ?\^|\*\*\d|e\d|[⁰¹²³⁴⁵⁶⁷⁸⁹⁻])").is_match(&text) {
        Exponents::Typed
    } else if is_typeset || subscripts::are_flat(&text) {
        Exponents::Lost
    } else {
        Exponents::Unknown
    };
    let text = subscripts::restored(&text);
    (if is_typeset { in_paragraphs(&text) } else { text }, exponents)
}

/// A browser does not wrap the lines that it copies, so each is a paragraph or an item of a list.
fn in_paragraphs(text: &str) -> String {
    text.replace('\n', "\n\n")
}
