//! Reads olymp's own problem folder. A bare folder of tests is its simplest case. `docs/problem-folder.md` describes
//! it.

pub mod built;
mod doubts;
mod groups;
mod kinds;
mod limits;
mod listing;
mod pairs;
mod programs;
mod read;
mod settings;
mod solutions;

pub use listing::Listing;
pub use pairs::is_surely_input;
pub use programs::{Programs, is_ready_to_run, looks_like_a_problem, program_stem};
pub use read::{read, read_bare, read_listing, read_own};
pub use solutions::VERDICT_FOLDERS;
