//! The one model of a problem, and how its results add up. It is plain data: readers make it, the jury runs
//! it and writers export it. Internal to olymp: it has no stable API.
//!
//! Start at [`Problem`].

mod builtin;
mod check;
mod checker;
mod compilers;
mod content;
mod extras;
mod group;
mod judge_rules;
mod kind;
mod limits;
mod overrides;
mod phrase;
mod problem;
mod protocol;
mod rounding;
mod self_test;
mod solution;
mod source;
mod test;
mod verdict;

pub use builtin::{Builtin, Family};
pub use check::{Check, Points, Scale};
pub use checker::{Blanks, Checker, Comparison, Numbers, Pairing, Spacing};
pub use compilers::Compilers;
pub use content::Content;
pub use extras::{Dialogue, Extras};
pub use group::{Aggregate, Grade, Grader, Group, Node, Stop, VerdictRule};
pub use judge_rules::JudgeRules;
pub use kind::{Kind, Partner, Pipes};
pub use limits::{Derivation, LanguageLimits, Limits, Origin};
pub use overrides::Overrides;
pub use phrase::{Phrase, TokenPlace};
pub use problem::{BuiltTests, Problem, Text, TextKind, Unsettled, Validator};
pub use protocol::{Argument, Convention, Meaning, MessagePlace, Protocol};
pub use rounding::{Direction, Round, Rounding};
pub use self_test::{Claim, Ruling, SelfTest};
pub use solution::{Demand, JurySolution, Scope};
pub use source::{Addition, Source};
pub use test::{Answer, Input, InputRules, Test, TestData};
pub use verdict::Verdict;
