//! Tells what kind of file a hand-in is, by its name.

use std::path::{Path, PathBuf};

use olymp_base::files::{entries, folder_of, name_of};
use olymp_run::Languages;

/// Pupils write in these languages too. A user may add any of them to olymp's table.
const OTHER_LANGUAGES: [(&str, &[&str]); 22] = [
    ("1C", &["1c", "1s", "os", "bsl", "epf"]),
    ("Ada", &["adb"]),
    ("Assembly", &["asm"]),
    ("BASIC", &["bas", "sb"]),
    ("Dart", &["dart"]),
    ("F#", &["fs", "fsx"]),
    ("Fortran", &["f90", "f95"]),
    ("Haskell", &["hs"]),
    ("Julia", &["jl"]),
    ("Jupyter notebooks", &["ipynb"]),
    ("KuMir", &["kum"]),
    ("Lua", &["lua"]),
    ("OCaml", &["ml"]),
    ("Perl", &["pl"]),
    ("PHP", &["php"]),
    ("R", &["r"]),
    ("Ruby", &["rb"]),
    ("Scala", &["scala"]),
    ("Scratch", &["sb2", "sb3"]),
    ("Swift", &["swift"]),
    ("TypeScript", &["ts"]),
    ("Visual Basic", &["vb", "vbs"]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Source,
    /// It is a source in the language of this name, which is not in olymp's own table.
    OtherLanguage(&'static str),
    /// It is named like a source with one more ending, as in `sum.cpp.docx`.
    WrongEnding,
    Other,
}

impl Kind {
    pub fn of(name: &str) -> Kind {
        let name = Path::new(without_txt(name));
        match (kind_by_ending(name), name.file_stem().map(Path::new).map(kind_by_ending)) {
            (Kind::Other, Some(Kind::Source)) => Kind::WrongEnding,
            (kind, _) => kind,
        }
    }

    /// Whether the file may be a pupil's solution, even if olymp cannot judge it.
    pub fn is_work(self) -> bool {
        self != Kind::Other
    }
}

fn kind_by_ending(name: &Path) -> Kind {
    if Languages::is_source(name) {
        return Kind::Source;
    }
    let ending = name.extension().unwrap_or_default();
    let is_its = |endings: &[&str]| endings.iter().any(|own| ending.eq_ignore_ascii_case(own));
    let language = OTHER_LANGUAGES.iter().find(|(_, endings)| is_its(endings));
    language.map_or(Kind::Other, |(language, _)| Kind::OtherLanguage(language))
}

/// Notepad saves `sum.cpp` as `sum.cpp.txt`, and Explorer hides that. This gives the name that the pupil typed.
pub fn without_txt(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((typed, ending))
            if ending.eq_ignore_ascii_case("txt") && kind_by_ending(typed.as_ref()).is_work() =>
        {
            typed
        }
        _ => name,
    }
}

/// The name without its ending, and without the endings of sources before that, as in `sum.py.py`.
pub fn stem(name: &str) -> &str {
    let mut stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    while let Some((shorter, _)) = stem.rsplit_once('.').filter(|_| Languages::is_source(stem.as_ref())) {
        stem = shorter;
    }
    stem
}

/// Whether an editor or a build tool made this file or folder, so that the sources in it are not the pupil's.
pub fn is_generated(path: &Path) -> bool {
    let is_project =
        |file: &PathBuf| file.extension().is_some_and(|ending| ending == "csproj" || ending == "vbproj");
    match name_of(path).to_lowercase().as_str() {
        "cmakefiles" | "node_modules" | "site-packages" | "stdafx.cpp" | "pch.cpp" => true,
        "obj" | "properties" | "my project" => {
            entries(folder_of(path)).is_ok_and(|beside| beside.iter().any(is_project))
        }
        _ => path.join("pyvenv.cfg").is_file(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_ending_does_not_hide_a_source() {
        let names = ["a.cpp.TXT", "a.py.py", "a.KUM", "a.vb.txt", "a.cpp.docx", "a.txt"];
        let (kumir, basic) = (Kind::OtherLanguage("KuMir"), Kind::OtherLanguage("Visual Basic"));
        assert_eq!(
            names.map(Kind::of),
            [Kind::Source, Kind::Source, kumir, basic, Kind::WrongEnding, Kind::Other]
        );
        assert_eq!(["a.c.txt", "a.py.py", "a.b.py", "a"].map(stem), ["a", "a", "a.b", "a"]);
    }
}
