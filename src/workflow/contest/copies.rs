//! Finds the problem of each of a pupil's files, and copies the files behind a fence that no import can cross.

use std::path::PathBuf;

use anyhow::Result;
use olymp_base::files;
use olymp_judge::Host;

use super::handins::{Content, Item, cannot_read};
use super::kinds::{self, Kind};
use super::names::{is_class_name, key, words};
use super::patterns::Owned;
use super::problem_names::{Fit, ProblemNames};
use super::unused::Reason;

const MOST_FILES: usize = 500;

#[derive(Default)]
pub struct Pupil {
    pub name: String,
    /// The fenced folder that has the copies.
    pub folder: PathBuf,
    pub files: Vec<File>,
    pub lost: Vec<LostFile>,
}

pub struct File {
    pub shown: String,
    pub copy: PathBuf,
    pub fit: Fit,
}

/// A file or a folder that has no copy.
pub struct LostFile {
    pub shown: String,
    pub reason: Reason,
    pub fit: Fit,
    /// It may be a solution, or hold one.
    pub is_work: bool,
}

/// One of a pupil's files, with what its path says.
pub struct Handin {
    pub item: Item,
    pub owned: Owned,
    /// The problem that the coach has named for it.
    pub placed_problem: Option<usize>,
}

pub struct Copier<'a> {
    pub problems: &'a ProblemNames,
    pub host: &'a Host<'a>,
}

impl Copier<'_> {
    pub fn copy(&self, name: String, handins: Vec<Handin>) -> Result<Pupil> {
        let mut pupil = Pupil { name, ..Pupil::default() };
        if handins.is_empty() {
            return Ok(pupil);
        }
        pupil.folder = self.host.executor()?.fenced_folder()?;
        let fits = self.fits(&handins);
        let mut handins: Vec<(Handin, Fit)> = handins.into_iter().zip(fits).collect();
        // The files of problems come first, so that clutter cannot crowd them out.
        handins
            .sort_by_key(|(handin, fit)| (fit.is_empty(), !handin.item.is_work(), handin.owned.rest.len()));
        for (Handin { item, owned, .. }, fit) in handins {
            let is_work = item.is_work();
            let read = match item.content {
                Content::EmptyFolder => continue,
                Content::Lost(reason) => Err(reason),
                Content::File(_) if pupil.files.len() >= MOST_FILES => {
                    Err(Reason::TooManyFiles { most: MOST_FILES })
                }
                Content::File(file) => files::read(&file).map_err(|error| cannot_read(&error)),
            };
            match read {
                Ok(bytes) => {
                    let copy = place_of_copy(&pupil, &owned.rest, &item.shown);
                    files::write_scratch(&copy, &bytes)?;
                    pupil.files.push(File { shown: item.shown, copy, fit });
                }
                Err(reason) => pupil.lost.push(LostFile { shown: item.shown, reason, fit, is_work }),
            }
        }
        Ok(pupil)
    }

    fn fits(&self, handins: &[Handin]) -> Vec<Fit> {
        let mut fits: Vec<Fit> = handins.iter().map(|handin| self.fit(handin)).collect();
        // In a contest of one problem, a source may be called anything, unless another one has the problem's name.
        let is_named_source = |(handin, fit): (&Handin, &Fit)| {
            fit.is_by_name()
                && matches!(handin.item.content, Content::File(_))
                && Kind::of(handin.item.name()) == Kind::Source
        };
        if self.problems.count() == 1 && !handins.iter().zip(&fits).any(is_named_source) {
            fits.fill(Fit::of(0));
        }
        // For a pupil who counts А, Б, В, the letter В is the third one, and not a Latin B.
        let has_letter = |handin: &Handin, letters: &[&str]| {
            let last_word = |part: &String| words(kinds::stem(part)).pop().unwrap_or_default();
            handin.owned.rest.iter().map(last_word).any(|word| letters.contains(&word.as_str()))
        };
        let is_unplaced_russian =
            |(handin, fit): (&Handin, &Fit)| fit.is_empty() && has_letter(handin, &["б", "г", "д"]);
        if handins.iter().zip(&fits).any(is_unplaced_russian) {
            for (handin, fit) in handins.iter().zip(&mut fits) {
                if fit.is_by_letter() && has_letter(handin, &["в", "е"]) {
                    *fit = Fit::default();
                }
            }
        }
        fits
    }

    fn fit(&self, Handin { item, owned, placed_problem }: &Handin) -> Fit {
        if let Some(problem) = placed_problem {
            return Fit::of(*problem);
        }
        if let Some(name) = &owned.problem {
            return self.problems.of_name(name);
        }
        let mut path = owned.rest.clone();
        if item.is_folder {
            // It stands for files of unknown names.
            path.push(String::new());
        }
        // An archive often repeats the pupil's name, and Max's folder is not for the problem `max`.
        let repeats =
            path.iter().rev().skip(1).rev().take_while(|folder| key(folder) == key(&owned.pupil)).count();
        let fit = self.problems.of_path(&path[repeats..]);
        let fit = if fit.is_empty() { self.problems.of_path(&path) } else { fit };
        self.fit_without_signature(&path[repeats..], &owned.pupil, &fit).unwrap_or(fit)
    }

    /// Pupils sign their files, as in `Lee_9A_2.py`. A part of the name may also be a problem's, as `max` is. So only
    /// the whole name overrules `signed`, which is the fit of the path as it stands.
    fn fit_without_signature(&self, path: &[String], pupil: &str, signed: &Fit) -> Option<Fit> {
        let (file, folders) = path.split_last()?;
        let (own, mut rest) = (words(pupil), words(kinds::stem(file)));
        let has_whole_name = own.len() > 1 && own.iter().all(|word| rest.contains(word));
        if !signed.is_empty() && !has_whole_name {
            return None;
        }
        for word in &own {
            let is_it = |other: &String| key(other) == key(word);
            if let Some(place) = rest.iter().position(is_it) {
                rest.remove(place);
            } else if let Some(glued) =
                rest.iter_mut().find(|other| is_it(&other.replace(char::is_numeric, "")))
            {
                // The number is all that `lee2` says.
                glued.retain(char::is_numeric);
            }
        }
        rest.retain(|word| !is_class_name(word));
        // A letter that did not name a problem before may be an initial.
        let is_letter = |word: &String| word.chars().count() == 1 && word.contains(char::is_alphabetic);
        if signed.is_empty() && rest.iter().any(is_letter) {
            return None;
        }
        let fit = self.problems.of_path(&[folders, &[rest.join(" ")]].concat());
        (!fit.is_empty()).then_some(fit)
    }
}

fn place_of_copy(pupil: &Pupil, path: &[String], shown: &str) -> PathBuf {
    let shown_name = files::name_of(shown.as_ref());
    let (name, folders) = path.split_last().unwrap_or((&shown_name, &[]));
    let name = kinds::without_txt(name);
    let mut copy = pupil.folder.clone();
    copy.extend(folders.iter().filter(|folder| *folder != ".."));
    copy.push(name);
    // A folder and an archive of one name may hold the same path.
    if copy.exists() || copy.ancestors().any(|above| above.is_file()) {
        return pupil.folder.join(format!("again-{}", pupil.files.len())).join(name);
    }
    copy
}
