//! Each built-in problem from an empty cache: the time, and the peak memory of olymp's own process.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::timing::{OLYMP, command};

pub fn measure(folder: &Path) -> Result<()> {
    println!("| accepted.cpp, empty cache | Seconds | olymp's own peak, MiB |\n|---|--:|--:|");
    for problem in ["choice", "prison", "cinema"] {
        let (seconds, peak_kib) = judge(tempfile::tempdir_in(folder)?.path(), problem)?;
        println!("| {problem} | {seconds:.1} | {} |", peak_kib.div_ceil(1024));
    }
    Ok(())
}

/// The peak is polled, since what `wait` reports would be the compiler's.
fn judge(folder: &Path, problem: &str) -> Result<(f64, u64)> {
    let source = format!("{}/problems/{problem}/solutions/accepted/accepted.cpp", env!("CARGO_MANIFEST_DIR"));
    let start = Instant::now();
    let mut olymp = command(folder, &[OLYMP, "judge", problem, &source]).stdout(Stdio::null()).spawn()?;
    let mut peak_kib = 0;
    while olymp.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", olymp.id())).unwrap_or_default();
        let peak =
            status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
        peak_kib = peak_kib.max(peak.unwrap_or(0));
        std::thread::sleep(Duration::from_millis(5));
    }
    ensure!(olymp.wait()?.success(), "{source} was not accepted");
    Ok((start.elapsed().as_secs_f64(), peak_kib))
}
