//! Looks for the pattern of input on which a solution is slowest. It tries patterns at a small size, changes the
//! costliest ones a little at a time, and offers each new leader at the largest size.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use olymp_spec::{Recipe, Spec};

use crate::recipes::SpecInputs;
use crate::source::{Attempt, Effect, Kind, LARGEST, SizedInput, Source, Trust};
use crate::target::IsCancelled;
use crate::trace::Tracer;

/// This many of the costliest patterns are changed in turns.
const COSTLIEST: usize = 3;
/// No pattern is scaled up before this many have been measured.
const LEAST_MEASURED: usize = 8;
/// A pattern that costs this many times as much as the usual one is scaled up at once.
const OUTSTANDING: f64 = 5.0;
/// Any other leader waits until this many have been measured.
const MEASURED_FOR_LEADER: usize = 40;
/// A shorter CPU time, in seconds, is mostly noise.
const LEAST_MEANINGFUL_TIME: f64 = 0.002;
/// A leader is scaled up if it costs this many times as much as the last one that was.
const MARGIN: f64 = 1.5;
const MOST_ATTACKS: usize = 10;

/// This says how the cost of a pattern is measured.
#[derive(Clone, Copy)]
pub enum Meter<'a> {
    /// Steps are counted exactly, so a tiny input is enough. They miss the time that is spent in a library.
    Steps(&'a dyn Tracer),
    CpuTime,
}

pub struct Climb<'a> {
    inputs: SpecInputs<'a>,
    meter: Meter<'a>,
    /// Gives the known attacks. It is called when the first pattern is wanted.
    attacks: Option<Box<dyn FnOnce() -> Vec<Recipe> + Sync + 'a>>,
    /// This is the size at which patterns are measured. There is none before the start, or if the meter is of no use.
    size: Option<u32>,
    /// An attempt's index points into this list, which starts with the attacks and the spec's limits.
    recipes: Vec<Recipe>,
    offered: usize,
    /// These are the costs that workers have found, and that have not been heard of yet.
    traced: Mutex<HashMap<usize, f64>>,
    /// This holds each cost with the index of its recipe, in the order in which they were heard of.
    measured: Vec<(f64, usize)>,
    /// The costliest come first, each with the index of its recipe.
    costliest: Vec<(f64, usize)>,
    scaled_cost: f64,
}

impl<'a> Climb<'a> {
    pub fn new(
        inputs: &SpecInputs<'a>,
        meter: Meter<'a>,
        attacks: impl FnOnce() -> Vec<Recipe> + Sync + 'a,
    ) -> Climb<'a> {
        Climb {
            inputs: inputs.clone(),
            meter,
            attacks: Some(Box::new(attacks)),
            size: None,
            recipes: Vec::new(),
            offered: 0,
            traced: Mutex::default(),
            measured: Vec::new(),
            costliest: Vec::new(),
            scaled_cost: 0.0,
        }
    }

    /// Returns the first size at which an input is long enough for the meter. Where no input is that long, a timed run
    /// would cost as much as one at the limits, and tell no more.
    fn choose_size(&self) -> Option<u32> {
        let (enough_bytes, most) = match self.meter {
            Meter::Steps(_) => (2500, 512),
            Meter::CpuTime => (120_000, 65_536),
        };
        let is_enough = |size: u32| {
            let inputs =
                self.recipes.iter().take(2).map(|recipe| self.inputs.spec.generate_from(recipe, size.into()));
            inputs.flatten().any(|input| input.len() >= enough_bytes)
        };
        let mut size = 8;
        while size < most && !is_enough(size) {
            size *= 2;
        }
        (matches!(self.meter, Meter::Steps(_)) || size < most || is_enough(size)).then_some(size)
    }

    /// The first one is taken and not the costliest, so that noise in the times seldom changes the choice.
    fn outstanding(&self) -> Option<(f64, usize)> {
        let mut costs: Vec<f64> = self.measured.iter().map(|&(cost, _)| cost).collect();
        costs.sort_by(f64::total_cmp);
        let usual = *costs.get(costs.len() / 2).filter(|_| costs.len() >= LEAST_MEASURED)?;
        let least = (OUTSTANDING * usual).max(MARGIN * self.scaled_cost);
        self.measured.iter().copied().find(|&(cost, _)| cost > least)
    }

    fn next_to_scale(&self) -> Option<(f64, usize)> {
        let leader = self.costliest.first().filter(|_| self.measured.len() >= MEASURED_FOR_LEADER);
        self.outstanding().or(leader.copied().filter(|&(cost, _)| cost > MARGIN * self.scaled_cost))
    }

    /// Every third pattern is a new one, so that the search is not stuck on the first slope that it finds.
    fn new_recipe(&self) -> Recipe {
        let seed = self.inputs.seed.wrapping_mul(1_000_003).wrapping_add(self.offered as u64);
        if self.costliest.is_empty() || self.offered.is_multiple_of(3) {
            return Recipe::random(seed, &self.inputs.dictionary);
        }
        let (_, index) = self.costliest[self.offered / 3 % self.costliest.len()];
        self.recipes[index].varied(seed)
    }
}

/// Returns the steps after two more doublings of the size, if they go on growing as they did in the last one.
fn foreseen_steps(tracer: &dyn Tracer, half: &[u8], whole: &[u8], is_cancelled: IsCancelled) -> Option<f64> {
    let steps = |input| Some(tracer.trace(input, is_cancelled).ok()??.steps.max(1) as f64);
    let (before, now) = (steps(half)?, steps(whole)?);
    Some(now * (now / before).clamp(1.0, 8.0).powi(2))
}

impl Source for Climb<'_> {
    fn kind(&self) -> Kind {
        Kind::Slow
    }

    fn trust(&self) -> Trust {
        Trust::Guessed
    }

    fn needs_a_build(&self) -> bool {
        matches!(self.meter, Meter::Steps(_))
    }

    fn is_urgent(&self) -> bool {
        self.outstanding().is_some()
    }

    fn next_attempt(&mut self) -> Option<Attempt> {
        if let Some(attacks) = self.attacks.take() {
            for limit in self.inputs.limit_recipes() {
                self.recipes.push(limit.clone().with_dictionary(&self.inputs.dictionary));
            }
            self.size = self.choose_size();
            if self.size.is_some() {
                self.recipes.splice(..0, attacks().into_iter().take(MOST_ATTACKS));
            }
        }
        if let Some((cost, index)) = self.next_to_scale() {
            self.scaled_cost = cost;
            return Some(Attempt { index, seed: 0, size: LARGEST });
        }
        let size = self.size?;
        if self.offered == self.recipes.len() {
            self.recipes.push(self.new_recipe());
        }
        self.offered += 1;
        Some(Attempt { index: self.offered - 1, seed: 0, size })
    }

    fn make(&self, Attempt { index, size, .. }: Attempt, is_cancelled: IsCancelled) -> Result<Vec<u8>> {
        let make = |size| self.inputs.generate(&self.recipes[index], size, is_cancelled);
        let input = make(size)?.input;
        if let Meter::Steps(tracer) = self.meter
            && Some(size) == self.size
            && let Some(cost) = foreseen_steps(tracer, &make(size / 2)?.input, &input, is_cancelled)
        {
            self.traced.lock().unwrap_or_else(PoisonError::into_inner).insert(index, cost);
        }
        Ok(input)
    }

    fn make_with_size(&self, attempt: Attempt, is_cancelled: IsCancelled) -> Result<SizedInput> {
        self.inputs.generate(&self.recipes[attempt.index], attempt.size, is_cancelled)
    }

    fn spec(&self) -> Option<&Spec> {
        Some(self.inputs.spec)
    }

    fn describe(&self, attempt: Attempt) -> String {
        format!("a pattern that was chosen to be slow ({})", self.recipes[attempt.index].name())
    }

    fn hear(&mut self, attempt: Attempt, effect: Effect) {
        let traced = self.traced.get_mut().unwrap_or_else(PoisonError::into_inner).remove(&attempt.index);
        let Effect::Passed(run) = effect else { return };
        let cost = match self.meter {
            _ if Some(attempt.size) != self.size => None,
            Meter::Steps(_) => traced,
            Meter::CpuTime => {
                run.outcome.as_ref().map(|outcome| outcome.cpu.as_secs_f64().max(LEAST_MEANINGFUL_TIME))
            }
        };
        let Some(cost) = cost else { return };
        self.measured.push((cost, attempt.index));
        // A pattern that is only as costly goes first, so that the search can cross level ground.
        let place = self.costliest.partition_point(|&(known, _)| known > cost);
        self.costliest.insert(place, (cost, attempt.index));
        self.costliest.truncate(COSTLIEST);
    }
}
