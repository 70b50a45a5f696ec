//! `olymp stress`, and the shrinking that `judge` does.

use std::fs;

use crate::support::{Run, kept_solution, olymp, olymp_on};
use crate::workdir::{Workdir, have_tools};

const READ: &str = "#![allow(dead_code)] fn numbers() -> Vec<i64> {
    std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect() }";

/// The duration is ample: each of these ends by itself.
fn stress(workdir: &Workdir, arguments: &[&str]) -> Run {
    workdir.olymp(&[&["stress", "--duration", "300", "--time-limit", "60"], arguments].concat())
}

fn rust(workdir: &Workdir, name: &str, main: &str) {
    workdir.write(name, format!("{READ} fn main() {{ {main} }}"));
}

fn saved(workdir: &Workdir, name: &str) -> String {
    fs::read_to_string(workdir.path(name)).unwrap()
}

fn array_problem() -> Workdir {
    let workdir = Workdir::empty();
    let generator = "let seed: i64 = std::env::args().nth(1).unwrap().parse().unwrap(); let n = 1000 - (seed - 1) % 7;
        println!(\"{n}\\n{}\", (0..n).map(|i| ((i * 7919 + seed) % 1000 + 1).to_string()).collect::<Vec<_>>().join(\" \"));";
    rust(&workdir, "gen.rs", generator);
    rust(&workdir, "right.rs", "println!(\"{}\", numbers()[1..].iter().sum::<i64>());");
    rust(&workdir, "wrong.rs", "println!(\"{}\", numbers()[1..].iter().sum::<i64>() % 2000);");
    rust(
        &workdir,
        "legal.rs",
        "let v = numbers(); assert!(v[0] == v.len() as i64 - 1 && v.iter().all(|x| (1..=1000).contains(x)));",
    );
    workdir
}

#[test]
fn kept_mistakes_shrink_to_a_few_legal_numbers_that_still_fail() {
    if !have_tools(&["g++"]) {
        return;
    }
    for (problem, solutions) in [
        (
            "choice",
            "early_cap lcm_32_bits lcm_64_bits drops_last_raise smallest_circle words_not_steps no_organiser",
        ),
        ("prison", "turns_right keeps_segment drops_by_place stops_at_gaps"),
        ("cinema", "ignores_subtitles adds_counts no_film stale_film stale_readers array_by_language"),
    ] {
        for name in solutions.split(' ') {
            let (workdir, source) = (Workdir::empty(), kept_solution(problem, name));
            stress(&workdir, &[problem, &source]).exits(1).says("counterexample.in");
            let input = saved(&workdir, "counterexample.in");
            assert!(input.split_whitespace().count() <= 16, "{name}: {input}");
            olymp_on(&["validate", problem], &input).exits(0);
            // Judged by the problem's own checker, as a mere difference from the solver's answer may be right too.
            workdir.write("tests/1.in", &input).write("tests/problem.toml", format!("builtin = '{problem}'"));
            let verdict = if source.contains("run_time_error") { "RE" } else { "WA" };
            workdir.judge(&source, &["--no-shrink"]).is(verdict);
        }
    }
}

#[test]
fn a_right_solution_gets_no_counterexample_and_hears_how_much_was_tried() {
    let workdir = Workdir::empty();
    workdir.write("right.rs", olymp(&["bundle", "prison"]).stdout);
    workdir.write("made.in", olymp(&["gen", "prison", "random", "--size", "9"]).exits(0).stdout);
    stress(&workdir, &["prison", "right.rs", "--from", "made.in"])
        .exits(0)
        .says("No counter-example in 1 input");
    assert!(!workdir.path("counterexample.in").exists());
}

#[test]
fn the_same_seed_gives_the_same_result_and_nothing_is_overwritten() {
    let workdir = Workdir::empty();
    rust(&workdir, "first.rs", "println!(\"1\");");
    workdir.write("counterexample.in", "mine\n");
    let first = stress(&workdir, &["cinema", "first.rs", "--seed", "7", "--jobs", "1"]).exits(1).stdout;
    let second = stress(&workdir, &["cinema", "first.rs", "--seed", "7", "--jobs", "3"]).exits(1).stdout;
    assert_eq!(first, second);
    assert!(second.contains("counterexample-2.in") && !workdir.path("counterexample-3.in").exists());
    assert_eq!(std::fs::read_to_string(workdir.path("counterexample.in")).unwrap(), "mine\n");
    stress(&workdir, &["cinema", "first.rs", "--save", "first.rs"])
        .exits(2)
        .complains("will not be overwritten");
    workdir.assert_nothing_is_left();
}

#[test]
fn a_validator_lets_a_thousand_elements_shrink() {
    let workdir = array_problem();
    let tools = [
        "wrong.rs",
        "--generator",
        "gen.rs",
        "--reference",
        "right.rs",
        "--validator",
        "legal.rs",
        "--save",
        "small.txt",
    ];
    stress(&workdir, &tools).exits(1).says("from 1001 numbers");
    let numbers: Vec<i64> =
        saved(&workdir, "small.txt").split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(
        numbers[0] <= 5 && numbers.len() as i64 == numbers[0] + 1 && numbers[1..].iter().sum::<i64>() >= 2000,
        "{numbers:?}"
    );
}

#[test]
fn a_huge_counterexample_is_previewed_briefly_and_saved_whole() {
    let workdir = array_problem();
    let run = stress(&workdir, &["wrong.rs", "--generator", "gen.rs", "--reference", "right.rs"])
        .exits(1)
        .says("an input.spec or --validator");
    assert!(run.stdout.len() < 1000);
    assert_eq!(saved(&workdir, "counterexample.in").split_whitespace().count(), 995);
}

#[test]
fn faults_of_the_tools_are_not_blamed_on_the_solution() {
    let workdir = array_problem();
    rust(&workdir, "crash.rs", "std::process::exit(9);");
    let with = |generator, reference, more: &[&str]| {
        stress(&workdir, &[&["right.rs", "--generator", generator, "--reference", reference], more].concat())
            .exits(2)
    };
    with("crash.rs", "right.rs", &[]).complains("seed 1: the generator crash.rs exited with code 9");
    with("gen.rs", "crash.rs", &[]).complains("the reference crash.rs exited with code 9");
    with("gen.rs", "right.rs", &["--validator", "crash.rs"]).complains("the input is not legal");
}

#[test]
fn judge_shows_the_failing_test_shrunk_unless_told_not_to() {
    let workdir = Workdir::empty();
    rust(&workdir, "first.rs", "println!(\"1\");");
    workdir.run(&["cinema", "first.rs"]).exits(1).says("Shrunk to ");
    assert!(!workdir.run(&["cinema", "first.rs", "--no-shrink"]).exits(1).stdout.contains("Shrunk"));
}

/// Only the generator's input stops the wrong solution, and only the second subtask allows it.
#[test]
fn build_searches_with_the_generator_too_and_skips_what_a_subtask_forbids() {
    let workdir = Workdir::empty();
    let subtasks = "[[subtask]]\npoints = 1\nrequire = 'a <= 9'\n[[subtask]]\npoints = 1\n";
    workdir.write("p/input.spec", "a b : 1 <= a, b <= 1e9\n").write("p/problem.toml", subtasks);
    rust(&workdir, "p/gen.rs", "println!(\"777123 5\");");
    rust(&workdir, "p/solutions/accepted/sum.rs", "let v = numbers(); println!(\"{}\", v[0] + v[1]);");
    let odd = "let v = numbers(); println!(\"{}\", if v[0] == 777123 { 0 } else { v[0] + v[1] });";
    rust(&workdir, "p/solutions/wrong_answer/odd.rs", odd);
    workdir
        .olymp(&["build", "p", "--inputs", "20"])
        .exits(0)
        .says("found and shrunk")
        .says("passes subtask 1");
    workdir.olymp(&["judge", "p", "p/solutions/wrong_answer/odd.rs"]).exits(1).says("777123 1");

    rust(&workdir, "p/gen.rs", "std::process::exit(9);");
    workdir
        .olymp(&["build", "p", "--inputs", "20"])
        .exits(0)
        .complains("no input of the generator was tried");
}

#[test]
fn a_hash_table_is_attacked_at_the_size_that_its_reserve_gives_it() {
    let Some(workdir) = have_tools(&["g++"]).then(Workdir::empty) else { return };
    workdir.write("p/input.spec", "n : 1 <= n <= 2000\na[n] : 1 <= a <= 1e9; distinct(a)\n");
    // It never ends where a real solution would be slow, so the speed of the machine does not matter.
    let counting = "#include <cstdio>
        #include <unordered_set>
        int main() {
            std::unordered_set<int> seen;
            seen.reserve(3 << 13);
            seen.max_load_factor(0.25);
            int n, a;
            for (scanf(\"%d\", &n); n--; seen.insert(a)) scanf(\"%d\", &a);
            for (volatile bool is_full = seen.bucket_size(0) > 1999; is_full;) {}
        }";
    workdir.write("table.cpp", counting).write("p/problem.toml", "time_limit = 0.5\n");
    let run = workdir.olymp(&["stress", "p", "table.cpp", "--duration", "120", "--no-debug"]);
    run.exits(1).says("GCC's");
}

#[test]
fn undefined_behaviour_is_reported_with_its_line_unless_no_debug_is_given() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = Workdir::empty();
    let program = |work: &str| {
        format!("#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n);\n{work}\nputs(\"0\"); }}\n")
    };
    workdir.write("p/input.spec", "n : 1 <= n <= 1e9\n");
    workdir.write("p/samples/1.in", "1\n");
    workdir.write("p/samples/1.ans", "0\n");
    workdir.write("p/brute.c", program(""));
    workdir.write("hidden.c", program("volatile int square = n * n;"));
    workdir.write("large.in", "1000000000\n");
    let arguments = ["p", "hidden.c", "--from", "large.in", "--save", "found.in"];
    stress(&workdir, &[&arguments[..], &["--no-debug"]].concat()).exits(0);
    stress(&workdir, &arguments).exits(1).says("undefined behaviour").says("hidden.c:3");
    assert_eq!(saved(&workdir, "found.in"), "46341\n");
}
