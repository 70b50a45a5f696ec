//! Which kind of line each row of an `either` has.

use super::dictionary::Dictionary;
use super::scale::Scale;
use crate::random::{Random, mixed};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mix {
    #[default]
    Even,
    /// Some kinds are far likelier than others, and this seed says which.
    Uneven(u64),
    InTurn,
    /// So many rows of this kind come first, and then the others.
    First(usize, Scale),
    /// The other kinds come first, and then so many rows of this kind.
    Last(usize, Scale),
}

impl Mix {
    pub fn plain(random: &mut Random) -> Mix {
        if random.one_in(2) { Mix::Even } else { Mix::Uneven(random.next_u64()) }
    }

    pub fn rare(random: &mut Random, dictionary: &Dictionary) -> Mix {
        let any = Scale::any(random, dictionary);
        let (kind, rows) = (random.below(60), random.pick(&[Scale::Part(1), Scale::Part(2), any]));
        random.pick(&[Mix::InTurn, Mix::First(kind, rows), Mix::First(kind, rows), Mix::Last(kind, rows)])
    }

    /// Returns one of `kinds`, for row `row`, from 0, of `rows`.
    pub fn kind(self, random: &mut Random, kinds: usize, row: usize, rows: usize) -> usize {
        match self {
            Mix::Even => random.below(kinds),
            Mix::Uneven(seed) => {
                let weight = |kind: usize| Random(seed ^ mixed(kind as u64)).pick(&[1, 4, 30]);
                let mut lot = random.below((0..kinds).map(weight).sum());
                let mut kind = 0;
                while lot >= weight(kind) {
                    lot -= weight(kind);
                    kind += 1;
                }
                kind
            }
            Mix::InTurn => row % kinds,
            Mix::First(kind, count) if row < count.of(rows) => kind % kinds,
            Mix::Last(kind, count) if row + count.of(rows) >= rows => kind % kinds,
            Mix::First(kind, _) | Mix::Last(kind, _) => (kind + 1 + random.below(kinds - 1)) % kinds,
        }
    }
}
