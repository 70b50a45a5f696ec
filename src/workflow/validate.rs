//! `validate`: whether one input is a legal test.

use std::path::Path;

use anyhow::{Context, Result, bail};
use olymp_judge::{Events, Legality, Purpose};

use super::open::{ProblemRequest, refuse_source};
use crate::streams::Input;

pub struct Validated {
    pub input: String,
    /// The problem, and the subtask if one was named.
    pub scope: String,
    pub broken_rule: Option<String>,
}

/// `input` is a file, or else standard input.
pub fn run(
    request: &ProblemRequest,
    input: Option<&Path>,
    subtask: Option<usize>,
    events: Events,
) -> Result<Validated> {
    let host = request.host(events);
    let jury = request.open(Purpose::Reading, &host)?;
    let problem = jury.problem();
    let rules = problem.rules(subtask)?;
    if rules.spec.is_none() && !jury.validators().has_programs() {
        bail!(
            "{} has nothing that knows a legal input; add an input.spec, or a validator such as validate.py",
            problem.name
        );
    }
    input.iter().try_for_each(|path| refuse_source(problem, path))?;
    let Input { name, mut reader } = Input::open(input)?;
    let broken_rule =
        match jury.validators().validate_stream(rules, &mut reader).with_context(|| name.clone())? {
            Legality::Legal => None,
            Legality::Illegal(rule) => Some(rule),
            Legality::LegalInPart(why) => {
                host.warn(&format!("validation skipped: {why}"));
                None
            }
            Legality::Unchecked(why) => bail!("no validator can run here: {why}"),
        };
    let scope = problem.name.clone() + &subtask.map_or(String::new(), |number| format!(", subtask {number}"));
    Ok(Validated { input: name, scope, broken_rule })
}
