//! `solve` and `explain`: the answer to one input, from a problem's solver or its reference solution.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use olymp_base::files;
use olymp_judge::{Events, Legality, Purpose, made_plain};

use super::open::{ProblemRequest, refuse_source};
use crate::builtin::{self, Native};
use crate::streams::Input;

/// `input` is a file, or else standard input.
pub fn run(
    request: &ProblemRequest,
    input: Option<&Path>,
    output: &mut dyn Write,
    events: Events,
) -> Result<()> {
    let host = request.host(events);
    let jury = request.open(Purpose::Checking, &host)?;
    let problem = jury.problem();
    if let Some(native) = jury.reference().builtin().and_then(|parts| builtin::native(parts.name())) {
        return natively(native, input, output);
    }
    ensure!(
        !problem.kind.has_dialogue(),
        "{} is interactive, so an input has no answer to print",
        problem.name
    );
    input.iter().try_for_each(|path| refuse_source(problem, path))?;
    jury.reference().prepare()?;
    let (name, bytes) = Input::read(input)?;
    let (input, answer) = (jury.host().keep("input", &made_plain(&bytes))?, jury.host().keep("answer", b"")?);
    if let Ok(Legality::Illegal(reason)) = jury.validators().validate(&problem.root.rules, &input, &|| false)
    {
        host.warn(&format!("{name} is not a legal test, so the answer may be wrong: {reason}"));
    }
    jury.reference().solve(&problem.data_for_new_input(), &input, &answer, &|| false).context(name)?;
    host.finish_stage();
    Ok(output.write_all(&files::read(&answer)?)?)
}

/// Streams the input through a built-in solver.
fn natively(native: &Native, input: Option<&Path>, output: &mut dyn Write) -> Result<()> {
    let mut input = Input::open(input)?;
    olymp_run::widen_standard_pipes();
    (native.solve)(&mut input.reader, output).map_err(|error| with_input(error, input.name))
}

/// Adds the input's name to a solver's error, unless the error is about the output.
pub fn with_input(error: olymp_solve::Error, input: String) -> anyhow::Error {
    match error {
        olymp_solve::Error::Write(_) => error.into(),
        _ => anyhow::Error::from(error).context(input),
    }
}

pub fn explain(request: &ProblemRequest, input: Option<&Path>, events: Events) -> Result<String> {
    let (native, mut input) = (native_of(request, events)?.0, Input::open(input)?);
    native.format.read(&mut input.reader).and_then(native.explain).context(input.name)
}

/// The problem's parts in Rust, and its title.
pub fn native_of(request: &ProblemRequest, events: Events) -> Result<(&'static Native, String)> {
    let host = request.host(events);
    let jury = request.open(Purpose::Reading, &host)?;
    let problem = jury.problem();
    let native = jury.reference().builtin().and_then(|parts| builtin::native(parts.name()));
    let native = native
        .with_context(|| format!("{} has no built-in solver, which this command needs", problem.name))?;
    Ok((native, problem.title.as_ref().unwrap_or(&problem.name).clone()))
}
