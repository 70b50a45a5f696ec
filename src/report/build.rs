//! The results of `new` and `build`, for a terminal.

use std::path::{Path, PathBuf};

use olymp_base::text::{aligned_columns, columns, counted, one_line, printable, shell_word};

use super::evidence::counterexample;
use super::style::{code, heading, paragraph, prose};
use crate::workflow::build::{BuildResult, Built, Disagreement, Note, Tally};

pub fn new_problem(folder: &Path, files: &[PathBuf]) -> String {
    let name = folder.to_string_lossy();
    let list: String = files.iter().map(|file| format!("  {}\n", file.display())).collect();
    printable(&format!(
        "Wrote {name}:\n{list}Edit these files. Then make the tests with: olymp build {}\n",
        shell_word(&name)
    ))
}

pub fn render(result: &BuildResult) -> String {
    match result {
        BuildResult::Built(built) => summary(built),
        BuildResult::Disagreed(disagreement) => disagreed(disagreement),
    }
}

fn summary(Built { folder, tests, tallies, notes, kept }: &Built) -> String {
    let mut rows = vec![heading(&["subtask", "own", "edges", "random", "largest", "attacks", "found"])];
    for &Tally { subtask, own, edges, random, largest, attacks, found } in tallies {
        let mut row = vec![subtask.map_or("all".into(), |number| number.to_string())];
        row.extend([own, edges, random, largest, attacks, found].map(|count| count.to_string()));
        rows.push(row);
    }
    let notes: Vec<Vec<String>> =
        notes.iter().map(|(name, note)| vec![one_line(name), note_text(note)]).collect();
    let mut text = format!("{}\n{}\n", aligned_columns(&rows, |column| column > 0), columns(&notes));
    if !kept.is_empty() {
        text += &paragraph(&format!("Kept what you added or edited there: {}", kept.join(", ")));
    }
    text + &printable(&format!("Built {} in {}\n", counted(*tests, "test"), folder.display()))
}

fn note_text(note: &Note) -> String {
    match note {
        Note::IsReference => "gives the answers".into(),
        Note::Agrees { inputs } => format!("agrees on {}", counted(*inputs, "new input")),
        Note::Fails { verdict, test } => format!("{} on {}", code(*verdict), one_line(test)),
        Note::Stopped { verdict, test, numbers } => {
            format!("{} on {test}, found and shrunk to {}", code(*verdict), counted(*numbers, "number"))
        }
        Note::Passes { subtask, inputs } => {
            let place = subtask.map_or("the tests".into(), |number| format!("subtask {number}"));
            format!("passes {place}, and {}", counted(*inputs, "new input"))
        }
    }
}

fn disagreed(Disagreement { solution, example, origin, saved }: &Disagreement) -> String {
    let (verdict, numbers) = (code(example.verdict), counted(example.numbers, "number"));
    let saved = saved.as_ref().map(|saved| saved.input.display().to_string()).unwrap_or_default();
    format!("{} should be right, but gets {verdict} on {numbers}\n", one_line(solution))
        + &counterexample(example)
        + &prose("found", origin)
        + &prose("saved", &saved)
        + "Either this solution or the reference is wrong. The tests were not changed.\n"
}
