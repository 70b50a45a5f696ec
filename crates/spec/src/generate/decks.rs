//! Draws whole lists at once: ordered ones, and distinct points in a small box.

use super::plan::Order;
use super::style::Pattern;
use crate::primes::first_prime;
use crate::ranges::Interval;

/// Returns values in a style and in an order. They keep their gaps only if `range` has room for that.
pub fn ordered(pattern: &Pattern, range: Interval, order: Order) -> Vec<i64> {
    let mut deck = pattern.rising(range, order.gap);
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

/// Returns a list for each coordinate of distinct points, or no lists unless the points crowd their box.
pub fn crowded_points(pattern: &Pattern, ranges: &[Interval], count: i64) -> Vec<Vec<i64>> {
    let width = |range: &Interval| (range.high - range.low + 1).max(0);
    let room = ranges.iter().map(width).fold(1, i128::saturating_mul);
    if count == 0 || room < count.into() || room > 4 * i128::from(count) {
        return Vec::new();
    }
    let mut points: Vec<i64> = (0..room as i64).collect();
    pattern.arrange(&mut points);
    points.truncate(count as usize);
    let mut decks = Vec::new();
    for range in ranges {
        let width = width(range) as i64;
        let mut deck = Vec::new();
        for point in &mut points {
            deck.push(range.low as i64 + *point % width);
            *point /= width;
        }
        decks.push(deck);
    }
    decks
}
