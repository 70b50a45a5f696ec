//! Resolves what looks inside a word: its characters, and the functions that give it a shape.

use super::resolver::{Failure, Resolver};
use super::types::{Type, Typed};
use crate::error::Mistake;
use crate::expr::{Expr, Operator};
use crate::parse::{Form, Phrase, shapes};
use crate::shape::Shape;

const LAST_YEAR: i128 = 9999;

impl Resolver<'_> {
    pub(super) fn character(&mut self, word: Expr, place: &Phrase) -> Result<Typed, Failure> {
        Ok((Expr::Character(Box::new(word), Box::new(self.whole(place)?)), Type::Word))
    }

    /// Resolves `balanced`, `format` or `date`. There is no result if the arguments do not suit the function.
    pub(super) fn shaped(&mut self, function: &str, arguments: &[Phrase]) -> Result<Option<Typed>, Failure> {
        let (word, (text, at), years) = match arguments {
            [word] if function == "balanced" => (word, ("()", word.span.start), &[][..]),
            [word, Phrase { form: Form::Quoted(text), span }, years @ ..] => {
                // Brackets around the argument are part of its span.
                let quote = self.text[span.clone()].find(['"', '\'']).unwrap_or(0);
                (word, (text.as_str(), span.start + quote + 1), years)
            }
            _ => return Ok(None),
        };
        let shape = match (function, years) {
            ("balanced", []) => Shape::Brackets(shapes::brackets(text, at)?),
            ("format", []) => Shape::Format(shapes::format(text, at)?),
            ("date", []) => Shape::Format(shapes::date(text, at, [1, LAST_YEAR as i64])?),
            ("date", [first, last]) => match (self.whole(first)?, self.whole(last)?) {
                (Expr::Number(first @ 0..), Expr::Number(last @ ..=LAST_YEAR)) if first <= last => {
                    Shape::Format(shapes::date(text, at, [first as i64, last as i64])?)
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        Ok(Some((Expr::Shaped(Box::new(self.expect(word, Type::Word)?), Box::new(shape)), Type::Truth)))
    }
}

/// Says whether `index` is part of the place of some character in `test`.
pub fn picks_characters(test: &Expr, index: &Expr) -> bool {
    let picks = |part: &Expr| matches!(part, Expr::Character(_, place) if place.contains(index));
    test.parts().into_iter().any(picks)
}

/// Returns the mistake of a `j` that is neither a row of `pairs` nor the place of a character.
pub fn stray_place(at: usize) -> Mistake {
    Mistake::new(at, "unknown name `j`", "to compare every two rows, write `pairs(a[i] != a[j])`")
}

/// Makes a test hold at every place where the neighbouring characters that it names exist.
pub fn at_every_place(test: Expr) -> Expr {
    let (mut first, mut ends, mut other_words) = (1, Vec::new(), Vec::new());
    for part in test.parts() {
        let Expr::Character(word, place) = part else { continue };
        let length = Expr::Length(word.clone());
        if word.contains(&Expr::Place) {
            continue;
        }
        match offset(place) {
            Some(offset) => {
                first = first.max(1 - offset);
                ends.push(Expr::arithmetic(Operator::Subtract, length, Expr::Number(offset)));
            }
            None if place.contains(&Expr::Place) => other_words.push(length),
            None => {}
        }
    }
    let ends = if ends.is_empty() { other_words } else { ends };
    let last = ends.into_iter().reduce(|one, other| Expr::arithmetic(Operator::Min, one, other));
    Expr::EveryPlace {
        first: first as i64,
        last: Box::new(last.unwrap_or(Expr::Number(0))),
        test: Box::new(test),
    }
}

/// Returns the 1 of `s[j + 1]`.
fn offset(place: &Expr) -> Option<i128> {
    match place {
        Expr::Place => Some(0),
        Expr::Arithmetic(operator @ (Operator::Add | Operator::Subtract), left, right) => {
            let Expr::Number(step) = **right else { return None };
            operator.apply(offset(left)?, i32::try_from(step).ok()?.into()).ok()
        }
        _ => None,
    }
}
