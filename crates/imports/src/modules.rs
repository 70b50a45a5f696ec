//! Puts a Rust program's modules, and the files of its `include!`, in the place where they are named.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::files::Files;
use crate::reader::{Inlined, Reader, Remark};
use crate::rust_imports::{Import, Kind, Module, RustFile, imports};
use crate::tokens::{Syntax, tokens};

/// A stretch of a file, and what takes its place.
type Edit = (Range<usize>, Vec<u8>);

pub fn inline_modules(files: &dyn Files, path: &Path) -> Result<Inlined> {
    let mut reader = Reader::new(files);
    let text = expand(&mut reader, &RustFile::root(path.into()))?;
    Ok(Inlined { text, remarks: reader.remarks })
}

fn expand(reader: &mut Reader, source: &RustFile) -> Result<Vec<u8>> {
    let file = reader.enter(&source.path)?;
    let mut edits: Vec<Edit> = Vec::new();
    for Import { span, kind } in imports(&file, &source.children) {
        let place = file.place(span.start);
        match kind {
            Kind::Module(module) => match module_text(reader, &module).context(place.clone())? {
                Some(text) => {
                    edits.extend(module.path_attribute.map(|attribute| (attribute, Vec::new())));
                    edits.push((span.end - 1..span.end, [b" {\n", &text[..], b"}"].concat()));
                }
                None => {
                    let missing = format!("{place}: the file of the module {} was not found", module.name);
                    if !module.is_conditional {
                        bail!(missing);
                    }
                    reader.remarks.push(Remark::Warning(format!("{missing}, so the line stays as it is")));
                }
            },
            Kind::Include { file, statement_end } => {
                let text = expand(reader, &file).context(place)?;
                let holds_items =
                    tokens(&text, Syntax::Rust).last().is_none_or(|last| b";}".contains(&text[last.start]));
                edits.push(match statement_end {
                    Some(end) if holds_items => (span.start..end, text),
                    _ => (span, [b"(", &text[..], b")"].concat()),
                });
            }
            Kind::OtherMacro => {
                reader
                    .remarks
                    .push(Remark::Warning(format!("{place}: the file that this reads is not bundled")));
            }
        }
    }
    reader.leave();
    edits.sort_by_key(|(span, _)| span.start);
    let (mut output, mut copied) = (Vec::new(), 0);
    for (span, text) in edits {
        output.extend([&file.text[copied..span.start], &text].concat());
        copied = span.end;
    }
    Ok([&output, &file.text[copied..]].concat())
}

/// Returns `None` if the module's file is missing.
fn module_text(reader: &mut Reader, module: &Module) -> Result<Option<Vec<u8>>> {
    let exists = |file: &&RustFile| reader.files.identify(&file.path).is_some();
    match module.candidates.iter().filter(exists).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [file] => expand(reader, file).map(Some),
        [one, other, ..] => {
            bail!("both {} and {} are the module {}", one.path.display(), other.path.display(), module.name)
        }
    }
}
