//! Which tests run, how they add up to points, and the forms in which a result comes.

use std::fs;

use serde_json::{Value, json};

use crate::workdir::{Judged, SUM_IN_RUST, Workdir, actor, column, have_tools};

/// Right on choice, unless the Rust condition `is_wrong` holds of `n`, `q` or the `text` of the input.
fn judge_choice(is_wrong: &str, flags: &[&str]) -> Judged {
    let source = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let all: Vec<usize> = text.split_ascii_whitespace().map(|word| word.parse().unwrap()).collect();
        let (n, q) = (all[0], all[all[0] + 1]);
        if IS_WRONG { return println!("0") }
        let (mut kept, mut lcm) = (vec![], 1);
        for (group, circle) in (1..=n).map(|group| (group as i64, all[group] + 1)) {
            if lcm <= 10_000_000 && lcm % circle != 0 {
                lcm *= (1..).find(|factor| lcm * factor % circle == 0).unwrap();
                kept.push((group, circle));
            }
        }
        let answer = |words: &usize| kept.iter().find(|kept| (words - 1) % kept.1 != 0).map_or(-1, |kept| kept.0);
        print!("{}", all[n + 2..].iter().map(|words| format!("{}\n", answer(words))).collect::<String>());
    }"#;
    let workdir = Workdir::empty();
    workdir.write("mine.rs", source.replace("IS_WRONG", is_wrong));
    Judged::of(workdir.command(&[&["choice", "mine.rs", "--no-shrink"], flags].concat()))
}

fn groups(judged: &Judged, key: &str) -> String {
    column(&judged.solution()["groups"], key)
}

#[test]
fn a_failed_subtask_costs_those_that_need_it() {
    let judged = judge_choice("q > 5000", &[]).is("WA");
    assert_eq!(groups(&judged, "name"), "sample 1 2 3 4 5 6");
    assert_eq!(groups(&judged, "verdict"), "AC AC AC WA AC SKIP SKIP");
    assert_eq!(groups(&judged, "score"), "0 10 30 0 16 0 0");
    assert_eq!(judged.solution()["groups"][5]["message"], "needs 3, which failed");
    assert_eq!((&judged.solution()["score"], &judged.solution()["max_score"]), (&json!(56), &json!(100)));
}

#[test]
fn a_failed_sample_costs_every_point_even_if_the_rest_pass() {
    let is_sample = format!("text == {:?}", include_str!("../../problems/choice/samples/01-sample.in"));
    let judged = judge_choice(&is_sample, &[]).is("WA");
    assert_eq!(groups(&judged, "verdict"), "WA SKIP SKIP SKIP SKIP SKIP SKIP");
    let judged = judge_choice(&is_sample, &["--all-tests", "--skip", "[3-6]"]).is("WA");
    assert_eq!(groups(&judged, "verdict"), "WA AC AC SKIP SKIP SKIP SKIP");
    assert_eq!(judged.solution()["score"], 0);
    assert_eq!(judged.solution()["groups"][1]["message"], "needs sample, which failed");
}

#[test]
fn the_result_is_the_same_for_any_number_of_jobs() {
    // The first failure in order is not the first to finish.
    let workdir = Workdir::with(&[("pass", "ok"), ("burn 200", "no"), ("exit 1", "ok"), ("pass", "ok")]);
    for jobs in ["1", "2", "16"] {
        let judged = workdir.judge(actor(), &["--jobs", jobs]).is("WA");
        assert_eq!(judged.tests("verdict"), "AC WA SKIP SKIP");
        for measure in ["cpu_ms", "wall_ms", "memory_kib"] {
            assert!(judged.tests(measure).ends_with(" null null"));
        }
        assert_eq!(
            workdir.judge(actor(), &["--jobs", jobs, "--all-tests"]).is("WA").tests("verdict"),
            "AC WA RE AC"
        );
    }
}

#[test]
fn test_and_skip_narrow_the_run_and_say_so() {
    let workdir = Workdir::with(&[("pass", "ok"), ("pass", "no"), ("pass", "ok")]);
    for (flags, verdicts) in [
        (&["--test", "3"][..], "SKIP SKIP AC"),
        (&["--skip", "2"], "AC SKIP AC"),
        (&["--test", "*", "--skip", "[23]"], "AC SKIP SKIP"),
    ] {
        let judged = workdir.judge(actor(), flags).is("AC");
        assert_eq!((judged.tests("verdict").as_str(), &judged.report["narrowed"]), (verdicts, &json!(true)));
    }
    workdir.run(&["tests", actor(), "--test", "1"]).exits(0).says("only for the tests that ran");
    workdir.run(&["tests", actor(), "--test", "9"]).exits(2).complains("no test matches `9`");
    workdir.run(&["tests", actor(), "--skip", "*"]).exits(2).complains("no test to run");
}

#[test]
fn a_test_is_chosen_by_its_plain_name_whatever_is_in_it() {
    let workdir = Workdir::empty();
    for name in ["big[1]", "big1", "odd{"] {
        workdir.write(&format!("tests/{name}.in"), "pass").write(&format!("tests/{name}.ans"), "ok");
    }
    for name in ["big[1]", "odd{"] {
        let judged = workdir.judge(actor(), &["--test", name]).is("AC");
        let tests = judged.solution()["tests"].as_array().unwrap();
        let ran: Vec<_> =
            tests.iter().filter(|test| test["verdict"] == "AC").map(|test| &test["name"]).collect();
        assert_eq!(ran, [name]);
    }
}

#[test]
fn json_has_the_promised_keys() {
    let judged =
        judge_choice("q > 5000", &["--test", "sample", "--test", "1", "--time-limit", "30"]).is("AC");
    let has = |found: &Value, expected: Value| {
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(found.get(key), Some(value), "{key}");
        }
    };
    let (report, solution) = (&judged.report, judged.solution());
    has(report, json!({"schema": 1, "problem": "choice", "time_limit_ms": 30_000, "memory_limit_mib": 256}));
    assert!(report["missing_protections"].is_array());
    has(
        solution,
        json!({"path": "mine.rs", "language": "rust", "score": 10, "max_score": 100, "message": ""}),
    );
    has(&solution["groups"][1], json!({"name": "1", "verdict": "AC", "score": 10, "max_score": 10}));
    let test = &solution["tests"][1];
    has(test, json!({"name": "1/01-tiny", "verdict": "AC", "message": ""}));
    assert!(["cpu_ms", "wall_ms", "memory_kib"].iter().all(|key| test[key].is_u64()));
    has(crate::workdir::act("pass", &[]).solution(), json!({"score": null, "max_score": null}));
}

fn class() -> Workdir {
    let workdir = Workdir::with(&[("2 3", "5"), ("1 1", "2")]);
    workdir.write("class/Иванов, Пётр.rs", SUM_IN_RUST).write("class/=1+1.rs", "fn main() { print!(\"5\") }");
    workdir.write("class/broken.rs", "fn main(").write("class/notes.docx", "PK");
    workdir
}

#[test]
fn a_class_gets_one_table_whatever_else_is_in_its_folder() {
    let workdir = class();
    workdir
        .write("class/lone.pas", "")
        .write("config.toml", "[languages.pascal]\ncompiler = 'absent-compiler'");
    let run = workdir.run(&["tests", "class"]).exits(2).complains("notes.docx").says("`absent-compiler`");
    let rows: Vec<String> =
        run.stdout.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for start in ["=1+1.rs WA 1/2", "broken.rs CE 0/2", "lone.pas JE 0/2", "Иванов, Пётр.rs AC 2/2"]
    {
        assert!(rows.iter().any(|row| row.starts_with(start)), "no {start:?} in\n{}", run.stdout);
    }
}

#[test]
fn a_class_s_table_and_sheet_name_the_cause_of_each_compile_error() {
    if !have_tools(&["gcc", "go"]) {
        return;
    }
    let workdir = Workdir::with(&[("2 3", "5")]);
    workdir.write("class/no_main.c", "int unused;").write("class/typo.c", "int main() { return oops; }");
    workdir.write("class/typo.go", "package main\nfunc main() { oops() }");
    let table = workdir.run(&["tests", "class", "--csv", "marks.csv"]).exits(1).stdout;
    for shown in [table, fs::read_to_string(workdir.path("marks.csv")).unwrap()] {
        let shown = shown.split_whitespace().collect::<Vec<_>>().join(" ");
        for cause in ["undefined reference to `main'", "undeclared", "undefined: oops"] {
            assert!(shown.contains(cause), "no {cause:?} in {shown}");
        }
    }
}

#[test]
fn the_marks_sheet_suits_excel() {
    let workdir = class();
    let mut command = workdir.command(&["../tests", "Иванов, Пётр.rs", "=1+1.rs", "--csv", "../marks.csv"]);
    crate::support::run(command.current_dir(workdir.path("class")), b"").exits(1);
    let sheet = fs::read_to_string(workdir.path("marks.csv")).unwrap();
    let rows: Vec<&str> = sheet.split_terminator("\r\n").collect();
    assert_eq!(rows.len(), 3);
    assert_eq!(
        rows[0],
        "\u{feff}solution,language,verdict,score,max_score,passed,tests,cpu_ms,memory_kib,message"
    );
    assert!(rows[1].starts_with("\"Иванов, Пётр.rs\",rust,AC,,,2,2,"), "{sheet}");
    assert!(rows[2].starts_with("'=1+1.rs,rust,WA,,,1,2,"), "{sheet}");
    workdir.run(&["tests", "class", "--csv", "class/broken.rs"]).exits(2).complains("is a source file");
}
