//! A live round: problems arrive, and a solution is judged, mended, watched and bundled.

use std::fs;

use serde_json::json;

use crate::session::{Session, post, send, task};
use crate::support;
use crate::workdir::{Judged, Workdir, actor, have_tools, wait_until};

const SOLUTION: &str = "#include <cstdio>
#include <vector>
#include \"../library/add.h\"
int main() {
    int a, b;
    scanf(\"%d %d\", &a, &b);
    std::vector<int> v{a, b};
    v[v.size()] = 1;
    printf(\"%d\\n\", add(v[0], v[1]));
}
";

#[test]
fn a_round_is_played_from_the_click_to_the_bundle() {
    if !have_tools(&["g++"]) {
        return;
    }
    let workdir = Workdir::empty();
    workdir.write("config.toml", "[listen]\ntemplate = 'start.cpp'").write("start.cpp", "int main() {}\n");
    let (mut listening, port) = Session::listen(&workdir, &["round"]);
    send(port, &task("A. Sum", &[("1 2\n", "3\n"), ("0 0\n", "0\n"), ("2 5\n", "7\n")]));
    send(port, &task("B. Сумма A/B", &[("1\n", "1\n")]));
    listening.until("round/a-sum: A. Sum, 3 samples\nround/b-сумма-a-b: B. Сумма A/B, 1 sample\n");
    assert_eq!(listening.interrupt(), Some(130));
    assert_eq!(fs::read(workdir.path("round/b-сумма-a-b/main.cpp")).unwrap(), b"int main() {}\n");

    let in_folder = |arguments: &[&str]| {
        let mut command = workdir.olymp_command(arguments);
        command.current_dir(workdir.path("round/a-sum"));
        command
    };
    let olymp = |arguments: &[&str]| support::run(&mut in_folder(arguments), b"");
    let header = |sign: &str| format!("#pragma once\nint add(int a, int b) {{ return a {sign} b; }}\n");
    workdir.write("round/a-sum/main.cpp", SOLUTION).write("round/library/add.h", header("*"));
    let judged = olymp(&["judge", "main.cpp"]).exits(1).says("on this folder: 30 s, 128 MiB");
    judged.says("WA on test sample/1").says("WA on test sample/3").says("1 of 3 tests passed");
    olymp(&["judge", "main.cpp", "--debug"]).exits(1).says("main.cpp:8").says("v[v.size()] = 1;");

    let mut watching =
        Session::start(in_folder(&["judge", "main.cpp", "--watch"]), workdir.path("round/a-sum/log.txt"));
    assert!(watching.until("watching").contains("1 of 3 tests passed"));
    workdir.write("round/a-sum/main.cpp", SOLUTION.replace("v[v.size()] = 1;", ""));
    assert!(watching.until("watching").contains("1 of 3 tests passed"));
    workdir.write("round/library/add.h", header("+"));
    assert!(watching.until("watching").contains("AC accepted, 3 of 3"));
    workdir.write("round/a-sum/samples/mine.in", "20 22\n");
    assert!(watching.until("watching").contains("output   42"));
    assert_eq!(watching.interrupt(), Some(130));

    workdir.write("elsewhere/submit.cpp", olymp(&["bundle", "main.cpp"]).exits(0).stdout);
    fs::remove_dir_all(workdir.path("round/library")).unwrap();
    workdir.write("round/a-sum/samples/mine.ans", "42\n");
    Judged::of(workdir.command(&["round/a-sum", "elsewhere/submit.cpp"])).is("AC");
}

#[test]
fn listen_refuses_pages_and_huge_bodies_and_overwrites_nothing() {
    let workdir = Workdir::empty();
    workdir.write("a/notes.txt", "mine");
    let (mut listening, port) = Session::listen(&workdir, &[]);
    let mut sent = task("A", &[("1\n", "1\n")]);
    let body = sent.to_string();
    for origin in ["https://page.example", "null", "http://localhost"] {
        assert_eq!(post(port, origin, &body, body.len()), 403);
    }
    assert_eq!(post(port, "chrome-extension://1", "", 1 << 40), 413);
    assert_eq!(post(port, "chrome-extension://1", "{}", 2), 400);
    workdir.olymp(&["listen", "--port", &port.to_string()]).exits(2).complains("is taken");
    assert!(!workdir.path("a-2").exists());

    sent["input"] = json!({"type": "file", "fileName": "sum.in"});
    send(port, &sent);
    listening.until("a-2: A, 1 sample\n");
    assert!(
        fs::read_to_string(workdir.path("a-2/problem.toml")).unwrap().contains("input_file = \"sum.in\"")
    );
    workdir.write("a-2/samples/1.ans", "mended");
    send(port, &sent);
    listening.until("a-2: A, 1 sample; kept your samples/1.ans\n");
    assert_eq!(fs::read(workdir.path("a-2/samples/1.ans")).unwrap(), b"mended");

    (sent["url"], sent["interactive"], sent["input"]) = (json!("other"), json!(true), json!(null));
    send(port, &sent);
    listening.until("a-3: A, 1 sample, interactive\n");
    workdir.run(&["a-3", actor()]).exits(2).complains("has no interactor");
}

#[test]
fn watching_drops_the_run_in_progress() {
    let workdir = Workdir::with(&[("sleep 600", "ok")]);
    let command = workdir.command(&["tests", actor(), "--watch", "--time-limit", "1000"]);
    let mut watching = Session::start(command, workdir.path("log"));
    #[cfg(target_os = "linux")]
    wait_until("it runs", || !workdir.running().is_empty());
    workdir.write("tests/1.in", "say ok\n");
    assert!(watching.until("watching").contains("AC accepted"));
    assert_eq!(watching.interrupt(), Some(130));
    workdir.assert_nothing_is_left();
}

#[test]
fn watching_sees_an_import_that_was_missing() {
    let workdir = Workdir::with(&[("", "2")]);
    workdir.write("mine/a.rs", "mod new;\nfn main() { println!(\"{}\", new::N) }");
    let mut watching =
        Session::start(workdir.command(&["tests", "mine/a.rs", "--watch"]), workdir.path("log"));
    assert!(watching.until("watching").contains("CE"));
    workdir.write("mine/new/mod.rs", "pub const N: u8 = 2;");
    assert!(watching.until("watching").contains("AC accepted"));
    assert_eq!(watching.interrupt(), Some(130));
}

#[test]
fn run_needs_no_problem_in_a_folder_that_only_looks_like_one() {
    let workdir = Workdir::empty();
    for problem in ["tests/a", "tests/b"] {
        workdir.write(&format!("{problem}/problem.toml"), "").write(&format!("{problem}/samples/1.in"), "");
    }
    workdir.write("typed.txt", "").script("hello", "echo hello");
    workdir.olymp(&["judge", "hello"]).exits(2).complains("several problems");
    assert_eq!(workdir.olymp(&["run", "hello", "typed.txt"]).exits(0).stdout, "hello\n");
    workdir.write("problem.toml", "time_limit = 'soon'");
    workdir.olymp(&["run", "hello", "typed.txt"]).exits(2).complains("problem.toml");
}

#[test]
fn run_stops_a_program_at_the_output_limit() {
    let workdir = Workdir::empty();
    workdir
        .write("problem.toml", "output_limit = '1MB'")
        .write("samples/1.in", "")
        .write("samples/1.ans", "");
    workdir.script("endless", "while :; do printf '%1000d' 1; done");
    let ran = workdir.olymp(&["run", "endless", "samples/1.in"]).exits(1).complains("OLE");
    assert_eq!(ran.stdout.len(), 1 << 20);
}

#[test]
fn each_source_is_judged_on_the_tests_that_an_editor_keeps_for_it() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::empty();
    for source in ["A.py", "B.py", "C.py", "D.py", "cf/a.py", "oj/a.py"] {
        workdir.write(source, "import sys\nprint(2 * int(input()))\nprint('trace', file=sys.stderr)\n");
    }
    workdir.write(
        &format!(".cph/.A.py_{}.prob", "0".repeat(32)),
        task("A", &[("1", "2"), ("21", "")]).to_string(),
    );
    workdir
        .write("B_input0.txt", "2\r\n")
        .write("B_output0.txt", "5")
        .write("B_input1.txt", "3")
        .write("B_output1.txt", "6");
    workdir.write("C.testcases", b"\x81\x00\x82\xa5input\xa14\xa6output\xa18");
    workdir.write("cf/in1.txt", "5").write("cf/ans1.txt", "10");
    workdir.write("oj/test/sample-1.in", "6").write("oj/test/sample-1.out", "12");

    let judged = Judged::of(workdir.command(&["A.py", "B.py", "C.py", "cf/a.py", "oj/a.py"]));
    let verdicts =
        |index: usize| crate::workdir::column(&judged.report["solutions"][index]["tests"], "verdict");
    assert_eq!([0, 1, 2, 3, 4].map(verdicts), ["AC SKIP", "WA AC", "AC", "AC", "AC"]);
    workdir.run(&["A.py"]).exits(0).says("output   42").says("stderr   trace").says("1 without an answer");
    workdir.run(&["D.py"]).exits(2).complains("found no tests for D.py");
    workdir
        .write("cf/in2.txt", "50")
        .run(&["cf", "cf/a.py"])
        .exits(2)
        .says("100")
        .complains("in2 has no answer");
}

#[test]
fn a_failed_sample_shows_its_wrong_tokens_in_colour() {
    let workdir = Workdir::with(&[("say 1", "2")]);
    let run = support::run(workdir.command(&["tests", actor()]).env("CLICOLOR_FORCE", "1"), b"");
    run.says("\x1b[31m1\x1b[0m").says("\x1b[32m2\x1b[0m");
}

#[test]
fn run_shows_both_streams_as_they_come_and_a_failed_dialogue_is_shown() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::with(&[("7", "")]);
    workdir.write(
        "guess.py",
        "import sys\nprint('? 5', flush=True)\nprint('got', input(), file=sys.stderr)\nprint('! 6')\n",
    );
    let mut playing = Session::start(workdir.olymp_command(&["run", "guess.py"]), workdir.path("log"));
    playing.until("? 5\n");
    playing.say(">\n");
    playing.until("got >\n! 6\ndone in ");

    workdir.write("typed.txt", "\u{feff}<\r\n").write("empty.txt", "");
    assert_eq!(
        workdir.olymp(&["run", "guess.py", "typed.txt"]).exits(0).complains("got <\n").stdout,
        "? 5\n! 6\n"
    );
    workdir.olymp(&["run", "guess.py", "empty.txt"]).exits(1).complains("guess.py:3");

    workdir.write(
        "tests/interact.py",
        "import sys\ninput()\nprint('>', flush=True)\nsys.exit(input() != '! 7')\n",
    );
    workdir
        .run(&["tests", "guess.py"])
        .exits(1)
        .says("dialogue you   ? 5\n           jury  >\n           you   ! 6\n");
}
