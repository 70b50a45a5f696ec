//! Tells the language of a source by its extension. Readers and writers run nothing, so they cannot ask `olymp-run`.

use std::path::Path;

/// Each row has a language, the extensions of its sources, and those of the files that they include.
pub const LANGUAGES: [(&str, &[&str], &[&str]); 10] = [
    ("c", &["c"], &["h"]),
    ("cpp", &["cpp", "cc", "cxx", "c++", "C"], &CPP_HEADERS),
    ("csharp", &["cs"], &[]),
    ("go", &["go"], &[]),
    ("java", &["java"], &[]),
    ("javascript", &["js", "mjs", "cjs"], &[]),
    ("kotlin", &["kt"], &[]),
    ("pascal", &["pas", "pp", "dpr"], &["inc"]),
    ("python", &["py", "py3"], &[]),
    ("rust", &["rs"], &[]),
];
pub const CPP_HEADERS: [&str; 8] = ["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tcc"];

/// The extension may have any letter case, but `.C` is C++.
pub fn language_of(file: &Path) -> Option<&'static str> {
    let named = |extension: &str| LANGUAGES.iter().find(|(_, own, _)| own.contains(&extension));
    let extension = file.extension()?.to_str()?;
    named(extension).or_else(|| named(&extension.to_lowercase())).map(|(language, ..)| *language)
}
