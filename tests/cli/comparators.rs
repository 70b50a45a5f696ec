//! The stock comparators, and the checkers that exports write for them, on awkward outputs.
//!
//! The verdicts are those that the judges' own programs gave. Themis has no source, so its rows follow a published
//! trial of its libraries.

use std::process::Command;

use olymp_formats::Stock::{self, Cms, Cph, Dmoj, Ejudge, Hydro, Sinol, Testlib, Themis, Uoj};
use olymp_formats::comparer_source;
use olymp_problem::Comparison;

use crate::support::have;

/// A comparator, an answer, the outputs that are right, and those that are wrong.
type Row = (Stock, &'static str, &'static str, &'static [&'static str], &'static [&'static str]);

#[rustfmt::skip]
const ROWS: &[Row] = &[
    (Testlib, "ncmp", "5 0\n", &["5\n\n0", "\u{feff}5 0"], &["05 0", "+5 0", "5 -0", "5\x0c0", "5 0 0"]),
    (Uoj, "ncmp", "5 0\n", &["5\r\n0"], &["\u{feff}5 0"]),
    (Testlib, "uncmp", "1 2 2 10\n", &["10 2\n1 2"], &["1 1 2 10", "1 2 10", "01 2 2 10"]),
    (Testlib, "yesno", "YES\n1 2\n", &["yEs"], &["YES\n1 2\n", "NO", ""]),
    (Testlib, "rcmp6", "0.1 1000\n", &["0.100001 1000.001", "1e-1 +1000."], &["0.1000011 1000", "0.1 nan"]),
    (Testlib, "lcmp", "a b\nc\n", &[" a  b\r\nc\n\n "], &["a b c", "a b\n\nc"]),
    (Testlib, "fcmp", "a b\n", &["a b", "a b\r\n", "a b\n \n"], &["a b \n", "a  b\n", "\na b\n"]),
    (Uoj, "bcmp", "a\n", &["a\n"], &["a", "a\r\n"]),
    (Ejudge, "cmp_int_seq", "5 0 -7\n", &["+05 -0\x0c-007", "\u{feff}5 0 -7"], &["5.0 0 -7", "5 0 7", "5 + -7"]),
    (Ejudge, "cmp_unsigned_int_seq", "0\n", &["+00"], &["-0"]),
    (Ejudge, "cmp_double_seq", "1.5 0.5\n", &["1.522 0.511"], &["1.523 0.5", "1.5 0.512", "-1.5 0.5"]),
    (Ejudge, "cmp_double_seq", "nan inf\n", &["-nan Infinity"], &["nan -inf", "0 inf"]),
    (Ejudge, "cmp_file", "a b\nc\n", &["a b \r\nc\n \n"], &[" a b\nc", "a  b\nc", "a b\n\nc"]),
    (Ejudge, "cmp_file_nospace", "a b\nc\n", &["\n a  b\n \nc"], &["a b c"]),
    (Hydro, "default", "a\nb\n", &["a \t\r\nb", "a\nb \n\n\r\n"], &["a\nb\n \n", " a\nb", "a\x0b\nb"]),
    (Hydro, "strict", "a\nb\n", &["a\r\nb"], &["a\nb\n\n", "a \nb\n"]),
    (Dmoj, "standard", "a b\nc\n", &["\na  b\rc", "a b\n \nc\n"], &["a b c", "a\rb\nc", "\u{feff}a b\nc"]),
    (Dmoj, "floats", "0.1 a\n", &["\n0.1000009  a\r\n\n"], &["0.100001 a", "0.1 a\n \n", "0.1\na"]),
    (Dmoj, "floatsrel", "0 100\n", &["0.0 100.00009"], &["0.0000001 100"]),
    (Dmoj, "rstripped", "a\nb\n", &["a \nb\t\n"], &["a\nb", "a\nb\n\n", "a\r\nb\r\n"]),
    (Cms, "diff", "1 2\n3\n", &[" 1\x0c2\r\n3\n \n"], &["1 2 3", "\n1 2\n3", "\u{feff}1 2\n3", "1\x002\n3"]),
    (Sinol, "oicompare", "1 2\n3\n", &[" 1\x002\r\n3\n \n"], &["1 2 3", "\n1 2\n3", "1\x0c2\n3"]),
    (Themis, "C1LinesWordsIgnoreCase.dll", "a\nb\n", &[" A\rB\r\r\n"], &["a\r\r\nb", "\na\nb", "a\x0c\nb"]),
    (Cph, "default", "1 2\n3\n", &["\n 1 2 \r\n\t3\n \n"], &["1  2\n3", "1 2 3", "1 2\n\n3"]),
];

fn comparison(&(stock, name, ..): &Row) -> Comparison {
    let comparison = stock.named(name).unwrap();
    // This is `EPS=0.01` in the problem's settings.
    let eps = Some(0.01);
    match name {
        "cmp_double_seq" => Comparison { absolute_tolerance: eps, relative_tolerance: eps, ..comparison },
        _ => comparison,
    }
}

fn assert_verdicts(&(stock, name, _, right, wrong): &Row, accepts: impl Fn(&str) -> bool) {
    for output in right {
        assert!(accepts(output), "{stock:?} {name} rejects {output:?}");
    }
    for output in wrong {
        assert!(!accepts(output), "{stock:?} {name} accepts {output:?}");
    }
}

#[test]
fn each_comparator_gives_its_judges_verdicts() {
    for row in ROWS {
        let (comparison, answer) = (comparison(row), row.2.as_bytes());
        assert_verdicts(row, |output| {
            olymp_judge::compare_tokens(&comparison, answer, output.as_bytes()).is_accepted
        });
    }
}

#[test]
fn the_exported_checker_gives_the_same_verdicts() {
    if !have("g++", Command::new("g++").arg("--version").output().is_ok()) {
        return;
    }
    // One program holds all the checkers, as each build takes about a second. Its first argument chooses one.
    let (mut headers, mut checkers, mut main) = (String::new(), String::new(), String::new());
    for (index, row) in ROWS.iter().enumerate() {
        let source = comparer_source(&comparison(row));
        headers = source.split_inclusive('\n').filter(|line| line.starts_with("#include")).collect();
        checkers += &format!("namespace row{index} {{\n{}}}\n", source.replace(&headers, ""));
        main += &format!("if (atoi(words[1]) == {index}) return row{index}::main(count, words);\n");
    }
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write(
        "all.cpp",
        &format!("{headers}{checkers}int main(int count, char** words) {{\n{main}return 3;\n}}\n"),
    );
    let built =
        Command::new("g++").args(["-std=c++11", "all.cpp", "-o", "all"]).current_dir(&folder).status();
    assert!(built.unwrap().success());
    for (index, row) in ROWS.iter().enumerate() {
        write("answer", row.2);
        assert_verdicts(row, |output| {
            write("output", output);
            let mut checker = Command::new(folder.path().join("all"));
            let ended = checker.args([&index.to_string(), "output", "answer"]).current_dir(&folder).output();
            let code = ended.unwrap().status.code();
            assert!(matches!(code, Some(0 | 1)), "{code:?}");
            code == Some(0)
        });
    }
}
