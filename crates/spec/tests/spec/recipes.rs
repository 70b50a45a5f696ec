//! Recipes keep their pattern at every size, and random ones reach rare values without being mostly rare.

use std::cmp::Ordering;
use std::collections::HashSet;

use olymp_spec::{Dictionary, GivenEdge, LARGEST_SIZE, Recipe, Spec};

use crate::parsed;

const LIST: &str = "n : 1 <= n <= 1e5\na[n] : 1 <= a <= 1e9";

fn text(spec: &Spec, recipe: &Recipe, size: u64) -> String {
    String::from_utf8(spec.generate_from(recipe, size).unwrap()).unwrap()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn inputs(spec: &str, dictionary: &Dictionary, size: u64, count: u64) -> Vec<String> {
    let spec = parsed(spec);
    (0..count).map(|seed| text(&spec, &Recipe::random(seed, dictionary), size)).collect()
}

fn of_numbers(numbers: &[i64]) -> Dictionary {
    Dictionary { numbers: numbers.into(), words: [].into() }
}

#[test]
fn a_recipe_has_the_same_pattern_at_every_size() {
    let spec = parsed("n : 1 <= n <= 1600\na[n] : 1 <= a <= 1e9");
    // In percent, how often a value is below the next one, and how often above it.
    let steps = |recipe: &Recipe, length: i64| {
        let list =
            numbers(&text(&spec, &recipe.clone().with_numbers("n", move |_| Some(vec![length])), 1600));
        let count = |order| list[1..].windows(2).filter(|pair| pair[0].cmp(&pair[1]) == order).count();
        [Ordering::Less, Ordering::Greater].map(|order| 100 * count(order) as i64 / length)
    };
    let mut patterns = HashSet::new();
    for seed in 0..100 {
        let recipe = Recipe::random(seed, &Dictionary::default()).varied(seed);
        let (small, large) = (steps(&recipe, 400), steps(&recipe, 1600));
        assert!((0..2).all(|side| (small[side] - large[side]).abs() <= 20), "{seed}: {small:?} {large:?}");
        patterns.insert(large.map(|percent| (percent + 25) / 50));
    }
    assert!([[0, 0], [1, 1], [2, 0], [0, 2]].iter().all(|pattern| patterns.contains(pattern)));
}

#[test]
fn one_change_to_a_falling_list_can_put_the_least_value_first() {
    let spec = parsed(LIST);
    let falling = spec.limit_recipes(1).into_iter().find(|recipe| recipe.name() == "falling values").unwrap();
    let lists: Vec<Vec<i64>> =
        (0..600).map(|seed| numbers(&text(&spec, &falling.varied(seed), 20))[1..].to_vec()).collect();
    assert!(
        lists.iter().any(|list| list.len() == 20 && list[0] == 1 && list[1..].is_sorted_by(|a, b| a > b))
    );
    let before = &numbers(&text(&spec, &falling, 20))[1..];
    assert!(lists.iter().filter(|list| *list == before).count() < 60);
}

#[test]
fn known_numbers_become_values_counts_distances_and_totals() {
    let dictionary = of_numbers(&[0, 1, 2, 50, 777_777_779]);
    let lists: Vec<Vec<i64>> = inputs(LIST, &dictionary, 70, 4000).iter().map(|it| numbers(it)).collect();
    let has = |test: &dyn Fn(&[i64]) -> bool| lists.iter().any(|list| test(&list[1..]));
    assert!((777_777_778..=777_777_780).all(|number| has(&|list| list.contains(&number))));
    assert!(
        lists.iter().filter(|list| list[0] == 51).count()
            > 2 * lists.iter().filter(|list| list[0] == 41).count()
    );
    assert!(has(
        &|list| list.len() > 9 && list.iter().all(|&value| value % 50 == 0 && value != 1_000_000_000)
    ));
    assert!(has(&|list| list.len() > 9 && list.iter().sum::<i64>() == 777_777_779));
    let is_only_repeat = |list: &[i64], distance: usize| {
        list.get(distance) == list.first() && list.iter().collect::<HashSet<_>>().len() + 1 == list.len()
    };
    assert!(has(&|list| list.len() > 55 && (50..=52).any(|distance| is_only_repeat(list, distance))));
    let plain = lists.iter().filter(|list| list.iter().all(|value| (value - 777_777_779).abs() > 1));
    assert!(plain.count() > 3400);
}

#[test]
fn known_words_come_whole_overlapping_and_changed() {
    let dictionary = Dictionary { numbers: [].into(), words: [b"onion".to_vec(), b"%d\n".to_vec()].into() };
    let words = inputs("s : s in [a-z]; 1 <= |s| <= 100", &dictionary, 12, 1000);
    assert!(words.contains(&"onion\n".to_string()));
    for part in ["onionion", "oniononion", "onaon"] {
        assert!(words.iter().any(|word| word.contains(part)), "{part}");
    }
}

#[test]
fn special_numbers_come_at_every_scale() {
    let found = inputs("n : 1 <= n <= 1e12", &Dictionary::default(), 5, 20_000);
    let found: HashSet<i64> = found.iter().map(|text| numbers(text)[0]).collect();
    let (factorial, fibonacci, most_divisors) = (87_178_291_200, 956_722_026_041, 963_761_198_400);
    let primes = [999_999_999_989, 999_983 * 999_983, 1_000_000_007];
    for number in
        [factorial, fibonacci, most_divisors, (1 << 31) - 1, 1 << 32, 111_111_111_111].iter().chain(&primes)
    {
        assert!(found.contains(number), "{number}");
    }
    assert!((1..1000).any(|k| k > 5 && found.contains(&((6 * k + 1) * (12 * k + 1) * (18 * k + 1)))));
    for digits in 8..12 {
        let is_below_square = |&number: &i64| (number + 1).isqrt().pow(2) == number + 1;
        assert!(
            found.iter().filter(|number| number.ilog10() == digits).filter(|it| is_below_square(it)).count()
                > 1
        );
    }
}

#[test]
fn numbers_and_lists_follow_earlier_ones() {
    let pairs = inputs("x y : 1 <= x, y <= 1e18", &of_numbers(&[123_456_789_012]), 5, 20_000);
    let pairs: Vec<Vec<i64>> = pairs.iter().map(|text| numbers(text)).collect();
    let links: [fn(i64) -> Option<i64>; 6] = [
        Some,
        |x| Some(x + 1),
        |x| Some(2 * x),
        |x| Some(x / 2),
        |x| x.checked_mul(x),
        |x| Some(123_456_789_012 - x),
    ];
    for (place, link) in links.iter().enumerate() {
        let is_ordinary = |x: i64| (2000..900_000_000_000_000_000).contains(&x) && x % 2 == 1;
        assert!(pairs.iter().any(|pair| is_ordinary(pair[0]) && link(pair[0]) == Some(pair[1])), "{place}");
    }
    let two = inputs("a[9] : 1 <= a <= 1e9\nb[9] : 1 <= b <= 1e9", &Dictionary::default(), 9, 1000);
    let mut two: Vec<Vec<i64>> = two.iter().map(|text| numbers(text)).collect();
    two.retain(|both| both[..9].iter().collect::<HashSet<_>>().len() == 9);
    for same in [9, 8] {
        assert!(
            two.iter().any(|both| (0..9).filter(|&place| both[place] == both[9 + place]).count() == same)
        );
    }
    assert!(two.iter().any(|both| both.iter().eq(both.iter().rev())));
}

#[test]
fn a_list_can_differ_from_the_one_before_and_have_its_sums_of_powers() {
    let two = inputs("a[40] : 1 <= a <= 40\nb[40] : 1 <= b <= 40", &Dictionary::default(), 40, 3000);
    let agrees_up_to = |text: &String| {
        let both = numbers(text);
        let sum = |list: &[i64], power| list.iter().map(|value| value.pow(power)).sum::<i64>();
        (1..8).find(|&power| sum(&both[..40], power) != sum(&both[40..], power)).map(|power| power - 1)
    };
    let degrees: HashSet<u32> = two.iter().filter_map(agrees_up_to).collect();
    assert!([1, 2, 3].iter().all(|degree| degrees.contains(degree)), "{degrees:?}");
}

#[test]
fn given_values_are_used_where_they_are_legal() {
    let spec = parsed(
        "n m : 1 <= n, m <= 3\nrepeat m\n  u v w : 1 <= w <= 9\nrequire graph(n, u, v, simple)\n\
         a[n] : 5 <= a <= 7\ns : s in [xy]; |s| = n",
    );
    let path = [GivenEdge { ends: [2, 0], weight: 4 }, GivenEdge { ends: [0, 1], weight: 2 }];
    let recipe = Recipe::one_case(1)
        .with_edges(move |_| Some(path.to_vec()))
        .with_numbers("a", |wanted| Some(vec![*wanted.range.end(), 6, 99]))
        .with_words("s", |wanted| Some(vec![wanted.alphabet[1]; wanted.length]));
    let input = text(&spec, &recipe, LARGEST_SIZE);
    assert!(input.starts_with("3 3\n3 1 4\n1 2 2\n2 3 9\n7 6 ") && input.ends_with("\nyyy\n"), "{input}");
}
