//! Builds words of a shape: balanced brackets, and words of a format.

use super::decks;
use super::formula::Measure;
use super::generator::{DrawResult, Generator};
use super::plan::Order;
use super::spread::Spread;
use super::trees::Tree;
use crate::random::Random;
use crate::ranges::Interval;
use crate::shape::{Brackets, Format, Piece, Shape, digits};
use crate::tree::VariableId;

/// This says how many lengths are looked at to find one that a format can have.
const MOST_LENGTHS: usize = 1000;

/// Returns the brackets that a walk around a tree opens and closes. A path nests them all, and a star none.
fn around_tree(random: &mut Random, tree: Tree, pairs: usize) -> Vec<bool> {
    let mut children = vec![Vec::new(); pairs + 1];
    for [parent, child] in tree.edges(random, pairs + 1) {
        children[parent].push(child);
    }
    let (mut opens, mut path) = (Vec::new(), vec![0]);
    while opens.len() < 2 * pairs {
        let next = path.last().and_then(|&vertex| children[vertex].pop());
        opens.push(next.is_some());
        match next {
            Some(child) => path.push(child),
            None => path.truncate(path.len() - 1),
        }
    }
    opens
}

/// Shuffles the brackets, and starts where the most are closed. That makes any sequence balanced.
fn shuffled(random: &mut Random, pairs: usize) -> Vec<bool> {
    let mut opens: Vec<bool> = (0..2 * pairs).map(|place| place < pairs).collect();
    random.shuffle(&mut opens);
    let (mut depth, mut lowest) = (0i64, (0, 0));
    for (place, &is_open) in opens.iter().enumerate() {
        depth += if is_open { 1 } else { -1 };
        lowest = lowest.min((depth, place + 1));
    }
    opens.rotate_left(lowest.1);
    opens
}

fn balanced(random: &mut Random, tree: Tree, brackets: &Brackets, pairs: usize) -> Vec<u8> {
    let mut opens =
        if tree == Tree::Random { shuffled(random, pairs) } else { around_tree(random, tree, pairs) };
    if random.one_in(2) {
        opens = opens.into_iter().rev().map(|is_open| !is_open).collect();
    }
    let kinds = if random.one_in(5) { vec![random.pick(&brackets.kinds)] } else { brackets.kinds.clone() };
    let mut word = opens.into_iter().map(|is_open| random.pick(&kinds)[usize::from(!is_open)]).collect();
    // This gives each closing bracket the kind of the one that it closes.
    brackets.balance(&mut word);
    word
}

fn range(piece: &Piece) -> Interval {
    Interval::new(piece.range().0.into(), piece.range().1.into())
}

/// Gives numbers more or fewer digits, until the values take `length` characters.
fn fit_length(random: &mut Random, format: &Format, values: &mut [i64], length: usize) {
    let piece_at = |place: usize| &format.pieces[place % format.pieces.len()];
    let mut now: usize = values.iter().enumerate().map(|(place, &value)| piece_at(place).length(value)).sum();
    let mut places: Vec<usize> = (0..values.len()).collect();
    random.shuffle(&mut places);
    for place in places {
        let &Piece::Number { low, high, width: None } = piece_at(place) else { continue };
        let old = digits(values[place]);
        let new = (old + length).saturating_sub(now).clamp(digits(low), digits(high));
        if new != old {
            let least = if new == 1 { 0 } else { 10i128.pow(new as u32 - 1) };
            let with_these_digits = Interval::new(least, 10i128.pow(new as u32) - 1);
            values[place] = random.within(with_these_digits.meet(range(piece_at(place)))) as i64;
            now = now + new - old;
        }
    }
}

impl<'a> Generator<'a> {
    pub fn shaped_word(
        &mut self,
        id: VariableId,
        shape: &Shape,
        bounded: Interval,
        refused: u32,
    ) -> DrawResult<'a, Vec<u8>> {
        let mut query = self.query(id, Measure::Size, refused);
        if let Shape::Format(format) = shape
            && !format.repeats
        {
            return Ok(format.write(&self.single_item(id, format, &mut query.random, refused)));
        }
        let shortest = shape.lengths().0 as i128;
        let lengths = Interval { low: bounded.low.max(shortest), high: bounded.high.max(shortest) };
        let allowed = self.narrowed(id, &mut query, lengths)?;
        let length = query.rounded(self.draw_count(id, allowed, refused), allowed);
        self.check_length(id, length)?;
        Ok(match shape {
            Shape::Brackets(brackets) => {
                let mut usable = brackets.clone();
                if let Some(alphabet) = self.stated_alphabet(id) {
                    usable.kinds.retain(|kind| kind.iter().all(|bracket| alphabet.contains(bracket)));
                }
                let tree = self.look_of_word(id, &mut query.random, refused).graph_style.tree;
                balanced(
                    &mut query.random,
                    tree,
                    if usable.kinds.is_empty() { brackets } else { &usable },
                    length as usize / 2,
                )
            }
            Shape::Format(format) => {
                format.write(&self.items(id, format, &mut query.random, length as usize, allowed))
            }
        })
    }

    fn spread_of_word(&self, id: VariableId, random: &mut Random, refused: u32) -> Spread {
        match self.series[id].pattern.style.spread {
            _ if refused > 0 || self.failures > 0 => random.pick(&[Spread::Uniform, Spread::Mixed]),
            // Words such as 23:00 and 00:59 need their numbers at different ends.
            _ if random.one_in(8) => Spread::Ends,
            spread => spread,
        }
    }

    fn single_item(&self, id: VariableId, format: &Format, random: &mut Random, refused: u32) -> Vec<i64> {
        let series = &self.series[id];
        if refused == 0
            && self.failures == 0
            && let Some(&rank) = series.deck.get(series.position as usize - 1)
        {
            return values_of_rank(format, rank);
        }
        let spread = self.spread_of_word(id, random, refused);
        let mut values: Vec<i64> =
            format.pieces.iter().map(|piece| spread.draw(random, range(piece)) as i64).collect();
        // Mistakes with dates gather at the end of February, above all in a year that ends a century.
        if let Some(calendar) = format.calendar
            && random.one_in(6)
        {
            let year = values[calendar.year];
            values[calendar.year] = year - year % random.pick(&[1, 4, 4, 100, 400]);
            (values[calendar.month], values[calendar.day]) =
                random.pick(&[(2, 28), (2, 29), (2, 29), (3, 1)]);
        }
        values
    }

    /// Returns the values of a word that repeats its item, and is as near to `wanted` in length as it can be.
    fn items(
        &self,
        id: VariableId,
        format: &Format,
        random: &mut Random,
        wanted: usize,
        allowed: Interval,
    ) -> Vec<i64> {
        // These lengths include the separator after an item, which the last one does not have.
        let (shortest, longest) = format.item_lengths();
        let counts = |length: usize| (length + 1).div_ceil(longest)..=(length + 1) / shortest;
        let is_allowed = |length: &usize| allowed.contains(*length as i128);
        let lengths = (1..=wanted).rev().take(MOST_LENGTHS).chain(wanted..wanted + MOST_LENGTHS);
        let length =
            lengths.filter(is_allowed).find(|&length| !counts(length).is_empty()).unwrap_or(shortest - 1);
        let spread = self.spread_of_word(id, random, 0);
        let separators = Spread::plain(random);
        let (mut values, mut written, mut items) = (Vec::new(), 0, 0);
        while items < *counts(length).start() || (items < *counts(length).end() && written <= length) {
            for piece in &format.pieces {
                let spread = if matches!(piece, Piece::OneOf(_)) { separators } else { spread };
                let value = spread.draw(random, range(piece)) as i64;
                written += piece.length(value);
                values.push(value);
            }
            items += 1;
        }
        fit_length(random, format, &mut values, length + 1);
        values
    }

    /// If the words of a series must be in order or differ, draws their ranks among all words of the format.
    pub fn deck_of_words(&self, id: VariableId) -> Vec<i64> {
        let rules = &self.plan.variables[id];
        let Some(Shape::Format(format)) = rules.shape() else { return Vec::new() };
        let Some(ranks) = format.count_words() else { return Vec::new() };
        if rules.order.is_none() && rules.distinct.is_empty() {
            return Vec::new();
        }
        let mut order = rules.order.unwrap_or(Order { rises: true, gap: 1 });
        order.gap = order.gap.max((!rules.distinct.is_empty()).into());
        let ranks = Interval::new(0, i128::from(ranks) - 1);
        let mut deck = decks::ordered(&self.series[id].pattern, ranks, order);
        if rules.order.is_none() {
            self.series[id].pattern.arrange(&mut deck);
        }
        deck
    }
}

/// Returns the values of the word that has `rank` others before it, when the first piece matters most.
fn values_of_rank(format: &Format, mut rank: i64) -> Vec<i64> {
    let mut values = vec![0; format.pieces.len()];
    if let Some(calendar) = format.calendar {
        values[calendar.year] = format.pieces[calendar.year].range().0 + rank / 365;
        (values[calendar.month], values[calendar.day]) = (1, 1 + rank % 365);
        while values[calendar.day] > calendar.days_in_month(&values) {
            values[calendar.day] -= calendar.days_in_month(&values);
            values[calendar.month] += 1;
        }
        return values;
    }
    for (value, piece) in values.iter_mut().zip(&format.pieces).rev() {
        let (low, high) = piece.range();
        *value = low + rank % (high - low + 1);
        rank /= high - low + 1;
    }
    values
}
