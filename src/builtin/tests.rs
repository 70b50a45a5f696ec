//! Holds the built-in problems' parts in Rust to their folders, and to slow, obvious twins.

mod explanations;
mod statements;

use olymp_judge::{Flags, Host, Jury, Purpose};
use olymp_problem::{Builtin, Input, Problem};
use olymp_spec::Spec;
use sha2::{Digest, Sha256};

use super::format::Instance;
use super::{NATIVES, Native, find};

fn problem(native: &Native) -> Problem {
    find(native.name).unwrap().unwrap()
}

fn spec(problem: &Problem, subtask: Option<usize>) -> &Spec {
    problem.rules(subtask).unwrap().spec.as_ref().unwrap()
}

fn lines(numbers: &[i64]) -> Vec<u8> {
    numbers.iter().flat_map(|number| format!("{number}\n").into_bytes()).collect()
}

fn small_instances(native: &Native) -> impl Iterator<Item = Instance> {
    let bounds = native.format.bounds(spec(&problem(native), None));
    native.families.iter().flat_map(move |family| {
        (1..=14).flat_map(move |size| (0..4).map(move |seed| family.generate(seed, size, bounds)))
    })
}

#[test]
fn suites_are_legal_and_pinned() {
    let host = Host::new(&|_| {}, true, Vec::new());
    let hashes = NATIVES.map(|native| {
        let (jury, mut hash) =
            (Jury::open(problem(native), &Flags::default(), Purpose::Reading, &host).unwrap(), Sha256::new());
        for (test, number) in jury.problem().root.tests().into_iter().zip(1..) {
            let input = jury.sources().input_bytes(test.data).unwrap();
            assert_eq!(
                test.rules.spec.as_ref().unwrap().validate(&mut &input[..]).unwrap(),
                None,
                "{}",
                test.name
            );
            let command = match jury.problem().data[test.data].input {
                Input::Stored(_) => format!("olymp gen {} sample --seed {number}", native.name),
                _ => jury.sources().command_that_prints(test),
            };
            hash.update(format!("{} {command}\n", test.name));
            hash.update(input);
        }
        format!("{:x}", hash.finalize())
    });
    let pinned = [
        "f9260d2d87b77b47f24c25cb893ce15ed1d81e198519433182407f4e864c513d",
        "4d71879c65d1291b92d5e681536cbaf458908ec450fda3b0d0acb1576c1567e2",
        "9080405d222b22551d355518c06dd0e56280728eac2fc6b1d0853164d18ea6a4",
    ];
    assert_eq!(hashes, pinned, "a suite changed: judge the kept solutions again, then pin it");
}

#[test]
fn every_folder_opens_without_a_warning_and_its_suite_uses_every_family() {
    for problem in super::all().unwrap() {
        assert_eq!(problem.warnings, [""; 0]);
        for family in problem.builtin.map(|builtin| builtin.families()).unwrap_or_default() {
            assert!(
                problem.root.tests().iter().any(|test| test.name.ends_with(family.name)),
                "{}",
                family.name
            );
        }
    }
}

#[test]
fn families_are_legal_at_every_size() {
    for native in NATIVES {
        let problem = problem(native);
        for subtask in [None].into_iter().chain((1..=problem.subtasks().len()).map(Some)) {
            let (spec, small) =
                (spec(&problem, subtask), (0..=45).flat_map(|size| (0..8).map(move |seed| (seed, size))));
            for (seed, size) in small.chain([101, 257, 1001, 4099, 12_345].map(|size| (u64::MAX, size))) {
                for family in native.families {
                    let instance = family.generate(seed, size, native.format.bounds(spec));
                    let case = format!("{} {}, seed {seed}, size {size}", native.name, family.about.name);
                    assert_eq!(
                        spec.validate(&mut &native.format.write(&instance)[..]).unwrap(),
                        None,
                        "{case}"
                    );
                    assert!(instance.lists.iter().all(|list| list.len() as u32 <= size.max(1)), "{case}");
                }
            }
        }
    }
}

#[test]
fn reading_undoes_writing() {
    for native in NATIVES {
        for instance in small_instances(native) {
            assert_eq!(native.format.read(&mut &native.format.write(&instance)[..]).unwrap(), instance);
        }
    }
}

#[test]
fn reading_fails_as_solving_does() {
    for native in NATIVES {
        for input in ["", "0", "2 1 x", "1 1 1 0", "1 1 1 1 2 3", "100000000 1"] {
            let read = native.format.read(&mut input.as_bytes()).unwrap_err();
            let solved = native.solve(&mut input.as_bytes(), &mut Vec::new()).unwrap_err();
            assert_eq!(read.to_string(), solved.to_string());
        }
    }
}

#[test]
fn solver_and_checker_agree_with_brute_force() {
    for native in NATIVES {
        for instance in small_instances(native) {
            let questions = 0..native.rules.questions(&instance);
            let right: Vec<Vec<i64>> =
                questions.map(|asked| native.rules.brute_force(&instance, asked)).collect();
            let mut numbers: Vec<i64> = right.iter().map(|choices| choices[0]).collect();
            let (input, mut answer) = (native.format.write(&instance), Vec::new());
            native.solve(&mut &input[..], &mut answer).unwrap();
            assert_eq!(answer, lines(&numbers), "{instance:?}");
            let last = numbers.len() - 1;
            for number in -2..=15 {
                numbers[last] = number;
                let as_output = native.check(&input, &lines(&numbers), Some(&answer)).unwrap();
                let as_answer =
                    native.check(&input, &answer, Some(&lines(&numbers))).ok().map(|check| check.is_accepted);
                let is_right = right[last].contains(&number);
                assert_eq!(
                    (as_output.is_accepted, as_answer),
                    (is_right, is_right.then_some(true)),
                    "{number} on {instance:?}"
                );
            }
        }
    }
}

#[test]
fn every_kept_solution_explains_itself_and_declares_its_points() {
    for problem in NATIVES.map(problem) {
        assert_eq!(problem.solutions[0].name, "accepted/accepted.cpp");
        for solution in &problem.solutions {
            let comment = if solution.name.ends_with(".py") { "# " } else { "// " };
            assert!(solution.source.content.text().unwrap().starts_with(comment), "{}", solution.name);
            assert_eq!(solution.demands.len(), 1 + usize::from(problem.is_scored), "{}", solution.name);
        }
    }
}
