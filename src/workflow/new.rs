//! `new`: writes a small problem that works, for its setter to edit.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};
use olymp_base::save::{self, Batch};
use olymp_base::{files, interrupt};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/new");

/// Lists the files that it wrote, relative to `folder`. The folder may exist already if it has only hidden files.
pub fn run(folder: &Path) -> Result<Vec<PathBuf>> {
    interrupt::catch()?;
    let is_free = !save::is_taken(folder) || (folder.is_dir() && files::entries(folder)?.is_empty());
    ensure!(
        is_free,
        "{} exists already, and `new` never overwrites; name a new or empty folder",
        folder.display()
    );
    let mut batch = Batch::default();
    let (mut written, mut waiting) = (Vec::new(), vec![&TEMPLATE]);
    while let Some(part) = waiting.pop() {
        for file in part.files() {
            batch.create(&folder.join(file.path()), file.contents())?;
            written.push(file.path().to_owned());
        }
        waiting.extend(part.dirs());
    }
    batch.commit()?;
    written.sort();
    Ok(written)
}
