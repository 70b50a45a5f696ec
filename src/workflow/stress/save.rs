//! Saves a failing input with its answer, where the user looks for it and where the next `judge` does.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use olymp_base::files;
use olymp_judge::Jury;

use super::target::Failure;

pub struct Saved {
    pub input: PathBuf,
    /// Where it is one of the problem's tests now.
    pub test: Option<PathBuf>,
}

/// An answer goes beside it only if the name ends in `.in`, and replaces only that of an input which is replaced.
pub fn as_named(jury: &Jury, path: &Path, failure: &Failure) -> Result<Saved> {
    let is_replaced = path.exists();
    files::replace(path, &failure.input)?;
    match (answer_beside(path), &failure.answer) {
        (Some(taken), Some(_)) if taken.exists() && !is_replaced => {
            jury.host().warn(&format!("{} is there already, so the answer is not saved", taken.display()));
        }
        (Some(answer_path), Some(answer)) => files::replace(&answer_path, answer)?,
        _ => {}
    }
    Ok(Saved { input: path.into(), test: None })
}

pub fn answer_beside(input: &Path) -> Option<PathBuf> {
    input.extension().is_some_and(|extension| extension == "in").then(|| input.with_extension("ans"))
}

/// In the current folder, and in the problem's own if it has an answer and is no test already.
pub fn under_new_name(jury: &Jury, input: &[u8], answer: Option<&[u8]>, is_new: bool) -> Result<Saved> {
    let problem = jury.problem();
    let own_folder = if is_new && answer.is_some() { problem.own_folder.as_deref() } else { None };
    let real = if problem.folder.is_some() { Path::new(&problem.name).canonicalize().ok() } else { None };
    let enclosing = real.filter(|real| std::env::current_dir().is_ok_and(|here| here.starts_with(real)));
    let create_in = |folder: &Path| create(folder, input, answer);
    match (own_folder, enclosing) {
        (Some(_), Some(_)) => {
            create_in(Path::new("")).map(|input| Saved { test: Some(input.clone()), input })
        }
        // Inside the problem it would pass for a test.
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

fn create(folder: &Path, input: &[u8], answer: Option<&[u8]>) -> Result<PathBuf> {
    let write = |path: &Path, bytes: &[u8]| File::create_new(path)?.write_all(bytes);
    let mut name = folder.join("counterexample.in");
    for number in 2u64.. {
        let answer_name = name.with_extension("ans");
        let written =
            if answer_name.exists() { Err(ErrorKind::AlreadyExists.into()) } else { write(&name, input) };
        match written.and_then(|()| answer.iter().try_for_each(|answer| write(&answer_name, answer))) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                name.set_file_name(format!("counterexample-{number}.in"))
            }
            Err(error) => bail!("cannot write {}: {error}; name another place with --save", name.display()),
            Ok(()) => break,
        }
    }
    Ok(name)
}
