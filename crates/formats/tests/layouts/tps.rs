//! Both forms of tps.

use olymp_problem::{Checker, Kind, Pipes, Protocol};

use crate::support::{Files, Package, additions, groups, inputs, jury, limits};

pub const EXPORT: Files = &[
    (
        "problem.json",
        r#"{"code": "sum", "name": "Sum", "time_limit": 1.5, "memory_limit": 67108864, "task_type": "Batch",
            "task_type_params": "{\"task_type_parameters_Batch_compilation\": \"grader\"}"}"#,
    ),
    ("subtasks/00-samples.json", r#"{"score": 0, "testcases": ["0-01"]}"#),
    ("subtasks/01-small.json", r#"{"score": 30, "testcases": ["1-01", "0-01"]}"#),
    ("subtasks/02-full.json", r#"{"score": 70, "testcases": ["1-01", "2-01"]}"#),
    ("tests/0-01.in tests/0-01.out tests/1-01.in tests/1-01.out tests/2-01.in tests/2-01.out", ""),
    ("graders/grader.cpp graders/sum.h graders/grader.py checker/checker.cpp checker/testlib.h", ""),
    (
        "solutions/correct/a.py solutions/model_solution/m.cpp solutions/time_limit/t.cpp solutions/odd/o.c",
        "",
    ),
];

pub const SOURCE: Files = &[
    (
        "problem.json",
        r#"{"name": "sum", "title": "Sum", "type": "Batch", "time_limit": 2, "memory_limit": 128}"#,
    ),
    (
        "subtasks.json",
        r#"{"global_validators": ["all.cpp"], "subtask_sensitive_validators": ["by.py --in {subtask}"], "subtasks": {
            "samples": {"index": 0, "score": 0}, "full": {"index": 2, "score": 60},
            "small": {"index": 1, "score": 40, "validators": ["small.cpp 5"]}}}"#,
    ),
    (
        "solutions.json",
        r#"{"a.cpp": {"verdict": "correct", "except": {"full": "partially_correct"}},
            "m.cpp": {"verdict": "model_solution"}, "w.cpp": {"verdict": "incorrect", "except": {"small": "correct"}}}"#,
    ),
    (
        "gen/data",
        "@subtask samples\nmanual s.in\n\n# Shared.\n@testset edge\ngen 'a b' 1\n@subtask small\n@include edge samples\n\
         gen 2\n@subtask full\n@include small\ncopy manual/s.in\n",
    ),
    (
        "gen/gen.cpp gen/manual/s.in checker/checker.cpp grader/cpp/grader.cpp grader/cpp/sum.h grader/Makefile",
        "",
    ),
    (
        "validator/all.cpp validator/by.py validator/small.cpp solution/a.cpp solution/m.cpp solution/w.cpp",
        "",
    ),
];

#[test]
fn an_export_has_overlapping_subtasks_graders_and_a_jury() {
    let problem = Package::of(EXPORT).problem();
    assert_eq!(
        groups(&problem),
        ["sample Min 0: 0-01", "1-small Min 30: 0-01 1-01", "2-full Min 70: 1-01 2-01"]
    );
    assert_eq!((limits(&problem), problem.data.len(), problem.samples().len()), ((1500, 64), 3, 1));
    assert_eq!(additions(&problem), ["cpp: grader.cpp sum.h", "python: grader.py"]);
    assert!(problem.needs_addition && problem.defines == ["EVAL"]);
    assert!(matches!(problem.checker, Checker::Programs(_, Protocol::Cms)));
    assert_eq!(jury(&problem), ["m.cpp =100", "a.py =100", "t.cpp TLE in 5"]);
    assert!(problem.warnings[0].ends_with("o.c is not used: `odd` is no verdict of tps"));
}

#[test]
fn a_manager_gets_its_processes_and_its_pipes_from_either_protocol() {
    let old = r#""{\"task_type_parameters_Communication_num_processes\": 2}""#;
    let any_way = vec![Pipes::Standard, Pipes::Named, Pipes::Reversed];
    for (parameters, expected) in [
        (old, (2, any_way.clone())),
        ("null", (1, any_way)),
        (r#"[3, "stub", "fifo_io"]"#, (3, vec![Pipes::Named, Pipes::Reversed])),
        (r#"[3, "stub", "std_io"]"#, (3, Vec::new())),
    ] {
        let settings =
            format!(r#"{{"code": "sum", "task_type": "Communication", "task_type_params": {parameters}}}"#);
        let more = [("problem.json", &*settings), ("graders/manager.cpp", ""), ("graders/grader.cpp", "")];
        let problem = Package::of(EXPORT).with(&more).problem();
        assert_eq!(additions(&problem)[0], "cpp: grader.cpp sum.h");
        let Kind::Managed { processes, .. } = problem.kind else { panic!("no manager") };
        assert_eq!((processes, problem.unsettled.pipes), expected);
    }
}

#[test]
fn a_source_makes_its_tests_as_gen_data_says() {
    let problem = Package::of(SOURCE).problem();
    assert_eq!(
        groups(&problem),
        ["sample Min 0: 0-01", "1-small Min 40: 0-01 edge-01 1-01", "2-full Min 60: 0-01 edge-01 1-01 2-01"]
    );
    assert_eq!(inputs(&problem), ["s.in", "gen.cpp(a b,1)", "gen.cpp(2)", "s.in"]);
    assert_eq!((limits(&problem), additions(&problem)), ((2000, 128), vec!["cpp: grader.cpp sum.h".into()]));
    assert_eq!(
        jury(&problem),
        ["m.cpp =100", "a.cpp 2-full<60 sample=0 1-small=40", "w.cpp 1-small=40 WA in 8"]
    );
    let framed = Package::of(SOURCE).with(&[("gen/input.header", "secret\n")]).problem();
    assert_eq!(inputs(&framed)[2], "input.header+gen.cpp(2)");
}

#[test]
fn only_the_named_grader_is_compiled() {
    let settings = r#"{"name": "sum", "type": "Batch", "grader_name": "runner"}"#;
    let files = "grader/cpp/runner.cpp grader/py/runner.py grader/py/main.py";
    let problem = Package::of(SOURCE).with(&[("problem.json", settings), (files, "")]).problem();
    assert_eq!(additions(&problem), ["cpp: runner.cpp sum.h", "python: runner.py"]);
    assert_eq!(problem.additions[1].entry, Some("runner.py".into()));
    Package::of(SOURCE).with(&[("problem.json", settings)]).is_refused("but the grader is called `grader`");
}

#[test]
fn the_parameters_of_the_type_may_switch_off_the_grader_and_the_checker() {
    let parameters = r#"["alone", ["in.txt", ""], "diff"]"#;
    let export = format!(r#"{{"code": "sum", "task_type": "Batch", "task_type_params": {parameters}}}"#);
    let source = format!(r#"{{"name": "sum", "type": "Batch", "task_type_parameters": {parameters}}}"#);
    for (files, settings) in [(EXPORT, export), (SOURCE, source)] {
        let problem = Package::of(files).with(&[("problem.json", &settings)]).problem();
        assert!(!problem.needs_addition && matches!(problem.checker, Checker::Tokens(_)));
        assert_eq!(problem.kind.input_file(), Some("in.txt"));
        assert_eq!(problem.rounding.group.map(|round| round.digits), Some(2));
    }
}

#[test]
fn an_export_s_subtask_is_read_as_by_cms_s_loader() {
    let subtask = ("subtasks/01-small.json", r#"{"score": 30.5, "testcases": ["1-01"]}"#);
    let problem = Package::of(EXPORT).with(&[subtask, ("tests/1-010.in", "")]).problem();
    assert_eq!(groups(&problem)[1], "1-small Min 30: 1-01 1-010");
}

#[test]
fn each_subtask_has_its_own_validators() {
    let problem = Package::of(SOURCE).problem();
    let commands = |subtask| {
        let rules = problem.rules(Some(subtask)).unwrap();
        let used = (0..problem.validators.len()).filter(|index| !rules.skipped_validators.contains(index));
        let name = |index: usize| problem.validators[index].source.content.file_name();
        used.map(|index| format!("{}({})", name(index), rules.arguments[index].join(" "))).collect::<Vec<_>>()
    };
    assert_eq!(commands(1), ["all.cpp()", "by.py(--in small)", "small.cpp(5)"]);
    assert_eq!(commands(2), ["all.cpp()", "by.py(--in full)"]);
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (file, text, cause) in [
        ("problem.json", r#"{"name": "sum", "ty"#, "problem.json: EOF while parsing a string at line 1"),
        ("problem.json", r#"{"name": "sum", "type": "Notice"}"#, "problem.json: the task's type is `Notice`"),
        ("gen/data", "gen 1", "gen/data, line 1: expected @subtask or @testset first"),
        ("gen/data", "@subtask a\n@include b", "line 2: no `b` is defined above"),
        ("gen/data", "@subtask a\nrandom 1", "line 2: there is no program `random`"),
        ("gen/data ../outside", "@subtask a\ncopy ../../outside", "is outside the package"),
        ("gen/data", "@subtask samples\ngen 1\n@subtask small\ngen 2", "gen/data has no `@subtask full`"),
        (
            "solutions.json",
            r#"{"m.cpp": {"verdict": "fine"}}"#,
            "solutions.json: m.cpp: `fine` is no verdict",
        ),
    ] {
        Package::of(SOURCE).with(&[(file, text)]).is_refused(cause);
    }
    Package::of(SOURCE).without("gen/data").with(&[("gen/data.py", "")]).is_refused("make it with `python3 ");
    Package::of(EXPORT).without("tests/2-01.in").is_refused("02-full.json: there is no test `2-01`");
}
