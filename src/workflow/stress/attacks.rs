//! Chooses the known attacks by what the sources use, and asks the user's compiler how its hash tables grow.

use anyhow::Result;
use olymp_base::interrupt;
use olymp_judge::Jury;
use olymp_problem::{Content, Source};
use olymp_spec::{Attack, AttackFacts, Recipe, Spec, Table, TableSize};

use super::source_code::SourceCode;

const PROBE: &str = include_str!("attacks/buckets.cpp");
const MOST_RESERVED: usize = 1 << 24;
const MOST_TABLES: usize = 4;

/// Lists the attacks on this code, for the largest size. The likeliest come first.
pub fn attack_recipes(jury: &Jury, spec: &Spec, code: &SourceCode) -> Vec<Recipe> {
    let mut facts = facts_of(code);
    let lengths = spec.longest_series();
    if facts.suspected.contains(&Attack::GccTable) && !lengths.is_empty() {
        // Without an answer, the attack assumes a recent GCC.
        facts.tables = probed_tables(jury, code, &lengths).unwrap_or_default();
    }
    spec.attack_recipes(&facts)
}

/// Guesses from the code alone which attacks may work.
pub fn facts_of(code: &SourceCode) -> AttackFacts {
    let swaps_in_loop = code.mentions(&["swap", "tmp", "temp"]) && code.mentions(&["while"]);
    let signs = [
        (Attack::GccTable, code.mentions(&["unordered_"])),
        (Attack::MaskedTable, code.mentions(&["_hash_table"])),
        (Attack::PythonTable, code.has_python && code.mentions(&["set", "dict", "counter", "{", "cache"])),
        (Attack::PolynomialHash, code.mentions(&["%", "hash", "unsigned", "uint", "u64", "size_t"])),
        (Attack::ShortestPaths, code.mentions(&["queue", "deque", "heap"])),
        (Attack::Quicksort, swaps_in_loop || code.mentions(&["pivot", "quick", "partition"])),
    ];
    let suspected = signs.into_iter().filter_map(|(attack, is_seen)| is_seen.then_some(attack)).collect();
    AttackFacts { dictionary: code.dictionary(), suspected, ..AttackFacts::default() }
}

/// Runs a small program to learn how a table grows: after each `reserve` that the sources may make, and then without one.
fn probed_tables(jury: &Jury, code: &SourceCode, lengths: &[usize]) -> Result<Vec<Table>> {
    let mut reserved_sizes: Vec<usize> = code.reserved_sizes().collect();
    let reserving = code.place_of("reserve").or(code.place_of("rehash"));
    if reserving.is_some() && reserved_sizes.is_empty() {
        reserved_sizes.extend(lengths.iter().flat_map(|&length| [length, length.saturating_mul(2)]));
    }
    reserved_sizes.retain(|&size| size <= MOST_RESERVED);
    reserved_sizes.push(0);
    let load_factor = code.argument_of("max_load_factor").unwrap_or(1.0).clamp(0.1, 10.0);
    let first_load_factor = if code.place_of("max_load_factor") < reserving { load_factor } else { 1.0 };
    let mut arguments = vec![first_load_factor.to_string(), load_factor.to_string()];
    arguments.extend(reserved_sizes.iter().take(MOST_TABLES).map(usize::to_string));
    let probe = Source::new(Content::Memory { name: "buckets.cpp".into(), bytes: PROBE.as_bytes().into() });
    let printed = jury.sources().generate(&probe, &arguments, &interrupt::is_requested)?;
    let mut tables = Vec::new();
    for line in String::from_utf8(printed)?.lines() {
        let numbers = line.split_whitespace().map(str::parse).collect::<Result<Vec<usize>, _>>()?;
        let sizes = numbers.chunks_exact(2).map(|pair| TableSize { least_keys: pair[0], buckets: pair[1] });
        let table: Table = sizes.collect();
        if !tables.contains(&table) {
            tables.push(table);
        }
    }
    Ok(tables)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_attack_that_a_source_suggests_comes_first() {
        let spec =
            Spec::parse("n : 1 <= n <= 2e5\na[n] : 1 <= a <= 1e9\ns : s in [a-z]; |s| <= 1e5").unwrap();
        for (name, text, expected) in [
            ("a.cpp", "unordered_map<int, int> seen;", "GCC's"),
            ("a.cpp", "gp_hash_table<int, int> seen;", "power of two"),
            ("a.py", "seen = {}", "Python's dict"),
            ("a.c", "int pivot = a[l];", "quicksort"),
            ("a.c", "h = (h * 131 + c) % 1000000007;", "base 131 modulo 1000000007"),
        ] {
            let source = Source::new(Content::Memory { name: name.into(), bytes: text.as_bytes().into() });
            let recipes = spec.attack_recipes(&facts_of(&SourceCode::read([&source])));
            assert!(recipes[..4].iter().any(|recipe| recipe.name().contains(expected)), "{text}");
        }
    }
}
