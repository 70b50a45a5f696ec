//! CMS's Italian format, and `cms.txt`.

use olymp_problem::{Answer, Kind, Pipes};

use crate::support::{Files, Package, additions, groups, inputs, jury, limits};

pub const GENERATED: Files = &[
    ("task.yaml", "nome_breve: sum\nnome: Somma\ntimeout: 0.5\nmemlimit: 64\ntoken_mode: disabled\n"),
    (
        "gen/GEN",
        "# N seed\n#ST: 0\n#COPY: testo/a.txt\n\n# ST: 40\n#STNAME: small\n5 1 # tiny\n#ST: 60\n#STNAME: big\n\
         #STDEP: small\n900 2\n",
    ),
    ("gen/generatore.py", "#!/usr/bin/env python2\n"),
    ("gen/valida.py testo/a.txt sol/soluzione.c sol/grader.c sol/sum.h sol/template.c sol/other.c", ""),
    ("sol/slow.c", "// @check-accepted: sm*\n// @check-time-limit-exceeded: big\n"),
];

pub const STORED: Files = &[
    (
        "task.yml",
        "name: sum\ninfile: ''\noutfile:\nn_input: 3\nscore_type: GroupMin\nscore_type_parameters: [[30, 1], [70, 2]]\n",
    ),
    ("input/input0.txt input/input1.txt input/input2.txt", ""),
    ("output/output0.txt output/output1.txt output/output2.txt", ""),
];

pub const LISTED: Files = &[
    ("../../cms.txt", "q10: [[1, \".*\"]]\nq1: [[0, \"s\"], [25, \".*a\"], [75, \".*\"]]\n"),
    ("s.in s.out 1a.in 1a.out 2.in 2.out", ""),
];

#[test]
fn gen_gives_tests_subtasks_and_what_they_include() {
    let problem = Package::of(GENERATED).problem();
    assert_eq!(groups(&problem), ["sample Min 0: 000", "1-small Min 40: 001", "2-big Min 60: 001 002"]);
    assert_eq!(inputs(&problem), ["a.txt", "generatore.py(5,1)", "generatore.py(900,2)"]);
    assert!(matches!(problem.data[1].answer, Answer::FromReference));
    assert_eq!(
        (problem.kind.input_file(), problem.kind.output_file()),
        (Some("input.txt"), Some("output.txt"))
    );
    assert_eq!((limits(&problem), additions(&problem)), ((500, 64), vec!["c: grader.c sum.h".into()]));
    assert_eq!(jury(&problem), ["soluzione.c =100", "other.c", "slow.c 1-small=40 TLE in 2"]);
    assert_eq!(problem.rules(Some(2)).unwrap().arguments[0][1], "3");
    assert_eq!(inputs(&Package::of(GENERATED).with(&[("input/input1.txt", "")]).problem())[1], "input1.txt");
}

#[test]
fn printing_may_count_only_where_no_file_is_stated() {
    let may_count = |files| Package::of(GENERATED).with(files).problem().unsettled.whether_printing_counts;
    assert!(may_count(&[]));
    assert!(!may_count(&[("task.yaml", "name: sum\noutfile: output.txt")]));
    let unwritten = Package::of(GENERATED).without("task.yaml").with(&[("task.yaml.orig", "title: Sum")]);
    assert_eq!(unwritten.problem().kind, Kind::default());
}

#[test]
fn stored_tests_are_scored_as_the_settings_say() {
    assert_eq!(Package::of(STORED).problem().kind, Kind::default());
    assert_eq!(groups(&Package::of(STORED).problem()), ["1 Min 30: 000", "2 Min 70: 001 002"]);
    for (settings, expected) in [
        ("", "1 Sum 100: 000 001 002"),
        ("total_value: 12", "1 Sum 12: 000 001 002"),
        ("score_type: Sum\nscore_type_parameters: 5", "1 Sum 15: 000 001 002"),
        ("score_type: GroupMul\nscore_type_parameters: [[9, '00[02]']]", "1 Min 9: 000 002"),
        ("score_type: GroupMin\nscore_type_parameters: [{max_score: 9, testcases: ['001']}]", "1 Min 9: 001"),
    ] {
        let package =
            Package::of(STORED).with(&[("task.yml", &format!("name: sum\nn_input: 3\n{settings}"))]);
        assert_eq!(groups(&package.problem()), [expected]);
    }
}

#[test]
fn only_the_first_n_input_tests_count() {
    let package = Package::of(STORED).with(&[("task.yml", "name: sum\nn_input: 2")]);
    assert_eq!(groups(&package.problem()), ["1 Sum 100: 000 001"]);
}

#[test]
fn a_stub_talks_through_named_pipes_unless_the_settings_say_otherwise() {
    for (files, settings, expected) in [
        ("check/manager.cpp", "", (1, Pipes::Standard)),
        ("cor/manager.cpp sol/stub.c", "num_processes: 2", (2, Pipes::Named)),
        ("check/manager.cpp sol/stub.c", "user_io: std_io", (1, Pipes::Standard)),
    ] {
        let package =
            Package::of(STORED).with(&[(files, ""), ("task.yml", &format!("name: sum\n{settings}"))]);
        let Kind::Managed { processes, pipes, .. } = package.problem().kind else { panic!("no manager") };
        assert_eq!((processes, pipes), expected);
    }
    let outputs = Package::of(STORED).with(&[("task.yml", "name: sum\noutput_only: True")]);
    assert_eq!(outputs.problem().kind, Kind::OutputOnly);
}

#[test]
fn cms_txt_gives_subtasks_by_the_start_of_names() {
    assert_eq!(
        groups(&Package::of(LISTED).problem()),
        ["sample Min 0: s", "1 Min 25: 1a", "2 Min 75: 1a 2 s"]
    );
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (file, text, cause) in [
        ("task.yaml", "", "task.yaml: the key `name` is missing"),
        ("task.yaml", "name: sum\ntime_limit: -1", "task.yaml: a time limit of -1 s"),
        ("task.yaml", "name: sum\nn_input: 4", "`n_input` is 4, but the task has 3 tests"),
        (
            "task.yaml",
            "name: a\nn_input: 3\nscore_type: GroupThreshold\nscore_type_parameters: []",
            "not by `GroupT",
        ),
        ("gen/GEN", "#ST: ten", "gen/GEN, line 1: expected points, found `ten`"),
        ("gen/GEN", "1\n#ST: 10", "line 2: tests come before the first #ST:"),
        ("gen/GEN", "#ST: 10\n1\n#ST: 90", "gen/GEN: subtask 2 has no tests"),
        ("gen/GEN", "#ST: 10\n#STDEP: x\n1", "no subtask is called `x`"),
        ("gen/GEN ../outside", "#COPY: ../outside", "is outside the package"),
        ("managers/generator.py", "", "is a Terry task"),
    ] {
        Package::of(GENERATED).with(&[(file, text)]).is_refused(cause);
    }
    Package::of(GENERATED).without("gen/generatore.py").is_refused("line 7: input/input1.txt is not stored");
}
