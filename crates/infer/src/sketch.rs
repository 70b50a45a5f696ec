//! Specs that are drafted from one input alone, for shrinking it where nothing describes it.

use olymp_spec::Spec;

use crate::condition::{Condition, Operand};
use crate::fit::Fitter;
use crate::inputs::text_of;
use crate::outline::{Head, Outline, Row};
use crate::shape::{Count, Line, Tail};
use crate::statement::{Sign, Statement};

/// One way to read an input.
pub struct Sketch {
    pub spec: Spec,
    outline: Outline,
    /// This has the one input, with tidied spacing.
    inputs: Vec<Vec<u8>>,
}

/// The plainest reading of an input, and then one in which its first line counts test cases.
pub fn sketches(input: &[u8]) -> Vec<Sketch> {
    let Ok(text) = text_of(input) else { return Vec::new() };
    let mut statements = vec![Statement::read("")];
    // With no statement, the lines of a few test cases may pass for one list.
    if text.lines().next().is_some_and(|line| line.bytes().all(|byte| byte.is_ascii_digit())) {
        statements.push(Statement::of_test_cases());
    }
    let texts = [text];
    let (mut fitter, mut sketches) = (Fitter::new(&texts), Vec::new());
    for statement in &statements {
        if let Ok(fit) = fitter.best(statement) {
            sketches.extend(Sketch::new(widened(fit.sheet.outline), fit.sheet.inputs));
        }
    }
    sketches
}

/// Drops the guesses that may hold by chance and would forbid most steps: a permutation, and a word's fixed length.
fn widened(mut outline: Outline) -> Outline {
    for condition in outline.rows.iter_mut().flat_map(|row| &mut row.conditions) {
        let measure = match condition {
            Condition::Permutation(name, _) => Operand::Value(name.clone()),
            Condition::Compare(length @ Operand::Length(_), Sign::Equal, Operand::Formula(_)) => {
                length.clone()
            }
            _ => continue,
        };
        *condition = Condition::at_most(Operand::constant(1), measure);
    }
    outline
}

impl Sketch {
    fn new(outline: Outline, inputs: Vec<Vec<u8>>) -> Option<Sketch> {
        Some(Sketch { spec: outline.spec_for(&inputs)?, outline, inputs })
    }

    /// The names that give the length of a list or a word, or a number of rows, in the order of reading.
    pub fn counts(&self) -> Vec<&str> {
        let mut counts: Vec<&String> = Vec::new();
        for count in self.outline.rows.iter().filter_map(Row::count) {
            counts.extend(count.fields().into_iter().map(|field| &self.outline.names[field]));
        }
        for condition in self.outline.conditions() {
            if let Condition::Compare(Operand::Length(_), Sign::Equal, Operand::Value(name)) = condition {
                counts.push(name);
            }
        }
        self.spec.names().into_iter().filter(|name| counts.iter().any(|count| count == name)).collect()
    }

    /// The copies in which one count is another number that has the same value in the input.
    pub fn with_other_counts(&self) -> impl Iterator<Item = Sketch> {
        let places = (0..self.outline.rows.len())
            .flat_map(|row| (0..self.outline.names.len()).map(move |field| (row, field)));
        places.filter_map(|(row, field)| Sketch::new(self.recounted(row, field)?, self.inputs.clone()))
    }

    fn recounted(&self, row: usize, field: usize) -> Option<Outline> {
        let mut outline = self.outline.clone();
        let (row, name) = (&mut outline.rows[row], &self.outline.names[field]);
        if let Head::Repeat(count) | Head::Line(Line { tail: Tail::List(count), .. }, _) = &mut row.head {
            let (Count::Linear(old, ..) | Count::Product(old, _) | Count::Sum(old, _)) = count else {
                return None;
            };
            return (std::mem::replace(old, field) != field).then_some(outline);
        }
        let old = row.conditions.iter_mut().find_map(|condition| match condition {
            Condition::Compare(Operand::Length(_), Sign::Equal, Operand::Value(old)) => Some(old),
            _ => None,
        })?;
        (std::mem::replace(old, name.clone()) != *name).then_some(outline)
    }
}
