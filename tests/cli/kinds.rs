//! Graders, managers, two steps, passes and outputs, each as a problem folder.

use std::io::Write;

use crate::workdir::{Judged, Workdir, actor, have_tools};

fn problem(settings: &str, tests: &[(&str, &str)], files: &[(&str, &str)]) -> Option<Workdir> {
    let workdir = have_tools(&["python3"]).then(|| Workdir::with(tests))?;
    workdir.write("tests/problem.toml", settings);
    for (name, content) in files {
        workdir.write(&format!("tests/{name}"), content);
    }
    Some(workdir)
}

#[track_caller]
fn judge(workdir: &Workdir, code: &str) -> Judged {
    workdir.write("a.py", format!("import os, sys\n{code}\n")).judge("a.py", &[])
}

#[test]
fn a_grader_calls_the_solution_in_its_own_language() {
    let graders = [
        ("graders/grader.py", "import twice\nprint(twice.twice(int(input())))"),
        (
            "graders/grader.c",
            "#include <stdio.h>\n#include \"twice.h\"\nint main() { printf(\"%d\", twice(21)); }",
        ),
        ("graders/twice.h", "int twice(int);"),
    ];
    let Some(workdir) = problem("solution_name = 'twice'\ndefines = ['EVAL']", &[("21", "42")], &graders)
    else {
        return;
    };
    assert_eq!(
        judge(&workdir, "def twice(n): return 2 * n").is("AC").run.stderr.matches("grader").count(),
        0
    );
    workdir.write("a.rs", "").judge("a.rs", &[]).is("JE").because("no grader for rust, only for c, python");
    if have_tools(&["gcc"]) {
        workdir.write("a.c", "#include \"twice.h\"\n#ifdef EVAL\nint twice(int n) { return 2 * n; }\n#endif");
        workdir.judge("a.c", &[]).is("AC");
    }
}

const MANAGER: &str = "import sys
word = input()
for to_me, from_me in zip(sys.argv[1::2], sys.argv[2::2]):
    said, heard = open(from_me, 'w'), open(to_me)
    print(word, file=said, flush=True)
    word = heard.readline().strip()
print({'x01': 1, 'x11': 0.5}.get(word, 0))
print('it ends as', word, file=sys.stderr)";

#[test]
fn a_manager_talks_to_processes_that_share_nothing() {
    let settings = "processes = 2\n[[subtask]]\npoints = 10\nscoring = 'min'\ntests = ['1.in']\n";
    let Some(workdir) = problem(settings, &[("x", "")], &[("manager.py", MANAGER)]) else { return };
    let right =
        "word = input()\nassert not os.path.exists('note')\nopen('note', 'w')\nprint(word + sys.argv[1])";
    assert_eq!(judge(&workdir, right).is("AC").solution()["score"], 10);
    assert_eq!(judge(&workdir, "print(input() + '1')").solution()["score"], 5);
    judge(&workdir, "print(input() + '9')").is("WA").because("it ends as x99");
    judge(&workdir, "print(input() + str(1 // (int(sys.argv[1]) - 1)))")
        .is("RE")
        .because("ZeroDivisionError");

    workdir.write("tests/problem.toml", format!("fifos = true\n{settings}"));
    judge(
        &workdir,
        "heard, said = open(sys.argv[1]), open(sys.argv[2], 'w')\nprint(heard.readline().strip() + sys.argv[3], file=said)",
    )
    .is("AC");
    // Neither side waits for ever for one that never opened its pipes.
    judge(&workdir, "").is("WA");
    judge(&workdir, "sys.exit(3)").is("RE");
    workdir.write("tests/check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != '0\\n')");
    judge(&workdir, "").is("AC");
    workdir.write("tests/manager.py", "1 / 0");
    judge(&workdir, "open(sys.argv[1]).readline()[0]").is("JE").because("the manager manager.py");
    workdir.assert_nothing_is_left();
}

#[test]
fn whoever_hung_up_first_is_to_blame() {
    let opening =
        "import sys, time\nsaid, heard = open(sys.argv[2], 'w'), open(sys.argv[1])\nheard.readline()\n";
    let Some(workdir) = problem("", &[("", "")], &[]) else { return };
    let (reads_on, writes_on) = ("print(1, flush=True)\ninput()", "while True: print(1, flush=True)");
    for (rest, solution, verdict) in [
        ("said.close(); heard.close(); time.sleep(0.1); print(0)", reads_on, "WA"),
        ("heard.close(); time.sleep(0.1); print(0)", writes_on, "WA"),
        ("said.close(); heard.close(); time.sleep(0.1); 1 / 0", reads_on, "JE"),
        // This manager has not finished when the solution crashes.
        ("said.close(); heard.readline(); print(0)", reads_on, "RE"),
        ("int(heard.readline())", "print(1, flush=True)\n1 / 0", "RE"),
    ] {
        workdir.write("tests/manager.py", format!("{opening}{rest}"));
        judge(&workdir, solution).is(verdict);
    }
}

#[test]
fn a_solution_that_floods_the_jury_runs_out_of_time() {
    let answering = "for line in heard:\n    time.sleep(0.01)\n    print('no', file=said, flush=True)";
    for (name, pipes) in [
        ("interact.py", "sys.stdout, sys.stdin"),
        ("manager.py", "open(sys.argv[2], 'w'), open(sys.argv[1])"),
    ] {
        let jury = format!("import sys, time\nsaid, heard = {pipes}\n{answering}");
        let Some(workdir) = problem("", &[("", "")], &[(name, &jury)]) else { return };
        workdir.write("a.py", "while True: print('ask ' * 9, flush=True)");
        workdir.judge("a.py", &["--time-limit", "0.3", "--no-debug"]).is("TLE");
    }
}

#[test]
fn a_manager_s_own_time_is_not_the_solution_s() {
    let manager = "import sys, time\nsaid, heard = open(sys.argv[2], 'w'), open(sys.argv[1])\ntime.sleep(3)\n\
                   print(1, file=said, flush=True)\nprint(heard.readline())";
    let Some(workdir) = problem("", &[("", "")], &[("manager.py", manager)]) else { return };
    workdir.write("a.py", "print(input())").judge("a.py", &["--time-limit", "0.5"]).is("AC");
}

#[test]
fn the_second_step_gets_only_the_message() {
    let right = "if sys.argv[1] == '0':\n    open(sys.argv[2], 'w').write(input()[::-1])\n    open('note', 'w')\nelse:
    assert os.listdir() == [sys.argv[2]] and not sys.stdin.read()\n    print(open(sys.argv[2]).read())";
    let Some(workdir) = problem("kind = 'two-steps'", &[("abc", "cba")], &[]) else { return };
    judge(&workdir, right).is("AC");
    judge(&workdir, "print(input())").is("RE").because("step 2: ");
    workdir.write("tests/solutions/accepted/right.py", format!("import os, sys\n{right}"));
    assert_eq!(workdir.write("in", "xy\n").olymp(&["solve", "tests", "in"]).exits(0).stdout, "yx\n");
    let run = workdir.olymp(&["run", "tests/solutions/accepted/right.py", "in", "--problem", "tests"]);
    run.exits(2).complains("only `olymp judge` can start one");
}

#[test]
fn a_kattis_checker_asks_for_passes_and_remembers_between_them() {
    let checker = "import os, sys
said, feedback = int(input()), sys.argv[3]
open(feedback + 'passes', 'a').write('x')
if said < 3: print(said, file=open(feedback + 'nextpass.in', 'w'))
sys.exit(42 if said <= len(open(feedback + 'passes').read()) else 43)";
    let settings = "kind = 'multi-pass'\npasses = 3\nchecker_protocol = 'kattis'";
    let Some(workdir) = problem(settings, &[("0", "")], &[("check.py", checker)]) else { return };
    judge(&workdir, "assert not os.listdir()\nopen('note', 'w')\nprint(int(input()) + 1)").is("AC");
    judge(&workdir, "print(int(input()) * 9 + 1)").is("WA").because("pass 2: ");
    judge(&workdir, "print(0)").is("JE").because("over 3 passes");
}

#[test]
fn what_a_testlib_interactor_writes_is_the_next_pass_s_input() {
    let interactor = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nprint(input(), file=open(sys.argv[2], 'w'))";
    let checker =
        "import sys\nsys.exit(open(sys.argv[2]).read().strip() != open(sys.argv[1]).read().strip() + '!!')";
    let files = [("interact.py", interactor), ("check.py", checker)];
    let Some(workdir) = problem("kind = 'multi-pass'", &[("a", "")], &files) else { return };
    judge(&workdir, "print(input() + '!')").is("AC");
    judge(&workdir, "print(input() + '!!')").is("WA");
}

#[test]
fn outputs_are_handed_in_as_a_folder_a_zip_or_a_program() {
    let workdir = Workdir::with(&[("say a", "a"), ("say b", "b"), ("say c", "c")]);
    workdir.write(
        "tests/problem.toml",
        "kind = 'output-only'\n[[subtask]]\npoints = 9\nscoring = 'sum'\ntests = ['*.in']",
    );
    workdir
        .write("mine/output_001.txt", "a")
        .write("mine/2.out", "x")
        .write("mine/2.in", "")
        .write("mine/3.py", "");
    let judged = workdir.judge("mine", &[]).is("WA");
    assert_eq!((judged.tests("verdict"), &judged.solution()["score"]), ("AC WA WA".into(), &3.into()));
    workdir.judge(actor(), &[]).is("AC");
    for (names, verdict) in
        [(&["1.out", "2.out", "in/3.ans"][..], "WA"), (&["1.out", "01.ans"], "CE"), (&["other"], "CE")]
    {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(workdir.path("mine.zip")).unwrap());
        for name in names {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(b"c").unwrap();
        }
        zip.finish().unwrap();
        assert_eq!(
            workdir.judge("mine.zip", &[]).is(verdict).solution()["score"],
            if verdict == "WA" { 3 } else { 0 }
        );
    }
}

#[test]
fn a_subtask_a_test_and_a_language_have_limits_of_their_own() {
    let settings = "memory_limit = 40\n[test_limits]\n'3/*' = { memory_limit = 200 }
[[subtask]]\npoints = 1\ntests = ['1.in']
[[subtask]]\npoints = 2\ntests = ['1.in']\nmemory_limit = 200
[[subtask]]\npoints = 4\ntests = ['1.in']\nmemory_limit = 30\n";
    let Some(workdir) = problem(settings, &[("", "")], &[]) else { return };
    let greedy = "memory = b'x' * (60 << 20)";
    assert_eq!(judge(&workdir, greedy).tests("verdict"), "MLE AC AC");
    assert_eq!(workdir.judge("a.py", &["--memory-limit", "40"]).tests("verdict"), "MLE MLE MLE");
    workdir.write("tests/problem.toml", format!("{settings}[languages.python]\nmemory_limit = 200"));
    judge(&workdir, greedy).is("AC");
}

#[test]
fn a_tar_opens_as_its_folder_does_and_a_cut_one_is_refused() {
    if !have_tools(&["tar", "gzip", "xz"]) {
        return;
    }
    let workdir = Workdir::with(&[("say ok", "ok")]);
    std::fs::hard_link(workdir.path("tests/1.in"), workdir.path("tests/2.in")).unwrap();
    workdir.write("tests/2.ans", "ok");
    for name in ["a.tar", "a.tgz", "a.tar.xz"] {
        let mut tar = std::process::Command::new("tar");
        crate::support::run(tar.args(["caf", name, "tests"]).current_dir(workdir.path("")), b"").exits(0);
        assert_eq!(Judged::of(workdir.command(&[name, actor()])).is("AC").tests("name"), "1 2");
        let whole = std::fs::read(workdir.path(name)).unwrap();
        workdir
            .write(name, &whole[..(whole.len() - 9).min(700)])
            .run(&[name, actor()])
            .exits(2)
            .complains(name);
    }
}

#[test]
fn a_missing_testlib_is_sought_in_the_archive_or_asked_for() {
    if !have_tools(&["g++"]) {
        return;
    }
    let workdir = Workdir::with(&[("say ok", "other")]);
    workdir.write("tests/check.cpp", "#include \"testlib.h\"\nint main() { return OK; }");
    workdir.run(&["tests", actor()]).exits(2).complains("Put one beside this program");
    workdir.write("tests/deep/lib/testlib.h", "#define OK 0").judge(actor(), &[]).is("AC");
}
