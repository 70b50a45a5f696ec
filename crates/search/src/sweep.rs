//! Tries many inputs side by side, and keeps the account of them.
//!
//! Workers only run ahead. Results are then read in order, and what counts is decided only from the results before
//! it, so nothing depends on `--jobs` or on which run ends first.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail};
use olymp_judge::{TestRun, pool};

use crate::coverage::{Coverage, Obstacle};
use crate::finding::Failure;
use crate::source::{Effect, Kind, Source, Trust, place_of};
use crate::supply::Pick;
use crate::target::{Answers, IsCancelled, Place};
use crate::tokens::{count_tokens, hash_of_bytes};
use crate::trying::{Tester, Tried};

/// This many inputs are taken at once, whatever `--jobs` is.
const BATCH: usize = 16;
/// A reference that is slow at this size is slow because of some value, and may be quick on the next input.
pub const TINY: u32 = 10;
/// A source without sizes is left out once the reference was too slow on this many of its inputs in a row.
const MOST_SLOW_INPUTS: usize = 3;
/// When this many new inputs have been skipped and none was tried, something is broken.
const HOPELESS: usize = 200;

/// Once there is an undecided failure, the search for a proved one ends at this share of the time, so that the rest
/// is left for shrinking.
const SHARE_FOR_PROOF: f64 = 0.8;
/// It also ends after this many more inputs, so that a long `--duration` does not keep the user from what is known.
const INPUTS_FOR_PROOF: usize = 10_000;

type Sources<'a> = Vec<Box<dyn Source + 'a>>;

pub struct Sweeper<'a> {
    pub tester: &'a Tester<'a>,
    pub sources: Sources<'a>,
    pub coverage: Coverage,
    /// The failure with the fewest doubts so far, of those that have any.
    pub undecided: Option<(Pick, Failure)>,
    /// The search for a proved failure ends after this many more attempts.
    attempts_left: usize,
    /// Only inputs with fewer bytes than this are run.
    pub shorter_than: usize,
    /// The reference has been too slow at this size, so it and all larger ones are left out.
    too_large: Option<u32>,
    /// For each source, on how many of its latest inputs the reference was too slow.
    slow_inputs: Vec<usize>,
    /// Holds the hashes of olymp's own inputs that were tried, since small ones come up again and again.
    tried: HashSet<u64>,
}

/// What became of an attempt, and the hash of its input if that is worth remembering.
type Report = Result<(Tried, Option<u64>)>;

impl<'a> Sweeper<'a> {
    pub fn new(tester: &'a Tester<'a>, sources: Sources<'a>) -> Sweeper<'a> {
        let (coverage, tried, slow_inputs) = (Coverage::default(), HashSet::new(), vec![0; sources.len()]);
        Sweeper {
            tester,
            sources,
            coverage,
            undecided: None,
            attempts_left: usize::MAX,
            shorter_than: usize::MAX,
            too_large: None,
            slow_inputs,
            tried,
        }
    }

    pub fn place(&self, pick: Pick) -> Place {
        place_of(&*self.sources[pick.source], pick.attempt)
    }

    pub fn describe(&self, pick: Pick) -> String {
        self.sources[pick.source].describe(pick.attempt)
    }

    /// Gives the first failure with no doubt, in the order of `next`. The rest of its batch is dropped.
    pub fn first_proved_failure(
        &mut self,
        next: &mut dyn FnMut(&mut Sources<'a>) -> Option<Pick>,
    ) -> Result<Option<(Pick, Failure)>> {
        while !self.is_over() && self.attempts_left > 0 {
            let batch: Vec<Pick> = std::iter::from_fn(|| next(&mut self.sources)).take(BATCH).collect();
            let Some(&first) = batch.first() else { break };
            let progress = format!("{} inputs tried; {}", self.coverage.tried(), self.describe(first));
            self.tester.target.show_progress(&progress);
            self.attempts_left = self.attempts_left.saturating_sub(batch.len());
            let reports = self.run_ahead(&batch);
            if let Some(found) = self.read_in_order(&batch, reports)? {
                return Ok(Some(found));
            }
            if self.undecided.is_none() {
                self.require_new_inputs(HOPELESS)?;
            }
        }
        Ok(None)
    }

    /// Gives an error if no new input was tried, and at least this many were skipped for a fault of the problem.
    pub fn require_new_inputs(&self, skipped: usize) -> Result<()> {
        let Some((obstacle, (_, first))) = self.coverage.skipped.first_key_value() else { return Ok(()) };
        let is_broken = match obstacle {
            Obstacle::ReferenceFailed => true,
            Obstacle::NotMade => self.tester.target.spec(Place::NewInput).is_some(),
            Obstacle::Illegal | Obstacle::ReferenceTooSlow => self.coverage.tried() == 0,
        };
        if is_broken && self.coverage.new == 0 && self.coverage.count_skipped() >= skipped {
            bail!("no new input could be tried; {first}");
        }
        Ok(())
    }

    /// Tries one input outside the account. Nothing stops it early.
    pub fn try_alone(&mut self, pick: Pick) -> Result<Tried> {
        let (tried, _) = self.try_pick(pick, &|| false)?;
        self.tell(pick, &tried);
        Ok(tried)
    }

    /// A run is stopped as soon as an earlier one shows that it will probably not count.
    fn run_ahead(&self, batch: &[Pick]) -> Vec<Report> {
        // Each input says from which size on it makes the later ones useless. One above any size means none.
        let stops_from: Vec<AtomicU64> = batch.iter().map(|_| AtomicU64::new(u64::MAX)).collect();
        let numbered: Vec<(usize, Pick)> = batch.iter().copied().enumerate().collect();
        pool::map(self.tester.target.jobs(), &numbered, |&(index, pick)| {
            let size = u64::from(pick.attempt.size);
            let is_useless = || stops_from[..index].iter().any(|from| size >= from.load(Ordering::Relaxed));
            let report = self.try_pick(pick, &|| self.is_over() || is_useless());
            let from = match &report {
                Ok((Tried::Failed(failure), _)) if !failure.run.is_doubtful && failure.doubts.is_empty() => 0,
                Ok((tried, _)) if rules_out_its_size(pick, tried) => size,
                Ok(_) => u64::MAX,
                Err(_) => 0,
            };
            stops_from[index].store(from, Ordering::Relaxed);
            report
        })
    }

    fn read_in_order(&mut self, batch: &[Pick], reports: Vec<Report>) -> Result<Option<(Pick, Failure)>> {
        let (mut found, mut just_tried) = (None, Vec::new());
        for (&pick, report) in batch.iter().zip(reports) {
            let report = match report {
                _ if found.is_some() || self.is_too_large(pick) => Ok((Tried::Unwanted, None)),
                // It was stopped for an input that did not count after all, or a busy machine may have failed it.
                Ok((Tried::Cancelled, _)) => self.try_pick(pick, &|| self.is_over()),
                Ok((Tried::Failed(failure), _)) if failure.run.is_doubtful => {
                    self.try_pick(pick, &|| self.is_over())
                }
                report => report,
            };
            let (tried, hash) = match report {
                Err(_) if self.is_over() && self.coverage.tried() > 0 => (Tried::Cancelled, None),
                report => report.with_context(|| self.describe(pick))?,
            };
            self.tell(pick, &tried);
            if rules_out_its_size(pick, &tried) {
                self.too_large = Some(pick.attempt.size);
            }
            match tried {
                Tried::Passed { tokens, run } => {
                    self.count_tried(pick, tokens, &run);
                    self.slow_inputs[pick.source] = 0;
                    just_tried.extend(hash);
                }
                Tried::Failed(failure) => {
                    self.count_tried(pick, count_tokens(&failure.input), &failure.run);
                    if failure.doubts.is_empty() {
                        found = Some((pick, failure));
                    } else {
                        just_tried.extend(hash);
                        self.keep_if_surer(pick, failure);
                    }
                }
                Tried::Blocked(obstacle, cause) => {
                    self.slow_inputs[pick.source] += usize::from(obstacle == Obstacle::ReferenceTooSlow);
                    let first = format!("{}: {cause}", self.describe(pick));
                    self.coverage.skipped.entry(obstacle).or_insert((0, first)).0 += 1;
                }
                Tried::Unwanted | Tried::Cancelled => {}
            }
        }
        self.tried.extend(just_tried);
        Ok(found)
    }

    fn is_over(&self) -> bool {
        self.tester.has_used(if self.undecided.is_some() { SHARE_FOR_PROOF } else { 1.0 })
    }

    /// Of two failures with as many doubts, the earlier one stays, since it is smaller or closer to the samples.
    fn keep_if_surer(&mut self, pick: Pick, failure: Failure) {
        let more_inputs = if self.can_prove_new_inputs(&failure) { INPUTS_FOR_PROOF } else { 0 };
        if self.sources[pick.source].kind() != Kind::Tests {
            self.attempts_left = self.attempts_left.min(more_inputs);
        }
        if self.undecided.as_ref().is_none_or(|(_, known)| failure.doubts.len() < known.doubts.len()) {
            self.undecided = Some((pick, failure));
        }
    }

    /// Some doubts of a draft hold for every new input. Then only a validator or a generator can still give a proof.
    fn can_prove_new_inputs(&self, failure: &Failure) -> bool {
        let is_blocked =
            self.tester.draft.is_some_and(|draft| draft.doubts.iter().any(|doubt| doubt.blocks_proof()));
        let has_generator = self.sources.iter().any(|source| source.kind() == Kind::Generator);
        !is_blocked || has_generator || !failure.may_be_illegal()
    }

    fn is_too_large(&self, pick: Pick) -> bool {
        if self.sources[pick.source].kind().has_sizes() {
            self.too_large.is_some_and(|size| pick.attempt.size >= size)
        } else {
            self.slow_inputs[pick.source] >= MOST_SLOW_INPUTS
        }
    }

    fn try_pick(&self, pick: Pick, is_cancelled: IsCancelled) -> Report {
        if self.is_too_large(pick) {
            return Ok((Tried::Unwanted, None));
        }
        if is_cancelled() {
            return Ok((Tried::Cancelled, None));
        }
        let source = &self.sources[pick.source];
        let is_guessed = source.trust() == Trust::Guessed;
        let input = match source.make(pick.attempt, is_cancelled) {
            Err(_) if is_cancelled() => return Ok((Tried::Cancelled, None)),
            Err(error) if is_guessed => {
                return Ok((Tried::Blocked(Obstacle::NotMade, format!("{error:#}")), None));
            }
            made => made?,
        };
        let hash = is_guessed.then(|| hash_of_bytes(&input));
        if input.len() >= self.shorter_than || hash.is_some_and(|hash| self.tried.contains(&hash)) {
            return Ok((Tried::Unwanted, None));
        }
        match self.tester.try_input(self.place(pick), source.trust(), &input, is_cancelled)? {
            Tried::Blocked(Obstacle::Illegal, reason) if !is_guessed => bail!("{reason}"),
            tried => Ok((tried, hash)),
        }
    }

    fn tell(&mut self, pick: Pick, tried: &Tried) {
        let effect = match tried {
            Tried::Passed { run, .. } => Effect::Passed(run),
            Tried::Failed(failure) => Effect::Failed(&failure.run),
            Tried::Blocked(..) | Tried::Unwanted | Tried::Cancelled => Effect::Skipped,
        };
        self.sources[pick.source].hear(pick.attempt, effect);
    }

    fn count_tried(&mut self, pick: Pick, tokens: usize, run: &TestRun) {
        let kind = self.sources[pick.source].kind();
        *self.coverage.sources.entry(kind.name()).or_default() += 1;
        if kind != Kind::Tests {
            self.coverage.new += 1;
            if self.tester.target.answers(self.place(pick)) == Answers::Missing {
                self.coverage.unchecked += 1;
            }
        }
        self.coverage.largest = self.coverage.largest.max(tokens);
        if let Some(outcome) = &run.outcome
            && self.coverage.slowest.as_ref().is_none_or(|(cpu, _)| outcome.cpu > *cpu)
        {
            self.coverage.slowest = Some((outcome.cpu, self.describe(pick)));
        }
    }
}

fn rules_out_its_size(pick: Pick, tried: &Tried) -> bool {
    matches!(tried, Tried::Blocked(Obstacle::ReferenceTooSlow, _)) && pick.attempt.size > TINY
}
