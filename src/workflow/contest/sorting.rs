//! Sorts the hand-ins by pupil, and copies each pupil's files behind a fence that no import can cross.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use olymp_base::files;
use olymp_judge::Host;
use olymp_run::Languages;

use super::handins::Item;
use super::names::{self, Owned, Pattern};
use super::problems::{Plan, Task};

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

pub struct Unused {
    pub pupil: Option<usize>,
    pub path: String,
    pub reason: String,
}

pub fn sort(mut items: Vec<Item>, plan: &Plan, tasks: &[Task], host: &Host) -> Result<Class> {
    let known_as: Vec<&[String]> = tasks.iter().map(|task| &task.known_as[..]).collect();
    let all_names: Vec<&String> = known_as.iter().copied().flatten().collect();
    let pattern = plan.pattern.as_ref().map(|text| Pattern::new(text, &all_names)).transpose()?;
    while pattern.is_none() && is_wrapped(&items, &known_as) {
        items.iter_mut().for_each(|item| drop(item.parts.remove(0)));
    }
    let mut class = Class::default();
    let mut by_pupil: BTreeMap<(String, Option<String>), Vec<(Item, Owned)>> = BTreeMap::new();
    for item in items {
        let owned = match &pattern {
            // A stray file must not pass for a pupil.
            Some(pattern) => pattern.read(&item.parts).filter(|_| Languages::is_source(item.shown.as_ref())),
            None => names::by_moodle(&item.parts).or_else(|| names::by_folder(&item.parts, item.is_folder)),
        };
        let reason = match (&item.file, &plan.pattern) {
            (Err(reason), _) => reason.clone(),
            (Ok(_), Some(pattern)) => Some(format!("it is no source that is named as {pattern}")),
            (Ok(_), None) => Some("it is in no pupil's folder; --pattern can say whose it is".into()),
        };
        match owned {
            Some(owned) => {
                let listed =
                    plan.roster.iter().find(|name| name.to_lowercase() == owned.pupil.to_lowercase());
                by_pupil
                    .entry((listed.unwrap_or(&owned.pupil).clone(), owned.number.clone()))
                    .or_default()
                    .push((item, owned));
            }
            None => {
                class.unused.extend(reason.map(|reason| Unused { pupil: None, path: item.shown, reason }))
            }
        }
    }
    let names: Vec<String> = by_pupil.keys().map(|(name, _)| name.clone()).collect();
    for ((name, number), own) in by_pupil {
        if !plan.roster.is_empty() && !plan.roster.contains(&name) {
            host.warn(&format!("{name} is not on the roster, and is marked all the same"));
        }
        let has_namesake = names.iter().filter(|other| **other == name).count() > 1;
        let name =
            number.filter(|_| has_namesake).map_or(name.clone(), |number| format!("{name} ({number})"));
        class.add(
            Pupil { name, folder: host.executor()?.fenced_folder()?, files: Vec::new() },
            own,
            &known_as,
        )?;
    }
    for name in &plan.roster {
        if !names.contains(name) && class.pupils.iter().all(|pupil| pupil.name != *name) {
            class.pupils.push(Pupil { name: name.clone(), ..Pupil::default() });
        }
    }
    Ok(class)
}

/// Whether all lies in one folder that is the class's, and not a lone pupil's.
fn is_wrapped(items: &[Item], known_as: &[&[String]]) -> bool {
    let Some(first) = items.first() else { return false };
    let is_inside = |item: &Item| item.parts.len() > 1 && item.parts[0] == first.parts[0];
    let is_a_pupil_s = |item: &Item| names::problem_of(&item.parts[1..2], known_as).is_some();
    let mut folders: Vec<&String> =
        items.iter().filter(|item| item.parts.len() > 2).map(|item| &item.parts[1]).collect();
    folders.dedup();
    items.iter().all(is_inside)
        && folders.len() > 1
        && !items.iter().any(is_a_pupil_s)
        && names::by_moodle(&first.parts[..1]).is_none()
}

impl Class {
    fn add(&mut self, mut pupil: Pupil, items: Vec<(Item, Owned)>, known_as: &[&[String]]) -> Result<()> {
        for (Item { shown, file, .. }, Owned { rest, problem, .. }) in items {
            let problem = problem
                .map_or_else(|| names::problem_of(&rest, known_as), |name| names::named(&name, known_as));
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
                    Err(Some(format!("the pupil has over {MOST_FILES} files")))
                }
                Ok(file) if file.metadata().is_ok_and(|file| file.len() > LARGEST_FILE_MIB << 20) => {
                    Err(Some(format!("it is over {LARGEST_FILE_MIB} MiB")))
                }
                Ok(file) => files::read(&file).map_err(|error| Some(error.root_cause().to_string())),
                Err(reason) => Err(reason),
            };
            match read {
                Ok(bytes) => {
                    files::write(&copy, &bytes)?;
                    pupil.files.push(File { shown, copy, problem });
                }
                Err(reason) => {
                    self.unused.extend(reason.map(|reason| Unused {
                        pupil: Some(self.pupils.len()),
                        path: shown,
                        reason,
                    }));
                }
            }
        }
        self.pupils.push(pupil);
        Ok(())
    }
}
