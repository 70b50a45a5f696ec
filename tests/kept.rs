//! Every kept solution gets its declared verdict and points under its problem's own limits. This is a test binary
//! of its own, so that it runs alone.
#![cfg(unix)]

#[allow(dead_code)]
#[path = "cli/support.rs"]
mod support;

use std::process::Command;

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
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let tests = report["solutions"][0]["tests"].as_array().unwrap();
    tests.iter().filter_map(|test| test["cpu_ms"].as_u64()).max().unwrap()
}

#[test]
fn every_kept_solution_is_judged_as_declared() {
    let is_there = |tool: &&str| have(tool, Command::new(tool).arg("--version").output().is_ok());
    if !["g++", "python3", "pypy3"].iter().all(is_there) {
        return;
    }
    for (problem, right, slow, limit_ms) in NEAREST_THE_LIMIT {
        let mut run = olymp(&["verify-problem", problem]).says(&format!("{problem}: {} s", limit_ms / 1000));
        // On an unusual machine the limit is moved to between the two, but only so far.
        if run.code != 0 {
            println!("{}", run.stdout);
            let widest = limit_ms * MACHINES_DIFFER;
            let middle = (worst_ms(problem, right, widest) * worst_ms(problem, slow, widest)).isqrt();
            let moved = middle.clamp(limit_ms / MACHINES_DIFFER, widest);
            run = olymp(&["verify-problem", problem, "--time-limit", &format!("{moved}ms")]);
        }
        let run = run.exits(0).says("all legal");
        assert!(!run.stdout.contains("skipped"), "{}", run.stdout);
    }
}
