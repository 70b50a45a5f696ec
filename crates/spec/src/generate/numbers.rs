//! Draws one number that meets its rules, and writes it.

use super::formula::Measure;
use super::generator::{Dealt, DrawResult, Generator, Stop};
use super::hint::Query;
use super::plan::Role;
use super::spread::Spread;
use crate::expr::LARGEST_RESULT;
use crate::random::Random;
use crate::ranges::Interval;
use crate::tree::{Kind, ROOT, VariableId};

/// A list starts again if one element fails, so its elements get more tries than a single value.
const SINGLE_TRIES: u32 = 16;
const ELEMENT_TRIES: u32 = 200;

impl<'a> Generator<'a> {
    pub fn tries(&self, id: VariableId) -> u32 {
        if self.spec.variables[id].length.is_some() { ELEMENT_TRIES } else { SINGLE_TRIES }
    }

    /// Says whether a value still follows the style of its series. After a failure, that would only repeat it.
    pub fn follows_style(&self, id: VariableId, refused: u32) -> bool {
        let variable = &self.spec.variables[id];
        refused == 0 && (self.failures == 0 || variable.length.is_some() || variable.block == ROOT)
    }

    pub fn query(&mut self, id: VariableId, measure: Measure, refused: u32) -> Query {
        let series = &self.series[id];
        let random = if self.follows_style(id, refused) {
            series.pattern.source(series.position as usize - 1)
        } else {
            Random(self.random.next_u64())
        };
        let cap = if self.plan.variables[id].role >= Role::Count { self.cap() } else { LARGEST_RESULT };
        Query { measure, cursors: [0, 0], random, cap, remainder: None, is_prime: false, curves: 0 }
    }

    pub fn number(&mut self, id: VariableId, bounded: Interval) -> DrawResult<'a> {
        if self.series[id].dealt == Dealt::Exactly {
            return self.dealt_number(id, bounded);
        }
        let (mut refused, mut searched, mut is_crowded) = (0, 0, false);
        loop {
            let mut query = self.query(id, Measure::Size, refused);
            let allowed = self.narrowed(id, &mut query, bounded)?;
            let number = match self.next_in_deck(id, allowed, refused)? {
                Some(number) if query.is_prime || self.is_dealt_by_style(id) => {
                    query.rounded(number, allowed)
                }
                Some(number) => number,
                None if is_crowded => {
                    self.series[id].searched += 1;
                    allowed.low + self.series[id].searched % (allowed.high - allowed.low + 1)
                }
                None => {
                    let number = self.draw_number(id, &mut query.random, allowed, refused);
                    query.rounded(number, allowed)
                }
            };
            self.values.add_number(id, number as i64);
            let Err(condition) = self.check_value(id) else {
                self.write_number(id, number as i64);
                return Ok(());
            };
            // Chance is slow to find the last unused values of a range, so they are taken in turn.
            let mut distinct = self.plan.variables[id].distinct.iter();
            let clash = distinct.find(|distinct| distinct.keys.len() == 1 && distinct.text == condition);
            is_crowded = refused >= 8
                && allowed == bounded
                && searched <= allowed.high - allowed.low
                && clash.is_some_and(|distinct| searched <= self.values.length(distinct.column) as i128);
            if is_crowded {
                searched += 1;
                continue;
            }
            refused += 1;
            if refused == self.tries(id) || (allowed.low == allowed.high && refused == 8) {
                return Err(Stop::Unmet(condition));
            }
        }
    }

    /// Says whether no condition rests on the values of its deck, so that they may be rounded.
    fn is_dealt_by_style(&self, id: VariableId) -> bool {
        self.series[id].dealt == Dealt::Loosely && self.plan.variables[id].order.is_none()
    }

    fn dealt_number(&mut self, id: VariableId, bounded: Interval) -> DrawResult<'a> {
        let series = &self.series[id];
        let number = series.deck.get(series.position as usize - 1).copied();
        let number = number.filter(|&number| bounded.contains(number.into()));
        let number = number.ok_or_else(|| Stop::Unmet(self.structure_text(id)))?;
        self.values.add_number(id, number);
        self.check_value(id).map_err(Stop::Unmet)?;
        self.write_number(id, number);
        Ok(())
    }

    fn next_in_deck(
        &mut self,
        id: VariableId,
        allowed: Interval,
        refused: u32,
    ) -> DrawResult<'a, Option<i128>> {
        let follows_style = self.follows_style(id, refused);
        let series = &mut self.series[id];
        let place = series.position as usize - 1;
        if place >= series.deck.len() {
            return Ok(None);
        }
        let later = series.deck.len() - place;
        if series.dealt == Dealt::InAnyOrder {
            // A few tries find a value that fits if there are many.
            for tried in 0..8 {
                if (tried > 0 || follows_style) && allowed.contains(series.deck[place].into()) {
                    break;
                }
                series.deck.swap(place, place + self.random.below(later));
            }
        }
        let number = i128::from(series.deck[place]);
        Ok(match series.dealt {
            Dealt::Firmly if allowed.low == allowed.high => Some(allowed.low),
            Dealt::Firmly if !allowed.contains(number) => return Err(Stop::Unmet(self.structure_text(id))),
            Dealt::Firmly | Dealt::Exactly => Some(number),
            Dealt::InAnyOrder => Some(number).filter(|&number| allowed.contains(number) && refused < 8),
            // A value far from its place in an order would leave no room for the rest.
            Dealt::Loosely if self.plan.variables[id].order.is_some() && refused < 8 => {
                let reach = i128::from(refused + if follows_style { 0 } else { self.failures });
                let nudge = self.random.up_to(2 * reach) - reach;
                Some((number.clamp(allowed.low, allowed.high) + nudge).clamp(allowed.low, allowed.high))
            }
            Dealt::Loosely => Some(number).filter(|&number| follows_style && allowed.contains(number)),
        })
    }

    /// Returns the condition to blame when a value of a structure is out of range.
    fn structure_text(&self, id: VariableId) -> &'a str {
        let variable = &self.spec.variables[id];
        let tests = self.plan.variables[id].tests.iter().map(|test| &test.text);
        tests.chain(variable.bounds.iter().map(|bound| &bound.text)).next().unwrap_or(&variable.name)
    }

    fn draw_number(&mut self, id: VariableId, source: &mut Random, allowed: Interval, refused: u32) -> i128 {
        let spread = self.series[id].pattern.style.spread;
        let number = match self.plan.variables[id].role {
            Role::Count | Role::Vertices | Role::Rival => return self.draw_count(id, allowed, refused),
            Role::Ceiling if self.is_largest() && refused == 0 && self.failures < 2 => {
                return allowed.high;
            }
            _ if self.follows_style(id, refused) => match self.tied_number(id, source, allowed) {
                Some(number) => return number,
                None => spread.draw(source, allowed),
            },
            // Staying in the spread for a while keeps small values small.
            _ if refused + self.failures < 3 => spread.draw(source, allowed),
            _ => source.pick(&[Spread::Uniform, Spread::Mixed]).draw(source, allowed),
        };
        // Half of all decimals are whole, or small ones would all be next to zero.
        let unit = 10i128.pow(self.spec.variables[id].kind.decimals());
        if unit > 1 && source.one_in(2) {
            let whole = if number.abs() < 32 { number * unit } else { number - number % unit };
            return if allowed.contains(whole) { whole } else { number };
        }
        number
    }

    fn tied_number(&self, id: VariableId, source: &mut Random, allowed: Interval) -> Option<i128> {
        let tie = self.series[id].look.tie?;
        let value = self.value_for(id, tie.partner, source)?;
        let before = self.value_for(id, tie.partner.saturating_sub(1), source).unwrap_or(1);
        tie.number(source, value.into(), before.into(), allowed)
    }

    /// Returns the value of `partner` that the next one of `id` follows: its current one if it has such, the one at the
    /// same place if both are lists, and otherwise any.
    fn value_for(&self, id: VariableId, partner: VariableId, source: &mut Random) -> Option<i64> {
        let (own, other) = (&self.spec.variables[id], &self.spec.variables[partner]);
        let (written, place) = (&self.series[partner].written, self.series[id].position as usize - 1);
        if partner == id || (other.length.is_none() && self.spec.encloses(other.block, own.block)) {
            written.last().copied()
        } else if own.length.is_some() && place < written.len() {
            Some(written[place])
        } else {
            written.get(source.below(written.len())).copied()
        }
    }

    fn write_number(&mut self, id: VariableId, number: i64) {
        let (series, kind) = (&mut self.series[id], self.spec.variables[id].kind);
        series.written.resize(series.position as usize - 1, number);
        series.written.push(number);
        self.note_count(id, number);
        self.separate();
        if kind != Kind::Whole {
            return self.text.extend_from_slice(kind.written(number.into()).as_bytes());
        }
        let (mut digits, mut start, mut rest) = ([b'-'; 20], 20, number.unsigned_abs());
        while rest > 0 || start == 20 {
            start -= 1;
            digits[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        self.text.extend_from_slice(&digits[start - usize::from(number < 0)..]);
    }
}
