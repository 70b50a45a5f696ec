//! Lists the files of a problem folder by their names within it. The folder may be on disk, or embedded in olymp.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use olymp_base::files::files_under;
use olymp_base::text::{Decoder, did_you_mean};
use olymp_problem::Content;

#[derive(Clone)]
pub struct Listing {
    /// This is the folder's path, or its name in messages.
    pub root: PathBuf,
    /// Each name is relative, with `/` between its parts.
    pub files: BTreeMap<String, Content>,
}

impl Listing {
    pub fn of_folder(root: &Path) -> Result<Listing> {
        let mut files = BTreeMap::new();
        let paths = files_under(root)?;
        let names = paths.iter().flat_map(|path| path.iter()).filter(|name| name.to_str().is_none());
        let decoder = Decoder::for_names(names.map(|name| name.as_encoded_bytes()));
        for path in paths {
            let parts: Vec<_> = path
                .strip_prefix(root)?
                .iter()
                .map(|part| decoder.decode_unless_utf8(part.as_encoded_bytes()))
                .collect();
            files.insert(parts.join("/"), Content::File(path.clone()));
        }
        Ok(Listing { root: root.into(), files })
    }

    /// Gives the files that are in the folder itself, and not deeper.
    pub(crate) fn top(&self) -> impl Iterator<Item = (&str, &Content)> {
        self.files
            .iter()
            .filter(|(name, _)| !name.contains('/'))
            .map(|(name, content)| (name.as_str(), content))
    }

    /// Gives the file or the folder that a setting names.
    pub(crate) fn named(&self, name: &str) -> Result<Content> {
        let name = name.trim_start_matches("./").trim_end_matches('/');
        if let Some(content) = self.files.get(name) {
            return Ok(content.clone());
        }
        if self.files.keys().any(|file| file.strip_prefix(name).is_some_and(|rest| rest.starts_with('/'))) {
            return Ok(Content::File(self.root.join(name)));
        }
        let hint = did_you_mean(name, self.files.keys().map(String::as_str));
        bail!("there is no `{name}` in the problem's folder{}", hint.unwrap_or_default())
    }
}
