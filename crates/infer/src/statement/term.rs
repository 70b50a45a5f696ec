//! Reads an arithmetic expression out of running text.

use super::tokens::{Name, Symbol, Token};
use crate::pattern::pattern;

const MOST_TOKENS: usize = 40;
const DEEPEST: usize = 6;

#[derive(Clone, PartialEq)]
pub enum Part {
    Text(String),
    Name(Name),
    /// A name in bars: a length, or an absolute value.
    Size(Name),
}

#[derive(Clone, PartialEq)]
pub struct Term {
    pub parts: Vec<Part>,
    /// Roughly its value, if it has no names.
    pub value: Option<f64>,
}

impl Term {
    /// The longest term that starts `tokens`, and how many of them it takes.
    pub fn read(tokens: &[Token]) -> Option<(Term, usize)> {
        let mut reader = Reader { tokens: &tokens[..tokens.len().min(MOST_TOKENS)], at: 0, depth: 0 };
        Some((reader.sum()?, reader.at))
    }

    pub fn whole(number: usize) -> Term {
        Term::text(&number.to_string(), Some(number as f64))
    }

    /// Its text, if it has no names.
    pub fn constant(&self) -> Option<String> {
        self.written(&mut |_, _| None)
    }

    /// Its text, with each name as [`Name::key`] gives it.
    pub fn with_keys(&self) -> String {
        self.written(&mut |name, _| Some(name.key())).unwrap_or_default()
    }

    /// Whether it is one name in bars.
    pub fn is_size(&self) -> bool {
        matches!(self.parts[..], [Part::Size(_)])
    }

    /// If the term is one name and nothing else, this is that name.
    pub fn name(&self) -> Option<&Name> {
        if let [Part::Name(name)] = &self.parts[..] { Some(name) } else { None }
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.parts.iter().filter_map(|part| match part {
            Part::Name(name) | Part::Size(name) => Some(name),
            Part::Text(_) => None,
        })
    }

    /// Writes it in the language of specs, with each name as `spell` gives it. `spell` is told whether
    /// the name is in bars.
    pub fn written(&self, spell: &mut dyn FnMut(&Name, bool) -> Option<String>) -> Option<String> {
        let mut text = String::new();
        for part in &self.parts {
            text += &match part {
                Part::Text(text) => text.clone(),
                Part::Name(name) => spell(name, false)?,
                Part::Size(name) => spell(name, true)?,
            };
        }
        if self.parts.len() == 1 {
            return Some(text);
        }
        let text =
            pattern!(r"\((\w+)\)(\W|$)", needs: ["("]).replace_all(&text, |found: &regex_lite::Captures| {
                let is_call =
                    found.get(0).is_some_and(|all| text[..all.start()].ends_with(char::is_alphabetic));
                if is_call { found[0].to_string() } else { format!("{}{}", &found[1], &found[2]) }
            });
        let text = pattern!(r"(^|[ (-])10\^(\d+)", needs: ["10^"]).replace_all(&text, "${1}1e$2");
        Some(
            pattern!(r"(^-?|, |\()([\d.]+) \* 1e", needs: [" * 1e"])
                .replace_all(&text, "$1${2}e")
                .into_owned(),
        )
    }

    fn text(text: &str, value: Option<f64>) -> Term {
        Term { parts: vec![Part::Text(text.into())], value }
    }

    fn joined(mut self, sign: &str, other: Term) -> Term {
        self.value = self.value.zip(other.value).map(|(left, right)| match sign.trim() {
            "+" => left + right,
            "-" => left - right,
            "*" => left * right,
            "/" => left / right,
            "^" => left.powf(right),
            _ => left,
        });
        self.parts.push(Part::Text(sign.into()));
        self.parts.extend(other.parts);
        self
    }

    fn negated(self) -> Term {
        Term::text("", Some(0.0)).joined("-", self)
    }

    fn within(mut self, opening: &str) -> Term {
        self.parts.insert(0, Part::Text(opening.into()));
        self.parts.push(Part::Text(")".into()));
        self
    }
}

struct Reader<'a> {
    tokens: &'a [Token],
    at: usize,
    depth: usize,
}

impl Reader<'_> {
    fn take(&mut self, wanted: &str) -> bool {
        let symbol = self.tokens.get(self.at).map(|token| &token.symbol);
        let is_next = matches!(symbol, Some(Symbol::Sign(sign)) if sign == wanted);
        self.at += usize::from(is_next);
        is_next
    }

    /// Reads operands that are joined by `signs`. A sign that no operand follows is punctuation, and stays unread.
    fn series(&mut self, mut left: Term, signs: &[&str], operand: fn(&mut Self) -> Option<Term>) -> Term {
        loop {
            let start = self.at;
            let mut sign = signs.iter().copied().find(|sign| self.take(sign.trim()));
            if sign.is_none() && signs.contains(&" * ") && self.touches_factor() {
                sign = Some(" * ");
            }
            match sign.and_then(|sign| Some((sign, operand(self)?))) {
                Some((sign, right)) => left = left.joined(sign, right),
                None => {
                    self.at = start;
                    return left;
                }
            }
        }
    }

    /// Whether a product goes on without a sign, as in `2n` and `n(n - 1)`.
    fn touches_factor(&self) -> bool {
        self.tokens.get(self.at).is_some_and(|next| {
            !next.follows_space
                && (matches!(next.symbol, Symbol::Name(_)) || next.symbol == Symbol::Sign("(".into()))
        })
    }

    fn sum(&mut self) -> Option<Term> {
        let first = if self.take("-") { self.product()?.negated() } else { self.product()? };
        Some(self.series(first, &[" + ", " - "], Self::product))
    }

    fn product(&mut self) -> Option<Term> {
        let first = self.power()?;
        Some(self.series(first, &[" * ", " / "], Self::power))
    }

    fn power(&mut self) -> Option<Term> {
        let first = self.atom()?;
        Some(self.series(first, &["^"], Self::exponent))
    }

    fn exponent(&mut self) -> Option<Term> {
        if self.take("-") { Some(self.atom()?.negated().within("(")) } else { self.atom() }
    }

    fn inner(&mut self) -> Option<Term> {
        self.depth += 1;
        let term = if self.depth > DEEPEST { None } else { self.sum() };
        self.depth -= 1;
        term
    }

    fn atom(&mut self) -> Option<Term> {
        let token = self.tokens.get(self.at)?;
        self.at += 1;
        match &token.symbol {
            Symbol::Number(digits) => Some(Term::text(digits, digits.parse().ok())),
            Symbol::Name(name) => Some(Term { parts: vec![Part::Name(name.clone())], value: None }),
            Symbol::Word(function)
                if matches!(function.as_str(), "min" | "max" | "gcd") && self.take("(") =>
            {
                let mut arguments = self.inner()?;
                while self.take(",") {
                    arguments = arguments.joined(", ", self.inner()?);
                }
                arguments.value = None;
                self.take(")").then(|| arguments.within(&format!("{function}(")))
            }
            Symbol::Sign(sign) if sign == "(" || sign == "{" => {
                let term = self.inner()?;
                self.take(if sign == "(" { ")" } else { "}" }).then(|| term.within("("))
            }
            Symbol::Sign(sign) if sign == "|" => {
                let term = self.inner()?;
                self.take("|").then(|| match term.name() {
                    Some(name) => Term { parts: vec![Part::Size(name.clone())], value: None },
                    None => term.within("abs("),
                })
            }
            _ => None,
        }
    }
}
