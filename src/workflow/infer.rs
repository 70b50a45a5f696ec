//! `infer`: a draft `input.spec`, from a problem's statement and its stored tests.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use olymp_base::files;
use olymp_infer::Draft;
use olymp_judge::{Events, Jury, Purpose};
use olymp_problem::Input;

use super::open::ProblemRequest;

/// Tests are read until there is this much of them, the samples first.
const ENOUGH_BYTES: usize = 4 << 20;

pub fn run(request: &ProblemRequest, statement: Option<&Path>, events: Events) -> Result<String> {
    let host = request.host(events);
    Ok(draft(&request.open(Purpose::Reading, &host)?, statement, None)?.text)
}

/// The text of the `named` file, or else of the problem's own statement.
pub fn statement(jury: &Jury, named: Option<&Path>) -> Result<Option<String>> {
    if let Some(path) = named {
        return files::read_text(path)?.with_context(|| format!("there is no {}", path.display())).map(Some);
    }
    jury.problem().statement().map(|own| own.content.text()).transpose()
}

/// `named` is used instead of the problem's own statement. The draft must accept `more`, as well as the tests.
pub fn draft(jury: &Jury, named: Option<&Path>, more: Option<&[u8]>) -> Result<Draft> {
    let (problem, statement) = (jury.problem(), statement(jury, named)?);
    let mut tests = problem.root.tests();
    // What an earlier draft led to is no evidence for the next.
    tests.retain(|test| {
        matches!(problem.data[test.data].input, Input::Stored(_)) && !test.name.contains("counterexample")
    });
    tests.sort_by_key(|test| !test.is_sample);
    let (mut inputs, mut bytes) = (Vec::new(), 0);
    for test in tests {
        if bytes >= ENOUGH_BYTES {
            break;
        }
        let input = jury.sources().input_bytes(test.data)?;
        bytes += input.len();
        inputs.push(input);
    }
    let inputs: Vec<&[u8]> = inputs.iter().map(Vec::as_slice).chain(more).collect();
    ensure!(!inputs.is_empty(), "{} has no sample input. Add one, for example samples/1.in", problem.name);
    olymp_infer::draft(statement.as_deref(), &inputs)
        .map_err(|why| anyhow!("cannot draft an input.spec: {why}"))
}
