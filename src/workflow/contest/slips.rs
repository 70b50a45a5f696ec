//! Finds the absent pupil whom a folder's name may stand for. This is a guess, so it only stops the marking.

use std::collections::HashMap;

use super::names::{key, words};

/// Shorter names often differ in one letter, as Ann and Ian do.
const SHORTEST_WITH_SLIP: usize = 5;
/// Many different words share a shorter run of consonants.
const FEWEST_CONSONANTS: usize = 3;
/// The Russian consonants, by the Latin letters that people write for them. `х` has too many spellings to count.
const CONSONANTS: [(&str, char); 14] = [
    ("бb", 'b'),
    ("вvw", 'v'),
    ("гg", 'g'),
    ("дd", 'd'),
    ("жзz", 'z'),
    ("кkq", 'k'),
    ("лl", 'l'),
    ("мm", 'm'),
    ("нn", 'n'),
    ("пp", 'p'),
    ("рr", 'r'),
    ("сшщs", 's'),
    ("тt", 't'),
    ("фf", 'f'),
];
/// Each of these groups of Latin letters is read as the second one.
const LATIN_GROUPS: [(&str, &str); 4] = [("kh", ""), ("ts", ""), ("tz", ""), ("x", "ks")];

pub struct Absentees<'a> {
    by_slip: HashMap<String, &'a str>,
    /// These are the names in Russian letters.
    by_consonants: HashMap<String, &'a str>,
}

impl<'a> Absentees<'a> {
    pub fn new(names: &[&'a str]) -> Absentees<'a> {
        let mut absentees = Absentees { by_slip: HashMap::new(), by_consonants: HashMap::new() };
        for &name in names {
            let words = words(name);
            let reversed = Vec::from_iter(words.iter().rev().map(String::as_str)).join(" ");
            for spelling in words.iter().map(String::as_str).chain([name, &reversed]) {
                absentees.by_slip.extend(slip_forms(spelling).into_iter().map(|form| (form, name)));
            }
            for word in
                words.iter().filter(|word| !word.contains(|letter: char| letter.is_ascii_alphabetic()))
            {
                absentees.by_consonants.extend(consonants(word).map(|form| (form, name)));
            }
        }
        absentees
    }

    /// Finds a name that is one letter away from the folder's, or that the folder spells in Latin letters.
    pub fn find(&self, folder: &str) -> Option<&'a str> {
        let by_slip = slip_forms(folder).into_iter().find_map(|form| self.by_slip.get(&form));
        let mut latin_words = words(folder).into_iter().filter(|word| word.is_ascii());
        by_slip.or_else(|| latin_words.find_map(|word| self.by_consonants.get(&consonants(&word)?))).copied()
    }
}

/// Two names that are one slip of the hand apart share one of these. Another number is no slip.
fn slip_forms(name: &str) -> Vec<String> {
    let letters: Vec<char> = key(name).chars().collect();
    if letters.len() < SHORTEST_WITH_SLIP {
        return Vec::new();
    }
    let mut forms = vec![String::from_iter(&letters)];
    for place in (0..letters.len()).filter(|&place| letters[place].is_alphabetic()) {
        forms.push(letters[..place].iter().chain(&letters[place + 1..]).collect());
    }
    forms
}

/// Gives `vnv` for both `иванов` and `ivanov`.
fn consonants(word: &str) -> Option<String> {
    let mut word = word.to_owned();
    for (group, sound) in LATIN_GROUPS {
        word = word.replace(group, sound);
    }
    let sound_of =
        |letter| CONSONANTS.iter().find(|(letters, _)| letters.contains(letter)).map(|pair| pair.1);
    let sounds: String = word.chars().filter_map(sound_of).collect();
    (sounds.len() >= FEWEST_CONSONANTS).then_some(sounds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_or_a_latin_spelling_is_found_and_another_name_is_not() {
        let absentees = Absentees::new(&["Кузнецова Мария", "Михайлов Алексей", "Smith John", "pupil 1"]);
        for (folder, expected) in [
            ("kuznetsova_m", Some("Кузнецова Мария")),
            ("Kuznecova", Some("Кузнецова Мария")),
            ("Кузницова", Some("Кузнецова Мария")),
            ("Mikhaylov", Some("Михайлов Алексей")),
            ("John Smyth", Some("Smith John")),
            ("Орлова Мария", None),
            ("guest", None),
            ("pupil 2", None),
        ] {
            assert_eq!(absentees.find(folder), expected, "{folder}");
        }
    }
}
