//! `new`: writes a small problem that works, for its setter to edit.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use olymp_base::files;

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/new");

/// The files that it wrote, relative to `folder`, which may exist if it holds only hidden ones.
pub fn run(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_free =
        folder.symlink_metadata().is_err() || (folder.is_dir() && files::entries(folder)?.is_empty());
    ensure!(
        is_free,
        "{} exists already, and `new` never overwrites; name a new or empty folder",
        folder.display()
    );
    let (mut written, mut waiting) = (Vec::new(), vec![&TEMPLATE]);
    while let Some(part) = waiting.pop() {
        let inner = folder.join(part.path());
        fs::create_dir_all(&inner).with_context(|| format!("cannot make {}", inner.display()))?;
        for file in part.files() {
            let path = folder.join(file.path());
            File::create_new(&path)
                .and_then(|mut new| new.write_all(file.contents()))
                .with_context(|| format!("cannot write {}", path.display()))?;
            written.push(file.path().to_owned());
        }
        waiting.extend(part.dirs());
    }
    written.sort();
    Ok(written)
}
