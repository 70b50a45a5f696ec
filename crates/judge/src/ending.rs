//! Turns the way in which a solution's run ended into a verdict and a message, before anyone reads its output.

use std::path::Path;

use anyhow::Result;
use olymp_base::files::{entries, name_of};
use olymp_base::text::{cut, one_line, shell_word};
use olymp_base::units::seconds;
use olymp_problem::{Kind, Limits, Verdict};
use olymp_run::{Exceeded, Executable, Outcome, Status};

use crate::runner::TestRun;

/// On standard error, these say that a file was not there. The last two are Pascal's.
const MISSING_FILE: [&str; 6] =
    ["input.txt", "FileNotFound", "ENOENT", "kind: NotFound", "Runtime error 2 ", "File not found"];
/// These mark the line in which a runtime says why it gave up.
const LAST_WORDS: [&str; 5] = ["Error", "Exception", "panicked at", "panic: ", "Runtime error"];

pub(crate) struct Ending<'a> {
    pub outcome: &'a Outcome,
    pub limits: Limits,
    pub executable: &'a Executable,
    pub is_interactive: bool,
}

impl Ending<'_> {
    /// `None` if it ended well. `errors` reads the end of its standard error.
    pub fn failure(&self, errors: impl Fn() -> Result<String>) -> Result<Option<TestRun>> {
        let (outcome, Limits { time, memory_mib, output_mib, .. }) = (self.outcome, self.limits);
        let (limit, cpu) = (seconds(time), outcome.cpu.as_secs_f64());
        let (verdict, message) = match outcome.exceeded {
            Some(Exceeded::Cancelled) => (Verdict::Skipped, String::new()),
            Some(Exceeded::Memory) => {
                let reached = outcome.memory_kib.div_ceil(1024);
                (Verdict::MemoryLimit, format!("reached {reached} MiB; the limit is {memory_mib} MiB"))
            }
            Some(Exceeded::Output) => (Verdict::OutputLimit, format!("wrote over {output_mib} MiB")),
            Some(Exceeded::Cpu) => {
                (Verdict::TimeLimit, format!("stopped after {cpu:.2} s of CPU time; the limit is {limit} s"))
            }
            _ if outcome.cpu > time => {
                (Verdict::TimeLimit, format!("took {cpu:.2} s of CPU time; the limit is {limit} s"))
            }
            Some(Exceeded::Wall) => {
                let wall = outcome.wall.as_secs_f64();
                let advice = if self.is_interactive { ". Does it flush each line?" } else { "" };
                let stopped = format!("stopped after {wall:.1} s on the clock, with {cpu:.2} s of CPU time");
                (Verdict::TimeLimit, format!("idle: {stopped}; it sleeps or waits{advice}"))
            }
            None if outcome.status == Status::Exited(0) => return Ok(None),
            None | Some(Exceeded::Threads) => self.crash(&errors()?),
        };
        let is_idle = outcome.cpu < time / 10;
        let is_doubtful =
            verdict == Verdict::TimeLimit && outcome.exceeded != Some(Exceeded::Cpu) && !is_idle;
        Ok(Some(TestRun { is_doubtful, ..TestRun::new(verdict, message) }))
    }

    /// How it ended, with the usual cause of that signal or the runtime's own words.
    fn crash(&self, errors: &str) -> (Verdict, String) {
        if let Some(marker) = self.executable.out_of_memory.iter().find(|marker| errors.contains(*marker)) {
            let limit = self.limits.memory_mib;
            return (Verdict::MemoryLimit, format!("ran out of memory ({marker}); the limit is {limit} MiB"));
        }
        let cause = match &self.outcome.status {
            Status::Killed(signal) => match signal.as_str() {
                "SIGSEGV" | "SIGBUS" => Some("a bad index or pointer"),
                "SIGABRT" => Some("a failed assertion or an uncaught exception"),
                "SIGFPE" => Some("a division by zero"),
                "SIGILL" | "SIGTRAP" => Some("often a function that returns no value"),
                _ => None,
            },
            // Indented lines are frames of the stack.
            Status::Exited(_) => errors.lines().rfind(|line| {
                !line.starts_with([' ', '\t']) && LAST_WORDS.iter().any(|word| line.contains(word))
            }),
        };
        let cause = cause.map_or(String::new(), |cause| format!(": {}", cut(&one_line(cause), 140)));
        (Verdict::RuntimeError, format!("{}{cause}", self.outcome))
    }
}

/// For a program that printed nothing: whether it wrote a file instead, or looked for one to read.
/// `given` are the files that were put into its `folder`.
pub(crate) fn file_hint(kind: &Kind, folder: &Path, given: &[&Path], errors: &str) -> Option<String> {
    let mut names = entries(folder).ok()?.into_iter().map(|path| name_of(&path));
    let made = names.find(|name| !given.iter().any(|file| file.starts_with(name)));
    let (sign, output) = match made {
        Some(output) if kind.output_file().is_none() => {
            (format!("It printed nothing but made {}", one_line(&output)), output)
        }
        _ if kind.input_file().is_none() && MISSING_FILE.iter().any(|sign| errors.contains(sign)) => {
            ("It looks for a file".into(), "output.txt".into())
        }
        _ => return None,
    };
    let usual = output.strip_suffix(".out").map_or("input.txt".into(), |stem| format!("{stem}.in"));
    let (input, output) = (shell_word(kind.input_file().unwrap_or(&usual)), shell_word(&output));
    Some(format!(
        ". {sign}: for a solution that uses files, pass --input-file {input} --output-file {output}"
    ))
}
