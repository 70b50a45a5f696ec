//! The solver against plain counting.

use std::cmp::Reverse;

use super::*;
use crate::field::MAX_VALUE;
use crate::testing::{Rng, all_lists, counted, cpus, line};

fn brute_force(spoken: &[u32], audio: &[u32], subtitles: &[u32]) -> usize {
    let mut sorted = spoken.to_vec();
    sorted.sort_unstable();
    let speakers =
        |language| sorted.partition_point(|&s| s <= language) - sorted.partition_point(|&s| s < language);
    (0..audio.len()).min_by_key(|&film| Reverse((speakers(audio[film]), speakers(subtitles[film])))).unwrap()
}

fn solve_in_batches(mut census: Census, size: usize, [spoken, audio, subtitles]: [&[u32]; 3]) -> usize {
    spoken.chunks(size).for_each(|batch| census.add(batch).unwrap());
    let mut vote = Vote::new(census);
    subtitles.chunks(size + 7).for_each(|batch| vote.take(audio, batch));
    vote.best_film
}

#[test]
fn equals_brute_force_on_every_tiny_case() {
    for spoken in (1..=3).flat_map(|length| all_lists(length, 1..4)) {
        for films in (1..=3).flat_map(|length| all_lists(2 * length, 1..4)) {
            let (audio, subtitles) = films.split_at(films.len() / 2);
            assert_eq!(best_film(&spoken, audio, subtitles).unwrap(), brute_force(&spoken, audio, subtitles));
        }
    }
}

#[test]
fn equals_brute_force_through_growth_overflow_and_pruning() {
    let mut rng = Rng(3);
    for _ in 0..500 {
        let [scientists, films, languages] =
            [(); 3].map(|()| 1 + rng.pick(&[3, 70, 900, 5000]) * rng.below(100) / 99);
        let pool = if rng.below(2) == 0 {
            rng.values(languages, 1, MAX_VALUE)
        } else {
            (1..=languages as u32).collect()
        };
        let mut draw = |count| (0..count).map(|_| rng.pick(&pool)).collect::<Vec<_>>();
        let (spoken, audio, subtitles) = (draw(scientists), draw(films), draw(films));
        let expected = brute_force(&spoken, &audio, &subtitles);
        // The key of ones hardly mixes, so small languages all meet in one bucket.
        for key in [[0, 1, 1], [(); 3].map(|()| rng.below(u32::MAX as usize) as u32)] {
            for cpu in cpus() {
                let (census, size) =
                    (Census::new(cpu, scientists, key).unwrap(), rng.pick(&[1, 50, 64, 700]));
                assert_eq!(solve_in_batches(census, size, [&spoken, &audio, &subtitles]), expected);
            }
        }
        let mut output = Vec::new();
        solve((counted(&spoken) + &counted(&audio) + &line(&subtitles)).as_bytes(), &mut output).unwrap();
        assert_eq!(output, format!("{}\n", expected + 1).as_bytes());
    }
}

#[test]
fn counts_stay_exact_when_they_outgrow_their_slots() {
    let spoken: Vec<u32> = (1..=300).flat_map(|language| vec![language; language as usize]).collect();
    let languages: Vec<u32> = (1..=300).collect();
    for cpu in cpus() {
        let mut census = Census::new(cpu, spoken.len(), [7, 0x9e37_79b1, 0x85eb_ca6b]).unwrap();
        spoken.chunks(100).for_each(|batch| census.add(batch).unwrap());
        census.close();
        assert_eq!(census.count(&languages, 0), (&languages[..], 300));
    }
}

#[test]
fn counts_equal_plain_ones_beside_a_dominant_language() {
    let mut rng = Rng(10);
    for cpu in cpus().repeat(100) {
        let (share, languages) = (rng.pick(&[1, 3, 5, 9]), rng.pick(&[2, 40, 900]));
        let mut language = |_| if rng.below(10) < share { 7 } else { 1 + rng.below(languages) as u32 };
        let spoken: Vec<u32> = (0..3000).map(&mut language).collect();
        let key = [(); 3].map(|()| rng.below(u32::MAX as usize) as u32);
        let mut census = Census::new(cpu, spoken.len(), key).unwrap();
        spoken.chunks(rng.pick(&[64, 65, 700])).for_each(|batch| census.add(batch).unwrap());
        census.close();
        let mut plain = vec![0; 1000];
        spoken.iter().for_each(|&language| plain[language as usize] += 1);
        let all: Vec<u32> = (0..1000).collect();
        assert_eq!(census.count(&all, 0), (&plain[..], *plain.iter().max().unwrap()));
    }
}

#[test]
fn a_film_that_cannot_be_beaten_does_not_end_the_checking() {
    let films = |last: &str| format!("2\n1 2\n9000\n{}\n{}{last}\n", "1 ".repeat(9000), "2 ".repeat(8999));
    let mut output = Vec::new();
    solve(films("2").as_bytes(), &mut output).unwrap();
    assert_eq!(output, b"1\n");
    assert!(solve(films("0").as_bytes(), &mut output).unwrap_err().to_string().contains("c_9000: found `0`"));
}

#[test]
fn each_call_draws_another_key() {
    assert_ne!(census::random_key(), census::random_key());
}

#[test]
fn both_lists_of_films_must_be_equally_long() {
    let message = |audio, subtitles| best_film(&[1], audio, subtitles).unwrap_err().to_string();
    assert!(message(&[1, 2], &[3]).starts_with("c_2: found the end of the list"));
    assert_eq!(message(&[1], &[2, 3]), "after c_1: found `3`, expected the end of the input");
}
