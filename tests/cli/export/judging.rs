//! An exported package is judged as the built-in problem is.

use super::export;
use crate::support::kept_solution;
use crate::workdir::{Judged, Workdir, column, have_tools};

/// For each solution: its verdict and points, each subtask's points, and its first failed test.
fn results(workdir: &Workdir, problem: &str, solutions: &[String]) -> Vec<String> {
    let mut command = workdir.command(&[problem, "--no-shrink"]);
    command.args(solutions);
    let judged = Judged::of(command);
    let summary = |solution: &serde_json::Value| {
        let list = |key: &str| solution[key].as_array().unwrap().iter();
        let is_subtask = |name: &str| name.ends_with(|last: char| last.is_ascii_digit());
        let subtasks = list("groups").filter(|group| is_subtask(group["name"].as_str().unwrap()));
        let failed = list("tests").find(|test| test["verdict"] != "AC" && test["verdict"] != "SKIP");
        // The formats differ in what comes before a test's number and family.
        let failed = failed.map(|test| {
            let name = test["name"].as_str().unwrap().rsplit('/').next().unwrap();
            if &name[1..2] == "-" { &name[2..] } else { name }
        });
        let points = column(&subtasks.cloned().collect(), "score");
        format!(
            "{} {}/{} [{points}] {failed:?}",
            solution["verdict"], solution["score"], solution["max_score"]
        )
    };
    judged.report["solutions"].as_array().unwrap().iter().map(summary).collect()
}

fn assert_judged_alike(problem: &str, solutions: &[&str], expected: &[&str], packages: &[(&str, &str)]) {
    if !have_tools(&["g++"]) {
        return;
    }
    let workdir = Workdir::empty();
    let solutions: Vec<String> = solutions.iter().map(|name| kept_solution(problem, name)).collect();
    let builtin = results(&workdir, problem, &solutions);
    for (result, expected) in builtin.iter().zip(expected) {
        assert!(result.starts_with(expected), "{result}");
    }
    for &(name, format) in packages {
        export(problem, &workdir.path(name), format).exits(0);
        assert_eq!(results(&workdir, name, &solutions), builtin, "{name}");
    }
}

#[test]
fn subtasks_earn_the_same_points() {
    assert_judged_alike(
        "choice",
        &["early_cap", "lcm_32_bits", "no_organiser"],
        &["\"WA\" 87/100", "\"WA\" 10/100", "\"WA\" 0/100"],
        &[
            ("legacy", "kattis-legacy"),
            ("legacy.zip", "kattis-legacy"),
            ("dom.zip", "domjudge"),
            ("modern", "kattis-2025-09"),
            ("plain", "folder"),
        ],
    );
}

#[test]
fn any_right_answer_passes_and_a_wrong_one_fails_on_the_same_test() {
    assert_judged_alike(
        "prison",
        &["last_best", "turns_right"],
        &["\"AC\"", "\"WA\""],
        &[("legacy", "kattis-legacy"), ("modern.zip", "kattis-2025-09"), ("plain", "folder")],
    );
}
