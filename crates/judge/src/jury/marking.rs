//! What marking a class adds to a problem that does not say it: points for its tests, and names for its files.

use olymp_problem::{Aggregate, Group, Kind, Problem, Stop, Test};

/// What a problem without points of its own is worth.
pub const FULL_MARKS: f64 = 100.0;

/// Samples and what `stress` found get no points, unless there is nothing else.
pub fn give_points_to_bare_tests(problem: &mut Problem) {
    if !problem.has_unknown_scoring {
        return;
    }
    let is_extra = |test: &Test| test.is_sample || test.name.starts_with("counterexample");
    let (mut extras, mut tests): (Vec<Test>, Vec<Test>) =
        problem.root.tests().into_iter().cloned().partition(is_extra);
    if tests.is_empty() {
        // Elsewhere the word may be the problem's name, so they stay secret.
        tests = extras
            .drain(..)
            .map(|test| Test { is_sample: test.name.starts_with("samples/"), ..test })
            .collect();
    }
    let rules = problem.root.rules.clone();
    let group = |name: &str, tests: Vec<Test>, points: f64| Group {
        aggregate: Aggregate::AllOrNothing(points),
        max_score: Some(points),
        rules: rules.clone(),
        ..Group::of_tests(name, tests)
    };
    let mut groups = Vec::new();
    if !extras.is_empty() {
        groups.push(Group { is_extra: true, stop: Stop::Never, ..group("sample", extras, 0.0) });
    }
    if let Some(folders) = subtask_folders(&tests) {
        let points = FULL_MARKS / folders.len() as f64;
        groups.extend(folders.into_iter().map(|(name, tests)| group(&name, tests, points)));
    } else {
        let worth = FULL_MARKS / tests.len() as f64;
        let tests = tests.into_iter().map(|test| Test { worth, takes_partial: true, ..test }).collect();
        groups.push(Group {
            aggregate: Aggregate::Sum,
            stop: Stop::Never,
            ..group("tests", tests, FULL_MARKS)
        });
    }
    problem.root = Group { max_score: Some(FULL_MARKS), rules: rules.clone(), ..Group::of_groups(groups) };
    problem.is_scored = true;
}

/// Pupils are taught different ways, so a problem that names no file takes any of them.
pub fn allow_named_files(problem: &mut Problem, stems: &[String]) {
    if problem.kind != Kind::default() {
        return;
    }
    for stem in stems.iter().filter(|stem| !stem.contains(['/', '\0'])) {
        problem.also_named.extend(["in", "inp"].map(|end| (format!("{stem}.{end}"), format!("{stem}.out"))));
    }
    problem.also_named.push(("input.txt".into(), "output.txt".into()));
    problem.ignores_file_case = true;
}

/// The folders at which the tests part, if each test is in one and some hold several.
fn subtask_folders(tests: &[Test]) -> Option<Vec<(String, Vec<Test>)>> {
    let part = |test: &Test, level| test.name.split('/').nth(level).map(String::from);
    let depth = tests.iter().map(|test| test.name.matches('/').count()).min()?;
    let level =
        (0..depth).find(|&level| tests.iter().any(|test| part(test, level) != part(&tests[0], level)))?;
    let folders = tests.chunk_by(|one, next| part(one, level) == part(next, level));
    let folders: Vec<_> =
        folders.map(|tests| (part(&tests[0], level).unwrap_or_default(), tests.into())).collect();
    (folders.len() < tests.len()).then_some(folders)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each group with its points.
    fn shared(names: &str) -> String {
        let test =
            |name: &str| Test { name: name.into(), is_sample: name.contains("sample"), ..Test::default() };
        let mut problem = Problem {
            root: Group::of_tests("", names.split(' ').map(test)),
            has_unknown_scoring: true,
            ..Problem::default()
        };
        give_points_to_bare_tests(&mut problem);
        let groups = problem.root.groups().into_iter().skip(1);
        groups
            .map(|group| format!("{}={}", group.name, group.max_score.unwrap()))
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn folders_of_several_tests_are_subtasks() {
        assert_eq!(shared("t/1/a t/1/b t/2/a"), "1=50 2=50");
        assert_eq!(shared("samples/1 tests/1 tests/2"), "sample=0 tests=100");
        for plain in ["Test01/x Test02/x", "1 big/1 big/2", "sample1"] {
            assert_eq!(shared(plain), "tests=100");
        }
    }
}
