//! Writes a task in CMS's Italian format, as `cmsImportTask` loads it.

mod graders;
mod jury;

use std::collections::BTreeSet;

use anyhow::Result;
use olymp_base::units::seconds;
use olymp_problem::{Direction, Test};
use serde_json::{Value, json};

use super::adapter::Calling;
use super::package::{Package, number};
use super::{dialogues, extras, features, statements, validators};

use crate::yaml;

/// This is what a problem without subtasks is worth.
const PLAIN_POINTS: f64 = 100.0;

pub fn write(package: &mut Package) -> Result<()> {
    let (problem, limits) = (package.problem, package.problem.limits);

    let mut keys = json!({
        "title": package.title(),
        "time_limit": seconds(limits.time),
        "memory_limit": limits.memory_mib,
        "infile": problem.kind.input_file().unwrap_or_default(),
        "outfile": problem.kind.output_file().unwrap_or_default(),
        "token_mode": "disabled",
        "public_testcases": "all",
    });
    let takes_partial = package.takes_partial_everywhere()?;
    package.require_needs_can_be_repeated()?;
    keys["name"] = json!(graders::add(package)?.unwrap_or_else(|| task_name(package)));
    jury::add(package, &mut keys, takes_partial)?;
    let subtasks = add_tests(package, &mut keys)?;
    add_validator(package, &subtasks)?;
    keys["primary_language"] = json!(statements::add_for_cms(package)?);
    extras::add_attachments(package, "att")?;
    dialogues::add_as_attachments(package, "att")?;
    let official = problem.solutions.iter().position(|solution| solution.is_reference);
    for (index, solution) in problem.solutions.iter().enumerate() {
        let stem = (Some(index) == official).then_some("solution");
        package.add_lone_solution("sol", solution, package.program(&solution.source)?, stem)?;
    }
    // The loader looks into it for any task with a manager.
    package.files.add("sol/README", "The jury's solutions, and the graders if there are any.\n")?;
    package.files.add("task.yaml", yaml::write(&keys)?)
}

/// CMS calls a solution after its task, so the name must do for a class in Java.
fn task_name(package: &Package) -> String {
    let name = package.short_name().replace('-', "_");
    if name.starts_with(|letter: char| letter.is_ascii_digit()) { format!("task_{name}") } else { name }
}

/// Gives the number of the problem's subtask that each of CMS's is, with 0 for none.
fn add_tests(package: &mut Package, keys: &mut Value) -> Result<Vec<usize>> {
    let outline = package.outline.clone();
    let of_subtasks = outline.subtasks.iter().flat_map(|subtask| &subtask.tests);
    let mut written: Vec<usize> = Vec::new();
    for test in outline.samples.iter().chain(&outline.secret).chain(of_subtasks) {
        if !written.contains(&test.data) {
            let number = written.len();
            package.add_test_as(
                &format!("input/input{number}.txt"),
                &format!("output/output{number}.txt"),
                test,
            )?;
            written.push(test.data);
        }
    }
    let numbers = |tests: &[&Test]| -> BTreeSet<usize> {
        tests.iter().filter_map(|test| written.iter().position(|&data| data == test.data)).collect()
    };
    let mut groups = Vec::new();
    for subtask in &outline.subtasks {
        let needed: Vec<&Test> =
            subtask.needs.iter().flat_map(|&need| outline.tests_of(need)).copied().collect();
        // A type of score holds for the whole task, so each test of a sum is a subtask of its own.
        let size = if subtask.is_sum() { 1 } else { subtask.tests.len() };
        for own in subtask.tests.chunks(size) {
            let tests = numbers(&[&needed, own].concat());
            groups.push(Group { subtask: subtask.number, points: subtask.worth(), tests });
        }
    }
    let samples = numbers(&outline.samples);
    if groups.is_empty() {
        groups.push(Group { subtask: 0, points: PLAIN_POINTS, tests: (0..written.len()).collect() });
    } else if samples.iter().any(|sample| groups.iter().all(|group| !group.tests.contains(sample))) {
        groups.insert(0, Group { subtask: 0, points: 0.0, tests: samples });
    }
    keys["n_input"] = json!(written.len());
    keys["score_precision"] = json!(score_precision(package, &groups));
    if features::rounds_subtasks_as_cms(package.problem) {
        keys["score_mode"] = json!("max_subtask");
    }
    let is_one_equal_test =
        |(test, group): (usize, &Group)| group.points == groups[0].points && group.tests == [test].into();
    if groups.len() == written.len() && groups.iter().enumerate().all(is_one_equal_test) {
        keys["score_type"] = json!("Sum");
        keys["score_type_parameters"] = json!(groups[0].points);
        return Ok(vec![outline.subtasks.len()]);
    }
    keys["score_type"] = json!("GroupMin");
    keys["score_type_parameters"] = groups.iter().map(Group::parameter).collect();
    Ok(groups.iter().map(|group| group.subtask).collect())
}

/// This is a subtask as CMS has it.
struct Group {
    /// It comes from the problem's subtask with this number, or from none if that is 0.
    subtask: usize,
    points: f64,
    tests: BTreeSet<usize>,
}

impl Group {
    /// Gives its points and a pattern for its tests. CMS names a test by its number, with leading zeros.
    fn parameter(&self) -> Value {
        let numbers: Vec<String> = self.tests.iter().map(usize::to_string).collect();
        json!([number(self.points), format!("0*({})$", numbers.join("|"))])
    }
}

/// CMS keeps this many decimals of the total.
fn score_precision(package: &Package, groups: &[Group]) -> u8 {
    let are_points_whole =
        !package.judges.give_points && groups.iter().all(|group| group.points.fract() == 0.0);
    match package.problem.rounding.total {
        Some(total) if total.direction == Direction::NearestEven => total.digits,
        _ if are_points_whole => 0,
        _ => 2,
    }
}

/// CMS runs none. Task-maker runs one, with a subtask's place from 1.
fn add_validator(package: &mut Package, subtasks: &[usize]) -> Result<()> {
    let key = |number: usize| match subtasks.iter().position(|&own| own == number) {
        Some(place) if subtasks.iter().filter(|&&own| own == number).count() == 1 => {
            vec![(place + 1).to_string()]
        }
        _ => vec![format!("subtask {number}")],
    };
    let keys: Vec<Vec<String>> = (0..=package.outline.subtasks.len()).map(key).collect();
    let mut programs = validators::all(package, Calling::validator_of_file(), &keys)?.into_iter();
    match programs.next().map(|program| program.flat("validator")) {
        Some(Ok(program)) => package.add_files("gen/", &program.files)?,
        Some(Err(cause)) => package.warn(format!("a validator is left out: {cause}")),
        None => {}
    }
    for other in programs {
        package.warn(format!("the validator {} is left out, as a task has one", other.title));
    }
    Ok(())
}
