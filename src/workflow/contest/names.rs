//! Brings the many ways to type one name to a single form.

use unicode_normalization::UnicodeNormalization;

/// Each of these Cyrillic letters looks like the Latin one, at least as a capital.
const LOOK_ALIKES: [(char, char); 14] = [
    ('а', 'a'),
    ('в', 'b'),
    ('е', 'e'),
    ('ё', 'e'),
    ('і', 'i'),
    ('к', 'k'),
    ('м', 'm'),
    ('н', 'h'),
    ('о', 'o'),
    ('р', 'p'),
    ('с', 'c'),
    ('т', 't'),
    ('у', 'y'),
    ('х', 'x'),
];
const APOSTROPHES: [char; 4] = ['\'', '`', '\u{2019}', '\u{2bc}'];
pub const CLASS_WORDS: &str =
    "class classes grade form group klasse classe clase curso klasa класс классы кл группа клас сынып";
const HIGHEST_GRADE: u32 = 13;

/// The name as it looks. macOS stores an accent apart from its letter, and other systems do not.
pub fn composed(name: &str) -> String {
    name.trim().nfc().collect()
}

/// This is the same for a name in any letter case.
pub fn folded(name: &str) -> String {
    composed(&name.to_lowercase())
}

/// The words in lower case, without the spaces and the punctuation between them.
pub fn words(name: &str) -> Vec<String> {
    let plain: String = name.nfkc().filter(|letter| !APOSTROPHES.contains(letter)).collect();
    let plain = plain.to_lowercase();
    let words = plain.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Gives a plain Latin letter for each one with an accent, and for each lower-case Cyrillic one that looks Latin.
pub fn as_latin(word: &str) -> String {
    let latin = |letter: char| {
        let look_alike = LOOK_ALIKES.iter().find(|pair| pair.0 == letter).map(|pair| pair.1);
        let without_accent = letter.nfd().next().filter(char::is_ascii_alphabetic);
        look_alike.or(without_accent).unwrap_or(letter)
    };
    if word.is_ascii() { word.into() } else { word.chars().map(latin).collect() }
}

/// This is the same whatever the case, the spaces, the punctuation, the accents and the look-alike letters are.
pub fn key(name: &str) -> String {
    let mut key = String::new();
    for word in words(name) {
        // `1-2` is not `12`.
        if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            key.push(' ');
        }
        key += &as_latin(&word);
    }
    key
}

/// This is also the same whatever the order of the words is.
pub fn key_in_any_order(words: &[impl AsRef<str>]) -> String {
    let mut keys: Vec<String> = words.iter().map(|word| as_latin(word.as_ref())).collect();
    // The order of numbers does matter.
    keys.sort_by_cached_key(|key| Some(key.clone()).filter(|key| !key.starts_with(char::is_numeric)));
    keys.join(" ")
}

/// Whether `word` is one of the words of `list`, which has spaces between them.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The key of a class without the word "class", so that `9 А класс` and `9a` get the same one.
pub fn class_key(name: &str) -> String {
    let mut words = words(name);
    words.retain(|word| !is_among(word, CLASS_WORDS));
    key(&words.join(" "))
}

/// Whether this is written as schools write a class: `9A`, `10-Б`, `9 класс` or `Class 7`.
pub fn is_class_name(name: &str) -> bool {
    let key = class_key(name);
    let after_grade = key.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let grade = key[..key.len() - after_grade.len()].parse::<u32>();
    let has_grade = grade.is_ok_and(|grade| (1..=HIGHEST_GRADE).contains(&grade));
    let has_class_word = words(name).iter().any(|word| is_among(word, CLASS_WORDS));
    match after_grade.chars().count() {
        0 => has_grade && has_class_word,
        1 => has_grade || has_class_word,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_ignores_only_how_a_name_is_typed() {
        for typed in ["сидоров_петр", "СИДОРОВ  ПЁТР", "Cидopoв\u{a0}Пе\u{308}тр", "СидоровПетр"]
        {
            assert_eq!(key(typed), key("Сидоров Пётр"), "{typed}");
        }
        assert_eq!(key("O’Neil"), key("o'neil"));
        assert_eq!(key("Muñoz Chloé"), key("munoz_chloe"));
        assert_ne!(key("p1-2"), key("p12"));
        assert_ne!(key("Андрей"), key("Андреи"));
    }

    #[test]
    fn a_class_has_a_grade_and_a_letter_or_the_word() {
        assert!(["9A", "10-Б", "9 «в» класс", "Class 7", "group B"].into_iter().all(is_class_name));
        assert!(!["9", "p1", "anna", "99x", "class", "1st"].into_iter().any(is_class_name));
    }
}
