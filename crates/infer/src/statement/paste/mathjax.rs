//! Reads what a browser copies from formulas that MathJax 2 has set.
//!
//! A formula has no spaces, and all its symbols are on one level. Today's Chromium puts a line break after it, and
//! older browsers give it twice instead.

use crate::pattern::pattern;

/// No formula that bounds an input is longer.
const LONGEST_FORMULA: usize = 200;

/// The text with a `$` after each formula in a sentence, or `None` if it shows no sign of MathJax.
pub fn restored(text: &str) -> Option<String> {
    let text = without_line_breaks(text).or_else(|| without_doubles(text))?;
    // The limits of a sum come before its terms, the upper one first unless it is set above the sign.
    let limits = pattern!(r"∑(?:[A-Za-z](?:−1)?[ijk]=\d|[ijk]=\d[A-Za-z](?:−1)?)", needs: ["∑"]);
    let text = limits.replace_all(&text, "∑");
    // What is rounded down is a fraction.
    Some(pattern!(r"⌊([^⌊⌋\s]+)(\d)⌋", needs: ["⌊"]).replace_all(&text, "(($1)/($2))").into_owned())
}

fn without_line_breaks(text: &str) -> Option<String> {
    // Nobody who types a statement starts a line with the end of a bracket or of a clause.
    let has_breaks = pattern!(r"(?m)[\w|)]\n(?:\)[ .,;:]|\)$|[,.] |\.$| \(\S*[≤⩽<])", needs: ["\n)", "\n,", "\n.", "\n ("]).is_match(text);
    // Where the bounds are in a list, only a format box may have formulas within a line.
    let has_broken_box = pattern!(r"\w[≤⩽]\w", needs: ["≤", "⩽"]).is_match(text)
        && pattern!(r"(?m)^\w+\n \w+$", needs: ["\n "]).is_match(text);
    if !has_breaks && !has_broken_box {
        return None;
    }
    let rest_of_sentence = pattern!(r#"(?m)\n( |[-'’][^ \d\n]|[)\]"'”»,.;:—]+(?: |$))"#);
    // The ending of an ordinal may follow its formula without a hyphen.
    let text = pattern!(r"(?m)( [ijk])\n([a-z]{2} )").replace_all(text, "$1-$2");
    let mut joined = String::new();
    for paragraph in text.split("\n\n") {
        joined += &rest_of_sentence.replace_all(paragraph, "$$$1");
        joined += "\n\n";
    }
    Some(joined)
}

fn without_doubles(text: &str) -> Option<String> {
    if !text.contains(['≤', '⩽']) {
        return None;
    }
    let mut is_doubled = false;
    let single = pattern!(r"\S+").replace_all(text, |found: &regex_lite::Captures| {
        let Some((before, formula, after)) = halved(&found[0]) else { return found[0].to_string() };
        is_doubled |= formula.contains(['≤', '⩽']);
        format!("{before}{formula}${after}")
    });
    is_doubled.then(|| single.into_owned())
}

/// Splits `(n≤9n≤9).` into `(`, `n≤9` and `).`.
fn halved(word: &str) -> Option<(&str, &str, &str)> {
    if word.len() > 2 * LONGEST_FORMULA {
        return None;
    }
    let opening = word.len() - word.trim_start_matches(['(', '[', '"', '«']).len();
    for start in (0..=opening).filter(|&start| word.is_char_boundary(start)) {
        let (before, rest) = word.split_at(start);
        for (length, _) in rest.char_indices().rev() {
            let (formula, second) = rest.split_at(length);
            if let Some(after) = second.strip_prefix(formula)
                && formula.contains(|c: char| c.is_ascii_alphanumeric())
                && !after.starts_with(char::is_alphanumeric)
            {
                return Some((before, formula, after));
            }
        }
    }
    None
}
