//! The style of a series of values. Its parts are chosen one by one, and any of them go together.

use super::arrangement::Arrangement;
use super::dictionary::Dictionary;
use super::scale::Scale;
use super::spread::Spread;
use super::twist::{OddValue, Twist};
use crate::random::{Random, mixed};
use crate::ranges::Interval;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub spread: Spread,
    pub variety: Variety,
    pub arrangement: Arrangement,
    pub repetition: Repetition,
    pub twist: Option<Twist>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Variety {
    #[default]
    Free,
    /// There are only this many different values.
    Few(Scale),
    /// There are as many different values as the range has room for.
    Distinct,
}

/// This says how a shorter list, which has the variety and the arrangement, is stretched to the whole length.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Repetition {
    #[default]
    None,
    Periodic(Scale),
    Runs(Scale),
    Mirrored,
}

impl Variety {
    pub const EQUAL: Variety = Variety::Few(Scale::Fixed(1));

    pub fn any(random: &mut Random, dictionary: &Dictionary) -> Variety {
        match random.below(6) {
            0 => Variety::EQUAL,
            1 | 2 => Variety::Few(Scale::any(random, dictionary)),
            _ => Variety::Distinct,
        }
    }
}

impl Repetition {
    pub fn any(random: &mut Random, dictionary: &Dictionary) -> Repetition {
        match random.below(5) {
            0 | 1 => Repetition::Periodic(Scale::any(random, dictionary)),
            2 | 3 => Repetition::Runs(Scale::any(random, dictionary)),
            _ => Repetition::Mirrored,
        }
    }
}

impl Style {
    /// Each part but the spread is present once in `rarity` times.
    pub fn any(random: &mut Random, dictionary: &Dictionary, spread: Spread, rarity: usize) -> Style {
        let mut style = Style { spread, ..Style::default() };
        if random.one_in(rarity) {
            style.variety = Variety::any(random, dictionary);
        }
        if random.one_in(rarity) {
            style.arrangement = Arrangement::any(random, dictionary);
        }
        if random.one_in(rarity + 2) {
            style.repetition = Repetition::any(random, dictionary);
        }
        if random.one_in(2 * rarity - 2) {
            style.twist = Some(Twist::any(random, dictionary));
        }
        // A repeated value only stands out among distinct ones.
        if matches!(style.twist, Some(Twist::Odd(_, OddValue::Repeated))) {
            (style.variety, style.repetition) = (Variety::Distinct, Repetition::None);
        }
        style
    }

    /// Takes one part from `other`.
    pub fn vary(&mut self, random: &mut Random, other: Style) {
        match random.below(5) {
            0 => self.spread = other.spread,
            1 => self.variety = other.variety,
            2 => self.arrangement = other.arrangement,
            3 => self.repetition = other.repetition,
            _ => self.twist = other.twist,
        }
    }

    /// Says whether its values can only be drawn together.
    pub fn needs_deck(&self) -> bool {
        self.variety == Variety::Distinct || self.arrangement != Arrangement::Shuffled || self.twist.is_some()
    }

    /// Returns one series in this style. Another `salt` gives other values.
    pub fn pattern(mut self, length: usize, salt: u64) -> Pattern {
        if self.spread == Spread::WithinLength {
            self.spread = Spread::Small((length as i128).max(2));
        }
        let (run, shorter) = match self.repetition {
            Repetition::None => (1, length),
            Repetition::Periodic(period) => (1, period.of(length)),
            Repetition::Runs(run) => (run.of(length), length.div_ceil(run.of(length))),
            Repetition::Mirrored => (1, length.div_ceil(2)),
        };
        let different = if let Variety::Few(count) = self.variety { count.of(length) } else { 0 };
        Pattern { style: self, salt, length, shorter, run, different }
    }
}

/// This is a style at one length.
#[derive(Clone, Copy, Default)]
pub struct Pattern {
    pub style: Style,
    salt: u64,
    length: usize,
    /// This is the length of the list that is stretched. `run` says how often each of its values stands in a row.
    shorter: usize,
    run: usize,
    /// This says how many different values there are, or 0 for any number.
    different: usize,
}

impl Pattern {
    /// Returns the source of the value at a place, from 0. Places that should be equal get equal sources.
    pub fn source(&self, place: usize) -> Random {
        self.source_in_shorter(self.place_in_shorter(place))
    }

    fn place_in_shorter(&self, place: usize) -> usize {
        match self.style.repetition {
            Repetition::None => place,
            Repetition::Periodic(_) => place % self.shorter,
            Repetition::Runs(_) => place / self.run,
            Repetition::Mirrored => place.min(self.length.saturating_sub(place + 1)),
        }
    }

    fn source_in_shorter(&self, place: usize) -> Random {
        let mut own = Random(self.salt ^ mixed(place as u64));
        match self.different {
            0 => own,
            different => Random(!self.salt ^ mixed(own.below(different) as u64)),
        }
    }

    /// Returns all the values, rising by at least `gap` if `range` has room for that.
    pub fn rising(&self, range: Interval, gap: i128) -> Vec<i64> {
        self.sorted(self.length, &|place| self.source(place), range, gap)
    }

    fn drawn(&self, length: usize, source: &dyn Fn(usize) -> Random, range: Interval) -> Vec<i64> {
        (0..length).map(|place| self.style.spread.draw(&mut source(place), range) as i64).collect()
    }

    fn sorted(
        &self,
        length: usize,
        source: &dyn Fn(usize) -> Random,
        range: Interval,
        gap: i128,
    ) -> Vec<i64> {
        let count = length as i128;
        let all_gaps = gap * (count - 1).max(0);
        if all_gaps > range.high - range.low {
            // Each value of the range comes about equally often.
            let width = range.high - range.low + 1;
            return (0..count).map(|place| (range.low + width * place / count) as i64).collect();
        }
        let start = Interval { high: range.high - all_gaps, ..range };
        let mut deck: Vec<i64> = self.drawn(length, source, start);
        deck.sort_unstable();
        for (value, place) in deck.iter_mut().zip(0..) {
            *value += (gap * place) as i64;
        }
        deck
    }

    /// Returns all the values, within `range`.
    pub fn deck(&self, range: Interval) -> Vec<i64> {
        let (style, mut random) = (&self.style, Random(self.salt));
        let room = style.twist.map_or(range, |twist| twist.room(range));
        let source = |place| self.source_in_shorter(place);
        let mut shorter: Vec<i64>;
        if style.variety == Variety::Distinct || style.arrangement != Arrangement::Shuffled {
            shorter = self.sorted(self.shorter, &source, room, (style.variety == Variety::Distinct).into());
            style.arrangement.apply(&mut random, &mut shorter);
        } else {
            shorter = self.drawn(self.shorter, &source, room);
        }
        let mut deck: Vec<i64> =
            (0..self.length).map(|place| shorter[self.place_in_shorter(place)]).collect();
        if let Some(twist) = style.twist {
            twist.apply(&mut random, &mut deck, range);
        }
        deck
    }

    /// Puts rising values, which must stay what they are, in the order of this style.
    pub fn arrange(&self, values: &mut Vec<i64>) {
        self.style.arrangement.apply(&mut Random(self.salt), values);
        if let Some(twist) = self.style.twist {
            twist.reorder(values);
        }
    }
}
