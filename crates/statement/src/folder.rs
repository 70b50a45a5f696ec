//! Finds the files that a statement names. No path or link can lead outside the problem.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use olymp_base::files::{entries, folder_of, name_of, read_at_most};
use olymp_base::text::decode;
use olymp_problem::{Content, Problem};

const MAX_FILE_MIB: u64 = 32;
const PICTURE_EXTENSIONS: [&str; 9] = ["png", "jpg", "jpeg", "pdf", "svg", "gif", "webp", "bmp", "eps"];
/// Both a browser and LaTeX can show these.
const COMMON_EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];

/// The folder of a statement. A built-in statement has none.
pub struct Folder(Option<Places>);

struct Places {
    statement: PathBuf,
    /// This path has no links in it.
    problem: PathBuf,
}

pub struct PictureFile {
    /// It is spelled as in the file's name.
    pub extension: String,
    pub bytes: Vec<u8>,
}

impl Folder {
    pub fn of(problem: &Problem, statement: &Content) -> Folder {
        let Content::File(path) = statement else { return Folder(None) };
        let root = problem.folder.as_deref().unwrap_or(folder_of(path)).canonicalize();
        Folder(root.ok().map(|problem| Places { statement: folder_of(path).into(), problem }))
    }

    /// The text of the first of these files that is there.
    pub fn text(&self, names: &[&str]) -> Result<String> {
        for name in names {
            if let Some(path) = self.find(name)? {
                return Ok(decode(&read_at_most(&path, MAX_FILE_MIB)?).replace("\r\n", "\n"));
            }
        }
        bail!("there is no such file")
    }

    /// The picture that a reference names. Unless it is a PNG or a JPEG, the same picture in other formats follows.
    pub fn pictures(&self, reference: &str) -> Result<Vec<PictureFile>> {
        if let Some(data) =
            regex!(r"(?s)^data:image/(png|jpeg|gif|webp|bmp|svg)[^,]*;base64,(.*)").captures(reference)
        {
            let bytes = STANDARD.decode(data[2].replace(char::is_whitespace, "")).context("it is damaged")?;
            return Ok(vec![PictureFile { extension: data[1].into(), bytes }]);
        }
        let path = self.path_of(reference);
        ensure!(
            !path.contains("://") && !path.starts_with("//"),
            "olymp does not download files. Save the picture in the problem's folder"
        );
        let (stem, own_extension) = split_extension(&path);
        let mut files = Vec::new();
        if let Some(extension) = own_extension {
            files.push(self.picture(stem, extension)?.context("there is no such file")?);
            if files[0].is_one_of(&COMMON_EXTENSIONS) {
                return Ok(files);
            }
        }
        for extension in PICTURE_EXTENSIONS {
            if own_extension.is_none_or(|own| !own.eq_ignore_ascii_case(extension)) {
                files.extend(self.picture(stem, extension)?);
            }
        }
        ensure!(!files.is_empty(), "there is no PNG, JPEG, SVG or GIF of this name");
        Ok(files)
    }

    /// The path that a reference stands for, as with `a b.png` for `a%20b.png`.
    pub fn path_of(&self, reference: &str) -> String {
        if matches!(self.find(reference), Ok(Some(_))) {
            return reference.into();
        }
        let path = percent_decoded(reference.split(['?', '#']).next().unwrap_or_default()).replace('\\', "/");
        match path.strip_prefix("file://") {
            // Hydro's statements name their pictures in this way.
            Some(name) if !name.starts_with('/') => format!("additional_file/{name}"),
            Some(absolute) => absolute.into(),
            None => path,
        }
    }

    fn picture(&self, stem: &str, extension: &str) -> Result<Option<PictureFile>> {
        let Some(path) = self.find(&format!("{stem}.{extension}"))? else { return Ok(None) };
        Ok(Some(PictureFile { extension: extension.into(), bytes: read_at_most(&path, MAX_FILE_MIB)? }))
    }

    fn find(&self, name: &str) -> Result<Option<PathBuf>> {
        let Some(Places { statement, problem }) = &self.0 else { return Ok(None) };
        let mut path = statement.clone();
        for part in Path::new(name).components() {
            match part {
                Component::Prefix(_) | Component::RootDir => {
                    bail!("its path must be relative to the statement's folder")
                }
                Component::Normal(own) if !path.join(own).exists() => {
                    // A statement that was written on Windows may spell a name in another letter case.
                    let wanted = own.to_string_lossy().to_lowercase();
                    let is_wanted = |entry: &PathBuf| name_of(entry).to_lowercase() == wanted;
                    let Some(entry) = entries(&path)?.into_iter().find(is_wanted) else { return Ok(None) };
                    path = entry;
                }
                _ => path.push(part),
            }
            let Ok(real) = path.canonicalize() else { return Ok(None) };
            ensure!(real.starts_with(problem), "it is outside the problem's folder");
            path = real;
        }
        Ok(path.is_file().then_some(path))
    }
}

impl PictureFile {
    pub fn is_one_of(&self, extensions: &[&str]) -> bool {
        extensions.iter().any(|extension| self.extension.eq_ignore_ascii_case(extension))
    }
}

/// Splits off the extension of a picture, if the path ends in one.
pub fn split_extension(path: &str) -> (&str, Option<&str>) {
    match path.rsplit_once('.') {
        Some((stem, own)) if PICTURE_EXTENSIONS.contains(&own.to_lowercase().as_str()) => (stem, Some(own)),
        _ => (path, None),
    }
}

fn percent_decoded(text: &str) -> String {
    let decode_run = |run: &regex_lite::Captures| {
        let bytes: Vec<u8> = run[0].split('%').filter_map(|hex| u8::from_str_radix(hex, 16).ok()).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    };
    regex!("(?:%[0-9a-fA-F]{2})+").replace_all(text, decode_run).into()
}
