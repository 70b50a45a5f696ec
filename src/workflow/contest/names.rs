//! What a hand-in's path says: whose it is, and for which problem.

use std::cmp::Reverse;
use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use olymp_run::Languages;
use regex_lite::{Regex, escape};
use unicode_normalization::UnicodeNormalization;

/// `Full Name_12345_assignsubmission_file`, perhaps with the file's own name after it.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^(.+?)_([0-9]+)_assignsubmission_[a-z]+(?:_(.*))?$").expect("a test uses it")
});

/// For each problem, all its names, folded.
pub type KnownAs<'a> = &'a [&'a [String]];

/// The same for a name in any letter case, and as macOS spells its accents.
pub fn folded(name: &str) -> String {
    name.trim().to_lowercase().nfc().collect()
}

/// A path, read as far as the pupil.
#[derive(Debug, PartialEq)]
pub struct Owned {
    pub pupil: String,
    /// Moodle's number, which tells namesakes apart.
    pub number: Option<String>,
    /// The path among the pupil's own files.
    pub rest: Vec<String>,
    /// What a pattern took for the problem.
    pub problem: Option<String>,
}

pub fn by_moodle(parts: &[String]) -> Option<Owned> {
    let (place, groups) =
        parts.iter().enumerate().find_map(|(place, part)| Some((place, MOODLE.captures(part)?)))?;
    let own_name = groups.get(3).map(|name| name.as_str().to_owned()).filter(|name| !name.is_empty());
    let rest = own_name.into_iter().chain(parts[place + 1..].iter().cloned()).collect();
    Some(Owned { pupil: groups[1].into(), number: Some(groups[2].into()), rest, problem: None })
}

pub fn by_folder(parts: &[String], is_folder: bool) -> Option<Owned> {
    let (pupil, rest) = parts.split_first().filter(|(_, rest)| is_folder || !rest.is_empty())?;
    Some(Owned { pupil: pupil.clone(), number: None, rest: rest.into(), problem: None })
}

/// Such as `{pupil}-{problem}.{ext}`. It is matched against the end of a path.
pub struct Pattern {
    /// With the contest's own problems, so that a name may hold the separator; and then with a version after them.
    known: [Regex; 2],
    /// With any word in the problem's place.
    loose: Regex,
}

impl Pattern {
    pub fn new(text: &str, known_as: KnownAs) -> Result<Pattern> {
        for (needed, fewest) in [("{pupil}", 1), ("{problem}", usize::from(known_as.len() > 1))] {
            ensure!(
                (fewest..=1).contains(&text.matches(needed).count()),
                "the pattern `{text}` must have {needed} once, as in {{pupil}}-{{problem}}.{{ext}}"
            );
        }
        let spellings = |name: &String| name.chars().map(in_any_case).collect::<String>();
        let known = known_as.concat().iter().map(spellings).collect::<Vec<_>>().join("|");
        let regex = |problem: &str, version: &str| {
            let mut pieces = text.split('{');
            let mut regex = format!("(?:^|/){}", escape(pieces.next().unwrap_or_default()));
            for piece in pieces {
                let (name, after) = piece.split_once('}').unwrap_or(("", piece));
                regex += &match name {
                    "pupil" => "(?<pupil>[^/]+)".into(),
                    "problem" => format!("(?<problem>{problem}){version}"),
                    "ext" => r"[^/.]+(?:\.txt)?".into(),
                    "any" | "time" => "[^/]*?".into(),
                    _ => bail!(
                        "the pattern `{text}` has `{{{name}}}`; there are {{pupil}}, {{problem}}, {{ext}}, {{time}} and {{any}}"
                    ),
                };
                regex += &escape(after);
            }
            Ok(Regex::new(&(regex + "$"))?)
        };
        let known = [regex(&known, "")?, regex(&known, "[-_ (][^/]*?")?];
        Ok(Pattern { known, loose: regex("[^/]+?", "")? })
    }

    /// A folder or an archive may be named as a source would be. A stray file must not pass for a pupil.
    pub fn read(&self, parts: &[String], is_folder: bool) -> Option<Owned> {
        let read = |regex: &Regex, end: usize| {
            let ending = if is_folder || end < parts.len() { ".zip" } else { "" };
            let path: String = (parts[..end].join("/") + ending).nfc().collect();
            let groups = regex.captures(&path)?;
            let problem = groups.name("problem").map(|name| name.as_str().to_owned());
            Some(Owned {
                pupil: groups["pupil"].into(),
                number: None,
                rest: parts[end - 1..].into(),
                problem,
            })
        };
        let mut tries =
            (1..=parts.len()).rev().flat_map(|end| self.known.iter().map(move |regex| (regex, end)));
        let known = tries.find_map(|(regex, end)| read(regex, end).filter(|owned| owned.problem.is_some()));
        known.or_else(|| {
            read(&self.loose, parts.len()).filter(|_| Languages::is_source(parts.join("/").as_ref()))
        })
    }
}

fn in_any_case(letter: char) -> String {
    let [lower, upper] = [letter.to_string(), letter.to_uppercase().to_string()].map(|text| escape(&text));
    format!("(?:{lower}|{upper})")
}

/// The index of the problem that one of a pupil's paths is for. A folder says more than a file's own name. In that, the
/// longest name that stands as a word counts, as in `sum_v2.cpp` or `b.petrov-sum.py`, and of equals the first.
pub fn problem_of(rest: &[String], known_as: KnownAs) -> Option<usize> {
    let (file, folders) = rest.split_last()?;
    let stem = folded(file.rsplit_once('.').map_or(&file[..], |(stem, _)| stem));
    let is_word = |&(start, name): &(usize, &str)| {
        let goes_on =
            |next: char| next.is_alphabetic() || (next.is_numeric() && name.ends_with(char::is_numeric));
        !stem[..start].ends_with(char::is_alphanumeric) && !stem[start + name.len()..].starts_with(goes_on)
    };
    let mut words = Vec::new();
    for (index, names) in known_as.iter().enumerate() {
        let found = names.iter().filter_map(|name| stem.match_indices(name).find(is_word));
        words.extend(found.map(|(start, name)| (Reverse(name.len()), start, index)));
    }
    let by_word = words.into_iter().min().map(|(.., index)| index);
    folders.iter().find_map(|folder| named(folder, known_as)).or(by_word)
}

pub fn named(name: &str, known_as: KnownAs) -> Option<usize> {
    known_as.iter().position(|names| names.contains(&folded(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(path: &str) -> Vec<String> {
        path.split('/').map(Into::into).collect()
    }

    fn told(owned: Option<Owned>) -> String {
        owned.map_or("-".into(), |own| {
            format!("{}|{}|{}", own.pupil, own.problem.unwrap_or_default(), own.rest.join("/"))
        })
    }

    #[test]
    fn each_of_moodle_s_forms_names_the_pupil() {
        for path in [
            "_assignsubmission_file/a_1.cpp",
            "_assignsubmission_file_/a_1.cpp",
            "_assignsubmission_file_a_1.cpp",
        ] {
            assert_eq!(told(by_moodle(&parts(&format!("course/Pupil One_12{path}")))), "Pupil One||a_1.cpp");
        }
    }

    #[test]
    fn a_pattern_lets_a_name_hold_its_separator() {
        let names = parts("max-sum/сумма");
        let pattern = Pattern::new("{pupil}-{problem}.{ext}", &[&names]).unwrap();
        let read = |path| told(pattern.read(&parts(path), false));
        assert_eq!(read("day/p-1-MAX-sum.cpp"), "p-1|MAX-sum|p-1-MAX-sum.cpp");
        assert_eq!(read("p2-СУММА.py"), "p2|СУММА|p2-СУММА.py");
        assert_eq!([read("p3-other.py"), read("notes.txt")], ["p3|other|p3-other.py", "-"]);
        assert_eq!(read("p4-сумма-v2.py"), "p4|сумма|p4-сумма-v2.py");
        assert_eq!(read("p5-max-sum/main.c"), "p5|max-sum|p5-max-sum/main.c");
        assert_eq!(read("p6-сумма.py.txt"), "p6|сумма|p6-сумма.py.txt");
        let is_taken = |text, problems| Pattern::new(text, &vec![&names[..]; problems]).is_ok();
        assert!(
            is_taken("{pupil}.{ext}", 1)
                && !is_taken("{pupil}.{ext}", 2)
                && !is_taken("{pupil}{problem}{x}", 1)
        );
    }

    #[test]
    fn a_file_is_for_the_problem_that_its_folder_or_its_name_says() {
        let known_as = [parts("sum/a"), parts("sum2/b"), parts("1/c")];
        let of = |path| problem_of(&parts(path), &known_as.each_ref().map(Vec::as_slice));
        for (path, problem) in [
            ("SUM.cpp", 0),
            ("sum2.py", 1),
            ("B/a.cpp", 1),
            ("sum2_v3.c", 1),
            ("a (1).py", 0),
            ("x/a2.py", 0),
            ("b.petrov-sum.py", 0),
            ("task_c.py", 2),
        ] {
            assert_eq!(of(path), Some(problem), "{path}");
        }
        assert_eq!([of("summer.cpp"), of("main.cpp"), of("12.py")], [None; 3]);
    }
}
