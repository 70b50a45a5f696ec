//! Packs many small test cases into one input. Each has a pattern of its own, so one run tries them all.

use std::collections::HashSet;

use crate::generate::{Dictionary, Recipe};
use crate::tree::Spec;

const MOST_DRAWS: u64 = 2000;
const MOST_FAILURES: usize = 20;
const MOST_BYTES: usize = 300_000;

impl Spec {
    /// Returns a legal input with many different cases whose sizes go up to `size`. It is `None` unless the spec is a
    /// count and then that many cases.
    pub fn packed_cases(&self, seed: u64, size: u64, dictionary: &Dictionary) -> Option<Vec<u8>> {
        self.only_repeat()?;
        let count = &self.variables[0].name;
        let most = usize::try_from(*self.range(count)?.end()).ok()?;
        let single = self.requiring(&format!("{count} = 1")).ok()?;
        let (mut cases, mut seen, mut bytes, mut failures) = (Vec::new(), HashSet::new(), 0, 0);
        for draw in 0..MOST_DRAWS {
            let recipe = Recipe::random(seed.wrapping_mul(MOST_DRAWS).wrapping_add(draw), dictionary);
            match single.generate_from(&recipe, size - draw % size.max(1)) {
                Ok(input) if seen.insert(input.clone()) => {
                    bytes += input.len();
                    cases.push(input.strip_prefix(b"1\n")?.to_vec());
                }
                Ok(_) => {}
                Err(_) => failures += 1,
            }
            if cases.len() >= most || bytes > MOST_BYTES || failures > MOST_FAILURES {
                break;
            }
        }
        // A limit on the sum over all cases may allow only the first few.
        let packed = |count: usize| [format!("{count}\n").into_bytes(), cases[..count].concat()].concat();
        let counts: Vec<usize> = (1..=cases.len()).collect();
        let legal = counts.partition_point(|&count| self.allows(&packed(count)));
        Some(packed(legal)).filter(|input| legal > 1 && self.allows(input))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn as_many_different_cases_are_packed_as_the_spec_allows() {
        let cases = "t : 1 <= t <= 200\nrepeat t\n  n : 1 <= n <= 100\n  a[n] : 0 <= a <= 99";
        for (limit, counts) in [("", 200..=200), ("\nrequire sum(n) <= 100", 20..=99)] {
            let spec = Spec::parse(&format!("{cases}{limit}")).unwrap();
            let input = String::from_utf8(spec.packed_cases(1, 4, &Dictionary::default()).unwrap()).unwrap();
            let lists: HashSet<&str> = input.lines().skip(2).step_by(2).collect();
            assert!(spec.allows(input.as_bytes()) && counts.contains(&lists.len()), "{input}");
        }
        let list = Spec::parse("n : 1 <= n <= 9\na[n] : 0 <= a <= 9").unwrap();
        assert_eq!(list.packed_cases(1, 4, &Dictionary::default()), None);
    }
}
