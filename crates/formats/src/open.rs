//! Opens a problem: it unpacks an archive, finds the problem's own folder, and calls the reader of its layout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use olymp_base::files::{entries, files_under, name_of};
use olymp_base::text::and_more;
use olymp_problem::{Builtin, Problem};

use crate::layouts::{BARE_FOLDER, LAYOUTS, Layout, recognise};
use crate::{archive, editors, extras, folder, links};

/// A package is looked for this many folders down, and this many up.
const REACH: usize = 3;
const MAX_SEARCHED_FOLDERS: usize = 2000;

pub struct Opening<'a> {
    /// Takes the place of recognising.
    pub layout: Option<&'a str>,
    /// A package's links may lead into these folders too.
    pub allowed_links: &'a [PathBuf],
    pub builtins: &'a [&'static dyn Builtin],
    /// Gives a new folder for an archive's files, which lasts as long as the problem is used.
    pub temporary_folder: &'a dyn Fn() -> Result<PathBuf>,
}

/// Opens a folder or an archive of any layout, or the tests that an editor keeps for a source. It never writes there.
pub fn open(path: &Path, opening: &Opening) -> Result<Problem> {
    let name = path.display().to_string();
    if path.is_dir() {
        return Ok(Problem { name, ..open_folder(path, opening, Place::OnDisk)? });
    }
    if !editors::kept_for(path).is_empty() {
        return Ok(Problem { name, ..editors::read(path)? });
    }
    // Some layouts have marks up to two folders above a problem. At this depth, those folders are still olymp's own.
    let unpacked = (opening.temporary_folder)()?.join("unpacked/package");
    archive::unpack(path, &unpacked).with_context(|| name.clone())?;
    // Archives come with and without an enclosing folder.
    let root = match &entries(&unpacked)?[..] {
        [only] if only.is_dir() && !only.is_symlink() && !only.ends_with("data") => only.clone(),
        _ => unpacked.clone(),
    };
    let renamed = |message: &String| message.replace(&*unpacked.to_string_lossy(), &name);
    let problem = open_folder(&root, opening, Place::InArchive)
        .map_err(|error| anyhow!(renamed(&format!("{error:#}"))))?;
    Ok(Problem {
        warnings: problem.warnings.iter().map(renamed).collect(),
        name,
        own_folder: None,
        ..problem
    })
}

/// This tells where a folder came from.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    OnDisk,
    InArchive,
}

fn open_folder(folder: &Path, opening: &Opening, place: Place) -> Result<Problem> {
    let (root, layout) = match opening.layout {
        Some(name) => {
            (folder.into(), LAYOUTS.iter().find(|layout| layout.name == name).context("no such layout")?)
        }
        None => find_problem(folder)?,
    };
    let Some(reader) = layout.reader else {
        bail!(
            "{} is {}, which olymp does not read yet. `--layout folder` judges its bare tests, without its limits, \
             points and programs",
            root.display(),
            layout.title
        );
    };
    match reader.is_used {
        Some(is_used) => links::check(&root, opening.allowed_links, is_used)?,
        None if place == Place::InArchive => links::check(&root, opening.allowed_links, |_| true)?,
        None => {}
    }
    let mut problem = (reader.read)(&root, opening.builtins)?;
    problem.folder = Some(root.clone());
    extras::read(&root, layout.name, &mut problem);
    problem.root.order_by_needs().with_context(|| root.display().to_string())?;
    if layout.name == BARE_FOLDER.name && (opening.layout.is_some() || enclosing_package(folder).is_some()) {
        problem.own_folder = None;
    }
    if root != folder {
        problem.warnings.push(format!("taking {} for the problem: it is {}", root.display(), layout.title));
    }
    if opening.layout.is_none() && layout.name == BARE_FOLDER.name && place == Place::OnDisk {
        problem.warnings.extend(enclosing_package(folder));
    }
    Ok(problem)
}

/// Gives the folder itself, or the one package inside it.
fn find_problem(folder: &Path) -> Result<(PathBuf, &'static Layout)> {
    if let Some(layout) = recognise(folder) {
        return Ok((folder.into(), layout));
    }
    let mut found = problems_inside(folder)?;
    if let [first, second, rest @ ..] = &found[..] {
        let more = and_more(rest.len());
        let (folder, first, second) = (folder.display(), first.0.display(), second.0.display());
        bail!(
            "{folder} holds several problems ({first}, {second}{more}); name one, after unpacking any archive, or pass `--layout folder` to merge their tests"
        );
    }
    let Some((root, Some(layout))) = found.pop() else { return Ok((folder.into(), &BARE_FOLDER)) };
    let is_other_test = |file: &PathBuf| !file.starts_with(&root) && folder::is_surely_input(&name_of(file));
    if let Some(test) = files_under(folder)?.into_iter().find(is_other_test) {
        bail!(
            "{} is {}, but {} is a test outside it; name the one that you mean, or pass `--layout folder`",
            root.display(),
            layout.title,
            test.display()
        );
    }
    Ok((root, layout))
}

/// Gives the folders that are packages, and those that look like problems without being of any layout.
fn problems_inside(folder: &Path) -> Result<Vec<(PathBuf, Option<&'static Layout>)>> {
    let (mut found, mut level) = (Vec::new(), vec![folder.to_owned()]);
    for _ in 0..REACH {
        let mut inner = Vec::new();
        for parent in std::mem::take(&mut level) {
            inner.extend(entries(&parent)?.into_iter().filter(|path| path.is_dir() && !path.is_symlink()));
        }
        for path in inner.into_iter().take(MAX_SEARCHED_FOLDERS) {
            match recognise(&path) {
                None if !folder::looks_like_a_problem(&path) => level.push(path),
                layout => found.push((path, layout)),
            }
        }
    }
    Ok(found)
}

/// Gives a warning if the user has named the tests of a package, and not the package.
fn enclosing_package(folder: &Path) -> Option<String> {
    let real = folder.canonicalize().ok()?;
    let (root, layout) =
        real.ancestors().skip(1).take(REACH).find_map(|root| Some((root, recognise(root)?)))?;
    Some(format!(
        "these tests are in {}, {}, whose limits, points and checker are not used",
        root.display(),
        layout.title
    ))
}
