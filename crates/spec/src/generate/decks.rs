//! Draws whole lists at once: ordered ones, shuffled ones, and distinct points in a small box.

use super::plan::Order;
use super::random::Random;
use super::style::Style;
use crate::primes::first_prime;
use crate::ranges::Interval;

/// Values in a style and in an order. They keep their gaps only if `range` has room for that.
pub fn ordered(random: &mut Random, style: &Style, length: i64, range: Interval, order: Order) -> Vec<i64> {
    let gaps = order.gap * i128::from(length - 1);
    let gap = if gaps <= range.high - range.low { order.gap } else { 0 };
    let start = Interval { high: range.high - gap * i128::from(length - 1), ..range };
    let mut deck: Vec<i64> =
        (1..=length).map(|position| style.draw(random, position, start) as i64).collect();
    deck.sort_unstable();
    for (value, place) in deck.iter_mut().zip(0..) {
        *value += (gap * place) as i64;
    }
    if !order.rises {
        deck.reverse();
    }
    deck
}

/// Moves the values of an ordered deck to primes nearby, keeping their order as far as `range` has room.
pub fn make_prime(deck: &mut [i64], range: Interval, order: Order) {
    if !order.rises {
        deck.reverse();
    }
    let mut least = range.low;
    for value in deck.iter_mut() {
        let prime = first_prime(least.max((*value).into()), 1, range.high).unwrap_or(range.high);
        (*value, least) = (prime as i64, prime + order.gap);
    }
    // Those that were pushed to the top of the range make room for each other downwards.
    let mut most = range.high;
    for value in deck.iter_mut().rev() {
        if i128::from(*value) < most {
            break;
        }
        let Some(prime) = first_prime(most, -1, range.low) else { break };
        (*value, most) = (prime as i64, prime - order.gap);
    }
    if !order.rises {
        deck.reverse();
    }
}

/// Mostly shuffles sorted values, and otherwise leaves them nearly sorted, reversed or rotated.
pub fn arrange<T>(random: &mut Random, values: &mut [T]) {
    let length = values.len();
    match random.below(12) {
        _ if length == 0 => {}
        0 => {}
        1 => values.reverse(),
        2 => values.rotate_left(random.below(length)),
        3 => (0..=random.below(3)).for_each(|_| values.swap(random.below(length), random.below(length))),
        _ => random.shuffle(values),
    }
}

/// A list for each coordinate of distinct points, or no lists unless the points crowd their box.
pub fn crowded_points(random: &mut Random, ranges: &[Interval], count: i64) -> Vec<Vec<i64>> {
    let width = |range: &Interval| (range.high - range.low + 1).max(0);
    let room = ranges.iter().map(width).fold(1, i128::saturating_mul);
    if count == 0 || room < count.into() || room > 4 * i128::from(count) {
        return Vec::new();
    }
    let mut points: Vec<u32> = (0..room as u32).collect();
    arrange(random, &mut points);
    points.truncate(count as usize);
    let coordinates = |range: &Interval| {
        let width = width(range) as u32;
        let deck = points.iter().map(|point| range.low as i64 + i64::from(point % width)).collect();
        points.iter_mut().for_each(|point| *point /= width);
        deck
    };
    ranges.iter().map(coordinates).collect()
}
