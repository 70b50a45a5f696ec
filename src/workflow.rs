//! What each command does, from its settings to its result. A workflow prints nothing: it tells events on the way,
//! and returns data for a report.

pub mod add;
mod browser;
pub mod build;
pub mod bundle;
pub mod check;
pub mod contest;
pub mod destination;
pub mod export;
pub mod generate;
pub mod infer;
pub mod judge;
pub mod listen;
pub mod new;
pub mod open;
pub mod pages;
pub mod print;
mod rerun;
pub mod run;
pub mod show;
mod solutions;
pub mod solve;
pub mod stress;
pub mod validate;
pub mod verify;
pub mod watch;
