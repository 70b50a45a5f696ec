//! Audits the answers of the large tests. If nearly all say the same, a slow solution passes by guessing that.

use std::collections::{BTreeMap, BTreeSet};

use olymp_base::files;
use olymp_judge::Jury;

use super::lengths::input_length;
use super::weakness::Weakness;

/// A test is large if it has this many bytes, and the longest one has at most `LARGE_RATIO` times as many.
const LEAST_LARGE_BYTES: u64 = 1000;
const LARGE_RATIO: u64 = 10;
const FEWEST_LARGE_TESTS: usize = 3;
const NEARLY_ALL_PERCENT: usize = 90;
const LONGEST_TRIVIAL_WORD: usize = 20;

pub fn trivial_answers(jury: &Jury) -> Option<Weakness> {
    if jury.problem().kind.has_dialogue() {
        return None;
    }
    let all_data: BTreeSet<usize> = jury.problem().root.tests().iter().map(|test| test.data).collect();
    let length = |data: usize| input_length(jury, data);
    let longest = all_data.iter().filter_map(|&data| length(data)).max()?;
    let least = LEAST_LARGE_BYTES.max(longest / LARGE_RATIO);
    let large: Vec<usize> = all_data.into_iter().filter(|&data| length(data) >= Some(least)).collect();
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for &data in &large {
        if let Some(word) = only_word(&files::read(&jury.files(data).ok()?.answer?).ok()?) {
            *counts.entry(word).or_default() += 1;
        }
    }
    let (answer, same) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    let is_nearly_all = large.len() >= FEWEST_LARGE_TESTS && 100 * same >= NEARLY_ALL_PERCENT * large.len();
    is_nearly_all.then_some(Weakness::TrivialAnswers { answer, same, large: large.len() })
}

/// Gives the short word that is the whole answer, or the answer to every case.
fn only_word(answer: &[u8]) -> Option<String> {
    let mut words = answer.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let first = words.next().filter(|word| word.len() <= LONGEST_TRIVIAL_WORD)?;
    words.all(|word| word == first).then(|| String::from_utf8_lossy(first).into_owned())
}
