//! Chooses the known attacks by what the sources use, and asks the user's compiler how its hash tables grow.

use anyhow::Result;
use olymp_base::interrupt;
use olymp_judge::Jury;
use olymp_problem::{Content, Source};
use olymp_spec::{Attack, AttackFacts, Recipe, Spec, Table, TableSize};

use super::reading::Reading;

const PROBE: &str = include_str!("attacks/buckets.cpp");
const MOST_RESERVED: usize = 1 << 24;
const MOST_TABLES: usize = 4;

/// The attacks on these programs, for the largest size. The likeliest come first.
pub fn attack_recipes(jury: &Jury, spec: &Spec, sources: &[&Source]) -> Vec<Recipe> {
    let reading = Reading::of(sources);
    let mut facts = facts_of(sources, &reading);
    let lengths = spec.longest_series();
    if facts.suspected.contains(&Attack::GccTable) && !lengths.is_empty() {
        // Without an answer, the attack assumes a recent GCC.
        facts.tables = probed_tables(jury, &reading, &lengths).unwrap_or_default();
    }
    spec.attack_recipes(&facts)
}

/// What the sources alone tell.
pub fn facts_of(sources: &[&Source], reading: &Reading) -> AttackFacts {
    let has_python = sources.iter().any(|source| source.path().extension().is_some_and(|own| own == "py"));
    let swaps_in_loop = reading.mentions(&["swap", "tmp", "temp"]) && reading.mentions(&["while"]);
    let signs = [
        (Attack::GccTable, reading.mentions(&["unordered_"])),
        (Attack::MaskedTable, reading.mentions(&["_hash_table"])),
        (Attack::PythonTable, has_python && reading.mentions(&["set", "dict", "counter", "{", "cache"])),
        (Attack::PolynomialHash, reading.mentions(&["%", "hash", "unsigned", "uint", "u64", "size_t"])),
        (Attack::ShortestPaths, reading.mentions(&["queue", "deque", "heap"])),
        (Attack::Quicksort, swaps_in_loop || reading.mentions(&["pivot", "quick", "partition"])),
    ];
    let suspected = signs.into_iter().filter_map(|(attack, is_seen)| is_seen.then_some(attack)).collect();
    AttackFacts { dictionary: reading.dictionary(), suspected, ..AttackFacts::default() }
}

/// How a table grows after each `reserve` that the sources may make, and then without one.
fn probed_tables(jury: &Jury, reading: &Reading, lengths: &[usize]) -> Result<Vec<Table>> {
    let mut rooms: Vec<usize> = reading.reserved_sizes().collect();
    let reserving = reading.place_of("reserve").or(reading.place_of("rehash"));
    if reserving.is_some() && rooms.is_empty() {
        rooms.extend(lengths.iter().flat_map(|&length| [length, length.saturating_mul(2)]));
    }
    rooms.retain(|&room| room <= MOST_RESERVED);
    rooms.push(0);
    let load_factor = reading.argument_of("max_load_factor").unwrap_or(1.0).clamp(0.1, 10.0);
    let first_load_factor = if reading.place_of("max_load_factor") < reserving { load_factor } else { 1.0 };
    let mut arguments = vec![first_load_factor.to_string(), load_factor.to_string()];
    arguments.extend(rooms.iter().take(MOST_TABLES).map(usize::to_string));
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
            let recipes = spec.attack_recipes(&facts_of(&[&source], &Reading::of(&[&source])));
            assert!(recipes[..4].iter().any(|recipe| recipe.name().contains(expected)), "{text}");
        }
    }
}
