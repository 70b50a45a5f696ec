//! Works out the constant expressions of a program, such as `1e9 + 7` or `4 * MAXN`.

use std::collections::HashMap;

use super::tokens::Token;

/// An expression is read no further than this many tokens, which also bounds the recursion.
const LONGEST_EXPRESSION: usize = 40;
/// A name that is set to less is likely a counter, and not a constant.
const LEAST_NAMED: i128 = 3;
const COMPARING: [&str; 9] = ["==", "!=", "<", ">", "<=", ">=", "%", "%=", "case"];
const RESERVING: [&str; 2] = ["reserve", "rehash"];
/// This is how tightly `**` binds.
const POWER: u8 = 4;

/// What a program does with a number. The use that says most about the input is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Compared,
    /// It is given a name, or is the size of an array.
    Declared,
    /// It is the room that a container is told to make.
    Reserved,
    Other,
    /// It is only a part of an expression, as 100000 is in `100000 + 5`.
    Part,
}

pub struct Constant {
    pub value: i64,
    pub usage: Usage,
}

type Names<'a> = HashMap<&'a str, i128>;

pub fn constants(tokens: &[Token]) -> Vec<Constant> {
    let (mut constants, mut names, mut start) = (Vec::new(), Names::new(), 0);
    while start < tokens.len() {
        let before = |steps: usize| start.checked_sub(steps).map_or("", |place| tokens[place].spelling());
        let rest = &tokens[start..tokens.len().min(start + LONGEST_EXPRESSION)];
        // In `x * 2 + 5`, the 2 belongs to the x.
        let weakest = strength(before(1)).map_or(0, |strength| strength + 1);
        let is_call = rest[0].is("(") && RESERVING.contains(&before(1));
        let Some((value, length)) = expression(rest, weakest, &names).filter(|_| !is_call) else {
            start += 1;
            continue;
        };
        let after = tokens.get(start + length).map_or("", Token::spelling);
        let name = match (before(2), before(1)) {
            (name, "=" | ":=") | ("define", name) => Some(name),
            _ => None,
        };
        let usage = if RESERVING.contains(&before(2)) {
            Usage::Reserved
        } else if COMPARING.contains(&before(1)) || COMPARING.contains(&after) {
            Usage::Compared
        } else if name.is_some() || before(1) == "[" {
            Usage::Declared
        } else {
            Usage::Other
        };
        if let Some(name) = name.filter(|name| is_name(name) && strength(after).is_none())
            && value >= LEAST_NAMED
        {
            names.entry(name).or_insert(value);
        }
        constants.extend(i64::try_from(value).map(|value| Constant { value, usage }));
        for token in &rest[..length] {
            if let Token::Whole(part) = *token {
                constants.extend(i64::try_from(part).map(|value| Constant { value, usage: Usage::Part }));
            }
        }
        start += length;
    }
    constants
}

fn is_name(spelling: &str) -> bool {
    spelling.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// Says how tightly an operator binds.
fn strength(operator: &str) -> Option<u8> {
    match operator {
        "<<" | ">>" => Some(1),
        "+" | "-" => Some(2),
        "*" | "/" | "//" | "shl" => Some(3),
        "**" => Some(POWER),
        _ => None,
    }
}

/// Gives the value of the longest constant expression at the start, and its number of tokens.
fn expression(tokens: &[Token], weakest: u8, names: &Names) -> Option<(i128, usize)> {
    let (mut value, mut length) = operand(tokens, names)?;
    let strength_at = |place: usize| strength(tokens.get(place)?.spelling());
    while let Some(own) = strength_at(length).filter(|&own| own >= weakest) {
        let Some((right, more)) = expression(&tokens[length + 1..], own + 1, names) else { break };
        // In `5 + 2 * x`, the 2 belongs to the x.
        if strength_at(length + 1 + more).is_some_and(|next| next > own) {
            break;
        }
        let Some(result) = apply(tokens[length].spelling(), value, right) else { break };
        (value, length) = (result, length + 1 + more);
    }
    Some((value, length))
}

fn operand(tokens: &[Token], names: &Names) -> Option<(i128, usize)> {
    let (first, rest) = tokens.split_first()?;
    if let Token::Whole(value) = first {
        return Some((*value, 1));
    }
    match first.spelling() {
        "-" => {
            let (value, length) = expression(rest, POWER, names)?;
            Some((value.checked_neg()?, length + 1))
        }
        "(" => {
            let (value, length) = expression(rest, 0, names)?;
            rest.get(length)?.is(")").then_some((value, length + 2))
        }
        "pow" => match rest {
            [_, Token::Whole(base), _, Token::Whole(exponent), close, ..] if close.is(")") => {
                Some((apply("**", *base, *exponent)?, 6))
            }
            _ => None,
        },
        name => Some((*names.get(name)?, 1)),
    }
}

fn apply(operator: &str, left: i128, right: i128) -> Option<i128> {
    let power = |base: i128| base.checked_pow(right.try_into().ok()?);
    match operator {
        "<<" | "shl" => left.checked_mul(power(2)?),
        ">>" => Some(left / power(2)?),
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "**" => power(left),
        _ => left.checked_div(right),
    }
}
