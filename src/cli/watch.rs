//! Runs a command once or, with `--watch`, after each save.

use std::io::IsTerminal;

use anyhow::Result;

use super::exit::Exit;
use crate::streams;
use crate::workflow::watch::{self, Watched};

/// Moves what is on the screen into the scrollback, where the terminal has one.
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

pub fn once_or_watching<T>(
    watched: Option<Watched>,
    job: impl Fn() -> Result<T>,
    show: impl Fn(T) -> Result<Exit>,
) -> Result<Exit> {
    let Some(watched) = watched else { return show(job()?) };
    let on_clear_screen = || {
        if std::io::stdout().is_terminal() {
            streams::print(CLEAR_SCREEN)?;
        }
        job()
    };
    let show_and_go_on = |result: Result<T>| {
        if let Err(error) = result.and_then(&show) {
            streams::error(&format!("{error:#}"));
        }
        streams::note("watching for the next save. Press Ctrl-C to end");
    };
    watch::run(&watched, on_clear_screen, show_and_go_on).map(|()| Exit::Right)
}
