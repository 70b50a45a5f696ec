//! Shows the stream of events on standard error: warnings, notes and, on a terminal, progress.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use olymp_base::text::{cut, one_line};
use olymp_judge::{Event, Events};

use crate::streams;

/// Its progress line vanishes when it is dropped.
#[derive(Default)]
pub struct Console {
    progress: Mutex<Option<ProgressBar>>,
}

/// Shows the events of `work`, and clears the progress line before its result is printed.
pub fn with_console<T>(work: impl FnOnce(Events) -> T) -> T {
    let console = Console::default();
    work(&|event| console.show(&event))
}

impl Console {
    pub fn show(&self, event: &Event) {
        match *event {
            Event::Warning(text) => self.above_progress(|| streams::warn(text)),
            Event::Note(text) => self.above_progress(|| streams::note(text)),
            Event::Stage { label, steps } => self.begin(label, steps),
            Event::Renamed(label) => {
                if let Some(bar) = &*self.progress() {
                    bar.set_message(one_line(label));
                }
            }
            Event::Advanced(steps) => {
                if let Some(bar) = &*self.progress() {
                    bar.inc(steps as u64);
                }
            }
            Event::Finished => *self.progress() = None,
            Event::Judging(_) | Event::Judged { .. } => {}
        }
    }

    /// Lets `print` write without tearing the progress line.
    pub fn above_progress<T>(&self, print: impl FnOnce() -> T) -> T {
        match &*self.progress() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn begin(&self, label: &str, steps: Option<usize>) {
        let mut progress = self.progress();
        let bar = progress.get_or_insert_with(|| {
            let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
            if !bar.is_hidden() {
                bar.enable_steady_tick(Duration::from_millis(120));
            }
            bar
        });
        let template = if steps.is_some() { "{msg} [{bar:24}] {pos}/{len}" } else { "{spinner} {wide_msg}" };
        bar.set_style(
            ProgressStyle::with_template(template)
                .unwrap_or(ProgressStyle::default_bar())
                .progress_chars("=> "),
        );
        bar.update(|state| {
            state.set_pos(0);
            state.set_len(steps.unwrap_or(0) as u64);
        });
        bar.set_message(cut(&one_line(label), 100).into_owned());
    }

    fn progress(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
