//! Finds the folders that stand for a whole class, as when a coach packs `9B/` with the pupils' folders in it.

use std::collections::{BTreeMap, BTreeSet};

use olymp_judge::Host;
use olymp_run::Languages;

use super::handins::Item;
use super::names::{self, KnownAs};

/// Takes their names off the items' paths. Where only some folders look like classes, it warns of them.
pub fn unwrap(items: &mut [Item], known_as: KnownAs, roster: &[String], host: &Host) {
    loop {
        let folders = top_folders(items);
        let is_alone = folders.len() == 1;
        let is_class = |name: &str, inside: &[Inner]| {
            let is_listed = roster.iter().any(|pupil| names::folded(pupil) == names::folded(name));
            !is_listed && holds_pupils(inside, known_as, is_alone)
        };
        let filled: Vec<_> = folders.iter().filter(|(_, inside)| !inside.is_empty()).collect();
        if filled.is_empty() || !filled.iter().all(|(name, inside)| is_class(name, inside)) {
            for (name, _) in filled.iter().filter(|(_, inside)| has_rivals(inside, known_as)) {
                host.warn(&format!(
                    "{name} is taken for one pupil, though several folders in it hold the same problem"
                ));
            }
            return;
        }
        for item in items.iter_mut().filter(|item| item.parts.len() > 1 && !is_moodle_s(item)) {
            item.class = Some(item.parts.remove(0));
        }
    }
}

/// A path within a folder, and whether it leads to a folder.
type Inner<'a> = (&'a [String], bool);

fn is_moodle_s(item: &Item) -> bool {
    names::by_moodle(&item.parts).is_some()
}

fn top_folders(items: &[Item]) -> BTreeMap<&str, Vec<Inner<'_>>> {
    let mut folders: BTreeMap<&str, Vec<Inner>> = BTreeMap::new();
    for item in items.iter().filter(|item| (item.is_folder || item.parts.len() > 1) && !is_moodle_s(item)) {
        let inside = folders.entry(&item.parts[0]).or_default();
        inside.extend((item.parts.len() > 1).then_some((&item.parts[1..], item.is_folder)));
    }
    folders
}

/// A folder that `is_alone` needs less proof, since a class of one pupil is rare.
fn holds_pupils(inside: &[Inner], known_as: KnownAs, is_alone: bool) -> bool {
    let (deeper, files): (Vec<Inner>, Vec<Inner>) =
        inside.iter().partition(|(path, is_folder)| *is_folder || path.len() > 1);
    let folders: BTreeSet<&String> = deeper.iter().map(|(path, _)| &path[0]).collect();
    let has_own_work = files.iter().any(|(path, _)| problem_of_source(path, known_as).is_some())
        || folders.iter().any(|folder| names::named(folder, known_as).is_some());
    match folders.len() {
        _ if has_own_work => false,
        0 => false,
        1 => {
            let inner = deeper.iter().filter(|(path, _)| path.len() > 1);
            holds_pupils(
                &Vec::from_iter(inner.map(|(path, is_folder)| (&path[1..], *is_folder))),
                known_as,
                false,
            )
        }
        _ => is_alone || has_rivals(inside, known_as),
    }
}

/// Whether two folders that are named after no problem have a source for the same one.
fn has_rivals(inside: &[Inner], known_as: KnownAs) -> bool {
    let mut first_folder = BTreeMap::new();
    inside.iter().filter(|(path, _)| path.len() > 1 && names::named(&path[0], known_as).is_none()).any(
        |(path, _)| {
            problem_of_source(path, known_as)
                .is_some_and(|problem| *first_folder.entry(problem).or_insert(&path[0]) != &path[0])
        },
    )
}

fn problem_of_source(path: &[String], known_as: KnownAs) -> Option<usize> {
    names::problem_of(path, known_as)
        .filter(|_| path.last().is_some_and(|name| Languages::is_source(name.as_ref())))
}
