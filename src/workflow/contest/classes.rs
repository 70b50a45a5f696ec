//! Decides which folders are pupils. The others stand for classes, as when a coach packs `9B/` with the pupils in it.

mod folder;

use std::collections::{BTreeSet, HashSet};

use anyhow::{Error, Result, anyhow, bail};
use folder::{Folder, InnerNames, compare_inner_names, shared_inner_names};
use olymp_judge::Host;

use super::handins::{Content, Item};
use super::matching::{Index, Match};
use super::names::is_class_name;
use super::problem_names::ProblemNames;

/// The paths of the pupils' folders.
pub type PupilFolders<'a> = HashSet<&'a [String]>;

pub fn find_pupils<'a>(
    items: Vec<&'a Item>,
    problems: &ProblemNames,
    roster: Option<&Index>,
    host: &Host,
) -> Result<PupilFolders<'a>> {
    let mut finder = Finder { problems, roster, host, pupils: PupilFolders::new() };
    finder.read_class(&Folder { path: &[], items }, Company::Alone)?;
    Ok(finder.pupils)
}

/// A folder that holds all the hand-ins needs less proof to be a class, since a contest for one pupil is rare.
#[derive(Clone, Copy, PartialEq)]
enum Company {
    Alone,
    AmongOthers,
}

/// What a folder seems to be, if the roster does not say.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Pupil,
    /// It has solutions of its own, but also several folders that solve the same problem.
    PupilWithVersions,
    Class,
    /// It has pupils from the roster, or folders with solutions and a name such as `9A`.
    KnownClass,
    /// It has only folders, and no two of them solve the same problem.
    Unclear,
}

struct Finder<'a, 'b> {
    problems: &'b ProblemNames,
    roster: Option<&'b Index>,
    host: &'b Host<'b>,
    pupils: PupilFolders<'a>,
}

impl<'a> Finder<'a, '_> {
    fn read_class(&mut self, class: &Folder<'a>, company: Company) -> Result<()> {
        let subfolders = class.subfolders();
        let is_shared = subfolders.iter().filter(|folder| folder.has_work()).count() > 1;
        let company = if is_shared { Company::AmongOthers } else { company };
        let mut looks = Vec::new();
        for folder in subfolders {
            match self.look_by_roster(&folder)? {
                Some(look) => looks.push((folder, look)),
                None if folder.has_work() => {
                    let look = self.look(&folder, company);
                    looks.push((folder, look));
                }
                // With a roster, a folder of statements or notes is no pupil.
                None if self.roster.is_some() && self.has_only_other_files(&folder) => {}
                None => {
                    self.pupils.insert(folder.path);
                }
            }
        }
        let has = |wanted: &[Look]| looks.iter().any(|(_, look)| wanted.contains(look));
        let (has_pupil, has_class) = (has(&[Look::Pupil]), has(&[Look::Class, Look::KnownClass]));
        let inner_names = compare_inner_names(looks.iter().map(|(folder, _)| folder));
        let shared_names = shared_inner_names(looks.iter().map(|(folder, _)| folder));
        for (folder, look) in &looks {
            match look {
                Look::Class if has_pupil || inner_names == InnerNames::AllSame => bail!(two_readings(folder)),
                Look::Unclear if has_class || (!has_pupil && inner_names == InnerNames::AllDifferent) => {
                    bail!(two_readings(folder))
                }
                Look::PupilWithVersions if !has_pupil => bail!(two_readings(folder)),
                Look::Class | Look::KnownClass => self.read_class(folder, company)?,
                Look::PupilWithVersions => {
                    let path = folder.path.join("/");
                    self.host.warn(&format!(
                        "{path} is taken for one pupil, though several folders in it hold the same problem"
                    ));
                    self.pupils.insert(folder.path);
                }
                Look::Unclear if folder.has_folders_unlike(&shared_names) => {
                    self.host.warn(&format!(
                        "{} is taken for one pupil; if the folders in it are pupils, pass --roster",
                        folder.path.join("/")
                    ));
                    self.pupils.insert(folder.path);
                }
                Look::Pupil | Look::Unclear => {
                    self.pupils.insert(folder.path);
                }
            }
        }
        Ok(())
    }

    fn has_only_other_files(&self, folder: &Folder) -> bool {
        let is_for_problem =
            |item: &&Item| !self.problems.of_path(&item.parts[folder.path.len()..]).is_empty();
        let is_empty = |item: &&Item| matches!(item.content, Content::EmptyFolder);
        !folder.items.iter().any(is_for_problem) && !folder.items.iter().all(is_empty)
    }

    /// A folder with a listed name is a pupil, and one with listed names in it is a class.
    fn look_by_roster(&self, folder: &Folder) -> Result<Option<Look>> {
        let Some(roster) = self.roster else { return Ok(None) };
        let own = roster.find(folder.name());
        let mut inner = self.listed_inside(folder, roster);
        if let Some(own) = &own {
            inner.retain(|found| !found.places.iter().any(|place| own.places.contains(place)));
        }
        let look = match own {
            None if inner.is_empty() => return Ok(None),
            Some(own) if own.is_whole && inner.iter().any(|found| found.is_whole) => {
                bail!(two_owners(folder))
            }
            Some(own) if own.is_whole || inner.is_empty() || self.has_own_work(folder) => Look::Pupil,
            None if inner.len() == 1 && self.has_own_work(folder) && !is_class_name(folder.name()) => {
                bail!(two_owners(folder))
            }
            _ => Look::KnownClass,
        };
        Ok(Some(look))
    }

    fn listed_inside(&self, folder: &Folder, roster: &Index) -> Vec<Match> {
        let mut found = Vec::new();
        for inner in folder.subfolders() {
            // The problem `max` is not the pupil Max.
            if self.is_for_problem(&inner) && !is_class_name(folder.name()) && !is_class_name(inner.name()) {
                let holds_pupils = inner.sources().all(|path| path.len() > 1);
                if holds_pupils {
                    found.extend(
                        self.listed_inside(&inner, roster).into_iter().filter(|found| found.is_whole),
                    );
                }
            } else if let Some(listed) = roster.find(inner.name()) {
                found.push(listed);
            } else {
                found.extend(self.listed_inside(&inner, roster));
            }
        }
        found
    }

    fn look(&self, folder: &Folder, company: Company) -> Look {
        let mut inner = folder.subfolders();
        let has_named_work = inner.iter().any(|inner| self.is_for_problem(inner))
            || folder.sources().any(|path| path.len() == 1 && !self.problems.of_path(path).is_empty());
        let may_be_pupil = |inner: &Folder| self.problems.given(inner.name()).is_none() && inner.has_work();
        if is_class_name(folder.name()) && inner.iter().any(may_be_pupil) {
            return Look::KnownClass;
        }
        inner.retain(|inner| !self.is_for_problem(inner));
        if company == Company::Alone && !has_named_work && inner.len() > 1 {
            return Look::Class;
        }
        inner.retain(Folder::has_work);
        match (self.has_own_work(folder), &inner[..]) {
            (true, _) if self.solve_one_problem(&inner) => Look::PupilWithVersions,
            (true, _) | (_, []) => Look::Pupil,
            (false, [only]) => match self.look(only, company) {
                look @ (Look::Class | Look::KnownClass) => look,
                _ => Look::Unclear,
            },
            (false, _) if inner.iter().all(|inner| is_class_name(inner.name())) => Look::KnownClass,
            (false, _) if self.solve_one_problem(&inner) => Look::Class,
            (false, _) => Look::Unclear,
        }
    }

    fn has_own_work(&self, folder: &Folder) -> bool {
        folder.sources().any(|path| path.len() == 1)
            || folder.subfolders().iter().any(|inner| self.is_for_problem(inner))
    }

    /// `2/main.py` is for the second problem, but the folder of `2/sum.py` may be a pupil or a class.
    fn is_for_problem(&self, folder: &Folder) -> bool {
        if self.problems.given(folder.name()).is_some() {
            return true;
        }
        let own = self.problems.of_folder(folder.name()).problems;
        let is_for_it = |path: &[String]| self.problems.of_path(path).problems.is_subset(&own);
        !own.is_empty() && folder.sources().all(is_for_it)
    }

    /// Whether two of the folders have a source for the same problem.
    fn solve_one_problem(&self, folders: &[Folder]) -> bool {
        let only_problem = (self.problems.count() == 1).then_some(0);
        let mut solved = BTreeSet::new();
        for folder in folders {
            let problem_of = |path| self.problems.of_path(path).problem().or(only_problem);
            let own: BTreeSet<usize> = folder.sources().filter_map(problem_of).collect();
            if !own.is_disjoint(&solved) {
                return true;
            }
            solved.extend(own);
        }
        false
    }
}

fn two_readings(folder: &Folder) -> Error {
    let inner = folder.subfolders();
    let names: Vec<&str> = inner.iter().filter(|inner| inner.has_work()).take(3).map(Folder::name).collect();
    anyhow!(
        "the folder {} may be one pupil, or a class with pupils such as {}; list every pupil in a file, and pass it as --roster",
        folder.path.join("/"),
        names.join(", ")
    )
}

fn two_owners(folder: &Folder) -> Error {
    anyhow!(
        "the folder {} seems to be one pupil's, but it holds the folder of another pupil from the roster; move or rename that folder",
        folder.path.join("/")
    )
}
