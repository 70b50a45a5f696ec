//! What a contest does with its marks: the coach's corrections, JE, the sheets, and the folder of pages.

use std::fs;
use std::io::Read;

use serde_json::{Value, json};

use crate::support::Run;
use crate::workdir::{Workdir, column, have_tools};

const RIGHT: &str = "a, b = map(int, input().split())\nprint(a + b)\n";
/// It passes one of the two tests.
const HALF: &str = "print(3)\n";
const PROBLEMS: &str = "[[problem]]\npath = 'sum'\n[[problem]]\npath = 'plus'\nweight = 0.5\n";

/// Two problems with the same tests. Sources in Go get JE, since their compiler is missing.
fn class() -> Option<Workdir> {
    let workdir = have_tools(&["python3"]).then(Workdir::empty)?;
    for problem in ["sum", "plus"] {
        for (name, text) in [("1.in", "1 2\n"), ("1.ans", "3\n"), ("2.in", "5 7\n"), ("2.ans", "12\n")] {
            workdir.write(&format!("{problem}/{name}"), text);
        }
    }
    workdir.write("config.toml", "[languages.go]\ncompile = ['no-such-compiler']\n");
    workdir.write("contest.toml", PROBLEMS);
    Some(workdir)
}

fn contest(workdir: &Workdir, flags: &[&str]) -> Run {
    workdir.olymp(&[&["contest", "contest.toml", "class", "--time-limit", "60"], flags].concat())
}

fn report(run: Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap()
}

fn read(workdir: &Workdir, name: &str) -> String {
    fs::read_to_string(workdir.path(name)).unwrap()
}

fn mark(pupil: &str, problem: &str, points: &str) -> String {
    format!(
        "[[mark]]\npupil = '{pupil}'\nproblem = '{problem}'\npoints = {points}\nreason = 'Test 2 was illegal'\n"
    )
}

fn handin(path: &str, problem: &str) -> String {
    format!("[[handin]]\npath = '{path}'\nproblem = '{problem}'\n")
}

/// The sheet of a workbook, as XML, and its texts in order.
fn workbook(workdir: &Workdir, name: &str) -> (String, Vec<String>) {
    let mut archive = zip::ZipArchive::new(fs::File::open(workdir.path(name)).unwrap()).unwrap();
    let mut part = |name| {
        let mut text = String::new();
        archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    let strings = part("xl/sharedStrings.xml");
    let texts = strings.split("<t>").skip(1).map(|rest| rest.split('<').next().unwrap().into());
    (part("xl/worksheets/sheet1.xml"), texts.collect())
}

/// A cell of `workbook`: a number as it is stored, a text in quotes, or nothing.
fn cell_at((sheet, texts): &(String, Vec<String>), address: &str) -> String {
    let Some((_, rest)) = sheet.split_once(&format!("<c r=\"{address}\"")) else { return String::new() };
    let (attributes, rest) = rest.split_once("><v>").unwrap();
    let value = rest.split('<').next().unwrap();
    if attributes.contains("t=\"s\"") {
        format!("'{}'", texts[value.parse::<usize>().unwrap()])
    } else {
        value.into()
    }
}

#[test]
fn every_report_shows_a_mark_as_set_by_the_coach() {
    let Some(workdir) = class() else { return };
    workdir.write("class/anna/plus.py", HALF).write("class/boris/sum.py", HALF);
    workdir
        .write("contest.toml", [PROBLEMS, &mark("ANNA", "b", "70"), &mark("anna", "sum", "20.5")].concat());
    let flags = ["--csv", "m.csv", "--xlsx", "m.xlsx", "--html", "m.html", "--feedback", "pages"];
    let run = contest(&workdir, &flags).exits(0).says("set 35");
    run.says("anna, plus: 70 x 0.5 = 35 in place of WA 25: Test 2 was illegal")
        .says("in place of no hand-in");

    let csv = read(&workdir, "m.csv");
    assert!(
        csv.contains("total,notes\r\n1,anna,20.5,35,55.5,sum: Set by the coach (Test 2 was illegal)"),
        "{csv}"
    );
    assert!(csv.ends_with("2,boris,50,,50,\r\n"), "{csv}");
    assert!(cell_at(&workbook(&workdir, "m.xlsx"), "F2").contains("plus: Set by the coach (Test 2"));
    for (page, has_reason) in [("m.html", true), ("pages/anna.html", true), ("pages/boris.html", false)] {
        assert_eq!(read(&workdir, page).contains("Test 2 was illegal"), has_reason, "{page}");
    }

    let json = report(contest(&workdir, &["--json"]).exits(0));
    let cell = &json["standings"][0]["problems"][1];
    assert_eq!((&cell["score"], &cell["verdict"]), (&json!(35), &json!("WA")));
    assert_eq!(
        cell["set_by_coach"],
        json!({"points": 70, "reason": "Test 2 was illegal", "judged_score": 25})
    );
}

#[test]
fn a_mark_finds_its_pupil_as_a_folder_does() {
    let Some(workdir) = class() else { return };
    workdir.write("class/елкин_петр/итог.py", HALF);
    let with_entries = |entries: &str| {
        let roster = "roster = ['Ёлкин Пётр', 'Lee Ann', 'Lee Bob', 'Fox']";
        workdir.write("contest.toml", format!("{roster}\n{PROBLEMS}{entries}"));
        contest(&workdir, &["--json"])
    };
    let entries = [mark("петр  елкин", "2", "80"), mark("Bob", "А", "10"), handin("Ёлкин Пётр/итог.py", "1")];
    let run = with_entries(&entries.concat()).exits(0).complains("the mark for `Bob` goes to Lee Bob");
    assert_eq!(column(&report(run)["standings"], "total"), "90 10 0 0");
    with_entries(&mark("Lee", "sum", "1")).exits(2).complains("could be Lee Ann or Lee Bob");
    with_entries(&mark("Fox Carl", "sum", "1")).exits(2).complains("there is no pupil `Fox Carl`");
}

#[test]
fn a_wrong_entry_is_refused_with_its_line() {
    let Some(workdir) = class() else { return };
    workdir
        .write("class/anna/final.py", RIGHT)
        .write("class/loose.py", RIGHT)
        .write("class/anna_2.py", RIGHT);
    for (entries, message) in [
        (mark("ana", "sum", "1"), "line 6: [[mark]]: there is no pupil `ana`; did you mean `anna`?"),
        (mark("anna", "max", "1"), "line 6: [[mark]]: there is no problem `max`"),
        (mark("anna", "sum2", "1"), "there is no problem `sum2`"),
        (mark("anna", "3", "1"), "there is no problem `3`"),
        (mark("anna", "plus", "101"), "plus gives from 0 to 100, before its weight"),
        (mark("anna", "sum", "-1"), "line 9, column 10: `points` must be a number from 0"),
        (mark("anna", "sum", "nan"), "line 9, column 10: `points` must be"),
        (mark("anna", "sum", "inf"), "line 9, column 10: `points` must be"),
        (
            mark("anna", "sum", "1") + &mark("Anna", "A", "2"),
            "line 11: [[mark]]: anna has a mark for sum already",
        ),
        (mark("anna", "sum", "1").replace("reason", "# reason"), "line 6, column 1: missing key `reason`"),
        (
            mark("anna", "sum", "1").replace("Test 2 was illegal", " "),
            "line 10, column 10: the `reason` is empty",
        ),
        (handin("anna/finall.py", "sum"), "line 6: [[handin]]: there is no `anna/finall.py`"),
        (handin("anna/final.py", "max"), "line 6: [[handin]]: there is no problem `max`"),
        (handin("anna\\final.py", "sum").replace('\'', "\""), "write `/`"),
        (handin("anna/final.py", "sum") + &handin("anna", "plus"), "anna/final.py has an entry already"),
        (handin("anna_2.py", "sum"), "anna_2.py belongs to no pupil"),
        (handin("loose.py", "sum"), "line 6: [[handin]]: loose.py belongs to no pupil"),
    ] {
        workdir.write("contest.toml", format!("{PROBLEMS}{entries}"));
        let run = contest(&workdir, &[]).exits(2).complains("contest.toml").complains(message);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_source_without_a_problem_is_in_the_table_until_the_coach_places_it() {
    let Some(workdir) = class() else { return };
    workdir.write("class/anna/final.py", RIGHT).write("class/anna/sum.py", HALF);
    let table = contest(&workdir, &[]).exits(0).stdout;
    assert!(table.lines().any(|line| line.contains("WA 50") && line.contains("unused")), "{table}");
    let cells = &report(contest(&workdir, &["--json"]))["standings"][0]["problems"];
    assert_eq!(
        [&cells[0]["unused_sources"], &cells[1]["unused_sources"]],
        [&json!([]), &json!(["anna/final.py"])]
    );

    workdir.write("contest.toml", [PROBLEMS, &handin(".\\Anna\\Final.py", "B")].concat());
    assert_eq!(column(&report(contest(&workdir, &["--json"]))["standings"][0]["problems"], "score"), "50 50");
    // An entry wins over the file's name.
    workdir.write("contest.toml", [PROBLEMS, &handin("anna/sum.py", "plus")].concat());
    assert_eq!(column(&report(contest(&workdir, &["--json"]))["standings"][0]["problems"], "score"), "0 25");
}

#[test]
fn a_fault_in_any_version_is_je_until_a_mark_settles_it() {
    let Some(workdir) = class() else { return };
    workdir.write("class/anna/sum.go", "package main").write("class/anna/sum.py", HALF);
    workdir.write("class/boris/sum.go", "package main").write("class/boris/sum_v2.py", "print(0)");
    let run = contest(&workdir, &["--csv", "m.csv", "--xlsx", "m.xlsx"]).exits(2);
    assert!(!run.stdout.contains("no better"), "{}", run.stdout);
    run.says("JE 50").says("JE 0").says("anna/sum.go: ").says("boris/sum.go: ");
    let csv = read(&workdir, "m.csv");
    assert!(csv.contains("1,anna,JE 50,,50,") && csv.contains("2,boris,JE,,0,"), "{csv}");
    assert_eq!(cell_at(&workbook(&workdir, "m.xlsx"), "C3"), "'JE'");
    let cell = &report(contest(&workdir, &["--json"]))["standings"][0]["problems"][0];
    assert_eq!([&cell["verdict"], &cell["not_judged"][0]["path"]], ["JE", "anna/sum.go"]);

    workdir
        .write("contest.toml", [PROBLEMS, &mark("anna", "sum", "100"), &mark("boris", "sum", "0")].concat());
    assert!(!contest(&workdir, &[]).exits(0).stdout.contains("Not judged"));
}

#[test]
fn a_workbook_has_numbers_as_numbers_and_names_as_text() {
    let Some(workdir) = class() else { return };
    workdir.write("class/=1+1/sum.py", RIGHT).write("class/007/plus.py", HALF);
    workdir.write("contest.toml", format!("locale = 'ru'\n{}", PROBLEMS.replace("0.5", "0.25")));
    contest(&workdir, &["--xlsx", "m.xlsx"]).exits(0);
    let book = workbook(&workdir, "m.xlsx");
    let line = |number: u8| {
        ["A", "B", "C", "D", "E", "F"].map(|letter| cell_at(&book, &format!("{letter}{number}")))
    };
    assert_eq!(line(1), ["'Место'", "'Ученик'", "'A sum'", "'B plus'", "'Итого'", ""]);
    assert_eq!(line(2), ["1", "'=1+1'", "100", "", "100", ""]);
    assert_eq!(line(3), ["2", "'007'", "", "12.5", "12.5", ""]);
    assert!(book.0.contains("state=\"frozen\"") && !book.0.contains("<f>"));

    contest(&workdir, &["--xlsx", "m.xlsx", "--locale", "en"]).exits(0);
    assert_eq!(cell_at(&workbook(&workdir, "m.xlsx"), "A1"), "'Rank'");
    contest(&workdir, &["--locale", "xx"]).exits(2).complains("`en` or `ru`");
    workdir.write("contest.toml", "locale = 'russian'");
    contest(&workdir, &[]).exits(2).complains("line 1, column 10");
}

#[test]
fn a_workbook_replaces_nothing_but_a_report() {
    let Some(workdir) = class() else { return };
    workdir.write("class/anna/sum.py", RIGHT).write("list.xlsx", "anna\n");
    for (flags, message) in [
        (&["--xlsx", "class/anna/sum.py"][..], "is a source file"),
        (&["--xlsx", "contest.toml"], "is not a report"),
        (&["--xlsx", "m", "--csv", "m"], "same file"),
        (&["--xlsx", "list.xlsx", "--roster", "list.xlsx"], "is the roster"),
    ] {
        contest(&workdir, flags).exits(2).complains(message);
    }
}

#[test]
fn the_booklet_is_in_the_locale_of_the_contest() {
    let workdir = Workdir::empty();
    workdir.write("contest.toml", "locale = 'ru'\n[[problem]]\npath = 'sum'\n[[problem]]\npath = 'choice'");
    // The first problem has no translation, and must not decide the language of the cover.
    workdir.write("sum/statement.md", "# Sum\n").write("sum/1.in", "1 2\n").write("sum/1.ans", "3\n");
    for (flags, cover, heading) in
        [(&[][..], ">Задача</th>", "Задача B"), (&["--locale", "en"], ">Problem</th>", "Problem B")]
    {
        workdir.olymp(&[&["show", "contest.toml", "--html", "all.html"], flags].concat()).exits(0);
        let page = read(&workdir, "all.html");
        assert!(page.contains(cover) && page.contains(heading));
    }
}

#[test]
fn a_pass_fail_problem_gives_all_or_nothing() {
    let Some(workdir) = class() else { return };
    workdir.write("sum/domjudge-problem.ini", "name = Sum\n");
    // These tests stand for those of `olymp build`.
    fs::rename(workdir.path("plus"), workdir.path("built")).unwrap();
    fs::create_dir(workdir.path("plus")).unwrap();
    fs::rename(workdir.path("built"), workdir.path("plus/built")).unwrap();
    workdir.write("plus/built/olymp.sha256", "");
    for problem in ["sum", "plus"] {
        workdir
            .write(&format!("class/anna/{problem}.py"), RIGHT)
            .write(&format!("class/boris/{problem}.py"), HALF);
    }
    assert_eq!(column(&report(contest(&workdir, &["--json"]).exits(0))["standings"], "total"), "150 0");
}

#[test]
fn a_copy_is_listed_even_if_another_version_counts() {
    let Some(workdir) = class() else { return };
    let copied = "line = input()  # from a friend\nprint(len(line))\n";
    workdir.write("class/anna/sum.py", "text = input()\nprint(len(text))\n");
    workdir.write("class/boris/sum.py", RIGHT).write("class/boris/sum_old.py", copied);
    // Two versions of one pupil are no copy.
    workdir.write("class/vera/sum.py", HALF).write("class/vera/sum_v2.py", HALF);
    let json = report(contest(&workdir, &["--json", "--html", "m.html"]).exits(0));
    assert!(read(&workdir, "m.html").contains("from a friend"));
    let paths = ["anna/sum.py", "boris/sum_old.py"];
    assert_eq!(json["alike"], json!([{"problem": "sum", "pupils": ["anna", "boris"], "paths": paths}]));
    contest(&workdir, &[]).says("sum: anna, boris (in boris/sum_old.py, which does not count)");
}

#[test]
fn the_page_of_a_pupil_who_is_gone_is_removed_unless_it_may_be_someone_s_work() {
    let Some(workdir) = class() else { return };
    for pupil in ["anna", "boris", "vera"] {
        workdir.write(&format!("class/{pupil}/sum.py"), HALF);
    }
    contest(&workdir, &["--feedback", "pages"]).exits(0);
    workdir.write("pages/vera.html", read(&workdir, "pages/vera.html") + "Well done!");
    workdir.write("pages/copy.html", read(&workdir, "pages/boris.html")).write("pages/index.html", "<p>Mine");
    for pupil in ["boris", "vera"] {
        fs::remove_dir_all(workdir.path(&format!("class/{pupil}"))).unwrap();
    }
    let run = contest(&workdir, &["--feedback", "pages"]).exits(0).complains("removed pages/boris.html");
    let run =
        run.complains("pages/vera.html is the page of no pupil").complains("pages/copy.html is the page");
    assert!(!run.stderr.contains("index.html"));
    let left = olymp_base::files::entries(&workdir.path("pages")).unwrap();
    let left: Vec<String> = left.iter().map(|path| olymp_base::files::name_of(path)).collect();
    assert_eq!(left, ["anna.html", "copy.html", "index.html", "vera.html"]);
}
