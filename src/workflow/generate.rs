//! `gen`: one input of a problem, from a family, from its generator or its spec, or from among its tests.

use anyhow::{Context, Result, anyhow, bail, ensure};
use olymp_base::text::did_you_mean;
use olymp_judge::{Evaluator, Events};
use olymp_problem::{Builtin, Problem, Test};

use super::open::ProblemRequest;

/// The name under which the statement's samples are offered. The seed is the sample's number.
const SAMPLE: &str = "sample";
const DEFAULT_FAMILY: &str = "random";
const DEFAULT_SIZE: u32 = 10;

pub struct Request {
    pub problem: ProblemRequest,
    pub family: Option<String>,
    pub seed: u64,
    pub size: Option<Size>,
    pub subtask: Option<usize>,
    /// One of the problem's tests, by name, in place of all the above.
    pub test: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Size {
    Exactly(u64),
    Largest,
}

pub fn run(request: &Request, events: Events) -> Result<Vec<u8>> {
    let host = request.problem.host(events);
    let evaluator = request.problem.open(&host)?;
    let problem = &evaluator.problem;
    problem.rules(request.subtask)?;
    match (&request.test, request.family.as_deref(), problem.builtin) {
        (Some(name), ..) => evaluator.input_bytes(find_test(problem, name)?.data),
        (None, Some(family), _) if family.eq_ignore_ascii_case(SAMPLE) => sample(&evaluator, request),
        (None, family, Some(builtin)) => {
            drawn(&evaluator, builtin, family.unwrap_or(DEFAULT_FAMILY), request)
        }
        (None, family, None) => generated(&evaluator, family.unwrap_or(DEFAULT_FAMILY), request),
    }
}

/// The name of each family, and what it is for.
pub fn families(request: &ProblemRequest, events: Events) -> Result<Vec<(&'static str, String)>> {
    let problem = request.read(&request.host(events))?;
    let mut families = Vec::new();
    if !problem.samples().is_empty() {
        families.push((SAMPLE, "The statement's samples; --seed gives the number.".into()));
    }
    match (problem.builtin, &problem.generator) {
        (Some(builtin), _) => {
            families.extend(builtin.families().iter().map(|family| (family.name, family.catches.into())))
        }
        (None, Some(generator)) => families
            .push((DEFAULT_FAMILY, format!("What {} prints for the seed.", generator.content.file_name()))),
        (None, None) if problem.root.rules.spec.is_some() => {
            families.push((DEFAULT_FAMILY, "Any input that input.spec allows.".into()))
        }
        (None, None) => ensure!(!families.is_empty(), no_generator(&problem)),
    }
    Ok(families)
}

fn find_test<'a>(problem: &'a Problem, name: &str) -> Result<&'a Test> {
    let tests = problem.root.tests();
    tests.iter().copied().find(|test| test.name == name).with_context(|| {
        let hint = did_you_mean(name, tests.iter().map(|test| test.name.as_str()));
        format!("{} has no test `{name}`{}", problem.name, hint.unwrap_or_default())
    })
}

fn sample(evaluator: &Evaluator, request: &Request) -> Result<Vec<u8>> {
    let (name, samples, seed) = (&evaluator.problem.name, evaluator.problem.samples(), request.seed);
    ensure!(request.size.is_none(), "a sample has its own size; leave out --size");
    ensure!(!samples.is_empty(), "{name} has no samples; in a problem folder they are in samples/");
    ensure!(
        (1..=samples.len() as u64).contains(&seed),
        "{name} has no sample {seed}: --seed goes from 1 to {}",
        samples.len()
    );
    evaluator.input_bytes(samples[seed as usize - 1].data)
}

fn drawn(evaluator: &Evaluator, builtin: &dyn Builtin, name: &str, request: &Request) -> Result<Vec<u8>> {
    let (problem, families) = (&evaluator.problem, builtin.families());
    let Some(family) = families.iter().position(|family| family.name.eq_ignore_ascii_case(name)) else {
        bail!(no_family(problem, name, families.iter().map(|family| family.name)));
    };
    let spec =
        problem.rules(request.subtask)?.spec.as_ref().context("a family needs the problem's input.spec")?;
    let largest = builtin.largest_size(spec);
    let size = match request.size {
        None => DEFAULT_SIZE,
        Some(Size::Largest) => largest,
        Some(Size::Exactly(size)) => {
            let subtask = request.subtask.map_or(String::new(), |number| format!(", subtask {number},"));
            ensure!(
                (1..=largest.into()).contains(&size),
                "{}{subtask} has sizes 1 to {largest}, not {size}",
                problem.name
            );
            size as u32
        }
    };
    evaluator.draw(family, request.seed, size, request.subtask)
}

fn generated(evaluator: &Evaluator, name: &str, request: &Request) -> Result<Vec<u8>> {
    let problem = &evaluator.problem;
    let spec = problem.rules(request.subtask)?.spec.as_ref();
    ensure!(problem.generator.is_some() || spec.is_some(), no_generator(problem));
    ensure!(
        name.eq_ignore_ascii_case(DEFAULT_FAMILY),
        no_family(problem, name, [DEFAULT_FAMILY].into_iter())
    );
    if let (Some(generator), None, None) = (&problem.generator, request.size, request.subtask) {
        return evaluator.generate(generator, &[request.seed.to_string()], &|| false);
    }
    let spec = spec.context("the generator gets only a seed, so --size and --subtask need an input.spec")?;
    let size = match request.size {
        None => DEFAULT_SIZE.into(),
        Some(Size::Exactly(size)) => size,
        Some(Size::Largest) => olymp_spec::LARGEST_SIZE,
    };
    spec.generate(request.seed, size).map_err(|why| anyhow!("{}: input.spec: {why}", problem.name))
}

fn no_family<'a>(problem: &Problem, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = did_you_mean(name, known.chain([SAMPLE])).unwrap_or(";".into());
    format!("{0} has no family `{name}`{hint} `olymp gen {0} --list` names them", problem.name)
}

fn no_generator(problem: &Problem) -> String {
    format!(
        "{} has no generator; add one such as gen.py, or an input.spec, which `olymp infer` drafts, or print one of its tests with --test NAME",
        problem.name
    )
}
