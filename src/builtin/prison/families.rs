//! Tests of prison. A number is both a letter of the sequence and the start that its press turns to.

use super::rules::left_by;
use crate::builtin::generate::{Family, Rng, Shape};

pub const ALL: &[Family] = &[
    RANDOM,
    TIES,
    CLOSE_CALL,
    EQUAL,
    SPARSE,
    ONE_START,
    PERIODIC,
    NEAR_TOP,
    TWINS,
    LONG_RUN,
    LONG_PERIOD,
    THUE_MORSE,
    SMALL_BASE,
];

const RANDOM: Family = Family::new(
    "random",
    |rng, shape| vec![rng.list(shape.first, 0, shape.max_value)],
    "Any numbers. A press shifts the sequence left by a_i, and then the pressed segment drops out.",
);
const TIES: Family = Family::new(
    "ties",
    |rng, shape| vec![few_numbers(rng, shape.first, shape)],
    "Only a few different numbers, so many presses turn the disk alike and differ in the segment that drops out.",
);
const CLOSE_CALL: Family = Family::new(
    "close-call",
    close_call,
    "The two best sequences share a long beginning. Past its dropped segment, each is read one place further on.",
);
const EQUAL: Family = Family::new(
    "equal",
    |rng, shape| vec![vec![rng.pick(&[0, shape.max_value]); shape.first as usize]],
    "All numbers are equal, so every press is right and a direct comparison runs to the end. With n = 1 nothing \
     is left, and the answer is 1.",
);
const SPARSE: Family = Family::new(
    "sparse",
    sparse,
    "One number fills nearly the whole disk. Dropping a segment of a run changes the sequence only where that \
     run ends.",
);
const ONE_START: Family = Family::new(
    "one-start",
    one_start,
    "Many presses turn the disk alike, and the best of them is deep inside: it drops the first of these numbers \
     that a smaller one follows.",
);
const PERIODIC: Family = Family::new(
    "periodic",
    periodic,
    "A short pattern repeats around the disk, perhaps with one flaw, so different turns look alike for long.",
);
const NEAR_TOP: Family = Family::new(
    "near-top",
    near_top,
    "Each press turns its own segment to the top or next to it, so the first or the last number drops out.",
);
const TWINS: Family = Family::new(
    "twins",
    twins,
    "The two best sequences agree for half the disk. Comparing only a bounded beginning cannot tell them apart.",
);
const LONG_RUN: Family = Family::new(
    "long-run",
    |rng, shape| starts_in_pattern(rng, shape, &[0]),
    "A third of the presses start at different places of one long run, so comparing number by number is \
     quadratic. Find the first difference with hashes or a suffix array.",
);
const LONG_PERIOD: Family = Family::new(
    "long-period",
    |rng, shape| {
        let pattern = if rng.one_in(2) { &[0, 1][..] } else { &[0, 0, 1] };
        starts_in_pattern(rng, shape, pattern)
    },
    "Many presses start at different places of one repeating pattern, so comparing is quadratic even run by \
     run. Find the first difference with hashes or a suffix array.",
);
const THUE_MORSE: Family = Family::adversarial(
    "thue-morse",
    thue_morse,
    "The two best sequences first differ in a Thue-Morse block and its complement, whose polynomial hashes \
     modulo 2^64 are equal for every odd base. Hash modulo a large prime, such as 2^61 - 1.",
);
const SMALL_BASE: Family = Family::adversarial(
    "small-base",
    small_base,
    "With a base B below the numbers, the pairs (x, y + B) and (x + 1, y) have one hash under any modulus. Take \
     a random base above n, and do not cut the numbers to 8 or 16 bits.",
);

/// Scoring a disk is quadratic or worse, so only disks up to this size are searched for.
const SEARCHED_SIZE: u32 = 40;
const SEARCH_STEPS: u32 = 40;
/// The segments before two rival pieces: the presses that start at them, and two more large numbers.
const PREAMBLE: u32 = 4;
/// From this length on, a Thue-Morse block collides with its complement modulo 2^64.
const COLLIDING_BLOCK: u32 = 1024;
/// Bases of polynomial hashes that are in common use, beyond all small ones.
const LARGE_BASES: [u32; 10] = [1009, 1331, 2333, 9973, 10_007, 13_131, 13_331, 23_333, 100_003, 131_071];

fn few_numbers(rng: &mut Rng, count: u32, shape: Shape) -> Vec<u32> {
    let (kinds, low) = (rng.between(2, 4), rng.between(0, 1).min(shape.max_value));
    let palette = match rng.one_in(2) {
        true => (low..low + kinds).map(|number| number.min(shape.max_value)).collect(),
        false => rng.list(kinds, 0, shape.max_value),
    };
    rng.picks(count, &palette)
}

fn close_call(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    if shape.first > SEARCHED_SIZE {
        return periodic(rng, shape);
    }
    let disks = (0..SEARCH_STEPS).map(|_| few_numbers(rng, shape.first, shape));
    Vec::from_iter(disks.max_by_key(|disk| closeness(disk)))
}

/// How far the best sequence agrees with the best one that starts elsewhere, if that is worse.
fn closeness(disk: &[u32]) -> usize {
    let best_of = |presses: &mut dyn Iterator<Item = usize>| {
        presses.min_by(|&one, &other| left_by(disk, one).cmp(left_by(disk, other)))
    };
    let best = best_of(&mut (0..disk.len())).unwrap_or(0);
    best_of(&mut (0..disk.len()).filter(|&press| disk[press] != disk[best]))
        .and_then(|rival| left_by(disk, best).zip(left_by(disk, rival)).position(|(one, other)| one != other))
        .unwrap_or(0)
}

fn sparse(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let common = if rng.one_in(3) { 0 } else { rng.between(0, shape.max_value) };
    let mut disk = vec![common; shape.first as usize];
    for _ in 0..rng.between(1, 2 + shape.first.ilog2()) {
        let place = rng.place(&disk);
        disk[place] = rng.between(common.saturating_sub(1), shape.max_value.min(common + 2));
    }
    vec![disk]
}

fn one_start(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let (size, larger) = (shape.first, shape.max_value);
    if size < 6 {
        return close_call(rng, shape);
    }
    let start = rng.pick(&[2, larger - 1]);
    let mut turned = rng.picks(size, &[start, larger]);
    let best = rng.between(size / 2, size / 4 * 3) as usize;
    (turned[0], turned[best], turned[best + 1]) = (0, start, start - 1);
    turned.rotate_right(start as usize);
    vec![turned]
}

fn periodic(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let period = rng.between(2, 5);
    let pattern = rng.list(period, 0, shape.max_value);
    let mut disk: Vec<u32> = pattern.iter().copied().cycle().take(shape.first as usize).collect();
    // A flaw that starts a whole number of periods from a press of the pattern rivals it for long.
    let place = rng.place(&disk);
    if !rng.one_in(4) {
        disk[place] = (rng.pick(&pattern) + period * rng.between(0, shape.first / period)) % shape.first;
    }
    vec![disk]
}

fn near_top(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let (size, nearest) = (shape.first, rng.between(0, 2));
    let furthest = rng.between(nearest, 2);
    vec![(0..size).map(|index| (index + size - 1 + rng.between(nearest, furthest)) % size).collect()]
}

/// Two thirds of the disk repeat `pattern`, and the rest name starts in the first half of that stretch.
fn starts_in_pattern(rng: &mut Rng, shape: Shape, pattern: &[u32]) -> Vec<Vec<u32>> {
    let (size, period) = (shape.first, pattern.len() as u32);
    let (presses, offset) = (size / 3, rng.between(0, shape.max_value));
    let starts = (0..presses).map(|index| (offset + index * period % presses) % size).collect();
    let stretch = pattern.iter().map(|&number| number.min(shape.max_value)).cycle();
    let mut disk: Vec<u32> = stretch.take((size - presses) as usize).chain(rng.shuffled(starts)).collect();
    disk.rotate_right(offset as usize);
    vec![disk]
}

fn twins(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let Some(length) = piece_length(shape) else { return close_call(rng, shape) };
    let shared = rng.list(length - 1, 1, 2);
    rivals(rng, shape, [&shared[..], &[1]].concat(), [&shared[..], &[2]].concat())
}

fn thue_morse(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let Some(length) = piece_length(shape) else { return close_call(rng, shape) };
    // The block ends in the first half, so a search that halves or doubles has a probe past it.
    let block = COLLIDING_BLOCK.min(1 << (length / 4).max(1).ilog2());
    let before = rng.between(length / 4, (length / 2).saturating_sub(block));
    let piece = |flip: u32| {
        let mut piece = vec![1; length as usize];
        for index in 0..block {
            piece[(before + index) as usize] += (index.count_ones() + flip) % 2;
        }
        // Whoever misses the block finds the opposite order here.
        piece[length as usize - 1] = 2 - flip;
        piece
    };
    rivals(rng, shape, piece(0), piece(1))
}

/// The best piece has a rival for each weak hash, which takes the two for equal until the rival is smaller.
fn small_base(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let most = shape.max_value;
    let bases = (1..600).chain(LARGE_BASES).flat_map(|base| [(1, base), (base, 1)]);
    let differences = [(1 << 8, 0), (1 << 16, 0)].into_iter().chain(bases);
    // Only the beginning of length 3 hashes differently, and a search that halves or doubles passes it by.
    let piece = |(more, less): (u32, u32), last| [0, 1, 1 + more, most - less, 1, 1, 1, 1, 1, 1, 1, 1, last];
    let rivals =
        differences.filter(|&(more, less)| more.max(less) < most).map(|difference| piece(difference, 1));
    let length = piece((0, 0), 2).len() as u32;
    let pieces: Vec<_> =
        [piece((0, 0), 2)].into_iter().chain(rivals).take((shape.first / (length + 1)) as usize).collect();
    let count = pieces.len() as u32;
    if count < 2 {
        return close_call(rng, shape);
    }
    let mut disk: Vec<u32> = (0..count).map(|index| count + index * length).chain(pieces.concat()).collect();
    disk.resize(shape.first as usize, most);
    vec![disk]
}

/// The length of each of two rival pieces, if the disk has room for them.
fn piece_length(shape: Shape) -> Option<u32> {
    (shape.first.saturating_sub(PREAMBLE) / 2).checked_sub(1).filter(|&length| length >= 2)
}

/// A disk whose best presses start at a 0 before either piece. The pieces hold only 1 and 2, whose presses
/// start in the preamble and lose at once.
fn rivals(rng: &mut Rng, shape: Shape, better: Vec<u32>, worse: Vec<u32>) -> Vec<Vec<u32>> {
    let starts = [PREAMBLE, PREAMBLE + 1 + better.len() as u32];
    let preamble = rng.shuffled([starts, [shape.max_value; 2]].concat());
    let (first, second) = if rng.one_in(2) { (better, worse) } else { (worse, better) };
    let mut disk = [preamble, vec![0], first, vec![0], second].concat();
    disk.resize(shape.first as usize, shape.max_value);
    vec![disk]
}
