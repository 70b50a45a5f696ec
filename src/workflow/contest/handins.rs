//! Lists every file that was handed in, with archives opened in place.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};
use olymp_base::files::entries;
use olymp_base::interrupt;
use olymp_base::text::Decoder;
use olymp_formats::{Flaw, Loss, Unpacked, has_archive_name, is_archive, salvage};
use olymp_judge::Host;
use walkdir::WalkDir;

use super::kinds::{self, Kind};
use super::unused::Reason;

const LARGEST_FILE_MIB: u64 = 16;
const TOO_LARGE: Reason = Reason::TooLarge { most_mib: LARGEST_FILE_MIB };
/// A class's archive may hold a pupil's, and that one a problem's.
const NESTED_ARCHIVES: usize = 3;
const DEEPEST: usize = 16;

/// A file, or a folder that is empty or cannot be opened.
pub struct Item {
    /// Its path among the hand-ins, in which an archive is a folder without its extension.
    pub parts: Vec<String>,
    /// The same path as a person would look for it.
    pub shown: String,
    pub content: Content,
    pub is_folder: bool,
    /// olymp had to guess the encoding of the path.
    pub has_guessed_name: bool,
}

pub enum Content {
    File(PathBuf),
    EmptyFolder,
    Lost(Reason),
}

impl Item {
    pub fn name(&self) -> &str {
        self.parts.last().map_or("", |name| name)
    }

    /// The folders on its path. If it is a folder, it is the last of them.
    pub fn folders(&self) -> &[String] {
        &self.parts[..self.parts.len() - usize::from(!self.is_folder)]
    }

    /// Whether it may be a solution, or hold one.
    pub fn is_work(&self) -> bool {
        match self.content {
            Content::EmptyFolder | Content::Lost(Reason::Generated) => false,
            _ => self.is_folder || Kind::of(self.name()).is_work(),
        }
    }
}

pub fn list(handins: &Path, host: &Host) -> Result<Vec<Item>> {
    ensure!(handins.exists(), "there is no {}", handins.display());
    let mut lister = Lister { host, decoder: decoder_for_disk(handins), items: Vec::new() };
    if handins.is_dir() {
        lister.add_entries(handins, &Place::default())?;
    } else {
        let name = || handins.display().to_string();
        let (folder, unpacked) = lister.unpack(handins).with_context(name)?;
        // Nobody knows whose files were in the part that is lost.
        if let Some(loss) = unpacked.losses.iter().find(|loss| loss.entry.is_none()) {
            bail!("{}: {loss}", name());
        }
        lister.add_unpacked(&folder, unpacked, &Place::default())?;
    }
    Ok(lister.items)
}

fn decoder_for_disk(folder: &Path) -> Decoder {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(DEEPEST).into_iter().flatten();
    let odd: Vec<_> = walk.filter(|entry| entry.file_name().to_str().is_none()).collect();
    Decoder::for_names(odd.iter().map(|entry| entry.file_name().as_encoded_bytes()))
}

/// Where something is among the hand-ins.
#[derive(Clone, Default)]
struct Place {
    parts: Vec<String>,
    shown: String,
    /// The number of archives around it.
    archives: usize,
    has_guessed_name: bool,
}

impl Place {
    /// `name` may be a path. Some programs even unpack a path from Windows as one name, with its backslashes.
    fn join(&self, name: &str) -> Place {
        let mut inner = self.clone();
        let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        if !self.shown.is_empty() {
            inner.shown.push('/');
        }
        inner.shown += &parts.join("/");
        if parts.first().is_none_or(|first| *first == "..") || name.starts_with('/') {
            // Such a path has none of its folders here.
            inner.parts.push(name.replace('/', " "));
        } else {
            inner.parts.extend(parts.into_iter().filter(|part| *part != "..").map(String::from));
        }
        inner
    }

    fn without_archive_ending(mut self) -> Place {
        if let Some(name) = self.parts.last_mut() {
            let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
            *name = stem.strip_suffix(".tar").unwrap_or(stem).into();
        }
        self
    }

    fn file(self, content: Content) -> Item {
        let Place { parts, shown, has_guessed_name, .. } = self;
        Item { parts, shown, content, is_folder: false, has_guessed_name }
    }

    fn folder(self, content: Content) -> Item {
        Item { is_folder: true, ..self.file(content) }
    }
}

struct Lister<'a> {
    host: &'a Host<'a>,
    /// It is for the names on the disk.
    decoder: Decoder,
    items: Vec<Item>,
}

impl Lister<'_> {
    fn add_entries(&mut self, folder: &Path, place: &Place) -> Result<()> {
        for path in entries(folder)? {
            let name = path.file_name().unwrap_or_default();
            let mut inner = place.join(&self.decoder.decode_unless_utf8(name.as_encoded_bytes()));
            inner.has_guessed_name |= name.to_str().is_none();
            self.add(&path, inner)?;
        }
        Ok(())
    }

    /// What cannot be read costs only itself.
    fn add(&mut self, path: &Path, place: Place) -> Result<()> {
        interrupt::check()?;
        // A link could lead to a classmate's work. A linked folder at the top is the coach's own.
        let is_refused_link = path.is_symlink() && (place.parts.len() > 1 || !path.is_dir());
        let content = match path.metadata() {
            _ if is_refused_link => Content::Lost(Reason::Link),
            Err(error) => Content::Lost(cannot_read(&error.into())),
            Ok(_) if kinds::is_generated(path) => Content::Lost(Reason::Generated),
            Ok(metadata) if metadata.is_dir() => return self.add_folder(path, place),
            Ok(_) if is_archive(path) => return self.add_folder(path, place.without_archive_ending()),
            Ok(metadata) if !metadata.is_file() => Content::Lost(Reason::NotFile),
            Ok(metadata) if metadata.len() > LARGEST_FILE_MIB << 20 => Content::Lost(TOO_LARGE),
            Ok(_) => Content::File(path.into()),
        };
        match content {
            Content::Lost(Reason::Link | Reason::CannotRead(_)) if has_archive_name(path) => {
                self.items.push(place.without_archive_ending().folder(content));
            }
            Content::Lost(Reason::Link) if path.is_dir() => self.items.push(place.folder(content)),
            Content::Lost(Reason::CannotRead(_)) if path.extension().is_none() => {
                self.items.push(place.folder(content))
            }
            _ => self.items.push(place.file(content)),
        }
        Ok(())
    }

    /// Adds what a folder or an archive holds.
    fn add_folder(&mut self, path: &Path, place: Place) -> Result<()> {
        let count_before = self.items.len();
        if place.parts.len() > DEEPEST || (path.is_file() && place.archives >= NESTED_ARCHIVES) {
            self.items.push(place.folder(Content::Lost(Reason::TooDeep)));
            return Ok(());
        }
        let outcome = if path.is_dir() {
            self.add_entries(path, &place)
        } else {
            self.unpack(path).and_then(|(folder, unpacked)| self.add_unpacked(&folder, unpacked, &place))
        };
        interrupt::check()?;
        match outcome {
            Err(error) => self.items.push(place.folder(Content::Lost(cannot_read(&error)))),
            Ok(()) if self.items.len() == count_before => self.items.push(place.folder(Content::EmptyFolder)),
            Ok(()) => {}
        }
        Ok(())
    }

    fn unpack(&self, archive: &Path) -> Result<(PathBuf, Unpacked)> {
        let scratch = self.host.executor()?.scratch()?;
        let folder = scratch.path().join("unpacked");
        let unpacked = salvage(archive, &folder, LARGEST_FILE_MIB << 20)?;
        scratch.keep();
        Ok((folder, unpacked))
    }

    fn add_unpacked(&mut self, folder: &Path, unpacked: Unpacked, place: &Place) -> Result<()> {
        let mut place = place.clone();
        place.archives += 1;
        place.has_guessed_name |= unpacked.has_guessed_names;
        for Loss { entry, flaw, .. } in unpacked.losses {
            let content = Content::Lost(reason_for(flaw));
            self.items.push(match entry {
                None => place.clone().folder(content),
                Some(name) if name.ends_with('/') || name.contains("__MACOSX/") => continue,
                Some(name) if has_archive_name(name.as_ref()) => {
                    place.join(&name).without_archive_ending().folder(content)
                }
                Some(name) => place.join(&name).file(content),
            });
        }
        self.add_entries(folder, &place)
    }
}

pub fn cannot_read(error: &Error) -> Reason {
    Reason::CannotRead(error.root_cause().to_string())
}

fn reason_for(flaw: Flaw) -> Reason {
    match flaw {
        Flaw::Damaged => Reason::Damaged,
        Flaw::Encrypted => Reason::Encrypted,
        Flaw::Unsupported => Reason::CannotUnpack,
        Flaw::BadName => Reason::BadName,
        Flaw::Duplicate => Reason::Duplicate,
        Flaw::Link => Reason::Link,
        Flaw::NotFile => Reason::NotFile,
        Flaw::TooLarge => TOO_LARGE,
    }
}
