//! Which paths a confined program may read.

use std::fs;
use std::path::{Path, PathBuf};

const SYSTEM: [&str; 15] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
];

pub(crate) struct Access {
    /// The problem's files.
    secrets: Vec<PathBuf>,
    /// These are the secrets, and the folders of the user and of olymp.
    hidden: Vec<PathBuf>,
    system: Vec<PathBuf>,
    /// Each folder in this one is a fence around the sources in it.
    pub fences: PathBuf,
}

impl Access {
    pub fn new(secrets: &[PathBuf], own: &[PathBuf], fences: PathBuf) -> Access {
        let real = |path: &PathBuf| path.canonicalize().ok();
        let secrets: Vec<PathBuf> = secrets.iter().filter_map(real).collect();
        let home = etcetera::home_dir().ok();
        let personal =
            [home.as_ref().map(|home| home.join(".local/share")), home, std::env::current_dir().ok()];
        // Working in a system folder must not take the system away.
        let is_personal =
            |path: &PathBuf| !["/", "/usr", "/usr/bin", "/usr/lib"].iter().any(|top| path == Path::new(top));
        let personal = personal.iter().flatten().chain(own).filter_map(real).filter(is_personal);
        let mut access =
            Access { hidden: personal.chain(secrets.clone()).collect(), secrets, system: Vec::new(), fences };
        access.system = SYSTEM.iter().flat_map(|path| access.without_hidden(Path::new(path))).collect();
        access
    }

    pub fn system(&self) -> &[PathBuf] {
        &self.system
    }

    /// Whether `file` is the problem's, while `asker` is not. Both are real paths.
    pub fn is_secret_from(&self, file: &Path, asker: &Path) -> bool {
        self.secrets.iter().any(|secret| file.starts_with(secret) && !asker.starts_with(secret))
    }

    /// The folder that the imports of `asker`, a real path, may not leave.
    pub fn fence_around<'a>(&self, asker: &'a Path) -> Option<&'a Path> {
        asker.ancestors().find(|folder| folder.parent() == Some(&self.fences))
    }

    /// Paths that cover all of `path` but what is hidden inside it.
    pub fn without_hidden(&self, path: &Path) -> Vec<PathBuf> {
        match path.canonicalize() {
            Ok(path) if self.hidden.contains(&path) => Vec::new(),
            Ok(path) if self.hidden.iter().any(|hidden| hidden.starts_with(&path)) => {
                let entries = fs::read_dir(path).into_iter().flatten().flatten();
                let entries = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
                entries.flat_map(|entry| self.without_hidden(&entry.path())).collect()
            }
            Ok(path) => vec![path],
            Err(_) => Vec::new(),
        }
    }

    /// All that these patterns match, but what is hidden.
    pub fn matching(&self, patterns: &[String]) -> Vec<PathBuf> {
        patterns
            .iter()
            .flat_map(|pattern| paths_matching(pattern))
            .flat_map(|path| self.without_hidden(&path))
            .collect()
    }

    /// A tool and the installation around it, which may be under the home folder.
    pub fn installation(&self, tool: &Path) -> Vec<PathBuf> {
        let real = tool.canonicalize().unwrap_or_else(|_| tool.into());
        let prefixes = [tool, &real].into_iter().filter_map(|tool| tool.parent()?.parent());
        let installed = prefixes.filter(|prefix| {
            prefix.parent().is_some() && ["lib", "pkg"].iter().any(|part| prefix.join(part).is_dir())
        });
        let paths = installed.flat_map(|prefix| self.without_hidden(prefix)).chain([real.clone()]);
        paths.filter(|path| !self.system.iter().any(|system| path.starts_with(system))).collect()
    }
}

/// The paths that a pattern means, sorted. A `*` at the end of a name matches any ending.
pub fn paths_matching(pattern: &str) -> Vec<PathBuf> {
    let Some((start, rest)) = pattern.split_once('*') else { return vec![pattern.into()] };
    let (folder, _) = start.rsplit_once('/').unwrap_or_default();
    let entries = fs::read_dir(format!("{folder}/")).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.path().to_string_lossy().into_owned());
    let matched = names.filter(|name| name.starts_with(start) && !name.contains('*'));
    let mut paths: Vec<PathBuf> = matched.flat_map(|name| paths_matching(&(name + rest))).collect();
    paths.sort();
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_left_out_of_a_granted_folder() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for path in ["lib", "share/docs", "share/tests/deep"] {
            fs::create_dir_all(root.join(path)).unwrap();
        }
        let mut granted = Access::new(&[root.join("share/tests")], &[], PathBuf::new()).without_hidden(&root);
        granted.sort();
        assert_eq!(granted, [root.join("lib"), root.join("share/docs")]);
    }
}
