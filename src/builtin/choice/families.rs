//! Tests of choice. They are drawn up as circles (A + 1) and steps (B − 1): a group is bad if its circle
//! divides the steps.

use crate::builtin::generate::{Family, Rng, Shape};

pub const ALL: &[Family] =
    &[TINY, RANDOM, CHAIN, POWERS, REPEATS, ONE_WORD, DIVISORS, LARGEST, ONE_GROUP, WRAP_32, WRAP_64];

const TINY: Family = Family::new(
    "tiny",
    tiny,
    "Small circles and short rhymes. The circle has A + 1 people, and the last word is B - 1 steps from the \
     organiser.",
);
const RANDOM: Family = Family::new(
    "random",
    random,
    "Values from the whole range. A million rhymes need fast input and output: do not flush after each line.",
);
const CHAIN: Family = Family::new(
    "chain",
    chain,
    "The circles' common multiple grows now and then, and rhymes stop at every such group. The first good \
     group is wanted, not the smallest.",
);
const POWERS: Family = Family::new(
    "powers",
    powers,
    "The last circles are 2, 4, 8 and so on, the most groups that can matter. Keep every group that raises the \
     LCM until it exceeds the longest rhyme.",
);
const REPEATS: Family = Family::new(
    "repeats",
    repeats,
    "Only the last group can be good, and the rhymes differ, so a scan of all groups takes N * Q steps even \
     with a cache.",
);
const ONE_WORD: Family = Family::new(
    "one-word",
    one_word,
    "Most rhymes have one word, which the organiser gets in every circle: the answer is -1, and a scan visits \
     all groups to see it.",
);
const DIVISORS: Family = Family::new(
    "divisors",
    divisors,
    "B - 1 has hundreds of divisors, and each is a circle, so a scan of the distinct sizes is too slow. Only a \
     group that raises the LCM of those before it can be an answer.",
);
const LARGEST: Family = Family::new(
    "largest",
    largest,
    "Values at the limit. A circle can be one larger than the largest A, and an LCM just under the limit still \
     divides a rhyme.",
);
const ONE_GROUP: Family =
    Family::new("one-group", one_group, "A single group, good for some rhymes and bad for the others.");
const WRAP_32: Family = Family::adversarial(
    "lcm-32",
    |rng, shape| wrapping(rng, shape, 1 << 16, &[65_537]),
    "An LCM overflows 32 bits and wraps to a divisor of B - 1. Multiply in 64 bits, and stop once the LCM \
     exceeds the longest rhyme.",
);
const WRAP_64: Family = Family::adversarial(
    "lcm-64",
    // The odd circles multiply to 2^46 + 1.
    |rng, shape| wrapping(rng, shape, 1 << 18, &[5, 277, 1013, 1657, 30_269]),
    "An LCM overflows 64 bits and wraps to a divisor of B - 1. Stop once the LCM exceeds the longest rhyme.",
);

/// The numbers with the most divisors below each power of ten.
const RICH_IN_DIVISORS: [u32; 7] = [6, 60, 840, 7560, 83_160, 720_720, 8_648_640];

fn lists(shape: Shape, circles: Vec<u32>, steps: Vec<u32>) -> Vec<Vec<u32>> {
    let friends = circles.into_iter().map(|circle| (circle - 1).clamp(1, shape.max_value)).collect();
    vec![friends, steps.into_iter().map(|steps| (steps + 1).min(shape.max_value)).collect()]
}

/// Rhymes that end on the organiser in a circle of one of these sizes. They have one word only if they must.
fn multiples(rng: &mut Rng, shape: Shape, circles: &[u32]) -> Vec<u32> {
    let steps = |_| {
        let circle = rng.pick(circles);
        let most = (shape.max_value - 1) / circle;
        circle * rng.between(most.min(1), most)
    };
    (0..shape.last).map(steps).collect()
}

fn tiny(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let (shape, largest) = (shape.uneven(rng), rng.between(3, 7));
    let longest = rng.pick(&[6, 12, 60]);
    lists(shape, rng.list(shape.first, 2, largest), rng.list(shape.last, 0, longest))
}

fn random(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    vec![rng.list(shape.first, 1, shape.max_value), rng.list(shape.last, 1, shape.max_value)]
}

fn chain(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let (mut circles, mut lcms, mut factors, mut lcm) = (Vec::new(), vec![1], Vec::new(), 1);
    let odds = (shape.first / (shape.max_value.ilog2() / 2 + 2)).max(2);
    for _ in 0..shape.first {
        if lcm < shape.max_value && (factors.is_empty() || rng.one_in(odds)) {
            let prime = rng.pick(&[2, 2, 2, 3, 3, 5, 7, 11]);
            factors.push(prime);
            lcm *= prime;
            lcms.push(lcm);
            circles.push(factors.iter().filter(|&&factor| factor == prime).product());
        } else {
            let divisor: u32 = factors.iter().map(|&factor| if rng.one_in(2) { factor } else { 1 }).product();
            circles.push(if divisor == 1 { factors[0] } else { divisor });
        }
    }
    let steps = multiples(rng, shape, &lcms);
    lists(shape, circles, steps)
}

fn powers(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let depth = shape.first.min(shape.max_value.ilog2());
    let mut circles: Vec<u32> =
        (0..shape.first).map(|index| 2 << index.saturating_sub(shape.first - depth)).collect();
    if shape.first > depth {
        circles.remove(0);
        circles.push(3);
    }
    let steps = multiples(rng, shape, &(0..=depth).map(|power| 1 << power).collect::<Vec<_>>());
    lists(shape, circles, steps)
}

fn repeats(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    // No circle is their LCM, so dropping those that divide an earlier one does not thin them out.
    let mut circles = rng.picks(shape.first - 1, &[2, 3]);
    circles.push(rng.pick(&[4, 5, 9]));
    let steps = multiples(rng, shape, &[6]);
    lists(shape, circles, steps)
}

fn one_word(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let words = |_| if rng.one_in(20) { rng.between(1, shape.max_value) } else { 1 };
    let words = (0..shape.last).map(words).collect();
    vec![rng.list(shape.first, 1, shape.max_value), words]
}

fn divisors(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let rich = RICH_IN_DIVISORS.into_iter().rfind(|&rich| rich < shape.max_value).unwrap_or(2);
    let small = (2..=rich.isqrt()).filter(|&divisor| rich.is_multiple_of(divisor));
    let mut all: Vec<u32> = small.flat_map(|divisor| [divisor, rich / divisor]).chain([rich]).collect();
    all.sort_unstable();
    let mut circles: Vec<u32> = all.iter().copied().cycle().take(shape.first as usize).collect();
    circles[shape.first as usize - 1] = 17;
    let steps = (0..shape.last).map(|_| if rng.one_in(100) { rng.pick(&all) } else { rich }).collect();
    lists(shape, circles, steps)
}

fn largest(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let most = shape.max_value;
    let mut circles = vec![most - 1; shape.first.div_ceil(2) as usize];
    circles.extend(rng.list(shape.first / 2, most - 1, most + 1));
    lists(shape, circles, rng.list(shape.last, most.saturating_sub(3), most - 1))
}

fn one_group(rng: &mut Rng, shape: Shape) -> Vec<Vec<u32>> {
    let circle = rng.between(2, shape.last + 1).min(shape.max_value);
    lists(shape, vec![circle], multiples(rng, shape, &[1, circle]))
}

/// The LCM of `power` and the `odd` circles wraps around to `power`.
fn wrapping(rng: &mut Rng, shape: Shape, power: u32, odd: &[u32]) -> Vec<Vec<u32>> {
    let power = power.min(1 << shape.max_value.ilog2());
    let circles = [power].into_iter().chain(odd.iter().copied()).chain(std::iter::repeat(power));
    lists(shape, circles.take(shape.first as usize).collect(), multiples(rng, shape, &[power, power, 1]))
}
