//! The folder of feedback pages. A flag names only the folder, so a file in it is replaced only if it is a page
//! that olymp wrote and nobody has edited.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use olymp_base::files;
use olymp_base::save::{self, Batch};
use olymp_judge::hash_of_plain;

/// A page's first line is this, the hash of the other lines, and the end of the comment.
const SEAL_START: &str = "<!DOCTYPE html><!-- olymp sha256 ";
const DOCTYPE: &str = "<!DOCTYPE html>\n";

/// Pages of the first release have no seal, and are known by these parts of their template.
const UNSEALED_PARTS: [&str; 2] = [
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">",
    "<section class=\"card inside own\">",
];

pub struct Page {
    pub file_name: String,
    pub html: String,
}

/// The next run must not take the folder for one of the things that it `reads`.
pub fn check_folder(folder: &Path, reads: &[&Path]) -> Result<()> {
    let name = folder.display();
    ensure!(folder.is_dir() || !folder.exists(), "{name} is a file, and the pages need a folder");
    let nearest = std::path::absolute(folder)?.ancestors().find_map(|above| above.canonicalize().ok());
    let encloses = |read: &&&Path| {
        read.canonicalize().is_ok_and(|read| nearest.as_ref().is_some_and(|own| own.starts_with(read)))
    };
    match reads.iter().find(encloses) {
        Some(read) if !read.join("contest.toml").is_file() => {
            bail!("{name} lies in {}, where it would pass for a pupil or a problem", read.display())
        }
        _ => Ok(()),
    }
}

/// Writes all of the pages, or none.
pub fn save(folder: &Path, pages: &[Page]) -> Result<()> {
    let mut batch = Batch::default();
    for page in pages {
        let path = folder.join(&page.file_name);
        ensure!(
            !save::is_taken(&path) || is_own_page(&path),
            "no feedback page is written, because {} is not olymp's page, or has been edited; move it, or name \
             another folder",
            path.display()
        );
        let rest = page.html.strip_prefix(DOCTYPE).unwrap_or(&page.html);
        batch.replace(&path, format!("{}\n{rest}", seal_for(rest)).as_bytes())?;
    }
    batch.commit()
}

fn seal_for(rest: &str) -> String {
    format!("{SEAL_START}{} -->", hash_of_plain(rest.as_bytes()))
}

fn is_own_page(path: &Path) -> bool {
    let Ok(bytes) = files::read(path) else { return false };
    let text = String::from_utf8_lossy(&bytes);
    match text.split_once('\n') {
        Some((first, rest)) if text.contains(SEAL_START) => first.trim_end() == seal_for(rest),
        _ => UNSEALED_PARTS.iter().all(|part| text.contains(part)),
    }
}
