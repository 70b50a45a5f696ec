//! Setting a problem: `new` and `build`.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use olymp_base::files::files_under;

use crate::workdir::{Judged, Workdir, have_tools};

const SUM: &str = "read a b; echo $((a + b))";
/// Wrong on a few inputs, none of which is an edge.
const RARELY_WRONG: &str = "read a b; [ $a = 3 ] && [ $b -gt 3 ] && [ $b -lt 99 ] && b=0; echo $((a + b))";
const SUBTASKS: &str = r#"time_limit = 60
    [[subtask]]
    points = 20
    require = "a, b <= 2"
    [[subtask]]
    points = 30
    require = "a, b <= 500"
    tests = ["*.in"]
    [[subtask]]
    points = 50
"#;

/// The problem `p`, which adds two numbers.
fn sum_problem() -> Workdir {
    let workdir = Workdir::empty();
    workdir.write("p/input.spec", "a b : 1 <= a, b <= 1000\n");
    add_solution(&workdir, "accepted/sum", SUM);
    workdir
}

fn add_solution(workdir: &Workdir, name: &str, body: &str) {
    let path = format!("p/solutions/{name}");
    fs::create_dir_all(workdir.path(&path).parent().unwrap()).unwrap();
    workdir.script(&path, body);
}

fn contents(workdir: &Workdir, folder: &str) -> BTreeMap<PathBuf, String> {
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    files_under(&workdir.path(folder)).unwrap().into_iter().map(read).collect()
}

fn judged(workdir: &Workdir, solution: &str) -> Judged {
    Judged::of(workdir.command(&["p", &format!("p/solutions/{solution}"), "--all-tests"]))
}

#[test]
fn a_new_problem_verifies_and_overwrites_nothing() {
    let workdir = Workdir::empty();
    workdir.write("p/.git/HEAD", "").write("file", "mine");
    workdir.olymp(&["new", "p"]).exits(0).says("input.spec");
    if have_tools(&["python3"]) {
        workdir.olymp(&["verify-problem", "p"]).exits(0);
    }
    workdir.write("p/input.spec", "mine");
    for taken in ["p", "file"] {
        workdir.olymp(&["new", taken]).exits(2).complains("never overwrites");
    }
    assert_eq!(fs::read_to_string(workdir.path("p/input.spec")).unwrap(), "mine");
}

#[test]
fn build_takes_the_current_folder() {
    let workdir = sum_problem();
    crate::support::run(workdir.olymp_command(&["build"]).current_dir(workdir.path("p")), b"").exits(0);
    assert!(!contents(&workdir, "p/built").is_empty());
}

#[test]
fn a_shrunk_input_stops_a_wrong_solution_in_every_subtask_that_allows_it() {
    let workdir = sum_problem();
    workdir.write("p/problem.toml", SUBTASKS).write("p/own.in", "7 7\n");
    add_solution(&workdir, "wrong_answer/rare", RARELY_WRONG);
    workdir.olymp(&["build", "p"]).exits(0).says("WA on built/00-against-rare");
    let first = contents(&workdir, "p");
    assert_eq!(first[&workdir.path("p/built/2+3/00-against-rare.in")], "3 4\n");
    assert_eq!(first[&workdir.path("p/built/2+3/00-against-rare.ans")], "7\n");

    let rare = judged(&workdir, "wrong_answer/rare").is("WA");
    assert_eq!(rare.solution()["score"], 20);
    assert!(rare.tests("name").contains("2/own 2/built/00-against-rare 2/built/"));
    workdir.olymp(&["verify-problem", "p"]).exits(0);

    workdir.olymp(&["build", "p", "--jobs", "1"]).exits(0);
    assert_eq!(contents(&workdir, "p"), first);
    workdir.assert_nothing_is_left();
}

#[test]
fn building_again_drops_stale_tests_and_keeps_edited_ones() {
    let workdir = sum_problem();
    workdir.write("p/problem.toml", SUBTASKS).write("p/own.in", "7 7\n");
    workdir.olymp(&["build", "p"]).exits(0);
    let edited =
        contents(&workdir, "p/built/3").into_keys().find(|path| path.extension().unwrap() == "in").unwrap();
    fs::write(&edited, "4 5\n").unwrap();

    fs::remove_file(workdir.path("p/problem.toml")).unwrap();
    workdir.write("p/input.spec", "a b : 4 <= a, b <= 9\n");
    workdir.olymp(&["build", "p"]).exits(0).says("Kept what you added or edited");
    assert_eq!(contents(&workdir, "p/built/3"), [(edited, "4 5\n".into())].into());
    assert!(!workdir.path("p/built/1").exists());
    workdir.olymp(&["verify-problem", "p"]).exits(0).says("all legal");
}

#[test]
fn a_disagreement_or_a_fault_leaves_the_old_tests() {
    let workdir = sum_problem();
    workdir.write("p/problem.toml", "time_limit = 60\n");
    workdir.olymp(&["build", "p"]).exits(0);
    let before = contents(&workdir, "p/built");
    workdir.write("p/input.spec", "a b : 1 <= a, b <= 999\n");

    add_solution(&workdir, "accepted/twin", RARELY_WRONG);
    workdir.olymp(&["build", "p"]).exits(1).says("accepted/twin should be right, but gets WA");
    assert_eq!(fs::read_to_string(workdir.path("counterexample.in")).unwrap(), "3 4\n");
    add_solution(&workdir, "accepted/sum", "exit 3");
    workdir.olymp(&["build", "p"]).exits(2).complains("the reference sum");
    assert_eq!(contents(&workdir, "p/built"), before);
}

#[test]
fn a_wrong_solution_that_nothing_stops_gets_a_warning() {
    let workdir = sum_problem();
    add_solution(&workdir, "wrong_answer/right", SUM);
    workdir
        .olymp(&["build", "p", "--inputs", "20"])
        .exits(0)
        .complains("wrong_answer/right still passes every test");
}

#[test]
fn what_cannot_be_built_is_refused_with_its_cause() {
    let workdir = sum_problem();
    let refused = |problem, cause| drop(workdir.olymp(&["build", problem]).exits(2).complains(cause));
    refused("choice", "not a problem folder");
    workdir.write("p/built/1.in", "1 1\n");
    refused("p", "olymp did not make it");
    fs::remove_dir_all(workdir.path("p/built")).unwrap();
    workdir.write("p/problem.toml", "[[subtask]]\npoints = 1\nrequire = \"a + b = 1\"\n");
    refused("p", "subtask 1 gets no test");
    fs::remove_dir_all(workdir.path("p/solutions")).unwrap();
    refused("p", "solutions/accepted");
    fs::remove_file(workdir.path("p/input.spec")).unwrap();
    refused("p", "no input.spec");
}

#[test]
fn tests_that_no_longer_fit_the_problem_are_pointed_out() {
    let workdir = sum_problem();
    workdir
        .write("p/problem.toml", "time_limit = 60\n")
        .write("p/samples/1.in", "7 7\n")
        .write("p/validator.py", "");
    let export = |name| workdir.olymp(&["export", "p", name, "--format", "folder"]).exits(0);
    export("unbuilt").complains("there are only samples").complains("validator.py is not used");
    workdir.write("p/tests/1.in", "1 1\n").write("p/tests/1.ans", "2\n");
    workdir.write("p/input.spec", "a b : 1 <= a, b <= 6\n");
    add_solution(&workdir, "accepted/sum", "echo 14");
    export("stale").complains("test sample/1 is illegal").complains("accepted/sum gets WA on test");
    workdir.olymp(&["build", "p"]).exits(2).complains("test sample/1 is illegal");
}

#[test]
fn a_slow_reference_costs_only_the_tests_that_it_cannot_answer() {
    let workdir = sum_problem();
    workdir.write("p/problem.toml", "time_limit = 0.5\n");
    add_solution(
        &workdir,
        "accepted/sum",
        "read a b; while [ $a$b = 10001000 ]; do :; done; echo $((a + b))",
    );
    workdir.olymp(&["build", "p"]).exits(0).complains("has no fast solution").says("Built");
}

#[test]
fn limits_attacks_and_packed_cases_are_built_without_any_wrong_solution() {
    let workdir = Workdir::empty();
    let spec =
        "t : 1 <= t <= 50\nrepeat t\n  n : 1 <= n <= 2500\n  a[n] : 1 <= a <= 1e9\nrequire sum(n) <= 2500\n";
    workdir.write("p/input.spec", spec).write("p/problem.toml", "time_limit = 60\n");
    add_solution(&workdir, "accepted/count", "read count; echo $count");
    workdir.olymp(&["build", "p"]).exits(0);
    let built = contents(&workdir, "p/built");
    for purpose in ["the most cases", "many small cases", "GCC's hash tables", "Python's dict", "quicksort"] {
        assert!(built.values().any(|text| text.contains(purpose)), "{purpose}");
    }
    workdir.olymp(&["build", "p", "--jobs", "3"]).exits(0);
    assert!(contents(&workdir, "p/built") == built);
}

#[test]
fn a_build_without_a_large_test_fails_unless_the_generator_makes_one() {
    let Some(workdir) = have_tools(&["python3"]).then(Workdir::empty) else { return };
    workdir
        .write("p/input.spec", "s : s in [a-z]; 1 <= |s| <= 5000\n")
        .write("p/problem.toml", "time_limit = 60\n");
    workdir.write("p/validate.py", "s = input()\nassert len(s) < 9 or s.startswith('legal')\n");
    add_solution(&workdir, "accepted/length", "read word; echo ${#word}");
    workdir
        .olymp(&["build", "p"])
        .exits(2)
        .complains("gets no large test")
        .complains("the validator refuses");
    assert!(!workdir.path("p/built").exists());

    workdir.write("p/gen.py", "import sys\nprint('legal' * (1000 - int(sys.argv[1])))\n");
    workdir.olymp(&["build", "p"]).exits(0);
    assert!(
        contents(&workdir, "p/built").values().any(|text| text.len() > 4900 && text.starts_with("legal"))
    );
}

#[test]
fn a_build_fails_if_the_validator_leaves_only_special_large_tests() {
    let Some(workdir) = have_tools(&["python3"]).then(Workdir::empty) else { return };
    workdir.write("p/input.spec", "n : 1 <= n <= 2000\na[n] : 1 <= a <= 1e9\n");
    workdir.write("p/problem.toml", "time_limit = 60\n");
    add_solution(&workdir, "accepted/count", "read count; echo $count");
    workdir.write("p/validate.py", "n = int(input())\nassert n < 9 or len(set(input().split())) == 1\n");
    workdir.olymp(&["build", "p"]).exits(2).complains("loses most of its large tests");
    assert!(!workdir.path("p/built").exists());

    workdir.write("p/tests/large.in", format!("2000\n{}\n", ["1000000000"; 2000].join(" ")));
    workdir.olymp(&["build", "p"]).exits(0).complains("the validator refuses");
}

#[test]
fn a_build_fails_if_its_validator_cannot_run() {
    let workdir = sum_problem();
    workdir
        .write("p/validate.py", "")
        .write("config.toml", "[languages.python]\ncompiler = 'no-such-python'\n");
    workdir.olymp(&["build", "p"]).exits(2).complains("the validator cannot run");
    assert!(!workdir.path("p/built").exists());
}

#[test]
fn a_wrong_solution_s_hash_is_attacked_but_not_the_reference_s() {
    let workdir = Workdir::empty();
    workdir.write("p/input.spec", "s t : s in [a-z]; t in [a-z]; |s| = 200; |t| = 200\n");
    workdir.write("p/problem.toml", "time_limit = 60\n");
    let program = |hash: &str| {
        format!(
            "fn main() {{
                let line = std::io::stdin().lines().next().unwrap().unwrap();
                let words: Vec<_> = line.split(' ').map(|word| {hash}).collect();
                println!(\"{{}}\", words[0] == words[1]);
            }}"
        )
    };
    let modular = "word.bytes().fold(0, |hash, byte| (hash * 131 + byte as i64) % 1_000_000_007)";
    workdir.write("p/solutions/accepted/plain.rs", program("word"));
    workdir.write("p/solutions/wrong_answer/modular.rs", program(modular));
    workdir.olymp(&["build", "p"]).exits(0).says("WA on built/00-against-modular");
    assert!(contents(&workdir, "p/built").values().any(|text| text.contains("Thue-Morse")));

    fs::remove_dir_all(workdir.path("p/solutions/wrong_answer")).unwrap();
    let wrapping = "word.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte as u32))";
    workdir.write("p/solutions/accepted/plain.rs", program(wrapping));
    workdir.olymp(&["build", "p"]).exits(0).complains("no test has Thue-Morse words");
}
