//! Drafts a spec for a search, if the problem has no spec and no generator.

use std::path::Path;

use anyhow::{Result, ensure};
use olymp_infer::Draft;
use olymp_judge::{Event, Jury};

use super::sources::generator_of;
use crate::workflow::infer;

/// Shows the draft to the user, because it may be wrong. `given` is the input that `--from` names.
pub fn draft_if_needed(jury: &Jury, statement: Option<&Path>, given: Option<&[u8]>) -> Result<Option<Draft>> {
    let problem = jury.problem();
    let has_spec = problem.root.rules.spec.is_some();
    let uses_generator = generator_of(jury).is_some() && given.is_none();
    if statement.is_some() {
        ensure!(!has_spec, "the problem has an input.spec, so --statement would have no effect");
    } else if has_spec || uses_generator || problem.kind.has_dialogue() {
        return Ok(None);
    }
    match draft_that_allows(jury, statement, given) {
        Ok(draft) => {
            let advice = match problem.own_folder {
                Some(_) => "correct it and save it as input.spec in the problem's folder",
                None => "name a program that refuses illegal inputs, with --validator FILE",
            };
            (jury.host().events)(Event::Note(&format!(
                "there is no input.spec, so olymp uses this draft of the input's rules.\nIf it is wrong, {advice}.\n\n{}",
                draft.text
            )));
            Ok(Some(draft))
        }
        Err(error) if statement.is_some() => Err(error),
        Err(error) => {
            jury.host().warn(&format!("{error:#}"));
            Ok(None)
        }
    }
}

/// The given input shapes the draft only if the statement and the samples alone do not allow it.
fn draft_that_allows(jury: &Jury, statement: Option<&Path>, given: Option<&[u8]>) -> Result<Draft> {
    let drafted = infer::draft(jury, statement, None);
    let Some(mut input) = given else { return drafted };
    if let Ok(draft) = drafted {
        match draft.spec.validate(&mut input) {
            Ok(None) => return Ok(draft),
            Ok(Some(rule)) => jury
                .host()
                .warn(&format!("the given file may be illegal, and the draft is widened to fit it: {rule}")),
            Err(_) => {}
        }
    }
    infer::draft(jury, statement, given)
}
