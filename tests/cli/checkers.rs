//! What checkers, interactors and validators say, and who is to blame when they break.

use crate::workdir::{Judged, Workdir, actor, have_tools};

/// The actor prints `mine` where the answer is `jury`.
#[track_caller]
fn judged_by(flag: &str, script: &str) -> Judged {
    let workdir = Workdir::with(&[("say mine", "jury")]);
    workdir.script("decide", script);
    workdir.judge(actor(), &[flag, "decide"])
}

#[test]
fn a_checker_that_exits_with_zero_is_taken_at_its_word() {
    for (script, verdict) in [
        ("echo 1.0", "AC"),
        ("echo 0.0; echo translate:wrong >&2", "WA"),
        ("echo 0.5", "WA"),
        ("echo 1.5", "JE"),
        ("echo AC", "AC"),
        ("echo WA", "WA"),
        ("printf 'OK\\nfine\\n100\\n'", "AC"),
        ("printf 'WRONG\\ntoo small\\n'", "WA"),
        ("echo 'wrong answer 1 is not 2' >&2", "WA"),
        ("printf 'n = 3\\npartially correct (0)\\n' >&2", "WA"),
        ("printf 'n = 3\\npoints 0.5\\n' >&2; exit 7", "WA"),
        ("printf 'n = 3\\npoints 1\\n' >&2; exit 7", "AC"),
    ] {
        assert_eq!(judged_by("--checker", script).solution()["verdict"], verdict, "{script}");
    }
}

#[test]
fn a_checker_that_breaks_on_testlib_s_order_of_files_gets_its_own() {
    judged_by("--checker", "grep -q jury \"$2\" || kill -SEGV $$\necho 1.0").is("AC");
}

#[test]
fn a_crashed_checker_is_a_judge_error_whatever_it_logged_first() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::with(&[("say ok", "ok")]);
    for logged in ["", "ok so far... ", "wrong answer perhaps\\n"] {
        workdir.write("broken.py", format!("import sys\nsys.stderr.write('{logged}')\n[][0]"));
        workdir.judge(actor(), &["--checker", "broken.py"]).is("JE");
    }
    judged_by("--checker", "echo 'wrong answer found Syntax error' >&2; exit 1").is("WA");
}

#[test]
fn an_interactor_that_logs_a_share_of_zero_has_rejected() {
    let talk = "echo say ok; read reply\n";
    judged_by("--interactor", &format!("{talk}printf '0.0\\ntranslate:wrong\\n' >&2")).is("WA");
    judged_by("--interactor", &format!("{talk}printf '1.0\\ntranslate:success\\n' >&2")).is("AC");
}

#[test]
fn an_interactor_s_own_time_is_not_the_solution_s() {
    let workdir = Workdir::with(&[("", "")]);
    workdir.script("slow", "sleep 2.5; echo say ok; read reply");
    workdir.judge(actor(), &["--interactor", "slow", "--time-limit", "0.3"]).is("AC");
}

#[test]
fn a_testlib_checker_in_a_kattis_package_hears_of_the_protocol() {
    let workdir = Workdir::empty();
    workdir
        .write("tests/problem.yaml", "validation: custom")
        .write("tests/output_validators/v/run", "#!/bin/sh\nexit 0");
    workdir.write("tests/data/secret/1.in", "say ok\n").write("tests/data/secret/1.ans", "ok\n");
    workdir.judge(actor(), &[]).is("JE").because("42 or 43");
}

#[test]
fn a_validator_that_breaks_has_not_found_the_test_illegal() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::with(&[("1", "1")]);
    for (validator, code) in
        [("assert input() == '2'", 1), ("b'1' * (3 << 30)", 2), ("import no_such_module", 2)]
    {
        workdir.write("tests/validate.py", validator).olymp(&["validate", "tests", "tests/1.in"]).exits(code);
    }
}
