//! The folder of built tests on the disk: which of its files are olymp's, and how they are replaced all at once.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use olymp_base::save::{self, DraftFolder};
use olymp_base::{files, interrupt};
use olymp_formats::Listing;
use olymp_formats::built::{FOLDER, ORIGIN_PREFIX, RECORD};
use olymp_judge::hash_of_plain;
use olymp_problem::Content;
use walkdir::WalkDir;

pub struct BuiltFolder {
    problem: PathBuf,
    pub path: PathBuf,
}

/// What is in the folder, by relative paths.
#[derive(Default)]
struct Contents {
    /// These files are still as a build wrote them.
    built: BTreeSet<PathBuf>,
    /// These files, links and empty folders are the user's.
    users: BTreeSet<PathBuf>,
}

impl BuiltFolder {
    pub fn of(problem: &Path) -> BuiltFolder {
        BuiltFolder { problem: problem.into(), path: problem.join(FOLDER) }
    }

    /// Lists the problem's files that a build leaves as they are.
    pub fn rest_of_problem(&self) -> Result<Listing> {
        let built = self.contents()?.built;
        let mut listing = Listing::of_folder(&self.problem)?;
        listing
            .files
            .retain(|_, file| !file.path().strip_prefix(&self.path).is_ok_and(|name| built.contains(name)));
        Ok(listing)
    }

    /// Puts these files in place of the last build's, and returns the names of the user's files that stay beside them.
    pub fn replace(&self, new: &BTreeMap<String, Content>, origin: &BTreeSet<String>) -> Result<Vec<String>> {
        let replace = || -> Result<Vec<String>> {
            let draft = DraftFolder::new(&self.path)?;
            write_with_record(&draft, new, origin)?;
            // The folder is read again, because the user may have edited it while the build ran.
            let users = self.contents()?.users;
            for name in &users {
                carry_over(&self.path.join(name), &draft.place(name)?)?;
            }
            interrupt::check()?;
            draft.replace()?;
            Ok(users.iter().map(|name| name.display().to_string()).collect())
        };
        replace().with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn contents(&self) -> Result<Contents> {
        let mut contents = Contents::default();
        if !save::is_taken(&self.path) {
            return Ok(contents);
        }
        let record = if self.path.is_dir() { files::read_text(&self.path.join(RECORD))? } else { None };
        ensure!(
            record.is_some() || (self.path.is_dir() && files::entries(&self.path)?.is_empty()),
            "{} has no {RECORD}, so olymp did not make it; give it another name, since built tests go there",
            self.path.display()
        );
        let lines = record.iter().flat_map(|record| record.lines());
        let recorded: BTreeMap<&Path, &str> = lines
            .filter_map(|line| line.split_once("  "))
            .map(|(hash, name)| (Path::new(name), hash))
            .collect();
        let used: HashSet<&Path> = recorded.keys().filter_map(|name| name.parent()).collect();
        for entry in WalkDir::new(&self.path).min_depth(1) {
            let entry = entry.with_context(|| format!("cannot read {}", self.path.display()))?;
            let (path, name) = (entry.path(), entry.path().strip_prefix(&self.path)?);
            if entry.file_type().is_dir() && (used.contains(name) || fs::read_dir(path)?.next().is_some()) {
                continue;
            }
            let is_built = match recorded.get(name) {
                Some(hash) => entry.file_type().is_file() && hash_of_plain(&files::read(path)?) == *hash,
                None => name == Path::new(RECORD),
            };
            if is_built {
                contents.built.insert(name.into());
            } else {
                contents.users.insert(name.into());
            }
        }
        // An edited answer or note means nothing without its input.
        for input in contents.users.iter().map(|name| name.with_extension("in")).collect::<Vec<_>>() {
            contents.users.extend(contents.built.take(&input));
        }
        Ok(contents)
    }
}

fn write_with_record(
    draft: &DraftFolder,
    new: &BTreeMap<String, Content>,
    origin: &BTreeSet<String>,
) -> Result<()> {
    let mut record: String = origin.iter().map(|line| format!("{ORIGIN_PREFIX}{line}\n")).collect();
    for (name, content) in new {
        interrupt::check()?;
        let bytes = content.read()?;
        fs::write(draft.place(name)?, &bytes)?;
        record += &format!("{}  {name}\n", hash_of_plain(&bytes));
    }
    Ok(fs::write(draft.place(RECORD)?, record)?)
}

/// Keeps a user's file in the new folder. A hard link is tried first, so that it stays the very same file.
fn carry_over(from: &Path, to: &Path) -> Result<()> {
    ensure!(!save::is_taken(to), "{} changed during the build; build again", from.display());
    let carried = match fs::read_link(from) {
        Ok(target) => files::link(&target, to),
        Err(_) if from.is_dir() => fs::create_dir(to),
        Err(_) => fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop)),
    };
    carried.with_context(|| format!("cannot keep {}", from.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(folder: &BuiltFolder, names: &[&str]) -> Result<Vec<String>> {
        let file =
            |name: &&str| (name.to_string(), Content::Memory { name: name.into(), bytes: b"1\n".into() });
        folder.replace(&names.iter().map(file).collect(), &BTreeSet::new())
    }

    fn names_in(problem: &Path) -> String {
        Vec::from_iter(Listing::of_folder(problem).unwrap().files.into_keys()).join(" ").replace("built/", "")
    }

    #[test]
    fn only_unedited_files_of_the_last_build_are_replaced() {
        let problem = tempfile::tempdir().unwrap();
        let folder = BuiltFolder::of(problem.path());
        build(&folder, &["1/a.in", "1/a.ans", "1/b.in", "1/b.ans", "2/crlf.in", "2/same.in"]).unwrap();
        for (name, text) in
            [("1/a.in", "2\n"), ("1/b.ans", "2\n"), ("2/crlf.in", "1\r\n"), (".notes", "mine")]
        {
            fs::write(folder.path.join(name), text).unwrap();
        }
        for _ in 0..2 {
            assert_eq!(build(&folder, &["c.in"]).unwrap().len(), 4);
            assert_eq!(names_in(problem.path()), "1/a.in 1/b.ans 1/b.in c.in olymp.sha256");
        }
        assert_eq!(fs::read(folder.path.join("1/a.in")).unwrap(), b"2\n");
        assert!(folder.path.join(".notes").exists() && !folder.path.join("2").exists());
    }

    #[test]
    fn a_failure_while_writing_leaves_the_old_tests_and_no_draft() {
        let problem = tempfile::tempdir().unwrap();
        let folder = BuiltFolder::of(problem.path());
        build(&folder, &["a.in", "b.in"]).unwrap();
        fs::write(folder.path.join("b.in"), "2\n").unwrap();
        assert!(format!("{:#}", build(&folder, &["b.in", "c.in"]).unwrap_err()).contains("changed during"));
        assert_eq!(names_in(problem.path()), "a.in b.in olymp.sha256");
        assert_eq!(fs::read_dir(problem.path()).unwrap().count(), 1);
    }
}
