//! Finds two different words with the same polynomial hash.

use std::collections::HashMap;

use crate::random::Random;
use crate::sorting::sort_by_key;

/// Up to this modulus, random words collide soon enough. They are far shorter than those of the tree attack.
const LARGEST_BIRTHDAY_MODULUS: u128 = 1 << 33;
const MOST_BIRTHDAY_WORDS: usize = 500_000;
const MOST_TREE_LEVELS: u32 = 14;

/// These are two words of one length.
pub type Pair = [Vec<u8>; 2];

#[derive(Clone, Copy)]
pub struct Hash {
    pub base: u128,
    /// This is at most 2^64.
    pub modulus: u128,
}

/// This says which end of a word has the highest power of the base.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Forward,
    Backward,
    /// Both words are palindromes. They are twice as long, but the direction does not matter.
    Both,
}

/// Returns the longest Thue-Morse word that fits and its opposite. With any odd base, they collide modulo 2^64 at 1,024
/// letters, and modulo 2^32 at 128.
pub fn thue_morse(letters: &[u8], longest: usize) -> Option<Pair> {
    let length = [1024, 256, 128].into_iter().find(|&length| length <= longest)?;
    let letters = letters.get(..2)?;
    Some(
        [0, 1]
            .map(|flip| (0..length).map(|place| letters[(place.count_ones() as usize + flip) % 2]).collect()),
    )
}

/// Returns words that collide in all the hashes. The pair for one hash serves as the two letters for the next.
pub fn colliding(hashes: &[Hash], direction: Direction, letters: &[u8]) -> Option<Pair> {
    let mut pieces: Vec<Vec<u8>> = letters.iter().map(|&letter| vec![letter]).collect();
    let mut digits = letters.to_vec();
    for hash in hashes {
        let piece_length = pieces.get(1)?.len();
        let base = (0..piece_length).fold(1, |power, _| power * hash.base % hash.modulus);
        let hash = Hash { base, modulus: hash.modulus };
        let choices = if hash.modulus <= LARGEST_BIRTHDAY_MODULUS {
            by_birthday(hash, direction, &digits)?
        } else {
            by_tree(hash, direction)?
        };
        let spelled = |mut choices: Vec<u8>| {
            if direction == Direction::Both {
                choices.extend(choices.clone().into_iter().rev());
            }
            choices.into_iter().flat_map(|choice| pieces[usize::from(choice)].clone()).collect()
        };
        (pieces, digits) = (choices.map(spelled).into(), vec![0, 1]);
    }
    pieces.try_into().ok()
}

/// Returns what each of `count` free letters is multiplied by.
fn weights(Hash { base, modulus }: Hash, direction: Direction, count: usize) -> Vec<u128> {
    let powers = std::iter::successors(Some(1), |power| Some(power * base % modulus));
    let powers: Vec<u128> = powers.take(2 * count).collect();
    let weight = |place: usize| match direction {
        Direction::Forward => powers[count - 1 - place],
        Direction::Backward => powers[place],
        Direction::Both => (powers[place] + powers[2 * count - 1 - place]) % modulus,
    };
    (0..count).map(weight).collect()
}

/// Draws words until two have one hash. The results are indices into `digits`.
fn by_birthday(hash: Hash, direction: Direction, digits: &[u8]) -> Option<Pair> {
    let length = (hash.modulus.ilog2() + 2).div_ceil(digits.len().ilog2()) as usize;
    let weights = weights(hash, direction, length);
    let word = |seed: usize| {
        let mut random = Random(seed as u64);
        (0..length).map(move |_| random.below(digits.len()) as u8)
    };
    let mut seen = HashMap::new();
    for seed in 0..MOST_BIRTHDAY_WORDS {
        let terms =
            word(seed).zip(&weights).map(|(choice, weight)| u128::from(digits[usize::from(choice)]) * weight);
        if let Some(other) = seen.insert(terms.sum::<u128>() % hash.modulus, seed)
            && word(other).ne(word(seed))
        {
            return Some([word(other).collect(), word(seed).collect()]);
        }
    }
    None
}

/// Sorts the weights and subtracts neighbours, which makes them far smaller each time, until one is zero.
fn by_tree(hash: Hash, direction: Direction) -> Option<Pair> {
    for length in (6..=MOST_TREE_LEVELS).map(|levels| 1 << levels) {
        // Each sum has the places that are added in it, and those that are subtracted.
        let weights = weights(hash, direction, length).into_iter().enumerate();
        let mut sums: Vec<_> = weights.map(|(place, weight)| (weight, [vec![place], vec![]])).collect();
        while !sums.is_empty() {
            sort_by_key(&mut sums, |(sum, _)| *sum);
            if let (0, sides) = &sums[0] {
                return Some(sides.each_ref().map(|places| {
                    let mut word = vec![0; length];
                    for &place in places {
                        word[place] = 1;
                    }
                    word
                }));
            }
            let mut differences = Vec::new();
            for pair in sums.chunks_exact(2) {
                let ((small, [minus, plus]), (large, [added, subtracted])) = (&pair[0], &pair[1]);
                differences
                    .push((large - small, [[&added[..], plus].concat(), [&subtracted[..], minus].concat()]));
            }
            sums = differences;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn collides(pair: &Pair, Hash { base, modulus }: Hash) -> bool {
        let hash =
            |word: &[u8]| word.iter().fold(0, |hash, &letter| (hash * base + u128::from(letter)) % modulus);
        pair[0] != pair[1] && hash(&pair[0]) == hash(&pair[1])
    }

    fn reversed(pair: &Pair) -> Pair {
        pair.each_ref().map(|word| word.iter().rev().copied().collect())
    }

    #[test]
    fn thue_morse_words_collide_where_a_hash_wraps_around() {
        for (longest, bits) in [(5000, 64), (200, 32)] {
            let pair = thue_morse(b"ACGT", longest).unwrap();
            assert!([31, 1_000_003].iter().all(|&base| collides(&pair, Hash { base, modulus: 1 << bits })));
        }
    }

    #[test]
    fn words_collide_in_each_direction_and_in_two_hashes_at_once() {
        let hashes = [(131, 1_000_000_007), (911_382_323, 998_244_353), (1_000_003, (1 << 61) - 1)];
        let [first, second, large] = hashes.map(|(base, modulus)| Hash { base, modulus });
        for hashes in [&[first][..], &[large], &[first, second]] {
            let found = |direction| colliding(hashes, direction, b"acegikmoqsuwyz01").unwrap();
            let both = found(Direction::Both);
            for pair in
                [found(Direction::Forward), reversed(&found(Direction::Backward)), reversed(&both), both]
            {
                assert!(hashes.iter().all(|&hash| collides(&pair, hash)));
            }
        }
    }
}
