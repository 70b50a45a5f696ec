//! The rows of a draft, and writing them as a person would: chains joined, colons aligned.

#[derive(Clone, PartialEq)]
pub enum Condition {
    Compare(String, &'static str, String),
    Other(String),
}

#[derive(Default)]
pub struct Row {
    pub depth: usize,
    /// What stands before the colon, or [`REQUIRE`].
    pub head: String,
    pub names: Vec<String>,
    pub conditions: Vec<Condition>,
    pub guesses: Vec<String>,
}

pub const REQUIRE: &str = "require";

pub fn written(rows: &[Row]) -> String {
    let head = |row: &Row| format!("{}{}", "  ".repeat(row.depth), row.head);
    let described = rows.iter().filter(|row| row.head != REQUIRE && !row.conditions.is_empty());
    let width = described.map(|row| head(row).len()).max().unwrap_or(0) + 2;
    let mut text = String::new();
    for row in rows {
        let conditions = conditions(row).join("; ");
        text += &match (row.head == REQUIRE, conditions.is_empty()) {
            (true, true) => continue,
            (true, false) => format!("{} {conditions}", head(row)),
            (false, true) => head(row),
            (false, false) => format!("{:width$}: {conditions}", head(row)),
        };
        if !row.guesses.is_empty() {
            text += &format!("    # guess: {}", row.guesses.join(", "));
        }
        text.push('\n');
    }
    text
}

fn conditions(row: &Row) -> Vec<String> {
    let is_own = |term: &str| row.names.iter().any(|name| name == term.trim_matches('|'));
    let is_order = |chain: &[String]| chain.len() > 1 && chain[1].starts_with('<');
    let mut chains: Vec<Vec<String>> = Vec::new();
    for condition in &row.conditions {
        chains.push(match condition {
            Condition::Compare(left, sign, right) => vec![left.clone(), sign.to_string(), right.clone()],
            Condition::Other(text) => vec![text.clone()],
        });
    }
    let links = |one: &Vec<String>, other: &Vec<String>| {
        is_order(one) && is_order(other) && one.last() == other.first() && is_own(&other[0])
    };
    while let Some((one, other)) = pair(&chains, links) {
        let joined = [&chains[one][..], &chains[other][1..]].concat();
        chains[one.min(other)] = joined;
        chains.remove(one.max(other));
    }
    let share_bounds = |one: &Vec<String>, other: &Vec<String>| {
        let are_bounds = |chain: &[String]| chain.len() == 5 && chain[2].split(", ").all(is_own);
        are_bounds(one) && are_bounds(other) && one[..2] == other[..2] && one[3..] == other[3..]
    };
    while let Some((one, other)) = pair(&chains, share_bounds) {
        chains[one][2] = format!("{}, {}", chains[one][2], chains[other][2]);
        chains.remove(other);
    }
    chains.iter().map(|chain| chain.join(" ")).collect()
}

/// The nearest two different chains that pass the test.
fn pair(chains: &[Vec<String>], test: impl Fn(&Vec<String>, &Vec<String>) -> bool) -> Option<(usize, usize)> {
    let forwards =
        (1..chains.len()).flat_map(|gap| (gap..chains.len()).map(move |other| (other - gap, other)));
    let mut pairs = forwards.flat_map(|(one, other)| [(one, other), (other, one)]);
    pairs.find(|&(one, other)| test(&chains[one], &chains[other]))
}
