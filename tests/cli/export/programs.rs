//! The C++ programs of a package agree with `olymp validate` and `olymp check`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::export;
use crate::support::{olymp, olymp_on, run};
use crate::workdir::{Workdir, have_tools};

fn compile(source: &Path) -> PathBuf {
    let program = source.with_extension("");
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++11", "-Wall", "-Wextra", "-Werror", "-D_GLIBCXX_ASSERTIONS", "-o"]);
    run(compiler.arg(&program).arg(source), b"").exits(0);
    program
}

fn generated(problem: &str, family: &str, flags: &[&str]) -> String {
    olymp(&[&["gen", problem, family], flags].concat()).exits(0).stdout
}

/// The text itself, and the text with each number or blank replaced in turn.
fn mutants(text: &str, numbers: &[&str]) -> BTreeSet<String> {
    let mut mutants = BTreeSet::from([text.into(), String::new(), format!("\u{feff}{text}")]);
    let mut start = 0;
    for (end, blank) in text.match_indices([' ', '\n']) {
        let (before, number, after) = (&text[..start], &text[start..end], &text[end + 1..]);
        let odd = ["", "-", "x", "1.0", "-0", "4294967297", "18446744073709551617"].map(String::from);
        let padded = ["0", "+", " "].map(|prefix| format!("{prefix}{number}"));
        let others = numbers.iter().map(|&other| other.into()).chain(odd).chain(padded);
        mutants.extend(others.map(|other| format!("{before}{other}{blank}{after}")));
        let blanks = ["", " ", "\n", "\t", "\r\n", "\n\n", " \n", " 1\n", "\n1\n", "\0"];
        mutants.extend(blanks.map(|other| format!("{before}{number}{other}{after}")));
        start = end + 1;
    }
    mutants
}

fn assert_validators_agree(problem: &str, validator: &Path, flags: &[&str], inputs: BTreeSet<String>) {
    let mut seen = BTreeSet::new();
    for input in inputs {
        let expected = olymp_on(&[&["validate", problem], flags].concat(), &input).code;
        let code = run(Command::new(validator).args(flags), input.as_bytes()).code;
        assert_eq!(code, 3 * expected, "{flags:?} on {input:.200?}");
        seen.insert(code);
    }
    assert_eq!(seen, [0, 3].into());
}

/// Gives the exit codes that it met.
fn compare_checkers(
    problem: &str,
    workdir: &Workdir,
    checker: &Path,
    cases: &[[String; 3]],
) -> BTreeSet<i32> {
    let compare = |case: &[String; 3]| {
        let paths =
            [0, 1, 2].map(|file| workdir.write(&file.to_string(), &case[file]).path(&file.to_string()));
        let ours = run(crate::support::command(&["check", problem]).args(&paths), b"");
        let theirs = run(Command::new(checker).args(&paths), b"");
        assert_eq!(theirs.code, ours.code, "{case:.200?}\n{}{}", ours.stderr, theirs.stderr);
        theirs.code
    };
    cases.iter().map(compare).collect()
}

/// Mutants of a right output on each side, and on small tests every candidate for the first number.
fn checker_cases(problem: &str, families: [&str; 2]) -> Vec<[String; 3]> {
    let mut cases = Vec::new();
    for (family, seed) in families.into_iter().flat_map(|family| ["1", "2", "3"].map(|seed| (family, seed))) {
        let input = generated(problem, family, &["--size", "5", "--seed", seed]);
        let answer = olymp_on(&["solve", problem], &input).exits(0).stdout;
        let rest = answer.split_once('\n').unwrap().1;
        let mut texts: BTreeSet<String> = (-1..=6).map(|first| format!("{first}\n{rest}")).collect();
        if cases.is_empty() {
            texts.extend(mutants(&answer, &["-1", "1", "2"]));
        }
        for text in texts {
            cases.push([input.clone(), text.clone(), answer.clone()]);
            cases.push([input.clone(), answer.clone(), text]);
        }
    }
    let input = generated(problem, families[0], &["--size", "max"]);
    let answer = olymp_on(&["solve", problem], &input).exits(0).stdout;
    cases.push([input, format!("2\n{}", answer.split_once('\n').unwrap().1), answer]);
    cases
}

/// Gives the workdir with the package, and the validator.
fn assert_programs_agree(
    problem: &str,
    input: &str,
    edges: &[&str],
    families: [&str; 2],
) -> (Workdir, PathBuf) {
    let workdir = Workdir::empty();
    export(problem, &workdir.path("package"), "folder").exits(0);
    let validator = compile(&workdir.path("package/validate.cpp"));
    let mut inputs = mutants(input, edges);
    inputs.insert(generated(problem, "random", &["--size", "max"]));
    assert_validators_agree(problem, &validator, &[], inputs);
    let checker = compile(&workdir.path("package/check.cpp"));
    assert_eq!(
        compare_checkers(problem, &workdir, &checker, &checker_cases(problem, families)),
        [0, 1, 2, 3].into()
    );
    (workdir, validator)
}

fn ones(count: usize, separator: &str) -> String {
    vec!["1"; count].join(separator) + "\n"
}

#[test]
fn choice_agrees_in_every_subtask() {
    if !have_tools(&["g++"]) {
        return;
    }
    let edges = ["0", "1", "3", "10000000", "10000001"];
    let (_workdir, validator) =
        assert_programs_agree("choice", "2\n1 2\n2\n3\n7\n", &edges, ["chain", "tiny"]);
    let mut inputs = BTreeSet::new();
    for edge in [100, 1000, 5000, 100_000, 1_000_000].into_iter().flat_map(|limit| [limit, limit + 1]) {
        inputs.insert(format!("{edge}\n{}1\n1\n", ones(edge, " ")));
        inputs.insert(format!("1\n1\n{edge}\n{}", ones(edge, "\n")));
        inputs.insert(format!("1\n{edge}\n1\n1\n"));
    }
    for subtask in 1..=6 {
        assert_validators_agree("choice", &validator, &["--subtask", &subtask.to_string()], inputs.clone());
    }
    run(Command::new(&validator).args(["--subtask", "7"]), b"1\n1\n1\n1\n").exits(3).complains("6 subtasks");
}

#[test]
fn prison_agrees() {
    if have_tools(&["g++"]) {
        let (_workdir, validator) =
            assert_programs_agree("prison", "3\n0 2 1\n", &["0", "2", "3"], ["periodic", "ties"]);
        let longest = [200_000, 200_001].map(|count| format!("{count}\n{}", ones(count, " ")));
        assert_validators_agree("prison", &validator, &[], longest.into());
    }
}

#[test]
fn cinema_agrees() {
    if have_tools(&["g++"]) {
        let edges = ["0", "1", "2", "3", "4", "1000000000", "1000000001"];
        assert_programs_agree("cinema", "1\n2\n2\n1 2\n3 4\n", &edges, ["ties", "random"]);
    }
}

#[test]
fn a_kattis_package_speaks_the_kattis_protocol() {
    if !have_tools(&["g++"]) {
        return;
    }
    let workdir = Workdir::empty();
    let package = workdir.path("prison");
    export("prison", &package, "kattis-2025-09").exits(0);
    let validator = compile(&package.join("input_validators/validate/validate.cpp"));
    run(&mut Command::new(&validator), b"1\n0\n").exits(42);
    run(&mut Command::new(&validator), b"1\n1\n").exits(43).complains("line 2: a_1");

    let checker = compile(&package.join("output_validator/check.cpp"));
    workdir.write("in", "4\n1 2 1 2\n").write("best", "4\n").write("worse", "1\n");
    for (answer, output, code, message) in [
        ("best", "4", 42, ""),
        ("best", "1", 43, "pressing segment 1"),
        ("best", "four", 43, "malformed"),
        ("worse", "4", 1, "better than the jury's"),
    ] {
        let mut command = Command::new(&checker);
        run(command.args(["in", answer, "tmp/"]).current_dir(workdir.path("")), output.as_bytes())
            .exits(code);
        assert!(
            fs::read_to_string(workdir.path("tmp/judgemessage.txt")).unwrap_or_default().contains(message)
        );
    }
}
