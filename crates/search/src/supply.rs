//! Decides which source gives the next inputs, and which inputs get a second run with checks.
//!
//! Each source has a lane with a share of the work, and so do the runs with checks. The lane that is furthest behind
//! its share gives the next input.

use std::collections::VecDeque;
use std::time::Duration;

use crate::lane::{Lane, Scale};
use crate::source::{Attempt, Kind, Source};
use crate::trying::Run;

/// A batch is a third of all inputs so far, within these bounds. None of this depends on `--jobs`.
const SMALLEST_BATCH: usize = 16;
const LARGEST_BATCH: usize = 128;
/// Most bugs show within this many inputs. Only then is it worth compiling the checked and the traced build.
const INPUTS_BEFORE_MORE_BUILDS: usize = 150;

/// The clock has a say only after these shares of the time. A program that is slow on each input would otherwise never
/// get its checks, never get past the opening, or get only small inputs or only large ones.
const SHARE_BEFORE_MORE_BUILDS: f64 = 0.3;
const SHARE_FOR_OPENING: f64 = 0.4;
const SHARE_BEFORE_BALANCING: f64 = 0.5;

/// The clock asks for this many runs with checks, or this many large inputs, at a time.
const SLOW_BATCH: usize = 4;

/// This is an attempt, with the index of its source.
#[derive(Clone, Copy)]
pub struct Pick {
    pub source: usize,
    pub attempt: Attempt,
    pub run: Run,
}

/// This is what became of a pick, as far as the shares are concerned.
pub struct Spent {
    /// This is `None` if no program was run.
    pub bytes: Option<usize>,
    pub time: Duration,
    pub has_passed: bool,
}

/// Says which lanes may give an input.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Of(Kind),
    /// Only small inputs may come, and only for their runs with checks.
    Checks,
    Small,
    Large,
    All,
}

#[derive(Clone, Copy, PartialEq)]
enum LaneId {
    /// This is the lane of the source with this index.
    Source(usize),
    Checks(Scale),
}

struct SourceLane {
    lane: Lane,
    kind: Kind,
    needs_a_build: bool,
}

struct ChecksLane {
    lane: Lane,
    /// These inputs have passed, and wait for their run with checks.
    waiting: VecDeque<Pick>,
}

type Sources<'a> = [Box<dyn Source + 'a>];

pub struct Supply {
    sources: Vec<SourceLane>,
    small_checks: ChecksLane,
    large_checks: ChecksLane,
    /// This says who has the first turns, and for how many inputs.
    opening: VecDeque<(Turn, usize)>,
    /// These come before anything else.
    first_picks: VecDeque<Pick>,
    is_kept_to_small_inputs: bool,
    are_checks_wanted: bool,
    inputs_left: usize,
    taken: usize,
    /// This share of the time had passed when the latest batch was asked for.
    used_share: f64,
    time_on_small: Duration,
    time_on_large: Duration,
}

impl Supply {
    /// The problem's tests come first, then a few small inputs, and then the limits.
    pub fn new(sources: &Sources, most_inputs: usize, has_checks: bool) -> Supply {
        let mut lanes = Vec::new();
        for source in sources {
            let kind = source.kind();
            lanes.push(SourceLane {
                lane: Lane::of_source(kind),
                kind,
                needs_a_build: source.needs_a_build(),
            });
        }
        // Inputs that stay close to the samples are the likeliest to be legal.
        let has_cautious = lanes.iter().any(|lane| lane.kind == Kind::Cautious);
        let opening = [
            (Turn::Of(Kind::Tests), usize::MAX),
            (if has_cautious { Turn::Of(Kind::Cautious) } else { Turn::Small }, 16),
            (Turn::Of(Kind::Limits), 5),
            (Turn::Small, 8),
            (Turn::Of(Kind::Slow), 32),
            (Turn::Of(Kind::Limits), 3),
            (Turn::Of(Kind::Cautious), 184),
            (Turn::Small, 8),
            (Turn::Of(Kind::Attacks), 2),
        ];
        let checks = |scale| ChecksLane { lane: Lane::of_checks(scale), waiting: VecDeque::new() };
        Supply {
            sources: lanes,
            small_checks: checks(Scale::Small),
            large_checks: checks(Scale::Large),
            opening: opening.into(),
            first_picks: VecDeque::new(),
            is_kept_to_small_inputs: false,
            are_checks_wanted: has_checks,
            inputs_left: most_inputs,
            taken: 0,
            used_share: 0.0,
            time_on_small: Duration::ZERO,
            time_on_large: Duration::ZERO,
        }
    }

    /// Allows at most this many more inputs, beside those of `put_first`.
    pub fn limit(&mut self, inputs: usize) {
        self.inputs_left = self.inputs_left.min(inputs);
    }

    pub fn put_first(&mut self, picks: Vec<Pick>) {
        self.first_picks.extend(picks);
    }

    pub fn end_checks(&mut self) {
        self.are_checks_wanted = false;
    }

    /// Leaves only the sources of small inputs that need no more compiling.
    pub fn keep_to_small_inputs(&mut self) {
        self.opening.retain(|&(turn, _)| turn == Turn::Of(Kind::Cautious));
        self.is_kept_to_small_inputs = true;
    }

    /// Gives no picks when the supply has ended.
    pub fn next_batch(&mut self, sources: &mut Sources, used_share: f64) -> Vec<Pick> {
        self.used_share = used_share;
        if used_share >= SHARE_FOR_OPENING {
            self.opening.retain(|&(turn, _)| matches!(turn, Turn::Of(Kind::Tests | Kind::Limits)));
        }
        if !self.first_picks.is_empty() {
            return self.first_picks.drain(..self.first_picks.len().min(SMALLEST_BATCH)).collect();
        }
        let turn = if self.is_kept_to_small_inputs { Turn::Small } else { Turn::All };
        self.urgent_batch(sources)
            .or_else(|| self.opening_batch(sources))
            .or_else(|| self.overdue_checks(sources))
            .or_else(|| self.balancing_batch(sources))
            .or_else(|| self.take(sources, turn, self.usual_batch_size()))
            .unwrap_or_default()
    }

    fn usual_batch_size(&self) -> usize {
        (self.taken / 3).clamp(SMALLEST_BATCH, LARGEST_BATCH)
    }

    fn urgent_batch(&mut self, sources: &mut Sources) -> Option<Vec<Pick>> {
        if self.is_kept_to_small_inputs || self.inputs_left == 0 {
            return None;
        }
        let source = sources.iter().position(|source| source.is_urgent())?;
        let mut batch = vec![Pick { source, attempt: sources[source].next_attempt()?, run: Run::Alone }];
        batch.extend(self.take(sources, Turn::Small, SMALLEST_BATCH).unwrap_or_default());
        Some(batch)
    }

    fn opening_batch(&mut self, sources: &mut Sources) -> Option<Vec<Pick>> {
        while let Some((turn, inputs)) = self.opening.pop_front() {
            if let Some(batch) = self.take(sources, turn, inputs.min(SMALLEST_BATCH)) {
                self.opening.push_front((turn, inputs - batch.len()));
                return Some(batch);
            }
        }
        None
    }

    fn overdue_checks(&mut self, sources: &mut Sources) -> Option<Vec<Pick>> {
        let has_had_checks =
            self.small_checks.lane.has_finished_any() || self.large_checks.lane.has_finished_any();
        if has_had_checks || self.used_share < SHARE_BEFORE_MORE_BUILDS {
            return None;
        }
        self.take(sources, Turn::Checks, SLOW_BATCH)
    }

    /// Counted work is far from the real time if a program starts slowly, or is very slow on large inputs. Then the
    /// inputs that have had under a quarter of the time get the next batch.
    fn balancing_batch(&mut self, sources: &mut Sources) -> Option<Vec<Pick>> {
        if self.is_kept_to_small_inputs || self.used_share < SHARE_BEFORE_BALANCING {
            None
        } else if self.time_on_large * 3 < self.time_on_small {
            self.take(sources, Turn::Large, SLOW_BATCH)
        } else if self.time_on_small * 3 < self.time_on_large {
            self.take(sources, Turn::Small, self.usual_batch_size())
        } else {
            None
        }
    }

    /// Gives `None` if no lane has an input for this turn. Large inputs start first, so that the small ones keep the
    /// other workers busy meanwhile.
    fn take(&mut self, sources: &mut Sources, turn: Turn, inputs: usize) -> Option<Vec<Pick>> {
        let mut open = self.open_lanes(turn);
        let (mut large, mut small, mut counted) = (Vec::new(), Vec::new(), 0);
        while counted < inputs && self.inputs_left > 0 && large.len() < inputs {
            let Some(&id) = open.iter().min_by_key(|&&id| self.lane(id).next_end()) else { break };
            let Some(pick) = self.next_pick(sources, id) else {
                open.retain(|&other| other != id);
                continue;
            };
            let lane = self.lane(id);
            lane.start_input();
            match lane.scale {
                Scale::Large => large.push(pick),
                Scale::Small => small.push(pick),
            }
            // What the search for slowness picks may follow the clock, so it must not move the end of a batch.
            if self.sources[pick.source].kind != Kind::Slow {
                counted += 1;
                self.inputs_left -= 1;
            }
        }
        self.taken += counted;
        large.append(&mut small);
        (!large.is_empty()).then_some(large)
    }

    fn next_pick(&mut self, sources: &mut Sources, id: LaneId) -> Option<Pick> {
        match id {
            LaneId::Checks(scale) => self.checks(scale).waiting.pop_front(),
            LaneId::Source(source) => {
                let run = if self.sources[source].kind == Kind::Slow { Run::Alone } else { Run::Compared };
                Some(Pick { source, attempt: sources[source].next_attempt()?, run })
            }
        }
    }

    fn open_lanes(&self, turn: Turn) -> Vec<LaneId> {
        let (mut open, may_build) = (Vec::new(), self.may_build());
        for (index, source) in self.sources.iter().enumerate() {
            let has_turn = match turn {
                Turn::Of(kind) => source.kind == kind && !source.needs_a_build,
                Turn::Checks => false,
                Turn::Small => source.lane.scale == Scale::Small && source.kind != Kind::Tests,
                Turn::Large => source.lane.scale == Scale::Large,
                Turn::All => true,
            };
            if has_turn && (may_build || !source.needs_a_build) {
                open.push(LaneId::Source(index));
            }
        }
        if self.are_checks_wanted && may_build {
            match turn {
                Turn::Of(_) => {}
                Turn::Small if !self.opening.is_empty() => {}
                Turn::Small | Turn::Checks => open.push(LaneId::Checks(Scale::Small)),
                Turn::Large => open.push(LaneId::Checks(Scale::Large)),
                Turn::All => open.extend([LaneId::Checks(Scale::Small), LaneId::Checks(Scale::Large)]),
            }
        }
        open
    }

    /// Says whether it is time to compile the checked and the traced build. A short list of inputs need not wait.
    fn may_build(&self) -> bool {
        let is_early = self.taken < INPUTS_BEFORE_MORE_BUILDS && self.used_share < SHARE_BEFORE_MORE_BUILDS;
        let must_wait = is_early && self.sources.iter().any(|source| source.kind.is_endless());
        !must_wait && !self.is_kept_to_small_inputs
    }

    /// This must be called for each pick, in the order of its batch.
    pub fn charge(&mut self, pick: Pick, spent: Spent) {
        let kind = self.sources[pick.source].kind;
        let checks_scale = if kind == Kind::Limits { Scale::Large } else { Scale::Small };
        let is_check = pick.run == Run::Checked;
        let lane =
            self.lane(if is_check { LaneId::Checks(checks_scale) } else { LaneId::Source(pick.source) });
        lane.finish_input(spent.bytes);
        if is_check && spent.bytes.is_some() && !spent.has_passed {
            lane.add_unfinished_run();
        }
        match lane.scale {
            Scale::Large => self.time_on_large += spent.time,
            Scale::Small => self.time_on_small += spent.time,
        }
        if self.are_checks_wanted && spent.has_passed && pick.run == Run::Compared && kind != Kind::Attacks {
            self.checks(checks_scale).waiting.push_back(Pick { run: Run::Checked, ..pick });
        }
    }

    fn lane(&mut self, id: LaneId) -> &mut Lane {
        match id {
            LaneId::Source(index) => &mut self.sources[index].lane,
            LaneId::Checks(scale) => &mut self.checks(scale).lane,
        }
    }

    fn checks(&mut self, scale: Scale) -> &mut ChecksLane {
        match scale {
            Scale::Small => &mut self.small_checks,
            Scale::Large => &mut self.large_checks,
        }
    }
}
