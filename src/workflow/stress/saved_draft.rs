//! Keeps the doubts of a draft that the user saved as `input.spec`, but has not confirmed.
//!
//! `infer` writes each doubt as a comment. The user confirms the spec by deleting these comments.

use olymp_infer::Draft;
use olymp_judge::{Doubt, Jury};
use olymp_spec::Spec;

use crate::workflow::infer;

const DOUBT_MARKS: [&str; 2] = ["# not understood: ", "# guess: "];

pub struct SavedDraft<'a> {
    spec: &'a Spec,
    comments: Vec<&'a str>,
    /// This is what `infer` gives now. It knows which inputs are legal in spite of the doubts.
    draft: Option<Draft>,
}

/// Lists the comments of the problem's spec that are still doubts, with the sentences before the guesses.
/// The list is empty if the problem has a validator, because the validator then decides what is legal.
pub fn doubts_in_spec<'a>(jury: &'a Jury) -> Vec<&'a str> {
    let mut comments = Vec::new();
    if let Some(spec) = &jury.problem().root.rules.spec
        && !jury.validators().has_programs()
    {
        for mark in DOUBT_MARKS {
            for line in spec.text().lines() {
                comments.extend(line.find(mark).map(|start| line[start..].trim_end()));
            }
        }
    }
    comments
}

impl<'a> SavedDraft<'a> {
    /// Gives `None` if the problem has no spec, or if its spec is confirmed.
    pub fn of(jury: &'a Jury) -> Option<SavedDraft<'a>> {
        let spec = jury.problem().root.rules.spec.as_ref()?;
        let comments = doubts_in_spec(jury);
        if comments.is_empty() {
            return None;
        }
        Some(SavedDraft { spec, comments, draft: infer::draft(jury, None, None).ok() })
    }

    /// Gives the draft if the user has changed none of its rules, so that a search can use it as before it was saved.
    pub fn unedited(&self) -> Option<&Draft> {
        self.draft.as_ref().filter(|draft| draft.spec.without_comments() == self.spec.without_comments())
    }

    /// Says why an input that the spec allows may be illegal.
    pub fn doubt_about(&self, input: &[u8]) -> Option<Doubt> {
        let mut comment = self.comments[0];
        if let Some(draft) = &self.draft
            && draft.spec.allows(input)
        {
            let likeliest = *draft.doubts_about(input).first()?;
            if let Some(text) = likeliest.guess.as_ref().or(likeliest.sentence.as_ref()) {
                comment = self.comments.iter().copied().find(|own| own.contains(text)).unwrap_or(comment);
            }
        }
        Some(Doubt::SavedDraft(format!("input.spec still has this comment: {comment}")))
    }
}
