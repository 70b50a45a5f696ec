//! `olymp solve` on the built-in problems, and the commands that only list.

use std::io::Write;
use std::process::Stdio;

use crate::support::*;

#[test]
fn samples_from_a_file_a_pipe_and_a_dash() {
    for problem in PROBLEMS {
        for (path, answer) in samples(problem) {
            let input = std::fs::read(&path).unwrap();
            assert_eq!(olymp(&["solve", problem, path.to_str().unwrap()]).exits(0).stdout, answer);
            assert_eq!(olymp_on(&["solve", problem], &input).exits(0).stdout, answer);
            assert_eq!(olymp_on(&["solve", &problem.to_uppercase(), "-"], &input).exits(0).stdout, answer);
        }
    }
}

#[test]
fn aliases_work_and_a_typo_gets_a_suggestion() {
    olymp(&["solve", "670c", "problems/cinema/samples/01-sample.in"]).exits(0).says("2");
    olymp(&["validate", "28583", "problems/prison/samples/01-sample.in"]).exits(0);
    olymp(&["solve", "cinmea"]).exits(2).complains("did you mean `cinema`?");
    olymp(&["slove"]).exits(2).complains("'solve'");
}

#[test]
fn goes_beyond_the_statements() {
    assert_eq!(olymp_on(&["solve", "prison"], "6\n4 3 1 2 1 8").stdout, "4\n");
    assert_eq!(olymp_on(&["solve", "cinema"], "1 2147483647 2 1 2147483647 1 2147483647").stdout, "2\n");
}

#[test]
fn errors_name_the_file_the_place_and_the_field() {
    olymp_on(&["solve", "choice"], "1\n2\n2\n3\n-4\n")
        .exits(2)
        .complains("standard input: line 5, column 1: B_2: found `-4`");
    olymp(&["solve", "choice", "problems/prison/samples/01-sample.in"])
        .exits(2)
        .complains("problems/prison/samples/01-sample.in: line 3, column 1: Q:");
    olymp(&["solve", "choice", "no\x1bfile"]).exits(2).complains("cannot open no\\x1bfile");
    for problem in PROBLEMS {
        olymp_on(&["solve", problem], "100000000\n1 2 3\n")
            .exits(2)
            .complains("_4: found the end of the input");
        olymp_on(&["solve", problem], "100000001\n").exits(2).complains("from 1 to 100000000");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    for (last, code) in [("2", 0), ("x", 2)] {
        let mut child = command(&["solve", "choice"]);
        let mut child =
            child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        write!(child.stdin.take().unwrap(), "1 1 100001 {}{last}", "2 ".repeat(100_000)).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.is_empty()), (Some(code), code == 0));
    }
}

#[test]
fn list_and_completions() {
    olymp(&["list"]).exits(0).says("prison (or 28583)").says("1 s, 1024 MiB").says("Codeforces 670C");
    olymp(&["completions", "bash"]).exits(0).says("choice prison cinema");
}
