//! Keeps a package's symbolic links inside it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use olymp_base::files::{MAX_DEPTH, real_path};
use olymp_base::interrupt;
use olymp_base::text::shell_word;

/// Refuses a link that leads nowhere, or outside `root` and `allowed`. `is_used` gets paths relative to `root`.
pub fn check(root: &Path, allowed: &[PathBuf], is_used: fn(&Path) -> bool) -> Result<()> {
    let inside: Vec<PathBuf> =
        allowed.iter().map(PathBuf::as_path).chain([root]).map(real_path).collect::<Result<_>>()?;
    let (mut folders, mut seen) = (vec![root.to_owned()], std::collections::HashSet::new());
    while let Some(folder) = folders.pop() {
        interrupt::check()?;
        ensure!(
            folder.strip_prefix(root)?.iter().count() <= MAX_DEPTH,
            "{} has folders over {MAX_DEPTH} deep",
            root.display()
        );
        for entry in fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))? {
            let path = entry?.path();
            if path.ends_with(".git") || !is_used(path.strip_prefix(root)?) {
                continue;
            }
            if let Ok(written) = fs::read_link(&path) {
                let Ok(target) = path.canonicalize() else {
                    bail!("{} is a link to {}, which is not there", path.display(), written.display());
                };
                let place = if target.is_dir() { &target } else { target.parent().unwrap_or(&target) };
                ensure!(
                    inside.iter().any(|folder| target.starts_with(folder)),
                    "{} is a link to {}, outside the package; if you trust it, pass --allow-links {}",
                    path.display(),
                    target.display(),
                    shell_word(&place.to_string_lossy())
                );
            }
            ensure!(path.is_dir() || path.is_file(), "{} is neither a file nor a folder", path.display());
            // A linked folder is walked too. Its own links count, even if it is in an unused part.
            if path.is_dir() && (!path.is_symlink() || seen.insert(real_path(&path)?)) {
                folders.push(path);
            }
        }
    }
    Ok(())
}
