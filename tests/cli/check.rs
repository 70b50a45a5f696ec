//! `olymp check` on the built-in problems.

use std::fs;

use crate::support::*;

const CINEMA: &str = "6\n6 3 1 1 3 7\n5\n1 2 3 4 5\n2 3 4 5 1\n";
const CHOICE: &str = "3\n1 2 5\n3\n3\n7\n12\n";
const PRISON: &str = "6\n4 3 1 2 1 8\n";

fn check(problem: &str, input: &str, output: impl AsRef<[u8]>, answer: Option<&str>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let files = [("in", input.as_bytes()), ("out", output.as_ref())];
    let mut command = command(&["check", problem]);
    for (name, bytes) in files.into_iter().chain(answer.map(|answer| ("ans", answer.as_bytes()))) {
        fs::write(folder.path().join(name), bytes).unwrap();
        command.arg(folder.path().join(name));
    }
    run(&mut command, b"")
}

#[test]
fn accepts_every_right_answer_however_it_is_saved() {
    for output in [&b"1\n"[..], b"3", b"\xef\xbb\xbf 03\r\n\r\n\x1a", b"\xff\xfe3\0\r\0\n\0"] {
        check("cinema", CINEMA, output, None).exits(0).complains("ok ");
        check("cinema", CINEMA, output, Some("1\n")).exits(0);
    }
    check("choice", CHOICE, "2 -1 1", None).exits(0);
    check("prison", PRISON, "4", None).exits(0);
}

#[test]
fn says_why_an_answer_is_wrong() {
    let long_disk = "10\n0 0 0 0 0 0 0 0 0 1\n";
    for (problem, input, output, reason) in [
        ("cinema", CINEMA, "2", "film 2 has 0 listeners and 2 readers; film 1 has 2 and 0"),
        ("cinema", CINEMA, "0", "there is no film 0: they are numbered from 1 to 5"),
        ("cinema", CINEMA, "-99999999999999999999", "there is no film with such a long number"),
        ("choice", CHOICE, "3 -1 1", "rhyme 1 (B = 3): group 3 is good, but so is the earlier group 2"),
        ("choice", CHOICE, "2 3 1", "rhyme 2 (B = 7): in group 3's circle of 6 the organiser gets the last"),
        ("choice", CHOICE, "2 -1 -1", "rhyme 3 (B = 12): the output is -1, but group 1 is good"),
        ("prison", PRISON, "6", "pressing segment 6 leaves 1 2 1 4 3; segment 4 leaves 1 1 8 4 3"),
        ("prison", long_disk, "1", "pressing segment 1 leaves 1 at place 9, the first that differs"),
    ] {
        check(problem, input, output, None).exits(1).complains(&format!("wrong answer {reason}"));
    }
}

#[test]
fn a_malformed_output_is_exit_2() {
    for (output, reason) in [
        ("", "found nothing, expected a group's number or -1 for rhyme 1"),
        ("2 -1", "found no more numbers, expected a group's number or -1 for rhyme 3"),
        ("2\nNO\n1", "line 2, column 1: found `NO`"),
        ("2 -1 1 1", "line 1, column 8: found `1`, expected nothing more"),
    ] {
        check("choice", CHOICE, output, None).exits(2).complains(&format!("wrong output format {reason}"));
    }
    olymp(&["check", "choice", "problems/choice/samples/01-sample.in", "never-written"])
        .exits(2)
        .complains("never-written");
}

#[test]
fn the_jurys_faults_are_exit_3() {
    check("cinema", CINEMA, "1", Some("2")).exits(3).complains("FAIL the output is better");
    check("choice", CHOICE, "2 -1 1", Some("2 -1 -1")).exits(3).complains("better");
    check("prison", PRISON, "4", Some("6")).exits(3).complains("better");
    check("cinema", CINEMA, "9", Some("9")).exits(3).complains("the jury's answer: there is no film 9");
    check("cinema", CINEMA, "1", Some("")).exits(3).complains("the jury's answer: found nothing");
    check("cinema", "1\nx", "1", None).exits(3).complains("line 2, column 1: a_1");
}

#[test]
fn bad_arguments_are_exit_3() {
    olymp(&["check", "cinema"]).exits(3).complains("FAIL");
    olymp(&["check", "cinemma", "a", "b"]).exits(3).complains("cinema");
    olymp(&["check", "cinema", "absent", "-"]).exits(3).complains("cannot open absent");
    olymp(&["check", "cinema", "-", "-"]).exits(3).complains("only one file");
    olymp(&["check", "cinema", "a.in", "mine.CPP"]).exits(3).complains("olymp judge cinema mine.CPP");
    olymp(&["check", "cinema", "a.in", "my try.cpp"]).exits(3).complains("olymp judge cinema 'my try.cpp'");
    olymp(&["check", "--help"]).exits(0).says("testlib");
}

#[test]
fn writes_the_reason_to_a_report_file() {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("report");
    let arguments = [
        "check",
        "cinema",
        "problems/cinema/samples/01-sample.in",
        "-",
        "problems/cinema/samples/01-sample.ans",
    ];
    run(command(&arguments).arg(&report), b"1").exits(1);
    assert_eq!(
        fs::read_to_string(report).unwrap(),
        "film 1 has 1 listener and 2 readers; film 2 has 2 and 1\n"
    );
    run(command(&arguments).arg(folder.path()), b"2").exits(3).complains("cannot write");
}
