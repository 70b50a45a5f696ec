//! Finds the places where a Rust file names other files, and where rustc looks for those.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::files::File;
use crate::tokens::{Syntax, tokens};

/// A file of a crate.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct RustFile {
    pub path: PathBuf,
    /// The folder in which the modules that it declares are.
    pub children: PathBuf,
}

impl RustFile {
    /// A file whose modules are beside it: a crate's root, or one that is named by its path.
    pub fn root(path: PathBuf) -> RustFile {
        RustFile { children: path.parent().unwrap_or(Path::new("")).into(), path }
    }
}

pub struct Import {
    /// It covers `mod name;`, or `include!(...)`, or the name of a macro that is not understood.
    pub span: Range<usize>,
    pub kind: Kind,
}

pub enum Kind {
    Module(Module),
    /// `statement_end` is after the semicolon, if the macro stands alone as an item or a statement.
    Include {
        file: RustFile,
        statement_end: Option<usize>,
    },
    /// It reads data, or a file whose name is computed.
    OtherMacro,
}

pub struct Module {
    pub name: String,
    /// One of these should exist.
    pub candidates: Vec<RustFile>,
    pub path_attribute: Option<Range<usize>>,
    pub is_conditional: bool,
}

/// What is written before an item.
#[derive(Default)]
struct Attributes {
    /// The file that `#[path]` names, and the whole attribute.
    path: Option<(String, Range<usize>)>,
    is_conditional: bool,
}

/// Every file that `file` may bring into its crate. `children` is the folder of its own modules.
pub fn rust_files_named(file: &File, children: &Path) -> Vec<RustFile> {
    let files_of = |import: Import| match import.kind {
        Kind::Module(module) => module.candidates,
        Kind::Include { file, .. } => vec![file],
        Kind::OtherMacro => Vec::new(),
    };
    imports(file, children).into_iter().flat_map(files_of).collect()
}

/// Returns the imports in the order in which the file has them.
pub fn imports(file: &File, children: &Path) -> Vec<Import> {
    let spans = tokens(&file.text, Syntax::Rust);
    let words: Vec<&[u8]> = spans.iter().map(|span| &file.text[span.clone()]).collect();
    let (mut imports, mut attributes, mut index) = (Vec::new(), Attributes::default(), 0);
    // For each open brace, the folder of the module that it opens, if it does.
    let mut braces: Vec<Option<PathBuf>> = Vec::new();
    while index < words.len() {
        let start = spans[index].start;
        match words[index..] {
            [b"#", b"[", b"path", b"=", path, b"]", ..] => {
                attributes.path = Some((unquoted(path), start..spans[index + 5].end));
            }
            [b"#", b"[", b"cfg" | b"cfg_attr", ..] => attributes.is_conditional = true,
            [b"mod", b"r", b"#", name, end, ..] | [b"mod", name, end, ..] if matches!(end, b";" | b"{") => {
                index += if words[index + 2] == b"#" { 4 } else { 2 };
                let name = String::from_utf8_lossy(name).into_owned();
                let Attributes { path, is_conditional } = std::mem::take(&mut attributes);
                let (named, path_attribute) = path.unzip();
                let enclosing = braces.iter().flatten().next_back().map(PathBuf::as_path);
                let named = named.map(|named| enclosing.unwrap_or(file.folder()).join(named));
                let own_folder = enclosing.unwrap_or(children).join(&name);
                if end == b"{" {
                    braces.push(Some(named.unwrap_or(own_folder)));
                } else {
                    let candidates = match named {
                        Some(path) => vec![RustFile::root(path)],
                        None => usual_files(&own_folder),
                    };
                    let module = Module { name, candidates, path_attribute, is_conditional };
                    imports.push(Import { span: start..spans[index].end, kind: Kind::Module(module) });
                }
            }
            [b"include", b"!", b"(", name @ [b'"' | b'r', ..], b")", ..] => {
                let is_alone = matches!(words[index + 5..], [b";", ..])
                    && matches!(words[..index], [] | [.., b";" | b"{" | b"}" | b"]"]);
                let kind = Kind::Include {
                    file: RustFile::root(file.folder().join(unquoted(name))),
                    statement_end: is_alone.then(|| spans[index + 5].end),
                };
                index += 4;
                imports.push(Import { span: start..spans[index].end, kind });
            }
            [b"include" | b"include_str" | b"include_bytes", b"!", ..] => {
                imports.push(Import { span: spans[index].clone(), kind: Kind::OtherMacro });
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
    imports
}

/// The two files that may hold the module whose own modules are in `folder`.
fn usual_files(folder: &Path) -> Vec<RustFile> {
    let paths = [folder.with_extension("rs"), folder.join("mod.rs")];
    paths.map(|path| RustFile { path, children: folder.into() }).into()
}

fn unquoted(literal: &[u8]) -> String {
    let literal = String::from_utf8_lossy(literal);
    literal.trim_start_matches('r').trim_matches('#').trim_matches('"').replace("\\\\", "/")
}
