//! 200 tiny tests, against a shell loop, and against `oj` and `verifyproblem` if they are on `PATH`.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use olymp_base::files;

use crate::timing::{OLYMP, medians, print_table, run};

const TESTS: usize = 200;
const DATA: &str = "sum/data/secret";
const OJ_DATA: &str = "oj-tests";
const SOURCE: &str = "sum/submissions/accepted/sum.cpp";
const SUM: &str =
    "#include <cstdio>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";

pub fn race(folder: &Path) -> Result<()> {
    prepare(folder)?;
    let jobs = std::thread::available_parallelism()?.to_string();
    let each = format!("for t in {DATA}/*.in; do ./sol <$t | cmp - ${{t%.in}}.ans || exit; done");
    let oj = [
        "oj",
        "test",
        "-c",
        "./sol",
        "-d",
        OJ_DATA,
        "-f",
        "%s.%e",
        "-j",
        &jobs,
        "--gnu-time",
        "",
        "--silent",
    ];
    let runners: [(&str, &[&str]); 5] = [
        ("a shell loop", &["sh", "-c", &each]),
        ("olymp, build cached, sandbox on", &[OLYMP, "judge", DATA, SOURCE]),
        ("olymp, one job", &[OLYMP, "judge", DATA, SOURCE, "--jobs", "1"]),
        ("oj, all cores, memory not measured", &oj),
        (
            "problemtools, all cores, with its build",
            &["verifyproblem", "sum", "-p", "submissions", "-j", &jobs],
        ),
    ];
    let (names, commands): (Vec<&str>, Vec<&[&str]>) =
        runners.into_iter().filter(|(_, words)| is_installed(words[0])).unzip();
    let seconds = medians(names.len(), |runner| Ok(run(folder, commands[runner])?.0))?;
    print_table(&format!("{TESTS} A+B tests, {jobs} cores"), &names, &seconds);
    Ok(())
}

/// A Kattis package, whose data is also a plain folder of tests.
fn prepare(folder: &Path) -> Result<()> {
    let write = |name: &str, content: &str| files::write_scratch(&folder.join(name), content.as_bytes());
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
    run(folder, &["g++", "-O2", "-o", "sol", SOURCE]).map(drop)
}

fn is_installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}
