//! Where the imports of C, C++ and Rust lead, and how to put the imported files in their place.
//! Internal to olymp: it has no stable API.
//!
//! A build, `--watch`, `bundle` and `export` all ask here, so they agree on which files a program consists of.

mod directives;
mod files;
mod header_search;
mod headers;
mod modules;
mod reader;
mod rust_imports;
#[cfg(test)]
mod tests;
mod tokens;

pub use directives::{Header, headers_named};
pub use files::{File, Files, InMemory, without_dots};
pub use header_search::{Candidate, HeaderSearch, Location};
pub use headers::{Destination, inline_headers};
pub use modules::inline_modules;
pub use reader::{Inlined, Remark};
pub use rust_imports::{RustFile, rust_files_named};
