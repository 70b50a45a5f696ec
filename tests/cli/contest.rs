//! A class is marked: problems of several kinds, hand-ins as they come, and judging again.

use std::fs;
use std::io::Write;
use std::process::Command;

use serde_json::Value;

use crate::session::Session;
use crate::support;
use crate::workdir::{Workdir, column, have_tools, wait_until};

const SUM: &str = "a, b = map(int, input().split())\nprint(a + b)\n";
const MAX: &str = "print(max(map(int, input().split())))\n";

/// `max` has subtasks, a spec and a reference; `sum` is bare tests.
fn class() -> Option<Workdir> {
    let workdir = have_tools(&["python3"]).then(Workdir::empty)?;
    for (name, input, answer) in [
        ("max/samples/1", "2 1", "2"),
        ("max/tests/1/secretname", "7 3", "7"),
        ("max/tests/2/1", "0 1", "1"),
        ("max/tests/2/2", "4242 9191", "9191"),
        ("sum/1", "1 2", "3"),
        ("sum/2", "2 2", "4"),
        ("sum/3", "-8181 1", "-8180"),
        ("sum/4", "0 0", "0"),
    ] {
        workdir.write(&format!("p/{name}.in"), format!("{input}\n")).write(&format!("p/{name}.ans"), answer);
    }
    workdir.write("p/max/problem.toml", "[[subtask]]\npoints = 30\n[[subtask]]\npoints = 70");
    workdir.write("p/max/input.spec", "a b : 0 <= a, b <= 10000").write("p/max/solutions/accepted/a.py", MAX);
    Some(workdir)
}

/// With a cache of its own, so that it remembers only this test's runs.
fn contest(workdir: &Workdir, arguments: &[&str]) -> Command {
    let mut command = workdir.olymp_command(&[&["contest", "--time-limit", "60"], arguments].concat());
    command.env("OLYMP_CACHE", workdir.path("cache"));
    command
}

#[track_caller]
fn mark(workdir: &Workdir, arguments: &[&str]) -> Value {
    let run = support::run(contest(workdir, arguments).arg("--json"), b"").exits(0);
    serde_json::from_str(&run.stdout).unwrap()
}

/// Each row as `rank name scores`.
fn table(report: &Value) -> Vec<String> {
    let row = |row: &Value| {
        format!("{} {} {}", row["rank"], row["name"].as_str().unwrap(), column(&row["problems"], "score"))
    };
    report["standings"].as_array().unwrap().iter().map(row).collect()
}

fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_class_is_marked_and_marked_again() {
    let Some(workdir) = class() else { return };
    let with_files = |input: &str, output: &str| {
        format!("print(sum(map(int, open('{input}').read().split())), file=open('{output}', 'w'))")
    };
    workdir.write("h/p1/max.py", MAX).write("h/p1/SUM.PY", SUM).write("h/p1/notes.txt", "");
    workdir.write("h/p2/A/main.py", "import helper").write("h/p2/A/helper.py", "print(input().split()[0])");
    workdir.write("h/p2/b.py", with_files("SUM.INP", "sum.out")).write("h/p2/b_v2.py", "print(0)");
    workdir.write(
        "h/p3.zip",
        zipped(&[("p3/sum.py", &with_files("input.txt", "output.txt")), ("p3/max.py", "(")]),
    );
    workdir
        .write("h/p4/sum.py", "x,y=map(int,input().split()) # mine\nprint(x+y)")
        .write("h/p4/other.py", "");
    workdir
        .write("h/<p5>.zip", "broken")
        .write("h/loose.py", "")
        .write("roster", "\u{feff}P1\r\np2\r\np7\r\n");
    fs::create_dir(workdir.path("h/p6")).unwrap();
    std::os::unix::fs::symlink("../p1/max.py", workdir.path("h/p4/max.py")).unwrap();

    let flags = ["p", "h", "--roster", "roster", "--csv", "marks.csv", "--html", "page.html"];
    let first = mark(&workdir, &flags);
    let absent = ["5 <p5> 0 0", "5 p6 0 0", "5 p7 0 0"];
    assert_eq!(
        table(&first),
        [&["1 P1 100 100", "2 p2 30 100", "3 p3 0 100", "3 p4 0 100"][..], &absent].concat()
    );
    assert_eq!(column(&first["standings"][2]["problems"], "path"), "p3.zip/p3/max.py p3.zip/p3/sum.py");
    assert_eq!(
        column(&first["unused"], "path"),
        "<p5>.zip loose.py p1/notes.txt p2/b_v2.py p4/max.py p4/other.py"
    );
    assert_eq!(
        first["alike"],
        serde_json::json!([{"problem": "sum", "pupils": ["P1", "p4"], "paths": ["p1/SUM.PY", "p4/sum.py"]}])
    );
    assert!(
        fs::read_to_string(workdir.path("marks.csv"))
            .unwrap()
            .contains("rank,name,max,sum,total,notes\r\n1,P1,100,100,200,\r\n")
    );
    let page = fs::read_to_string(workdir.path("page.html")).unwrap();
    assert!(!page.contains("<p5>") && page.contains("import helper"));

    let again = mark(&workdir, &flags);
    assert_eq!(again["standings"], first["standings"]);
    // The source that does not compile is tried again.
    let compiled = first["solutions"].as_u64().unwrap() - 1;
    assert_eq!(again["remembered"], compiled);
    workdir.write("h/p2/A/helper.py", MAX);
    let mended = mark(&workdir, &flags);
    assert_eq!(mended["remembered"], compiled - 2);
    assert_eq!(mended["moved"], serde_json::json!([{"name": "p2", "problem": "max", "from": 30, "to": 100}]));
    workdir.write("p/sum/4.ans", "1");
    let run = support::run(&mut contest(&workdir, &flags), b"").exits(0);
    run.says("P1, sum: 100 -> 75").says("sum, test 4: 4 of 4 solutions print `0`");
    assert_eq!(mark(&workdir, &["p", "h", "--fresh"])["remembered"], 0);
    workdir.assert_nothing_is_left();
}

#[test]
fn moodle_s_names_a_pattern_and_contest_toml_are_read() {
    let Some(workdir) = class() else { return };
    workdir.write("contest.toml", "roster = ['Absent', 'Pupil One']\n[[problem]]\npath = 'p/sum'\nletter = 'S'\nweight = 0.5\n[[problem]]\npath = 'cinema'");
    let moodle = [
        ("Pupil One_1_assignsubmission_file/s.py", SUM),
        ("Pupil One_2_assignsubmission_file_sum.py", "print(3)"),
    ];
    workdir.write("moodle.zip", zipped(&moodle));
    assert_eq!(
        table(&mark(&workdir, &["contest.toml", "moodle.zip"])),
        ["1 Pupil One (1) 50 0", "2 Pupil One (2) 12.5 0", "3 Absent 0 0"]
    );
    workdir.write("flat/p-1-Sum.py", SUM).write("flat/read-me.txt", "");
    let report = mark(&workdir, &["p", "flat", "--pattern", "{pupil}-{problem}.{ext}"]);
    assert_eq!(
        (table(&report), column(&report["unused"], "path")),
        (vec!["1 p-1 0 100".into()], "read-me.txt".into())
    );
    workdir.write("contest.toml", "[[problem]]\npath = 'p/sum'\nwieght = 2");
    workdir
        .olymp(&["contest", "contest.toml", "flat"])
        .exits(2)
        .complains("line 3, column 1: unknown key `wieght`");
}

#[test]
fn no_pupil_includes_or_reads_another_s_files() {
    let Some(workdir) = class().filter(|_| have_tools(&["gcc"])) else { return };
    let right =
        "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }";
    workdir
        .write("h/p1/sum.c", "#include \"lib/all.h\"")
        .write("h/p1/lib/all.h", right)
        .write("last-year.c", right);
    let [classmate, other] =
        ["h/p1/lib/all.h", "last-year.c"].map(|name| workdir.path(name).display().to_string());
    for (pupil, path) in
        [("p2", "../p1/lib/all.h"), ("p3", &classmate), ("p4", &format!("{}{other}", "../".repeat(30)))]
    {
        workdir.write(&format!("h/{pupil}/sum.c"), format!("#include \"{path}\""));
    }
    let report = mark(&workdir, &["p/sum", "h"]);
    assert_eq!(table(&report), ["1 p1 100", "2 p2 0", "2 p3 0", "2 p4 0"]);
    #[cfg(target_os = "linux")]
    if report["missing_protections"].as_array().unwrap().is_empty() {
        workdir
            .write("h/p1/sum.py", SUM)
            .write("h/p2/sum.py", format!("exec(open({:?}).read())", workdir.path("h/p1/sum.py")));
        assert_eq!(table(&mark(&workdir, &["p/sum", "h"]))[1], "2 p2 0");
    }
}

#[test]
fn feedback_holds_a_fresh_counterexample_and_nothing_secret() {
    let Some(workdir) = class() else { return };
    let leaks = "import sys\nline = input()\nprint(line, file=sys.stderr)\n";
    workdir.write("h/first/max.py", format!("{leaks}print(line.split()[0])"));
    workdir
        .write("h/first/sum.py", format!("{leaks}raise Exception(line)"))
        .write("h/second/max.py", "print(1 - 0)");
    workdir
        .olymp(&["contest", "p", "h", "--feedback", "h/pages"])
        .exits(2)
        .complains("would pass for a pupil");
    mark(&workdir, &["p", "h", "--feedback", "pages"]);
    let [first, second] = ["first", "second"]
        .map(|name| fs::read_to_string(workdir.path(&format!("pages/{name}.html"))).unwrap());
    // The first line has a hash, in which any digits may occur.
    let (_, first) = first.split_once('\n').unwrap();
    for secret in ["4242", "9191", "8181", "secretname", ">\n0 1\n", "second", "print(1 - 0)"] {
        assert!(!first.contains(secret), "{secret}");
    }
    assert!(first.contains("Shrunk to 2 numbers") && first.contains("30/200"));
    assert!(second.contains("Test sample/1") && second.contains(">\n2 1\n"));
}

#[test]
fn an_interrupted_run_resumes() {
    let Some(workdir) = class() else { return };
    workdir
        .write("h/p1/sum.py", SUM)
        .write("h/p2/sum.py", "import time\nopen('asleep', 'w')\ntime.sleep(600)");
    let marking = Session::start(contest(&workdir, &["p/sum", "h", "-j1"]), workdir.path("log"));
    let is_asleep = || {
        olymp_base::files::files_under(&workdir.path("tmp"))
            .is_ok_and(|files| files.iter().any(|file| file.ends_with("asleep")))
    };
    wait_until("the second pupil's program runs", is_asleep);
    assert_eq!(marking.interrupt(), Some(130));
    workdir.write("h/p2/sum.py", "print(4)");
    let report = mark(&workdir, &["p/sum", "h"]);
    assert_eq!(
        (table(&report), &report["remembered"]),
        (vec!["1 p1 100".into(), "2 p2 25".into()], &1.into())
    );
}

#[test]
fn a_class_s_own_folder_is_no_pupil() {
    let Some(workdir) = class() else { return };
    for (handins, files, rows) in [
        ("stray", "notes.txt 9B/sum.pdf 9B/a_one/b.py 9B/p2/sum.py", "a_one p2"),
        ("deep", "x/9B/p1/b.py x/9B/p2/b.py", "p1 p2"),
        ("two", "9A/p1/b.py 9A/p2/b.py 9B/p1/b.py 9B/p3/b.py", "p1 (9A) p1 (9B) p2 p3"),
        ("days", "p1/mon/a.py p1/tue/b.py p2/mon/a.py p2/tue/b.py", "p1 p2"),
        ("lone", "p1/work/b.py", "p1"),
    ] {
        for file in files.split(' ') {
            workdir.write(&format!("{handins}/{file}"), SUM);
        }
        assert_eq!(column(&mark(&workdir, &["p", handins])["standings"], "name"), rows);
    }
    workdir.write("two/p4/b.py", SUM);
    assert_eq!(column(&mark(&workdir, &["p", "two"])["standings"], "name"), "p1 (9A) p1 (9B) p2 p3 p4");
}

#[test]
fn no_right_solution_is_lost_among_other_files() {
    let Some(workdir) = class().filter(|_| have_tools(&["gcc"])) else { return };
    let main = "int sum(int, int), scanf(const char*, ...), printf(const char*, ...);\n\
                int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", sum(a, b)); }\n";
    let sum = "// For main().\nint sum(int a, int b) { return a + b; }\n";
    workdir.write("h/p1/sum.py", SUM).write("h/p1/sum_test.py", "print(0)\nimport sum");
    workdir.write("h/p2/sum/main.c", main).write("h/p2/sum/sum.c", sum);
    workdir.write("h/p3/sum/v1.c", [main, sum].concat()).write("h/p3/sum/draft.c", "(");
    workdir.write("h/p4/main.py", SUM);
    let report = mark(&workdir, &["p/sum", "h"]);
    assert_eq!(table(&report), ["1 p1 100", "1 p2 100", "1 p3 100", "1 p4 100"]);
    assert_eq!(column(&report["unused"], "path"), "p1/sum_test.py p3/sum/ p3/sum/draft.c");
}

#[test]
fn a_roster_is_read_as_people_save_it_and_never_replaced() {
    let Some(workdir) = class() else { return };
    workdir.write("h/jose\u{301}/b.py", SUM).write("list.csv", "\"Lee, A\",\r\nJosé;\r\n;\r\n");
    let flags = ["contest", "p", "h", "--roster", "list.csv"];
    assert_eq!(table(&mark(&workdir, &flags[1..])), ["1 José 0 100", "2 Lee, A 0 0"]);
    workdir.olymp(&[&flags[..], &["--csv", "./list.csv"]].concat()).exits(2).complains("is the roster");
}

#[test]
fn only_the_whole_word_makes_a_sample() {
    let Some(workdir) = class() else { return };
    for (name, input) in
        [("one/resample1", "4242 1"), ("one/sample1", "5151 1"), ("two/sample-sort1", "4242 1")]
    {
        workdir.write(&format!("q/{name}.in"), input).write(&format!("q/{name}.ans"), "0");
    }
    workdir.write("h/p1/one.py", SUM).write("h/p1/two.py", SUM);
    mark(&workdir, &["q", "h", "--feedback", "pages"]);
    let page = fs::read_to_string(workdir.path("pages/p1.html")).unwrap();
    assert!(page.contains("5151") && !page.contains("4242"));
}
