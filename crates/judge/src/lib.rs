//! Runs the model of a problem: one test, or any number of solutions through one pool.
//! Internal to olymp: it has no stable API.
//!
//! [`Jury`] does everything that starts a program. [`judge`] decides what runs when, and reaches the jury
//! only through [`Runner`], so that it is tested with a fake.

mod calling;
mod complaint;
mod decider;
mod demands;
mod doubt;
mod ending;
mod event;
mod evidence;
mod fingerprint;
mod hint;
mod host;
mod interactive;
mod jury;
mod live;
mod named_files;
mod once;
mod outputs;
mod plain;
pub mod pool;
mod programs;
mod prompts;
mod protocols;
mod reference;
mod result;
mod runner;
mod schedule;
mod score;
mod selection;
mod settling;
mod sources;
mod test_files;
mod testlib;
#[cfg(test)]
mod tests;
mod tokens;
mod traced;
mod transcript;
mod trial;
mod validators;

pub use decider::Decider;
pub use doubt::Doubt;
pub use event::{Event, Events};
pub use evidence::{Evidence, Preview};
pub use hint::Hint;
pub use host::Host;
pub use jury::{Checking, Examples, FULL_MARKS, Flags, Jury, Purpose};
pub use live::LiveRun;
pub use outputs::is_folder_of_outputs;
pub use plain::{hash_of_plain, made_plain};
pub use programs::Programs;
pub use prompts::Prompts;
pub use reference::Reference;
pub use result::{Counterexample, Finding, GroupResult, Partial, Report, SolutionResult, Tally, TestResult};
pub use runner::{Build, Runner, Submission, TestRun};
pub use schedule::{Entry, judge};
pub use score::{Plan, replay};
pub use selection::Selection;
pub use sources::{InputSource, Sources};
pub use test_files::TestFiles;
pub use tokens::check as compare_tokens;
pub use transcript::{Line, Speaker, Transcript};
pub use trial::OVERRUN;
pub use validators::{Legality, Validators};
