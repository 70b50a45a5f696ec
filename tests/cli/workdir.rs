//! A user's folder with tests and solutions in it, for the tests of judging.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::{self, Run};

/// Far more than any test needs, so that only the tests about time depend on it.
const AMPLE_SECONDS: &str = "60";
pub const SUM_IN_RUST: &str = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
    println!(\"{}\", line.split(' ').map(|word| word.parse::<i64>().unwrap()).sum::<i64>()); }";

/// `tests/programs/actor.rs` as a ready executable.
pub fn actor() -> &'static str {
    static BUILT: LazyLock<String> = LazyLock::new(|| {
        let source = support::repository().join("tests/programs/actor.rs");
        let path = format!(
            "{}/actor-{:.8x}",
            env!("CARGO_TARGET_TMPDIR"),
            Sha256::digest(fs::read(&source).unwrap())
        );
        if !Path::new(&path).exists() {
            let draft = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            let mut rustc = Command::new("rustc");
            rustc.args(["--edition=2021", "-Copt-level=1", "-Cstrip=symbols", "--out-dir"]).arg(draft.path());
            support::run(rustc.arg(source), b"").exits(0);
            // Never replaced, since a test in another process may be running it.
            let _ = fs::hard_link(draft.path().join("actor"), &path);
        }
        path
    });
    &BUILT
}

/// Whether all these tools are on `PATH`.
pub fn have_tools(tools: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_there = |tool| std::env::split_paths(&path).any(|folder| folder.join(tool).is_file());
    tools.iter().all(|tool| support::have(tool, is_there(tool)))
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(300), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// olymp runs in it, with `tests` as the problem, `tmp` for temporary files and `config.toml` for settings.
pub struct Workdir {
    root: PathBuf,
    _folder: tempfile::TempDir,
}

impl Workdir {
    pub fn empty() -> Workdir {
        let folder = tempfile::tempdir().unwrap();
        let workdir = Workdir { root: folder.path().canonicalize().unwrap(), _folder: folder };
        fs::create_dir(workdir.path("tmp")).unwrap();
        workdir.write("config.toml", "");
        workdir
    }

    /// With these inputs and answers as the tests 1, 2 and so on.
    pub fn with(tests: &[(&str, &str)]) -> Workdir {
        let workdir = Workdir::empty();
        workdir.set_tests(tests);
        workdir
    }

    pub fn set_tests(&self, tests: &[(&str, &str)]) {
        for (number, (input, answer)) in (1..).zip(tests) {
            self.write(&format!("tests/{number}.in"), format!("{input}\n"));
            self.write(&format!("tests/{number}.ans"), format!("{answer}\n"));
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Workdir {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// By another process: a file that this one has open for writing leaks into other tests' forks, and is busy.
    pub fn install(&self, from: &Path, name: &str) {
        support::run(Command::new("install").args(["-m", "755"]).arg(from).arg(self.path(name)), b"")
            .exits(0);
    }

    pub fn script(&self, name: &str, body: &str) {
        self.write("draft", format!("#!/bin/sh\n{body}\n"));
        self.install(&self.path("draft"), name);
    }

    pub fn olymp_command(&self, arguments: &[&str]) -> Command {
        let mut command = support::command(arguments);
        command
            .current_dir(&self.root)
            .env("TMPDIR", self.path("tmp"))
            .env("OLYMP_CONFIG", self.path("config.toml"));
        command
    }

    pub fn olymp(&self, arguments: &[&str]) -> Run {
        support::run(&mut self.olymp_command(arguments), b"")
    }

    /// `olymp judge` with these arguments.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.olymp_command(&[&["judge"], arguments].concat());
        if !arguments.contains(&"--time-limit") {
            command.args(["--time-limit", AMPLE_SECONDS]);
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        support::run(&mut self.command(arguments), b"")
    }

    #[track_caller]
    pub fn judge(&self, solution: &str, flags: &[&str]) -> Judged {
        Judged::of(self.command(&[&["tests", solution], flags].concat()))
    }

    /// The folders in which programs are running now.
    #[cfg(target_os = "linux")]
    pub fn running(&self) -> Vec<PathBuf> {
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let folders = processes.filter_map(|process| fs::read_link(process.path().join("cwd")).ok());
        folders.filter(|folder| folder.starts_with(self.path("tmp"))).collect()
    }

    #[track_caller]
    pub fn assert_nothing_is_left(&self) {
        #[cfg(target_os = "linux")]
        assert_eq!(self.running(), [] as [PathBuf; 0]);
        assert_eq!(fs::read_dir(self.path("tmp")).unwrap().count(), 0);
    }
}

/// What `--json` printed. Methods speak of the first solution.
pub struct Judged {
    pub report: Value,
    pub run: Run,
}

impl Judged {
    #[track_caller]
    pub fn of(mut command: Command) -> Judged {
        let run = support::run(command.arg("--json"), b"");
        let Ok(report) = serde_json::from_str(&run.stdout) else { panic!("no JSON: {run:?}") };
        Judged { report, run }
    }

    pub fn solution(&self) -> &Value {
        &self.report["solutions"][0]
    }

    /// Checks the exit code too.
    #[track_caller]
    pub fn is(self, verdict: &str) -> Judged {
        assert_eq!(self.solution()["verdict"], verdict, "{}", self.solution()["message"]);
        let code = match verdict {
            "AC" => 0,
            "JE" => 2,
            _ => 1,
        };
        Judged { run: self.run.exits(code), ..self }
    }

    #[track_caller]
    pub fn because(self, text: &str) -> Judged {
        let message = self.solution()["message"].as_str().unwrap();
        assert!(message.contains(text), "no {text:?} in {message:?}");
        self
    }

    /// This key of every test, separated by spaces.
    pub fn tests(&self, key: &str) -> String {
        column(&self.solution()["tests"], key)
    }

    pub fn peak_mib(&self, test: usize) -> u64 {
        self.solution()["tests"][test]["memory_kib"].as_u64().unwrap() >> 10
    }
}

/// This key of every object in a list, separated by spaces.
pub fn column(list: &Value, key: &str) -> String {
    let text = |item: &Value| item[key].as_str().map_or(item[key].to_string(), String::from);
    list.as_array().unwrap().iter().map(text).collect::<Vec<_>>().join(" ")
}

/// The actor on one test whose answer is `ok`.
#[track_caller]
pub fn act(input: &str, flags: &[&str]) -> Judged {
    let workdir = Workdir::with(&[(input, "ok")]);
    let judged = workdir.judge(actor(), flags);
    workdir.assert_nothing_is_left();
    judged
}
