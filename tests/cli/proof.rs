//! `stress` blames a solution only with proof. Anything less is undecided, and never becomes a test.

use serde_json::Value;

use crate::support::Run;
use crate::workdir::{Workdir, have_tools};

const SPEC: &str = "n : 1 <= n <= 3\na[n] : 1 <= a <= 3\n";
const READ: &str = "input()\na = [*map(int, input().split())]\n";
const ANY: &str = "## Output\n\nPrint the place of a largest value above 1. If there are several answers, print any of them. \
                   If there is no such value, print -1.\n";
const FIRST: &str = "print(-1 if max(a) == 1 else a.index(max(a)) + 1)";
const LAST: &str = "print(-1 if max(a) == 1 else len(a) - a[::-1].index(max(a)))";

/// A list, and programs that end with the given lines.
fn problem(answer: &str, brute_force: &str, solution: &str) -> Option<Workdir> {
    let workdir = have_tools(&["python3"]).then(Workdir::empty)?;
    workdir.write("p/problem.toml", "time_limit = 60").write("p/input.spec", SPEC);
    workdir.write("p/samples/1.in", "3\n1 3 2\n").write("p/samples/1.ans", answer);
    workdir.write("p/brute.py", [READ, brute_force].concat()).write("mine.py", [READ, solution].concat());
    Some(workdir)
}

/// Tries one input, so that no test waits for the end of a search.
fn stress_on(workdir: &Workdir, input: &str, flags: &[&str]) -> Run {
    workdir.write("given", input);
    workdir.olymp(&[&["stress", "p", "mine.py", "--from", "given", "--duration", "600"], flags].concat())
}

#[test]
fn another_right_answer_is_undecided_and_is_no_test() {
    let Some(workdir) = problem("2", FIRST, LAST) else { return };
    workdir.write("p/statement.md", ANY);
    let run = stress_on(&workdir, "3\n3 3 1\n", &["--save", "p/found.in"]).exits(2);
    let run = run.says("Undecided on 3 numbers: both outputs may be right").says("olymp add check p");
    let shown = run.says("print any of them").stdout;
    assert!(!shown.contains("WA") && !shown.contains("expected"), "{shown}");
    let report: Value = serde_json::from_str(&stress_on(&workdir, "3\n3 3 1\n", &["--json"]).stdout).unwrap();
    assert_eq!(
        (&report["found"], &report["verdict"], &report["saved"]),
        (&false.into(), &Value::Null, &Value::Null)
    );
    assert_eq!(report["undecided"]["saved"], "undecided.txt");
    assert!(!workdir.path("p/found.in").exists() && !workdir.path("p/counterexample.in").exists());

    workdir.write("p/samples/2.in", "2\n3 3\n").write("p/samples/2.ans", "1");
    workdir
        .olymp(&["judge", "p", "mine.py"])
        .exits(1)
        .complains("olymp add check p")
        .says("Undecided")
        .says("olymp add check p");
}

#[test]
fn a_crash_and_a_denied_answer_are_proof_among_several_answers() {
    for (solution, verdict) in [("print(-1)", "WA wrong answer"), ("exit(3)", "RE runtime error")] {
        let Some(workdir) = problem("2", FIRST, solution) else { return };
        workdir.write("p/statement.md", ANY);
        stress_on(&workdir, "2\n3 3\n", &[]).exits(1).says(verdict);
    }
}

#[test]
fn a_reference_that_differs_from_a_sample_may_have_given_another_answer() {
    let Some(workdir) = problem("2", FIRST, LAST) else { return };
    workdir.write("p/samples/2.in", "2\n3 3\n").write("p/samples/2.ans", "2");
    stress_on(&workdir, "2\n2 2\n", &[]).exits(2).says("Undecided").says("sample/2");
}

#[test]
fn numbers_within_a_likely_error_are_undecided_and_others_are_wrong() {
    let Some(workdir) = problem("2.0", "print(sum(a) / len(a))", "print('%.7f' % (sum(a) / len(a)))") else {
        return;
    };
    stress_on(&workdir, "3\n1 1 2\n", &[]).exits(2).says("--float-tolerance");
    workdir.write("mine.py", [READ, "print('%.1f' % (sum(a) / len(a)))"].concat());
    stress_on(&workdir, "3\n1 1 2\n", &[]).exits(1);
}

#[test]
fn two_right_solutions_that_differ_prove_nothing() {
    let Some(workdir) = problem("2", FIRST, "print(2)") else { return };
    workdir.write("p/solutions/accepted/last.py", [READ, LAST].concat());
    workdir.write("mine.py", [READ, "print(0 if a == [3, 3] else ", &LAST[6..]].concat());
    stress_on(&workdir, "2\n3 3\n", &[])
        .exits(2)
        .says("brute.py, which should be right, differs")
        .says("olymp add check p");
}

#[test]
fn undefined_behaviour_in_the_reference_proves_nothing() {
    let Some(workdir) = problem("6", "", "print(sum(a) if len(a) > 2 else 0)") else { return };
    if !have_tools(&["gcc"]) {
        return;
    }
    let sum = "#include <stdio.h>\nint main() { int n, a[3] = {0}; scanf(\"%d\", &n);\n\
               for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\nvolatile int shifted = 1 << (n < 3 ? 40 : n);\n\
               printf(\"%d\", a[0] + a[1] + a[2]); }";
    workdir.write("sum.c", sum);
    stress_on(&workdir, "1\n1\n", &["--reference", "sum.c"]).exits(2).says("undefined behaviour at line 4");
    stress_on(&workdir, "1\n1\n", &["--reference", "sum.c", "--json"]).says("\"found\": false");
}

#[test]
fn a_reference_written_for_windows_proves_only_what_it_gets_right() {
    let Some(workdir) = problem("6", "", "print(sum(a) * (len(a) > 1))") else { return };
    if !have_tools(&["gcc"]) {
        return;
    }
    let sum = "#include <stdio.h>\nint main() { int n; long long a, sum = 0; scanf(\"%d\", &n);\n\
               while (n--) { scanf(\"%lld\", &a); sum += a; }\nprintf(\"%I64d\", sum); }";
    workdir.write("sum.c", sum);
    workdir.write("p/input.spec", "n : 1 <= n <= 3\na[n] : 1 <= a <= 2e9\n");
    stress_on(&workdir, "1\n1\n", &["--reference", "sum.c"]).exits(1);
    workdir.write("mine.py", [READ, "print(sum(a))"].concat());
    stress_on(&workdir, "2\n2000000000 2000000000\n", &["--reference", "sum.c"])
        .exits(2)
        .says("sum.c uses %I64d");
}

#[test]
fn a_checker_works_without_a_reference_only_as_far_as_it_needs_no_answer() {
    let Some(workdir) = problem("2", "", "print(-1 if max(a) == 1 else min(len(a), 2))") else { return };
    std::fs::remove_file(workdir.path("p/brute.py")).unwrap();
    let check = "import sys\na, out, answer = [[*map(int, open(name).read().split())] for name in sys.argv[1:4]]\n\
                 sys.exit(answer != [-1] if out == [-1] else out[:1] == [] or a[1:][out[0] - 1:out[0]] != [max(a[1:])])";
    workdir.write("p/check.py", check);
    let run = workdir.olymp(&["stress", "p", "mine.py", "--duration", "600"]).exits(1);
    run.says("WA wrong answer on 3 numbers").says("2 1");
}

#[test]
fn the_input_is_shown_when_the_checker_or_the_reference_crashes() {
    let Some(workdir) = problem("2", "print(a.index(max(a)) + 1 + a[2] * 0)", FIRST) else { return };
    stress_on(&workdir, "2\n3 1\n", &[]).exits(2).complains("input    2\n           3 1");
    workdir.write("p/brute.py", [READ, FIRST].concat());
    workdir.write("p/check.py", "import sys\nopen(sys.argv[1]).read().split()[3]");
    stress_on(&workdir, "2\n3 1\n", &[]).exits(2).complains("input    2\n           3 1");
}

#[test]
fn with_no_way_to_make_an_input_nothing_is_claimed() {
    let Some(workdir) = have_tools(&["python3"]).then(Workdir::empty) else { return };
    workdir.write("p/samples/1.in", "3\n").write("mine.py", "print(input())");
    workdir.write("p/interact.py", "print(3, flush=True)\nexit(input() != '3')");
    workdir
        .olymp(&["stress", "p", "mine.py", "--duration", "600"])
        .exits(2)
        .complains("cannot make a new input");
}

#[test]
fn a_promise_in_the_statement_is_undecided_until_its_comment_is_deleted() {
    let Some(workdir) = problem("6", "print(sum(a))", "print(6)") else { return };
    std::fs::remove_file(workdir.path("p/input.spec")).unwrap();
    let statement = "## Input\n\nThe first line contains an integer $n$ ($1 \\le n \\le 3$). The second line contains $n$ \
                     integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 3$). It is guaranteed that the dragon can be beaten.\n\n\
                     ## Output\n\nPrint the sum.";
    workdir.write("the text.md", statement).write("undecided-2.txt", "1\n1\n");
    let again = ["stress", "p", "mine.py", "--duration", "600", "--from", "undecided-2.txt"];
    let run = workdir.olymp(&[&again[..], &["--statement", "the text.md"]].concat()).exits(2);
    run.says("the dragon").says("olymp infer p --statement 'the text.md' > p/input.spec");

    workdir.write("p/statement.md", statement);
    let stress = ["stress", "p", "mine.py", "--duration", "600"];
    let run = workdir.olymp(&stress).exits(2);
    run.says("the input may be illegal").says("the dragon").says("olymp infer p > p/input.spec");
    assert!(!workdir.path("p/counterexample.in").exists());

    let draft = workdir.olymp(&["infer", "p"]).stdout;
    workdir.write("p/input.spec", &draft);
    let shown = workdir.olymp(&stress).exits(2).says("input.spec still has this comment").stdout;
    assert!(!shown.contains("olymp infer") && !workdir.path("p/counterexample.in").exists(), "{shown}");
    workdir.olymp(&["build", "p"]).exits(2).complains("the dragon");
    assert!(!workdir.path("p/built").exists());

    let (rules, _) = draft.split_once("# not understood").unwrap();
    workdir.write("p/input.spec", rules);
    workdir.olymp(&stress).exits(1);
}

#[test]
fn a_guess_in_a_saved_draft_matters_only_beyond_the_samples_and_without_a_validator() {
    let Some(workdir) = problem("6", "print(sum(a))", "print(6)") else { return };
    let statement = "## Input\n\nThe first line contains an integer $n$ ($1 \\le n \\le 3$). The second line contains $n$ \
                     positive integers $a_1, \\ldots, a_n$.\n\n## Output\n\nPrint the sum.";
    workdir.write("p/statement.md", statement).write("p/samples/1.in", "2\n3 3\n");
    workdir.write("p/input.spec", workdir.olymp(&["infer", "p"]).says("# guess").stdout);
    let stress = ["stress", "p", "mine.py", "--duration", "600", "--save", "found.txt"];
    workdir.olymp(&stress).exits(1);

    workdir.write("mine.py", [READ, "print(sum(a) * (max(a) <= 3))"].concat());
    workdir.write("undecided.txt", "1\n4\n");
    let again = [&stress[..], &["--from", "undecided.txt"]].concat();
    workdir.olymp(&again).exits(2).says("# guess");
    workdir.write("p/validate.py", "");
    workdir.olymp(&again).exits(1);
}

#[test]
fn a_page_does_not_call_an_undecided_answer_the_expected_one() {
    let Some(workdir) = problem("2", FIRST, LAST) else { return };
    workdir.write("p/statement.md", ANY);
    workdir.write("p/input.spec", "n : 2 <= n <= 3\na[n] : 3 <= a <= 3\n");
    workdir.write("p/samples/1.in", "3\n3 3 3\n").write("p/samples/1.ans", "1");
    workdir.olymp(&["judge", "p", "mine.py", "--html", "page.html"]).exits(1);
    let page = std::fs::read_to_string(workdir.path("page.html")).unwrap();
    let (_, example) = page.split_once("undecided: both outputs may be right").unwrap();
    let (example, _) = example.split_once("</details>").unwrap();
    assert!(example.contains("does not prove") && example.contains("print any of them"), "{example}");
    assert!(!example.contains("expected") && !example.contains("A right answer"), "{example}");
}

#[test]
fn a_second_search_inside_the_problem_names_the_saved_test_and_writes_nothing() {
    let Some(workdir) = problem("3", "print(max(a))", "print(3)") else { return };
    for _ in 0..2 {
        let mut command = workdir.olymp_command(&["stress", "../mine.py", "--duration", "600", "--json"]);
        let output = command.current_dir(workdir.path("p")).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["saved"], "counterexample.in");
    }
    assert!(!workdir.path("counterexample.in").exists() && !workdir.path("p/counterexample-2.in").exists());
}

#[test]
fn a_failure_on_an_interactive_problem_becomes_a_test_with_no_answer() {
    let Some(workdir) = have_tools(&["python3"]).then(Workdir::empty) else { return };
    workdir.write("p/problem.toml", "time_limit = 60").write("p/input.spec", "n : 1 <= n <= 3\n");
    workdir.write("p/samples/1.in", "3\n").write("mine.py", "input()\nprint(3)");
    let interact =
        "import sys\nn = open(sys.argv[1]).read().strip()\nprint(n, flush=True)\nexit(input() != n)";
    workdir.write("p/interact.py", interact);
    workdir.olymp(&["stress", "p", "mine.py", "--duration", "600"]).exits(1);
    workdir.olymp(&["judge", "p", "mine.py"]).exits(1).says("counterexample");
}
