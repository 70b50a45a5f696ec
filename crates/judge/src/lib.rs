//! Runs the model of a problem: one test, or any number of solutions through one pool.
//! Internal to olymp: it has no stable API.
//!
//! [`Evaluator`] does everything that starts a program. [`judge`] decides what runs when, and reaches the evaluator
//! only through [`Runner`], so that it is tested with a fake.

mod building;
mod checking;
mod demands;
mod ending;
mod evaluator;
mod event;
mod evidence;
mod host;
mod interactive;
mod keys;
mod live;
mod named_files;
mod outputs;
mod plain;
pub mod pool;
mod protocols;
mod result;
mod runner;
mod running;
mod schedule;
mod score;
mod selection;
mod test_files;
mod testlib;
#[cfg(test)]
mod tests;
mod tokens;
mod transcript;
mod trial;
mod validating;

pub use evaluator::Evaluator;
pub use event::{Event, Events};
pub use evidence::{Evidence, Preview};
pub use host::Host;
pub use live::LiveRun;
pub use plain::made_plain;
pub use result::{Counterexample, Finding, GroupResult, Report, SolutionResult, Tally, TestResult};
pub use runner::{Build, Runner, Submission, TestRun};
pub use schedule::{Entry, judge};
pub use score::{Plan, replay};
pub use selection::Selection;
pub use test_files::TestFiles;
pub use transcript::{Line, Speaker, Transcript};
pub use trial::OVERRUN;
pub use validating::Legality;
