//! Warns of the small rules of a problem's own judge that a package does not keep.
//!
//! They rarely change a result, and most formats have no place for them. So they do not stop an export.

use olymp_problem::{Checker, Direction, Kind, Problem, Protocol};

use super::extras::Extra;
use super::features::{can_change_points, may_give_part_of_points, rounds_subtasks_as_cms};
use super::package::Package;

pub fn warn_of_losses(package: &mut Package, format: &str, keeps: &[Extra]) {
    let problem = package.problem;
    if loses_rounding(problem, keeps) {
        package.warn(format!(
            "`{format}` does not round points as the problem does, so a score may differ by that rounding"
        ));
    }
    if let Some(file) = problem.kind.input_file()
        && problem.judge_rules.hides_standard_input
        && !keeps.contains(&Extra::EmptyStandardInput)
    {
        package.warn(format!(
            "the problem gives the input only in {file}, but in the package a solution may also read standard input"
        ));
    }
    let has_testlib_program = matches!(problem.checker, Checker::Programs(_, Protocol::Testlib))
        || matches!(problem.kind, Kind::Interactive { protocol: Protocol::Testlib, .. });
    if problem.judge_rules.trusts_logged_verdict && has_testlib_program {
        package.warn(
            "the problem takes a verdict from the first word that its checker or interactor logs, but the package \
             takes it from the exit code; make sure that the two always agree",
        );
    }
}

/// Coarse rounding of tests and subtasks is refused before this. What is left is the total, and fine rounding.
fn loses_rounding(problem: &Problem, keeps: &[Extra]) -> bool {
    let is_cms = keeps.contains(&Extra::RoundingAsOnCms);
    if keeps.contains(&Extra::Rounding) || (is_cms && rounds_subtasks_as_cms(problem)) {
        return false;
    }
    let mut rounding = problem.rounding;
    rounding.total.take_if(|total| is_cms && total.direction == Direction::NearestEven);
    let mut rounds = [rounding.test, rounding.group, rounding.total].into_iter().flatten();
    rounds.any(|round| can_change_points(problem, round))
        || (rounding.share.is_some() && may_give_part_of_points(problem))
}
