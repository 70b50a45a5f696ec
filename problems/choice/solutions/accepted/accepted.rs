// Binary search over the LCMs of all prefixes, capped above the longest rhyme.
use std::fmt::Write;
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<u64>().unwrap());
    let groups = numbers.next().unwrap() as usize;
    let mut lcm = 1;
    let mut lcms = Vec::new();
    for friends in numbers.by_ref().take(groups) {
        if lcm <= 10_000_000 {
            lcm *= (friends + 1) / gcd(lcm, friends + 1);
        }
        lcms.push(lcm);
    }
    let mut output = String::new();
    for words in numbers.skip(1) {
        let bad = lcms.partition_point(|lcm| (words - 1) % lcm == 0);
        let answer = if bad == groups { -1 } else { bad as i64 + 1 };
        writeln!(output, "{answer}").unwrap();
    }
    print!("{output}");
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
