//! A folder among the hand-ins, as a view of the files under it.

use std::collections::{BTreeMap, HashSet};

use crate::workflow::contest::handins::Item;
use crate::workflow::contest::names::folded;

pub struct Folder<'a> {
    pub path: &'a [String],
    /// All that it holds, at any depth.
    pub items: Vec<&'a Item>,
}

impl<'a> Folder<'a> {
    pub fn name(&self) -> &'a str {
        self.path.last().map_or("", |name| name)
    }

    pub fn subfolders(&self) -> Vec<Folder<'a>> {
        let length = self.path.len() + 1;
        let mut by_path: BTreeMap<&[String], Vec<&Item>> = BTreeMap::new();
        for item in &self.items {
            if item.parts.len() > length || (item.parts.len() == length && item.is_folder) {
                by_path.entry(&item.parts[..length]).or_default().push(item);
            }
        }
        by_path.into_iter().map(|(path, items)| Folder { path, items }).collect()
    }

    /// The paths, from this folder, of the files that may be solutions.
    pub fn sources(&self) -> impl Iterator<Item = &'a [String]> {
        let sources = self.items.iter().filter(|item| !item.is_folder && item.is_work());
        sources.map(|item| &item.parts[self.path.len()..])
    }

    pub fn has_work(&self) -> bool {
        self.items.iter().any(|item| item.is_work())
    }

    /// Whether several of its folders hold work, and none of them has one of these folded names.
    pub fn has_folders_unlike(&self, names: &HashSet<String>) -> bool {
        let mut inner = self.subfolders();
        inner.retain(Folder::has_work);
        inner.len() > 1 && inner.iter().all(|inner| !names.contains(&folded(inner.name())))
    }
}

/// The folded names, such as `day1`, that are found inside several of the folders.
pub fn shared_inner_names<'a>(folders: impl Iterator<Item = &'a Folder<'a>>) -> HashSet<String> {
    let (mut seen, mut shared) = (HashSet::new(), HashSet::new());
    for inner in folders.flat_map(Folder::subfolders) {
        if !seen.insert(folded(inner.name())) {
            shared.insert(folded(inner.name()));
        }
    }
    shared
}

/// What the names of their own folders say about some folders. Each pupil may have `day1` and `day2`, but two
/// classes have different pupils.
#[derive(PartialEq)]
pub enum InnerNames {
    AllSame,
    AllDifferent,
    SayNothing,
}

pub fn compare_inner_names<'a>(folders: impl Iterator<Item = &'a Folder<'a>>) -> InnerNames {
    let mut counts = Vec::new();
    let mut names = HashSet::new();
    for folder in folders {
        let inner = folder.subfolders();
        counts.push(inner.len());
        names.extend(inner.iter().map(|inner| folded(inner.name())));
    }
    if counts.len() < 2 || counts.iter().all(|&count| count < 2) {
        InnerNames::SayNothing
    } else if counts.iter().all(|&count| count == names.len()) {
        InnerNames::AllSame
    } else if counts.iter().sum::<usize>() == names.len() {
        InnerNames::AllDifferent
    } else {
        InnerNames::SayNothing
    }
}
