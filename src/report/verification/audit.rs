//! The audit of a problem in words.

use olymp_base::text::{and_more, cut};

use crate::workflow::verify::{Margin, Timed, Weakness};

const SHOWN_DUPLICATES: usize = 5;

pub fn sentence(weakness: &Weakness) -> String {
    match weakness {
        Weakness::Unreached { subtask, bounds } => {
            let place = subtask.as_ref().map(|name| format!(" of subtask {name}")).unwrap_or_default();
            let bounds = bounds.iter().map(|missed| match &missed.nearest {
                Some(nearest) => format!("{} (nearest {nearest})", missed.bound),
                None => missed.bound.clone(),
            });
            format!("no test{place} reaches {}", bounds.collect::<Vec<_>>().join(", "))
        }
        Weakness::StatementDiffers(how) => format!("the statement differs from the spec: {how}"),
        Weakness::Duplicates(tests) => {
            let (shown, rest) = tests.split_at(tests.len().min(SHOWN_DUPLICATES));
            let more = and_more(rest.len());
            format!("duplicate tests: {}{more}", shown.join(", "))
        }
        Weakness::TrivialAnswers { answer, same, large } => {
            format!(
                "the answer is only `{answer}` in {same} of {large} large tests; add large ones with other answers"
            )
        }
        Weakness::ValidatorAccepts { test, damages } => {
            format!("the validator accepts broken copies of test {test}: {}", damages.join(", "))
        }
        Weakness::CheckerAccepts { test, damages } => {
            format!("the checker accepts broken copies of the answer to test {test}: {}", damages.join(", "))
        }
        Weakness::CheckerCrashes { test, damages, fault } => format!(
            "the checker crashes on broken copies of the answer to test {test}: {} ({})",
            damages.join(", "),
            cut(fault.lines().last().unwrap_or_default().trim(), 200)
        ),
        Weakness::RightButSlow(Timed { solution, test, cpu_ms, limit_ms, .. }) => {
            format!("{solution} is right, but takes {cpu_ms} ms of its {limit_ms} ms on test {test}")
        }
        Weakness::BarelyTooSlow(Timed { solution, test, cpu_ms, limit_ms, .. }) => format!(
            "{solution} is barely too slow: it needs {cpu_ms} ms for a limit of {limit_ms} ms on test {test}, \
             the slowest of those that ran"
        ),
    }
}

/// Gives `None` unless there is both a right solution and a slow one.
pub fn margin(margin: &Margin) -> Option<String> {
    let (right, slow) = margin.slowest_right.as_ref().zip(margin.fastest_slow.as_ref())?;
    let fastest = match slow.was_stopped {
        true => format!("every slow one over {} ms", slow.cpu_ms),
        false => format!("the fastest slow one {} ms ({})", slow.cpu_ms, slow.solution),
    };
    Some(format!(
        "margin: the slowest right solution takes {} ms ({}), and {fastest}",
        right.cpu_ms, right.solution
    ))
}
