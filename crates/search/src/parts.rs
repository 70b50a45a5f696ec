//! Decides which parts of a problem `build` searches for a test that stops a wrong solution.

use crate::schedule::Sizes;

/// One of the largest inputs counts as this many others.
const LARGEST_COST: usize = 100;

/// This is what the jury declares to be wrong with a solution.
#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    OnlySlow,
    Wrong,
}

/// This says how the solution does on the tests that have been made so far.
pub struct Standing {
    pub is_fully_accepted: bool,
    pub score: Option<f64>,
    /// This has an entry for each subtask, or a single one if the problem has no subtasks.
    pub passes_part: Vec<bool>,
}

pub struct PartsToSearch {
    flaw: Flaw,
    /// This is the most points that the solution is declared to get.
    most_points: Option<f64>,
    searched: Vec<usize>,
}

impl Flaw {
    /// Says which sizes are worth trying, and how many inputs of them cost as much as `inputs` ordinary ones.
    pub fn sizes_and_count(self, inputs: usize) -> (Sizes, usize) {
        match self {
            Flaw::OnlySlow => (Sizes::Largest, inputs.div_ceil(LARGEST_COST)),
            Flaw::Wrong => (Sizes::Any, inputs),
        }
    }
}

impl PartsToSearch {
    pub fn new(flaw: Flaw, most_points: Option<f64>) -> PartsToSearch {
        PartsToSearch { flaw, most_points, searched: Vec::new() }
    }

    /// Gives each part that the solution passes once, from the last, for as long as it does better than declared.
    pub fn next(&mut self, standing: &Standing) -> Option<usize> {
        if !self.does_too_well(standing) {
            return None;
        }
        let mut parts = 0..standing.passes_part.len();
        let part = parts.rfind(|part| standing.passes_part[*part] && !self.searched.contains(part))?;
        self.searched.push(part);
        Some(part)
    }

    /// A slow solution is meant to pass some subtasks, and a wrong one none unless it is declared to have points.
    fn does_too_well(&self, standing: &Standing) -> bool {
        match self.most_points {
            _ if standing.is_fully_accepted => true,
            Some(most) => standing.score.is_some_and(|score| score > most + 1e-6),
            None => self.flaw == Flaw::Wrong,
        }
    }
}
