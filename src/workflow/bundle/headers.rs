//! Puts a C or C++ program's own headers in the place of their `#include` lines.
//!
//! Which `#if` branches the judge takes is mostly unknown. So a header is passed over only where an earlier copy is
//! certain to have been compiled; anywhere else it is inlined again, and its guard decides.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use olymp_judge::Event;

use super::directives::{Directive, Header, directives, guard};
use super::reader::{File, Reader};

/// Of the standard headers that end in `.h`. Those of C++ have no extension.
const STANDARD_STEMS: &str = "assert complex ctype errno fenv float inttypes iso646 limits locale malloc math memory \
    setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib string strings tgmath threads time \
    uchar unistd wchar wctype";

pub fn inline(reader: &mut Reader, path: &Path, folders: &[PathBuf]) -> Result<Vec<u8>> {
    let own_folder = path.parent().unwrap_or(Path::new(""));
    let (output, branches, branches_seen, defined, copies) = Default::default();
    let mut bundler =
        Bundler { reader, folders, own_folder, output, branches, branches_seen, defined, copies };
    bundler.add(path)?;
    Ok(bundler.output)
}

struct Bundler<'a, 'r> {
    reader: &'a mut Reader<'r>,
    folders: &'a [PathBuf],
    own_folder: &'a Path,
    output: Vec<u8>,
    /// The open `#if` branches, the outermost first.
    branches: Vec<Branch>,
    branches_seen: usize,
    defined: HashSet<String>,
    /// By the real path of a header that is compiled at most once.
    copies: HashMap<PathBuf, Copies>,
}

struct Branch {
    id: usize,
    /// Whether the judge compiles it; `None` if that is unknown.
    is_taken: Option<bool>,
    /// The same for any of the earlier branches of its block.
    was_any_taken: Option<bool>,
}

struct Copies {
    number: usize,
    /// The doubtful branches around each copy.
    places: Vec<Vec<usize>>,
}

impl Bundler<'_, '_> {
    fn add(&mut self, path: &Path) -> Result<()> {
        let (real, here) = (olymp_base::files::real_path(path)?, self.doubtful_branches());
        let earlier = self.copies.get(&real).map_or(&[][..], |copies| &copies.places);
        if earlier.iter().any(|place| here.starts_with(place)) {
            return Ok(());
        }
        let may_repeat = !earlier.is_empty() || !here.is_empty();
        let file = self.reader.enter(path)?;
        let directives = directives(&file.text);
        let (guard, has_pragma) = (guard(&directives), directives.iter().any(Directive::is_pragma_once));
        let mut closing = "";
        if guard.is_some() || has_pragma {
            let number = self.copies.len() + 1;
            let copies = self.copies.entry(real).or_insert(Copies { number, places: Vec::new() });
            copies.places.push(here);
            if guard.is_none() && may_repeat {
                self.output
                    .extend(format!("#ifndef BUNDLED_{0}\n#define BUNDLED_{0}\n", copies.number).bytes());
                closing = "#endif\n";
            }
        }
        let mut copied = 0;
        for (index, directive) in directives.iter().enumerate() {
            self.follow(directive, guard == Some(index));
            let header = self.header_to_inline(&file, directive)?;
            if header.is_some() || directive.is_pragma_once() {
                self.output.extend(&file.text[copied..directive.span.start]);
                copied = directive.span.end + usize::from(file.text.get(directive.span.end) == Some(&b'\n'));
            }
            header
                .map(|header| self.add(&header).with_context(|| file.place(directive.span.start)))
                .transpose()?;
        }
        self.output.extend([&file.text[copied..], closing.as_bytes()].concat());
        self.reader.leave();
        Ok(())
    }

    /// Keeps track of branches and macros.
    fn follow(&mut self, directive: &Directive, is_guard: bool) {
        if let ["define" | "undef", name, ..] = directive.words()[..] {
            self.defined.insert(name.into());
        }
        let holds = match directive.words()[..] {
            ["else", ..] => Some(true),
            _ if is_guard => Some(true),
            _ => directive.holds_at_a_judge(&self.defined),
        };
        let was_any_taken = if directive.opens_block() {
            Some(false)
        } else if directive.opens_other_branch() {
            self.branches.pop().and_then(|last| either(last.is_taken, last.was_any_taken))
        } else {
            self.branches.pop_if(|_| directive.closes_block());
            return;
        };
        let is_passed = either(was_any_taken, holds.map(|holds| !holds));
        self.branches_seen += 1;
        self.branches.push(Branch {
            id: self.branches_seen,
            is_taken: is_passed.map(|is_passed| !is_passed),
            was_any_taken,
        });
    }

    fn doubtful_branches(&self) -> Vec<usize> {
        self.branches.iter().filter(|branch| branch.is_taken.is_none()).map(|branch| branch.id).collect()
    }

    /// `None` if the line stays as it is.
    fn header_to_inline(&self, file: &File, directive: &Directive) -> Result<Option<PathBuf>> {
        let Some(header) = directive.header() else { return Ok(None) };
        let (found, place) = (self.find(&header, file), || file.place(directive.span.start));
        if self.branches.iter().any(|branch| branch.is_taken == Some(false)) {
            if let Some(found) = found {
                let note =
                    format!("{}: {} is left out, as a judge skips this branch", place(), found.display());
                (self.reader.events)(Event::Note(&note));
            }
            return Ok(None);
        }
        let doubt = match &header {
            Header::Computed => "a macro names this header".into(),
            Header::Quoted(name) if found.is_none() && !is_standard(name) => {
                if self.doubtful_branches().is_empty() {
                    bail!(
                        "{}: {name} is neither beside this file nor in an include folder; if the judge has it, write <{name}>",
                        place()
                    );
                }
                format!("{name} was not found")
            }
            _ => return Ok(found),
        };
        (self.reader.events)(Event::Warning(&format!("{}: {doubt}, so the line stays as it is", place())));
        Ok(None)
    }

    /// In the order of a build: beside the file, in the include folders, and last beside the solution.
    fn find(&self, header: &Header, file: &File) -> Option<PathBuf> {
        let (name, beside) = match header {
            Header::Quoted(name) => (name, Some(file.folder())),
            Header::Bracketed(name) => (name, None),
            Header::Computed => return None,
        };
        // A stand-in for GCC's own header is of no use at a judge.
        let is_library = |folder: &&Path| !name.starts_with("bits/") && *folder != Path::new("/usr/include");
        let folders = self.folders.iter().map(PathBuf::as_path).filter(is_library);
        let last = (!is_standard(name)).then_some(self.own_folder);
        beside
            .into_iter()
            .chain(folders)
            .chain(last)
            .map(|folder| folder.join(name))
            .find(|path| path.is_file())
    }
}

/// Whether one of two things is so, where either may be unknown.
fn either(one: Option<bool>, other: Option<bool>) -> Option<bool> {
    if one == Some(true) || other == Some(true) { Some(true) } else { one.and(other) }
}

/// Whether every judge has a header of this name.
fn is_standard(name: &str) -> bool {
    let is_of_c =
        |stem: &str| stem.ends_with("intrin") || STANDARD_STEMS.split(' ').any(|known| known == stem);
    !name.contains(['.', '/'])
        || ["bits/", "ext/", "sys/"].iter().any(|folder| name.starts_with(folder))
        || name.strip_suffix(".h").is_some_and(is_of_c)
}
