//! Which parts are searched for a wrong solution.

use crate::schedule::Sizes;
use crate::{Flaw, PartsToSearch, Standing};

/// Each part is worth 10 points.
fn standing(passes_part: &[bool]) -> Standing {
    let passed = passes_part.iter().filter(|&&passes| passes).count();
    let score = Some(10.0 * passed as f64);
    Standing { is_fully_accepted: passed == passes_part.len(), score, passes_part: passes_part.into() }
}

/// Returns the parts that are searched, if a search stops the solution in exactly the parts that are `weak`.
fn searched(mut parts: PartsToSearch, mut passes: Vec<bool>, weak: &[usize]) -> Vec<usize> {
    let mut searched = Vec::new();
    while let Some(part) = parts.next(&standing(&passes)) {
        searched.push(part);
        passes[part] = !weak.contains(&part);
    }
    searched
}

#[test]
fn a_wrong_solution_is_searched_once_in_each_part_that_it_passes_from_the_last() {
    let parts = || PartsToSearch::new(Flaw::Wrong, None);
    assert_eq!(searched(parts(), vec![true, false, true, true], &[3]), [3, 2, 0]);
    assert_eq!(searched(parts(), vec![false, false], &[]), [0; 0]);
}

#[test]
fn the_search_ends_when_the_solution_has_no_more_than_its_declared_points() {
    assert_eq!(searched(PartsToSearch::new(Flaw::Wrong, Some(20.0)), vec![true; 4], &[0, 1, 3]), [3, 2, 1]);
}

#[test]
fn a_slow_solution_has_only_to_fail_somewhere_and_meets_a_few_of_the_largest_inputs() {
    assert_eq!(searched(PartsToSearch::new(Flaw::OnlySlow, None), vec![true; 3], &[0, 1]), [2, 1]);
    assert_eq!(Flaw::OnlySlow.sizes_and_count(250), (Sizes::Largest, 3));
}
