//! A folder of tests as the problem: layouts, comparing, checkers and interactors.

use crate::workdir::{Judged, Workdir, actor};

fn raw(bytes: impl IntoIterator<Item = u8>) -> String {
    bytes.into_iter().fold("raw".into(), |line, byte| format!("{line} {byte}"))
}

/// Judges this output against this answer.
#[track_caller]
fn compare(output: &str, answer: &str, flags: &[&str]) -> Judged {
    Workdir::with(&[(&raw(output.bytes()), "")]).write("tests/1.ans", answer).judge(actor(), flags)
}

#[test]
fn line_ends_and_spaces_do_not_matter() {
    for odd in ["1 2\r\n3\r\n", "1 2  \n3 \n\n", "1 2\n3"] {
        compare(odd, "1 2\n3\n", &[]).is("AC");
        compare("1 2\n3\n", odd, &[]).is("AC");
    }
    compare("1 23\n", "1 2\n3\n", &[]).is("WA").because("line 1, token 2");
}

#[test]
fn a_byte_order_mark_is_skipped() {
    compare("\u{feff}7\n", "7\n", &[]).is("AC");
    compare("7\n", "\u{feff}7\n", &[]).is("AC");
}

#[test]
fn binary_output_is_escaped() {
    let workdir = Workdir::with(&[(&raw(0..=255), "7")]);
    workdir.judge(actor(), &[]).is("WA");
    let run = workdir.run(&["tests", actor()]).exits(1).says("\\x01");
    assert!(!run.stdout.contains(|character: char| character.is_control() && character != '\n'));
}

#[test]
fn cyrillic_is_cut_between_characters() {
    for lead in ["", "x"] {
        let workdir = Workdir::with(&[(&format!("say {lead}{}", "я".repeat(3000)), &"ю".repeat(3000))]);
        let run = workdir.run(&["tests", actor()]).exits(1).says("яяя").says("KiB in all");
        assert!(!run.stdout.contains("\\x") && !run.stdout.contains('\u{fffd}'), "{}", run.stdout);
    }
}

#[test]
fn every_layout_is_read_in_natural_order() {
    for (input, answer, names) in [
        ("t#.in", "t#.ans", "t1 t2 t10"),
        ("#.in", "#.out", "1 2 10"),
        ("#.IN", "#.OUT", "1 2 10"),
        ("#", "#.a", "1 2 10"),
        ("input#.txt", "output#.txt", "input1 input2 input10"),
        ("input/input#.txt", "output/output#.txt", "input/input1 input/input2 input/input10"),
    ] {
        let workdir = Workdir::empty();
        for stray in ["README", "notes.txt", "input.txt", "input_format.txt"] {
            workdir.write(&format!("tests/{stray}"), "no test");
        }
        for number in ["10", "2", "1"] {
            workdir.write(&format!("tests/{}", input.replace('#', number)), format!("say {number}"));
            workdir.write(&format!("tests/{}", answer.replace('#', number)), number);
        }
        assert_eq!(workdir.judge(actor(), &[]).is("AC").tests("name"), names);
    }
}

#[test]
fn a_folder_that_is_no_problem_is_refused() {
    let workdir = Workdir::empty();
    workdir.write("tests/notes.txt", "").run(&["tests", actor()]).exits(2).complains("has no tests");
    workdir.write("tests/1.in", "").run(&["tests", actor()]).exits(2).complains("1.ans or 1.out");
}

#[test]
fn tolerance_is_absolute_or_relative() {
    let flags = ["--float-tolerance", "1e-3"];
    compare("0.0005 1000.5 x", "0 1000 x", &flags).is("AC");
    for wrong in ["0.002 1000 x", "0 1002 x", "nan 1000 x", "0 1000 y"] {
        compare(wrong, "0 1000 x", &flags).is("WA");
    }
    compare("1.0", "1", &[]).is("WA");
}

#[test]
fn letter_case_matters_unless_told() {
    compare("yes да", "YES ДА", &[]).is("WA");
    compare("yes да", "YES ДА", &["--ignore-case"]).is("AC");
}

#[test]
fn a_checker_gets_input_output_and_answer() {
    let workdir = Workdir::with(&[("say 5", "3"), ("say 2", "3")]);
    let check = r#"read _ asked <"$1"; read found <"$2"; read least <"$3"
        [ "$found" -ge "$least" ] || { echo "wrong answer $asked is under $least" >&2; exit 1; }"#;
    workdir.script("check", check);
    let judged = workdir.judge(actor(), &["--checker", "check"]).is("WA").because("2: 2 is under 3");
    assert_eq!(judged.tests("verdict"), "AC WA");
}

#[test]
fn a_broken_checker_is_never_the_solution_s_fault() {
    let workdir = Workdir::with(&[("pass", "ok")]);
    for (body, cause) in [("kill -SEGV $$", "SIGSEGV"), ("echo FAIL no jury >&2; exit 3", "no jury")] {
        workdir.script("check", body);
        workdir.judge(actor(), &["--checker", "check"]).is("JE").because(cause);
    }
    workdir.write("check.rs", "fn main() { panic!(\"oops\") }");
    workdir.judge(actor(), &["--checker", "check.rs"]).is("JE").because("oops");
    workdir.write("check.rs", "fn main(");
    workdir.run(&["tests", actor(), "--checker", "check.rs"]).exits(2).complains("does not compile");
}

/// The interactor passes the input on, and wants the answer back.
#[track_caller]
fn converse(input: &str, flags: &[&str]) -> Judged {
    let workdir = Workdir::with(&[(input, "42")]);
    let talk = r#"read ask <"$1"; read want <"$3"; [ "$ask" = nothing ] || echo "$ask"; read reply
        [ "$reply" = "$want" ] || { echo "wrong answer heard '$reply'" >&2; exit 1; }"#;
    workdir.script("talk", talk);
    let judged = workdir.judge(actor(), &[&["--interactor", "talk"], flags].concat());
    workdir.assert_nothing_is_left();
    judged
}

#[test]
fn the_interactor_s_rejection_stands() {
    converse("babble", &[]).is("WA").because("heard 'nonsense'");
}

#[test]
fn an_interactor_accepts() {
    converse("double 21", &[]).is("AC");
    converse("double 20", &[]).is("WA").because("heard '40'");
}

#[test]
fn a_solution_that_crashes_first_gets_its_own_verdict() {
    converse("abort now", &[]).is("RE").because("SIGABRT");
}

#[test]
fn a_deadlock_is_idle() {
    converse("nothing", &["--time-limit", "200ms"]).is("TLE").because("idle").because("flush");
}
