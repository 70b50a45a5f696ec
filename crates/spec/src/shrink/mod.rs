//! Shrinks a failing input by editing its typed values, and decides in which order the steps are tried.
//!
//! An input is read into a flat list of *cells*. An *axis* is one size, such as `n`, with the sequences that it counts
//! and the *pointers*, which are numbers that may be indices into it. Most steps remove some places of an axis.

mod children;
mod cuts;
pub mod facts;
mod graph;
mod index;
pub mod input;
mod lower;
pub mod read;
pub mod remove;
mod reorder;
mod search;
mod splice;
mod ties;
pub mod write;

pub use search::Reaction;
use search::{Search, Step};

use crate::tree::Spec;
use facts::Facts;

/// Above this many cells, cutting finely costs more tries than lowering whole lists.
const LARGE: usize = 200;

type Pass = fn(&mut Search) -> Step;

impl Spec {
    /// Offers `try_input` ever simpler inputs, starting from `input`, which is legal and known to fail. Each
    /// is legal, is simpler than the last that failed, and is offered once. The last that failed is the
    /// result.
    ///
    /// Returns whether it ended because no step shrinks further. It also ends when it is out of time, when
    /// it has long found no legal candidate, and at once if `input` is illegal.
    pub fn shrink(&self, input: &[u8], try_input: &mut dyn FnMut(&[u8]) -> Reaction) -> bool {
        let facts = Facts::of(self);
        let Some(mut search) = Search::start(&facts, input, try_input) else { return false };
        loop {
            let before = search.gains;
            search.skipped_steps = false;
            if round(&mut search).is_err() {
                return false;
            }
            if search.gains == before {
                return !search.skipped_steps;
            }
        }
    }
}

/// Tries the cheap steps first, and ends early when a gain makes them worth trying again.
fn round(search: &mut Search) -> Step {
    let (gains, cells) = (search.gains, search.best.cells.len());
    let mut parts = 2;
    while search.run(|search| cuts::cut(search, parts))? {
        if search.best.cells.len() <= cells / 2 && search.gains > gains && search.best.cells.len() > LARGE {
            return Ok(());
        }
        if parts == 2 && search.best.cells.len() > LARGE {
            let before = search.gains;
            search.run(reorder::all_lists)?;
            if search.gains > before {
                return Ok(());
            }
        }
        if parts == 16 && search.best.cells.len() > LARGE {
            search.run(lower::whole_lists)?;
        }
        parts *= 2;
    }
    let tiers: [&[Pass]; 3] = [
        &[lower::whole_lists, splice::absorb, splice::contract_edges],
        &[lower::equal_values, lower::single_values, lower::gaps, lower::pairs],
        &[
            splice::few_at_once,
            splice::remove_but_keep_a_value,
            reorder::elements,
            reorder::vertices,
            reorder::alternatives,
        ],
    ];
    for steps in tiers {
        for step in steps {
            search.run(step)?;
        }
        if search.gains > gains {
            break;
        }
    }
    Ok(())
}
