//! Sorts the hand-ins by pupil, and copies each pupil's files behind a fence that no import can cross.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use olymp_base::files;
use olymp_judge::Host;
use olymp_run::Languages;

use super::classes;
use super::handins::Item;
use super::names::{self, KnownAs, Owned, Pattern, folded};
use super::problems::{ContestSetup, Task};
use super::unused::{Reason, Unused};

const LARGEST_FILE_MIB: u64 = 16;
const MOST_FILES: usize = 500;

#[derive(Default)]
pub struct Class {
    pub pupils: Vec<Pupil>,
    pub unused: Vec<Unused>,
}

#[derive(Default)]
pub struct Pupil {
    pub name: String,
    /// The fenced one.
    pub folder: PathBuf,
    pub files: Vec<File>,
}

pub struct File {
    pub shown: String,
    /// In the pupil's folder.
    pub copy: PathBuf,
    pub problem: Option<usize>,
}

/// A `[[handin]]` entry, in which the coach says what problem a file or a folder is for.
pub struct Placement {
    /// The path among the hand-ins, as the coach wrote it.
    pub path: String,
    pub problem: usize,
}

/// An item, with what its path says.
type Claimed = (Item, Owned);

pub fn sort(
    mut items: Vec<Item>,
    setup: &ContestSetup,
    placements: &[Placement],
    tasks: &[Task],
    host: &Host,
) -> Result<Class> {
    let known_as: Vec<&[String]> = tasks.iter().map(|task| &task.known_as[..]).collect();
    let pattern = setup.pattern.as_ref().map(|text| Pattern::new(text, &known_as)).transpose()?;
    if pattern.is_none() {
        classes::unwrap(&mut items, &known_as, &setup.roster, host);
    }
    let mut class = Class::default();
    let mut by_pupil: BTreeMap<(String, Option<String>), Vec<Claimed>> = BTreeMap::new();
    for item in items {
        let owned = match &pattern {
            Some(pattern) => pattern.read(&item.parts, item.is_folder),
            None => names::by_moodle(&item.parts).or_else(|| names::by_folder(&item.parts, item.is_folder)),
        };
        if let Some(mut owned) = owned {
            if let Some(placement) = placements.iter().find(|placement| placement.path == item.shown) {
                owned.problem = Some(tasks[placement.problem].name.clone());
            }
            let mark = owned.number.clone().or(item.class.clone());
            by_pupil.entry((folded(&owned.pupil), mark)).or_default().push((item, owned));
            continue;
        }
        let reason = match (item.file, &setup.pattern) {
            (Err(reason), _) => reason,
            (Ok(_), Some(pattern)) => Some(Reason::OutsidePattern(pattern.clone())),
            (Ok(_), None) => Some(Reason::NoPupil),
        };
        class.unused.extend(reason.map(|reason| Unused {
            pupil: None,
            path: item.shown,
            reason,
            problems: Vec::new(),
        }));
    }
    let mut present: Vec<String> = by_pupil.keys().map(|(key, _)| key.clone()).collect();
    for ((key, mark), own) in by_pupil {
        let listed = setup.roster.iter().find(|name| folded(name) == key);
        let name = listed.unwrap_or(&own[0].1.pupil).clone();
        if listed.is_none() && !setup.roster.is_empty() {
            host.warn(&format!("{name} is not on the roster, and is marked all the same"));
        } else if listed.is_none() && pattern.is_none() && names::named(&name, &known_as).is_some() {
            host.warn(&format!(
                "{name} is taken for a pupil; if it is a problem, pass --pattern '{{problem}}/{{pupil}}.{{ext}}'"
            ));
        }
        let has_namesake = present.iter().filter(|other| **other == key).count() > 1;
        let name = mark.filter(|_| has_namesake).map_or(name.clone(), |mark| format!("{name} ({mark})"));
        class.add(
            Pupil { name, folder: host.executor()?.fenced_folder()?, files: Vec::new() },
            own,
            &known_as,
        )?;
    }
    for name in &setup.roster {
        if !present.contains(&folded(name)) {
            present.push(folded(name));
            class.pupils.push(Pupil { name: name.clone(), ..Pupil::default() });
        }
    }
    Ok(class)
}

/// Each with its problem. Those that have one come first, so that clutter cannot crowd them out.
fn with_problems(items: Vec<Claimed>, known_as: KnownAs) -> Vec<(Claimed, Option<usize>)> {
    let problem_of = |Owned { rest, problem, .. }: &Owned| match problem {
        Some(name) => names::named(name, known_as),
        None => names::problem_of(rest, known_as),
    };
    let is_solution =
        |(item, owned): &Claimed| problem_of(owned).is_some() && Languages::is_source(item.shown.as_ref());
    let only_problem = (known_as.len() == 1 && !items.iter().any(is_solution)).then_some(0);
    let with_problem = |claimed: Claimed| {
        let problem = problem_of(&claimed.1).or(only_problem);
        (claimed, problem)
    };
    let mut items: Vec<_> = items.into_iter().map(with_problem).collect();
    items.sort_by_key(|((_, owned), problem)| (problem.is_none(), owned.rest.len()));
    items
}

impl Class {
    fn add(&mut self, mut pupil: Pupil, items: Vec<Claimed>, known_as: KnownAs) -> Result<()> {
        for ((Item { shown, file, .. }, Owned { rest, .. }), problem) in with_problems(items, known_as) {
            let mut copy = rest
                .iter()
                .filter(|part| *part != "..")
                .fold(pupil.folder.clone(), |path, part| path.join(part));
            // A folder and an archive of one name may hold the same path.
            if copy.exists() || copy.ancestors().any(|above| above.is_file()) {
                copy = pupil
                    .folder
                    .join(format!("again-{}", pupil.files.len()))
                    .join(files::name_of(shown.as_ref()));
            }
            let read = match file {
                Ok(_) if pupil.files.len() >= MOST_FILES => {
                    Err(Some(Reason::TooManyFiles { most: MOST_FILES }))
                }
                Ok(file) if file.metadata().is_ok_and(|file| file.len() > LARGEST_FILE_MIB << 20) => {
                    Err(Some(Reason::TooLarge { most_mib: LARGEST_FILE_MIB }))
                }
                Ok(file) => files::read(&file)
                    .map_err(|error| Some(Reason::CannotRead(error.root_cause().to_string()))),
                Err(reason) => Err(reason),
            };
            match read {
                Ok(bytes) => {
                    files::write_scratch(&copy, &bytes)?;
                    pupil.files.push(File { shown, copy, problem });
                }
                Err(reason) => {
                    self.unused.extend(reason.map(|reason| Unused {
                        pupil: Some(self.pupils.len()),
                        path: shown,
                        problems: Vec::from_iter(problem),
                        reason,
                    }));
                }
            }
        }
        self.pupils.push(pupil);
        Ok(())
    }
}
