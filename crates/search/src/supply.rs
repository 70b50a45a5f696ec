//! Decides which source gives the next inputs, and which inputs get a second run with checks.
//!
//! Each source has a share of the work. Work is counted from the lengths of the inputs and not from the clock, so the
//! order is the same on every machine.

use std::collections::VecDeque;
use std::time::Duration;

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

/// The work of a tiny input, and how many bytes add one to that.
const TINY_WORK: u64 = 10;
const BYTES_PER_WORK: u64 = 3000;
/// A large input is taken to be this long until some have been seen.
const LARGE_BYTES: usize = 1_000_000;
/// A run with checks takes about this many times as long as the usual runs.
const CHECKS_FACTOR: u64 = 3;
/// A run with checks that did not finish has probably used all the time that it got.
const UNFINISHED_WORK: u64 = 3000;

/// An attempt, with the index of its source.
#[derive(Clone, Copy)]
pub struct Pick {
    pub source: usize,
    pub attempt: Attempt,
    pub run: Run,
}

/// What became of a pick, as far as the shares are concerned.
pub struct Spent {
    /// This is `None` if no program was run.
    pub bytes: Option<usize>,
    pub time: Duration,
    pub has_passed: bool,
}

/// Which lanes may give an input.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Of(Kind),
    /// The runs with checks on small inputs.
    Checks,
    Small,
    Large,
    All,
}

/// A source, or a queue of inputs that have passed and wait for their run with checks.
struct Lane {
    kind: Kind,
    waiting: Option<VecDeque<Pick>>,
    needs_a_build: bool,
    work: u64,
    finished: u64,
    running: u64,
}

pub struct Supply {
    /// The first lanes are those of the sources, in their order.
    lanes: Vec<Lane>,
    /// Who has the first turns, and for how many inputs.
    opening: VecDeque<(Turn, usize)>,
    /// These come before anything else.
    ordered: VecDeque<Pick>,
    /// Who has the turns after the opening.
    turn: Turn,
    inputs_left: usize,
    taken: usize,
    /// How much of the time had passed when the latest batch was asked for.
    used_share: f64,
    time_on_small: Duration,
    time_on_large: Duration,
    are_checks_wanted: bool,
}

impl Supply {
    /// The problem's tests come first, then a few small inputs, and then the limits.
    pub fn new(sources: &[Box<dyn Source + '_>], most_inputs: usize, has_checks: bool) -> Supply {
        let mut lanes: Vec<Lane> =
            sources.iter().map(|source| Lane::new(source.kind(), None, source.needs_a_build())).collect();
        lanes.extend([Kind::Spec, Kind::Limits].map(|kind| Lane::new(kind, Some(VecDeque::new()), true)));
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
        Supply {
            lanes,
            opening: opening.into(),
            ordered: VecDeque::new(),
            turn: Turn::All,
            inputs_left: most_inputs,
            taken: 0,
            used_share: 0.0,
            time_on_small: Duration::ZERO,
            time_on_large: Duration::ZERO,
            are_checks_wanted: has_checks,
        }
    }

    /// Allows at most this many more inputs, beside those of `put_first`.
    pub fn limit(&mut self, inputs: usize) {
        self.inputs_left = self.inputs_left.min(inputs);
    }

    pub fn put_first(&mut self, picks: impl Iterator<Item = Pick>) {
        self.ordered.extend(picks);
    }

    pub fn end_checks(&mut self) {
        self.are_checks_wanted = false;
    }

    /// Leaves only the sources of small inputs that need no more compiling.
    pub fn keep_to_small_inputs(&mut self) {
        self.opening.retain(|&(turn, _)| turn == Turn::Of(Kind::Cautious));
        self.turn = Turn::Small;
    }

    /// Counted work is far from the real time if a program starts slowly, or is very slow on large inputs. Then the
    /// side that has had under a quarter of the time gets the next batch.
    fn neglected(&self) -> Option<Turn> {
        if self.time_on_large * 3 < self.time_on_small {
            Some(Turn::Large)
        } else {
            (self.time_on_small * 3 < self.time_on_large).then_some(Turn::Small)
        }
    }

    /// Gives no picks when the supply has ended.
    pub fn next_batch(&mut self, sources: &mut [Box<dyn Source + '_>], used_share: f64) -> Vec<Pick> {
        self.used_share = used_share;
        if used_share >= SHARE_FOR_OPENING {
            self.opening.retain(|&(turn, _)| matches!(turn, Turn::Of(Kind::Tests | Kind::Limits)));
        }
        if !self.ordered.is_empty() {
            return self.ordered.drain(..self.ordered.len().min(SMALLEST_BATCH)).collect();
        }
        if self.turn == Turn::All
            && self.inputs_left > 0
            && let Some(source) = sources.iter().position(|source| source.is_urgent())
            && let Some(attempt) = sources[source].next_attempt()
        {
            let urgent = Pick { source, attempt, run: Run::Alone };
            return [vec![urgent], self.take(sources, Turn::Small, SMALLEST_BATCH)].concat();
        }
        while let Some((turn, inputs)) = self.opening.pop_front() {
            let batch = self.take(sources, turn, inputs.min(SMALLEST_BATCH));
            if !batch.is_empty() {
                self.opening.push_front((turn, inputs - batch.len()));
                return batch;
            }
        }
        let has_had_checks = self.lanes.iter().any(|lane| lane.waiting.is_some() && lane.finished > 0);
        if used_share >= SHARE_BEFORE_MORE_BUILDS && !has_had_checks {
            let checks = self.take(sources, Turn::Checks, 4);
            if !checks.is_empty() {
                return checks;
            }
        }
        let usual = (self.taken / 3).clamp(SMALLEST_BATCH, LARGEST_BATCH);
        let batch =
            match self.neglected().filter(|_| used_share >= SHARE_BEFORE_BALANCING && self.turn == Turn::All)
            {
                Some(Turn::Large) => self.take(sources, Turn::Large, 4),
                Some(turn) => self.take(sources, turn, usual),
                None => Vec::new(),
            };
        if batch.is_empty() { self.take(sources, self.turn, usual) } else { batch }
    }

    /// Large inputs start first, so that the small ones keep the other workers busy meanwhile.
    fn take(&mut self, sources: &mut [Box<dyn Source + '_>], turn: Turn, inputs: usize) -> Vec<Pick> {
        let mut open: Vec<usize> = (0..self.lanes.len()).filter(|&lane| self.may_give(lane, turn)).collect();
        let (mut large, mut small, mut counted) = (Vec::new(), Vec::new(), 0);
        while counted < inputs && self.inputs_left > 0 && large.len() < inputs {
            let Some(&index) = open.iter().min_by_key(|&&lane| self.lanes[lane].next_end()) else { break };
            let lane = &mut self.lanes[index];
            let pick = match &mut lane.waiting {
                Some(waiting) => waiting.pop_front(),
                None => sources[index].next_attempt().map(|attempt| {
                    let run = if lane.kind == Kind::Slow { Run::Alone } else { Run::Compared };
                    Pick { source: index, attempt, run }
                }),
            };
            let Some(pick) = pick else {
                open.retain(|&other| other != index);
                continue;
            };
            lane.running += 1;
            if lane.is_large() { &mut large } else { &mut small }.push(pick);
            // What the search for slowness picks may follow the clock, so it must not move the end of a batch.
            if lane.kind != Kind::Slow {
                counted += 1;
                self.inputs_left -= 1;
            }
        }
        self.taken += counted;
        [large, small].concat()
    }

    fn may_give(&self, index: usize, turn: Turn) -> bool {
        let lane = &self.lanes[index];
        let is_check = lane.waiting.is_some();
        if is_check && !self.are_checks_wanted {
            return false;
        }
        // A short list of inputs still gets its checks, once nothing else is left.
        let are_others_left =
            self.lanes.iter().any(|other| other.waiting.is_none() && other.kind.is_endless());
        let is_early = self.taken < INPUTS_BEFORE_MORE_BUILDS && self.used_share < SHARE_BEFORE_MORE_BUILDS;
        if lane.needs_a_build && (self.turn != Turn::All || is_early && are_others_left) {
            return false;
        }
        match turn {
            Turn::Of(kind) => lane.kind == kind && !lane.needs_a_build,
            Turn::Small => {
                !lane.is_large() && lane.kind != Kind::Tests && (!is_check || self.opening.is_empty())
            }
            Turn::Checks => is_check && !lane.is_large(),
            Turn::Large => lane.is_large(),
            Turn::All => true,
        }
    }

    /// Must be called for each pick, in the order of its batch.
    pub fn charge(&mut self, pick: Pick, spent: Spent) {
        let kind = self.lanes[pick.source].kind;
        let is_limit = kind == Kind::Limits;
        let checks = self.lanes.len() - if is_limit { 1 } else { 2 };
        let lane = &mut self.lanes[if pick.run == Run::Checked { checks } else { pick.source }];
        lane.running = lane.running.saturating_sub(1);
        lane.finished += 1;
        lane.work += spent.bytes.map_or(1, |bytes| lane.work_of(bytes));
        if pick.run == Run::Checked && spent.bytes.is_some() && !spent.has_passed {
            lane.work += UNFINISHED_WORK;
        }
        *if lane.is_large() { &mut self.time_on_large } else { &mut self.time_on_small } += spent.time;
        let is_worth_checks = spent.has_passed && pick.run == Run::Compared && kind != Kind::Attacks;
        if let Some(waiting) = &mut self.lanes[checks].waiting
            && is_worth_checks
            && self.are_checks_wanted
        {
            waiting.push_back(Pick { run: Run::Checked, ..pick });
        }
    }
}

impl Lane {
    fn new(kind: Kind, waiting: Option<VecDeque<Pick>>, needs_a_build: bool) -> Lane {
        Lane { kind, waiting, needs_a_build, work: 0, finished: 0, running: 0 }
    }

    fn is_large(&self) -> bool {
        matches!(self.kind, Kind::Limits | Kind::Attacks | Kind::Slow | Kind::Commands)
    }

    fn share(&self) -> u64 {
        match self.kind {
            _ if self.waiting.is_some() => 12,
            Kind::Slow => 8,
            Kind::Attacks => 15,
            Kind::Generator => 45,
            _ => 25,
        }
    }

    fn work_of(&self, bytes: usize) -> u64 {
        let start = match self.kind {
            // A package's generators mostly make large tests.
            Kind::Commands => 100 * TINY_WORK,
            // Even a short input at the limits may ask for much computing.
            Kind::Generator | Kind::Limits | Kind::Slow => 4 * TINY_WORK,
            Kind::Mutants => 2 * TINY_WORK,
            _ => TINY_WORK,
        };
        (start + bytes as u64 / BYTES_PER_WORK) * if self.waiting.is_some() { CHECKS_FACTOR } else { 1 }
    }

    /// The lane whose next input would end first has the turn, if each works at the speed of its share.
    fn next_end(&self) -> u64 {
        let expected =
            self.work_of(if self.is_large() && self.kind != Kind::Commands { LARGE_BYTES } else { 0 });
        let usual = (self.work + expected) / (self.finished + 1);
        (self.work + (self.running + 1) * usual) * 1000 / self.share()
    }
}
