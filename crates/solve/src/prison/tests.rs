//! The solver against a comparison of whole sequences.

use super::*;
use crate::field::MAX_VALUE;
use crate::testing::{Rng, all_lists, counted, cpus};

fn brute_force(disk: &[u32]) -> usize {
    let n = disk.len();
    let left = |press: usize| {
        (0..n)
            .map(move |step| (disk[press] as usize + step) % n)
            .filter(move |&at| at != press)
            .map(|at| disk[at])
    };
    (0..n).min_by(|&ours, &theirs| left(ours).cmp(left(theirs))).unwrap()
}

fn word(rng: &mut Rng, length: usize) -> Vec<u32> {
    let period = 1 + rng.below(12);
    let pattern = rng.values(period, 0, 1);
    let golden = |i: usize| (i as f64 * 0.618_033_988_749_895) as u32;
    let mut word: Vec<u32> = match rng.below(5) {
        0 => vec![0; length],
        1 => (0..length).map(|i| i.count_ones() % 2).collect(),
        2 => (0..length).map(|i| golden(i + 1) - golden(i)).collect(),
        _ => (0..length).map(|i| pattern[i % period]).collect(),
    };
    for _ in 0..rng.below(4) {
        word[rng.below(length)] = rng.below(3) as u32;
    }
    word
}

#[test]
fn equals_brute_force_on_every_array_up_to_seven() {
    for disk in (1..=7).flat_map(|n| all_lists(n, 0..n as u32)) {
        assert_eq!(best_press(&disk).unwrap(), brute_force(&disk), "{disk:?}");
    }
}

#[test]
fn equals_brute_force_on_shared_prefixes() {
    let mut rng = Rng(4);
    for _ in 0..6000 {
        let length = 1 + rng.pick(&[10, 60, 400]) * rng.below(100) / 99;
        let mut disk = word(&mut rng, length);
        let named = rng.pick(&[0, 3, length]);
        let n = (length + named) as u32;
        match rng.below(4) {
            0 => disk.extend(0..named as u32),
            _ => disk.extend(rng.values(named, 0, n - 1)),
        }
        disk.rotate_left(rng.below(2) * rng.below(length));
        match rng.below(6) {
            0 => disk.iter_mut().for_each(|number| *number += n * (MAX_VALUE / n - 3)),
            1 => disk.iter_mut().for_each(|number| *number = (*number + n / 2) % n),
            2 => disk.iter_mut().for_each(|number| *number = (n - 1).saturating_sub(*number)),
            3 => disk[rng.below(length)] += n,
            _ => {}
        }
        let expected = brute_force(&disk);
        for cpu in cpus() {
            assert_eq!(search(cpu, &mut disk.repeat(2)).unwrap(), expected, "{cpu:?} {disk:?}");
        }
        let mut output = Vec::new();
        solve(counted(&disk).as_bytes(), &mut output).unwrap();
        assert_eq!(output, format!("{}\n", expected + 1).as_bytes());
    }
}

#[test]
fn equals_brute_force_on_repetitions_of_similar_lengths() {
    let mut rng = Rng(11);
    for _ in 0..3000 {
        let (period, mut disk) = (1 + rng.below(3), Vec::new());
        let (pattern, length) = (rng.values(period, 1, 3), 6 + rng.below(40));
        while disk.len() < 150 {
            disk.extend(pattern.iter().cycle().take(length + rng.below(3)));
            disk.push(rng.pick(&[0, 4, 4, disk.len() as u32 - 5]));
        }
        let (named, last) = (rng.pick(&[70, 400]), disk.len() as u32 - 1);
        disk.extend(rng.values(named, 0, last));
        let expected = brute_force(&disk);
        for cpu in cpus() {
            assert_eq!(search(cpu, &mut disk.repeat(2)).unwrap(), expected, "{cpu:?} {disk:?}");
        }
    }
}

#[test]
fn remembered_comparisons_equal_direct_ones() {
    let mut rng = Rng(5);
    for cpu in cpus().repeat(300) {
        let n = 2 + rng.below(300);
        let disk = word(&mut rng, n);
        let (twice, mut prefixes) = (disk.repeat(2), Prefixes::new(&disk).unwrap());
        for _ in 0..400 {
            let x = rng.below(2 * n);
            let y = (x + rng.pick(&[4, 40, n]) * rng.below(100) / 99) % (2 * n);
            let length = (2 * n - x.max(y)).min(rng.below(2 * n));
            let order = twice[x..][..length].cmp(&twice[y..][..length]);
            assert_eq!(prefixes.compare(cpu, x, y, length), order.is_ne().then_some(order.is_lt()));
        }
    }
}

#[test]
fn the_worked_example_fixes_the_direction() {
    assert_eq!(best_press(&[4, 3, 1, 2, 1, 8]).unwrap(), 3);
}

#[test]
fn a_disk_that_outgrows_its_room_stays_whole() {
    let disk = Rng(6).values(150_000, 0, 149_999);
    let mut output = Vec::new();
    solve(counted(&disk).as_bytes(), &mut output).unwrap();
    assert_eq!(output, format!("{}\n", brute_force(&disk) + 1).as_bytes());
}
