//! The conditions that a draft can have, and how a spec writes each.

use std::fmt;

use crate::characters::Characters;
use crate::quality::Quality;
use crate::statement::Sign;

#[derive(Clone, PartialEq)]
pub enum Operand {
    Value(String),
    Length(String),
    Magnitude(String),
    Sum(Box<Operand>),
    /// A constant, or any other arithmetic, in the language of specs.
    Formula(String),
}

impl Operand {
    pub fn constant(number: impl ToString) -> Operand {
        Operand::Formula(number.to_string())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    NonDecreasing,
    NonIncreasing,
    Increasing,
    Decreasing,
}

/// The first of the numbers that vertices or the values of a permutation have.
#[derive(Clone, Copy, PartialEq)]
pub enum First {
    One,
    Zero,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Parity {
    Even,
    Odd,
}

/// Whether something occurs exactly, at least or at most once.
#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    Exactly,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Property {
    /// A tree has no other properties, since it is simple, connected and acyclic.
    Tree,
    Directed,
    Simple,
    Connected,
    Acyclic,
}

#[derive(Clone, PartialEq)]
pub struct Graph {
    pub vertices: String,
    pub ends: [String; 2],
    pub properties: Vec<Property>,
    pub first: First,
}

/// A tree in which each row names the children of a vertex: two of them, or a list.
#[derive(Clone, PartialEq)]
pub struct Children {
    pub slots: Vec<String>,
    pub first: First,
    pub none: i64,
    pub root: Root,
}

#[derive(Clone, PartialEq)]
pub enum Root {
    First,
    Named(String),
    Any,
}

/// A `String` is a name of the spec, where nothing else is said.
#[derive(Clone, PartialEq)]
pub enum Condition {
    Compare(Operand, Sign, Operand),
    OneOfNumbers {
        name: String,
        numbers: Vec<String>,
    },
    OneOfWords {
        name: String,
        words: Vec<String>,
    },
    Alphabet(String, Characters),
    Decimal {
        name: String,
        digits: usize,
    },
    Distinct(Vec<String>),
    PointsDiffer([String; 2], [String; 2]),
    Ordered(String, Order),
    Permutation(String, First),
    Graph(Graph),
    Children(Children),
    Is(String, Quality),
    TreeOfParents {
        vertices: String,
        parent: String,
    },
    Parity(Operand, Parity),
    Divisible(Operand, Operand),
    Occurs {
        name: String,
        character: String,
        amount: Amount,
    },
    /// The name, which belongs to one kind of query, is read at least once.
    IsRead(String),
    SameLengths(String),
    /// All the comparisons of one side hold, or all those of the other.
    Either(Vec<Condition>, Vec<Condition>),
    /// A word of digits that does not start with 0.
    PositiveWord(String),
    NonNegativeWord(String),
}

impl Condition {
    pub fn at_most(left: Operand, right: Operand) -> Condition {
        Condition::Compare(left, Sign::AtMost, right)
    }

    pub fn is_tree(&self) -> bool {
        match self {
            Condition::Graph(graph) => graph.properties == [Property::Tree],
            other => matches!(other, Condition::TreeOfParents { .. } | Condition::Children(_)),
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Operand::Value(text) | Operand::Formula(text) => write!(out, "{text}"),
            Operand::Length(name) => write!(out, "|{name}|"),
            Operand::Magnitude(name) => write!(out, "abs({name})"),
            Operand::Sum(operand) => write!(out, "sum({operand})"),
        }
    }
}

impl fmt::Display for First {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self == First::Zero { ", from 0" } else { "" })
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let function = if self.properties == [Property::Tree] { "tree" } else { "graph" };
        write!(out, "{function}({}, {}", self.vertices, self.ends.join(", "))?;
        for property in &self.properties {
            out.write_str(match property {
                Property::Tree => "",
                Property::Directed => ", directed",
                Property::Simple => ", simple",
                Property::Connected => ", connected",
                Property::Acyclic => ", acyclic",
            })?;
        }
        write!(out, "{})", self.first)
    }
}

impl fmt::Display for Children {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "children({}", self.slots.join(", "))?;
        if self.first == First::One && self.none != 0 {
            write!(out, ", none = {}", self.none)?;
        }
        match &self.root {
            Root::First => {}
            Root::Named(name) => write!(out, ", root = {name}")?,
            Root::Any => write!(out, ", root = any")?,
        }
        write!(out, "{})", self.first)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Condition::Compare(left, sign, right) => write!(out, "{left} {} {right}", sign.text()),
            Condition::OneOfNumbers { name, numbers } => write!(out, "{name} in {{{}}}", numbers.join(", ")),
            Condition::OneOfWords { name, words } => {
                write!(out, "{name} in {{\"{}\"}}", words.join("\", \""))
            }
            Condition::Alphabet(name, characters) => write!(out, "{name} in [{characters}]"),
            Condition::Decimal { name, digits } => write!(out, "decimal({name}, {digits})"),
            Condition::Distinct(names) => write!(out, "distinct({})", names.join(", ")),
            Condition::PointsDiffer([x1, y1], [x2, y2]) => write!(out, "{x1} != {x2} or {y1} != {y2}"),
            Condition::Ordered(name, Order::NonDecreasing) => write!(out, "sorted({name})"),
            Condition::Ordered(name, Order::NonIncreasing) => write!(out, "{name}[i + 1] <= {name}[i]"),
            Condition::Ordered(name, Order::Increasing) => write!(out, "increasing({name})"),
            Condition::Ordered(name, Order::Decreasing) => write!(out, "decreasing({name})"),
            Condition::Permutation(name, first) => write!(out, "permutation({name}{first})"),
            Condition::Graph(graph) => write!(out, "{graph}"),
            Condition::Children(tree) => write!(out, "{tree}"),
            Condition::Is(name, quality) => write!(out, "{}", quality.written(name)),
            Condition::TreeOfParents { vertices, parent } => write!(out, "tree({vertices}, {parent})"),
            Condition::Parity(value, Parity::Even) => write!(out, "even({value})"),
            Condition::Parity(value, Parity::Odd) => write!(out, "odd({value})"),
            Condition::Divisible(value, divisor) => write!(out, "{value} % {divisor} = 0"),
            Condition::Occurs { name, character, amount } => {
                let sign = match amount {
                    Amount::Exactly => "=",
                    Amount::AtLeast => ">=",
                    Amount::AtMost => "<=",
                };
                write!(out, "count({name}, \"{character}\") {sign} 1")
            }
            Condition::Either(one, other) => {
                let all = |side: &[Condition]| side.iter().map(Condition::to_string).collect::<Vec<_>>();
                write!(out, "{} or {}", all(one).join(" and "), all(other).join(" and "))
            }
            Condition::IsRead(name) => write!(out, "count({name}) >= 1"),
            Condition::SameLengths(name) => write!(out, "|{name}| = |{name}[i - 1]|"),
            // Words compare as in a dictionary, so one from "1" on has no leading zero.
            Condition::PositiveWord(name) => write!(out, "{name} >= \"1\""),
            Condition::NonNegativeWord(name) => write!(out, "{name} = \"0\" or {name} >= \"1\""),
        }
    }
}
