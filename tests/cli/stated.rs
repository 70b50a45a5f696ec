//! A folder takes the settings that it lacks from its statement, and the audit compares the statement with the spec.

use crate::workdir::{Workdir, actor};

const STATEMENT: &str = "time limit per test\n30 seconds\nmemory limit per test\n128 megabytes\n\n## Input\n\n\
    The only line contains an integer $n$ ($1 \\le n \\le 10^4$).\n\n## Output\n\nPrint YES and the mean. You can print \
    each letter in any case. Your answer is right if its absolute or relative error does not exceed $10^{-4}$.\n";

#[test]
fn the_statement_gives_only_what_nothing_else_states() {
    let workdir = Workdir::with(&[("say yes 1.00001", "YES 1")]);
    workdir.write("tests/statement.md", STATEMENT);
    let run = workdir
        .olymp(&["judge", "tests", actor()])
        .exits(0)
        .says("30 s, 128 MiB\nFrom the statement: a time limit");
    run.says("letter case").says("1e-4");

    workdir.write("tests/problem.toml", "time_limit = 40\nfloat_tolerance = 1e-9");
    workdir.olymp(&["judge", "tests", actor(), "--memory-limit", "99"]).exits(1).says("40 s, 99 MiB");
}

#[test]
fn an_interactive_statement_asks_for_an_interactor() {
    let workdir = Workdir::with(&[("say ok", "ok")]);
    workdir.write("tests/statement.md", format!("This is an interactive problem.\n{STATEMENT}"));
    workdir.olymp(&["judge", "tests", actor()]).exits(2).complains("olymp add interact");
    workdir.write("tests/problem.toml", "kind = 'batch'");
    workdir.olymp(&["judge", "tests", actor()]).exits(0);
}

#[test]
fn the_audit_warns_where_the_statement_and_the_spec_differ() {
    let workdir = Workdir::empty();
    workdir
        .write("p/statement.md", STATEMENT)
        .write("p/samples/1.in", "2\n")
        .write("p/samples/1.ans", "YES 2\n");
    for (spec, warning) in [
        ("k : 1 <= k <= 2e4", "it has n <= 10000, and input.spec has k <= 20000"),
        ("n : 2 <= n <= 1e4", "it has n >= 1, and input.spec has n >= 2"),
    ] {
        workdir.write("p/input.spec", spec).olymp(&["verify-problem", "p", "--json"]).exits(0).says(warning);
    }
    let run =
        workdir.write("p/input.spec", "n : 0 < n <= 1e4").olymp(&["verify-problem", "p", "--json"]).exits(0);
    assert!(!run.stdout.contains("statement_differs"));
}
