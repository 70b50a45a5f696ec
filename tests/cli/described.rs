//! Problems that have only an `input.spec`, or only a statement: `gen`, `infer`, `stress` and shrinking in `judge`.

use std::fs;

use crate::support::Run;
use crate::workdir::{Judged, Workdir};

const SPEC: &str =
    "t : 1 <= t <= 100\nrepeat t\n  n : 1 <= n <= 1000\n  a[n] : 1 <= a <= 1e9\nrequire sum(n) <= 1000\n";
const STATEMENT: &str = "# Sums\n\n## Input\n\nThe first line holds the number of test cases $t$ ($1 \\le t \\le 100$).\n
The first line of each test case holds $n$ ($1 \\le n \\le 1000$). The second holds $n$ integers $a_1, \\ldots, a_n$
($1 \\le a_i \\le 10^9$).\n\n## Output\n\nPrint the sum of each case.\n";

/// Sums the list of each case by the Rust expression `total`, over the numbers `a`.
fn write_solution(workdir: &Workdir, name: &str, total: &str) {
    let main = "for line in std::io::stdin().lines().skip(2).step_by(2) {
        let a: Vec<i64> = line.unwrap().split(' ').map(|word| word.parse().unwrap()).collect();";
    workdir.write(name, format!("fn main() {{ {main} println!(\"{{}}\", {total}); }} }}"));
}

/// `wrong.rs` overflows, which takes three numbers.
fn sums(file: &str, content: &str) -> Workdir {
    let workdir = Workdir::empty();
    workdir.write(&format!("tests/{file}"), content);
    workdir.write("tests/samples/1.in", "2\n3\n1 2 3\n1\n5\n").write("tests/samples/1.ans", "6\n5\n");
    write_solution(&workdir, "tests/brute.rs", "a.iter().sum::<i64>()");
    write_solution(&workdir, "wrong.rs", "a.iter().sum::<i64>() as i32");
    workdir
}

fn stress(workdir: &Workdir, solution: &str, flags: &[&str]) -> Run {
    workdir
        .olymp(&[&["stress", "tests", solution, "--time-limit", "60", "--duration", "300"], flags].concat())
}

#[test]
fn a_spec_or_a_statement_is_enough_to_find_the_smallest_overflow() {
    for (file, content) in [("input.spec", SPEC), ("statement.md", STATEMENT)] {
        let workdir = sums(file, content);
        let run = stress(&workdir, "wrong.rs", &[]).exits(1).says("on 5 numbers");
        assert_eq!(run.stderr.contains("repeat t"), file == "statement.md");
        workdir.write("tests/input.spec", SPEC).olymp(&["validate", "tests", "counterexample.in"]).exits(0);
    }
}

#[test]
fn the_next_judge_runs_what_stress_found() {
    for settings in [None, Some("[[subtask]]\npoints = 5\ntests = ['samples/*']")] {
        let workdir = sums("input.spec", SPEC);
        settings.map(|settings| workdir.write("tests/problem.toml", settings));
        workdir.judge("wrong.rs", &[]).is("AC");
        let report: serde_json::Value =
            serde_json::from_str(&stress(&workdir, "wrong.rs", &["--json"]).exits(1).stdout).unwrap();
        assert_eq!((&report["verdict"], &report["saved"]), (&"WA".into(), &"counterexample.in".into()));
        assert!(report["found"] == true && report["inputs"].as_u64() > Some(1));
        assert!(Judged::of(workdir.command(&["tests", "wrong.rs"])).tests("verdict").contains("WA"));
    }
}

#[test]
fn a_known_failure_is_shrunk_by_stress_and_by_judge() {
    let workdir = sums("input.spec", SPEC);
    let large = format!("2\n1\n7\n900\n{}", "5000000 ".repeat(450) + &"900000000 ".repeat(450));
    workdir.write("large.txt", &large);
    stress(&workdir, "wrong.rs", &["--from", "large.txt", "--save", "small.in"])
        .exits(1)
        .says("on 5 numbers");
    assert!(fs::read_to_string(workdir.path("small.ans")).unwrap().trim().parse::<i32>().is_err());
    workdir.write("tests/large.in", large.trim_end().to_owned() + "\n");
    workdir.run(&["tests", "wrong.rs"]).exits(1).says("Shrunk to ");
}

#[test]
fn without_a_reference_a_crash_is_still_found() {
    let workdir = sums("input.spec", SPEC);
    fs::remove_file(workdir.path("tests/brute.rs")).unwrap();
    write_solution(&workdir, "crash.rs", "a.iter().sum::<i64>() + 0 / (a.len() as i64 - 4)");
    stress(&workdir, "crash.rs", &[]).exits(1).says("RE").says("on 6 numbers");
    stress(&workdir, "wrong.rs", &["--from", "tests/samples/1.in"])
        .exits(0)
        .says("could show only a crash")
        .says("slowest");
}

#[test]
fn an_input_that_breaks_the_reference_is_not_blamed_on_the_solution() {
    let workdir = sums("input.spec", SPEC);
    write_solution(&workdir, "fragile.rs", "a.iter().sum::<i64>() + 0 / (a.len() as i64 - 2)");
    workdir.write("two.in", "1\n2\n4 4\n");
    let flags = ["--reference", "fragile.rs", "--from", "two.in"];
    stress(&workdir, "fragile.rs", &flags)
        .exits(2)
        .complains("no new input could be tried; two.in: the reference");
}

#[test]
fn a_generator_gets_its_arguments_and_the_seed() {
    let workdir = sums("input.spec", SPEC);
    workdir.script("make", "printf '1\\n3\\n%s %s %s\\n' $2 $2 $1");
    stress(&workdir, "wrong.rs", &["--generator", "make {seed} 1000000000", "--seed", "147483640"])
        .exits(1)
        .says("seed 147483648");
}

#[test]
fn gen_keeps_to_the_spec_and_to_a_subtask() {
    let workdir = sums("input.spec", SPEC);
    workdir.write(
        "tests/problem.toml",
        "[[subtask]]\npoints = 5\nrequire = 't = 1; n <= 7'\ntests = ['samples/*']",
    );
    let largest = workdir.olymp(&["gen", "tests", "--size", "max", "--subtask", "1"]).exits(0).stdout;
    assert!(largest.starts_with("1\n7\n"), "{largest}");
    workdir.write("made.in", workdir.olymp(&["gen", "tests", "--size", "max"]).exits(0).stdout);
    workdir.olymp(&["validate", "tests", "made.in"]).exits(0);
}

#[test]
fn infer_says_which_bounds_are_guesses() {
    let workdir = sums("notes.md", STATEMENT);
    workdir.olymp(&["infer", "tests"]).exits(0).says("guess");
    let draft = workdir.olymp(&["infer", "tests", "--statement", "tests/notes.md"]).exits(0).stdout;
    assert!(draft.contains("repeat t") && !draft.contains("guess"), "{draft}");
}

#[test]
fn a_failure_from_a_draft_with_gaps_is_undecided() {
    let workdir = sums(
        "statement.md",
        &STATEMENT.replace("## Output", "It is guaranteed that the sums are lucky.\n\n## Output"),
    );
    stress(&workdir, "wrong.rs", &[]).exits(2).says("may be illegal").says("the sums are lucky");
}

#[test]
fn an_input_is_tried_only_once() {
    let workdir = sums("input.spec", "t : t = 2\nrepeat t\n  n : n = 1\n  a[n] : a = 5\n");
    workdir.write("tests/samples/1.in", "2\n1\n5\n1\n5\n").write("tests/samples/1.ans", "5\n5\n");
    write_solution(&workdir, "tests/solutions/wrong_answer/wrong.rs", "a.iter().sum::<i64>() as i32");
    // Only the first batch can repeat it.
    workdir.olymp(&["build", "tests", "--inputs", "100"]).exits(0).says("and 16 new inputs");
}

#[test]
fn a_reference_that_fails_a_sample_is_not_trusted() {
    let workdir = sums("input.spec", SPEC);
    write_solution(&workdir, "zero.rs", "a.len()");
    workdir.script("tests/check", "cmp -s $2 $3");
    stress(&workdir, "wrong.rs", &["--reference", "zero.rs"])
        .exits(2)
        .complains("the reference is wrong on test");
}

#[test]
fn fewer_points_than_the_answer_gets_are_a_failure() {
    let workdir = sums("input.spec", SPEC);
    workdir.write("tests/problem.toml", "[[subtask]]\npoints = 5\nscoring = 'min'\ntests = ['samples/*']");
    workdir.script("tests/check", "cmp -s $2 $3 && exit; echo points 0.5 >&2; exit 7");
    stress(&workdir, "wrong.rs", &[]).exits(1).says("gives it 0.5, and the answer 1").says("on 5 numbers");
    workdir.olymp(&["export", "tests", "out", "--format", "folder"]).exits(2).complains("is in no subtask");
}

#[test]
fn the_commands_that_make_a_problems_tests_are_run_with_new_seeds() {
    let workdir = sums("problem.toml", "generate = ['make 1000000000']");
    workdir.script("tests/make", "last=1; [ $# = 2 ] && last=$1; printf '1\\n3\\n%s %s %s\\n' $1 $1 $last");
    workdir.judge("wrong.rs", &[]).is("AC");
    workdir.script("tests/validate", "grep -qxE '1 2 3|1000000000 1000000000 1(000000000)?'");
    stress(&workdir, "wrong.rs", &[]).exits(1).says("make 1000000000 1");
}
