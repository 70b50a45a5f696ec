//! Lets the samples choose between the two readings of a flattened formula, such as `105`.

use std::cmp::Ordering;

use olymp_spec::Spec;

use crate::doubt::{Doubt, DoubtKind};
use crate::fit::Fitter;
use crate::review::{Review, review};
use crate::statement::{Ambiguity, PlainText, Statement};

/// Each costs a whole draft, and real statements have two or three.
const MOST_AMBIGUITIES: usize = 8;

/// The draft that comes of one way to read the statement.
pub struct Reading {
    pub text: String,
    /// A bound that a sample breaks is left out of the draft, and so adds to the doubts of this review.
    pub review: Review,
    pub drops_blank_lines: bool,
}

impl Reading {
    fn of(statement: &Statement, fitter: &mut Fitter) -> Result<Reading, String> {
        let mut fit = fitter.best(statement)?;
        let review = review(&mut fit.sheet);
        Ok(Reading { text: fit.sheet.outline.written(), review, drops_blank_lines: fit.drops_blank_lines })
    }
}

/// The reading that agrees best with the inputs, and a doubt for each formula that they leave open.
pub fn best_reading(text: &str, inputs: &[&str]) -> Result<(Reading, Vec<Doubt>), String> {
    let (text, mut fitter) = (PlainText::of(text), Fitter::new(inputs));
    let mut statement = Statement::read_flipped(&text, &[]);
    let mut best = Reading::of(&statement, &mut fitter)?;
    let is_in_rule = |ambiguity: &&Ambiguity| rule_with(&statement, ambiguity).is_some();
    let ambiguities: Vec<Ambiguity> =
        statement.ambiguities.iter().filter(is_in_rule).take(MOST_AMBIGUITIES).cloned().collect();
    let (mut flipped, mut open) = (Vec::new(), Vec::new());
    let mut are_powers_of_ten_flat = false;
    for ambiguity in ambiguities {
        if !ambiguity.is_open && best.review.doubts.is_empty() {
            continue;
        }
        let tried = [&flipped[..], std::slice::from_ref(&ambiguity.copied)].concat();
        let other_statement = Statement::read_flipped(&text, &tried);
        let Ok(other) = Reading::of(&other_statement, &mut fitter) else { continue };
        match other.review.doubts.len().cmp(&best.review.doubts.len()) {
            Ordering::Less => (statement, best, flipped) = (other_statement, other, tried),
            Ordering::Greater => are_powers_of_ten_flat |= ambiguity.is_power_of_ten(),
            Ordering::Equal if ambiguity.is_open && other.text != best.text => {
                let doubt = doubt(&statement, &ambiguity, &best, &other);
                open.push((ambiguity, doubt));
            }
            Ordering::Equal => {}
        }
    }
    // A page that has lost one exponent has lost them all.
    open.retain(|(ambiguity, _)| !(are_powers_of_ten_flat && ambiguity.is_power_of_ten()));
    Ok((best, open.into_iter().map(|(_, doubt)| doubt).collect()))
}

/// The draft with the likeliest of these doubts read in its smaller way.
pub fn cautious(doubts: &[Doubt]) -> Option<Spec> {
    doubts.iter().find(|doubt| doubt.kind == DoubtKind::GuessedPower)?.safe.clone()
}

fn rule_with(statement: &Statement, ambiguity: &Ambiguity) -> Option<String> {
    let mut rules = statement.sentences.iter().filter(|sentence| sentence.is_rule());
    rules.find(|rule| rule.text.contains(&ambiguity.taken)).map(|rule| rule.text.clone())
}

/// An input that the draft allows is legal either way if the other reading allows it too.
fn doubt(statement: &Statement, ambiguity: &Ambiguity, taken: &Reading, other: &Reading) -> Doubt {
    let safe = Spec::parse(&other.text).ok();
    let mut names = Vec::new();
    if let (Ok(taken), Some(other)) = (Spec::parse(&taken.text), &safe) {
        let differing = taken.names().into_iter().filter(|name| taken.range(name) != other.range(name));
        names.extend(differing.map(|name| name.to_string()));
    }

    let [taken, other] = [&ambiguity.taken, &ambiguity.other].map(|reading| without_brackets(reading));
    let is_taken_larger = taken.contains('^');
    Doubt {
        kind: if is_taken_larger { DoubtKind::GuessedPower } else { DoubtKind::PossiblePower },
        sentence: rule_with(statement, ambiguity),
        guess: Some(format!("{} in the statement means {taken}, not {other}", ambiguity.copied)),
        names,
        safe,
    }
}

/// Writes `((n)/(2))` as `n/2`.
fn without_brackets(reading: &str) -> String {
    match reading.strip_prefix("((").and_then(|rest| rest.strip_suffix("))")?.split_once(")/(")) {
        Some((above, below)) if above.len() == 1 => format!("{above}/{below}"),
        Some((above, below)) => format!("({above})/{below}"),
        None => reading.to_string(),
    }
}
