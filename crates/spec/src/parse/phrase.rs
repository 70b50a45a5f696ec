//! Conditions and expressions as they are written, before their names mean anything.

use std::ops::Range;

use crate::expr::{Alphabet, Operator, Relation};

#[derive(Clone, Debug)]
pub struct Phrase {
    pub form: Form,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(i128, u32),
    Quoted(String),
    Name(String),
    Subscript(String, Box<Phrase>),
    /// This is a second subscript, as in `s[i][1]`.
    Character(Box<Phrase>, Box<Phrase>),
    Bars(Box<Phrase>),
    Arithmetic(Operator, Box<Phrase>, Box<Phrase>),
    /// This is a link of a chain: `1 <= n, m <= 9` is `All` of four.
    Compare(Relation, Box<Phrase>, Box<Phrase>),
    InAlphabet(Box<Phrase>, Alphabet),
    Not(Box<Phrase>),
    All(Vec<Phrase>),
    Any(Vec<Phrase>),
    Call(String, Vec<Phrase>),
    /// This is the argument `from 0`.
    From(i128),
    /// This is the argument `exactly 2`.
    Exactly(i128),
}

impl Phrase {
    /// Lists this phrase and all those within it, from left to right.
    pub fn parts(&self) -> Vec<&Phrase> {
        let (mut parts, mut waiting) = (Vec::new(), vec![self]);
        while let Some(phrase) = waiting.pop() {
            parts.push(phrase);
            match &phrase.form {
                Form::Subscript(_, inner)
                | Form::Bars(inner)
                | Form::InAlphabet(inner, _)
                | Form::Not(inner) => {
                    waiting.push(inner);
                }
                Form::Arithmetic(_, left, right)
                | Form::Compare(_, left, right)
                | Form::Character(left, right) => {
                    waiting.push(right);
                    waiting.push(left);
                }
                Form::All(inner) | Form::Any(inner) | Form::Call(_, inner) => {
                    waiting.extend(inner.iter().rev())
                }
                _ => {}
            }
        }
        parts
    }

    /// Returns the conditions that must all hold for this one to.
    pub fn conjuncts(&self) -> Vec<&Phrase> {
        match &self.form {
            Form::All(inner) => inner.iter().flat_map(Phrase::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// Returns the name, if this is `a` or `a[...]`.
    pub fn name(&self) -> Option<&str> {
        match &self.form {
            Form::Name(name) | Form::Subscript(name, _) => Some(name),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        self.parts().iter().all(|part| part.name().is_none())
    }
}
