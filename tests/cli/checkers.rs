//! What checkers, interactors and validators say, and who is to blame when they break.

use crate::workdir::{Judged, Workdir, actor, have_tools};

/// The actor prints `mine` where the answer is `jury`.
#[track_caller]
fn judged_by(flag: &str, script: &str) -> Judged {
    let workdir = Workdir::with(&[("say mine", "jury")]);
    workdir.script("decide", script);
    workdir.judge(actor(), &[flag, "decide"])
}

/// A checker that runs `right` if the two files after the input are the same, and `wrong` if not.
fn comparing(right: &str, wrong: &str) -> String {
    format!("if cmp -s \"$2\" \"$3\"; then {right}; else {wrong}; fi")
}

#[test]
fn an_undeclared_protocol_is_found_by_trying_the_checker() {
    for (right, wrong) in [
        ("echo 1.0", "echo 0.0; echo translate:wrong >&2"),
        ("echo 1", "echo 0.5"),
        ("echo AC", "echo WA"),
        ("printf 'OK\\nfine\\n100\\n'", "printf 'WRONG\\ntoo small\\n'; exit 1"),
        ("echo OK", "echo Wrong"),
        ("echo OK", "echo WRONG; exit 1"),
        ("echo 1", "echo 0; exit 1"),
        // What a checker logs does not overrule its exit code.
        ("echo 0", "echo 1; exit 1"),
        ("echo 0 >&2", "exit 1"),
        ("echo NO", "echo YES; exit 1"),
        ("printf 'points 0\\nwrong answers: 0\\nFAIL count 0\\n' >&2", "exit 1"),
        ("echo points 1 >&2; exit 7", "echo points 0.5 >&2; exit 7"),
    ] {
        let workdir = Workdir::with(&[("say jury", "jury"), ("say mine", "jury")]);
        workdir.script("decide", &comparing(right, wrong));
        assert_eq!(workdir.judge(actor(), &["--checker", "decide"]).tests("verdict"), "AC WA", "{right}");
    }
}

#[test]
fn a_checker_that_leaves_doubt_needs_its_protocol_named() {
    let only_the_empty_by_code =
        format!("[ -s \"$2\" ] || exit 1\n{}", comparing("echo Right", "echo Wrong"));
    for script in [
        comparing("echo Correct", "echo Wrong"),
        comparing("true", "echo 'wrong answer 1 is not 2' >&2"),
        comparing("echo points 1 >&2", "echo points 0 >&2"),
        comparing("echo 1.0", "kill -SEGV $$"),
        only_the_empty_by_code,
        format!("[ -s \"$2\" ] || exit 1\n{}", comparing("echo score 100", "echo score 0")),
        format!("echo ok, the files are read >&2\n{}", comparing("echo Correct", "echo Wrong")),
        comparing("echo Correct", "true"),
        "echo 0".into(),
    ] {
        let workdir = Workdir::with(&[("say jury", "jury")]);
        workdir.script("decide", &script);
        workdir.run(&["tests", actor(), "--checker", "decide"]).exits(2).complains("--checker-protocol");
        workdir.judge(actor(), &["--checker", "decide", "--checker-protocol", "testlib"]).is("AC");
    }
}

#[test]
fn a_checker_that_accepts_other_outputs_may_say_so() {
    for others in ["echo OK", "echo ok another one >&2", "echo 'length 7'"] {
        let usual = if others.contains("length") { "echo 'length 4'" } else { "true" };
        judged_by("--checker", &format!("[ -s \"$2\" ] || exit 1\n{}", comparing(usual, others))).is("AC");
    }
}

#[test]
fn a_checker_that_breaks_on_testlib_s_order_of_files_gets_its_own() {
    let script = format!("grep -q jury \"$2\" || kill -SEGV $$\n{}", comparing("echo 1.0", "echo 0.0"));
    judged_by("--checker", &script).is("WA");
}

#[test]
fn another_checker_keeps_the_protocol_that_the_folder_names() {
    let workdir = Workdir::with(&[("say ok", "ok")]);
    workdir.write("tests/problem.toml", "checker_protocol = 'kattis'").script("tests/check", "exit 43");
    workdir.script("other", "exit 42");
    workdir.judge(actor(), &["--checker", "other"]).is("AC");
    workdir.judge(actor(), &["--checker", "other", "--checker-protocol", "testlib"]).is("JE");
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
    judged_by("--checker", "if then").is("JE").because("yntax error");
}

#[test]
fn an_interactor_that_logs_a_share_of_zero_has_rejected() {
    let talk = "echo say ok; read reply\n";
    judged_by("--interactor", &format!("{talk}printf '0.0\\ntranslate:wrong\\n' >&2")).is("WA");
    judged_by("--interactor", &format!("{talk}printf '1.0\\ntranslate:success\\n' >&2")).is("AC");
}

#[test]
fn an_interactor_is_tried_to_tell_a_share_from_a_log() {
    let talk = |end: &str| format!("echo say ok; read reply; [ \"$reply\" = ok ] || {end}");
    judged_by("--interactor", &talk("exit 1; echo 0 >&2")).is("AC");
    judged_by("--interactor", &talk("{ echo 0 >&2; exit; }; echo 0.5 >&2")).is("WA");
    judged_by("--interactor", &talk("exit 3; echo 0 >&2")).is("JE").because("--checker-protocol cms");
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
