//! The built-in problems: the folders under `problems/`, embedded, and the parts that three of them have in Rust.

mod check;
mod choice;
mod cinema;
mod explain;
mod format;
mod generate;
mod native;
mod prison;
#[cfg(test)]
mod tests;

use anyhow::Result;
use include_dir::{Dir, DirEntry, include_dir};
pub use native::Native;
use olymp_formats::{Listing, read_listing};
use olymp_problem::{Builtin, Content, Problem};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");

/// What `builtin` in a `problem.toml` may name.
pub static NATIVES: [&Native; 3] = [&choice::CHOICE, &prison::PRISON, &cinema::CINEMA];

pub fn builtins() -> [&'static dyn Builtin; 3] {
    NATIVES.map(|native| native as &dyn Builtin)
}

/// By its own name, in any letter case.
pub fn native(name: &str) -> Option<&'static Native> {
    NATIVES.into_iter().find(|native| native.name.eq_ignore_ascii_case(name))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    FOLDERS.dirs().filter_map(|folder| folder.path().to_str())
}

pub fn all() -> Result<Vec<Problem>> {
    names().map(read).collect()
}

/// By name or alias, in any letter case.
pub fn find(name: &str) -> Result<Option<Problem>> {
    if let Some(own) = names().find(|own| own.eq_ignore_ascii_case(name)) {
        return read(own).map(Some);
    }
    // Reading every folder takes longer than a small run, so only those whose settings mention the name are read.
    let quoted = format!("\"{}\"", name.to_lowercase());
    let mentions = |own: &&str| {
        let settings = FOLDERS.get_file(format!("{own}/problem.toml")).and_then(|file| file.contents_utf8());
        settings.is_some_and(|settings| settings.to_lowercase().contains(&quoted))
    };
    let candidates = names().filter(mentions).map(read).collect::<Result<Vec<_>>>()?;
    Ok(candidates
        .into_iter()
        .find(|problem| problem.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(name))))
}

fn read(name: &str) -> Result<Problem> {
    let mut listing = Listing { root: name.into(), files: Default::default() };
    let mut waiting: Vec<&DirEntry> = FOLDERS.get_entry(name).into_iter().collect();
    while let Some(entry) = waiting.pop() {
        waiting.extend(entry.children());
        if let Some(file) = entry.as_file() {
            let content = Content::Memory { name: file.path().into(), bytes: file.contents().into() };
            listing.files.insert(file.path().strip_prefix(name)?.to_string_lossy().into(), content);
        }
    }
    read_listing(&listing, &builtins())
}
