//! Splits a line into tokens, giving one spelling to the signs that statements write in several ways.

use std::ops::Range;

use crate::error::Mistake;
use crate::expr::{Alphabet, LARGEST_RESULT};

/// Keeps expressions shallow enough to be walked by recursion.
const MOST_TOKENS: usize = 400;
pub const MOST_DECIMALS: u32 = 18;

/// Each spelling comes before any other that it starts with.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("<=", "<="), ("≤", "<="), ("⩽", "<="), ("≦", "<="), ("\\leq", "<="), ("\\le", "<="),
    (">=", ">="), ("≥", ">="), ("⩾", ">="), ("≧", ">="), ("\\geq", ">="), ("\\ge", ">="),
    ("!=", "!="), ("≠", "!="), ("\\neq", "!="), ("\\ne", "!="), ("==", "="), ("\\lt", "<"), ("\\gt", ">"),
    ("**", "^"), ("·", "*"), ("⋅", "*"), ("×", "*"), ("\\cdot", "*"), ("\\times", "*"),
    ("−", "-"), ("–", "-"), ("∈", "in"),
];
const SIGNS: &str = "<>=+-*/%^()[]{}|,;:";
const KEYWORDS: [&str; 4] = ["in", "and", "or", "not"];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

#[derive(Clone, Debug, PartialEq)]
pub enum Symbol {
    Name(String),
    /// This holds the value scaled by `10^decimals`, and `decimals`.
    Number(i128, u32),
    Quoted(String),
    Alphabet(Alphabet),
    Sign(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub symbol: Symbol,
    pub span: Range<usize>,
}

/// Returns the tokens of `text[line]`, the last of which is always `End`.
pub fn tokens(text: &str, line: Range<usize>) -> Result<Vec<Token>, Mistake> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = line.start;
    loop {
        let rest = text[at..line.end].trim_start_matches(is_blank);
        if rest.is_empty() || rest.starts_with('#') {
            tokens.push(Token { symbol: Symbol::End, span: at..at });
            return Ok(tokens);
        }
        at = line.end - rest.len();
        if tokens.len() >= MOST_TOKENS {
            let cause = format!("a line may have at most {MOST_TOKENS} names, numbers and signs");
            return Err(Mistake::new(at, cause, "move some conditions to a `require` line"));
        }
        let follows_in = tokens.last().is_some_and(|token| token.symbol == Symbol::Sign("in"));
        let (symbol, length) = if follows_in && rest.starts_with('[') {
            let (set, length) = alphabet(rest, at)?;
            (Symbol::Alphabet(set), length)
        } else if let Some((exponent, length)) = superscript(rest) {
            tokens.push(Token { symbol: Symbol::Sign("^"), span: at..at });
            (Symbol::Number(exponent, 0), length)
        } else {
            symbol(rest, at)?
        };
        tokens.push(Token { symbol, span: at..at + length });
        at += length;
    }
}

/// `$` comes along when TeX is pasted.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '$')
}

fn symbol(rest: &str, at: usize) -> Result<(Symbol, usize), Mistake> {
    let first = rest.chars().next().unwrap_or_default();
    if first.is_ascii_digit() {
        let fix =
            format!("a number may be at most 2^126, with at most {MOST_DECIMALS} digits after the point");
        return number(rest).ok_or_else(|| Mistake::new(at, "this number has too many digits", fix));
    }
    if first.is_ascii_alphabetic() {
        let length = rest.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
        return Ok(match KEYWORDS.into_iter().find(|&keyword| keyword == &rest[..length]) {
            Some(keyword) => (Symbol::Sign(keyword), length),
            None => (Symbol::Name(rest[..length].into()), length),
        });
    }
    if first == '"' || first == '\'' {
        let Some((word, _)) = rest[1..].split_once(first) else {
            return Err(Mistake::new(
                at,
                "this quote is never closed",
                format!("add {first} after the word"),
            ));
        };
        if !word.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Err(Mistake::new(
                at,
                "an input may contain only ASCII characters",
                "use only ASCII characters between quotes",
            ));
        }
        return Ok((Symbol::Quoted(word.into()), word.len() + 2));
    }
    if let Some((spelling, sign)) = SPELLINGS.iter().find(|(spelling, _)| rest.starts_with(spelling)) {
        return Ok((Symbol::Sign(sign), spelling.len()));
    }
    if let Some(place) = SIGNS.find(first) {
        return Ok((Symbol::Sign(&SIGNS[place..=place]), 1));
    }
    let fix = match first {
        '&' => "write `and`",
        '!' => "write `not`",
        '.' => "write a range as `1 <= n <= 10`, and a list as `a[n]`",
        _ if first.is_alphabetic() => "write names in Latin letters",
        _ => "remove it, or start a comment with `#`",
    };
    Err(Mistake::new(at, format!("`{}` is not allowed here", first.escape_debug()), fix))
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// Reads `200000`, `0.5`, `2e5` or `1e-6`.
fn number(rest: &str) -> Option<(Symbol, usize)> {
    let whole = leading_digits(rest);
    let fraction = rest[whole.len()..].strip_prefix('.').map_or("", leading_digits);
    let mut length = whole.len() + if fraction.is_empty() { 0 } else { fraction.len() + 1 };
    let mut exponent = -(fraction.len() as i64);
    if let Some(tail) = rest[length..].strip_prefix(['e', 'E']) {
        let sign = usize::from(tail.starts_with(['-', '+']));
        let digits = leading_digits(&tail[sign..]).len();
        if digits > 0 {
            exponent += i64::from(tail[..sign + digits].parse::<i16>().ok()?);
            length += 1 + sign + digits;
        }
    }
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let value = digits.checked_mul(10i128.checked_pow(exponent.max(0) as u32)?)?;
    let decimals = (-exponent).max(0) as u32;
    if value > LARGEST_RESULT || decimals > MOST_DECIMALS {
        return None;
    }
    Some((Symbol::Number(value, decimals), length))
}

/// Returns the exponent of `10⁵`, and its length in bytes.
fn superscript(rest: &str) -> Option<(i128, usize)> {
    let (mut exponent, mut length) = (0, 0);
    for character in rest.chars().take(3) {
        let Some(digit) = SUPERSCRIPTS.chars().position(|known| known == character) else { break };
        exponent = exponent * 10 + digit as i128;
        length += character.len_utf8();
    }
    if length == 0 { None } else { Some((exponent, length)) }
}

/// Reads `[a-z.#]`. A backslash makes the next character stand for itself.
pub fn alphabet(rest: &str, at: usize) -> Result<(Alphabet, usize), Mistake> {
    let bytes = rest.as_bytes();
    let character = |place: usize| {
        let place = place + usize::from(bytes.get(place) == Some(&b'\\'));
        match bytes.get(place) {
            Some(&byte @ b' '..=b'~') => Ok((byte, place + 1)),
            None | Some(b'\r' | b'\n') => Err(Mistake::new(at, "this `[` is never closed", "add `]`")),
            Some(_) => Err(Mistake::new(
                at,
                "an input may contain only ASCII characters",
                "use only ASCII in an alphabet",
            )),
        }
    };
    let (mut members, mut place) = (0u128, 1);
    while bytes.get(place) != Some(&b']') {
        let (low, next) = character(place)?;
        let is_range = bytes.get(next) == Some(&b'-') && bytes.get(next + 1) != Some(&b']');
        let (high, next) = if is_range { character(next + 1)? } else { (low, next) };
        if high < low {
            return Err(Mistake::new(
                at + place,
                "this range ends before it starts",
                "if you mean the character `-`, write `\\-`",
            ));
        }
        members |= (low..=high).map(|byte| 1 << byte).sum::<u128>();
        place = next;
    }
    if members == 0 {
        return Err(Mistake::new(at, "this alphabet is empty", "list its characters, as in `[a-z]`"));
    }
    // As an alphabet this would quietly make a word of the name.
    let is_number = |end: &str| end.trim().parse::<f64>().is_ok();
    if rest[1..place].split_once(',').is_some_and(|(low, high)| is_number(low) && is_number(high)) {
        return Err(Mistake::new(
            at,
            "`[...]` is a set of characters, and not a range of numbers",
            "write a range as `1 <= n <= 10`",
        ));
    }
    Ok((Alphabet(members), place + 1))
}
