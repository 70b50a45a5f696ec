//! Tests of cinema. Those against hash tables are made in `collisions`.

use super::collisions;
use super::films::{lists, with_films_in};
use crate::builtin::generate::{Family, Rng, Shape};

pub const ALL: &[Family] = &[
    TIES,
    RANDOM,
    NOBODY,
    READERS_ONLY,
    UNREAD,
    OVERTAKEN,
    LOPSIDED,
    CROWDS,
    READING_CROWDS,
    FIRST,
    LAST,
    SORTED,
    DISTINCT,
    ONE_FILM,
    ONE_SCIENTIST,
    GCC_6,
    GCC_7,
    GCC_12,
    GP_HASH_TABLE,
    PYTHON_DICT,
    QUICKSORT,
];

const TIES: Family = Family::new(
    "ties",
    ties,
    "A few languages, so films tie often. The most listeners win, and readers decide only among those.",
);
const RANDOM: Family = Family::new(
    "random",
    random,
    "Many languages up to 10^9, some unknown to everyone. They are too large to index an array, and too many to \
     count afresh for each film.",
);
const NOBODY: Family = Family::new(
    "nobody",
    nobody,
    "Nobody understands any film. Every film is right, but one must still be printed.",
);
const READERS_ONLY: Family = Family::new(
    "readers-only",
    readers_only,
    "Nobody understands any film by ear, so the subtitles alone decide.",
);
const UNREAD: Family = Family::new(
    "unread",
    unread,
    "Nobody reads the best film's subtitles. More listeners must replace the best film so far even with no \
     readers.",
);
const OVERTAKEN: Family = Family::new(
    "overtaken",
    overtaken,
    "An early film has the most readers but too few listeners. When a film takes the lead, its own readers become \
     the count to beat.",
);
const LOPSIDED: Family = Family::new(
    "lopsided",
    lopsided,
    "One listener outweighs all the readers. Compare pairs: a sum, or a score with too small a factor, fails.",
);
const CROWDS: Family = Family::new(
    "crowds",
    crowds,
    "A few languages with very many speakers. A count needs more than 16 bits, and both packed into one number \
     more than 32.",
);
const READING_CROWDS: Family = Family::new(
    "reading-crowds",
    reading_crowds,
    "All films tie for listeners, and the best has very many readers. Their count needs more than 16 bits too.",
);
const FIRST: Family = Family::new(
    "first",
    |rng, shape| winner_at(rng, shape, 0),
    "Only the first film is right, by one reader, and the languages are neighbours just under 10^9.",
);
const LAST: Family = Family::new(
    "last",
    |rng, shape| winner_at(rng, shape, shape.last - 1),
    "Only the last film is right, by one reader, and the languages are neighbours just under 10^9.",
);
const SORTED: Family = Family::new(
    "sorted",
    sorted,
    "All languages differ and come in order, so an unbalanced tree or a naive quicksort is quadratic.",
);
const DISTINCT: Family = Family::new(
    "distinct",
    distinct,
    "As many different languages as there can be, three for each film. Every array that is indexed by a \
     compressed language needs n + 2m places.",
);
const ONE_FILM: Family = Family::new(
    "one-film",
    |rng, shape| ties(rng, Shape { last: 1, ..shape }),
    "A single film, which is right whoever understands it.",
);
const ONE_SCIENTIST: Family = Family::new(
    "one-scientist",
    |rng, shape| ties(rng, Shape { first: 1, ..shape }),
    "A single scientist and many films: the films are counted by m, not by n.",
);

macro_rules! against_unordered_map {
    ($name:literal, $compiler:literal, $buckets:literal) => {
        Family::adversarial(
            $name,
            |rng, shape| collisions::one_bucket(rng, shape, $buckets),
            concat!(
                "Languages that are multiples of ",
                $buckets,
                " share one bucket of std::unordered_map in ",
                $compiler,
                ", so each look-up walks through thousands. Sort, use std::map, or hash with a random seed."
            ),
        )
    };
}
const GCC_6: Family = against_unordered_map!("anti-gcc6", "GCC up to 6", 126_271);
const GCC_7: Family = against_unordered_map!("anti-gcc7", "GCC 7", 107_897);
const GCC_12: Family = against_unordered_map!("anti-gcc12", "GCC 12", 85_229);
const GP_HASH_TABLE: Family = Family::adversarial(
    "anti-gp-hash",
    collisions::same_low_bits,
    "Languages that are multiples of 2^16 share one slot of gp_hash_table, or of any table that keeps a key's \
     low bits. Sort, use std::map, or hash with a random seed.",
);
const PYTHON_DICT: Family = Family::adversarial(
    "anti-dict",
    collisions::filled_probes,
    "An int is its own hash in Python, and these languages fill the slots that a dict, set or Counter tries for \
     one that is looked up again and again. Keep the keys as strings, XOR them with a random number, or sort.",
);
const QUICKSORT: Family = Family::adversarial(
    "anti-quicksort",
    largest_in_the_middle,
    "A quicksort that takes the middle element for its pivot gets the largest one every time, and is quadratic. \
     Take a random pivot, or the library's sort.",
);

/// Different languages in random order, either the smallest or from the whole range.
fn languages(rng: &mut Rng, shape: Shape, count: u32) -> Vec<u32> {
    let stride = if rng.one_in(2) { 1 } else { shape.max_value / count };
    let ascending = (0..count).map(|index| index * stride + rng.between(1, stride)).collect();
    rng.shuffled(ascending)
}

fn ties(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let shape = shape.uneven(rng);
    let all: Vec<u32> = (1..=rng.between(3, 4 + shape.last.isqrt())).collect();
    let spoken = rng.picks(shape.first, &all);
    with_films_in(rng, shape, spoken, &all)
}

fn random(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let all = rng.list(shape.first + 1, 1, shape.max_value);
    let spoken = rng.picks(shape.first, &all);
    with_films_in(rng, shape, spoken, &all)
}

fn nobody(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let (shape, half) = (shape.uneven(rng), shape.max_value / 2);
    let spoken = rng.list(shape.first, half + 2, shape.max_value);
    lists(shape, spoken, rng.list(shape.last, 1, half), rng.list(shape.last, 1, half))
}

fn readers_only(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let all = languages(rng, shape, 2 * shape.last + 2);
    let (known, unknown) = all.split_at(all.len() / 2);
    let (spoken, audio) = (rng.picks(shape.first, known), rng.picks(shape.last, unknown));
    lists(shape, spoken, audio, rng.picks(shape.last, known))
}

fn unread(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let all = languages(rng, shape, 5);
    let (common, unknown, others) = (all[0], all[1], &all[2..]);
    let mut spoken = rng.picks((shape.first - 1) / 2, &others[1..]);
    spoken.resize(shape.first as usize, common);
    let (mut audio, mut subtitles) = (rng.picks(shape.last, others), rng.picks(shape.last, &all));
    let best = rng.between(shape.last / 2, shape.last - 1) as usize;
    (audio[best], subtitles[best]) = (common, unknown);
    lists(shape, rng.shuffled(spoken), audio, subtitles)
}

fn overtaken(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let all = languages(rng, shape, 3);
    let (common, rare, unknown) = (all[0], all[1], all[2]);
    let mut spoken = vec![rare; shape.first as usize / 3];
    spoken.resize(shape.first as usize, common);
    let mut audio = rng.picks(shape.last, &[common, common, rare]);
    let mut subtitles: Vec<u32> =
        audio.iter().map(|&heard| if heard == rare { common } else { unknown }).collect();
    (audio[0], subtitles[0]) = (rare, common);
    let best = rng.between(shape.last * 2 / 3, shape.last - 1) as usize;
    (audio[best], subtitles[best]) = (common, rare);
    lists(shape, rng.shuffled(spoken), audio, subtitles)
}

fn lopsided(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let all = languages(rng, shape, 4);
    let (common, rare, unknown) = (all[0], all[1], &all[2..]);
    let mut spoken = vec![common; shape.first as usize];
    let (mut audio, mut subtitles) = (rng.picks(shape.last, unknown), vec![common; shape.last as usize]);
    let (listener, best) = (rng.place(&spoken), rng.place(&audio));
    (spoken[listener], audio[best], subtitles[best]) = (rare, rare, unknown[0]);
    lists(shape, spoken, audio, subtitles)
}

fn crowds(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let all = languages(rng, shape, 12);
    // At full size the leader has just over 2^16 speakers, and each next language two thirds of the one before.
    let rank = |rng: &mut Rng| (0..all.len() - 1).take_while(|_| !rng.one_in(3)).count();
    let spoken = (0..shape.first).map(|_| all[rank(rng)]).collect();
    with_films_in(rng, shape, spoken, &all)
}

fn reading_crowds(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let all = languages(rng, shape, 3);
    let (heard, common, rare) = (all[0], all[1], all[2]);
    // At full size the common language has just over 2^16 speakers, and the rare one under 2^15.
    let mut spoken =
        [vec![common; shape.first.div_ceil(3) as usize], vec![rare; shape.first as usize / 8]].concat();
    spoken.resize(shape.first as usize, heard);
    let mut subtitles = vec![rare; shape.last as usize];
    let best = rng.place(&subtitles);
    subtitles[best] = common;
    lists(shape, rng.shuffled(spoken), vec![heard; shape.last as usize], subtitles)
}

fn winner_at(rng: &mut Rng, shape: Shape, film: u32) -> Vec<Vec<u32>> {
    let most = shape.max_value;
    let (heard, read) = (most - 1, most);
    // Every other language has at most one speaker, so the film heard by two and read by two is the best.
    let singles = (2..).map(|below| most - below);
    let spoken = [heard, read, heard, read].into_iter().chain(singles).take(shape.first as usize).collect();
    let mut audio = rng.picks(shape.last, &[heard, heard, most - 2]);
    let mut subtitles = rng.list(shape.last, most - 3 - shape.first, most - 3);
    (audio[film as usize], subtitles[film as usize]) = (heard, read);
    lists(shape, rng.shuffled(spoken), audio, subtitles)
}

fn sorted(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let stride = shape.max_value / (3 * shape.first.max(shape.last));
    let series = |count, phase| (0..count).map(|index| (3 * index + phase) * stride).collect::<Vec<u32>>();
    let (mut spoken, mut audio) = (series(shape.first, 3), series(shape.last, 1));
    let best = rng.place(&audio);
    audio[best] = spoken[spoken.len() - 1];
    if rng.one_in(2) {
        spoken.reverse();
    }
    lists(shape, spoken, audio, series(shape.last, 2))
}

fn distinct(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let mut spoken = languages(rng, shape, shape.first + 2 * shape.last);
    let [mut audio, subtitles] = [(); 2].map(|()| spoken.split_off(spoken.len() - shape.last as usize));
    let best = rng.place(&audio);
    audio[best] = rng.pick(&spoken);
    lists(shape, spoken, audio, subtitles)
}

fn largest_in_the_middle(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let mut spoken: Vec<u32> = (1..=shape.first).collect();
    // Undoes, from the last to the first, the partitions that each move only the largest value to the end.
    (1..spoken.len()).for_each(|end| spoken.swap(end, end / 2));
    let (audio, subtitles) =
        (rng.list(shape.last, 1, 2 * shape.first), rng.list(shape.last, 1, 2 * shape.first));
    lists(shape, spoken, audio, subtitles)
}
