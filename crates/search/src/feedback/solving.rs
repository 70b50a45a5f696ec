//! Makes the two sides of a comparison equal by the secant method: it sees how their difference follows a small change
//! of the input, and repeats that change as often as it should take. That is exact for a sum, and converges for a product.

use anyhow::Result;
use olymp_spec::{Mutator, Random};

use super::corpus::Traced;
use crate::trace::Trace;

const MOST_ROUNDS: usize = 8;

/// Works on the comparison with this id. Gives the last input that it tried, and its trace.
pub fn towards_equality(
    mutator: &Mutator,
    parent: &Traced,
    id: u32,
    seed: u64,
    trace_of: &dyn Fn(&[u8]) -> Result<Option<Trace>>,
) -> Result<(Vec<u8>, Option<Trace>)> {
    let Some(mut input) = mutator.nudged(&parent.input, seed) else {
        return Ok((parent.input.clone(), Some(parent.trace.clone())));
    };
    let mut before = (parent.input.clone(), least_difference(&parent.trace, id));
    let mut trace = trace_of(&input)?;
    for round in 0..MOST_ROUNDS {
        let Some(current) = &trace else { break };
        let (Some(old), Some(new)) = (before.1, least_difference(current, id)) else { break };
        let is_solved = current.times_equal(id) > parent.trace.times_equal(id);
        // The first jump may overshoot on a curve, but later ones must come closer.
        let is_lost = new == old || (round > 1 && new.abs() >= old.abs());
        if is_solved || is_lost {
            break;
        }
        let Some(next) = mutator.extrapolated(&before.0, &input, new / (old - new)) else { break };
        before = (std::mem::replace(&mut input, next), Some(new));
        trace = trace_of(&input)?;
    }
    Ok((input, trace))
}

/// Returns one of the comparisons whose sides were equal before a change, and never are after it.
pub fn broken_equality(before: &Trace, after: &Trace, seed: u64) -> Option<u32> {
    let ids = after.comparisons.iter().map(|comparison| comparison.id);
    let broken: Vec<u32> =
        ids.filter(|&id| before.times_equal(id) > 0 && after.times_equal(id) == 0).collect();
    (!broken.is_empty()).then(|| Random(seed).pick(&broken))
}

fn least_difference(trace: &Trace, id: u32) -> Option<f64> {
    let own = trace.comparisons.iter().filter(|comparison| comparison.id == id);
    own.min_by_key(|comparison| comparison.operands.distance())?.operands.difference()
}
