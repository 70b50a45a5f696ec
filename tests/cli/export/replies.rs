//! One table of replies, which the judge and an exported adapter must read alike.

use crate::workdir::{Judged, Workdir, have_tools};

/// This checker runs the code that is the test's input.
const CHECKER: &str = "import os, sys
def log(text): print(text, file=sys.stderr)
def feedback(name, text): print(text, file=open(sys.argv[3] + name, 'w'))
exec(open(sys.argv[1]).read())";

/// Each reply is Python code, with the share of the test that it gives. `None` is a fault of the jury.
type Replies = &'static [(&'static str, Option<f64>)];

const TABLE: [(&str, Replies); 6] = [
    (
        "testlib",
        &[
            ("exit(0)", Some(1.0)),
            ("log(0); print('Wrong')", Some(1.0)),
            ("log('wrong answer'); log('FAIL'); log('points 0')", Some(1.0)),
            ("log('ok'); exit(1)", Some(0.0)),
            ("exit(2)", Some(0.0)),
            ("exit(4)", Some(0.0)),
            ("exit(8)", Some(0.0)),
            ("log('n = 3'); log('points 0.5 half'); exit(7)", Some(0.5)),
            ("log('0.25'); exit(7)", Some(0.25)),
            ("log('partially correct (0)')", Some(0.0)),
            ("log('points 2'); exit(7)", None),
            ("exit(7)", None),
            ("exit(3)", None),
            ("exit(5)", None),
            ("log('wrong answer'); 1 / 0", None),
            ("os.abort()", None),
        ],
    ),
    ("ejudge", &[("exit(0)", Some(1.0)), ("exit(5)", Some(0.0)), ("exit(4)", Some(0.0)), ("exit(6)", None)]),
    (
        "kattis",
        &[
            ("exit(42)", Some(1.0)),
            ("exit(43)", Some(0.0)),
            ("feedback('score_multiplier.txt', 0.5); exit(42)", Some(0.5)),
            ("feedback('score.txt', 'all'); exit(42)", None),
            ("exit(0)", None),
        ],
    ),
    (
        "cms",
        &[
            ("print(1)", Some(1.0)),
            ("print(0.5); print('half')", Some(0.5)),
            ("print(0.0)", Some(0.0)),
            ("print('1 of 2')", None),
            ("print(1.5)", None),
            ("print(1); exit(1)", None),
        ],
    ),
    (
        "sinol",
        &[
            ("print('OK')", Some(1.0)),
            ("print('OK'); print(); print(50)", Some(0.5)),
            ("print('WRONG'); exit(1)", Some(0.0)),
            ("print('ok')", Some(0.0)),
            ("print('OK but short')", Some(0.0)),
            ("pass", None),
            ("print('OK'); 1 / 0", None),
        ],
    ),
    (
        "tcframe",
        &[
            ("print('AC')", Some(1.0)),
            ("print('WA')", Some(0.0)),
            ("print('OK'); print(0.5)", Some(0.5)),
            ("print('ac')", None),
            ("print('AC'); exit(1)", None),
        ],
    ),
];

/// The share that the solution gets on the test with this number, which is worth 100.
fn share(workdir: &Workdir, problem: &str, number: usize) -> Option<f64> {
    let name = format!("*{number:02}");
    let judged = Judged::of(workdir.command(&[problem, "/bin/true", "--no-shrink", "--test", &name]));
    let solution = judged.solution();
    (solution["verdict"] != "JE").then(|| solution["score"].as_f64().unwrap() / 100.0)
}

#[test]
fn the_judge_and_the_adapter_read_each_reply_alike() {
    if !have_tools(&["python3", "g++"]) {
        return;
    }
    for (protocol, replies) in TABLE {
        let workdir = Workdir::empty();
        let subtask = format!("points = {}\nscoring = 'sum'\ntests = ['*.in']", 100 * replies.len());
        workdir
            .write("tests/problem.toml", format!("checker_protocol = '{protocol}'\n[[subtask]]\n{subtask}"));
        workdir.write("tests/check.py", CHECKER);
        for (number, (reply, _)) in (1..).zip(replies) {
            workdir.write(&format!("tests/{number:02}.in"), format!("{reply}\n"));
            workdir.write(&format!("tests/{number:02}.ans"), "it\n");
        }
        workdir.olymp(&["export", "tests", "adapted", "--format", "polygon"]).exits(0);
        for (number, (reply, expected)) in (1..).zip(replies) {
            for problem in ["tests", "adapted"] {
                assert_eq!(share(&workdir, problem, number), *expected, "{problem}, {protocol}: {reply}");
            }
        }
    }
}
