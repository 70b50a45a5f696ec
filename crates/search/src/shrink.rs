//! Shrinks a failure: a spec suggests each smaller input, and the target says whether it fails in the same way.

use olymp_judge::Legality;
use olymp_problem::Verdict;
use olymp_spec::{Reaction, Spec};

use crate::drafts::shrink_by_drafts;
use crate::finding::{Failure, Showing, Shrinking};
use crate::patience::{ReferenceRun, SizeClass};
use crate::request::Budget;
use crate::source::Trust;
use crate::target::{Answers, Place, Start};
use crate::trying::{Run, Settings, Tester, Tried};

/// Without a deadline, shrinking ends after this many tries. A large input and a time-out count as several.
const MOST_TRIES: usize = 2000;
const BYTES_PER_TRY: usize = 100_000;
const TRIES_PER_TIME_OUT: usize = 100;

/// This is what keeps the smaller inputs legal.
pub enum Guide<'a> {
    Spec(&'a Spec),
    Validator,
}

/// This says which of the smaller failing inputs are taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Steps {
    /// A proved failure stays proved.
    WithNoNewDoubt,
    Any,
}

impl<'a> Guide<'a> {
    /// Gives `None` if nothing can tell that a smaller input is legal, or that the solution fails on it.
    pub fn choose(tester: &Tester<'a>, place: Place, failure: &Failure) -> Option<Guide<'a>> {
        if failure.run.verdict == Verdict::WrongAnswer && tester.target.answers(place) == Answers::Missing {
            return None;
        }
        // An input that is in doubt is likelier to stay legal if it keeps what the samples have in common.
        let cautious =
            tester.draft.and_then(|draft| draft.cautious.as_ref()).filter(|_| failure.may_be_illegal());
        let specs = [tester.target.spec(place), cautious, tester.draft.map(|draft| &draft.spec)];
        match specs.into_iter().flatten().find(|spec| spec.allows(&failure.input)) {
            Some(spec) => Some(Guide::Spec(spec)),
            _ if matches!(failure.legality, Legality::Legal | Legality::LegalInPart(_)) => {
                Some(Guide::Validator)
            }
            _ => None,
        }
    }
}

/// Gives the smallest failure of the same kind that was found within the budget.
pub fn shrink(
    tester: &Tester,
    place: Place,
    guide: Guide,
    steps: Steps,
    found: Failure,
) -> (Failure, Shrinking) {
    let validation = match guide {
        Guide::Spec(spec) => tester.validation(place, Some(spec)),
        Guide::Validator => tester.validation(place, None),
    };
    let settings = |failure: &Failure, start| {
        let run = if failure.showing == Showing::OnlyWithChecks { Run::Checked } else { Run::Compared };
        Settings {
            place,
            trust: Trust::Guessed,
            validation,
            size_class: SizeClass::Unknown,
            run,
            start,
            may_overrun: false,
        }
    };
    let is_step = |from: &Failure, to: &Failure| match (from.showing, to.showing) {
        (_, Showing::NearTheLimit) => false,
        // A failure of the normal build says more than undefined behaviour does.
        (Showing::OnlyWithChecks, Showing::Plainly) => true,
        _ => from.is_like(to),
    };
    // The input has had an answer, so those that are smaller should get theirs too.
    if found.answer.is_some() {
        tester.patience.renew();
    }
    let (mut best, mut tries, mut is_held_back) = (found.clone(), 0, false);
    let mut react = |input: &[u8]| {
        if matches!(tester.budget, Budget::Count { .. }) && tries >= MOST_TRIES {
            return Reaction::OutOfTime;
        }
        // Half of the time is left for a second run, which takes the steps that are in doubt too.
        if is_held_back && best.doubts.is_empty() && !best.is_readable() && tester.has_used(0.5) {
            return Reaction::OutOfTime;
        }
        let tried = tester.try_input(settings(&best, Start::Forked), input, &|| tester.is_over());
        tries += match &tried {
            Ok(Tried::Failed(failure)) if failure.run.verdict == Verdict::TimeLimit => TRIES_PER_TIME_OUT,
            Ok(Tried::Passed { reference_run: ReferenceRun::TooSlow, .. }) => TRIES_PER_TIME_OUT,
            _ => 1 + input.len() / BYTES_PER_TRY,
        };
        match tried {
            Ok(Tried::Failed(failure)) if is_step(&best, &failure) => {
                if steps == Steps::WithNoNewDoubt && failure.has_a_doubt_beyond(&best) {
                    is_held_back |= failure.may_be_illegal();
                    return Reaction::Illegal;
                }
                best = *failure;
                Reaction::Fails
            }
            _ if tester.is_over() => Reaction::OutOfTime,
            Ok(Tried::Passed { reference_run: ReferenceRun::TooSlow, .. }) => Reaction::Illegal,
            Ok(Tried::Passed { .. } | Tried::Failed(_)) => Reaction::Passes,
            // An input that breaks the reference or the checker proves nothing.
            Ok(Tried::Blocked(..) | Tried::Unwanted | Tried::Cancelled) | Err(_) => Reaction::Illegal,
        }
    };
    let is_finished = match guide {
        Guide::Spec(spec) => spec.shrink(&found.input, &mut react),
        Guide::Validator => shrink_by_drafts(found.input.clone(), &mut react),
    };
    let shrinking = match (is_finished, is_held_back) {
        (_, true) => Shrinking::HeldBack,
        (false, false) => Shrinking::Unfinished,
        (true, false) => Shrinking::Finished,
    };
    if best.start == Start::Cold {
        return (best, shrinking);
    }
    tester.patience.renew();
    match tester.try_input(settings(&best, Start::Cold), &best.input, &|| false) {
        Ok(Tried::Failed(cold)) if is_step(&best, &cold) && !cold.has_a_doubt_beyond(&best) => {
            (*cold, shrinking)
        }
        _ => (found, Shrinking::Unfinished),
    }
}
