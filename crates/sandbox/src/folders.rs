//! Measures, cleans and removes a folder in which a program has worked, however deeply it nested its own folders.

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// What a name in a folder counts for at least, so that empty files are bounded too.
const BYTES_PER_ENTRY: u64 = 16 << 10;

/// Shows `visit` all that is under `folder`, each folder before its contents. It follows no link, and keeps only one
/// folder open. Returns false if a path was too long to open.
fn walk(folder: &Path, mut visit: impl FnMut(&Path, &Metadata)) -> bool {
    let (mut waiting, mut is_whole) = (vec![folder.to_owned()], true);
    while let Some(folder) = waiting.pop() {
        let entries =
            fs::read_dir(folder).inspect_err(|error| is_whole &= error.kind() != ErrorKind::InvalidFilename);
        for entry in entries.into_iter().flatten().flatten() {
            let Ok(metadata) = entry.metadata() else { continue };
            visit(&entry.path(), &metadata);
            if metadata.is_dir() {
                waiting.push(entry.path());
            }
        }
    }
    is_whole
}

/// The bytes that it counts for. A folder that is too deep to measure is over any limit.
pub fn folder_size(folder: &Path) -> u64 {
    let mut bytes: u64 = 0;
    let is_whole =
        walk(folder, |_, metadata| bytes = bytes.saturating_add(metadata.len().max(BYTES_PER_ENTRY)));
    if is_whole { bytes } else { u64::MAX }
}

/// Gives the owner every right on the folder and on all under it, following no link.
pub fn grant_all(folder: &Path) {
    grant(folder);
    walk(folder, |path, _| grant(path));
}

fn grant(path: &Path) {
    if !path.is_symlink() {
        #[cfg(unix)]
        let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    }
}

/// Removes a script's pipes, on which olymp could hang, and every link that could lead olymp to something that the
/// script may not read. A link stays if it leads to a place in the folder, or to a file under `readable`.
#[cfg(unix)]
pub fn remove_unsafe_entries(folder: &Path, readable: &[std::ffi::OsString]) {
    let Ok(folder) = folder.canonicalize() else { return };
    let is_readable = |file: &Path| file.is_file() && readable.iter().any(|path| file.starts_with(path));
    walk(&folder, |path, metadata| {
        if metadata.is_dir() {
            grant(path);
        } else if !metadata.is_file() {
            let target = path.canonicalize().ok().filter(|_| metadata.is_symlink());
            let _ = fs::remove_file(path);
            // It is made anew, as a path through `/proc/self` would mean another file to olymp.
            if let Some(target) = target.filter(|target| target.starts_with(&folder) || is_readable(target)) {
                let _ = olymp_base::files::link(&target, path);
            }
        }
    });
}

/// Copies what olymp has put into a folder.
#[cfg(target_os = "linux")]
pub fn copy_contents(from: &Path, to: &Path) -> std::io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            fs::create_dir(&copy)?;
            copy_contents(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

/// Each thing takes the place of the one with its name, if there is one.
#[cfg(target_os = "linux")]
pub fn move_contents(from: &Path, to: &Path) -> std::io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let place = to.join(entry.file_name());
        // Removed first, because ext4 writes a file out to the disk when it is moved over another.
        if fs::remove_file(&place).is_err() && place.is_dir() {
            remove_folder(&place);
        }
        // A folder that a program made without the right to write cannot be moved.
        if entry.file_type()?.is_dir() {
            grant(&entry.path());
        }
        fs::rename(entry.path(), place)?;
    }
    Ok(())
}

pub fn remove_folder(top: &Path) {
    if fs::remove_dir(top).is_ok() {
        return;
    }
    grant(top);
    // Each inner folder is moved to the top before it is emptied, so no path grows long and one folder is open at a time.
    let mut free_names =
        (0u64..).map(|number| top.join(format!("removed-{number}"))).filter(|path| !path.exists());
    let mut waiting = vec![top.to_owned()];
    while let Some(folder) = waiting.pop() {
        let paths: Vec<PathBuf> =
            fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        for path in paths {
            if !path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
                let _ = fs::remove_file(path);
            } else if fs::remove_dir(&path).is_err() {
                grant(&path);
                let moved = free_names.next().filter(|name| folder != top && fs::rename(&path, name).is_ok());
                waiting.push(moved.unwrap_or(path));
            }
        }
        let _ = fs::remove_dir(folder);
    }
    // This takes what could not be moved, as on a full disk.
    let _ = fs::remove_dir_all(top);
}

#[cfg(all(test, unix))]
mod tests {
    use olymp_base::files;

    use super::*;

    #[test]
    fn a_folder_deeper_than_any_path_is_over_the_limit_and_is_removed() {
        let top = tempfile::tempdir().unwrap();
        let [nest, outer] = ["nest", "outer"].map(|name| top.path().join(name));
        files::write_scratch(&nest.join("file"), b"").unwrap();
        for _ in 0..1500 {
            fs::create_dir(&outer).unwrap();
            fs::rename(&nest, outer.join("deep")).unwrap();
            fs::rename(&outer, &nest).unwrap();
        }
        assert_eq!(folder_size(top.path()), u64::MAX);
        remove_folder(top.path());
        assert!(!top.path().exists());
    }

    #[test]
    fn only_links_to_what_a_script_may_read_stay() {
        let top = tempfile::tempdir().unwrap();
        let root = top.path().canonicalize().unwrap();
        for name in ["work/own", "system/tool", "secret"] {
            files::write_scratch(&root.join(name), b"").unwrap();
        }
        let targets = ["own", "../system/tool", "../system", "../secret", "nowhere"];
        let link = |index: usize| root.join(format!("work/{index}"));
        for (index, target) in targets.iter().enumerate() {
            files::link(target.as_ref(), &link(index)).unwrap();
        }
        remove_unsafe_entries(&root.join("work"), &[root.join("system").into()]);
        assert_eq!([0, 1, 2, 3, 4].map(|index| link(index).is_symlink()), [true, true, false, false, false]);
    }
}
