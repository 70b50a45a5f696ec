//! What a program did on one input, as its traced build tells it. A trace steers a search, and never decides a verdict.

use anyhow::Result;

use crate::target::IsCancelled;

/// Runs the traced build of a program.
pub trait Tracer: Sync {
    /// Gives `None` if there is no traced build, or if the run crashed, broke a limit or was stopped.
    fn trace(&self, input: &[u8], is_cancelled: IsCancelled) -> Result<Option<Trace>>;

    /// Does the same as `trace`, but may stop a run of very many steps, always at the same step.
    fn trace_if_short(&self, input: &[u8], is_cancelled: IsCancelled) -> Result<Option<Trace>> {
        self.trace(input, is_cancelled)
    }
}

/// The same program and input give the same trace on every run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// This says how many blocks of the program were run. Time that is spent in a compiled library is not counted.
    pub steps: u64,
    pub edges: Vec<Edge>,
    pub comparisons: Vec<Comparison>,
}

/// This is a way from one block of the program to another, or a comparison whose operands were equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub id: u32,
    /// This says how many times the run went this way.
    pub count: u32,
}

/// These are unequal operands of one comparison in the program. A trace has the closest ones and the latest ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub id: u32,
    pub operands: Operands,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operands {
    Numbers(i64, i64),
    Reals(f64, f64),
    Words(Vec<u8>, Vec<u8>),
}

/// Keeps the ids of equal operands apart from those of the ways between blocks.
const EQUAL: u32 = 1 << 30;

impl Trace {
    /// Says how many times the operands of this comparison were equal.
    pub fn times_equal(&self, comparison: u32) -> u32 {
        self.edges.iter().find(|edge| edge.id == comparison ^ EQUAL).map_or(0, |edge| edge.count)
    }

    /// Reads what a traced program wrote. The steps come last, so a text that was cut short gives `None`.
    pub fn parse(text: &[u8]) -> Option<Trace> {
        let mut trace = Trace::default();
        for line in str::from_utf8(text).ok()?.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["steps", steps] => return Some(Trace { steps: steps.parse().ok()?, ..trace }),
                ["edge", id, count] => {
                    trace.edges.push(Edge { id: id.parse().ok()?, count: count.parse().ok()? })
                }
                ["equal", id, count] => {
                    trace
                        .edges
                        .push(Edge { id: id.parse::<u32>().ok()? ^ EQUAL, count: count.parse().ok()? });
                }
                [kind, id, left, right] => {
                    let operands = Operands::parse(kind, left, right)?;
                    trace.comparisons.push(Comparison { id: id.parse().ok()?, operands });
                }
                _ => return None,
            }
        }
        None
    }
}

impl Operands {
    /// Returns the left one minus the right one. Words have none.
    pub fn difference(&self) -> Option<f64> {
        match *self {
            Operands::Numbers(left, right) => Some((i128::from(left) - i128::from(right)) as f64),
            Operands::Reals(left, right) => Some(left - right),
            Operands::Words(..) => None,
        }
    }

    /// For reals this is how many doubles lie between them, so that it says how near rounding comes to mattering.
    pub fn distance(&self) -> u64 {
        match self {
            Operands::Numbers(left, right) => left.abs_diff(*right),
            Operands::Reals(left, right) => left.to_bits().abs_diff(right.to_bits()),
            Operands::Words(left, right) => {
                let same = left.iter().zip(right).filter(|(one, other)| one == other).count();
                (left.len().max(right.len()) - same) as u64
            }
        }
    }

    fn parse(kind: &str, left: &str, right: &str) -> Option<Operands> {
        let real = |bits: &str| Some(f64::from_bits(bits.parse::<i64>().ok()? as u64));
        match kind {
            "numbers" => Some(Operands::Numbers(left.parse().ok()?, right.parse().ok()?)),
            "reals" => Some(Operands::Reals(real(left)?, real(right)?)),
            "words" => Some(Operands::Words(from_hex(left)?, from_hex(right)?)),
            _ => None,
        }
    }
}

fn from_hex(digits: &str) -> Option<Vec<u8>> {
    let byte_at = |start| u8::from_str_radix(digits.get(start..start + 2)?, 16).ok();
    (0..digits.len()).step_by(2).map(byte_at).collect()
}
