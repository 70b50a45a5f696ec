//! Saves a failing input with its answer, where the user looks for it and where the next `judge` does.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use olymp_base::files;
use olymp_judge::Evaluator;

use super::target::Failure;

pub struct Saved {
    pub input: PathBuf,
    /// Where it is one of the problem's tests now.
    pub test: Option<PathBuf>,
}

/// An answer goes beside it only if the name ends in `.in`.
pub fn as_named(path: &Path, failure: &Failure) -> Result<Saved> {
    files::replace(path, &failure.input)?;
    if let (Some(answer_path), Some(answer)) = (answer_beside(path), &failure.answer) {
        files::replace(&answer_path, answer)?;
    }
    Ok(Saved { input: path.into(), test: None })
}

pub fn answer_beside(input: &Path) -> Option<PathBuf> {
    input.extension().is_some_and(|extension| extension == "in").then(|| input.with_extension("ans"))
}

/// In the current folder, and in the problem's own if it has an answer and is no test already.
pub fn under_new_name(evaluator: &Evaluator, failure: &Failure, is_new: bool) -> Result<Saved> {
    let problem = &evaluator.problem;
    let own_folder = if is_new && failure.answer.is_some() { problem.own_folder.as_deref() } else { None };
    let real = if problem.builtin.is_none() { Path::new(&problem.name).canonicalize().ok() } else { None };
    let enclosing = real.filter(|real| std::env::current_dir().is_ok_and(|here| here.starts_with(real)));
    match (own_folder, enclosing) {
        (Some(_), Some(_)) => {
            create(Path::new(""), failure).map(|input| Saved { test: Some(input.clone()), input })
        }
        // Inside the problem it would pass for a test.
        (None, Some(real)) => {
            Ok(Saved { input: create(real.parent().unwrap_or(&real), failure)?, test: None })
        }
        (_, None) => {
            let input = create(Path::new(""), failure)?;
            let test = own_folder.map(|folder| create(folder, failure)).transpose().unwrap_or_else(|error| {
                evaluator.host.warn(&format!("the next `judge` will not run this input: {error}"));
                None
            });
            Ok(Saved { input, test })
        }
    }
}

fn create(folder: &Path, failure: &Failure) -> Result<PathBuf> {
    let write = |path: &Path, bytes: &[u8]| File::create_new(path)?.write_all(bytes);
    let mut name = folder.join("counterexample.in");
    for number in 2u64.. {
        let answer_name = name.with_extension("ans");
        let written = if answer_name.exists() {
            Err(ErrorKind::AlreadyExists.into())
        } else {
            write(&name, &failure.input)
        };
        match written.and_then(|()| failure.answer.iter().try_for_each(|answer| write(&answer_name, answer)))
        {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                name.set_file_name(format!("counterexample-{number}.in"))
            }
            Err(error) => bail!("cannot write {}: {error}; name another place with --save", name.display()),
            Ok(()) => break,
        }
    }
    Ok(name)
}
