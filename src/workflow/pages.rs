//! The folder of feedback pages. A flag names only the folder, so a file in it is replaced or removed only if it is a
//! page that olymp wrote and nobody has edited.

mod file_names;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use olymp_base::files::{self, name_of};
use olymp_base::save::{self, Batch};
use olymp_judge::hash_of_plain;
use unicode_normalization::UnicodeNormalization;

/// A page's first line is its seal: this text, the hash of the other lines, and a code of the file's name.
const SEAL_START: &str = "<!DOCTYPE html><!-- olymp sha256 ";
const DOCTYPE: &str = "<!DOCTYPE html>\n";

/// Pages of the first release have no seal, and are known by these parts of their template.
const UNSEALED_PARTS: [&str; 2] = [
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">",
    "<section class=\"card inside own\">",
];

pub struct Page {
    pub pupil: String,
    pub html: String,
}

/// The pages in the folder that belong to no pupil of the class.
#[derive(Default)]
pub struct Stale {
    pub removed: Vec<PathBuf>,
    /// These may hold someone's work, so they stay.
    pub kept: Vec<PathBuf>,
}

/// What olymp can tell about a file in the folder.
#[derive(PartialEq)]
enum Origin {
    /// olymp wrote just this text under just this name.
    Untouched,
    /// It is a copy of a page, or a page that cannot show whether it was edited.
    ProbablyUnedited,
    Edited,
    NoPage,
}

/// Refuses a folder that the next run would take for a pupil or a problem. `reads` are the places that the run reads.
pub fn check_folder(folder: &Path, reads: &[&Path]) -> Result<()> {
    let name = folder.display();
    ensure!(folder.is_dir() || !folder.exists(), "{name} is a file, and the pages need a folder");
    let nearest = std::path::absolute(folder)?.ancestors().find_map(|above| above.canonicalize().ok());
    for read in reads {
        let (Some(nearest), Ok(real)) = (&nearest, read.canonicalize()) else { continue };
        ensure!(
            !nearest.starts_with(real) || read.join("contest.toml").is_file(),
            "{name} is in {}, where it would pass for a pupil or a problem",
            read.display()
        );
    }
    Ok(())
}

/// Writes the pages and removes those of pupils who are gone. It does all of that or nothing.
pub fn save(folder: &Path, pages: &[Page]) -> Result<Stale> {
    let pupils: Vec<&str> = pages.iter().map(|page| page.pupil.as_str()).collect();
    let names = file_names::of_pupils(&pupils);
    let stale = find_stale(folder, &names)?;
    let mut batch = Batch::default();
    // Removals come first, because on some disks the old `Anna.html` and the new `anna.html` are one file.
    for path in &stale.removed {
        batch.remove(path)?;
    }
    let mut written = HashSet::new();
    for (page, name) in pages.iter().zip(&names) {
        ensure!(
            written.insert(name),
            "no feedback page is written, because two pupils are called {}",
            page.pupil
        );
        let path = folder.join(name);
        ensure!(
            !save::is_taken(&path)
                || matches!(origin_of(&path), Origin::Untouched | Origin::ProbablyUnedited),
            "no feedback page is written, because {} is not olymp's page, or has been edited; move it, or name \
             another folder",
            path.display()
        );
        let rest = page.html.strip_prefix(DOCTYPE).unwrap_or(&page.html);
        batch.replace(&path, format!("{}\n{rest}", seal(rest, name)).as_bytes())?;
    }
    batch.commit()?;
    Ok(stale)
}

fn find_stale(folder: &Path, current_names: &[String]) -> Result<Stale> {
    let current: HashSet<&String> = current_names.iter().collect();
    let mut stale = Stale::default();
    for path in files::entries(folder)? {
        let name = composed_name_of(&path);
        if !name.ends_with(".html") || !path.is_file() || current.contains(&name) {
            continue;
        }
        match origin_of(&path) {
            Origin::Untouched if !path.is_symlink() => stale.removed.push(path),
            Origin::NoPage => {}
            _ => stale.kept.push(path),
        }
    }
    Ok(stale)
}

fn seal(rest: &str, file_name: &str) -> String {
    format!("{} name {} -->", seal_of_text(rest), file_names::code_of(file_name))
}

fn seal_of_text(rest: &str) -> String {
    format!("{SEAL_START}{}", hash_of_plain(rest.as_bytes()))
}

fn origin_of(path: &Path) -> Origin {
    let Ok(bytes) = files::read(path) else { return Origin::NoPage };
    let text = String::from_utf8_lossy(&bytes);
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    if first.trim_end() == seal(rest, &composed_name_of(path)) {
        Origin::Untouched
    } else if first.starts_with(&seal_of_text(rest)) {
        Origin::ProbablyUnedited
    } else if text.contains("<!-- olymp sha256 ") {
        Origin::Edited
    } else if UNSEALED_PARTS.iter().all(|part| text.contains(part)) {
        Origin::ProbablyUnedited
    } else {
        Origin::NoPage
    }
}

/// Some disks give a name back with its accents apart from its letters.
fn composed_name_of(path: &Path) -> String {
    name_of(path).nfc().collect()
}
