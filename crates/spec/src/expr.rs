//! Expressions whose names are resolved and whose types are checked. All arithmetic is on integers: a
//! decimal is scaled by a power of ten, and a truth is 0 or 1.

use std::cmp::Ordering;

use crate::shape::Shape;

pub type BlockId = usize;
pub type VariableId = usize;
pub type ColumnId = usize;
pub type TotalId = usize;

/// No result may be further from zero than this, which leaves room to negate it or add one.
pub const LARGEST_RESULT: i128 = 1 << 126;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    Word(String),
    /// This is the value last read into a variable.
    Value(VariableId),
    /// This is the element of a column at a cursor plus an offset. It always exists.
    Near(ColumnId, Cursor, i64),
    /// This is the element of a column at a place, counted from 1.
    At(ColumnId, Box<Expr>),
    Index(Cursor),
    /// This says which row of a `repeat` is being read, counted from 1.
    Row(BlockId),
    Total(TotalId),
    /// This says how many values a column has so far, or how many of them equal this one.
    Seen(ColumnId, Option<Box<Expr>>),
    Length(Box<Expr>),
    Occurrences(Box<Expr>, u8),
    InAlphabet(Box<Expr>, Alphabet),
    Shaped(Box<Expr>, Box<Shape>),
    /// This is the character of a word at a place, counted from 1. It is a word itself.
    Character(Box<Expr>, Box<Expr>),
    /// This says whether `test` holds with [`Expr::Place`] at each of `first` to `last`.
    EveryPlace {
        first: i64,
        last: Box<Expr>,
        test: Box<Expr>,
    },
    /// This is the place in a word. It uses the second cursor, since it never occurs within `pairs`.
    Place,
    Prime(Box<Expr>),
    Abs(Box<Expr>),
    Arithmetic(Operator, Box<Expr>, Box<Expr>),
    /// This compares two numbers or two words.
    Compare(Relation, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
}

impl Expr {
    pub fn arithmetic(operator: Operator, left: Expr, right: Expr) -> Expr {
        Expr::Arithmetic(operator, Box::new(left), Box::new(right))
    }

    pub fn compare(relation: Relation, left: Expr, right: Expr) -> Expr {
        Expr::Compare(relation, Box::new(left), Box::new(right))
    }

    /// Lists this expression and all those within it, from left to right. It does not look inside a total.
    pub fn parts(&self) -> Vec<&Expr> {
        let mut parts = Vec::new();
        self.add_parts_to(&mut parts);
        parts
    }

    fn add_parts_to<'a>(&'a self, parts: &mut Vec<&'a Expr>) {
        parts.push(self);
        match self {
            Expr::At(_, inner)
            | Expr::Seen(_, Some(inner))
            | Expr::Length(inner)
            | Expr::Occurrences(inner, _)
            | Expr::InAlphabet(inner, _)
            | Expr::Shaped(inner, _)
            | Expr::Prime(inner)
            | Expr::Abs(inner)
            | Expr::Not(inner) => inner.add_parts_to(parts),
            Expr::Arithmetic(_, left, right)
            | Expr::Compare(_, left, right)
            | Expr::Character(left, right)
            | Expr::EveryPlace { last: left, test: right, .. } => {
                left.add_parts_to(parts);
                right.add_parts_to(parts);
            }
            Expr::All(tests) | Expr::Any(tests) => {
                for test in tests {
                    test.add_parts_to(parts);
                }
            }
            _ => {}
        }
    }

    pub fn has_part(&self, is_wanted: fn(&Expr) -> bool) -> bool {
        self.parts().into_iter().any(is_wanted)
    }

    pub fn contains(&self, part: &Expr) -> bool {
        self.parts().contains(&part)
    }

    /// Says whether it uses the value that was last read into this variable.
    pub fn mentions(&self, variable: VariableId) -> bool {
        self.contains(&Expr::Value(variable))
    }

    /// Returns a copy in which `new` stands in place of each `old`.
    pub fn replaced(&self, old: &Expr, new: &Expr) -> Expr {
        let mut copy = self.clone();
        copy.rewrite(&|part| {
            if part == old {
                *part = new.clone();
            }
        });
        copy
    }

    /// Lets `edit` change each part, the inner ones first.
    pub fn rewrite(&mut self, edit: &dyn Fn(&mut Expr)) {
        match self {
            Expr::At(_, inner)
            | Expr::Seen(_, Some(inner))
            | Expr::Length(inner)
            | Expr::Occurrences(inner, _)
            | Expr::InAlphabet(inner, _)
            | Expr::Shaped(inner, _)
            | Expr::Prime(inner)
            | Expr::Abs(inner)
            | Expr::Not(inner) => inner.rewrite(edit),
            Expr::Arithmetic(_, left, right)
            | Expr::Compare(_, left, right)
            | Expr::Character(left, right)
            | Expr::EveryPlace { last: left, test: right, .. } => {
                left.rewrite(edit);
                right.rewrite(edit);
            }
            Expr::All(tests) | Expr::Any(tests) => {
                for test in tests {
                    test.rewrite(edit);
                }
            }
            _ => {}
        }
        edit(self);
    }
}

/// This is a place that runs over the elements of a column, from 1. Only `pairs` has the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cursor {
    I,
    J,
}

/// This is a set of ASCII characters, one bit for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alphabet(pub u128);

impl Alphabet {
    pub fn contains(self, byte: u8) -> bool {
        byte.is_ascii() && self.0 >> byte & 1 == 1
    }

    pub fn members(self) -> String {
        (0..128).filter(|&byte| self.contains(byte)).map(char::from).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    /// Says how C++ and Python write it.
    pub fn sign(self) -> &'static str {
        match self {
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Equal => "==",
            Relation::Unequal => "!=",
            Relation::AtLeast => ">=",
            Relation::Greater => ">",
        }
    }

    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Relation::Less => order.is_lt(),
            Relation::AtMost => order.is_le(),
            Relation::Equal => order.is_eq(),
            Relation::Unequal => order.is_ne(),
            Relation::AtLeast => order.is_ge(),
            Relation::Greater => order.is_gt(),
        }
    }

    pub fn is_upper_bound(self) -> bool {
        matches!(self, Relation::Less | Relation::AtMost)
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Relation::Less | Relation::Greater)
    }

    /// Says whether it is about the order of its sides, and not only about whether they are equal.
    pub fn is_about_order(self) -> bool {
        !matches!(self, Relation::Equal | Relation::Unequal)
    }

    /// Returns the same relation with its sides swapped.
    pub fn mirrored(self) -> Relation {
        match self {
            Relation::Less => Relation::Greater,
            Relation::AtMost => Relation::AtLeast,
            Relation::AtLeast => Relation::AtMost,
            Relation::Greater => Relation::Less,
            Relation::Equal | Relation::Unequal => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// This is what `Divide` leaves, so it has the divisor's sign.
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

impl Operator {
    pub fn apply(self, left: i128, right: i128) -> Result<i128, Fault> {
        let result = match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide | Operator::Remainder if right == 0 => return Err(Fault::DivisionByZero),
            Operator::Divide => Some(left / right - i128::from(rounds_up(left, right))),
            Operator::Remainder => Some(left % right + if rounds_up(left, right) { right } else { 0 }),
            Operator::Power if right < 0 => return Err(Fault::NegativePower),
            // Past 128 only the exponent's parity matters: any base but 0 and ±1 overflows.
            Operator::Power => left.checked_pow(right.min(128 + right % 2) as u32),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
            Operator::Gcd => Some(gcd(left.abs(), right.abs())),
        };
        match result {
            Some(result) if (-LARGEST_RESULT..=LARGEST_RESULT).contains(&result) => Ok(result),
            _ => Err(Fault::Overflow),
        }
    }
}

/// Says whether `/`, which rounds towards zero, gives more than the exact quotient.
fn rounds_up(dividend: i128, divisor: i128) -> bool {
    (dividend < 0) != (divisor < 0) && dividend % divisor != 0
}

fn gcd(mut left: i128, mut right: i128) -> i128 {
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}

/// This says why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    DivisionByZero,
    NegativePower,
    Overflow,
    HugePrime,
    NoSuchElement,
    NoSuchCharacter,
    NoValues,
    TooManySteps,
}

impl Fault {
    pub fn describe(self) -> &'static str {
        match self {
            Fault::DivisionByZero => "divides by zero",
            Fault::NegativePower => "has a negative exponent",
            Fault::Overflow => "gives a number beyond 2^126",
            Fault::NoSuchElement => "uses an element that does not exist",
            Fault::HugePrime => "asks whether a number beyond 2^63 is prime",
            Fault::NoSuchCharacter => "uses a character that does not exist",
            Fault::NoValues => "takes the minimum or maximum of an empty list",
            Fault::TooManySteps => "takes too many steps to check",
        }
    }
}

/// Writes `base + offset` as both C++ and Python read it.
pub fn shifted(base: &str, offset: i64) -> String {
    match offset {
        0 => base.into(),
        1.. => format!("{base} + {offset}"),
        _ => format!("{base} - {}", -offset),
    }
}

/// Says how a number scaled by `10^decimals` is written, with no zeros at the end of its fraction.
pub fn unscaled(value: i128, decimals: u32) -> String {
    with_all_decimals(value, decimals).trim_end_matches('0').trim_end_matches('.').into()
}

pub fn with_all_decimals(value: i128, decimals: u32) -> String {
    let digits = format!("{:0width$}", value.unsigned_abs(), width = decimals as usize + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals as usize);
    let sign = if value < 0 { "-" } else { "" };
    format!("{sign}{whole}.{fraction}")
}
