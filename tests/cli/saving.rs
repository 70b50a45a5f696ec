//! What commands do to the user's files: they write whole or not at all, and replace only what is theirs.

use std::fs;
use std::process::Command;

use crate::support;
use crate::workdir::{SUM_IN_RUST, Workdir};

fn text(workdir: &Workdir, name: &str) -> String {
    fs::read_to_string(workdir.path(name)).unwrap()
}

/// Hidden ones too.
fn names_in(workdir: &Workdir, folder: &str) -> String {
    let entries = fs::read_dir(workdir.path(folder)).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn a_new_problem_that_cannot_be_written_leaves_nothing() {
    let workdir = Workdir::empty();
    workdir.write("place/old/.git/HEAD", "");
    for folder in ["place/old", "place/new/deep"] {
        // With this limit, a write fails as it does on a full disk.
        let mut shell = Command::new("sh");
        shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" new \"$1\"", env!("CARGO_BIN_EXE_olymp")]);
        support::run(shell.arg(workdir.path(folder)), b"").exits(2).complains("cannot write");
    }
    assert_eq!(names_in(&workdir, "place"), "old");
    assert_eq!(names_in(&workdir, "place/old"), ".git");
}

#[test]
fn feedback_replaces_only_pages_that_olymp_wrote_and_nobody_edited() {
    let workdir = Workdir::with(&[("1 2", "3")]);
    workdir.write("class/anna/tests.rs", SUM_IN_RUST).write("class/boris/tests.rs", SUM_IN_RUST);
    let mark = || workdir.olymp(&["contest", "tests", "class", "--feedback", "site"]);

    workdir.write("site/boris.html", "<!DOCTYPE html>\n<p>My notes</p>\n");
    mark().exits(2).complains("boris.html is not olymp's page");
    assert_eq!(names_in(&workdir, "site"), "boris.html");
    assert!(text(&workdir, "site/boris.html").contains("My notes"));

    fs::remove_file(workdir.path("site/boris.html")).unwrap();
    mark().exits(0);
    let page = text(&workdir, "site/anna.html");
    workdir.write("site/anna.html", page.replace('\n', "\r\n"));
    mark().exits(0);
    assert_eq!(names_in(&workdir, "site"), "anna.html boris.html");

    workdir.write("site/anna.html", page.replace("<main>", "<main>Well done!"));
    mark().exits(2).complains("anna.html");
    assert!(text(&workdir, "site/anna.html").contains("Well done!"));
}

#[test]
fn the_report_of_check_replaces_no_program_and_nothing_that_it_reads() {
    let workdir = Workdir::with(&[("1 2", "3")]);
    workdir.write("out", "3\n").write("mine.rs", SUM_IN_RUST);
    for report in ["mine.rs", "out", "tests/1.ans"] {
        let before = text(&workdir, report);
        workdir
            .olymp(&["check", "tests", "tests/1.in", "out", "tests/1.ans", report])
            .exits(3)
            .complains("will not be overwritten");
        assert_eq!(text(&workdir, report), before);
    }
}

#[test]
fn a_saved_input_never_gets_the_answer_of_another() {
    let workdir = Workdir::empty();
    workdir.write("p/input.spec", "a b : 1 <= a, b <= 1\n").write("p/problem.toml", "time_limit = 60\n");
    workdir.write("right.rs", SUM_IN_RUST).script("crash", "exit 1");
    let stress = |flags: &[&str]| {
        workdir
            .olymp(&[&["stress", "p", "crash", "--duration", "600", "--save", "mine/bad.in"], flags].concat())
            .exits(1)
    };

    workdir.write("mine/bad.ans", "42\n");
    stress(&[]).complains("bad.ans is the answer to another input");
    assert_eq!(names_in(&workdir, "mine"), "bad.ans counterexample.in");
    assert_eq!(text(&workdir, "mine/bad.ans"), "42\n");

    workdir.write("mine/bad.in", "40 2\n");
    stress(&["--reference", "right.rs"]);
    assert_eq!([text(&workdir, "mine/bad.in"), text(&workdir, "mine/bad.ans")], ["1 1\n", "2\n"]);

    stress(&[]).complains("removed mine/bad.ans");
    assert_eq!(names_in(&workdir, "mine"), "bad.in counterexample.in");
}
