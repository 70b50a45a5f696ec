//! The rows of a draft, and writing them as a person would: chains joined, colons aligned.

use olymp_spec::Spec;

use crate::condition::Condition;
use crate::shape::{Count, Line, Tail, whole};

#[derive(Clone)]
pub enum Head {
    /// A line of the input, and the word that it starts with if it is one alternative of an `either`.
    Line(Line, Option<String>),
    Repeat(Count),
    Either,
    Require,
}

#[derive(Clone)]
pub struct Row {
    pub depth: usize,
    pub head: Head,
    pub conditions: Vec<Condition>,
    /// The conditions that only the samples suggest.
    pub guesses: Vec<Condition>,
}

impl Row {
    /// The number of rows if it is a `repeat`, or the length of its list if it has one.
    pub fn count(&self) -> Option<Count> {
        match self.head {
            Head::Repeat(count) | Head::Line(Line { tail: Tail::List(count), .. }, _) => Some(count),
            _ => None,
        }
    }

    /// The numbers of the fields that it reads.
    pub fn fields(&self) -> std::ops::Range<usize> {
        if let Head::Line(line, _) = &self.head { line.fields() } else { 0..0 }
    }
}

/// A spec in a form that is easy to change.
#[derive(Clone)]
pub struct Outline {
    /// The name of each field.
    pub names: Vec<String>,
    pub rows: Vec<Row>,
}

impl Outline {
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.rows.iter().flat_map(|row| &row.conditions)
    }

    /// The outline as a spec, if it is one and accepts all of `inputs`.
    pub fn spec_for(&self, inputs: &[Vec<u8>]) -> Option<Spec> {
        let spec = Spec::parse(&self.written()).ok()?;
        inputs.iter().all(|input| spec.allows(input)).then_some(spec)
    }

    /// Adds a condition if all of `inputs` meet it, and says whether they do.
    pub fn add(&mut self, row: usize, condition: Condition, inputs: &[Vec<u8>]) -> bool {
        if self.rows[row].conditions.contains(&condition) {
            return true;
        }
        self.rows[row].conditions.push(condition);
        let holds = self.spec_for(inputs).is_some();
        if !holds {
            self.rows[row].conditions.pop();
        }
        holds
    }

    pub fn written(&self) -> String {
        let is_aligned = |row: &&Row| !matches!(row.head, Head::Require) && !row.conditions.is_empty();
        let width =
            self.rows.iter().filter(is_aligned).map(|row| self.head(row).len()).max().unwrap_or(0) + 2;
        let mut text = String::new();
        for row in &self.rows {
            let (head, conditions) = (self.head(row), joined(row, &self.names[row.fields()]).join("; "));
            text += &match (&row.head, conditions.is_empty()) {
                (Head::Require, true) => continue,
                (Head::Require, false) => format!("{head} {conditions}"),
                (_, true) => head,
                (_, false) => format!("{head:width$}: {conditions}"),
            };
            if !row.guesses.is_empty() {
                let guesses: Vec<String> = row.guesses.iter().map(Condition::to_string).collect();
                text += &format!("    # guess: {}", guesses.join(", "));
            }
            text.push('\n');
        }
        text
    }

    fn head(&self, row: &Row) -> String {
        let text = match &row.head {
            Head::Repeat(count) => format!("repeat {}", count.written(&self.names)),
            Head::Either => "either".into(),
            Head::Require => "require".into(),
            // A list of no values is an empty line.
            Head::Line(line, None) if line.fields().is_empty() => "blank[0]".into(),
            Head::Line(line, tag) => {
                let literal =
                    |tag: &String| if whole(tag).is_some() { tag.clone() } else { format!("\"{tag}\"") };
                let words: Vec<String> =
                    tag.iter().map(literal).chain(self.names[line.fields()].to_vec()).collect();
                match line.tail {
                    Tail::List(count) => format!("{}[{}]", words.join(" "), count.written(&self.names)),
                    Tail::Nothing | Tail::Text => words.join(" "),
                }
            }
        };
        "  ".repeat(row.depth) + &text
    }
}

/// The conditions of a row, with `1 <= a` and `a <= 9` joined, and `a` and `b` sharing equal bounds.
fn joined(row: &Row, names: &[String]) -> Vec<String> {
    let is_own = |term: &str| names.iter().any(|name| name == term.trim_matches('|'));
    let is_order = |chain: &[String]| chain.len() > 1 && chain[1].starts_with('<');
    let mut chains: Vec<Vec<String>> = Vec::new();
    for condition in &row.conditions {
        chains.push(match condition {
            Condition::Compare(left, sign, right) => {
                vec![left.to_string(), sign.text().into(), right.to_string()]
            }
            other => vec![other.to_string()],
        });
    }
    let links = |one: &Vec<String>, other: &Vec<String>| {
        is_order(one) && is_order(other) && one.last() == other.first() && is_own(&other[0])
    };
    while let Some((one, other)) = pair(&chains, links) {
        let joined = [&chains[one][..], &chains[other][1..]].concat();
        chains[one.min(other)] = joined;
        chains.remove(one.max(other));
    }
    let share_bounds = |one: &Vec<String>, other: &Vec<String>| {
        let are_bounds = |chain: &[String]| chain.len() == 5 && chain[2].split(", ").all(is_own);
        are_bounds(one) && are_bounds(other) && one[..2] == other[..2] && one[3..] == other[3..]
    };
    while let Some((one, other)) = pair(&chains, share_bounds) {
        chains[one][2] = format!("{}, {}", chains[one][2], chains[other][2]);
        chains.remove(other);
    }
    chains.iter().map(|chain| chain.join(" ")).collect()
}

/// The nearest two different chains that pass the test.
fn pair(chains: &[Vec<String>], test: impl Fn(&Vec<String>, &Vec<String>) -> bool) -> Option<(usize, usize)> {
    for gap in 1..chains.len() {
        for later in gap..chains.len() {
            for (one, other) in [(later - gap, later), (later, later - gap)] {
                if test(&chains[one], &chains[other]) {
                    return Some((one, other));
                }
            }
        }
    }
    None
}
