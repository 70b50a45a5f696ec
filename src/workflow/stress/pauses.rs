//! Counts the time in which a search waits for a compiler, since that is no part of its duration.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Pauses that overlap count once.
#[derive(Default)]
pub struct Pauses(Mutex<State>);

#[derive(Default)]
struct State {
    running: usize,
    since: Option<Instant>,
    ended: Duration,
}

impl Pauses {
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.change(|state| {
            state.running += 1;
            state.since.get_or_insert_with(Instant::now);
        });
        let result = work();
        self.change(|state| {
            state.running -= 1;
            if let Some(since) = state.since.take_if(|_| state.running == 0) {
                state.ended += since.elapsed();
            }
        });
        result
    }

    pub fn total(&self) -> Duration {
        self.change(|state| state.ended + state.since.map_or(Duration::ZERO, |since| since.elapsed()))
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
