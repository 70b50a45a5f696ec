//! Puts quotes around the characters that a page showed in typewriter font, as the markup stage does.
//!
//! A paste has lost the font. But its formulas have no spaces, so a sign that stands alone is not part of one.

use regex_lite::Captures;

use crate::pattern::pattern;

/// Quotes the signs in "consisting of # and . characters".
pub fn with_quoted_signs(text: &str) -> String {
    // A hyphen that stands alone is a dash, unless there is a plus sign to go with it.
    let has_plus = pattern!(r"[^\s\d$]{2} \+[ ,.]").is_match(text);
    let mut lines = Vec::new();
    for line in text.split('\n') {
        let words: Vec<&str> = line.split(' ').collect();
        let mut quoted: Vec<String> = Vec::new();
        for (place, word) in words.iter().enumerate() {
            let sign =
                pattern!(r"^([-+*?!#@.<>])[,.;]?$").captures(word).filter(|sign| has_plus || &sign[1] != "-");
            let next = words.get(place + 1).copied().unwrap_or_default();
            let follows_prose = place > 0 && is_prose(words[place - 1]);
            // It may still be arithmetic, or a full stop after a stray space.
            let is_punctuation = next.starts_with(|c: char| c.is_ascii_digit())
                || ".?!".contains(word) && !next.starts_with(char::is_lowercase);
            quoted.push(match sign {
                Some(_) if follows_prose && !is_punctuation => format!("\"{}\"{}", &word[..1], &word[1..]),
                _ => word.to_string(),
            });
        }
        lines.push(quoted.join(" "));
    }
    lines.join("\n")
}

fn is_prose(word: &str) -> bool {
    word.ends_with(',') || word.chars().count() > 1 && word.chars().all(char::is_alphabetic)
}

/// Quotes the letters in "one of R, G, B", unless formulas have them all. Each formula in a sentence must end with `$`.
pub fn with_quoted_letters(text: &str) -> String {
    let formulas = text.split_whitespace().filter(|word| word.contains(['$', '≤', '⩽', '<']));
    let in_formulas: String = formulas.flat_map(str::chars).filter(char::is_ascii_alphabetic).collect();
    let list = pattern!(r" [A-Za-z](?:, [A-Za-z])+(?:,? [^\s$]{2,3} [A-Za-z])?(?:[ ,.;)])");
    let quoted = list.replace_all(text, |found: &Captures| {
        let letter = pattern!(r" ([A-Za-z])\b");
        let are_names = letter.captures_iter(&found[0]).all(|letter| in_formulas.contains(&letter[1]));
        if are_names { found[0].to_string() } else { letter.replace_all(&found[0], " \"$1\"").into_owned() }
    });
    quoted.into_owned()
}
