//! Attacks polynomial hashes: puts two words with one hash where a program may compare them.

use std::sync::{Arc, Mutex, PoisonError};

use super::collision::{self, Direction, Hash, Pair};
use super::targets::{Targets, Variants, one_case};
use crate::generate::{Dictionary, Recipe, WordWanted};
use crate::primes::is_prime;
use crate::sorting::sort_by_key;

const MOST_MODULI: usize = 3;
const MOST_BASES: usize = 4;
const LEAST_MODULUS: i64 = 10_000;
/// Words of this length have room for a colliding pair of palindromes.
const LONG_WORD: usize = 40;
/// An even base forgets all but the last 64 letters, so that many equal ones follow a pair if there is room.
const PADDING: usize = 64;

/// Makes a pair from an alphabet. It should be at most this long.
type MakePair = Arc<dyn Fn(&[u8], usize) -> Option<Pair> + Send + Sync>;

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// The pair goes into two words with different names.
    Names,
    /// The pair goes into the words of a list, or of the rows of a `repeat`.
    Rows,
    Halves,
    /// The pair goes to the two ends of a word, so that it seems to be a palindrome.
    Ends,
    /// One word has many copies of both, so that many of its parts collide.
    Blocks,
}

pub fn variants(targets: &Targets, dictionary: &Dictionary) -> Variants {
    let Some(longest) = targets.words.iter().map(|word| word.longest).max() else {
        return Variants::default();
    };
    let mut layouts = Vec::new();
    layouts.extend((targets.words.len() > 1).then_some(Layout::Names));
    layouts.extend(targets.words.iter().any(|word| word.is_repeated).then_some(Layout::Rows));
    if longest >= LONG_WORD {
        layouts.extend([Layout::Ends, Layout::Halves, Layout::Blocks]);
    }
    let mut variants = Variants::default();
    if longest >= 128 {
        let make: MakePair = Arc::new(collision::thue_morse);
        variants
            .usual
            .extend(layouts.iter().map(|&layout| recipe(targets, "Thue-Morse words", layout, &make)));
    }
    let directions: &[Direction] =
        if longest >= LONG_WORD { &[Direction::Both] } else { &[Direction::Forward, Direction::Backward] };
    for hashes in likely_hashes(dictionary) {
        let told: Vec<String> =
            hashes.iter().map(|hash| format!("base {} modulo {}", hash.base, hash.modulus)).collect();
        let name = format!("words with one hash for {}", told.join(" and "));
        for &direction in directions {
            let make = remembered(hashes.clone(), direction);
            variants.rare.extend(layouts.iter().map(|&layout| recipe(targets, &name, layout, &make)));
        }
    }
    variants
}

/// Returns the hashes that a program with these numbers may use, alone or two at once.
fn likely_hashes(dictionary: &Dictionary) -> Vec<Vec<Hash>> {
    let is_prime = |number: i64| is_prime(number.into()).unwrap_or(false);
    let mut numbers: Vec<i64> = dictionary.numbers.iter().copied().filter(|&number| number > 2).collect();
    // Round numbers are sizes. Bases and moduli are mostly primes.
    numbers.retain(|number| number % 100 != 0);
    sort_by_key(&mut numbers, |&number| !is_prime(number));
    let is_modulus = |&number: &i64| number >= LEAST_MODULUS && is_prime(number);
    let mut moduli: Vec<i64> = numbers.iter().copied().filter(is_modulus).collect();
    sort_by_key(&mut moduli, |&modulus| modulus < 100_000_000);
    moduli.truncate(MOST_MODULI);
    sort_by_key(&mut numbers, |number| {
        moduli.iter().take(2).any(|modulus| modulus == number && *number > 100_000_000)
    });
    let mut singles = Vec::new();
    for &base in numbers.iter().take(MOST_BASES) {
        // The last modulus is that of an `unsigned` which wraps around.
        for modulus in moduli.iter().copied().chain([1 << 32]).filter(|&modulus| base < modulus) {
            singles.push(Hash { base: base as u128, modulus: modulus as u128 });
        }
    }
    sort_by_key(&mut singles, |hash| hash.modulus == 1 << 32);
    let mut hashes: Vec<Vec<Hash>> = singles.iter().map(|&hash| vec![hash]).collect();
    // Words that beat a double hash also beat each half of it, so they come first.
    let likeliest = &singles[..singles.len().min(4)];
    for (place, &first) in likeliest.iter().enumerate() {
        for &second in likeliest[..place].iter().filter(|_| first.modulus != 1 << 32) {
            hashes.insert(hashes.len() - singles.len(), vec![second, first]);
        }
    }
    hashes
}

/// Searches only when the pair is first needed, and once for each alphabet.
fn remembered(hashes: Vec<Hash>, direction: Direction) -> MakePair {
    let known: Mutex<Vec<(Vec<u8>, Option<Pair>)>> = Mutex::default();
    Arc::new(move |letters, _| {
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, pair)) = known.iter().find(|(alphabet, _)| alphabet == letters) {
            return pair.clone();
        }
        let pair = collision::colliding(&hashes, direction, letters);
        known.push((letters.into(), pair.clone()));
        pair
    })
}

fn recipe(targets: &Targets, name: &str, layout: Layout, make: &MakePair) -> Recipe {
    let place = match layout {
        Layout::Names => "as two words",
        Layout::Rows => "in two rows",
        Layout::Halves => "as the halves of a word",
        Layout::Ends => "at the ends of a word",
        Layout::Blocks => "all along a word",
    };
    let mut recipe = one_case(&format!("{name}, {place}"));
    let shortest = targets.words.iter().map(|word| word.longest).min().unwrap_or(0);
    for (number, word) in targets.words.iter().enumerate() {
        // With few words, a limit on their total length leaves room for long ones.
        if let Some(count) = &word.count {
            recipe = recipe.with_numbers(count, |wanted| {
                Some(vec![2.max(*wanted.range.start()).min(*wanted.range.end()); wanted.length])
            });
        }
        let make = Arc::clone(make);
        recipe = recipe.with_words(&word.name, move |wanted| {
            let letters: Vec<u8> = wanted.alphabet.iter().copied().filter(|&letter| letter != b' ').collect();
            let longest = *wanted.lengths.end();
            match layout {
                // Words of two names must agree on the pair.
                Layout::Names => padded(&make(&letters, longest.min(shortest))?[number % 2], wanted),
                Layout::Rows => padded(&make(&letters, longest)?[wanted.place % 2], wanted),
                _ => joined(&make(&letters, wanted.length / 2)?, layout, wanted.length),
            }
        });
    }
    recipe
}

fn padded(word: &[u8], wanted: &WordWanted) -> Option<Vec<u8>> {
    let length = (word.len() + PADDING).max(*wanted.lengths.start()).min(*wanted.lengths.end());
    let padding = vec![*wanted.alphabet.last()?; length.checked_sub(word.len())?];
    Some([word, &padding].concat())
}

fn joined([first, second]: &Pair, layout: Layout, length: usize) -> Option<Vec<u8>> {
    let gap = length.checked_sub(2 * first.len())?;
    let padding = |count: usize| vec![first[0]; count];
    Some(match layout {
        Layout::Halves => [first.clone(), padding(gap / 2), second.clone(), padding(gap - gap / 2)].concat(),
        Layout::Ends => [first.clone(), padding(gap), second.iter().rev().copied().collect()].concat(),
        _ => {
            let blocks = (0_u64..).flat_map(|place| if place.count_ones() % 2 == 0 { first } else { second });
            blocks.copied().take(length).collect()
        }
    })
}
