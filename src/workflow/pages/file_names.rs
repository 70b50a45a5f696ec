//! Names the file of each pupil's page. A file name is made from the pupil's name, never from a place in a list, so
//! it cannot pass to another pupil when the class changes.

use std::collections::HashMap;

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

/// With four bytes for each letter, a code and `.html`, a file name still has at most 255 bytes.
const MOST_LETTERS: usize = 56;
const PLAIN_PUNCTUATION: &str = " -_().,'";

/// Gives a file name for each pupil. No two are the same, even on a disk that ignores letter case.
pub fn of_pupils(pupils: &[&str]) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for pupil in pupils {
        *uses.entry(without_case(pupil)).or_default() += 1;
    }
    let file_name = |pupil: &&str| {
        let name: String = pupil.nfc().collect();
        let stem = safe_stem(&name);
        if stem == name && uses[&without_case(pupil)] == 1 {
            format!("{stem}.html")
        } else {
            // No stem has a `~`, so this is never another pupil's plain name.
            format!("{stem}~{}.html", code_of(pupil))
        }
    };
    pupils.iter().map(file_name).collect()
}

/// Ten hexadecimal digits that tell this name from others.
pub fn code_of(name: &str) -> String {
    format!("{:.10x}", Sha256::digest(name))
}

fn without_case(name: &str) -> String {
    name.to_lowercase().to_uppercase().nfc().collect()
}

/// As much of the name as every system allows in a file name.
fn safe_stem(name: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || PLAIN_PUNCTUATION.contains(letter);
    let letters = name.chars().take(MOST_LETTERS);
    let stem: String = letters.map(|letter| if is_plain(letter) { letter } else { '_' }).collect();
    if stem.is_empty() || stem.starts_with(['.', ' ']) || is_device_on_windows(&stem) {
        format!("_{stem}")
    } else {
        stem
    }
}

/// Windows takes `con.html` for a device, whatever comes after the first dot.
fn is_device_on_windows(stem: &str) -> bool {
    let word = stem.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = word.strip_prefix("COM").or(word.strip_prefix("LPT"));
    let is_port =
        port.is_some_and(|number| number.chars().count() == 1 && number.starts_with(char::is_numeric));
    is_port || ["CON", "PRN", "AUX", "NUL"].contains(&word.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ordinary_name_is_kept() {
        let names = ["anna", "Ёлкин П. А.", "O'Neil, Pat (9A)", "Jose\u{301}", "Conrad"];
        let files = ["anna.html", "Ёлкин П. А..html", "O'Neil, Pat (9A).html", "José.html", "Conrad.html"];
        assert_eq!(of_pupils(&names), files);
    }

    #[test]
    fn a_name_that_is_no_file_name_is_changed() {
        for name in ["CON", "nul.x", "Com1", "lpt²", ".", "..", "", "a/b", "a:b", "a\nb", &"𠮷".repeat(300)]
        {
            let file = of_pupils(&[name]).remove(0);
            assert!(file.len() <= 255 && file.contains('~'), "{file}");
            assert!(!file.starts_with('.') && !file.contains(['/', ':', '\n']), "{file}");
        }
        assert!(of_pupils(&["aux.b"])[0].starts_with("_aux.b~"));
    }

    #[test]
    fn similar_names_never_share_or_swap_a_page_whoever_else_is_in_the_class() {
        let (long_a, long_b) = ("x".repeat(70) + "a", "x".repeat(70) + "b");
        let all =
            ["anna", "Anna", "Алёна", "Алена", "Alena", "a_b", "a:b", "a?b", "con", "_con", &long_a, &long_b];
        let mut owners = HashMap::new();
        for members in 0..1 << all.len() {
            let is_member = |place: &usize| members >> place & 1 == 1;
            let class: Vec<&str> = (0..all.len()).filter(is_member).map(|place| all[place]).collect();
            let files = of_pupils(&class);
            for (place, (pupil, file)) in class.iter().zip(&files).enumerate() {
                assert_eq!(owners.entry(file.clone()).or_insert(*pupil), pupil);
                assert!(files[..place].iter().all(|other| other.to_lowercase() != file.to_lowercase()));
            }
        }
        let spellings = of_pupils(&["José", "Jose\u{301}"]);
        assert_ne!(spellings[0], spellings[1]);
    }
}
