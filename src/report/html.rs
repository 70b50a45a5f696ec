//! Results as pages that need no network and no script. The templates escape every value.

mod attempt;
mod badge;
mod contest;
mod entry;
mod excerpt;
mod failure;
mod judging;
mod plot;
mod shown_result;
#[cfg(test)]
mod tests;

pub use contest::{feedback, standings};
pub use judging::render;
