//! Tries many inputs side by side, and keeps the account of them.
//!
//! Workers only run ahead. Results are then read in order, and what counts is decided only from the results before
//! it, so nothing depends on `--jobs` or on which run ends first.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use olymp_judge::{TestRun, pool};

use crate::coverage::{Coverage, Obstacle};
use crate::finding::{Failure, Showing};
use crate::patience::{ReferenceRun, SizeClass};
use crate::request::Budget;
use crate::source::{Effect, Kind, Source, Trust, place_of};
use crate::supply::{Pick, Spent, Supply};
use crate::target::{Answers, IsCancelled, Place, Start};
use crate::tokens::{count_tokens, hash_of_bytes};
use crate::trying::{Run, Settings, Tester, Tried};

/// When this many new inputs have been skipped and none was tried, something is broken.
const HOPELESS: usize = 200;
/// Once a failure is in reserve, the search for a better one ends at this share of the time, so that the rest is left
/// for shrinking.
const SHARE_FOR_PROOF: f64 = 0.8;
/// It also ends after this many more inputs, so that a long `--duration` does not keep the user from what is known.
const INPUTS_FOR_PROOF: usize = 10_000;
/// After a failure on a large input, this many small ones are still tried.
pub const SMALL_INPUTS_AFTER_LARGE: usize = 300;

/// An input that could not be made counts as the work of one with this many values at most, and bytes for each.
const LARGE_SIZE: u32 = 200_000;
const BYTES_PER_VALUE: usize = 10;

pub struct Sweeper<'a> {
    pub tester: &'a Tester<'a>,
    pub sources: Vec<Box<dyn Source + 'a>>,
    pub supply: Supply,
    pub coverage: Coverage,
    /// This is the best of the failures that did not end the search, because they have a doubt or do not show plainly.
    pub reserve: Option<(Pick, Failure)>,
    /// Only inputs with fewer bytes than this are run.
    pub shorter_than: usize,
    /// The sweep ends at this share of the time.
    pub last_share: f64,
    /// Holds the hashes of olymp's own inputs that were tried, since small ones come up again and again.
    tried: HashSet<(u64, Run)>,
}

/// This is what became of an attempt.
struct Report {
    tried: Tried,
    /// This is the hash of its input, if that is worth remembering.
    hash: Option<u64>,
    /// This is the length of its input, if programs were run on it.
    bytes: Option<usize>,
    time: Duration,
}

impl Report {
    fn without_runs(tried: Tried) -> Report {
        Report { tried, hash: None, bytes: None, time: Duration::ZERO }
    }
}

impl<'a> Sweeper<'a> {
    pub fn new(tester: &'a Tester<'a>, sources: Vec<Box<dyn Source + 'a>>) -> Sweeper<'a> {
        let most_inputs = match tester.budget {
            Budget::Time(_) => usize::MAX,
            Budget::Count { inputs, .. } => inputs,
        };
        Sweeper {
            tester,
            supply: Supply::new(&sources, most_inputs, tester.target.has_checks()),
            sources,
            coverage: Coverage::default(),
            reserve: None,
            shorter_than: usize::MAX,
            last_share: 1.0,
            tried: HashSet::new(),
        }
    }

    pub fn settings(&self, pick: Pick) -> Settings {
        let source = &*self.sources[pick.source];
        let (kind, place) = (source.kind(), place_of(source, pick.attempt));
        let size_class = if kind.has_sizes() {
            SizeClass::Size(pick.attempt.size)
        } else {
            SizeClass::OfSource(pick.source)
        };
        let start = if matches!(kind, Kind::Tests | Kind::Given) { Start::Cold } else { Start::Forked };
        Settings {
            place,
            trust: source.trust(),
            validation: self.tester.validation(place, source.spec()),
            size_class,
            run: pick.run,
            start,
            may_overrun: self.last_share == 1.0 && self.shorter_than == usize::MAX,
        }
    }

    pub fn describe(&self, pick: Pick) -> String {
        self.sources[pick.source].describe(pick.attempt)
    }

    /// Gives the first failure that has no doubt and shows plainly. The rest of its batch is dropped.
    pub fn first_plain_failure(&mut self) -> Result<Option<(Pick, Failure)>> {
        while !self.is_over() {
            let batch = self.supply.next_batch(&mut self.sources, self.tester.used_share());
            let Some(&first) = batch.first() else { break };
            let progress = format!("{} inputs tried; {}", self.coverage.tried(), self.describe(first));
            self.tester.target.show_progress(&progress);
            let reports = self.run_ahead(&batch);
            if let Some(found) = self.read_in_order(&batch, reports)? {
                return Ok(Some(found));
            }
            if self.reserve.is_none() {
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
            Obstacle::Illegal => self.coverage.tried() == 0,
        };
        if is_broken && self.coverage.new == 0 && self.coverage.count_skipped() >= skipped {
            bail!("no new input could be tried; {first}");
        }
        Ok(())
    }

    /// A run is stopped as soon as an earlier one shows that it will probably not count.
    fn run_ahead(&self, batch: &[Pick]) -> Vec<Result<Report>> {
        let first_failed = AtomicUsize::new(usize::MAX);
        let numbered: Vec<(usize, Pick)> = batch.iter().copied().enumerate().collect();
        pool::map(self.tester.target.jobs(), &numbered, |&(index, pick)| {
            let is_useless = || first_failed.load(Ordering::Relaxed) < index;
            let report = self.try_pick(pick, &|| self.is_over() || is_useless());
            let ends_the_search = match &report {
                Ok(Report { tried: Tried::Failed(failure), .. }) => failure.is_plain_proof(),
                other => other.is_err(),
            };
            if ends_the_search {
                first_failed.fetch_min(index, Ordering::Relaxed);
            }
            report
        })
    }

    fn read_in_order(
        &mut self,
        batch: &[Pick],
        reports: Vec<Result<Report>>,
    ) -> Result<Option<(Pick, Failure)>> {
        let (mut found, mut just_tried) = (None, Vec::new());
        for (&pick, report) in batch.iter().zip(reports) {
            let report = match report {
                _ if found.is_some() => Ok(Report::without_runs(Tried::Unwanted)),
                // It was stopped for an input that did not count after all.
                Ok(Report { tried: Tried::Cancelled, .. }) => self.try_pick(pick, &|| self.is_over()),
                report => report,
            };
            let Report { tried, hash, bytes, time } = match report.and_then(|own| self.confirm(pick, own)) {
                Err(_) if self.is_over() && self.coverage.tried() > 0 => {
                    Report::without_runs(Tried::Cancelled)
                }
                report => report.with_context(|| self.describe(pick))?,
            };
            self.tell(pick, &tried);
            self.supply
                .charge(pick, Spent { bytes, time, has_passed: matches!(tried, Tried::Passed { .. }) });
            match tried {
                Tried::Passed { tokens, run, reference_run } => {
                    self.count_tried(pick, tokens, &run);
                    self.count_reference_run(pick, reference_run);
                    just_tried.extend(hash.map(|hash| (hash, pick.run)));
                }
                Tried::Failed(failure) => {
                    self.count_tried(pick, count_tokens(&failure.input), &failure.run);
                    if failure.is_plain_proof() {
                        found = Some((pick, *failure));
                    } else {
                        just_tried.extend(hash.map(|hash| (hash, pick.run)));
                        self.keep_if_better(pick, *failure);
                    }
                }
                Tried::Blocked(obstacle, cause) => {
                    let first = format!("{}: {cause}", self.describe(pick));
                    self.coverage.skipped.entry(obstacle).or_insert((0, first)).0 += 1;
                }
                Tried::Unwanted | Tried::Cancelled => {}
            }
        }
        self.tried.extend(just_tried);
        Ok(found)
    }

    /// A failure that matters is run again, cold and with nothing beside it, unless it needs neither.
    fn confirm(&self, pick: Pick, report: Report) -> Result<Report> {
        let Tried::Failed(failure) = &report.tried else { return Ok(report) };
        let is_sure = failure.start == Start::Cold && failure.showing != Showing::NearTheLimit;
        if is_sure || !(failure.is_plain_proof() || self.is_better(failure)) {
            return Ok(report);
        }
        // The reference needs longer when it starts cold.
        if failure.answer.is_some() {
            self.tester.patience.renew();
        }
        let settings = Settings { start: Start::Cold, ..self.settings(pick) };
        let tried =
            self.tester.try_input(settings, &failure.input, &|| self.tester.target.is_interrupted())?;
        Ok(Report { tried, ..report })
    }

    fn is_over(&self) -> bool {
        self.tester.has_used(self.last_share)
    }

    /// Of two failures that are as good, the earlier one stays, since it is smaller or closer to the samples.
    fn is_better(&self, failure: &Failure) -> bool {
        let rank = |own: &Failure| (own.doubts.len(), own.showing, own.is_large());
        self.reserve.as_ref().is_none_or(|(_, known)| rank(failure) < rank(known))
    }

    fn keep_if_better(&mut self, pick: Pick, failure: Failure) {
        self.last_share = self.last_share.min(SHARE_FOR_PROOF);
        if self.sources[pick.source].kind() != Kind::Tests {
            self.supply.limit(INPUTS_FOR_PROOF);
            if !self.can_prove_new_inputs(&failure) {
                self.supply.keep_to_small_inputs();
                self.supply.limit(if failure.is_large() { SMALL_INPUTS_AFTER_LARGE } else { 0 });
            }
        }
        if failure.doubts.is_empty() && failure.showing == Showing::OnlyWithChecks && !failure.is_large() {
            self.supply.end_checks();
        }
        if self.is_better(&failure) {
            self.reserve = Some((pick, failure));
        }
    }

    /// Some doubts of a draft hold for every new input. Then only a validator or a generator can still give a proof.
    fn can_prove_new_inputs(&self, failure: &Failure) -> bool {
        let is_blocked =
            self.tester.draft.is_some_and(|draft| draft.doubts.iter().any(|doubt| doubt.blocks_proof()));
        let has_generator = self.sources.iter().any(|source| source.kind() == Kind::Generator);
        !is_blocked || has_generator || !failure.may_be_illegal()
    }

    fn try_pick(&self, pick: Pick, is_cancelled: IsCancelled) -> Result<Report> {
        if is_cancelled() {
            return Ok(Report::without_runs(Tried::Cancelled));
        }
        let (source, start) = (&self.sources[pick.source], self.tester.target.now());
        let is_guessed = source.trust() == Trust::Guessed;
        let is_late = || source.kind().has_sizes() && self.tester.is_late_to_make(start);
        let input = match source.make(pick.attempt, &|| is_cancelled() || is_late()) {
            Err(_) if is_cancelled() => return Ok(Report::without_runs(Tried::Cancelled)),
            Err(error) if is_guessed => {
                let tried = match source.kind() {
                    // These sources only add to the spec's inputs, so the user need not hear of their misses.
                    Kind::Attacks | Kind::Slow => Tried::Unwanted,
                    _ => Tried::Blocked(Obstacle::NotMade, format!("{error:#}")),
                };
                let bytes = Some(pick.attempt.size.min(LARGE_SIZE) as usize * BYTES_PER_VALUE);
                return Ok(Report { tried, hash: None, bytes, time: self.tester.since(start) });
            }
            made => made?,
        };
        let hash = is_guessed.then(|| hash_of_bytes(&input));
        let is_known = hash.is_some_and(|hash| self.tried.contains(&(hash, pick.run)));
        if is_known || input.len() >= self.shorter_than {
            let bytes = (input.len() >= 1000).then_some(input.len() / 4);
            return Ok(Report { tried: Tried::Unwanted, hash: None, bytes, time: self.tester.since(start) });
        }
        match self.tester.try_input(self.settings(pick), &input, is_cancelled)? {
            Tried::Blocked(Obstacle::Illegal, reason) if !is_guessed => bail!("{reason}"),
            tried => Ok(Report { tried, hash, bytes: Some(input.len()), time: self.tester.since(start) }),
        }
    }

    fn tell(&mut self, pick: Pick, tried: &Tried) {
        let effect = match tried {
            _ if pick.run == Run::Checked => return,
            Tried::Passed { run, .. } => Effect::Passed(run),
            Tried::Failed(_) => Effect::Failed,
            Tried::Unwanted => Effect::Unneeded,
            Tried::Blocked(..) | Tried::Cancelled => Effect::Skipped,
        };
        self.sources[pick.source].hear(pick.attempt, effect);
    }

    fn count_tried(&mut self, pick: Pick, tokens: usize, run: &TestRun) {
        if pick.run == Run::Checked {
            self.coverage.with_checks += 1;
            return;
        }
        let kind = self.sources[pick.source].kind();
        *self.coverage.sources.entry(kind.name()).or_default() += 1;
        if kind != Kind::Tests {
            self.coverage.new += 1;
            if self.tester.target.answers(self.settings(pick).place) == Answers::Missing {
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

    fn count_reference_run(&mut self, pick: Pick, reference_run: ReferenceRun) {
        if matches!(self.tester.budget, Budget::Count { .. }) {
            self.tester.patience.note(self.settings(pick).size_class, reference_run);
        }
        if matches!(reference_run, ReferenceRun::TooSlow | ReferenceRun::Spared) {
            self.coverage.unanswered += 1;
        }
    }
}
