//! Inputs of about a megabyte must become tiny in few tries.

use std::cell::Cell;

use super::{assert_quick, numbers, rows};
use crate::BAG;
use crate::random::{Random, line};

#[test]
fn two_values_far_apart() {
    let mut values = numbers(&Random(1).list(200_000, 10, 99_999));
    (values[31_234], values[170_001]) = (7, 3);
    let fails = |text: &str| text.contains(" 7 ") && text.contains(" 3 ");
    let input = line([200_000]) + &line(values);
    assert_quick("n : 1 <= n <= 2e5\na[n] : 1 <= a <= 1e9", &input, fails, 5, 150);
}

#[test]
fn a_bug_that_needs_many_elements() {
    let input = line([100_000]) + &Random(2).list(100_000, 1, 999_999);
    let fails = |text: &str| text.split_whitespace().count() > 300;
    assert_quick("n : 1 <= n <= 2e5\na[n] : 1 <= a <= 1e9", &input, fails, 301, 150);
}

#[test]
fn one_case_among_many() {
    let mut random = Random(3);
    let case = |case| line([20]) + &random.list(20, 1, if case == 6789 { 999 } else { 99 });
    let input = line([10_000]) + &(0..10_000).map(case).collect::<String>();
    let spec = "t : 1 <= t <= 1e4\nrepeat t\n  n : 1 <= n <= 99\n  a[n] : 1 <= a <= 999";
    let fails = |text: &str| rows(text).iter().skip(1).flatten().any(|&value| value > 500);
    assert_quick(spec, &input, fails, 3, 100);
}

#[test]
fn a_tree_with_a_vertex_of_high_degree() {
    let input = line([100_000]) + &Random(4).edges(100_000, 0).into_iter().map(line).collect::<String>();
    let fails = |text: &str| {
        let mut ends = numbers(text).split_off(1);
        ends.sort_unstable();
        ends.windows(4).any(|ends| ends[0] == ends[3])
    };
    assert_quick("n : 2 <= n <= 1e5\nrepeat n - 1\n  u v\nrequire tree(n, u, v)", &input, fails, 9, 100);
}

#[test]
fn a_graph_with_one_heavy_edge() {
    let edges = Random(5).edges(30_000, 30_000);
    let lines =
        edges.iter().zip(0..).map(|(&[u, v], edge)| line([u, v, if edge == 40_000 { 99 } else { 5 }]));
    let input = line([30_000, edges.len() as i64]) + &lines.collect::<String>();
    let spec = "n m : 2 <= n <= 1e5; n - 1 <= m <= 2e5\nrepeat m\n  u v w : 1 <= w <= 99\n\
                require graph(n, u, v, simple, connected)";
    assert_quick(spec, &input, |text| text.contains(" 99\n"), 5, 150);
}

#[test]
fn a_grid_with_a_start_and_a_goal() {
    let mut random = Random(6);
    let mut grid: String = (0..1000).map(|_| random.word(1000, ".#")).collect();
    grid.replace_range(300_700..300_701, "S");
    grid.replace_range(650_900..650_901, "G");
    let spec = "h w : 1 <= h, w <= 1000\nrepeat h\n  row : row in [.#SG]; |row| = w\n\
                require count(row, \"S\") = 1; count(row, \"G\") = 1";
    assert_quick(spec, &format!("1000 1000\n{grid}"), |text| text.contains("##"), 5, 150);
}

#[test]
fn a_total_that_is_given_before_its_parts() {
    let list = Random(7).list(200_000, 1, 9999);
    let input = line([200_000, numbers(&list).iter().sum()]) + &list;
    let spec = "n s : 1 <= n <= 2e5\na[n] : a >= 1; sum(a) = s";
    assert_quick(
        spec,
        &input,
        |text| rows(text)[1].iter().filter(|&&value| value > 9000).count() > 2,
        5,
        200,
    );
}

#[test]
fn a_bound_that_is_given_before_the_size() {
    let input = line([90_000, 100_000]) + &Random(8).list(100_000, 1, 9999);
    let fails = |text: &str| rows(text)[0][0] > 2;
    assert_quick("k n : 1 <= k <= n <= 2e5\na[n] : a >= 1", &input, fails, 5, 30);
}

#[test]
fn a_removal_goes_with_what_it_removes() {
    let order = Random(9).permutation(20_000);
    let queries = (1..=20_000).map(|x| line([1, x])).chain(order.iter().map(|&y| line([2, y])));
    let input = line([40_000]) + &queries.collect::<String>();
    let fails = |text: &str| text.lines().skip(1).filter(|query| query.starts_with("2 ")).count() >= 2;
    assert_quick(BAG, &input, fails, 9, 100);
}

#[test]
fn a_grid_that_only_queries_name() {
    let mut random = Random(10);
    let queries = (0..20_000).map(|_| line([random.pick(1, 2), random.pick(1, 5000)]));
    let input = line([2, 5000, 20_000]) + &queries.collect::<String>();
    // Like a program that builds the whole grid, it is slow for as long as the grid is wide.
    let wide_runs = Cell::new(0);
    let fails = |text: &str| {
        let mut rows = rows(text);
        wide_runs.set(wide_runs.get() + usize::from(rows.remove(0)[1] > 1000));
        rows.sort_unstable();
        rows.chunk_by(|one, other| one == other).any(|hits| hits.len() >= 3)
    };
    let spec = "h w q : 1 <= h, w, q <= 1e6\nrepeat q\n  r c : 1 <= r <= h; 1 <= c <= w";
    assert_quick(spec, &input, fails, 9, 40);
    assert_eq!(wide_runs.get(), 1);
}

#[test]
fn lists_that_match_only_when_sorted() {
    let mut random = Random(11);
    let input = line([5000]) + &line(random.permutation(5000)) + &line(random.permutation(5000));
    let fails = |text: &str| {
        let mut rows = rows(text);
        rows.iter_mut().for_each(|row| row.sort_unstable());
        rows[1] == rows[2] && rows[1].windows(2).any(|pair| pair[0] < pair[1])
    };
    assert_quick("n : n >= 1\na[n] : a >= 1\nb[n] : b >= 1", &input, fails, 5, 40);
}
