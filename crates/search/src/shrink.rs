//! Shrinks a failure: a spec suggests each smaller input, and the target says whether it fails in the same way.

use olymp_judge::Legality;
use olymp_problem::Verdict;
use olymp_spec::{Reaction, Spec};

use crate::coverage::Obstacle;
use crate::drafts::shrink_by_drafts;
use crate::finding::{Failure, Shrinking};
use crate::request::Budget;
use crate::target::{Answers, Place, Target};
use crate::trying::{Tester, Tried};

/// Without a deadline, shrinking ends after this many tries. A large input and a time-out count as several.
const MOST_TRIES: usize = 2000;
const BYTES_PER_TRY: usize = 100_000;
const TRIES_PER_TIME_OUT: usize = 100;

/// What keeps the smaller inputs legal.
pub enum Guide<'a> {
    Spec(&'a Spec),
    Validator,
}

impl<'a> Guide<'a> {
    /// Gives `None` if nothing can tell that a smaller input is legal, or that the solution fails on it.
    pub fn choose(
        target: &'a dyn Target,
        place: Place,
        draft: Option<&'a Spec>,
        failure: &Failure,
    ) -> Option<Guide<'a>> {
        if failure.run.verdict == Verdict::WrongAnswer && target.answers(place) == Answers::Missing {
            return None;
        }
        match target.spec(place).or(draft) {
            Some(spec) if matches!(spec.validate(&mut &failure.input[..]), Ok(None)) => {
                Some(Guide::Spec(spec))
            }
            _ if matches!(failure.legality, Legality::Legal | Legality::LegalInPart(_)) => {
                Some(Guide::Validator)
            }
            _ => None,
        }
    }
}

/// Gives the smallest failure of the same kind that was found within the budget.
pub fn shrink(tester: &Tester, place: Place, guide: Guide, mut best: Failure) -> (Failure, Shrinking) {
    let (start, mut tries) = (best.input.clone(), 0);
    let mut react = |input: &[u8]| {
        if matches!(tester.budget, Budget::Count { .. }) && tries >= MOST_TRIES {
            return Reaction::OutOfTime;
        }
        let tried = tester.try_input(place, input, &|| tester.is_over());
        tries += match &tried {
            Ok(Tried::Failed(failure)) if failure.run.verdict == Verdict::TimeLimit => TRIES_PER_TIME_OUT,
            Ok(Tried::Blocked(Obstacle::ReferenceTooSlow, _)) => TRIES_PER_TIME_OUT,
            _ => 1 + input.len() / BYTES_PER_TRY,
        };
        match tried {
            Ok(Tried::Failed(failure)) if best.is_like(&failure.run) && !failure.run.is_doubtful => {
                best = failure;
                Reaction::Fails
            }
            _ if tester.is_over() => Reaction::OutOfTime,
            Ok(Tried::Passed { .. } | Tried::Failed(_)) => Reaction::Passes,
            // An input that breaks the reference or the checker proves nothing.
            Ok(Tried::Blocked(..) | Tried::Unwanted | Tried::Cancelled) | Err(_) => Reaction::Illegal,
        }
    };
    let is_finished = match guide {
        Guide::Spec(spec) => spec.shrink(&start, &mut react),
        Guide::Validator => shrink_by_drafts(start, &mut react),
    };
    (best, if is_finished { Shrinking::Finished } else { Shrinking::Unfinished })
}
