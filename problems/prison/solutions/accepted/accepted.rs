// Finds where two presses first differ by binary search over hashes modulo 2^61 - 1.
use std::io::Read;

const MOD: u64 = (1 << 61) - 1;
const BASE: u64 = 1_000_000_007_000_003;

fn times(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    ((product >> 61) as u64 + (product as u64 & MOD)) % MOD
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let twice = numbers.collect::<Vec<_>>().repeat(2);
    let (mut prefix, mut power) = (vec![0], vec![1]);
    for (i, &number) in twice.iter().enumerate() {
        prefix.push((times(prefix[i], BASE) + number as u64 + 1) % MOD);
        power.push(times(power[i], BASE));
    }
    let hash =
        |from: usize, length: usize| (prefix[from + length] + MOD - times(prefix[from], power[length])) % MOD;
    let gap = |press: usize| (press + n - twice[press]) % n;
    let best = (0..n).min_by(|&p, &q| {
        let cuts = [0, gap(p).min(gap(q)), gap(p).max(gap(q)), n - 1];
        for part in cuts.windows(2) {
            let [x, y] = [p, q].map(|press| twice[press] + part[0] + usize::from(part[0] >= gap(press)));
            let (mut low, mut high) = (0, part[1] - part[0]);
            if hash(x, high) == hash(y, high) {
                continue;
            }
            while twice[x + low] == twice[y + low] {
                let middle = (low + high + 1) / 2;
                if hash(x, middle) == hash(y, middle) {
                    low = middle;
                } else {
                    high = middle - 1;
                }
            }
            return twice[x + low].cmp(&twice[y + low]);
        }
        std::cmp::Ordering::Equal
    });
    println!("{}", best.unwrap() + 1);
}
