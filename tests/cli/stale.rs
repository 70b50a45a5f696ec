//! Built tests after their problem has changed.

use std::fs;

use olymp_base::files::files_under;

use crate::workdir::{SUM_IN_RUST, Workdir, have_tools};

const SPEC: &str = "a b : 1 <= a, b <= 3\n";
const SETTINGS: &str =
    "time_limit = 60\n[[subtask]]\npoints = 40\nrequire = 'a <= 1'\n[[subtask]]\npoints = 60\n";
const REFERENCE: &str = "p/brute.py";
const SUM: &str = "from adding import add\nprint(add(*map(int, input().split())))\n";
const LIBRARY: &str = "p/adding.py";
const ADD: &str = "def add(a, b):\n    return a + b\n";

/// The problem `p` with its tests built, and a right hand-in.
fn built() -> Option<Workdir> {
    let workdir = have_tools(&["python3"]).then(Workdir::empty)?;
    workdir.write("p/input.spec", SPEC).write("p/problem.toml", SETTINGS);
    workdir.write(REFERENCE, SUM).write(LIBRARY, ADD).write("class/anna/p.rs", SUM_IN_RUST);
    workdir.olymp(&["build", "p"]).exits(0);
    Some(workdir)
}

const JUDGE: &[&str] = &["judge", "p", "class/anna/p.rs"];

#[test]
fn no_command_gives_marks_by_the_answers_of_an_old_reference() {
    let Some(workdir) = built() else { return };
    workdir.write(REFERENCE, "print(0)\n").write("zero.py", "print(0)\n");
    for command in [
        JUDGE,
        &["contest", "p", "class"],
        &["verify-problem", "p"],
        &["export", "p", "out", "--format", "folder"],
    ] {
        workdir
            .olymp(command)
            .exits(2)
            .complains("the reference solution has changed")
            .complains("olymp build");
    }
    workdir.olymp(&["gen", "p"]).exits(0);
    workdir.write("input", "1 1\n").olymp(&["solve", "p", "input"]).exits(0).says("0");
    workdir.write("one.py", "print(1)\n");
    workdir
        .olymp(&["stress", "p", "one.py", "--duration", "600", "--save", "found.in"])
        .exits(1)
        .complains("they are not used");
    assert_eq!(fs::read_to_string(workdir.path("found.ans")).unwrap(), "0\n");

    workdir.olymp(&["build", "p"]).exits(0);
    workdir.olymp(&["judge", "p", "zero.py"]).exits(0);
}

#[test]
fn each_part_that_decides_inputs_or_answers_is_named_when_it_changes() {
    let Some(workdir) = built() else { return };
    for (file, changed, original, part) in [
        ("p/input.spec", SPEC.replace('3', "4"), SPEC, "input.spec"),
        ("p/problem.toml", SETTINGS.replace("a <= 1", "b <= 1"), SETTINGS, "subtask 1"),
        ("p/problem.toml", format!("{SETTINGS}[[subtask]]\npoints = 1\n"), SETTINGS, "subtask 3"),
        (LIBRARY, ADD.replace('+', "*"), ADD, "the reference solution"),
        ("p/validate.py", "pass\n".into(), "", "the validator"),
    ] {
        workdir.write(file, changed).olymp(JUDGE).exits(2).complains(&format!("{part} has changed"));
        workdir.write(file, original);
    }
    fs::remove_file(workdir.path("p/validate.py")).unwrap();
    workdir.olymp(JUDGE).exits(0);
    workdir.write("p/solutions/wrong_answer/old.py", SUM).write("p/solutions/wrong_answer/adding.py", ADD);
    fs::remove_file(workdir.path(REFERENCE)).unwrap();
    workdir.olymp(JUDGE).exits(2).complains("the reference solution has changed");
}

#[test]
fn a_change_that_cannot_matter_keeps_the_tests() {
    let Some(workdir) = built() else { return };
    workdir.write("p/input.spec", "# The numbers.\n\na b:1<=a,b<=3   # small\n");
    workdir.write("p/problem.toml", SETTINGS.replace("40", "10").replace("a <= 1", "a<=1"));
    workdir.write("p/solutions/accepted/another.rs", SUM_IN_RUST);
    for file in files_under(&workdir.path("p")).unwrap() {
        fs::write(&file, fs::read_to_string(&file).unwrap().replace('\n', "\r\n")).unwrap();
    }
    fs::rename(workdir.path("p"), workdir.path("moved")).unwrap();
    let judge = || workdir.olymp(&["judge", "moved", "class/anna/p.rs"]).exits(0).says("70");
    judge();
    fs::remove_dir_all(workdir.path("moved/solutions")).unwrap();
    fs::remove_file(workdir.path("moved/brute.py")).unwrap();
    judge();
}
