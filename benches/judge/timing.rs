//! Runs commands in a folder with a cache and settings of its own, and times them in turns.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub const OLYMP: &str = env!("CARGO_BIN_EXE_olymp");
const ROUNDS: usize = 5;

pub fn command(folder: &Path, words: &[&str]) -> Command {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(folder).stdin(Stdio::null());
    command.env_remove("OLYMP_CONFIG").env_remove("OLYMP_CACHE").env_remove("LD_LIBRARY_PATH");
    command.env("XDG_CACHE_HOME", folder.join("cache")).env("XDG_CONFIG_HOME", folder.join("config"));
    command
}

/// The seconds that it took, and what it printed.
pub fn run(folder: &Path, words: &[&str]) -> Result<(f64, Vec<u8>)> {
    let start = Instant::now();
    let output = command(folder, words).output().with_context(|| format!("cannot run {words:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    let said = [&output.stdout[..], &output.stderr].concat();
    ensure!(output.status.success(), "{words:?} failed:\n{}", String::from_utf8_lossy(&said));
    Ok((seconds, output.stdout))
}

/// The median of each runner's times. They take turns, so that a change in the machine's load falls on all of them.
pub fn medians(runners: usize, mut time: impl FnMut(usize) -> Result<f64>) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); runners];
    // The first round fills the caches.
    for round in 0..=ROUNDS {
        for (runner, times) in times.iter_mut().enumerate() {
            let seconds = time(runner)?;
            times.extend((round > 0).then_some(seconds));
        }
    }
    times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    Ok(times.iter().map(|times| times[ROUNDS / 2]).collect())
}

/// The first row is the peer.
pub fn print_table(title: &str, names: &[&str], seconds: &[f64]) {
    println!("| {title} | Median ms | ÷ {} |\n|---|--:|--:|", names[0]);
    for (name, own) in names.iter().zip(seconds) {
        println!("| {name} | {:.1} | {:.3} |", 1000.0 * own, own / seconds[0]);
    }
}
