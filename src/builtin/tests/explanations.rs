//! An explanation gives the solver's answer, in a short text.

use olymp_problem::Builtin;

use crate::builtin::explain::{ROWS, WIDTH};
use crate::builtin::format::Instance;
use crate::builtin::{NATIVES, Native, find};

/// For choice, those of the rhymes that have a row.
fn stated_answers(text: &str) -> Vec<&str> {
    if let Some((_, answer)) = text.split_once("Answer: ") {
        return vec![answer.trim_end()];
    }
    let rows = text.lines().skip_while(|line| !line.starts_with("  rhyme")).skip(1);
    rows.map_while(|row| row.starts_with(' ').then(|| row.split_whitespace().nth(2).unwrap())).collect()
}

fn assert_explains(problem: &Native, instance: Instance) {
    let mut solved = Vec::new();
    problem.solve(&mut &problem.format.write(&instance)[..], &mut solved).unwrap();
    let (solved, text) = (String::from_utf8(solved).unwrap(), (problem.explain)(instance).unwrap());
    assert_eq!(stated_answers(&text), solved.lines().take(ROWS).collect::<Vec<_>>(), "{text}");
    assert!(text.lines().count() < 64 && text.lines().all(|line| line.len() <= WIDTH), "{text}");
}

#[test]
fn every_family_gets_the_solvers_answer_in_a_short_text() {
    for problem in NATIVES {
        let bounds =
            problem.format.bounds(find(problem.name).unwrap().unwrap().root.rules.spec.as_ref().unwrap());
        for family in problem.families {
            for size in (1..=14).chain([100, 5000]) {
                assert_explains(problem, family.generate(size.into(), size, bounds));
            }
        }
    }
}

#[test]
fn the_largest_values_fit() {
    for problem in NATIVES {
        for size in 1..=14 {
            let list = |_| (0..size).map(|index| i32::MAX as u32 - index * index % 7).collect();
            let lists = problem.format.sections.iter().flat_map(|section| &section.lists).map(list);
            assert_explains(problem, Instance { lists: lists.collect() });
        }
    }
}
