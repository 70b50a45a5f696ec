//! What judging costs: 200 tiny tests against other judges, and each built-in problem from an empty cache.
//!
//! `cargo bench --bench judge` needs Linux and `g++`, and uses `oj` and `verifyproblem` if they are on `PATH`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};

const TESTS: usize = 200;
const ROUNDS: usize = 7;
const OLYMP: &str = env!("CARGO_BIN_EXE_olymp");
const DATA: &str = "sum/data/secret";
const OJ_DATA: &str = "oj-tests";
const SOURCE: &str = "sum/submissions/accepted/sum.cpp";
const SUM: &str =
    "#include <cstdio>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";

fn main() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this benchmark needs Linux");
    let folder = tempfile::tempdir()?;
    prepare(folder.path())?;
    race(folder.path())?;
    println!("\n| accepted.cpp, empty cache | Seconds | olymp's own peak, MiB |\n|---|--:|--:|");
    for problem in ["choice", "prison", "cinema"] {
        let (seconds, peak_kib) = judge_afresh(problem)?;
        println!("| {problem} | {seconds:.1} | {} |", peak_kib.div_ceil(1024));
    }
    Ok(())
}

/// A Kattis package, whose data is also a plain folder of tests.
fn prepare(folder: &Path) -> Result<()> {
    let write = |name: &str, content: &str| {
        let path = folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, content))
    };
    for (data, answer) in [(DATA, "ans"), (OJ_DATA, "out")] {
        for test in 0..TESTS {
            write(&format!("{data}/{test:03}.in"), &format!("{test} {}\n", 7 * test))?;
            write(&format!("{data}/{test:03}.{answer}"), &format!("{}\n", 8 * test))?;
        }
    }
    write("sum/problem.yaml", "name: Sum\n")?;
    write("sum/problem_statement/problem.en.tex", "\\problemname{Sum}\n")?;
    write(SOURCE, SUM)?;
    // oj asks the network for updates unless it has done so lately.
    let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs();
    let fresh = serde_json::json!({"time": now, "version": "0.0.0"});
    let checked = serde_json::json!({"online-judge-tools": fresh, "online-judge-api-client": fresh});
    write("cache/online-judge-tools/pypi.json", &checked.to_string())?;
    seconds(command(folder, "g++").args(["-O2", "-o", "sol", SOURCE])).map(drop)
}

fn command(folder: &Path, program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).stdin(Stdio::null()).env_remove("OLYMP_CONFIG").env_remove("OLYMP_CACHE");
    command.env("XDG_CACHE_HOME", folder.join("cache")).env("XDG_CONFIG_HOME", folder.join("config"));
    command
}

fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    let said = [output.stdout, output.stderr].concat();
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&said));
    Ok(seconds)
}

fn is_installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

/// The runners take turns, so that a change in the machine's load falls on all of them.
fn race(folder: &Path) -> Result<()> {
    let jobs = std::thread::available_parallelism()?.to_string();
    let each = format!("for t in {DATA}/*.in; do ./sol <$t | cmp - ${{t%.in}}.ans || exit; done");
    let oj = ["test", "-c", "./sol", "-d", OJ_DATA, "-f", "%s.%e", "-j", &jobs, "--gnu-time", "", "--silent"];
    let runners: [(&str, &str, &[&str]); 5] = [
        ("olymp, build cached, sandbox on", OLYMP, &["judge", DATA, SOURCE]),
        ("olymp, one job", OLYMP, &["judge", DATA, SOURCE, "--jobs", "1"]),
        ("shell loop", "sh", &["-c", &each]),
        ("oj, all cores, memory not measured", "oj", &oj),
        (
            "problemtools, all cores, with its build",
            "verifyproblem",
            &["sum", "-p", "submissions", "-j", &jobs],
        ),
    ];
    let mut times = vec![Vec::new(); runners.len()];
    // The first round fills the caches.
    for round in 0..=ROUNDS {
        for ((_, program, arguments), times) in runners.iter().zip(&mut times) {
            if is_installed(program) {
                let seconds = seconds(command(folder, program).args(*arguments))?;
                times.extend((round > 0).then_some(seconds));
            }
        }
    }
    times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    println!("| {TESTS} A+B tests, {jobs} cores | Median seconds | olymp / this |\n|---|--:|--:|");
    for ((name, program, _), own) in runners.iter().zip(&times) {
        match own.get(ROUNDS / 2) {
            Some(median) => println!("| {name} | {median:.3} | {:.2} |", times[0][ROUNDS / 2] / median),
            None => println!("| {name} | `{program}` is not on PATH | |"),
        }
    }
    Ok(())
}

/// Seconds, and the peak of olymp's own process in KiB. What `wait` reports would be the compiler's.
fn judge_afresh(problem: &str) -> Result<(f64, u64)> {
    let folder = tempfile::tempdir()?;
    let source = format!("{}/problems/{problem}/solutions/accepted/accepted.cpp", env!("CARGO_MANIFEST_DIR"));
    let start = Instant::now();
    let mut olymp =
        command(folder.path(), OLYMP).args(["judge", problem, &source]).stdout(Stdio::null()).spawn()?;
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
