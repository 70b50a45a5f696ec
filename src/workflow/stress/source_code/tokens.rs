//! Splits a program into tokens, by rules that are loose enough for every usual language.

use std::path::Path;

use regex_lite::Regex;

const TEXT: &str = r#""(?:[^"\\\n]|\\.)*""#;
const NUMBER: &str = r"0[xX][0-9a-fA-F_']+\w*|\d(?:'?[\d_])*(?:\.\d+)?(?:[eE][-+]?\d+)?\w*";
const SIGN: &str = r"\*\*|<<|>>|//|[=!<>:%]=|\S";

#[derive(Debug, PartialEq)]
pub enum Token {
    Whole(i128),
    /// A name, a sign, or a number that is not whole.
    Name(String),
    /// A string or a character, without its quotes.
    Text(String),
    LineEnd,
}

impl Token {
    pub fn spelling(&self) -> &str {
        if let Token::Name(name) = self { name } else { "" }
    }

    pub fn is(&self, spelling: &str) -> bool {
        self.spelling() == spelling
    }
}

/// The name of the file tells how comments and strings look.
pub fn of(code: &str, file: &Path) -> Vec<Token> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let any_length = r"'(?:[^'\\\n]|\\.)*'";
    let (comment, single_quoted) = match extension.as_str() {
        "py" | "py2" | "py3" | "rb" | "sh" | "pl" => (r#"#.*|(?s:""".*?"""|'''.*?''')"#, any_length),
        "pas" | "pp" | "dpr" => (r"//.*|(?s:\{.*?\}|\(\*.*?\*\))", any_length),
        "js" | "ts" | "php" => (r"//.*|(?s:/\*.*?\*/)", any_length),
        _ => (r"//.*|(?s:/\*.*?\*/)|# *(?:include|pragma).*", r"'(?:[^'\\\n]|\\.)'"),
    };
    let pattern = format!(r"({comment})|({TEXT}|{single_quoted})|({NUMBER})|\n|\w+|{SIGN}");
    let pattern = Regex::new(&pattern).expect("the pattern is fixed");
    let mut tokens = Vec::new();
    for found in pattern.captures_iter(code).filter(|found| found.get(1).is_none()) {
        let text = &found[0];
        tokens.push(if found.get(2).is_some() {
            Token::Text(text[1..text.len() - 1].replace("\\\\", "\\"))
        } else if let Some(value) = found.get(3).and_then(|_| whole_number(text)) {
            Token::Whole(value)
        } else if text == "\n" {
            Token::LineEnd
        } else {
            Token::Name(text.into())
        });
    }
    tokens.push(Token::LineEnd);
    tokens
}

fn whole_number(literal: &str) -> Option<i128> {
    let literal = literal.to_lowercase().replace(['_', '\''], "");
    // These letters start a suffix that names a type, as in `1ll` or `7u64`.
    let digits = literal.split(['u', 'l', 'i', 'n']).next()?;
    for (prefix, radix) in [("0x", 16), ("0b", 2), ("0o", 8)] {
        if let Some(digits) = digits.strip_prefix(prefix) {
            return i128::from_str_radix(digits, radix).ok();
        }
    }
    digits.parse().ok().or_else(|| {
        let real: f64 = digits.split(['f', 'd']).next()?.parse().ok()?;
        (real.fract() == 0.0 && real < 1e30).then_some(real as i128)
    })
}
