//! Lists every file that was handed in, with archives opened in place.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use olymp_base::files::{entries, name_of};
use olymp_base::interrupt;
use olymp_base::text::decode;
use olymp_formats::{is_archive, unpack};
use olymp_judge::Host;

use super::unused::Reason;

/// A class's archive may hold a pupil's, and that one a problem's.
const NESTED_ARCHIVES: usize = 3;
const DEEPEST: usize = 16;

/// A file, or a folder that is empty.
pub struct Item {
    /// Its path among the hand-ins, in which an archive is a folder without its extension.
    pub parts: Vec<String>,
    /// The same as a person would look for it.
    pub shown: String,
    /// Where it lies, or why it cannot be used. An empty folder has no reason.
    pub file: Result<PathBuf, Option<Reason>>,
    pub is_folder: bool,
    /// The folder of a whole class that was taken off its `parts`.
    pub class: Option<String>,
}

pub fn list(handins: &Path, host: &Host) -> Result<Vec<Item>> {
    ensure!(handins.exists(), "there is no {}", handins.display());
    let mut lister = Lister { host, items: Vec::new() };
    let root = if handins.is_dir() {
        handins.into()
    } else {
        lister.unpacked(handins).with_context(|| handins.display().to_string())?
    };
    for path in entries(&root)? {
        lister.add(&path, &[], "", 1)?;
    }
    Ok(lister.items)
}

struct Lister<'a> {
    host: &'a Host<'a>,
    items: Vec<Item>,
}

impl Lister<'_> {
    /// What cannot be read costs only itself.
    fn add(&mut self, path: &Path, above: &[String], shown_above: &str, archives: usize) -> Result<()> {
        interrupt::check()?;
        let name = decode(path.file_name().unwrap_or_default().as_encoded_bytes()).into_owned();
        let shown = format!("{shown_above}{name}");
        let is_packed = is_archive(path) && !path.is_symlink();
        let part = if is_packed { without_archive_ending(&name) } else { &name };
        let parts = [above, &[part.into()]].concat();
        let is_folder = is_packed || path.is_dir();
        let inner = match () {
            // A link could lead to a classmate's work. One at the top is the coach's own.
            _ if path.is_symlink() && (!above.is_empty() || !path.is_dir()) => Err(Reason::Link),
            _ if parts.len() > DEEPEST || (is_packed && archives > NESTED_ARCHIVES) => Err(Reason::TooDeep),
            _ if is_packed => {
                self.unpacked(path).and_then(|folder| entries(&folder)).map_err(|_| Reason::Damaged)
            }
            _ if is_folder => {
                entries(path).map_err(|error| Reason::CannotRead(error.root_cause().to_string()))
            }
            _ if !path.is_file() => Err(Reason::NotFile),
            _ => {
                self.items.push(Item { parts, shown, file: Ok(path.into()), is_folder, class: None });
                return Ok(());
            }
        };
        match inner {
            Ok(paths) if !paths.is_empty() => {
                let (shown, archives) = (shown + "/", archives + usize::from(is_packed));
                paths.iter().try_for_each(|inner| self.add(inner, &parts, &shown, archives))
            }
            nothing => {
                self.items.push(Item { parts, shown, file: Err(nothing.err()), is_folder, class: None });
                Ok(())
            }
        }
    }

    fn unpacked(&self, archive: &Path) -> Result<PathBuf> {
        let scratch = self.host.executor()?.scratch()?;
        let folder = scratch.path().join(name_of(archive));
        unpack(archive, &folder)?;
        scratch.keep();
        Ok(folder)
    }
}

fn without_archive_ending(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".tar").unwrap_or(stem)
}
