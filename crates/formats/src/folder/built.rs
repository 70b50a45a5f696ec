//! Says where `olymp build` keeps its tests. `built/1+2/NAME.in` is in subtasks 1 and 2, and `built/NAME.in` is for a
//! problem without subtasks.

use std::collections::BTreeSet;

use anyhow::Result;
use olymp_problem::BuiltTests;

use super::listing::Listing;

pub const FOLDER: &str = "built";
/// This file has a hash of each file that the last build wrote. Without it, the folder is the user's own.
pub const RECORD: &str = "olymp.sha256";
/// This starts each line of the record that says what the tests were made from. `sha256sum` skips such lines.
pub const ORIGIN_PREFIX: &str = "# made from ";

pub struct Built {
    pub subtasks: Vec<usize>,
    /// The name leaves out the folder of the subtasks.
    pub name: String,
}

/// Gives a test's path within the folder, without an extension.
pub fn path(subtasks: impl IntoIterator<Item = usize>, stem: &str) -> String {
    let numbers: Vec<String> = subtasks.into_iter().map(|number| number.to_string()).collect();
    if numbers.is_empty() { stem.into() } else { format!("{}/{stem}", numbers.join("+")) }
}

/// `test` is a stored test's path in the problem, without its extension.
pub(super) fn recognise(listing: &Listing, test: &str) -> Option<Built> {
    let inside = test.strip_prefix(FOLDER)?.strip_prefix('/')?;
    listing.files.get(&format!("{FOLDER}/{RECORD}"))?;
    let numbered = inside.split_once('/').and_then(|(numbers, stem)| {
        Some((numbers.split('+').map(|number| number.parse().ok()).collect::<Option<_>>()?, stem))
    });
    let (subtasks, stem) = numbered.unwrap_or((Vec::new(), inside));
    Some(Built { subtasks, name: format!("{FOLDER}/{stem}") })
}

/// `data` are those of the built tests. The record of an older olymp does not say what they were made from.
pub(super) fn with_origin(listing: &Listing, data: Vec<usize>) -> Result<Option<BuiltTests>> {
    let Some(record) = listing.files.get(&format!("{FOLDER}/{RECORD}")) else { return Ok(None) };
    let record = record.text()?;
    let lines = record.lines().filter_map(|line| line.trim_end().strip_prefix(ORIGIN_PREFIX));
    let origin: BTreeSet<String> = lines.map(String::from).collect();
    Ok(if origin.is_empty() || data.is_empty() { None } else { Some(BuiltTests { data, origin }) })
}
