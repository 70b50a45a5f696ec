//! Every kept solution gets its declared verdict and points under its problem's own limits. This is a test binary
//! of its own, so that it runs alone.
#![cfg(unix)]

#[allow(dead_code)]
#[path = "cli/support.rs"]
mod support;

use std::process::Command;

use serde_json::{Value, json};
use support::{have, olymp};

/// For each problem, the slowest right solution and the quickest slow one, and the time limit between them.
const NEAREST_THE_LIMIT: [(&str, &str, &str, u64); 3] = [
    ("choice", "accepted/accepted.py", "time_limit_exceeded/scan_distinct.cpp", 1000),
    ("prison", "accepted/accepted.py", "time_limit_exceeded/one_per_start.cpp", 1000),
    ("cinema", "accepted/ordered_map.cpp", "time_limit_exceeded/gp_hash_table.cpp", 2000),
];
/// How many times faster or slower than usual a machine may be.
const MACHINES_DIFFER: u64 = 3;

/// CPU milliseconds of a kept solution on its worst test.
fn worst_ms(problem: &str, name: &str, limit_ms: u64) -> u64 {
    let (folder, limit) = (format!("problems/{problem}"), format!("{limit_ms}ms"));
    let run =
        olymp(&["judge", &folder, &format!("{folder}/solutions/{name}"), "--time-limit", &limit, "--json"]);
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let tests = report["solutions"][0]["tests"].as_array().unwrap();
    tests.iter().filter_map(|test| test["cpu_ms"].as_u64()).max().unwrap()
}

/// The report of `verify-problem`, in which all but the solutions must be in order.
fn verify(problem: &str, flags: &[&str]) -> Value {
    let run = olymp(&[&["verify-problem", problem, "--json"], flags].concat());
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let tests = &report["tests"];
    assert_eq!(
        json!([report["complete"], tests["illegal"], tests["faults"], tests["unchecked"]]),
        json!([true, [], [], []])
    );
    assert_eq!(run.code == 0, differing(&report).is_empty(), "{report:#}");
    report
}

fn differing(report: &Value) -> Vec<&Value> {
    report["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|solution| solution["finding"] != "as_declared")
        .collect()
}

/// Whether the machine's speed explains it: it only ran out of time, or it should have and passed.
fn differs_by_speed(solution: &Value) -> bool {
    let failures = solution["stopped_by"].as_array().unwrap();
    let should_be_slow = solution["name"].as_str().unwrap().contains("time_limit_exceeded");
    solution["finding"] == "differs"
        && failures.iter().all(|failure| failure["verdict"] == "TLE")
        && (should_be_slow || !failures.is_empty())
}

#[test]
fn every_kept_solution_is_judged_as_declared() {
    let is_there = |tool: &&str| have(tool, Command::new(tool).arg("--version").output().is_ok());
    if !["g++", "python3", "pypy3"].iter().all(is_there) {
        return;
    }
    for (problem, right, slow, limit_ms) in NEAREST_THE_LIMIT {
        let mut report = verify(problem, &[]);
        assert_eq!(report["time_limit_ms"], limit_ms);
        // On an unusual machine the limit is moved to between the two, but only so far.
        if !differing(&report).is_empty() {
            assert!(differing(&report).into_iter().all(differs_by_speed), "{report:#}");
            let widest = limit_ms * MACHINES_DIFFER;
            let middle = (worst_ms(problem, right, widest) * worst_ms(problem, slow, widest)).isqrt();
            let moved = middle.clamp(limit_ms / MACHINES_DIFFER, widest);
            report = verify(problem, &["--time-limit", &format!("{moved}ms")]);
        }
        assert_eq!(report["sound"], true, "{report:#}");
    }
}
