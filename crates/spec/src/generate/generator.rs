//! The state of an input that is being written, and how a part of it is taken back and tried again.

use super::design::Design;
use super::look::{Context, Look};
use super::plan::{Plan, Role};
use super::recipe::Recipe;
use super::style::Pattern;
use super::tally::Tally;
use crate::eval::Values;
use crate::random::{Random, mixed};
use crate::tree::{BlockId, Spec, VariableId};

pub const MOST_BYTES: usize = 256 << 20;
/// This says how much work may be thrown away, on top of some times the most that was ever kept.
const MOST_WASTE: u64 = 400_000;

pub enum Stop<'a> {
    /// This condition failed, and other values may meet it.
    Unmet(&'a str),
    /// No other values will help. This holds the whole message.
    Hopeless(String),
}

pub type DrawResult<'a, T = ()> = Result<T, Stop<'a>>;

/// This says how often a part is tried: `least` times, and then up to `most` for as long as that is cheap.
#[derive(Clone, Copy)]
pub struct Tries {
    pub least: u32,
    pub most: u32,
}

const CHEAP_WORK: u64 = 1500;

/// These are the values of a variable in one list, or in the rows of one `repeat`.
#[derive(Default)]
pub struct Series {
    pub length: i64,
    /// This is the place of the value being drawn, from 1.
    pub position: i64,
    pub look: Look,
    pub pattern: Pattern,
    /// This says how many series of this variable came before.
    pub started: u64,
    /// This says whether the next series needs another look, since this one failed.
    pub has_failed: bool,
    /// These are the numbers so far, for others to follow.
    pub written: Vec<i64>,
    /// These are the values, if they were drawn in advance.
    pub deck: Vec<i64>,
    pub dealt: Dealt,
    /// These are the weights of given edges, until this series starts.
    pub given: Option<Vec<i64>>,
    /// These are the decks of this list in all the rows, one after another, if they were drawn together.
    pub all_rows: Vec<i64>,
    /// This says how far the search for an unused value has come. It goes on from one series to the next.
    pub searched: i128,
}

/// This is what may be done if a value from a deck is refused.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Dealt {
    /// Another value may be drawn.
    #[default]
    Loosely,
    /// It may change places with a later one.
    InAnyOrder,
    Firmly,
    /// Not even a range of one value may replace it.
    Exactly,
}

pub struct Generator<'a> {
    pub spec: &'a Spec,
    pub plan: &'a Plan,
    pub recipe: &'a Recipe,
    pub context: Context<'a>,
    pub design: Design,
    pub values: Values<'a>,
    pub random: Random,
    pub text: Vec<u8>,
    pub size: u64,
    /// Counts may pass the size by this much, once nothing within it has been found.
    pub slack: i128,
    /// This says how often the innermost row has failed.
    pub failures: u32,
    pub last_word: Vec<u8>,
    pub series: Vec<Series>,
    pub tallies: Vec<Tally>,
    /// This says how many rows each `repeat` has this time.
    pub rows: Vec<i64>,
    /// This grows by about one for each value that was drawn and has not been taken back.
    pub work: u64,
    /// This is the largest count or length so far, among those that the size caps.
    pub largest_count: i64,
    pub is_stopped: &'a dyn Fn() -> bool,
    calls: u32,
    most_work: u64,
    waste: u64,
    /// These are the lengths of all columns at the start of each part that may be taken back.
    marks: Vec<usize>,
}

pub fn hardly_met(condition: &str) -> String {
    format!(
        "found no input that meets `{condition}`: together with the other conditions, it is never or almost never true"
    )
}

pub fn too_large<'a>(name: &str) -> Stop<'a> {
    Stop::Hopeless(format!(
        "the input would be larger than 256 MB because of `{name}`; ask for a smaller size, or lower its upper bound in the spec"
    ))
}

impl<'a> Generator<'a> {
    pub fn new(
        spec: &'a Spec,
        plan: &'a Plan,
        recipe: &'a Recipe,
        size: u64,
        is_stopped: &'a dyn Fn() -> bool,
    ) -> Generator<'a> {
        let context = Context { spec, plan, dictionary: &recipe.dictionary };
        let design = recipe.design(context);
        Generator {
            spec,
            plan,
            recipe,
            values: Values::new(spec),
            random: Random(mixed(design.seed)),
            context,
            design,
            text: Vec::new(),
            size,
            slack: 0,
            failures: 0,
            last_word: Vec::new(),
            series: spec.variables.iter().map(|_| Series::default()).collect(),
            tallies: (0..plan.tallies).map(|_| Tally::default()).collect(),
            rows: vec![1; spec.blocks.len()],
            work: 0,
            largest_count: 0,
            is_stopped,
            calls: 0,
            most_work: 0,
            waste: 0,
            marks: Vec::new(),
        }
    }

    /// Runs `write`, which gets the number of its failures, on a part of `block` until it succeeds.
    pub fn retry(
        &mut self,
        block: BlockId,
        tries: Tries,
        write: &mut dyn FnMut(&mut Self, u32) -> DrawResult<'a>,
    ) -> DrawResult<'a> {
        let (mark, bytes, work, waste) = (self.marks.len(), self.text.len(), self.work, self.waste);
        for column in 0..self.spec.columns.len() {
            self.marks.push(self.values.length(column));
        }
        let (largest_count, mut failures) = (self.largest_count, 0);
        let outcome = loop {
            let condition = match write(self, failures) {
                Err(Stop::Unmet(condition)) => condition,
                outcome => break outcome,
            };
            failures += 1;
            if let Err(stop) = self.check_for_stop() {
                break Err(stop);
            }
            self.most_work = self.most_work.max(self.work);
            self.waste += 1 + self.work - work;
            self.work = work;
            self.largest_count = largest_count;
            self.text.truncate(bytes);
            self.values.cut_columns(&self.marks[mark..], self.plan.blocks[block].first_variable);
            if self.waste > MOST_WASTE + 12 * self.most_work {
                break Err(Stop::Hopeless(hardly_met(condition)));
            }
            if failures >= tries.most || (failures >= tries.least && self.waste - waste > CHEAP_WORK) {
                break Err(Stop::Unmet(condition));
            }
        };
        self.marks.truncate(mark);
        outcome
    }

    /// Asks now and then whether the caller still wants the input.
    pub fn check_for_stop(&mut self) -> DrawResult<'a> {
        self.calls = self.calls.wrapping_add(1);
        if self.calls.is_multiple_of(256) && (self.is_stopped)() {
            return Err(Stop::Hopeless("making the input took too long".into()));
        }
        Ok(())
    }

    /// Notes a value of `id`, or the length of a word, if the size caps it.
    pub fn note_count(&mut self, id: VariableId, count: i64) {
        let rules = &self.plan.variables[id];
        if rules.role >= Role::Count && rules.range.low < rules.range.high {
            self.largest_count = self.largest_count.max(count);
        }
    }

    /// Starts an entry of the current line.
    pub fn separate(&mut self) {
        if self.text.last().is_some_and(|&last| last != b'\n') {
            self.text.push(b' ');
        }
    }
}
