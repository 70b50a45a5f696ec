//! Credits, titles, attachments and dialogues are carried where a format has a place, and named where it has none.

use std::fs;

use super::converting::{FOUR_TESTS, problem, subtask};
use crate::support::Run;
use crate::workdir::{Workdir, have_tools};

fn export(workdir: &Workdir, from: &str, to: &str, format: &str) -> Run {
    workdir.olymp(&["export", from, to, "--format", format]).exits(0)
}

fn read(workdir: &Workdir, name: &str) -> String {
    fs::read_to_string(workdir.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
}

const SETTINGS: &str = "problem_format_version: 2025-09
name: {en: Sum, sv: Summa}
credits: {authors: [First Author, {name: Second Author, email: a@b.example}], testers: A Tester}
source: {name: A Cup, url: 'https://cup.example'}
license: cc by-sa
rights_owner: The Cup
limits: {time_limit: 1, output: 3}
";

#[test]
fn credits_titles_and_attachments_are_carried_or_named() {
    let Some(workdir) = problem("", &[], &[]) else { return };
    workdir.write("k/problem.yaml", SETTINGS).write("k/attachments/sample.in", "tool");
    workdir.write("k/data/secret/1.in", "1\n").write("k/data/secret/1.ans", "1\n");
    workdir.write("k/statement/problem.en.md", "Add.\n").write("k/statement/problem.sv.md", "Addera.\n");
    let credits = [
        "First Author",
        "Second Author <a@b.example>",
        "A Cup",
        "https://cup.example",
        "cc by-sa",
        "The Cup",
    ];
    for (format, settings, attachment, named) in [
        ("kattis-2025-09", "problem.yaml", "attachments", &[][..]),
        ("kattis-legacy", "problem.yaml", "attachments", &["A Tester"]),
        ("domjudge", "problem.yaml", "attachments", &["A Tester"]),
        ("folder", "problem.toml", "attachments", &["A Tester", "Summa"]),
        ("polygon", "", "attachments", &["A Tester", "output limit (3 MiB)"]),
        ("cms", "", "att", &["A Tester", "Summa", "output limit (3 MiB)"]),
    ] {
        let warnings = export(&workdir, "k", format, format).stderr;
        let place = if settings.is_empty() {
            warnings.clone()
        } else {
            read(&workdir, &format!("{format}/{settings}"))
        };
        for credit in credits {
            assert!(place.contains(credit), "{format} drops {credit}: {place}");
        }
        for lost in ["A Tester", "Summa", "output limit (3 MiB)"] {
            assert_eq!(warnings.contains(lost), named.contains(&lost), "{format}, {lost}: {warnings}");
        }
        assert_eq!(read(&workdir, &format!("{format}/{attachment}/sample.in")), "tool");
        // What was written is read again.
        let again = format!("{format}-again");
        let warnings = export(&workdir, format, &again, "kattis-2025-09").stderr;
        assert!(!warnings.contains("sample.in"), "{warnings}");
        assert_eq!(read(&workdir, &format!("{again}/attachments/sample.in")), "tool");
        let written = read(&workdir, &format!("{again}/problem.yaml"));
        assert!(settings.is_empty() || credits.iter().all(|credit| written.contains(credit)), "{written}");
        assert!(named.contains(&"Summa") || written.contains("sv: Summa"), "{format}: {written}");
    }
}

#[test]
fn an_interactive_sample_shows_its_dialogue_and_never_its_input() {
    let files = [
        ("statement.md", "# Guess\n\nGuess it.\n"),
        ("samples/1.in", "10 7777\n"),
        ("samples/1.interaction", "<10\n>! 7\n"),
        ("samples/2.in", "20 7777\n"),
        ("interact.py", "import sys\nprint(10, flush=True)\nsys.exit(input() != '! 7')"),
    ];
    let Some(workdir) = problem("", &[("9 7", "")], &files) else { return };
    for format in ["kattis-legacy", "kattis-2025-09", "domjudge", "polygon", "folder"] {
        export(&workdir, "tests", format, format).complains("2.interaction");
        let again = format!("{format}-again");
        export(&workdir, format, &again, "kattis-legacy");
        let name = if format == "polygon" { "01" } else { "1" };
        assert_eq!(read(&workdir, &format!("{again}/data/sample/{name}.interaction")), "<10\n>! 7\n");
    }
    export(&workdir, "domjudge", "twice", "domjudge");
    assert_eq!(read(&workdir, "twice/attachments/1.interaction"), "<10\n>! 7\n");
    assert_eq!(read(&workdir, "kattis-legacy/data/sample/2.interaction"), "");
    assert_eq!(read(&workdir, "kattis-2025-09/data/sample/1.in.download"), "10\n");
    assert_eq!(read(&workdir, "kattis-2025-09/data/sample/2.in.download"), "");
    assert_eq!(read(&workdir, "kattis-2025-09/data/sample/2.in.statement"), "");
    assert!(read(&workdir, "domjudge/problem.yaml").contains("name: Guess"));
    assert_eq!(super::names_in(&workdir.path("domjudge/data/sample")), ["1.interaction"]);
    assert_eq!(read(&workdir, "domjudge/data/secret/0-sample-2.in"), "20 7777\n");
    assert!(!read(&workdir, "domjudge/problem.html").contains("7777"));
    assert_eq!(read(&workdir, "polygon/statements/english/example.01.a"), "\n! 7\n");
    assert!(!read(&workdir, "polygon/problem.xml").contains("sample="));
}

#[test]
fn a_statement_that_is_only_a_pdf_is_carried_or_named() {
    let Some(workdir) = problem("", &[("1", "1")], &[("statement.pdf", "%PDF")]) else { return };
    export(&workdir, "tests", "polygon", "polygon").complains("statement.pdf");
    for (format, place) in [
        ("domjudge", "problem.pdf"),
        ("kattis-2025-09", "statement/problem.en.pdf"),
        ("folder", "statement.pdf"),
        ("cms", "statement/statement.pdf"),
    ] {
        export(&workdir, "tests", format, format);
        assert_eq!(read(&workdir, &format!("{format}/{place}")), "%PDF");
    }
}

#[test]
fn the_text_that_is_shown_for_a_sample_is_carried_or_named() {
    let Some(workdir) = problem("", &[], &[]) else { return };
    workdir.write("k/problem.yaml", SETTINGS).write("k/statement/problem.en.md", "Add.\n");
    for name in ["sample/1.in", "sample/1.ans", "sample/2.in", "sample/2.ans", "secret/3.in", "secret/3.ans"]
    {
        workdir.write(&format!("k/data/{name}"), "1\n");
    }
    workdir.write("k/data/sample/1.out", "one\n");
    for format in ["kattis-legacy", "domjudge", "folder"] {
        let warnings = export(&workdir, "k", format, format).complains("shown in place of sample 1").stderr;
        assert!(!warnings.contains("sample 2"), "{warnings}");
    }
    export(&workdir, "k", "new", "kattis-2025-09");
    assert_eq!(read(&workdir, "new/data/sample/1.ans.statement"), "one\n");
    export(&workdir, "k", "polygon", "polygon");
    assert_eq!(read(&workdir, "polygon/statements/english/example.01.a"), "one\n");
    let warnings = export(&workdir, "polygon", "again", "folder").complains("example.01.a").stderr;
    assert!(!warnings.contains("example.02"), "{warnings}");
}

#[test]
fn rounding_of_the_total_is_carried_or_named_if_it_can_change_a_score() {
    let settings =
        |points| format!("rounding.total.direction = 'nearest-even'\n{}", subtask(points, "sum", "1234"));
    let Some(workdir) = problem(&settings(10), &FOUR_TESTS, &[]) else { return };
    for (format, is_lost) in [("domjudge", true), ("kattis-2025-09", true), ("folder", false)] {
        let warnings = export(&workdir, "tests", format, format).stderr;
        assert_eq!(warnings.contains("does not round points"), is_lost, "{format}: {warnings}");
    }
    workdir.write("tests/problem.toml", settings(100));
    assert!(!export(&workdir, "tests", "whole", "domjudge").stderr.contains("does not round points"));
}

#[test]
fn the_rules_of_another_judge_are_named_where_they_are_lost() {
    let Some(workdir) = problem("", &[], &[]) else { return };
    workdir.write("h/config.yaml", "time: 1s\nfilename: sum").write("h/1.in", "1\n").write("h/1.out", "1\n");
    export(&workdir, "h", "folder", "folder").complains("only in sum.in");

    workdir.write("u/problem.conf", "use_builtin_judger on\nn_tests 1\nn_subtasks 1\n");
    workdir.write("u/input1.txt", "1\n").write("u/output1.txt", "1\n");
    workdir.write("u/chk.py", "import sys\nsys.exit(open(sys.argv[2]).read() != '1\\n')");
    export(&workdir, "u", "other", "folder").complains("takes it from the exit code");
}

#[test]
fn a_checker_that_ejudge_cannot_use_is_named() {
    let newer = "template <class T> concept Any = true;\nint main() {}";
    let Some(workdir) = problem("", &[("1", "1")], &[("check.cpp", newer)]) else { return };
    export(&workdir, "tests", "newer", "polygon").complains("builds check.cpp as C++17");
    workdir.write("tests/check.cpp", "int main() {}");
    assert!(!export(&workdir, "tests", "older", "polygon").stderr.contains("C++17"));

    if have_tools(&["fpc"]) {
        let settings = "checker_points = 'percent'\n".to_owned() + &subtask(100, "sum", "1");
        let checker = "begin writeln(stderr, 'points 100'); halt(7) end.";
        let workdir = problem(&settings, &[("1", "1")], &[("check.pas", checker)]).unwrap();
        export(&workdir, "tests", "full", "polygon").complains("exit code 7 as a wrong answer");
    }
}

#[test]
fn secret_tests_without_points_stay_secret() {
    let Some(workdir) = problem("", &[], &[]) else { return };
    workdir.write("q1/cms.txt", r#"q1: [[0, "0"], [100, "1"]]"#);
    for name in ["0.in", "0.out", "1.in", "1.out"] {
        workdir.write(&format!("q1/{name}"), &name[..1]);
    }
    export(&workdir, "q1", "folder", "folder");
    assert_eq!(super::names_in(&workdir.path("folder/tests")), ["subtask1", "subtask2"]);
    assert!(read(&workdir, "folder/problem.toml").contains("points = 0"));
}
