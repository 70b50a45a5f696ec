//! Fits a Polygon package to ejudge's importer, and warns of what that importer ignores.

use std::rc::Rc;

use anyhow::{Result, ensure};
use olymp_base::units::points;
use olymp_problem::{Checker, Kind};

use super::judges::Judge;
use super::outline::{Outline, Subtask};
use super::package::Package;
use super::program::{Language, Program};
use crate::subtasks::Scoring;

/// This allows for the rounding error in a sum of points.
const SLACK: f64 = 1e-6;

/// ejudge cuts points to whole numbers, and gives none to a group whose tests are not all worth the same. So a sum
/// that its tests cannot share equally becomes two groups, and the tests of the second are worth one point more.
pub fn make_points_whole(package: &mut Package) -> Result<()> {
    let outline = package.outline.clone();
    let (mut subtasks, mut changes) = (Vec::new(), Vec::new());
    // These are the groups that each subtask has become, with the samples first.
    let mut groups_of: Vec<Vec<usize>> = vec![vec![0]];
    let (mut exact_total, mut whole_total) = (0.0, 0);
    for subtask in &outline.subtasks {
        // Rounding the running total keeps the total of all.
        exact_total += subtask.points;
        let whole = (exact_total + SLACK).round() as usize - whole_total;
        whole_total += whole;
        let count = subtask.tests.len();
        let shares = if subtask.scoring == Scoring::Sum { count } else { 1 };
        let (worth, rest) = (whole / shares, whole % shares);
        ensure!(
            worth > 0 || subtask.points == 0.0,
            "ejudge has only whole points, so a solution could fail subtask {} there and lose none; raise its \
             `points` to {shares} or more",
            subtask.number
        );
        let (first, second) = subtask.tests.split_at(count - rest);
        let second_points = rest * (worth + 1);
        let needs: Vec<usize> = subtask.needs.iter().flat_map(|&need| groups_of[need].clone()).collect();
        let mut groups = Vec::new();
        for (tests, own_points) in [(first, whole - second_points), (second, second_points)] {
            if !tests.is_empty() {
                let number = subtasks.len() + 1;
                groups.push(number);
                let (points, needs, tests) = (own_points as f64, needs.clone(), tests.to_vec());
                subtasks.push(Subtask { number, points, needs, tests, ..*subtask });
            }
        }
        if let [first_group, second_group] = groups[..] {
            changes.push(format!(
                "subtask {} becomes group {first_group} with {worth} for a test and group {second_group} with {}",
                subtask.number,
                worth + 1
            ));
        } else if (whole as f64 - subtask.points).abs() > SLACK {
            changes.push(format!(
                "subtask {} gets {whole} and not {}",
                subtask.number,
                points(subtask.points)
            ));
        }
        groups_of.push(groups);
    }
    if !changes.is_empty() {
        package.warn(format!(
            "ejudge has only whole points, so {}; to keep every score, choose `points` that give each test a whole \
             number",
            changes.join(", and ")
        ));
    }
    package.outline =
        Rc::new(Outline { samples: outline.samples.clone(), secret: outline.secret.clone(), subtasks });
    Ok(())
}

/// Polygon's format has a place for all of these, so other importers may follow them.
pub fn warn_of_what_is_ignored(package: &mut Package) {
    let problem = package.problem;
    if problem.additions.iter().any(|addition| !addition.files.is_empty()) {
        package.warn(
            "ejudge's importer adds no grader or other file to solutions, so set that up by hand there",
        );
    }
    if matches!(problem.kind, Kind::Passes { .. }) {
        package.warn("ejudge's importer sets up only one pass, so the package is not for ejudge");
    }
    if !package.outline.subtasks.is_empty() && problem.is_scored {
        package
            .warn("in ejudge, turn on `interactive_valuer` for this problem, or its groups cannot be scored");
    }
    if problem.limits.memory_mib >= 2048 {
        package.warn("ejudge's importer may refuse a memory limit of 2 GiB or more; if it does, set `memory_limit = 2047`");
    }
    if package.counts_partial() {
        package.warn(
            "ejudge's importer takes no points from a checker, so a partly right output gets none there",
        );
    }
}

/// Warns if the problem's own checker or interactor would not build in ejudge, or would give a wrong verdict there.
pub fn warn_of_programs(package: &mut Package) {
    let judges = package.judges.clone();
    // A checker that olymp wrote is in C++11, and gives no points.
    let checker = judges.checker.iter().filter(|_| matches!(package.problem.checker, Checker::Programs(..)));
    for Judge { program, gives_points, .. } in checker.chain(&judges.interactor) {
        let title = &program.title;
        match program.language() {
            Some(Language::Cpp) if needs_more_than_cpp_17(package, program) => {
                package.warn(format!(
                    "ejudge builds {title} as C++17, and it needs a newer C++; rewrite it in C++17"
                ));
            }
            None if *gives_points => package.warn(format!(
                "ejudge takes exit code 7 as a wrong answer, even with full points, and olymp cannot adapt \
                 {title}; make it exit with 0 for full points, or write it in C++ or Python"
            )),
            _ => {}
        }
    }
}

/// A program that names no standard is tried with the compiler. If it also fails as C++20, the standard is not the
/// cause.
fn needs_more_than_cpp_17(package: &Package, program: &Program) -> bool {
    if let Some(year) = program.standard.as_deref() {
        return ["20", "23"].contains(&year);
    }
    let compiles = |year: &str| {
        let program = Program { standard: Some(year.into()), ..program.clone() };
        let Ok(command) = program.compiler("-fsyntax-only", "run") else { return false };
        package.materials.build(&program.files, &format!("{command} && : >run")).is_ok()
    };
    !compiles("17") && compiles("20")
}

/// The importer takes a checker's or an interactor's own source, and `testlib.h`.
pub fn warn_of_other_files(package: &mut Package, program: &Program) {
    for (name, _) in program.files[1..].iter().filter(|(name, _)| name != "testlib.h") {
        package.warn(format!(
            "ejudge's importer does not take files/{name}, so copy it beside {} there",
            program.entry()
        ));
    }
}
