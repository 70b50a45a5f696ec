//! Shrinking with only a validator, on small made-up problems.

use olymp_spec::{Reaction, Spec};

use super::fake::numbers;
use crate::drafts::shrink_by_drafts;

/// `read` gives `None` for an illegal input, and else whether it fails.
fn shrunk(text: String, read: impl Fn(&[Vec<i64>]) -> Option<bool>) -> String {
    shrunk_text(text, |text| {
        let line = |line: &str| line.split(' ').map(|token| token.parse().ok()).collect::<Option<Vec<i64>>>();
        read(&text.strip_suffix('\n')?.split('\n').map(line).collect::<Option<Vec<_>>>()?)
    })
}

fn shrunk_text(mut best: String, read: impl Fn(&str) -> Option<bool>) -> String {
    assert_eq!(read(&best), Some(true));
    assert!(shrink_by_drafts(best.clone().into(), &mut |text| {
        let text = str::from_utf8(text).unwrap();
        match read(text) {
            None => Reaction::Illegal,
            Some(false) => Reaction::Passes,
            Some(true) => {
                best = text.into();
                Reaction::Fails
            }
        }
    }));
    best
}

fn joined(values: impl Iterator<Item = i64>, separator: &str) -> String {
    values.map(|value| value.to_string()).collect::<Vec<_>>().join(separator)
}

#[test]
fn a_counted_array_keeps_its_count_even_where_nothing_checks_it() {
    let text = format!("1000\n{}\n", joined((0..1000).map(|index| index * 37 % 1001 - 300), " "));
    let has_big_and_negative =
        |lines: &[Vec<i64>]| Some(lines.get(1)?.iter().any(|&v| v >= 500) && lines[1].iter().any(|&v| v < 0));
    assert_eq!(shrunk(text, has_big_and_negative), "2\n-1 500\n");
}

#[test]
fn two_counts_on_a_line_with_a_row_and_lines_of_queries() {
    let text = format!("50 30\n{}\n{} 7\n", joined(1..=50, " "), joined(1..=30, " 7\n"));
    let read = |lines: &[Vec<i64>]| {
        let [header, row, queries @ ..] = lines else { return None };
        let is_legal = *header == [row.len() as i64, queries.len() as i64]
            && queries.iter().all(|query| query.len() == 2);
        is_legal.then(|| row.contains(&33) && queries.iter().any(|query| query[0] == 20))
    };
    assert_eq!(shrunk(text, read), "1 1\n33\n20 1\n");
}

#[test]
fn a_permutation_stays_one() {
    let text = format!("100\n{}\n", joined((0..100).map(|index| index * 37 % 100 + 1), " "));
    let read = |lines: &[Vec<i64>]| {
        let mut sorted = lines.get(1)?.clone();
        sorted.sort_unstable();
        sorted.into_iter().eq(1..=lines[0][0]).then(|| !lines[1].is_sorted())
    };
    assert_eq!(shrunk(text, read), "2\n2 1\n");
}

#[test]
fn cases_strings_and_uncounted_lines() {
    let read = |text: &str| {
        let lines: Vec<&str> = text.lines().collect();
        let is_case = |case: &[&str]| case.len() == 2 && case[0].parse() == Ok(case[1].len());
        (lines[0].parse() == Ok(lines.len() / 2) && lines[1..].chunks(2).all(is_case))
            .then(|| text.contains("ba"))
    };
    assert_eq!(shrunk_text("3\n4\nabcd\n6\nxxbaxx\n2\nzz\n".into(), read), "1\n2\nba\n");
    assert_eq!(shrunk_text("one two\nthree four\nfive\n".into(), |text| Some(text.contains("ou"))), "ou\n");
}

/// Shrinks a failing input of a spec that only the validator knows, and gives the number of tokens that are left.
fn tokens_left(spec: &str, size: u64, fails: impl Fn(&str) -> bool) -> usize {
    let spec = Spec::parse(spec).unwrap();
    let inputs = (0..20).map(|seed| String::from_utf8(spec.generate(seed, size).unwrap()).unwrap());
    let longest = inputs.filter(|input| fails(input)).max_by_key(String::len).unwrap();
    let read = |text: &str| spec.validate(&mut text.as_bytes()).unwrap().is_none().then(|| fails(text));
    shrunk_text(longest, read).split_whitespace().count()
}

#[test]
fn indices_and_the_ends_of_edges_are_renumbered() {
    let has_three_equal = |text: &str| {
        let values = &numbers(text)[1..];
        values.iter().any(|value| values.iter().filter(|&other| other == value).count() >= 3)
    };
    assert_eq!(
        tokens_left("n : 2 <= n <= 99\nrepeat n - 1\n  u v\nrequire tree(n, u, v)", 40, has_three_equal),
        7
    );
    assert_eq!(tokens_left("n : 2 <= n <= 99\np[n - 1] : 1 <= p <= i", 40, has_three_equal), 4);
    let from_zero = "n : 1 <= n <= 99\np[n] : permutation(p, from 0)";
    assert_eq!(tokens_left(from_zero, 40, |text| !numbers(text)[1..].is_sorted()), 3);
}

#[test]
fn two_counts_with_the_same_value_are_told_apart() {
    let lists = "n m : 1 <= n, m <= 30\na[n] : 1 <= a <= 1e9\nb[m] : 1 <= b <= 1e9";
    assert_eq!(tokens_left(lists, olymp_spec::LARGEST_SIZE, |_| true), 4);
    let grid = "n m : 1 <= n, m <= 9\nrepeat n\n  s : s in [.#]; |s| = m";
    assert_eq!(tokens_left(grid, olymp_spec::LARGEST_SIZE, |text| text.contains("#.#")), 3);
}

#[test]
fn loose_spacing_that_the_validator_allows_does_not_stop_shrinking() {
    let read = |text: &str| Some(numbers(text)[1..].contains(&7));
    assert_eq!(shrunk_text("4 \r\n\n5  6 7 8 ".into(), read), "1\n7\n");
}

#[test]
fn any_text_shrinks_without_a_panic() {
    let choices = Spec::parse("n : 0 <= n <= 24\na[n] : 0 <= a <= 13").unwrap();
    let pieces = [
        "1",
        "2",
        "3",
        "0",
        "-",
        " ",
        " ",
        "\n",
        "\n",
        "\r\n",
        "я",
        "ab",
        "9223372036854775807",
        "-9223372036854775808",
    ];
    for seed in 0..400 {
        let chosen = numbers(str::from_utf8(&choices.generate(seed, 24).unwrap()).unwrap());
        let text: String = chosen[1..].iter().map(|&piece| pieces[piece as usize]).collect();
        let threes = text.matches('3').count();
        let small = shrunk_text(text.clone(), |text| Some(text.matches('3').count() >= threes));
        assert!(small.trim_end().len() <= text.len());
    }
}
