//! `show --html` and `show --pdf`, and the same page in exports.

use std::fs;

use crate::support::{have, run};
use crate::workdir::Workdir;

const CONTEST: &str =
    "name = \"Cup </style>\"\n[[problem]]\npath = \"choice\"\n[[problem]]\npath = \"sum\"\nletter = \"Z\"\n";

fn with_sum() -> Workdir {
    let workdir = Workdir::empty();
    let subtasks =
        "[[subtask]]\npoints = 35\nrequire = \"a <= 1e3\"\n[[subtask]]\npoints = 65\nneeds = [1]\n";
    workdir.write("sum/problem.toml", format!("time_limit = 3\nmemory_limit = 64\n{subtasks}"));
    workdir
        .write("sum/statement.md", "# Sum\n\nAdd $a \\le 10^5$.\n")
        .write("sum/input.spec", "a : 1 <= a <= 1e5\n");
    for test in ["samples/1", "tests/1/1", "tests/2/1"] {
        workdir.write(&format!("sum/{test}.in"), "777\n").write(&format!("sum/{test}.ans"), "8181\n");
    }
    workdir.write("contest.toml", CONTEST);
    workdir
}

fn read(workdir: &Workdir, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(workdir.path(name)).unwrap()).into()
}

fn have_browser() -> bool {
    let path = std::env::var_os("PATH").unwrap();
    have("chromium", std::env::split_paths(&path).any(|folder| folder.join("chromium").is_file()))
}

#[test]
fn a_page_has_the_limits_the_subtasks_and_the_samples_and_can_be_written_again() {
    let workdir = with_sum();
    for _ in 0..2 {
        assert_eq!(workdir.olymp(&["show", "sum", "--html", "sum/statement.html"]).exits(0).stderr, "");
    }
    let page = read(&workdir, "sum/statement.html");
    for part in
        ["<h1>Sum</h1>", "3 s", "64 MiB", "<msup><mn>10</mn>", "Subtasks", ">35<", ">65<", "777", "8181"]
    {
        assert!(page.contains(part), "no {part} in {page}");
    }
    workdir.olymp(&["export", "sum", "out", "--format", "domjudge"]).exits(0);
    assert_eq!(read(&workdir, "out/problem.html"), page);
}

#[test]
fn no_text_of_the_user_is_overwritten() {
    let workdir = with_sum();
    workdir.write("sum/statement.ru.html", "<p>Сумма</p>");
    for file in ["sum/statement.md", "sum/statement.ru.html", "contest.toml"] {
        let before = read(&workdir, file);
        workdir.olymp(&["show", "sum", "--html", file]).exits(2).complains("will not be overwritten");
        assert_eq!(read(&workdir, file), before);
    }
}

#[test]
fn a_booklet_has_every_problem_even_if_one_is_not_translated() {
    let workdir = with_sum();
    let shown = workdir.olymp(&["show", ".", "--locale", "ru", "--html", "all.html"]).exits(0);
    shown.says("2 statements").complains("sum has no statement in `ru`");
    let page = read(&workdir, "all.html");
    for part in ["Cup &lt;/style&gt;", "Задача A. Трудный выбор", "Ограничение по времени", "Problem Z. Sum"]
    {
        assert!(page.contains(part), "no {part} in {page}");
    }
    assert_eq!([page.matches("</style>").count(), page.matches("<h2>Подзадачи").count()], [1, 0]);
}

#[test]
fn an_interactive_sample_is_its_dialogue_and_never_its_input() {
    let workdir = with_sum();
    workdir.write("sum/interact.py", "pass\n");
    workdir.olymp(&["show", "sum", "--html", "a.html"]).exits(0).complains("NAME.interaction");
    // Polygon lists the hidden input as an example if the author wrote no other.
    workdir.write("sum/statement.ru.tex", "\\Example\\exmpfile{samples/1.in}{samples/1.ans}");
    workdir.write("sum/samples/1.interaction", "<hello\n>? 5\n");
    workdir.olymp(&["show", "sum", "--html", "b.html"]).exits(0);
    workdir.olymp(&["show", "sum", "--locale", "ru", "--html", "c.html"]).exits(0);
    for (name, has_dialogue) in [("a.html", false), ("b.html", true), ("c.html", true)] {
        let page = read(&workdir, name);
        assert!(!page.contains("777") && !page.contains("8181"), "{page}");
        assert_eq!(
            page.contains("hello</pre></td><td></td>") && page.contains("? 5"),
            has_dialogue,
            "{page}"
        );
    }
}

#[test]
fn a_missing_or_broken_browser_is_named_and_nothing_is_written() {
    let workdir = with_sum();
    let without_browser =
        |arguments: &[&str]| run(workdir.olymp_command(arguments).env("PATH", workdir.path("")), b"");
    let show = ["show", "sum", "--html", "a.html", "--pdf", "a.pdf"];
    without_browser(&show).exits(2).complains("needs Chromium or Chrome");
    without_browser(&["export", "sum", "out", "--format", "cms"])
        .exits(0)
        .complains("needs Chromium or Chrome");
    workdir.script("chromium", "echo no display >&2");
    without_browser(&show).exits(2).complains("printed no PDF, and said: no display");
    assert!(!workdir.path("a.html").exists() && !workdir.path("a.pdf").exists());
}

#[test]
fn a_pdf_starts_each_problem_on_a_new_page_and_is_the_one_that_cms_gets() {
    if !have_browser() {
        return;
    }
    let workdir = with_sum();
    workdir.write("contest.toml", "[[problem]]\npath = \"sum\"\n[[problem]]\npath = \"sum\"\n");
    workdir.olymp(&["show", "contest.toml", "--pdf", "all.pdf"]).exits(0);
    assert_eq!(read(&workdir, "all.pdf").matches("/Type /Page\n").count(), 3);
    workdir.olymp(&["show", "sum", "--pdf", "sum.pdf"]).exits(0);
    workdir.olymp(&["export", "sum", "out", "--format", "cms"]).exits(0);
    assert!(read(&workdir, "out/statement/statement.pdf") == read(&workdir, "sum.pdf"));
}
