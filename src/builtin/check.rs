//! The checker of the built-in problems: whether an output is right, and if not, why.

use std::cmp::Ordering;
use std::io::Read;

use anyhow::{Result, anyhow, bail};
use olymp_problem::Check;
use olymp_solve::internal::{Decoder, Lexer, Token};

use super::format::Instance;

/// What a problem asks for. An output has one number for each question; `question` counts from 0.
pub trait Rules: Sync {
    fn questions(&self, _: &Instance) -> usize {
        1
    }

    /// What the number stands for, such as "a film's number".
    fn expected(&self, question: usize) -> String;

    /// Why this number is not even a candidate.
    fn refute(&self, instance: &Instance, question: usize, number: i64) -> Option<String>;

    /// Orders two candidates, the better first, and says how they differ.
    fn weigh(&self, instance: &Instance, question: usize, given: i64, jury: i64) -> (Ordering, String);

    /// Every right number, in ascending order, straight from the statement.
    #[cfg(test)]
    fn brute_force(&self, instance: &Instance, question: usize) -> Vec<i64>;
}

/// An error says that the jury's answer is malformed, impossible or worse than the output.
pub fn check(rules: &dyn Rules, instance: &Instance, output: &[u8], answer: &[u8]) -> Result<Check> {
    let jury =
        jury_numbers(rules, instance, answer).map_err(|fault| anyhow!("the jury's answer: {fault}"))?;
    let given = match numbers(rules, instance, output) {
        Ok(numbers) => numbers,
        Err(fault) => return Ok(Check { is_malformed: true, ..Check::rejected(fault) }),
    };
    let differing = given.into_iter().zip(jury).enumerate().filter(|(_, (given, jury))| given != jury);
    for (question, (given, jury)) in differing {
        if let Some(reason) = rules.refute(instance, question, given) {
            return Ok(Check::rejected(reason));
        }
        match rules.weigh(instance, question, given, jury) {
            (Ordering::Equal, _) => {}
            (Ordering::Greater, reason) => return Ok(Check::rejected(reason)),
            (Ordering::Less, reason) => bail!("the output is better than the jury's answer: {reason}"),
        }
    }
    Ok(Check::accepted())
}

/// Refutes a number that is none of `count` things, which are numbered from 1.
pub(super) fn refute_index(thing: &str, number: i64, count: usize) -> Option<String> {
    // The lexer saturates, so the largest magnitude stands for any beyond it.
    let name = if number.abs() == i64::MAX { "with such a long number".into() } else { number.to_string() };
    (!(1..=count as i64).contains(&number))
        .then(|| format!("there is no {thing} {name}: they are numbered from 1 to {count}"))
}

fn jury_numbers(rules: &dyn Rules, instance: &Instance, answer: &[u8]) -> Result<Vec<i64>, String> {
    let numbers = numbers(rules, instance, answer)?;
    let refuted =
        numbers.iter().enumerate().find_map(|(question, &number)| rules.refute(instance, question, number));
    refuted.map_or(Ok(numbers), Err)
}

fn numbers(rules: &dyn Rules, instance: &Instance, saved: &[u8]) -> Result<Vec<i64>, String> {
    let mut text = Vec::with_capacity(saved.len());
    Decoder::new(saved).read_to_end(&mut text).map_err(|error| error.to_string())?;
    let (mut lexer, mut rest) = (Lexer::default(), &text[..]);
    let questions = rules.questions(instance);
    let mut numbers = Vec::with_capacity(questions);
    for question in 0..questions {
        let Some(token) = lexer.next_token(&mut rest, true) else {
            let found = if question == 0 { "nothing" } else { "no more numbers" };
            return Err(format!("found {found}, expected {}", rules.expected(question)));
        };
        numbers.push(token.signed().ok_or_else(|| unexpected(&token, &rules.expected(question)))?);
    }
    lexer.next_token(&mut rest, true).map_or(Ok(numbers), |extra| Err(unexpected(&extra, "nothing more")))
}

fn unexpected(token: &Token, expected: &str) -> String {
    let place = token.position;
    format!("line {}, column {}: found {}, expected {expected}", place.line, place.column, token.describe())
}
