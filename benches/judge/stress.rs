//! How many inputs `stress` tries in a second, beside how often the machine can fork a started program.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use olymp_base::files;

use crate::timing::{OLYMP, command, medians, run};

const FORKS: u32 = 5000;
/// The inputs are small, so that the programs' own work is next to nothing, and hardly any comes twice.
const PROBLEM: [(&str, &str); 3] = [
    ("sum/input.spec", "n : 4 <= n <= 8\na[n] : 1 <= a <= 1e8\n"),
    ("sum/samples/1.in", "4\n1 2 3 4\n"),
    ("sum/samples/1.ans", "10\n"),
];

struct Language {
    name: &'static str,
    extension: &'static str,
    solution: &'static str,
    /// Forks as often as its argument says. Each child ends at once.
    forker: &'static str,
}

const LANGUAGES: [Language; 2] = [
    Language {
        name: "C++",
        extension: "cpp",
        solution: "#include <iostream>\nint main() { int n, x, sum = 0; std::cin >> n; \
                   while (std::cin >> x) sum += x; std::cout << sum << '\\n'; }\n",
        forker: "#include <iostream>\n#include <sys/wait.h>\n#include <unistd.h>\nint main(int, char **words) { \
                 for (int left = std::stoi(words[1]); left > 0; left--) { if (fork() == 0) _exit(0); wait(0); } }\n",
    },
    Language {
        name: "Python",
        extension: "py",
        solution: "input()\nprint(sum(map(int, input().split())))\n",
        forker: "import os, sys\nfor _ in range(int(sys.argv[1])):\n    if os.fork() == 0: os._exit(0)\n    os.wait()\n",
    },
];

pub fn race(folder: &Path) -> Result<()> {
    PROBLEM.iter().try_for_each(|(name, text)| files::write_scratch(&folder.join(name), text.as_bytes()))?;
    println!(
        "| stress | Inputs a second | Forked program | Forks a second | Runs ÷ forks |\n|---|--:|---|--:|--:|"
    );
    for language in LANGUAGES {
        let [solution, reference, forker] =
            ["solution", "reference", "forker"].map(|stem| format!("{stem}.{}", language.extension));
        for (name, text) in
            [(&solution, language.solution), (&reference, language.solution), (&forker, language.forker)]
        {
            files::write_scratch(&folder.join(name), text.as_bytes())?;
        }
        let mut forkers = vec![("Python", vec!["python3", &forker])];
        if language.extension == "cpp" {
            // olymp links statically, and such a program is forked much sooner than one of plain `g++`.
            run(folder, &["g++", "-O2", "-o", "plain", &forker])?;
            run(folder, &["g++", "-O2", "-static", "-o", "static", &forker])?;
            forkers = vec![("g++ -O2", vec!["./plain"]), ("g++ -O2 -static", vec!["./static"])];
        }
        let stress =
            [OLYMP, "stress", "sum", &solution, "--reference", &reference, "--duration", "3", "--json"];
        let seconds = medians(forkers.len() + 1, |runner| match forkers.get(runner) {
            Some((_, words)) => seconds_for_a_fork(folder, words),
            None => seconds_for_an_input(folder, &stress),
        })?;
        let inputs = 1.0 / seconds[forkers.len()];
        for ((peer, _), for_a_fork) in forkers.iter().zip(seconds) {
            // An input is two runs, of the solution and of the reference. Traced and checked runs are not counted.
            let (forks, runs) = (1.0 / for_a_fork, 2.0 * inputs);
            println!("| {} | {inputs:.0} | {peer} | {forks:.0} | {:.2} |", language.name, runs / forks);
        }
    }
    Ok(())
}

/// Every core forks, as every core searches.
fn seconds_for_a_fork(folder: &Path, forker: &[&str]) -> Result<f64> {
    let (cores, start) = (std::thread::available_parallelism()?.get(), Instant::now());
    let mut forkers = Vec::new();
    for _ in 0..cores {
        forkers.push(command(folder, forker).arg(FORKS.to_string()).spawn()?);
    }
    for mut forker in forkers {
        ensure!(forker.wait()?.success(), "a forker failed");
    }
    Ok(start.elapsed().as_secs_f64() / f64::from(FORKS) / cores as f64)
}

fn seconds_for_an_input(folder: &Path, stress: &[&str]) -> Result<f64> {
    let (seconds, printed) = run(folder, stress)?;
    let report: serde_json::Value = serde_json::from_slice(&printed)?;
    Ok(seconds / report["inputs"].as_f64().context("no count of inputs")?)
}
