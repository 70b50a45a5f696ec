//! Reads a runtime's report of a crash, by the patterns in `faults.toml`, into one sentence and a line of source.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use olymp_base::text;
use regex_lite::{Captures, Regex};
use serde::{Deserialize, Serialize};

use crate::excerpt::read_ends;
use crate::executable::Executable;
use crate::origin::Place;

/// This much of the end of standard error holds even the trace of a stack overflow.
const REPORT_BYTES: u64 = 256 << 10;
const LONGEST_CAUSE: usize = 200;

static RUNTIMES: LazyLock<BTreeMap<String, Runtime>> =
    LazyLock::new(|| toml::from_str(include_str!("faults.toml")).expect("a test reads it"));

/// Why a program gave up, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// This is one plain sentence.
    pub cause: String,
    /// It has no place if the report names no line of the user's.
    #[serde(flatten)]
    pub place: Option<Place>,
    /// It was found by a second run, with the checks of `--debug`.
    pub from_rerun: bool,
    /// The language leaves undefined what the program did, so a build without checks may do anything there.
    #[serde(skip)]
    pub is_undefined: bool,
    /// The end of what the program itself wrote to standard error, before the report.
    #[serde(skip)]
    pub earlier_errors: String,
}

/// `faults.toml` explains each key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Runtime {
    start: String,
    frame: String,
    #[serde(default)]
    innermost_last: bool,
    cannot_start: Option<String>,
    undefined_unless: Option<String>,
    causes: Vec<(String, String)>,
}

pub(crate) fn is_known_runtime(name: &str) -> bool {
    RUNTIMES.contains_key(name)
}

impl Executable {
    /// Whether its language has faults that only checks can show, and that are no matter of taste.
    pub fn may_have_undefined_behaviour(&self) -> bool {
        let runtime = self.origin.runtime.as_ref().and_then(|name| RUNTIMES.get(name));
        runtime.is_some_and(|runtime| runtime.undefined_unless.is_some())
    }

    /// The fault that a run reported in this file, its standard error.
    pub fn fault_in_file(&self, errors: &Path) -> Result<Option<Fault>> {
        self.fault(&read_ends(errors, 0, REPORT_BYTES)?)
    }

    /// Where its runtime's report of a crash begins in this stretch of standard error.
    pub fn report_start(&self, errors: &str) -> Option<usize> {
        let runtime = RUNTIMES.get(self.origin.runtime.as_ref()?)?;
        Some(regex(&runtime.start).ok()?.find(errors)?.start())
    }

    /// Whether this text has a report of a crash. A script or a ready executable may be run by any runtime.
    pub(crate) fn reports_crash(&self, text: &str) -> bool {
        let is_own = |name: &String| self.origin.runtime.as_ref().is_none_or(|own| own == name);
        let mut runtimes = RUNTIMES.iter().filter(|(name, _)| is_own(name));
        !text.is_empty()
            && runtimes.any(|(_, runtime)| regex(&runtime.start).is_ok_and(|start| start.is_match(text)))
    }

    /// The fault that a run reported. `errors` is the end of its standard error, not tidied. It is an error if the
    /// checks of `--debug` cannot work on this machine.
    pub fn fault(&self, errors: &str) -> Result<Option<Fault>> {
        let name = self.origin.runtime.as_ref().filter(|_| !errors.is_empty());
        let Some(runtime) = name.and_then(|name| RUNTIMES.get(name)) else { return Ok(None) };
        if let Some(pattern) = runtime.cannot_start.as_ref().filter(|_| self.is_debug)
            && let Some(said) = regex(pattern)?.find(errors)
        {
            bail!("the checks of --debug cannot run on this machine: {}", said.as_str());
        }
        let Some(start) = regex(&runtime.start)?.find(errors) else { return Ok(None) };
        let (earlier, mut report) = errors.split_at(start.start());
        let frame = regex(&runtime.frame)?;
        let mut frames: Vec<Captures> = frame.captures_iter(report).collect();
        if runtime.innermost_last {
            frames.reverse();
            report = &report[frames.first().and_then(|last| last.get(0)).map_or(0, |last| last.end())..];
        }
        let Some(cause) = runtime.cause(report)? else { return Ok(None) };
        let is_undefined = match &runtime.undefined_unless {
            Some(pattern) => !regex(pattern)?.is_match(head_of(report)),
            None => false,
        };
        let own_end = earlier.char_indices().nth_back(1000).map_or(0, |(place, _)| place);
        let cut_mark = if own_end > 0 { "..." } else { "" };
        Ok(Some(Fault {
            cause: text::cut(&self.tidy(&cause), LONGEST_CAUSE).into(),
            place: frames.iter().find_map(|frame| self.origin.place(frame)),
            from_rerun: false,
            is_undefined,
            earlier_errors: format!("{cut_mark}{}", self.tidy(&earlier[own_end..])),
        }))
    }
}

impl Runtime {
    fn cause(&self, report: &str) -> Result<Option<String>> {
        let head = head_of(report);
        for (pattern, template) in &self.causes {
            if let Some(groups) = regex(pattern)?.captures(head) {
                let mut sentence = String::new();
                groups.expand(template, &mut sentence);
                return Ok(Some(sentence.split_whitespace().collect::<Vec<_>>().join(" ")));
            }
        }
        Ok(None)
    }
}

/// A cause is at the head of a report, and the trace after it can be long.
fn head_of(report: &str) -> &str {
    &report[..report.char_indices().nth(6000).map_or(report.len(), |(place, _)| place)]
}

fn regex(pattern: &str) -> Result<Regex> {
    Ok(Regex::new(&format!("(?m){pattern}"))?)
}

#[cfg(test)]
mod tests;
