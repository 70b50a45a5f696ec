//! Every `console` block of the README and the manual is run, and must print what it shows.

use std::fs;
use std::path::Path;
use std::process::Command;

use regex_lite::Regex;

use crate::support::{self, repository};
use crate::workdir::{Workdir, have_tools};

/// Without measurements, which vary, and the padding that follows them.
fn normalised(text: &str) -> String {
    let text = Regex::new(r"[\d.]+ (ms|MiB)").unwrap().replace_all(text, "N $1");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn assert_block_is_true(page: &Path, block: &str) {
    let workdir = Workdir::empty();
    support::run(
        Command::new("cp").arg("-R").args([
            repository().join("problems"),
            repository().join("examples"),
            workdir.path(""),
        ]),
        b"",
    )
    .exits(0);
    let folder = Path::new(env!("CARGO_BIN_EXE_olymp")).parent().unwrap();
    for step in format!("\n{block}").split("\n$ ").skip(1) {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(workdir.path(""));
        shell.envs(support::command(&[]).get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        let printed = support::run(&mut shell, b"").stdout;
        // A warning tells of this machine, such as a kernel without Landlock.
        let printed: Vec<&str> = printed.lines().filter(|line| !line.starts_with("warning: ")).collect();
        let pattern: Vec<String> = normalised(shown).split("...").map(regex_lite::escape).collect();
        let is_true = Regex::new(&format!("^{}$", pattern.join(".*")))
            .unwrap()
            .is_match(&normalised(&printed.join("\n")));
        assert!(is_true, "{}: `{line}` printed\n{}", page.display(), printed.join("\n"));
    }
}

#[test]
fn transcripts_are_true() {
    let manual = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut blocks = 0;
    for page in manual.filter(|page| page.is_file()).chain([repository().join("README.md")]) {
        for rest in fs::read_to_string(&page).unwrap().split("```console\n").skip(1) {
            let (block, _) = rest.split_once("```").unwrap();
            if (!block.contains(".cpp") || have_tools(&["g++"]))
                && (!["examples/pair", "examples/stones", "examples/class", "olymp new"]
                    .iter()
                    .any(|text| block.contains(text))
                    || have_tools(&["python3"]))
            {
                assert_block_is_true(&page, block);
                blocks += 1;
            }
        }
    }
    assert!(blocks >= 4);
}
