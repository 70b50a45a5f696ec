//! The fingerprint of each part of a jury. Every key of a test or a result is made from these.
//!
//! A program counts by the fingerprint of its build, and a file by its contents, so neither a path nor a date
//! matters. The patterns name every field, so that a new field does not compile until it is placed here.

use std::path::PathBuf;

use anyhow::Result;
use olymp_problem::{
    Addition, Checker, Comparison, Content, Input, InputRules, Kind, LanguageLimits, Limits, Problem, Scale,
    Source, TestData, Validator,
};
use olymp_run::Key;

use crate::programs::Programs;

/// Where one test's input comes from. The input is not generated for this.
pub fn input(programs: Programs, input: &Input) -> Result<String> {
    let key = match input {
        Input::Stored(content) => with_content(Key::new(), content)?.value(&programs.problem.has_raw_tests),
        Input::Command { generator, arguments, files } => {
            Key::new().value(&command(programs, generator, arguments)?).value(files)
        }
        Input::Family { family, seed, size, subtask } => {
            Key::new().value(&(family, seed, size)).value(&rules(programs.problem.rules(*subtask)?)?)
        }
        Input::Joined(parts) => {
            let parts = parts.iter().map(|part| self::input(programs, part));
            Key::new().value(&parts.collect::<Result<Vec<_>>>()?)
        }
    };
    Ok(key.finish())
}

/// A generator with its arguments.
pub fn command(programs: Programs, generator: &Source, arguments: &[String]) -> Result<String> {
    Ok(Key::new().value(&program(programs, "generator", generator)?).value(arguments).finish())
}

/// What makes an input legal at one place in the problem.
pub fn legality(programs: Programs, validators: &[Validator], place: &InputRules) -> Result<String> {
    let mut key = Key::new().value(&rules(place)?);
    for Validator { source, legal_codes } in validators {
        // A validator that cannot be built here checks nothing.
        key = key.value(&program(programs, "validator", source).ok()).value(legal_codes);
    }
    Ok(key.finish())
}

/// How a solution is built and run, and whom it talks to.
pub fn running(programs: Programs) -> Result<String> {
    let problem = programs.problem;
    let mut key = with_kind(Key::new(), &problem.kind)
        .value(&(&problem.also_named, problem.ignores_file_case, problem.takes_printed_output))
        .value(&(&problem.defines, &problem.compilers, problem.needs_addition, problem.judge_rules));
    if let Some(partner) = problem.kind.partner() {
        key = key.value(&program(programs, partner.name(), partner.source())?);
        key = key.value(&problem.unsettled.interactor_protocol);
    }
    for Addition {
        language,
        files,
        only_included,
        entry,
        solution_stem,
        solution_prefix,
        starts_processes,
    } in &problem.additions
    {
        key = key.value(&(language, only_included, entry, solution_stem, solution_prefix, starts_processes));
        for (name, content) in files {
            key = with_content(key.value(name), content)?;
        }
    }
    Ok(key.finish())
}

/// What decides whether an output is right.
pub fn decider(programs: Programs) -> Result<String> {
    let key = match &programs.problem.checker {
        Checker::Tokens(comparison) => with_comparison(Key::new(), comparison),
        Checker::Builtin(builtin) => Key::new().value(builtin.name()),
        Checker::Programs(checkers, protocol) => {
            let checkers = checkers.iter().map(|checker| program(programs, "checker", checker));
            Key::new().value(protocol.name()).value(&checkers.collect::<Result<Vec<_>>>()?)
        }
    };
    Ok(key.finish())
}

pub fn limits(problem: &Problem) -> String {
    // Where a limit came from changes no run.
    let Limits { time, memory_mib, output_mib, time_origin: _, memory_origin: _, derivation: _ } =
        problem.limits;
    let mut key = Key::new().value(&(time, memory_mib, output_mib));
    for (language, LanguageLimits { time, memory_mib }) in &problem.language_limits {
        key = key.value(&(language, time, memory_mib));
    }
    key.finish()
}

/// What a program gets on one test, apart from the input.
pub fn given_to_program(arguments: &[String], files: &[(PathBuf, PathBuf)]) -> Result<String> {
    let mut key = Key::new().value(arguments);
    for (name, file) in files {
        key = key.value(name).file(file)?;
    }
    Ok(key.finish())
}

/// All of a test, apart from its input and its answer.
pub fn test_settings(data: &TestData) -> Result<String> {
    let TestData {
        input: _,
        answer: _,
        arguments,
        files,
        checker_arguments,
        comparison,
        scale,
        time_limit,
        memory_mib,
    } = data;
    let mut key = Key::new().value(&given_to_program(arguments, files)?);
    key = key.value(&(checker_arguments, time_limit, memory_mib, std::mem::discriminant(scale)));
    if let Scale::Absolute { most, is_required } = scale {
        key = key.value(&(most.map(f64::to_bits), is_required));
    }
    Ok(comparison.iter().fold(key, with_comparison).finish())
}

pub fn with_content(key: Key, content: &Content) -> Result<Key> {
    match content {
        Content::File(path) => key.file(path),
        Content::Memory { bytes, .. } => Ok(key.value(bytes)),
    }
}

fn program(programs: Programs, role: &str, source: &Source) -> Result<String> {
    Ok(programs.helper(role, source)?.executable.fingerprint.clone())
}

fn rules(InputRules { spec, require, arguments, skipped_validators, files }: &InputRules) -> Result<String> {
    let key =
        Key::new().value(&(spec.as_ref().map(|spec| spec.text()), require, arguments, skipped_validators));
    Ok(key.value(&given_to_program(&[], files)?).finish())
}

fn with_kind(key: Key, kind: &Kind) -> Key {
    let key = key.value(kind.name());
    match kind {
        Kind::Batch { input_file, output_file } => key.value(&(input_file, output_file)),
        Kind::Interactive { interactor: _, protocol } => key.value(protocol.name()),
        Kind::Managed { manager: _, processes, pipes } => key.value(&(processes, *pipes as u8)),
        Kind::Passes { most, each, ends_in_batch } => with_kind(key, each).value(&(most, ends_in_batch)),
        Kind::TwoSteps | Kind::OutputOnly => key,
    }
}

fn with_comparison(key: Key, comparison: &Comparison) -> Key {
    // This form names every field, and writes each tolerance exactly.
    key.value(&format!("{comparison:?}"))
}
