//! `add` writes Python programs that work once the user's few lines are in them.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{self, have, repository};
use crate::workdir::{Judged, Workdir, have_tools};

/// Each is a spec, an input, and what the user's function gets in each of its calls.
const READINGS: [(&str, &str, &str); 12] = [
    ("repeat 2\n  either\n    1 x\n    2 x", "2 5\n1 6\n", "kind=[2, 1] x=[5, 6]"),
    ("n\nrepeat n\n  l r\n  a[r - l]", "2\n1 3\n7 8\n4 4\n\n", "n=2 l=[1, 4] r=[3, 4] a=[[7, 8], []]"),
    ("t\nrepeat t\n  n\n  a[n]\nrequire sum(n) <= 9", "2\n1\n5\n2\n6 7\n", "n=1 a=[5]\nn=2 a=[6, 7]"),
    ("class len len_ test\nlambda[len]", "1 2 3 4\n5 6\n", "class_=1 len_2=2 len_=3 test_=4 lambda_=[5, 6]"),
    ("n m\nrepeat n\n  u\nrepeat m\n  u : u in [a-z]", "1 2\n5\na\nb\n", "n=1 m=2 u=[5] u_2=['a', 'b']"),
    (
        "q\nrepeat q\n  either\n    1 x\n    2 x k\n      repeat k\n        v\n    3\nw[count(x)]",
        "3\n1 5\n3\n2 6 2\n7\n8\n1 2\n",
        "q=3 kind=[1, 3, 2] x=[5, 0, 6] k=[0, 0, 2] v=[[], [], [7, 8]] w=[1, 2]",
    ),
    (
        "repeat until end\n  either\n    \"add\" x\n    \"say\" x : x in [a-z ]",
        "say a  b\nadd 4\nsay\n",
        "kind=['say', 'add', 'say'] x=[0, 4, 0] x_2=['a  b', '', '']",
    ),
    ("n\na[n]\nrepeat until end\n  s : s in [a-z ]", "0\n\n\n a\n", "n=0 a=[] s=['', ' a']"),
    (
        "n\na[n]\nrepeat n\n  b[a_i + i - 1]\nc[max(a) / 2]",
        "2\n1 2\n5\n6 7 8\n9\n",
        "n=2 a=[1, 2] b=[[5], [6, 7, 8]] c=[9]",
    ),
    (
        "x[2] : decimal(x, 2)\ns : s in [ab]\ny[count(x > 0.25) + count(s, \"a\") * |s| % 4]",
        "0.25 0.26\naba\n1 2 3\n",
        "x=[0.25, 0.26] s='aba' y=[1, 2, 3]",
    ),
    (
        "a[3]\nb[count(a > 1 and distinct(a) and sorted(a) and permutation(a))]\nrepeat until end\n  x y[seen(x, x)]",
        "1 2 3\n0 0\n5 1\n5 1 2\n",
        "a=[1, 2, 3] b=[0, 0] x=[5, 5] y=[[1], [1, 2]]",
    ),
    (
        "s x : balanced(s); decimal(x, exactly 2)\np[count(s[2], \"(\")] : prime(p)\n\
         t : format(t, \"{01..12}:{00..59} [AP]M\")\nrepeat 2\n  k c[k]\nrequire children(c)",
        "(()) 0.50\n7\n09:30 PM\n1 2\n0\n",
        "s='(())' x=0.5 p=[7] t='09:30 PM' k=[1, 0] c=[[2], []]",
    ),
];

/// Puts the user's lines in place of the one that `add` left for them.
fn fill_in(workdir: &Workdir, file: &str, own_lines: &str) {
    let text = fs::read_to_string(workdir.path(file)).unwrap();
    let stub = text.lines().find(|line| line.contains("raise NotImplementedError")).unwrap();
    let indented: Vec<String> = own_lines.lines().map(|line| format!("    {line}")).collect();
    workdir.write(file, text.replace(stub, &indented.join("\n")));
}

/// The body of a function that the manual shows.
fn from_manual(function: &str) -> String {
    let page = fs::read_to_string(repository().join("docs/round.md")).unwrap();
    let (_, rest) = page.split_once(&format!("def {function}(")).unwrap();
    let body = rest.lines().skip(1).map_while(|line| line.strip_prefix("    "));
    body.collect::<Vec<_>>().join("\n")
}

fn judge(workdir: &Workdir, solution: &str) -> Judged {
    workdir.write("p/main.py", solution);
    Judged::of(workdir.command(&["p", "--no-shrink"]))
}

fn cinema() -> Workdir {
    let workdir = Workdir::empty();
    workdir.write("p/input.spec", fs::read(repository().join("problems/cinema/input.spec")).unwrap());
    workdir.write("p/1.in", "6\n6 3 1 1 3 7\n5\n1 2 3 4 5\n2 3 4 5 1\n");
    workdir
}

#[test]
fn every_form_of_a_spec_is_read_into_its_names() {
    if !have_tools(&["python3"]) {
        return;
    }
    for (spec, input, expected) in READINGS {
        let workdir = Workdir::empty();
        workdir.write("p/input.spec", spec);
        workdir.olymp(&["add", "brute", "p"]).exits(0).says("as input.spec describes it");
        fill_in(&workdir, "p/brute.py", "print(*[f'{name}={value!r}' for name, value in locals().items()])");
        let run = support::run(Command::new("python3").arg(workdir.path("p/brute.py")), input.as_bytes());
        assert_eq!(run.exits(0).stdout.trim_end(), expected, "{spec}");
    }
}

#[test]
fn the_written_python_passes_the_linters() {
    let linters = std::env::var_os("OLYMP_PYTHON_LINTERS");
    if !have("OLYMP_PYTHON_LINTERS, a folder with ruff and mypy,", linters.is_some()) {
        return;
    }
    let (workdir, mut files) = (Workdir::empty(), Vec::new());
    let specs = READINGS.map(|(spec, ..)| ("input.spec", spec));
    let without_spec = ("problem.toml", "format = 1\ninput_file = 'in.txt'\noutput_file = 'out.txt'");
    for (number, (name, text)) in specs.into_iter().chain([without_spec, ("statement.md", "")]).enumerate() {
        for role in ["check", "brute", "interact"] {
            if (name, role) == ("problem.toml", "interact") {
                continue;
            }
            let folder = format!("{role}{number}");
            workdir.write(&format!("{folder}/{name}"), text).olymp(&["add", role, &folder]).exits(0);
            files.push(workdir.path(&format!("{folder}.py")));
            fs::rename(workdir.path(&format!("{folder}/{role}.py")), &files[files.len() - 1]).unwrap();
        }
    }
    fs::copy(repository().join("ruff.toml"), workdir.path("ruff.toml")).unwrap();
    for (linter, flag) in [("ruff", "check"), ("mypy", "--strict")] {
        let mut command = Command::new(Path::new(linters.as_ref().unwrap()).join(linter));
        support::run(command.arg(flag).args(&files).current_dir(workdir.path("")), b"").exits(0);
    }
}

#[test]
fn the_manuals_checker_judges_without_an_answer() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = cinema();
    workdir.olymp(&["add", "check", "p"]).exits(0).says("Wrote p/check.py");
    judge(&workdir, "print(1)").is("JE").because("write your checker");
    fill_in(&workdir, "p/check.py", &from_manual("check"));
    judge(&workdir, "print(1)").is("AC");
    judge(&workdir, "print(3)").is("AC");
    for (solution, reason) in [
        ("print(2)", "a better film"),
        ("print(6)", "line 1, token 1 of the output: found `6`, expected at most 5"),
        ("print('one')", "found `one`, expected a whole number"),
        ("pass", "the output is empty"),
        ("print(1, 3)", "line 1, token 2 of the output: found `3`, expected the end"),
    ] {
        judge(&workdir, solution).is("WA").because(reason);
    }
}

#[test]
fn only_the_outputs_faults_reject() {
    if !have_tools(&["python3"]) {
        return;
    }
    for (own_lines, verdict, reason) in [
        ("assert output.read_int() == 2", "WA", "`assert output.read_int() == 2` failed, on line"),
        ("print(n // 0)", "JE", "ZeroDivisionError"),
        ("assert output.read_int() == answer.read_int()", "JE", "reads the answer, but there is none"),
        ("print(0)\nprint('WRONG')\naccept()", "AC", ""),
    ] {
        let workdir = cinema();
        workdir.olymp(&["add", "check", "p"]).exits(0);
        fill_in(&workdir, "p/check.py", own_lines);
        judge(&workdir, "print(1)").is(verdict).because(reason);
    }
}

#[test]
fn the_manuals_interactor_holds_a_dialogue() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::empty();
    workdir.write("p/input.spec", "n x : 1 <= x <= n <= 1000").write("p/samples/1.in", "10 7\n");
    workdir.olymp(&["add", "interact", "p"]).exits(0);
    let right = "input()\nprint('? 6')\nassert input() == '>'\nprint('! 7')";
    judge(&workdir, right).is("JE").because("write your interactor");
    fill_in(&workdir, "p/interact.py", &from_manual("interact"));
    judge(&workdir, right).is("AC");
    judge(&workdir, "print('! 6')").is("WA").because("the number is 7");
    judge(&workdir, "print('! 7\\n! 7')").is("WA").because("expected the end");
    judge(&workdir, "while True:\n    input()\n    print('? 1')").is("WA").because("too many questions");
}

#[test]
fn it_says_how_the_input_is_read_and_adds_no_second_program() {
    let workdir = Workdir::empty();
    workdir.write("p/samples/1.in", "3\n1 5 3\n").write("p/samples/1.ans", "2\n").write("p/check.cpp", "");
    workdir.olymp(&["add", "brute", "p"]).exits(0).says("by this draft");
    workdir.write("p/brute.py", "mine").olymp(&["add", "brute", "p"]).exits(2).complains("never replaces");
    assert_eq!(fs::read(workdir.path("p/brute.py")).unwrap(), b"mine");
    workdir.olymp(&["add", "check", "p"]).exits(2).complains("check.cpp is the checker already");
    workdir.write("q/problem.toml", "format = 1\nignore_case = true");
    workdir.olymp(&["add", "check", "q"]).exits(2).complains("ignore_case");
    assert!(!workdir.path("p/check.py").exists() && !workdir.path("q/check.py").exists());
    workdir.write("r/problem.toml", "format = 1\nkind = 'interactive'");
    workdir.olymp(&["add", "interact", "r"]).exits(0).says("read the input yourself");
}

#[test]
fn an_added_checker_gets_no_warning_about_its_name() {
    let workdir = Workdir::empty();
    workdir.write("p/1.in", "3\n").write("p/1.ans", "3\n");
    workdir.olymp(&["add", "check", "p"]).exits(0);
    let warnings = workdir.olymp(&["gen", "p", "--test", "1"]).exits(0).stderr;
    assert!(!warnings.contains("because of its name"), "{warnings}");

    workdir.write("p/check.py", "exit(0)");
    workdir.olymp(&["gen", "p", "--test", "1"]).exits(0).complains("because of its name");
}
