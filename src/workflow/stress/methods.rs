//! Gathers all that `stress` knows of a solution, and offers every method of search that fits the problem.

use std::sync::OnceLock;

use anyhow::Result;
use olymp_infer::Draft;
use olymp_judge::Jury;
use olymp_problem::Source as Program;
use olymp_search::schedule::Sizes;
use olymp_search::{Climb, Kind, Meter, Mutants, Source, SpecInputs, Tracers, Trust};
use olymp_spec::{Dictionary, Recipe, Spec};

use super::attacks::attack_recipes;
use super::pauses::Pauses;
use super::source_code::SourceCode;
use super::sources::{self, NewInputs};
use super::tracer::JuryTracer;

pub struct Methods<'a> {
    jury: &'a Jury<'a>,
    draft: Option<&'a Draft>,
    /// This is the code of the solution, and of the reference if that is a program.
    code: SourceCode,
    pauses: &'a Pauses,
    dictionary: Dictionary,
    attacks: OnceLock<Vec<Recipe>>,
    tracer: Option<JuryTracer<'a>>,
    reference_tracer: Option<JuryTracer<'a>>,
}

pub fn has_new_inputs(jury: &Jury, draft: Option<&Draft>) -> bool {
    !jury.sources().new_inputs(spec_of(jury, draft)).is_empty()
}

fn spec_of<'a>(jury: &'a Jury, draft: Option<&'a Draft>) -> Option<&'a Spec> {
    jury.problem().root.rules.spec.as_ref().or(draft.map(|draft| &draft.spec))
}

impl<'a> Methods<'a> {
    pub fn new(
        jury: &'a Jury<'a>,
        solution: &'a Program,
        draft: Option<&'a Draft>,
        pauses: &'a Pauses,
    ) -> Methods<'a> {
        let reference = jury.reference().source().ok();
        let code = SourceCode::read([solution].into_iter().chain(reference));
        Methods {
            jury,
            draft,
            dictionary: code.dictionary(),
            reference_tracer: reference.and_then(|reference| JuryTracer::new(jury, reference, pauses)),
            attacks: OnceLock::new(),
            code,
            pauses,
            tracer: JuryTracer::new(jury, solution, pauses),
        }
    }

    pub fn sources(&self, seed: u64) -> Result<Vec<Box<dyn Source + '_>>> {
        let (jury, dictionary) = (self.jury, &self.dictionary);
        let from_spec = spec_of(jury, self.draft).map(|spec| SpecInputs::new(spec, dictionary, seed));
        let wanted =
            NewInputs { from_spec: from_spec.clone(), sizes: Sizes::Any, seed, trust: Trust::Promised };
        let mut sources = sources::of_new_inputs(jury, wanted);
        if jury.sources().is_generator_named() {
            return Ok(sources);
        }
        if sources.is_empty() {
            jury.require_tests()?;
        }
        // A built-in problem's families have their own attacks. Its tests come from them, and they start smaller.
        if sources.iter().any(|source| source.kind() == Kind::Families) {
            return Ok(sources);
        }
        sources.push(sources::of_tests(jury, (0..jury.problem().root.tests().len()).collect()));
        if let Some(cautious) = self.draft.and_then(|draft| draft.cautious.as_ref()) {
            sources.push(SpecInputs::new(cautious, dictionary, seed).cautious());
        }
        let Some(inputs) = from_spec else { return Ok(sources) };
        let spec = inputs.spec;
        let attacks = move || {
            self.attacks.get_or_init(|| self.pauses.during(|| attack_recipes(jury, spec, &self.code))).clone()
        };
        sources.push(inputs.attacks(attacks));
        sources.push(Box::new(Climb::new(&inputs, Meter::CpuTime, attacks)));
        if let Some(tracer) = &self.tracer {
            sources.push(Box::new(Climb::new(&inputs, Meter::Steps(tracer), Vec::new)));
        }
        let tracers = Tracers {
            solution: self.tracer.as_ref().map(|tracer| tracer as _),
            reference: self.reference_tracer.as_ref().map(|tracer| tracer as _),
        };
        sources.push(Box::new(Mutants::new(&inputs, tracers, self.samples())));
        Ok(sources)
    }

    /// A sample that cannot be read is reported where the problem's tests are tried.
    fn samples(&self) -> Vec<Vec<u8>> {
        let samples = self.jury.problem().root.tests().into_iter().filter(|test| test.is_sample);
        samples.filter_map(|sample| self.jury.sources().input_bytes(sample.data).ok()).collect()
    }
}
