//! The C++ text of one function while it is being written.

use std::cell::Cell;

use crate::ranges::Ranges;
use crate::tree::Spec;

/// Writes the function that reads one spec's input.
pub struct Writer<'a> {
    pub spec: &'a Spec,
    /// Each value is held to its range as it is read, so the ranges show which arithmetic cannot overflow.
    pub ranges: Ranges<'a>,
    pub code: String,
    depth: usize,
    pub has_wide_constant: Cell<bool>,
}

impl<'a> Writer<'a> {
    pub fn new(spec: &'a Spec) -> Writer<'a> {
        let has_wide_constant = Cell::new(false);
        Writer { spec, ranges: Ranges::of(spec), code: String::new(), depth: 0, has_wide_constant }
    }

    /// Adds a line, indented by the braces that are open.
    pub fn put(&mut self, line: impl AsRef<str>) {
        let line = line.as_ref();
        self.depth -= usize::from(line.starts_with('}'));
        self.code += &format!("{}{line}\n", "    ".repeat(self.depth));
        self.depth += usize::from(line.ends_with('{'));
    }
}

/// Returns a string literal in C or C++. `?` is escaped because C++11 has trigraphs.
pub fn literal(text: impl AsRef<[u8]>) -> String {
    let escaped = text.as_ref().iter().map(|&byte| match byte {
        b'\n' => "\\n".into(),
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
