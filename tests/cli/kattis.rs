//! Kattis packages. Each test's input is a line for the actor, and the jury's programs are shell scripts.

use std::io::Write;

use crate::workdir::{Judged, Workdir, actor, column, have_tools};

/// A package in `tests` with these files; `NAME.in` gets `ok` as its answer.
fn package(files: &[(&str, &str)]) -> Workdir {
    let workdir = Workdir::empty();
    for (name, content) in files {
        workdir.write(&format!("tests/{name}"), format!("{content}\n"));
        name.strip_suffix(".in").map(|stem| workdir.write(&format!("tests/{stem}.ans"), "ok\n"));
    }
    workdir
}

fn groups(judged: &Judged, key: &str) -> String {
    column(&judged.solution()["groups"], key)
}

#[test]
fn legacy_groups_grade_as_their_flags_say_and_a_linked_test_runs_once() {
    let workdir = package(&[
        (
            "problem.yaml",
            "type: scoring\nvalidator_flags: float_tolerance 0.1\ngrading: {show_test_data_groups: yes}",
        ),
        ("data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample"),
        ("data/sample/1.in", "say OK"),
        ("data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted"),
        ("data/secret/a/testdata.yaml", "on_reject: break\naccept_score: 30\nrange: 0 30\ngrader_flags: min"),
        ("data/secret/a/1.in", "environment TMPDIR"),
        ("data/secret/a/2.in", "say ok"),
        ("data/secret/b/testdata.yaml", "accept_score: 70\nrange: 0 70\ngrader_flags: avg"),
        ("data/secret/b/10.in", "say 1.05"),
        ("data/secret/b/10.ans", "1"),
    ]);
    for extension in ["in", "ans"] {
        std::os::unix::fs::symlink(
            format!("../a/1.{extension}"),
            workdir.path(&format!("tests/data/secret/b/2.{extension}")),
        )
        .unwrap();
    }
    let judged = workdir.judge(actor(), &[]).is("WA");
    assert_eq!(judged.tests("name"), "sample/1 secret/a/1 secret/a/2 secret/b/10 secret/b/2");
    assert_eq!(
        (judged.tests("verdict"), groups(&judged, "score")),
        ("AC WA SKIP AC WA".into(), "1 35 0 35".into())
    );
    assert_eq!((&judged.solution()["score"], &judged.solution()["max_score"]), (&35.into(), &100.into()));
    let tests = &judged.solution()["tests"];
    assert_eq!((&tests[1]["message"], &tests[1]["wall_ms"]), (&tests[4]["message"], &tests[4]["wall_ms"]));
}

#[test]
fn a_scoring_validator_with_a_build_script_and_a_custom_grader() {
    let workdir = package(&[
        ("problem.yaml", "type: scoring\nvalidation: custom score"),
        ("data/secret/testdata.yaml", "grading: custom\ngrader_flags: 100\noutput_validator_flags: .5"),
        ("data/secret/1.in", "say 7"),
        ("output_validators/v/build", "#!/bin/sh\ncp source run"),
        ("output_validators/v/source", "#!/bin/sh\nread n; echo $n$4 > $3score.txt; exit 42"),
        ("graders/g/run", "#!/bin/sh\nread verdict score; echo $verdict $1$score"),
    ]);
    assert_eq!(workdir.judge(actor(), &[]).is("AC").solution()["score"], 1007.5);
    workdir.write("tests/data/testdata.yaml", "range: 0 100");
    workdir.judge(actor(), &[]).is("JE").because("above its maximum of 100");
    workdir.write("tests/graders/g/run", "#!/bin/sh\necho WA 0").judge(actor(), &[]).is("WA");
    workdir.write("tests/output_validators/v/source", "#!/bin/sh\nexit 42");
    workdir.judge(actor(), &[]).is("JE").because("without giving the score");
    workdir.write("tests/output_validators/v/source", "#!/bin/sh\nexit 0");
    workdir.judge(actor(), &[]).is("JE").because("exited with code 0");
}

#[test]
fn scoring_of_2025_with_shares_constants_and_require_pass() {
    let workdir = package(&[
        ("problem.yaml", "problem_format_version: 2025-09\ntype: [scoring]\nconstants: {half: 0.5}"),
        (
            "output_validator/run",
            "#!/bin/sh\nread said; case $said in half) echo {{half}} > $3score_multiplier.txt;; no) echo nope > $3judgemessage.txt; exit 43;; esac; exit 42",
        ),
        ("data/sample/1.in", "say half"),
        ("data/secret/1/test_group.yaml", "max_score: 40\nscore_aggregation: sum\nrequire_pass: sample"),
        ("data/secret/1/a.in", "say half"),
        ("data/secret/1/deeper/b.in", "say ok"),
        ("data/secret/2/test_group.yaml", "max_score: 25"),
        ("data/secret/2/a.in", "say no"),
        ("data/secret/3/test_group.yaml", "max_score: 35\nrequire_pass: [secret/2]"),
        ("data/secret/3/a.in", "say ok"),
    ]);
    let judged = workdir.judge(actor(), &[]).is("WA").because("nope");
    assert_eq!(
        (groups(&judged, "score"), groups(&judged, "verdict")),
        ("0 30 30 0 0".into(), "AC WA AC WA SKIP".into())
    );
}

#[test]
fn an_interactive_validator_that_rejects_first_decides() {
    let workdir = package(&[
        ("problem.yaml", "validation: custom interactive"),
        ("output_validators/v/run", "#!/bin/sh\ncat $1; read said; [ \"$said\" = ok ] && exit 42; exit 43"),
        ("data/secret/1.in", "say ok"),
        ("data/secret/2.in", "say no"),
        ("data/secret/3.in", "exit 3"),
    ]);
    assert_eq!(workdir.judge(actor(), &["--all-tests"]).tests("verdict"), "AC WA RE");
}

#[test]
fn verify_problem_derives_a_limit_adds_includes_and_holds_the_jury_to_its_word() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = package(&[
        ("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 30}"),
        ("data/secret/1.in", "1"),
        ("include/python3/given.py", "WORD = 'ok'"),
        ("input_validators/one/run", "#!/bin/sh\nread n; [ $n = 1 ] && exit 42; echo not one >&2"),
        ("input_validators/other.ctd", ""),
        ("submissions/accepted/a.py", "import given\nprint(given.WORD)"),
        ("submissions/accepted/b.rb", "#!/usr/bin/ruby"),
        ("submissions/wrong_answer/w.py", "print('no')"),
        ("submissions/other/o/start.py", "exit(1)"),
        ("submissions/other/o/main.py", "print('ok')"),
        ("submissions/submissions.yaml", "other/*: {entrypoint: start.py, secret: {required: [RTE]}}"),
    ]);
    let verify = || workdir.olymp(&["verify-problem", "tests"]);
    verify()
        .exits(0)
        .complains("derived 30 s")
        .says("3 of 4 solutions as declared, 1 skipped")
        .says("other.ctd");
    workdir.write("tests/submissions/wrong_answer/w.py", "print('OK')");
    verify().exits(1).says("no test got WA");
    workdir.write("tests/data/secret/1.in", "2\n");
    verify().exits(1).says("not one").says("1 illegal");
    workdir.write("tests/data/secret/1.in", "1\n").write("bad.py", "print(0)");
    workdir.olymp(&["stress", "tests", "bad.py"]).exits(1).says("test secret/1").says("answer   ok");
}

#[test]
fn arguments_arrive_as_written_and_typos_get_a_warning() {
    let workdir = package(&[
        ("problem.yaml", "problem_format_version: 2025-09\nconstants: {big: 1e9}\nlimits: {memroy: 5}"),
        ("data/secret/test_group.yaml", "args: [n, 007, '{{big}}']\narg: 1"),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", "n 007 1e9"),
        ("data/extra/1.in", ""),
    ]);
    workdir.script("echo", "echo $@");
    workdir
        .judge("echo", &[])
        .is("AC")
        .run
        .complains("`limits/memroy`")
        .complains("`arg`")
        .complains("extra/1.in is outside");
    workdir
        .olymp(&["stress", "tests", "echo", "--time-limit", "60"])
        .exits(2)
        .complains("passes the problem's own tests");
    workdir
        .olymp(&["stress", "tests", "echo", "--save", "tests/data/secret/1.in"])
        .exits(2)
        .complains("will not be overwritten");
}

#[test]
fn domjudge_files_give_the_time_limit() {
    let workdir = package(&[("data/secret/1.in", "say ok"), (".timelimit", "33.5")]);
    let limit =
        || Judged::of(workdir.olymp_command(&["judge", "tests", actor()])).report["time_limit_ms"].clone();
    assert_eq!(limit(), 33_500);
    workdir.write("tests/domjudge-problem.ini", "name = x\ntimelimit = '44'\n");
    assert_eq!(limit(), 44_000);
}

#[test]
fn what_is_broken_or_unsupported_is_refused_with_the_file_and_the_cause() {
    for (file, content, cause) in [
        ("problem.yaml", "type: [pass-fail, multi-pass]", "several passes need a checker"),
        ("problem.yaml", "problem_format_version: 2031-01", "`2031-01` is not supported"),
        ("problem.yaml", "limits: {memory: [", "problem.yaml: "),
        ("problem.yaml", "limits: {memory: -5}", "limits.memory"),
        ("problem.yaml", "validation: custom", "there is none"),
        ("problem.yaml", "validator_flags: float_tolerance", "float_tolerance needs a number"),
        ("static_validator/run", "", "static validators are not supported"),
        ("data/secret/testdata.yaml", "range: 5", "testdata.yaml: range"),
        ("data/secret/2.ans", "", "has no .in file"),
    ] {
        package(&[("data/secret/1.in", "say ok"), (file, content)])
            .run(&["tests", actor()])
            .exits(2)
            .complains(cause);
    }
}

#[test]
fn a_link_out_of_the_package_needs_leave() {
    let workdir = package(&[("data/secret/1.in", "say ok")]);
    workdir.write("shared/header.h", "").write("tests/input_validators/v/main.cpp", "");
    std::os::unix::fs::symlink(
        workdir.path("shared/header.h"),
        workdir.path("tests/input_validators/v/header.h"),
    )
    .unwrap();
    workdir.run(&["tests", actor()]).exits(2).complains("outside the package").complains("--allow-links");
    workdir.judge(actor(), &["--allow-links", "shared"]).is("AC");
}

/// A content that starts with `->` makes a link.
fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    let (mut zip, options) =
        (zip::ZipWriter::new(std::io::Cursor::new(Vec::new())), zip::write::SimpleFileOptions::default());
    for (name, content) in entries {
        match content.strip_prefix("->") {
            Some(target) => zip.add_symlink(*name, target, options).unwrap(),
            None => {
                zip.start_file(*name, options).map(|()| zip.write_all(content.as_bytes()).unwrap()).unwrap()
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn archives_are_judged_as_they_are_and_cannot_reach_outside() {
    let workdir = Workdir::empty();
    let judge = |bytes: &[u8]| workdir.write("p.zip", bytes).run(&["p.zip", actor()]);
    let test =
        [("p/data/secret/1.in", "say ok\n"), ("p/answer", "ok\n"), ("p/data/secret/1.ans", "->../../answer")];
    let whole = zipped(&test);
    judge(&whole).exits(0);
    judge(&whole[..whole.len() - 30]).exits(2).complains("p.zip: neither a folder nor a whole zip archive");
    judge(&zipped(&[("../../escaped", "x")])).exits(2).complains("leaves the package");
    let outside = format!("->{}", workdir.path("config.toml").display());
    judge(&zipped(&[test[0], ("p/data/secret/1.ans", &outside)]))
        .exits(2)
        .complains("p.zip/p/data/secret/1.ans is a link");
    let mut huge = zipped(&[("a", "x"), ("b", "x")]);
    for header in (0..huge.len()).filter(|&at| huge[at..].starts_with(b"PK\x01\x02")).collect::<Vec<_>>() {
        huge[header + 27] = 0xf0;
    }
    judge(&huge).exits(2).complains("over 4 GiB");
    workdir.assert_nothing_is_left();
}

#[test]
fn damaged_packages_never_cause_a_panic() {
    let files = [
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: [scoring]\nlimits: {time_limit: 9, memory: 64}\nconstants: {a: {value: 1}}\n",
        ),
        (
            "data/secret/g/test_group.yaml",
            "max_score: {{a}}\nscore_aggregation: min\nrequire_pass: [sample]\nargs: [x, 1]\n",
        ),
        (
            "submissions/submissions.yaml",
            "'*/{a,b}*': {score: [0, 1], permitted: [AC], secret/*: {use_for_time_limit: lower}}\n",
        ),
        ("submissions/accepted/a.txt", ""),
        ("input_validators/v/run", "#!/bin/sh\nexit 42"),
        ("data/secret/g/1.in", "1\n"),
        ("data/secret/g/1.ans", "1\n"),
    ];
    let (workdir, mut damage) = (package(&files), crate::support::Damage::default());
    let mut codes = std::collections::BTreeSet::new();
    for round in 0..240 {
        let (name, content) = files[round % 3];
        workdir.write(&format!("tests/{name}"), damage.of(content.as_bytes()));
        workdir.write("p.zip", damage.of(&zipped(&files)));
        codes.insert(
            workdir
                .olymp(&[
                    "verify-problem",
                    if round % 4 == 3 { "p.zip" } else { "tests" },
                    "--time-limit",
                    "9",
                ])
                .code,
        );
        workdir.write(&format!("tests/{name}"), content);
    }
    assert_eq!(codes, [0, 2].into());
}

#[test]
fn a_package_without_secret_tests_says_so() {
    let workdir = package(&[("problem.yaml", "limits: {time_limit: 30}")]);
    workdir.olymp(&["verify-problem", "tests"]).exits(2).complains("has no `data` folder");
    workdir.write("tests/data/sample/1.in", "say ok\n").write("tests/data/sample/1.ans", "ok\n");
    workdir
        .olymp(&["verify-problem", "tests"])
        .exits(2)
        .complains("only samples are judged")
        .says("Nothing was checked");
}

#[test]
fn a_leftover_output_validator_is_passed_over_only_where_the_package_asks() {
    let workdir = package(&[
        ("problem.yaml", "limits: {time_limit: 30}"),
        ("data/secret/1.in", "say ok"),
        ("output_validators/v/run", "#!/bin/sh\nexit 43"),
    ]);
    workdir.olymp(&["verify-problem", "tests"]).exits(2).complains("lacks `validation: custom`");
    workdir.write("tests/problem.yaml", "validation: default\nlimits: {time_limit: 30}");
    workdir.judge(actor(), &[]).is("AC").run.complains("output_validators is not used");
}

#[test]
fn an_old_flat_domjudge_problem_is_a_folder_of_tests_with_its_time_limit() {
    let workdir = package(&[("domjudge-problem.ini", "[DOMJudge]\ntimelimit = 37"), ("a.1.in", "say ok")]);
    workdir.olymp(&["judge", "tests", actor()]).exits(0).says("37 s");
    workdir.write("tests/domjudge-problem.ini", "special_compare = float");
    workdir.run(&["tests", actor()]).exits(2).complains("special_compare");
}

#[test]
fn only_what_can_be_judged_by_machine_counts_among_the_jury_s_solutions() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = package(&[
        ("problem.yaml", "limits: {time_limit: 30}"),
        ("data/secret/1.in", "say ok"),
        ("input_validators/old.py", "read = raw_input"),
        ("submissions/accepted/ported.py", "xrange = range\nfor _ in xrange(1): print('ok')"),
        ("submissions/accepted/old.py", "print 'ok'"),
        ("submissions/accepted/left.exe", "MZx\0"),
        ("submissions/accepted/left.bin", "\x7fELF"),
        ("submissions/other/manual.py", "# @EXPECTED_RESULTS@: CHECK-MANUALLY"),
        ("submissions/other/folder/main.py", "# @EXPECTED_RESULTS@: WRONG-ANSWER"),
    ]);
    let run = workdir.olymp(&["verify-problem", "tests"]).exits(0).says("other/folder").says("python2");
    assert!(!run.stdout.contains("left.") && !run.stdout.contains("manual"), "{}", run.stdout);
    run.says("2 of 3 solutions as declared, 1 skipped");
}
