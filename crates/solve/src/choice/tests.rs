//! The solver against a scan of all groups.

use super::*;
use crate::field::MAX_VALUE;
use crate::testing::{Rng, all_lists, counted, cpus};

fn brute_force(friends: &[u32], words: &[u32]) -> Vec<Option<usize>> {
    words.iter().map(|words| friends.iter().position(|friends| (words - 1) % (friends + 1) != 0)).collect()
}

fn assert_exact(friends: &[u32], words: &[u32]) {
    let expected = brute_force(friends, words);
    assert_eq!(first_good_groups(friends, words).unwrap(), expected, "{friends:?}");
    let lines: String = expected
        .iter()
        .map(|group| group.map_or("-1\n".into(), |group| format!("{}\n", group + 1)))
        .collect();
    for cpu in cpus() {
        let mut output = Vec::new();
        solve_on(cpu, (counted(friends) + &counted(words)).as_bytes(), &mut output).unwrap();
        assert!(output == lines.as_bytes(), "{cpu:?} {friends:?}");
    }
}

#[test]
fn equals_brute_force_on_every_tiny_case() {
    let words: Vec<u32> = (1..=130).collect();
    (1..=4).flat_map(|length| all_lists(length, 1..7)).for_each(|friends| assert_exact(&friends, &words));
}

#[test]
fn equals_brute_force_on_long_chains() {
    let mut rng = Rng(1);
    for _ in 0..400 {
        let mut lcms = vec![1];
        while let Some(next) = rng.pick(&[2, 2, 2, 3, 3, 5, 7, 40u32]).checked_mul(lcms[lcms.len() - 1]) {
            lcms.push(next);
        }
        lcms.retain(|&lcm| lcm <= MAX_VALUE);
        let friends: Vec<u32> =
            (1..lcms.len()).flat_map(|end| [lcms[1 + rng.below(end)] - 1, lcms[end] - 1]).collect();
        let multiple = |rng: &mut Rng| {
            let lcm = rng.pick(&lcms);
            1 + lcm * rng.below(((MAX_VALUE - 1) / lcm) as usize + 1) as u32
        };
        assert_exact(&friends, &(0..300).map(|_| multiple(&mut rng)).collect::<Vec<_>>());
    }
}

#[test]
fn equals_brute_force_whatever_share_gets_past_the_first_group() {
    let mut rng = Rng(2);
    for first in [1, 2, 5, 7, 11, 23, 63, 999, 1 << 20, MAX_VALUE] {
        let friends = [vec![first; 3000], rng.values(20, 1, 30)].concat();
        assert_exact(
            &friends,
            &[rng.values(40_000, 1, MAX_VALUE), rng.values(500, 1, 3), vec![1; 200]].concat(),
        );
    }
}

#[test]
fn equals_brute_force_whatever_share_of_the_answers_has_one_digit() {
    let mut rng = Rng(4);
    for idle_groups in 0..12 {
        let friends = [vec![1; 1 + idle_groups], (1..=14).collect()].concat();
        for rare_in in [1, 5, 12, 100] {
            let mut rhyme = |_| match rng.below(rare_in) {
                0 => 1 + 5040 * rng.below(300) as u32,
                _ => 1 + rng.below(12) as u32,
            };
            assert_exact(&friends, &(0..1000).map(&mut rhyme).collect::<Vec<_>>());
        }
        assert_exact(&friends, &[5041; 200]);
    }
}

#[test]
fn answers_of_seven_and_eight_digits_are_printed_whole() {
    for idle_groups in [9_999_990, 10_000_000] {
        let mut chain = Chain::new();
        chain.add_groups(&vec![1; idle_groups]);
        chain.add_groups(&[3, 7, 15]);
        let words: Vec<u32> = (0..640).map(|rhyme| 2 * rhyme + 1).collect();
        let line = |&words: &u32| match (words - 1).trailing_zeros() as usize {
            twos @ 1..=3 => format!("{}\n", idle_groups + twos),
            _ => "-1\n".into(),
        };
        for cpu in cpus() {
            let mut output = Vec::new();
            let mut printer = Printer::new(&chain, &mut output);
            printer.answer(cpu, &chain, &words);
            printer.flush().unwrap();
            assert_eq!(output, words.iter().map(line).collect::<String>().as_bytes(), "{cpu:?}");
        }
    }
}

#[test]
fn the_longest_chain_reaches_the_largest_values() {
    let friends: Vec<u32> = (1..=31).map(|power| (1 << power) - 1).collect();
    let words: Vec<u32> = (0..31).map(|power| (1 << power) + 1).chain([1, MAX_VALUE]).collect();
    assert_exact(&friends, &words.repeat(3));
}

#[test]
fn slices_are_held_to_the_limits() {
    let message = |friends, words| first_good_groups(friends, words).unwrap_err().to_string();
    assert_eq!(message(&[], &[1]), "N: found `0`, expected a whole number from 1 to 100000000");
    assert_eq!(message(&[1], &[5, 0]), "B_2: found `0`, expected a whole number from 1 to 2147483647");
    assert!(message(&[u32::MAX], &[1]).starts_with("A_1: found `4294967295`"));
}

#[test]
fn a_failed_write_is_an_error() {
    let mut full = [0; 2];
    assert!(matches!(solve("1 1 2 1 1".as_bytes(), &mut full[..]), Err(Error::Write(_))));
}
