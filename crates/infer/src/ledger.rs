//! Keeps track of which words of a statement became conditions.

use crate::phrases::Found;
use crate::statement::Statement;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Open,
    Understood,
    /// It is a part of a comparison that the draft lacks.
    Lost,
}

/// A mark for each piece of each sentence.
#[derive(Clone)]
pub struct Ledger(Vec<Vec<Mark>>);

impl Ledger {
    pub fn new(statement: &Statement) -> Ledger {
        Ledger(statement.sentences.iter().map(|sentence| vec![Mark::Open; sentence.pieces.len()]).collect())
    }

    pub fn marks(&self, sentence: usize) -> &[Mark] {
        &self.0[sentence]
    }

    /// What is lost stays lost, since one part of a chain does not make up for another.
    pub fn mark(&mut self, sentence: usize, places: impl IntoIterator<Item = usize>, mark: Mark) {
        for place in places {
            if self.0[sentence][place] != Mark::Lost {
                self.0[sentence][place] = mark;
            }
        }
    }

    pub fn understand(&mut self, sentence: usize, phrase: &Found) {
        self.mark(sentence, phrase.places.iter().copied(), Mark::Understood);
    }

    pub fn understands(&self, sentence: usize, phrase: &Found) -> bool {
        phrase.places.iter().all(|&place| self.0[sentence][place] == Mark::Understood)
    }
}
