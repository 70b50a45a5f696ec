//! Adapts a problem's input validators, the spec's and its own, to the way in which a format calls them.

use anyhow::Result;
use olymp_problem::{InputRules, Test};
use olymp_spec::{Spec, cpp_validator};

use super::adapter::{Adapter, Calling, Row};
use super::package::Package;
use super::program::Program;

/// Makes the validator of the spec, with these exit codes. It takes `--subtask N`.
pub fn of_spec(package: &Package, (legal, illegal): (i32, i32)) -> Option<Program> {
    let spec = package.problem.root.rules.spec.as_ref()?;
    let narrowed = package.outline.subtasks.iter().map(|subtask| subtask.rules.spec.as_ref().unwrap_or(spec));
    let subtasks: Vec<Spec> = narrowed.cloned().collect();
    Some(Program::written("validate.cpp", cpp_validator(spec, &subtasks, legal, illegal)))
}

pub fn subtask_flags(number: usize) -> Vec<String> {
    if number == 0 { Vec::new() } else { vec!["--subtask".into(), number.to_string()] }
}

/// Gives what the problem's validator with this index gets in each subtask, with 0 for the tests outside them.
pub fn arguments(package: &Package, index: usize) -> Vec<Vec<String>> {
    let of_test = |test: &&Test| test.rules.arguments.get(index).cloned().unwrap_or_default();
    let of_place = |tests: &Vec<&Test>| tests.last().map(of_test).unwrap_or_default();
    places(package).iter().map(of_place).collect()
}

fn places<'a>(package: &Package<'a>) -> Vec<Vec<&'a Test>> {
    let outline = &package.outline;
    let subtasks = outline.subtasks.iter().map(|subtask| subtask.tests.clone());
    [[&outline.samples[..], &outline.secret].concat()].into_iter().chain(subtasks).collect()
}

/// Makes all validators for a judge that calls them in the `outer` way, with `keys[N]` as their arguments in subtask N.
/// The spec's comes first. One that cannot be called so is left out with a warning, as no verdict depends on it.
pub fn all(package: &mut Package, outer: Calling, keys: &[Vec<String>]) -> Result<Vec<Program>> {
    let mut found = Vec::new();
    if let Some(program) = of_spec(package, outer.codes()) {
        found.push((
            program,
            Calling::validator(&[outer.codes().0]),
            (0..keys.len()).map(subtask_flags).collect(),
        ));
    }
    for (index, validator) in package.problem.validators.iter().enumerate() {
        let (program, own) = (package.program(&validator.source)?, arguments(package, index));
        let title = &program.title;
        if package.problem.root.tests().iter().any(|test| test.rules.skipped_validators.contains(&index)) {
            package.warn(format!("the validator {title} is left out, as it is only for some of the tests"));
            continue;
        }
        let differs = |(tests, own): (&Vec<&Test>, &Vec<String>)| {
            tests.iter().any(|test| test.rules.arguments.get(index).map_or(&[][..], Vec::as_slice) != own)
        };
        if places(package).iter().zip(&own).any(differs) {
            package.warn(format!(
                "the validator {title} gets the arguments of a subtask's last test on all its tests"
            ));
        }
        found.push((program, Calling::validator(validator.legal_codes), own));
    }
    let mut programs = Vec::new();
    for (program, inner, own) in found {
        let needs_file = own.iter().flatten().any(|word| word == InputRules::INPUT_FILE);
        if inner == outer && own == keys && !needs_file {
            programs.push(program);
            continue;
        }
        let row = |(key, arguments): (&Vec<String>, _)| Row { key: key.clone(), arguments, ..Row::default() };
        let rows = keys.iter().zip(own).map(row).collect();
        match (Adapter { inner, outer: outer.clone(), is_interactor: false, full_points: None, rows })
            .apply(program)
        {
            Ok(program) => programs.push(program),
            Err(cause) => package.warn(format!("a validator is left out: {cause}")),
        }
    }
    Ok(programs)
}
