//! Saves a failing input with its answer, where the user looks for it and where the next `judge` does.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use olymp_base::files;
use olymp_base::save::{Batch, is_taken};
use olymp_judge::Jury;
use olymp_problem::{Answer, Content, Input, Problem};

/// An input to save, and its answer if that is known.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    pub input: &'a [u8],
    pub answer: Option<&'a [u8]>,
}

/// Whether a saved input joins the problem's tests.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// It does if it has an answer or needs none, and the problem is the user's own folder.
    AsTest,
    OutsideTests,
}

pub struct Saved {
    pub input: PathBuf,
    /// This is its path among the problem's tests, if it is one of them now.
    pub test: Option<PathBuf>,
}

/// A name that ends in `.in` names a whole test, so its answer is replaced or removed along with the old input.
pub fn save_as(jury: &Jury, path: &Path, example: Example) -> Result<Saved> {
    let (mut batch, mut warnings) = (Batch::default(), Vec::new());
    if let Some(answer_path) = answer_beside(path) {
        let name = answer_path.display();
        if is_taken(&answer_path) && !is_taken(path) {
            jury.host().warn(&format!("{name} is the answer to another input, so this one gets a new name"));
            return Ok(Saved { input: create(path.parent().unwrap_or(path), example)?, test: None });
        }
        if let Some(answer) = example.answer {
            batch.replace(&answer_path, answer)?;
        } else if is_taken(&answer_path) {
            batch.remove(&answer_path)?;
            warnings
                .push(format!("removed {name}, the answer to the old input; the new input has no answer"));
        }
        // It may be the output of the user's program, so it stays.
        let output = path.with_extension("out");
        if example.answer.is_none() && is_taken(&output) {
            warnings.push(format!("{} is not the answer to the new input", output.display()));
        }
    }
    batch.replace(path, example.input)?;
    batch.commit()?;
    for warning in &warnings {
        jury.host().warn(warning);
    }
    Ok(Saved { input: path.into(), test: None })
}

pub fn answer_beside(input: &Path) -> Option<PathBuf> {
    input.extension().is_some_and(|extension| extension == "in").then(|| input.with_extension("ans"))
}

/// Saves the input in the current folder, and also in the problem's own if it is to be a test.
pub fn save_input(jury: &Jury, example: Example, keep: Keep) -> Result<Saved> {
    let problem = jury.problem();
    let needs_no_answer =
        problem.kind.has_dialogue() && problem.data.iter().all(|data| matches!(data.answer, Answer::Absent));
    let is_test = keep == Keep::AsTest && (example.answer.is_some() || needs_no_answer);
    let own_folder = if is_test { problem.own_folder.as_deref() } else { None };
    let create_in = |folder: &Path| create(folder, example);
    match (own_folder, enclosing_folder(problem)) {
        (Some(_), Some(_)) => {
            create_in(Path::new("")).map(|input| Saved { test: Some(input.clone()), input })
        }
        // Inside the problem's folder, the file would be read as a test.
        (None, Some(real)) => Ok(Saved { input: create_in(real.parent().unwrap_or(&real))?, test: None }),
        (_, None) => {
            let input = create_in(Path::new(""))?;
            let test = own_folder.map(create_in).transpose().unwrap_or_else(|error| {
                jury.host().warn(&format!("the next `judge` will not run this input: {error}"));
                None
            });
            Ok(Saved { input, test })
        }
    }
}

/// Saves an input that is one of the problem's tests already. A user who is inside the problem has its file at hand.
pub fn save_failed_test(jury: &Jury, example: Example) -> Result<Saved> {
    let problem = jury.problem();
    if enclosing_folder(problem).is_some() {
        for data in &problem.data {
            if let Input::Stored(Content::File(path)) = &data.input
                && has_contents(path, example.input)
            {
                let input = path.strip_prefix(".").unwrap_or(path).to_owned();
                return Ok(Saved { test: Some(input.clone()), input });
            }
        }
    }
    save_input(jury, example, Keep::OutsideTests)
}

/// Gives the problem's folder, if the current folder is in it.
fn enclosing_folder(problem: &Problem) -> Option<PathBuf> {
    problem.folder.as_ref()?;
    let real = Path::new(&problem.name).canonicalize().ok()?;
    std::env::current_dir().is_ok_and(|here| here.starts_with(&real)).then_some(real)
}

fn has_contents(path: &Path, bytes: &[u8]) -> bool {
    let has_that_size = path.metadata().is_ok_and(|file| file.is_file() && file.len() == bytes.len() as u64);
    has_that_size && files::read(path).is_ok_and(|saved| saved == bytes)
}

/// Whether the file has one of the names that `save_undecided` gives.
pub fn is_undecided(path: &Path) -> bool {
    let name = files::name_of(path);
    let number = name.strip_prefix("undecided-").and_then(|rest| rest.strip_suffix(".txt"));
    name == "undecided.txt" || number.is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Saves an undecided input in the current folder, under a name that no layout takes for a test.
pub fn save_undecided(input: &[u8]) -> Result<PathBuf> {
    let (mut path, mut number) = (PathBuf::from("undecided.txt"), 1);
    while is_taken(&path) {
        if has_contents(&path, input) {
            return Ok(path);
        }
        number += 1;
        path = format!("undecided-{number}.txt").into();
    }
    let mut batch = Batch::default();
    batch.create(&path, input)?;
    batch.commit().map(|()| path)
}

/// Saves the example under a free name. If an earlier search saved the same input and answer, this gives that file.
fn create(folder: &Path, example: Example) -> Result<PathBuf> {
    // A file with any of these extensions would be paired with the new input.
    let is_used =
        |path: &Path| ["in", "ans", "out"].iter().any(|extension| is_taken(&path.with_extension(extension)));
    let (mut path, mut number) = (folder.join("counterexample.in"), 1);
    while is_used(&path) {
        let answer_path = path.with_extension("ans");
        let is_same_answer = match example.answer {
            Some(answer) => has_contents(&answer_path, answer),
            None => !is_taken(&answer_path),
        };
        if is_same_answer && has_contents(&path, example.input) {
            return Ok(path);
        }
        number += 1;
        path.set_file_name(format!("counterexample-{number}.in"));
    }
    let write = || {
        let mut batch = Batch::default();
        if let Some(answer) = example.answer {
            batch.create(&path.with_extension("ans"), answer)?;
        }
        batch.create(&path, example.input)?;
        batch.commit()
    };
    write().map_err(|error| anyhow!("{error:#}; name another place with --save"))?;
    Ok(path)
}
