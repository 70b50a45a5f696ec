//! Takes the settings that a folder lacks from its statement: limits, a tolerance, letter case and interaction.

use olymp_base::units::seconds;
use olymp_problem::{Checker, Comparison, Kind, Origin, Overrides, Problem};

/// A larger number in a sentence on errors is more likely a part of the task.
const LARGEST_TOLERANCE: f64 = 0.01;

/// Returns what was taken, in words. What the folder or the `flags` state is never changed.
pub fn take_from_statement(problem: &mut Problem, statement: &str, flags: &Overrides) -> Vec<String> {
    let (stated, mut taken) = (olymp_infer::settings(statement), Vec::new());
    let lacks_time = problem.limits.time_origin == Origin::Default && flags.time_limit.is_none();
    let lacks_memory = problem.limits.memory_origin == Origin::Default && flags.memory_mib.is_none();
    let (time, memory_mib) =
        (stated.time_limit.filter(|_| lacks_time), stated.memory_mib.filter(|_| lacks_memory));
    problem.limits = problem.limits.stating(time, memory_mib);
    taken.extend(time.map(|time| format!("a time limit of {} s", seconds(time))));
    taken.extend(memory_mib.map(|size| format!("a memory limit of {size} MiB")));

    let has_program = flags.checker.is_some() || flags.interactor.is_some();
    let Checker::Tokens(comparison) = &mut problem.checker else { return taken };
    if has_program || !matches!(problem.kind, Kind::Batch { .. }) {
        return taken;
    }
    if stated.is_interactive && !problem.has_stated_kind {
        problem.missing_checker.get_or_insert(
            "the statement says that the problem is interactive, and it has no interactor: write one with `olymp add \
             interact`, or play the jury yourself with `olymp run`. If it is not interactive, put kind = \"batch\" in \
             problem.toml"
                .into(),
        );
        return taken;
    }
    let rules = olymp_infer::output_rules(statement);
    if rules.any_case.is_some() && !comparison.ignores_case && !flags.ignore_case {
        comparison.ignores_case = true;
        taken.push("any letter case".into());
    }
    if let Comparison { absolute_tolerance: None, relative_tolerance: None, .. } = comparison
        && let Some((tolerance, _)) = rules.tolerance.filter(|_| flags.float_tolerance.is_none())
        && tolerance <= LARGEST_TOLERANCE
    {
        (comparison.absolute_tolerance, comparison.relative_tolerance) = (Some(tolerance), Some(tolerance));
        taken.push(format!("an error of up to {tolerance:e}"));
    }
    taken
}
