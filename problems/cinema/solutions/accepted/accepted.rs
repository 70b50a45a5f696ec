// Counts in a HashMap, whose hash has a random seed, and compares (listeners, readers) pairs.
use std::collections::HashMap;
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<usize>().unwrap());
    let scientists = numbers.next().unwrap();
    let mut speakers = HashMap::new();
    for language in numbers.by_ref().take(scientists) {
        *speakers.entry(language).or_insert(0) += 1;
    }
    let films = numbers.next().unwrap();
    let counts: Vec<u32> = numbers.map(|language| speakers.get(&language).copied().unwrap_or(0)).collect();
    let best = (0..films).max_by_key(|&film| (counts[film], counts[films + film]));
    println!("{}", best.unwrap() + 1);
}
