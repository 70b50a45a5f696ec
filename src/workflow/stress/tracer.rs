//! Gives a search the traced build of a real program.

use std::sync::OnceLock;

use anyhow::Result;
use olymp_judge::{Jury, Submission};
use olymp_problem::Source;
use olymp_search::{IsCancelled, Trace, Tracer};

use super::pauses::Pauses;

pub struct JuryTracer<'a> {
    jury: &'a Jury<'a>,
    source: &'a Source,
    pauses: &'a Pauses,
    builds: OnceLock<Option<Builds>>,
}

struct Builds {
    whole: Submission,
    short: Submission,
}

impl<'a> JuryTracer<'a> {
    /// Gives `None` if the program's language or the kind of the problem has no tracing. Nothing is built yet.
    pub fn new(jury: &'a Jury<'a>, source: &'a Source, pauses: &'a Pauses) -> Option<JuryTracer<'a>> {
        jury.programs().can_trace(source).then(|| JuryTracer {
            jury,
            source,
            pauses,
            builds: OnceLock::new(),
        })
    }

    fn builds(&self) -> Option<&Builds> {
        let build = || {
            let whole = self.jury.programs().build_traced(self.source, self.jury.options())?.forked();
            let executable = whole.executable.clone().for_short_runs();
            Some(Builds { short: Submission { executable, ..whole.clone() }, whole })
        };
        self.builds.get_or_init(|| self.pauses.during(build)).as_ref()
    }

    fn run(&self, build: &Submission, input: &[u8], is_cancelled: IsCancelled) -> Result<Option<Trace>> {
        let text = self.jury.programs().run_traced(build, input, is_cancelled)?;
        Ok(text.and_then(|text| Trace::parse(&text)))
    }
}

impl Tracer for JuryTracer<'_> {
    fn trace(&self, input: &[u8], is_cancelled: IsCancelled) -> Result<Option<Trace>> {
        self.builds().map_or(Ok(None), |builds| self.run(&builds.whole, input, is_cancelled))
    }

    fn trace_if_short(&self, input: &[u8], is_cancelled: IsCancelled) -> Result<Option<Trace>> {
        self.builds().map_or(Ok(None), |builds| self.run(&builds.short, input, is_cancelled))
    }
}
