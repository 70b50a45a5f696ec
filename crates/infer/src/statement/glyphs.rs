//! Gives one spelling to the letters, small digits and long numbers that typesetting has several for.

use regex_lite::Captures;

use crate::pattern::pattern;

/// Unicode repeats A to Z and a to z from here on, once for each mathematical style.
const STYLED_LETTERS: u32 = 0x1d400;
/// It repeats the ten digits in the same way.
const STYLED_DIGITS: u32 = 0x1d7ce;
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

const RAISED: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱʲᵏᵐⁿ", "0123456789+-ijkmn");
const LOWERED: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", "0123456789+-aehijklmnoprstuvx");

/// The Greek letters that statements use as names, as TeX spells them.
#[rustfmt::skip]
const GREEK: [(char, &str); 9] = [
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('θ', "theta"), ('λ', "lambda"), ('μ', "mu"),
    ('π', "pi"), ('σ', "sigma"),
];

/// Turns `𝑛` into `n`. Typewriter letters become a quotation, as they do in TeX and HTML.
pub fn plain_letters(text: &str) -> String {
    if !text.contains(|letter| matches!(letter, 'α'..='σ' | 'ℎ' | 'ℓ' | '𝐀'..='𝟿')) {
        return text.to_string();
    }
    let text = pattern!("[𝙰-𝚣𝟶-𝟿]+").replace_all(text, "\\texttt{$0}");
    let mut text: String = text.chars().map(plain_letter).collect();
    // In Greek prose they are no names, and that has many other letters.
    if !text.contains(['ο', 'ι', 'ς']) {
        for (letter, name) in GREEK {
            text = text.replace(letter, name);
        }
    }
    text
}

fn plain_letter(styled: char) -> char {
    match styled {
        '𝐀'..='𝚣' => char::from(LETTERS[(styled as u32 - STYLED_LETTERS) as usize % LETTERS.len()]),
        '𝟎'..='𝟿' => char::from(b'0' + ((styled as u32 - STYLED_DIGITS) % 10) as u8),
        'ℎ' => 'h',
        'ℓ' => 'l',
        other => other,
    }
}

/// Turns `10⁹` into `10^9`, and `aᵢ` into `a_i`.
pub fn with_marked_scripts(text: &str) -> String {
    if !text.contains(|c: char| !c.is_ascii() && (RAISED.0.contains(c) || LOWERED.0.contains(c))) {
        return text.to_string();
    }
    let raised = pattern!(&format!("[{}]+", RAISED.0));
    let lowered = pattern!(&format!("[{0}]+(?:,[{0}]+)*", LOWERED.0));
    let text = raised.replace_all(text, |found: &Captures| script('^', &level(&found[0], RAISED)));
    lowered.replace_all(&text, |found: &Captures| script('_', &level(&found[0], LOWERED))).into_owned()
}

fn level(text: &str, (small, full): (&str, &str)) -> String {
    let full_size =
        |c: char| small.chars().zip(full.chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
    text.chars().map(full_size).collect()
}

/// An exponent or a subscript as TeX writes it.
pub fn script(mark: char, text: &str) -> String {
    format!("{mark}{{{text}}}")
}

/// Joins the groups of `100 000`, `100'000` and `1,000,007`, and leaves a list such as `100,200` alone.
pub fn without_digit_groups(text: &str) -> String {
    let digits = |number: &str| number.replace(|c: char| !c.is_ascii_digit(), "");
    let never_a_list = pattern!("\\b\\d{1,3}(?:['~\u{a0}\u{2009}\u{202f}]\\d{3})+\\b", needs: ["'", "~", "\u{a0}", "\u{2009}", "\u{202f}"]);
    let text = never_a_list.replace_all(text, |found: &Captures| digits(&found[0]));
    let text = text.replace(|c: char| c.is_whitespace() && c != '\n', " ");
    let grouped = pattern!(r"(<=? ?)?\b([1-9]\d{0,2}(?:(?: \d{3})+|(?:,\d{3})+))\b( ?<)?");
    let joined = grouped.replace_all(&text, |found: &Captures| {
        // No number of a list starts with 0, and no list ends a chain of comparisons.
        let has_leading_zero = found[2].contains(" 0") || found[2].contains(",0");
        let ends_chain = found.get(1).is_some() && found.get(3).is_none();
        if has_leading_zero || ends_chain {
            found[0].replace(&found[2], &digits(&found[2]))
        } else {
            found[0].to_string()
        }
    });
    joined.into_owned()
}
