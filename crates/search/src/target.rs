//! All that a search needs from the world: the solution, the jury's programs and the clock.

use std::time::Duration;

use anyhow::Result;
use olymp_judge::{Doubt, Legality, TestRun};
use olymp_spec::Spec;

/// A running program asks this from time to time, and is stopped once it says yes.
pub type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// Says whose rules and limits apply to an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// The input is the problem's test with this index, or was shrunk from it.
    Test(usize),
    /// The user gave the input, or the generator that printed it.
    UsersInput,
    /// olymp chose the input by itself.
    NewInput,
}

/// Says how an output is checked when its input is not one of the problem's tests.
#[derive(Clone, Copy, PartialEq)]
pub enum Answers {
    FromReference,
    /// A checker or an interactor decides without an answer.
    NotNeeded,
    /// Nobody can give one, so only a crash or a broken limit can show.
    Missing,
}

/// Says how the programs are started.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// They are copied from programs that have started already. That is quick, but it proves nothing.
    Forked,
    /// They start as they do in `judge`.
    Cold,
}

/// Says what is still to be asked about an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Validation {
    SpecAndPrograms,
    /// The spec of the input's place has already allowed it.
    OnlyPrograms,
}

/// This is the solution under test, together with its jury.
pub trait Target: Sync {
    /// Gets ready to run programs on one input.
    fn set_up(&self, place: Place, input: &[u8], start: Start) -> Result<Box<dyn Trial + '_>>;
    /// Returns the problem's own `input.spec`.
    fn spec(&self, place: Place) -> Option<&Spec>;
    /// Says why an input may be illegal, although the problem's own spec allows it.
    fn doubt_about_spec(&self, _input: &[u8]) -> Option<Doubt> {
        None
    }
    fn answers(&self, place: Place) -> Answers;
    /// Says whether the solution has a second build, which can find undefined behaviour.
    fn has_checks(&self) -> bool;
    /// Says how many inputs may be tried side by side.
    fn jobs(&self) -> usize;
    /// Returns the time since some fixed moment.
    fn now(&self) -> Duration;
    /// Says whether the user pressed Ctrl-C.
    fn is_interrupted(&self) -> bool;
    /// Tells the user what the search is doing.
    fn show_progress(&self, text: &str);
}

/// This is one input, on which programs can be run. An `Err` is a fault of the machine or the jury, never of the
/// solution.
pub trait Trial {
    fn validate(&self, validation: Validation, is_cancelled: IsCancelled) -> Result<Legality>;
    /// Says whether the input is an unchanged test of the problem, which keeps the answer that it has.
    fn is_stored_test(&self) -> bool;
    /// Has the reference write the answer. The inner error says how it failed, and the input then has no answer.
    fn run_reference(&mut self, is_cancelled: IsCancelled) -> Result<Result<(), String>>;
    fn run_solution(&self, is_cancelled: IsCancelled) -> Result<TestRun>;
    /// Runs the second build. It fails only for undefined behaviour, and gives `None` if it shows nothing either way.
    fn run_checked(&self, is_cancelled: IsCancelled) -> Option<TestRun>;
    /// Says why the jury may be wrong to fail this run, even if the input is legal. Being stopped is an error.
    fn doubt(&self, run: &TestRun, is_cancelled: IsCancelled) -> Result<Option<Doubt>>;
    fn answer(&self) -> Result<Option<Vec<u8>>>;
}
