//! The one model of a problem, and how its results add up. It is plain data: readers make it, the evaluator runs
//! it and writers export it. Internal to olymp: it has no stable API.
//!
//! Start at [`Problem`].

mod builtin;
mod check;
mod checker;
mod content;
mod group;
mod jury;
mod kind;
mod limits;
mod overrides;
mod problem;
mod protocol;
mod self_test;
mod source;
mod test;
mod verdict;

pub use builtin::{Builtin, Family};
pub use check::{Check, Points, Scale};
pub use checker::{Checker, Comparison, Spacing};
pub use content::Content;
pub use group::{Aggregate, Grade, Grader, Group, Node, Stop, VerdictRule};
pub use jury::{Demand, JurySolution, Scope};
pub use kind::{Kind, Partner, Pipes};
pub use limits::{Derivation, LanguageLimits, Limits, Origin};
pub use overrides::Overrides;
pub use problem::{BuiltTests, Problem, Text, TextKind, Unsettled, Validator};
pub use protocol::{Argument, Convention, Meaning, MessagePlace, Protocol};
pub use self_test::{Claim, Ruling, SelfTest};
pub use source::{Addition, Source};
pub use test::{Answer, Input, InputRules, Test, TestData};
pub use verdict::Verdict;
