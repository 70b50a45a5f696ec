//! Puts a C or C++ program's own headers in the place of their `#include` lines.
//!
//! Which `#if` branches the judge takes is mostly unknown. So a header is skipped only where an earlier copy is
//! certain to have been compiled; anywhere else it is inlined again, and its guard decides.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::directives::{Directive, Header, directives, guard};
use crate::files::{File, Files};
use crate::header_search::{Candidate, HeaderSearch, Location};
use crate::reader::{Inlined, Reader, Remark};

/// These are the stems of the standard headers that end in `.h`. Those of C++ have no extension.
const STANDARD_STEMS: &str = "assert complex ctype errno fenv float inttypes iso646 limits locale malloc math memory \
    setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib string strings tgmath threads time \
    uchar unistd wchar wctype";

/// Where the result will be compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    /// An online judge, which gets no other file, and defines `ONLINE_JUDGE` and no `LOCAL`.
    Judge,
    /// A problem package. It may bring headers of its own, and nothing is known of its macros.
    Package,
}

pub fn inline_headers(
    files: &dyn Files,
    path: &Path,
    include_folders: &[PathBuf],
    destination: Destination,
) -> Result<Inlined> {
    let mut inliner = Inliner {
        reader: Reader::new(files),
        search: HeaderSearch { include_folders, own_folder: path.parent().unwrap_or(Path::new("")) },
        destination,
        output: Vec::new(),
        branches: Vec::new(),
        branches_seen: 0,
        defined: HashSet::new(),
        copies: HashMap::new(),
    };
    inliner.add(path)?;
    Ok(Inlined { text: inliner.output, remarks: inliner.reader.remarks })
}

struct Inliner<'a> {
    reader: Reader<'a>,
    search: HeaderSearch<'a>,
    destination: Destination,
    output: Vec<u8>,
    /// The open `#if` branches, the outermost first.
    branches: Vec<Branch>,
    branches_seen: usize,
    defined: HashSet<String>,
    /// The key is the real path of a header that is compiled at most once.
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

impl Inliner<'_> {
    fn add(&mut self, path: &Path) -> Result<()> {
        let real = self.reader.files.identify(path).unwrap_or_default();
        let here = self.doubtful_branches();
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
            // The result has these headers in it, so the test for them must hold where they are absent.
            for (header, span) in directive.tested_headers() {
                if span.start >= copied && self.find(&header, &file).is_some() {
                    self.output.extend([&file.text[copied..span.start], b"1"].concat());
                    copied = span.end;
                }
            }
            let header = self.header_to_inline(&file, directive)?;
            if header.is_some() || directive.is_pragma_once() {
                self.output.extend(&file.text[copied.min(directive.span.start)..directive.span.start]);
                copied = directive.span.end + usize::from(file.text.get(directive.span.end) == Some(&b'\n'));
            }
            if let Some(header) = header {
                self.add(&header).with_context(|| file.place(directive.span.start))?;
            }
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
            _ if self.destination == Destination::Package => None,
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
        let is_skipped = either(was_any_taken, holds.map(|holds| !holds));
        self.branches_seen += 1;
        self.branches.push(Branch {
            id: self.branches_seen,
            is_taken: is_skipped.map(|is_skipped| !is_skipped),
            was_any_taken,
        });
    }

    fn doubtful_branches(&self) -> Vec<usize> {
        self.branches.iter().filter(|branch| branch.is_taken.is_none()).map(|branch| branch.id).collect()
    }

    /// Returns `None` if the line stays as it is.
    fn header_to_inline(&mut self, file: &File, directive: &Directive) -> Result<Option<PathBuf>> {
        let Some(header) = directive.header() else { return Ok(None) };
        let (found, place) = (self.find(&header, file), || file.place(directive.span.start));
        if self.branches.iter().any(|branch| branch.is_taken == Some(false)) {
            if let Some(found) = found {
                let note =
                    format!("{}: {} is left out, as a judge skips this branch", place(), found.display());
                self.reader.remarks.push(Remark::Note(note));
            }
            return Ok(None);
        }
        let doubt = match &header {
            Header::Computed => "a macro names this header".into(),
            Header::Quoted(name)
                if found.is_none() && !is_standard(name) && self.destination == Destination::Judge =>
            {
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
        self.reader
            .remarks
            .push(Remark::Warning(format!("{}: {doubt}, so the line stays as it is", place())));
        Ok(None)
    }

    /// The user's own file for this header. A judge has the standard ones, so no stand-in for those is taken.
    fn find(&self, header: &Header, file: &File) -> Option<PathBuf> {
        let (Header::Quoted(name) | Header::Bracketed(name)) = header else { return None };
        let is_system = |path: &Path| path.strip_prefix("/usr/include") == Ok(name.as_ref());
        let is_own = |candidate: &Candidate| match candidate.location {
            Location::Beside => true,
            Location::Library => !name.starts_with("bits/") && !is_system(&candidate.path),
            Location::OwnFolder => !is_standard(name),
        };
        let own = self.search.candidates(header, file).into_iter().filter(is_own);
        own.map(|candidate| candidate.path).find(|path| self.reader.files.identify(path).is_some())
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
