//! `gen`: one input of a problem, from a family, from its generator or its spec, or from among its tests.

use anyhow::{Context, Result, anyhow, bail, ensure};
use olymp_base::text::did_you_mean;
use olymp_judge::{Events, InputSource, Jury, Purpose};
use olymp_problem::{Builtin, Problem, Test};
use olymp_spec::Spec;

use super::open::ProblemRequest;

/// The statement's samples are offered as a family of this name. The seed is the sample's number.
const SAMPLE: &str = "sample";
const DEFAULT_FAMILY: &str = "random";
const DEFAULT_SIZE: u32 = 10;

pub struct Request {
    pub problem: ProblemRequest,
    pub family: Option<String>,
    pub seed: u64,
    pub size: Option<Size>,
    pub subtask: Option<usize>,
    /// If this names one of the problem's tests, the fields above are not used.
    pub test: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Size {
    Exactly(u64),
    Largest,
}

pub fn run(request: &Request, events: Events) -> Result<Vec<u8>> {
    let host = request.problem.host(events);
    let jury = request.problem.open(Purpose::Reading, &host)?;
    let (problem, sources) = (jury.problem(), jury.sources());
    let spec = problem.rules(request.subtask)?.spec.as_ref();
    if let Some(name) = &request.test {
        return sources.input_bytes(find_test(problem, name)?.data);
    }
    let family = request.family.as_deref().unwrap_or(DEFAULT_FAMILY);
    if family.eq_ignore_ascii_case(SAMPLE) {
        return sample(&jury, request);
    }
    match sources.new_inputs(spec).first() {
        None | Some(InputSource::Command(..)) => bail!(no_generator(problem)),
        Some(InputSource::Families(builtin, spec)) => from_family(problem, *builtin, spec, family, request),
        _ if !family.eq_ignore_ascii_case(DEFAULT_FAMILY) => {
            bail!(no_family(problem, family, [DEFAULT_FAMILY].into_iter()))
        }
        Some(InputSource::Generator(generator, _)) if request.size.is_none() && request.subtask.is_none() => {
            sources.generate(generator, &[request.seed.to_string()], &|| false)
        }
        _ => {
            let spec =
                spec.context("the generator gets only a seed, so --size and --subtask need an input.spec")?;
            let size = match request.size {
                None => DEFAULT_SIZE.into(),
                Some(Size::Exactly(size)) => size,
                Some(Size::Largest) => olymp_spec::LARGEST_SIZE,
            };
            spec.generate(request.seed, size).map_err(|why| anyhow!("{}: input.spec: {why}", problem.name))
        }
    }
}

/// Lists the name of each family, and what the family is for.
pub fn families(request: &ProblemRequest, events: Events) -> Result<Vec<(&'static str, String)>> {
    let host = request.host(events);
    let jury = request.open(Purpose::Reading, &host)?;
    let (problem, mut families) = (jury.problem(), Vec::new());
    if !problem.samples().is_empty() {
        families.push((SAMPLE, "The statement's samples; --seed gives the number.".into()));
    }
    match jury.sources().new_inputs(problem.root.rules.spec.as_ref()).first() {
        Some(InputSource::Families(builtin, _)) => {
            families.extend(builtin.families().iter().map(|family| (family.name, family.catches.into())))
        }
        Some(InputSource::Generator(generator, _)) => families
            .push((DEFAULT_FAMILY, format!("What {} prints for the seed.", generator.content.file_name()))),
        Some(InputSource::Spec(_)) => {
            families.push((DEFAULT_FAMILY, "Any input that input.spec allows.".into()))
        }
        None | Some(InputSource::Command(..)) => ensure!(!families.is_empty(), no_generator(problem)),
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

fn sample(jury: &Jury, request: &Request) -> Result<Vec<u8>> {
    let (name, samples, seed) = (&jury.problem().name, jury.problem().samples(), request.seed);
    ensure!(request.size.is_none(), "a sample has its own size; leave out --size");
    ensure!(!samples.is_empty(), "{name} has no samples; in a problem folder they are in samples/");
    ensure!(
        (1..=samples.len() as u64).contains(&seed),
        "{name} has no sample {seed}: --seed goes from 1 to {}",
        samples.len()
    );
    jury.sources().input_bytes(samples[seed as usize - 1].data)
}

fn from_family(
    problem: &Problem,
    builtin: &dyn Builtin,
    spec: &Spec,
    name: &str,
    request: &Request,
) -> Result<Vec<u8>> {
    let families = builtin.families();
    let Some(family) = families.iter().position(|family| family.name.eq_ignore_ascii_case(name)) else {
        bail!(no_family(problem, name, families.iter().map(|family| family.name)));
    };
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
    Ok(builtin.generate(family, request.seed, size, spec))
}

fn no_family<'a>(problem: &Problem, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = did_you_mean(name, known.chain([SAMPLE])).unwrap_or(";".into());
    format!("{0} has no family `{name}`{hint} `olymp gen {0} --list` names them", problem.name)
}

fn no_generator(problem: &Problem) -> String {
    format!(
        "{} has no generator. Add one such as gen.py, or add an input.spec, which `olymp infer` can draft. To print one \
         of its tests, use --test NAME",
        problem.name
    )
}
