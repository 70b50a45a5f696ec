//! Turns the way in which a solution's run ended into a verdict and a message, before anyone reads its output.

use std::path::Path;

use anyhow::Result;
use olymp_base::files::{entries, name_of};
use olymp_base::text::{cut, one_line, shell_word};
use olymp_base::units::seconds;
use olymp_problem::{Kind, Limits, Phrase, Verdict};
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
    /// Returns `None` if the run ended well. `errors` reads the end of its standard error.
    pub fn failure(&self, errors: impl Fn() -> Result<String>) -> Result<Option<TestRun>> {
        let (outcome, Limits { time, memory_mib, output_mib, .. }) = (self.outcome, self.limits);
        let (limit, cpu) = (seconds(time), outcome.cpu.as_secs_f64());
        let mut run = match outcome.exceeded {
            Some(Exceeded::Cancelled) => TestRun::new(Verdict::Skipped, String::new()),
            Some(Exceeded::Memory) => {
                let reached = outcome.memory_kib.div_ceil(1024);
                TestRun::saying(Verdict::MemoryLimit, Phrase::MemoryReached { reached, limit: memory_mib })
            }
            Some(Exceeded::Output) => {
                TestRun::saying(Verdict::OutputLimit, Phrase::TooMuchOutput { limit: output_mib })
            }
            Some(Exceeded::Cpu) => TestRun::saying(Verdict::TimeLimit, Phrase::StoppedForTime { cpu, limit }),
            _ if outcome.cpu > time => {
                TestRun::saying(Verdict::TimeLimit, Phrase::TookTooLong { cpu, limit })
            }
            Some(Exceeded::Wall) => {
                let wall = outcome.wall.as_secs_f64();
                let mut run = TestRun::saying(Verdict::TimeLimit, Phrase::Idle { wall, cpu });
                if self.is_interactive {
                    run.add_phrase(". ", Phrase::MayNeedFlush);
                }
                run
            }
            None if outcome.status == Status::Exited(0) => return Ok(None),
            None | Some(Exceeded::Threads) => self.crash(&errors()?),
        };
        let is_idle = outcome.cpu < time / 10;
        run.is_doubtful =
            run.verdict == Verdict::TimeLimit && outcome.exceeded != Some(Exceeded::Cpu) && !is_idle;
        Ok(Some(run))
    }

    /// How it ended, with the usual cause of that signal or the runtime's own words.
    fn crash(&self, errors: &str) -> TestRun {
        if let Some(marker) = self.executable.out_of_memory.iter().find(|marker| errors.contains(*marker)) {
            let phrase = Phrase::OutOfMemory { marker: marker.clone(), limit: self.limits.memory_mib };
            return TestRun::saying(Verdict::MemoryLimit, phrase);
        }
        let ending = match &self.outcome.status {
            _ if self.outcome.exceeded == Some(Exceeded::Threads) => Phrase::TooManyThreads,
            Status::Exited(code) => Phrase::Exited { code: *code },
            Status::Killed(signal) => Phrase::Killed { signal: signal.clone() },
        };
        let mut run = TestRun::saying(Verdict::RuntimeError, ending);
        match &self.outcome.status {
            Status::Killed(signal) => {
                if let Some(cause) = usual_cause(signal) {
                    run.add_phrase(": ", cause);
                }
            }
            Status::Exited(_) => {
                if let Some(words) = errors.lines().rfind(|line| says_why(line)) {
                    run.message += &format!(": {}", cut(&one_line(words), 140));
                }
            }
        }
        run
    }
}

fn usual_cause(signal: &str) -> Option<Phrase> {
    match signal {
        "SIGSEGV" | "SIGBUS" => Some(Phrase::BadIndex),
        "SIGABRT" => Some(Phrase::Aborted),
        "SIGFPE" => Some(Phrase::DivisionByZero),
        "SIGILL" | "SIGTRAP" => Some(Phrase::NoReturnValue),
        _ => None,
    }
}

/// Whether a runtime says in this line why it gave up. Indented lines are frames of the stack.
fn says_why(line: &str) -> bool {
    !line.starts_with([' ', '\t']) && LAST_WORDS.iter().any(|word| line.contains(word))
}

/// Says whether a program that printed nothing wrote a file instead, or looked for one to read.
/// `given` are the files that were put into its `folder`.
pub(crate) fn file_hint(kind: &Kind, folder: &Path, given: &[&Path], errors: &str) -> Option<[Phrase; 2]> {
    let mut names = entries(folder).ok()?.into_iter().map(|path| name_of(&path));
    let made = names.find(|name| !given.iter().any(|file| file.starts_with(name)));
    let (sign, output) = match made {
        Some(output) if kind.output_file().is_none() => {
            (Phrase::MadeAFile { name: one_line(&output) }, output)
        }
        _ if kind.input_file().is_none() && MISSING_FILE.iter().any(|sign| errors.contains(sign)) => {
            (Phrase::LooksForAFile, "output.txt".into())
        }
        _ => return None,
    };
    let usual = output.strip_suffix(".out").map_or("input.txt".into(), |stem| format!("{stem}.in"));
    let (input, output) = (shell_word(kind.input_file().unwrap_or(&usual)), shell_word(&output));
    Some([sign, Phrase::FlagsForFiles { flags: format!("--input-file {input} --output-file {output}") }])
}
