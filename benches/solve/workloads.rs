//! Inputs at the statements' largest sizes.

type Workload = (&'static str, fn(&mut Rng) -> String);

const N: u32 = 200_000;
const BILLION: u32 = 1_000_000_000;

pub const ALL: &[Workload] = &[
    ("choice-random", |rng| choice_up_to(rng, 10_000_000, 10_000_000)),
    ("choice-small-circles", |rng| choice_up_to(rng, 60, 10_000_000)),
    ("choice-small-values", |rng| choice_up_to(rng, 9, 99)),
    ("choice-largest", |_| choice(&vec![10_000_000; 100_000], &vec![10_000_000; 1_000_000])),
    ("choice-ones", |_| choice(&vec![1; 100_000], &vec![1; 1_000_000])),
    ("choice-counting", |_| choice(&(1..=100_000).collect::<Vec<_>>(), &(1..=1_000_000).collect::<Vec<_>>())),
    ("choice-chain", |rng| {
        let friends: Vec<u32> =
            (0..100_000u32).map(|index| (2 << index.saturating_sub(99_977)) - 1).collect();
        let rhyme = |depth: u32| (rng.between(0, 9_999_999 >> depth) << depth) + 1;
        choice(&friends, &Rng(2).draw(1_000_000, 0, 23).into_iter().map(rhyme).collect::<Vec<_>>())
    }),
    ("cinema-random", |rng| {
        let spoken = rng.draw(N, 1, BILLION);
        let mut language = |_| match rng.between(0, 1) {
            0 => spoken[rng.between(0, N - 1) as usize],
            _ => rng.between(1, BILLION),
        };
        cinema(&spoken, (0..N).map(&mut language).collect(), (0..N).map(&mut language).collect())
    }),
    ("cinema-ties", |rng| {
        let spoken: Vec<u32> =
            (0..N).map(|index| 100_000_000 + index * 4500 + rng.between(0, 4499)).collect();
        cinema(&rng.shuffled(spoken.clone()), rng.shuffled(spoken.clone()), rng.shuffled(spoken))
    }),
    ("cinema-dense", |rng| cinema_up_to(rng, N)),
    ("cinema-few", |rng| cinema_up_to(rng, 1000)),
    ("cinema-hundred", |rng| cinema_up_to(rng, 100)),
    ("cinema-sorted", |rng| {
        let mut spoken = rng.draw(N, 1, 500);
        spoken.sort_unstable();
        cinema(&spoken, spoken.clone(), rng.draw(N, 1, 500))
    }),
    ("cinema-dominant", |rng| {
        let mut draw = || -> Vec<u32> {
            (0..N).map(|_| if rng.between(0, 1) == 0 { 7 } else { rng.between(1, BILLION) }).collect()
        };
        cinema(&draw(), draw(), draw())
    }),
    ("cinema-skewed", |rng| {
        let mut language = |_| {
            let rarity = rng.between(0, 29);
            rng.between(1, 1 << rarity)
        };
        let mut draw = || (0..N).map(&mut language).collect::<Vec<_>>();
        cinema(&draw(), draw(), draw())
    }),
    ("cinema-even", |rng| {
        let mut draw = || rng.shuffled((0..N).map(|index| 1 + index % 100).collect());
        cinema(&draw(), draw(), draw())
    }),
    ("cinema-two", |rng| cinema_up_to(rng, 2)),
    ("cinema-one", |_| {
        cinema(&[BILLION; N as usize], vec![BILLION; N as usize], vec![BILLION - 1; N as usize])
    }),
    ("prison-random", |rng| counted(&rng.draw(N, 0, N - 1))),
    ("prison-binary", |rng| {
        counted(&(0..N).map(|_| u32::from(rng.between(0, 9999) == 0)).collect::<Vec<_>>())
    }),
    ("prison-run", |rng| shared_prefix(rng, |_| 0)),
    ("prison-periodic", |rng| shared_prefix(rng, |index| index % 3 / 2)),
    ("prison-thue-morse", |rng| shared_prefix(rng, |index| index.count_ones() % 2)),
    ("prison-fibonacci", |rng| shared_prefix(rng, fibonacci)),
    ("prison-nested", |rng| shared_prefix(rng, nested)),
    ("prison-long-period", |rng| shared_prefix(rng, |index| Rng((index % 1000).into()).between(0, 1))),
    ("prison-broken-runs", |rng| {
        shared_prefix(rng, |index| u32::from(Rng(index.into()).between(0, 99) == 0))
    }),
    ("prison-run-ascending", |_| named_starts(|_| 0, 0..N / 2)),
    ("prison-periodic-descending", |_| named_starts(|index| index % 7 / 6, (0..N / 2).rev())),
    ("prison-fibonacci-ascending", |_| named_starts(fibonacci, 0..N / 2)),
    ("prison-run-sparse", |rng| named_starts(|_| 0, rng.draw(N / 2, 0, N / 2 - 1))),
    ("prison-run-last", |rng| {
        counted(&[rng.shuffled((N / 2..N).collect()), vec![0; N as usize / 2]].concat())
    }),
    ("prison-noise", |rng| shared_prefix(rng, |index| Rng(index.into()).between(0, 1))),
    ("prison-identity", |_| counted(&(0..N).collect::<Vec<_>>())),
    ("prison-digits", |rng| counted(&rng.draw(N, 0, 9))),
];

pub struct Rng(pub u64);

impl Rng {
    fn between(&mut self, low: u32, high: u32) -> u32 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let wide = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        low + ((wide as u64 ^ (wide >> 64) as u64) % u64::from(high - low + 1)) as u32
    }

    fn draw(&mut self, count: u32, low: u32, high: u32) -> Vec<u32> {
        (0..count).map(|_| self.between(low, high)).collect()
    }

    fn shuffled(&mut self, mut values: Vec<u32>) -> Vec<u32> {
        (1..values.len()).for_each(|last| values.swap(last, self.between(0, last as u32) as usize));
        values
    }
}

fn joined(values: &[u32], separator: &str) -> String {
    values.iter().map(u32::to_string).collect::<Vec<_>>().join(separator) + "\n"
}

fn counted(values: &[u32]) -> String {
    format!("{}\n{}", values.len(), joined(values, " "))
}

fn choice(friends: &[u32], words: &[u32]) -> String {
    format!("{}{}\n{}", counted(friends), words.len(), joined(words, "\n"))
}

fn choice_up_to(rng: &mut Rng, friends: u32, words: u32) -> String {
    choice(&rng.draw(100_000, 1, friends), &rng.draw(1_000_000, 1, words))
}

fn cinema(spoken: &[u32], audio: Vec<u32>, subtitles: Vec<u32>) -> String {
    let differing: Vec<u32> =
        audio.iter().zip(subtitles).map(|(&b, c)| if b == c { b % BILLION + 1 } else { c }).collect();
    counted(spoken) + &counted(&audio) + &joined(&differing, " ")
}

fn cinema_up_to(rng: &mut Rng, languages: u32) -> String {
    cinema(&rng.draw(N, 1, languages), rng.draw(N, 1, languages), rng.draw(N, 1, languages))
}

/// Half the disk is `word`; the other half names every start inside it, in random order.
fn shared_prefix(rng: &mut Rng, word: fn(u32) -> u32) -> String {
    named_starts(word, rng.shuffled((0..N / 2).collect()))
}

fn named_starts(word: fn(u32) -> u32, starts: impl IntoIterator<Item = u32>) -> String {
    counted(&(0..N / 2).map(word).chain(starts).collect::<Vec<_>>())
}

/// A letter of the Fibonacci word, which repeats itself at every scale and has no period.
fn fibonacci(index: u32) -> u32 {
    let steps = |index: u32| (f64::from(index) * 0.381_966_011_250_105) as u32;
    steps(index + 2) - steps(index + 1)
}

/// Periods within periods: each of 5, 25, 125 and so on holds for four turns and is then broken.
fn nested(index: u32) -> u32 {
    (1..8).take_while(|&level| (index + 1).is_multiple_of(5u32.pow(level))).count() as u32
}
