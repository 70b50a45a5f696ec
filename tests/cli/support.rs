//! Runs the binary, and says what a test needs from the machine.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const PROBLEMS: [&str; 3] = ["choice", "prison", "cinema"];

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Run {
        assert!(self.stdout.contains(text), "no {text:?} in\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Run {
        assert!(self.stderr.contains(text), "no {text:?} in\n{}", self.stderr);
        self
    }
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The binary, with a cache that all tests share and none of the user's settings.
pub fn command(arguments: &[&str]) -> Command {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_olymp"));
    command.args(arguments).current_dir(repository());
    command.env("OLYMP_CACHE", scratch.join("cache")).env("XDG_CONFIG_HOME", scratch.join("no-config"));
    // With RUST_BACKTRACE set, every error would record a backtrace that nothing prints, at great cost.
    command.env("RUST_LIB_BACKTRACE", "0");
    command.env_remove("OLYMP_CONFIG").env_remove("CLICOLOR_FORCE");
    command
}

pub fn run(command: &mut Command, input: &[u8]) -> Run {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn olymp(arguments: &[&str]) -> Run {
    run(&mut command(arguments), b"")
}

pub fn olymp_on(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(&mut command(arguments), input.as_ref())
}

/// Each sample's path and answer.
pub fn samples(problem: &str) -> Vec<(PathBuf, String)> {
    let sample = |number| {
        let input = repository().join(format!("problems/{problem}/samples/0{number}-sample.in"));
        std::fs::read_to_string(input.with_extension("ans")).ok().map(|answer| (input, answer))
    };
    let samples: Vec<_> = (1..).map_while(sample).collect();
    assert!(!samples.is_empty());
    samples
}

/// A kept solution in C++, whatever its verdict.
#[cfg(unix)]
pub fn kept_solution(problem: &str, name: &str) -> String {
    let folders = std::fs::read_dir(repository().join(format!("problems/{problem}/solutions"))).unwrap();
    let mut paths = folders.map(|folder| folder.unwrap().path().join(name).with_extension("cpp"));
    paths.find(|path| path.exists()).unwrap().to_str().unwrap().into()
}

/// Whether a test can go on. What is missing skips it aloud, and fails it in CI.
pub fn have(what: &str, is_there: bool) -> bool {
    assert!(is_there || std::env::var("CI").as_deref() != Ok("true"), "{what} is missing, and CI=true");
    if !is_there {
        // Straight to standard error, which the harness does not capture.
        let notice = format!("skipped {}: {what} is missing\n", std::thread::current().name().unwrap());
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_there
}

/// Seeded damage to a file: a cut, or a few bytes changed.
#[cfg(unix)]
#[derive(Default)]
pub struct Damage(u64);

#[cfg(unix)]
impl Damage {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn of(&mut self, whole: &[u8]) -> Vec<u8> {
        const PIECES: [&[u8]; 12] = [
            b"",
            b"-",
            b"9e999",
            b"99999999999",
            b"\xff",
            b"\0",
            b"[",
            b"}",
            b": ",
            b"\n",
            b"&a *a",
            b".nan",
        ];
        let (mut bytes, at) = (whole.to_vec(), self.below(whole.len()));
        let end = if self.below(5) == 0 { whole.len() } else { (at + self.below(3)).min(whole.len()) };
        bytes.splice(at..end, PIECES[self.below(PIECES.len())].iter().copied());
        bytes
    }
}
