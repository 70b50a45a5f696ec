//! Puts a Rust program's modules, and the files of its `include!`, in the place where they are named.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use olymp_judge::Event;

use super::reader::{File, Reader};
use super::tokens::{Syntax, tokens};

pub fn inline(reader: &mut Reader, path: &Path) -> Result<Vec<u8>> {
    expand(reader, path, path.parent().unwrap_or(Path::new("")))
}

/// A stretch of a file, and what takes its place.
type Edit = (Range<usize>, Vec<u8>);

struct Code<'a> {
    file: &'a File,
    spans: Vec<Range<usize>>,
    words: Vec<&'a [u8]>,
}

/// What is written before an item.
#[derive(Default)]
struct Attributes {
    /// The file that `#[path]` names, and the whole attribute.
    path: Option<(String, Range<usize>)>,
    is_conditional: bool,
}

/// `children` is the folder of the file's own modules.
fn expand(reader: &mut Reader, path: &Path, children: &Path) -> Result<Vec<u8>> {
    let file = &reader.enter(path)?;
    let spans = tokens(&file.text, Syntax::Rust);
    let code = Code { file, words: spans.iter().map(|span| &file.text[span.clone()]).collect(), spans };
    let (mut output, mut copied) = (Vec::new(), 0);
    for (span, text) in code.edits(reader, children)? {
        output.extend([&file.text[copied..span.start], &text].concat());
        copied = span.end;
    }
    reader.leave();
    Ok([&output, &file.text[copied..]].concat())
}

impl Code<'_> {
    /// In the order of the file.
    fn edits(&self, reader: &mut Reader, children: &Path) -> Result<Vec<Edit>> {
        let (mut edits, mut attributes, mut index) = (Vec::new(), Attributes::default(), 0);
        // For each open brace, the folder of the module that it opens, if it does.
        let mut braces: Vec<Option<PathBuf>> = Vec::new();
        while index < self.words.len() {
            let (start, inner) = (self.spans[index].start, braces.iter().flatten().next_back());
            let folder = inner.map_or(children, PathBuf::as_path);
            let named = attributes
                .path
                .as_ref()
                .map(|(path, _)| inner.map_or(self.file.folder(), |inner| inner).join(path));
            match self.words[index..] {
                [b"#", b"[", b"path", b"=", path, b"]", ..] => {
                    attributes.path = Some((unquoted(path), start..self.spans[index + 5].end));
                }
                [b"#", b"[", b"cfg" | b"cfg_attr", ..] => attributes.is_conditional = true,
                [b"mod", b"r", b"#", name, end, ..] | [b"mod", name, end, ..]
                    if matches!(end, b";" | b"{") =>
                {
                    let name = &*String::from_utf8_lossy(name);
                    index += if self.words[index + 2] == b"#" { 4 } else { 2 };
                    if end == b"{" {
                        braces.push(Some(named.unwrap_or(folder.join(name))));
                    } else if let Some(body) =
                        module(reader, named, folder, name).with_context(|| self.file.place(start))?
                    {
                        edits.extend(attributes.path.map(|(_, span)| (span, Vec::new())));
                        edits.push((self.spans[index].clone(), [b" {\n", &body[..], b"}"].concat()));
                    } else {
                        let missing = format!(
                            "{}: the file of the module {name} was not found",
                            self.file.place(start)
                        );
                        if !attributes.is_conditional {
                            bail!(missing);
                        }
                        (reader.events)(Event::Warning(&format!("{missing}, so the line stays as it is")));
                    }
                    attributes = Attributes::default();
                }
                [b"include", b"!", b"(", [b'"' | b'r', ..], b")", ..] => {
                    edits.push(self.included(reader, index).with_context(|| self.file.place(start))?);
                    index += 4;
                }
                [b"include" | b"include_str" | b"include_bytes", b"!", ..] => {
                    let place = self.file.place(start);
                    (reader.events)(Event::Warning(&format!(
                        "{place}: the file that this reads is not bundled"
                    )));
                }
                [mark @ (b"{" | b"}" | b";"), ..] => {
                    attributes = Attributes::default();
                    match mark {
                        b"{" => braces.push(None),
                        b"}" => drop(braces.pop()),
                        _ => {}
                    }
                }
                _ => {}
            }
            index += 1;
        }
        Ok(edits)
    }

    /// For the `include!` at this token, which stands for items or for one expression.
    fn included(&self, reader: &mut Reader, index: usize) -> Result<Edit> {
        let path = self.file.folder().join(unquoted(self.words[index + 3]));
        let text = expand(reader, &path, path.parent().unwrap_or(Path::new("")))?;
        let is_alone = self.words.get(index + 5).is_some_and(|next| *next == b";")
            && matches!(self.words[..index], [] | [.., b";" | b"{" | b"}" | b"]"]);
        let ends_as_item =
            tokens(&text, Syntax::Rust).last().is_none_or(|last| b";}".contains(&text[last.start]));
        let (last, text) =
            if is_alone && ends_as_item { (5, text) } else { (4, [b"(", &text[..], b")"].concat()) };
        Ok((self.spans[index].start..self.spans[index + last].end, text))
    }
}

/// The text of the module, from the file that is `named` or else from its usual one; `None` if that is missing.
fn module(reader: &mut Reader, named: Option<PathBuf>, folder: &Path, name: &str) -> Result<Option<Vec<u8>>> {
    let (candidates, children) = match named {
        Some(path) => (vec![path.clone()], path.parent().unwrap_or(folder).into()),
        None => {
            (vec![folder.join(format!("{name}.rs")), folder.join(name).join("mod.rs")], folder.join(name))
        }
    };
    match &candidates.iter().filter(|path| path.is_file()).collect::<Vec<_>>()[..] {
        [one, other] => bail!("both {} and {} are the module {name}", one.display(), other.display()),
        found => found.first().map(|path| expand(reader, path, &children)).transpose(),
    }
}

fn unquoted(literal: &[u8]) -> String {
    let literal = String::from_utf8_lossy(literal);
    literal.trim_start_matches('r').trim_matches('#').trim_matches('"').replace("\\\\", "/")
}
