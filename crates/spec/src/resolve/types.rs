//! Checks the types of a phrase while turning it into an expression. It scales decimals to a common power
//! of ten, and works out arithmetic on constants.

use super::resolver::{Failure, Resolver};
use crate::error::Mistake;
use crate::expr::{Expr, Operator};
use crate::parse::{Form, MOST_DECIMALS, Phrase};
use crate::tree::Kind;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    /// The number is scaled by ten to this power.
    Number(u32),
    Word,
    Truth,
}

pub type Typed = (Expr, Type);
/// This is a number, and the power of ten by which it is scaled.
pub type Scaled = (Expr, u32);

impl Type {
    pub fn of(kind: Kind) -> Type {
        if kind.is_word() { Type::Word } else { Type::Number(kind.decimals()) }
    }

    fn describe(self) -> &'static str {
        match self {
            Type::Number(0) => "a whole number",
            Type::Number(_) => "a decimal",
            Type::Word => "a word",
            Type::Truth => "a condition",
        }
    }
}

impl Resolver<'_> {
    pub(super) fn typed(&mut self, phrase: &Phrase) -> Result<Typed, Failure> {
        let at = phrase.span.start;
        Ok(match &phrase.form {
            Form::Number(value, decimals) => as_typed(constant(*value, *decimals)),
            Form::Quoted(word) => (Expr::Word(word.clone()), Type::Word),
            Form::Name(name) => self.name(name, at)?,
            Form::Subscript(name, index) => self.element(name, index, at)?,
            Form::Character(word, place) => {
                let word = self.expect(word, Type::Word)?;
                self.character(word, place)?
            }
            Form::Call(function, arguments) => self.call(function, arguments, phrase)?,
            Form::Bars(inner) => match self.typed(inner)? {
                (word, Type::Word) => (Expr::Length(Box::new(word)), Type::Number(0)),
                (number, Type::Number(decimals)) => (Expr::Abs(Box::new(number)), Type::Number(decimals)),
                (_, found) => return Err(self.mismatch(inner, found, Type::Word)),
            },
            Form::Arithmetic(operator, left, right) => {
                as_typed(combine(*operator, self.number(left)?, self.number(right)?, at)?)
            }
            Form::Compare(relation, left, right) => {
                let (left, right) = self.comparable(left, right)?;
                (Expr::compare(*relation, left, right), Type::Truth)
            }
            Form::InAlphabet(word, alphabet) => {
                (Expr::InAlphabet(Box::new(self.expect(word, Type::Word)?), *alphabet), Type::Truth)
            }
            Form::Not(inner) => (Expr::Not(Box::new(self.truth(inner)?)), Type::Truth),
            Form::All(tests) => (Expr::All(self.truths(tests)?), Type::Truth),
            Form::Any(tests) => (Expr::Any(self.truths(tests)?), Type::Truth),
            Form::Exactly(_) => {
                let fix = "use it as in `decimal(x, exactly 2)`";
                return Err(Mistake::new(at, "`exactly` is not allowed here", fix).into());
            }
            Form::From(_) => {
                let fix = "use it in `tree`, `children`, `graph` or `permutation`";
                return Err(Mistake::new(at, "`from` is not allowed here", fix).into());
            }
        })
    }

    pub(super) fn comparable(&mut self, left: &Phrase, right: &Phrase) -> Result<(Expr, Expr), Failure> {
        match self.typed(left)? {
            (word, Type::Word) => Ok((word, self.expect(right, Type::Word)?)),
            (number, Type::Number(decimals)) => {
                let (left, right, _) = align((number, decimals), self.number(right)?, left.span.start)?;
                Ok((left, right))
            }
            (_, found) => Err(self.mismatch(left, found, Type::Number(0))),
        }
    }

    pub(super) fn number(&mut self, phrase: &Phrase) -> Result<Scaled, Failure> {
        match self.typed(phrase)? {
            (number, Type::Number(decimals)) => Ok((number, decimals)),
            (_, found) => Err(self.mismatch(phrase, found, Type::Number(0))),
        }
    }

    pub(super) fn whole(&mut self, phrase: &Phrase) -> Result<Expr, Failure> {
        self.expect(phrase, Type::Number(0))
    }

    pub(super) fn truth(&mut self, phrase: &Phrase) -> Result<Expr, Failure> {
        self.expect(phrase, Type::Truth)
    }

    fn truths(&mut self, phrases: &[Phrase]) -> Result<Vec<Expr>, Failure> {
        phrases.iter().map(|phrase| self.truth(phrase)).collect()
    }

    pub(super) fn expect(&mut self, phrase: &Phrase, wanted: Type) -> Result<Expr, Failure> {
        let (expr, found) = self.typed(phrase)?;
        if found == wanted { Ok(expr) } else { Err(self.mismatch(phrase, found, wanted)) }
    }

    pub(super) fn mismatch(&self, phrase: &Phrase, found: Type, wanted: Type) -> Failure {
        let text = self.written(phrase);
        let fix = match (found, wanted) {
            (Type::Truth, _) => "join conditions with `;`, `and` or `or`".into(),
            (_, Type::Truth) => "compare it with something, and write numbers without commas".into(),
            (Type::Word, _) => "for the length of a word, write it between bars, as in `|s|`".into(),
            (_, Type::Word) => "a name is a word if its own line says so, as in `s : s in [a-z]`".into(),
            _ => format!("`{text}` may have digits after the point"),
        };
        let cause = format!("`{text}` is {}, but {} is needed", found.describe(), wanted.describe());
        Mistake::new(phrase.span.start, cause, fix).into()
    }
}

pub fn as_typed((number, decimals): Scaled) -> Typed {
    (number, Type::Number(decimals))
}

/// Drops the zeros after the point, so that `2.5 * 10^5` is whole.
fn constant(mut value: i128, mut decimals: u32) -> Scaled {
    while decimals > 0 && value % 10 == 0 {
        (value, decimals) = (value / 10, decimals - 1);
    }
    (Expr::Number(value), decimals)
}

pub fn combine(operator: Operator, left: Scaled, right: Scaled, at: usize) -> Result<Scaled, Mistake> {
    let (left, right, decimals) = match (operator, left, right) {
        (Operator::Add | Operator::Subtract | Operator::Min | Operator::Max, left, right) => {
            align(left, right, at)?
        }
        (Operator::Multiply, (left, first), (right, second)) => (left, right, first + second),
        (Operator::Power, (Expr::Number(10), 0), (Expr::Number(exponent), 0))
            if (-i128::from(MOST_DECIMALS)..0).contains(&exponent) =>
        {
            return Ok((Expr::Number(1), -exponent as u32));
        }
        (Operator::Power, (base, decimals), (Expr::Number(exponent @ 0..=9), 0)) => {
            (base, Expr::Number(exponent), decimals * exponent as u32)
        }
        (_, (left, 0), (right, 0)) => (left, right, 0),
        _ => {
            return Err(Mistake::new(
                at,
                "this operation needs whole numbers",
                "with decimals, you can use only `+`, `-` and `*`",
            ));
        }
    };
    if decimals > 2 * MOST_DECIMALS {
        return Err(Mistake::new(
            at,
            "this result has too many digits after the point",
            "multiply fewer decimals",
        ));
    }
    Ok(match folded(operator, left, right, at)? {
        Expr::Number(value) => constant(value, decimals),
        expr => (expr, decimals),
    })
}

fn align(left: Scaled, right: Scaled, at: usize) -> Result<(Expr, Expr, u32), Mistake> {
    let common = left.1.max(right.1);
    let raise = |(number, decimals): Scaled| match common - decimals {
        0 => Ok(number),
        missing => folded(Operator::Multiply, number, Expr::Number(10i128.pow(missing)), at),
    };
    Ok((raise(left)?, raise(right)?, common))
}

fn folded(operator: Operator, left: Expr, right: Expr, at: usize) -> Result<Expr, Mistake> {
    let (&Expr::Number(left), &Expr::Number(right)) = (&left, &right) else {
        return Ok(Expr::arithmetic(operator, left, right));
    };
    let result = operator.apply(left, right).map(Expr::Number);
    result.map_err(|fault| {
        Mistake::new(at, format!("this expression {}", fault.describe()), "check its numbers")
    })
}
