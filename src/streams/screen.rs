//! Shows a running program's two streams on olymp's own, as they come. The program never holds the real terminal.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use olymp_run::{is_readable_within, pipe, pseudo_terminal};

use super::Output;

/// Of standard error, enough for the longest report of a crash.
const KEPT_BYTES: usize = 256 << 10;
const PAUSE_IN_A_REPORT: Duration = Duration::from_millis(30);

/// Finds where a text turns into a report that is not to be shown.
pub type ReportStart<'a> = &'a (dyn Fn(&str) -> Option<usize> + Sync);

/// What went to standard error, or to both streams where they are one.
#[derive(Default)]
pub struct Shown {
    /// Its end.
    pub text: String,
    /// The part that was held back as a report.
    pub held_back: String,
    /// The end of standard output, where that is a stream of its own.
    pub output: Option<String>,
}

/// The most that a program may write to each stream.
pub struct OutputLimit {
    bytes: u64,
    is_exceeded: AtomicBool,
}

impl OutputLimit {
    pub fn new(mib: u64) -> OutputLimit {
        OutputLimit { bytes: mib.saturating_mul(1 << 20), is_exceeded: AtomicBool::new(false) }
    }

    pub fn is_exceeded(&self) -> bool {
        self.is_exceeded.load(Ordering::Relaxed)
    }

    /// Passes on the channel for this many streams, and drops what comes past their limit.
    fn pass_on(&self, from: File, streams: u64, to: impl Write, report: Option<ReportStart>) -> Shown {
        let mut from = from.take(self.bytes.saturating_mul(streams));
        let shown = pass_on(&mut from, to, report);
        let mut rest = from.into_inner();
        while let Ok(1..) = rest.read(&mut [0; 4096]) {
            self.is_exceeded.store(true, Ordering::Relaxed);
        }
        shown
    }
}

/// Lends `program` its standard output and its standard error.
pub fn show<T>(
    report: Option<ReportStart>,
    limit: &OutputLimit,
    program: impl FnOnce(File, File) -> T,
) -> Result<(T, Shown)> {
    // On a terminal, a program's own library writes each line at once.
    let channel = |is_terminal| if is_terminal { pseudo_terminal() } else { pipe() };
    let (from_errors, stderr) = channel(io::stderr().is_terminal())?;
    // Only one channel keeps the order of the two streams.
    let (from_output, stdout) = if report.is_none() && share_a_destination() {
        (None, stderr.try_clone()?)
    } else {
        channel(io::stdout().is_terminal()).map(|(from, to)| (Some(from), to))?
    };
    let streams_with_errors = if from_output.is_some() { 1 } else { 2 };
    Ok(std::thread::scope(|scope| {
        let output = scope.spawn(|| from_output.map(|from| limit.pass_on(from, 1, Output::new(), None)));
        let errors = scope.spawn(|| limit.pass_on(from_errors, streams_with_errors, io::stderr(), report));
        let result = program(stdout, stderr);
        let (output, errors) = (output.join().ok().flatten(), errors.join().unwrap_or_default());
        let is_open = |shown: &Shown| shown.held_back.is_empty() && shown.text.ends_with(|last| last != '\n');
        if is_open(&errors) || (share_a_destination() && output.as_ref().is_some_and(is_open)) {
            let _ = io::stderr().write_all(b"\n");
        }
        (result, Shown { output: output.map(|output| output.text), ..errors })
    }))
}

fn share_a_destination() -> bool {
    let destination = |number: &str| Path::new("/proc/self/fd").join(number).read_link().ok();
    (io::stdout().is_terminal() && io::stderr().is_terminal())
        || destination("1").is_some_and(|output| Some(output) == destination("2"))
}

fn pass_on(from: &mut io::Take<File>, mut to: impl Write, report: Option<ReportStart>) -> Shown {
    let (mut buffer, mut kept, mut held_back) = (vec![0; 1 << 16], Vec::new(), None);
    while let Ok(mut length @ 1..) = from.read(&mut buffer) {
        // A report may come word by word, and is known only by its first lines.
        while report.is_some()
            && length < buffer.len()
            && is_readable_within(from.get_ref(), PAUSE_IN_A_REPORT)
        {
            match from.read(&mut buffer[length..]) {
                Ok(more @ 1..) => length += more,
                _ => break,
            }
        }
        let mut bytes = &buffer[..length];
        kept.extend(bytes);
        if kept.len() > 2 * KEPT_BYTES {
            kept.drain(..KEPT_BYTES);
        }
        if let Some(held_back) = &mut held_back {
            *held_back += length;
            continue;
        }
        let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        if let Some(start) = report.and_then(|start_in| start_in(text)) {
            (held_back, bytes) = (Some(length - start), &bytes[..start]);
        }
        // The program goes on even if nobody can see it.
        let _ = to.write_all(bytes);
    }
    let held_back = &kept[kept.len().saturating_sub(held_back.unwrap_or(0))..];
    Shown {
        text: String::from_utf8_lossy(&kept).into(),
        held_back: String::from_utf8_lossy(held_back).into(),
        output: None,
    }
}
