//! Lets the samples choose between the two readings of a flattened formula, such as `105`.

use olymp_spec::Spec;

use crate::doubt::{Doubt, DoubtKind};
use crate::statement::{Ambiguity, Statement};
use crate::{fit, review};

/// Each costs a whole draft, and real statements have two or three.
const MOST_AMBIGUITIES: usize = 8;

/// What comes of one way to read the statement.
struct Outcome {
    text: String,
    spec: Option<Spec>,
    /// A bound that a sample breaks is left out of the draft, and so adds to this.
    doubts: usize,
}

impl Outcome {
    fn of(statement: &Statement, inputs: &[&str]) -> Option<Outcome> {
        let mut sheet = fit::best(statement, inputs).ok()?.sheet;
        let doubts = review::review(&mut sheet).doubts.len();
        Some(Outcome { text: sheet.page.written(), spec: sheet.page.spec_for(&[]), doubts })
    }
}

/// The statement as the inputs show it to be meant, and a doubt for each formula that they leave open.
pub fn settled(text: &str, inputs: &[&str]) -> (Statement, Vec<Doubt>) {
    let mut statement = Statement::read(text);
    let is_in_rule = |ambiguity: &&Ambiguity| rule_with(&statement, ambiguity).is_some();
    let ambiguities: Vec<Ambiguity> =
        statement.ambiguities.iter().filter(is_in_rule).take(MOST_AMBIGUITIES).cloned().collect();
    if ambiguities.is_empty() {
        return (statement, Vec::new());
    }
    let Some(mut best) = Outcome::of(&statement, inputs) else { return (statement, Vec::new()) };
    let (mut flipped, mut open) = (Vec::new(), Vec::new());
    let mut are_powers_of_ten_flat = false;
    for ambiguity in ambiguities {
        if !ambiguity.is_open && best.doubts == 0 {
            continue;
        }
        let tried = [&flipped[..], std::slice::from_ref(&ambiguity.copied)].concat();
        let other_statement = Statement::read_flipped(text, &tried);
        let Some(other) = Outcome::of(&other_statement, inputs) else { continue };
        if other.doubts < best.doubts {
            (statement, best, flipped) = (other_statement, other, tried);
        } else if other.doubts > best.doubts {
            are_powers_of_ten_flat |= ambiguity.is_power_of_ten();
        } else if ambiguity.is_open && other.text != best.text {
            open.push((ambiguity.clone(), doubt(&statement, &ambiguity, &best, other)));
        }
    }
    // A page that has lost one exponent has lost them all.
    open.retain(|(ambiguity, _)| !(are_powers_of_ten_flat && ambiguity.is_power_of_ten()));
    (statement, open.into_iter().map(|(_, doubt)| doubt).collect())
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
fn doubt(statement: &Statement, ambiguity: &Ambiguity, taken: &Outcome, other: Outcome) -> Doubt {
    let mut names = Vec::new();
    if let (Some(taken), Some(other)) = (&taken.spec, &other.spec) {
        let differing = taken.names().into_iter().filter(|name| taken.range(name) != other.range(name));
        names.extend(differing.map(|name| name.to_string()));
    }
    let safe = other.spec;
    let [taken, other] = [&ambiguity.taken, &ambiguity.other].map(|reading| without_brackets(reading));
    let is_taken_larger = taken.contains('^');
    Doubt {
        kind: if is_taken_larger { DoubtKind::GuessedPower } else { DoubtKind::PossiblePower },
        sentence: rule_with(statement, ambiguity),
        guess: Some(format!("the statement's {} means {taken}, and not {other}", ambiguity.copied)),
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
