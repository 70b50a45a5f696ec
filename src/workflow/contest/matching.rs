//! Finds a folder's name in the roster. Each search takes a few look-ups, however long the roster is.

use std::collections::HashMap;

use super::names::{composed, folded, is_class_name, key, key_in_any_order, words};

/// The parts of a name with more words than this are not tried.
const MOST_WORDS: usize = 6;

/// The places in the roster, by some form of their names.
type Places = HashMap<String, Vec<usize>>;

pub struct Index {
    /// There is a table for each of the `whole_forms`.
    whole: [Places; 4],
    short: Places,
}

pub struct Match {
    /// The places in the roster that fit equally well.
    pub places: Vec<usize>,
    /// If not, one name is only a part of the other, as `Lee` or `Lee A` is of `Lee Ann`.
    pub is_whole: bool,
}

impl Index {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Index {
        let mut index = Index { whole: Default::default(), short: Places::new() };
        for (place, name) in names.into_iter().enumerate() {
            for (table, form) in index.whole.iter_mut().zip(whole_forms(name)) {
                table.entry(form).or_default().push(place);
            }
            let words = words(name);
            for form in parts(&words).into_iter().chain(with_initials(&words)) {
                let places = index.short.entry(form).or_default();
                if places.last() != Some(&place) {
                    places.push(place);
                }
            }
        }
        index
    }

    pub fn find(&self, name: &str) -> Option<Match> {
        for (table, form) in self.whole.iter().zip(whole_forms(name)) {
            if let Some(places) = table.get(&form).filter(|_| !form.is_empty()) {
                return Some(Match { places: places.clone(), is_whole: true });
            }
        }
        let mut words = words(name);
        words.retain(|word| !is_class_name(word));
        let [.., in_any_order] = &self.whole;
        let mut places = self.short.get(&key_in_any_order(&words)).cloned().unwrap_or_default();
        places.extend(parts(&words).iter().filter_map(|part| in_any_order.get(part)).flatten());
        places.sort();
        places.dedup();
        (!places.is_empty()).then_some(Match { places, is_whole: false })
    }

    /// The only name that has some of these words, as `Lee Ann` has of `lee_sum`.
    pub fn find_in_words(&self, text: &str) -> Option<usize> {
        let found = parts(&words(text)).into_iter().filter_map(|part| self.short.get(&part));
        let mut single = found.filter(|places| places.len() == 1).map(|places| places[0]);
        let first = single.next()?;
        single.all(|other| other == first).then_some(first)
    }
}

/// The forms of a name, from the strictest to the loosest.
fn whole_forms(name: &str) -> [String; 4] {
    [composed(name), folded(name), key(name), key_in_any_order(&words(name))]
}

/// The keys of each choice of the words that has more than numbers and initials.
fn parts(words: &[String]) -> Vec<String> {
    if words.len() > MOST_WORDS {
        return Vec::new();
    }
    let mut choices: Vec<Vec<&String>> = vec![Vec::new()];
    for word in words {
        for index in 0..choices.len() {
            choices.push([&choices[index][..], &[word]].concat());
        }
    }
    let is_telling = |word: &&String| word.starts_with(char::is_alphabetic) && word.chars().count() > 1;
    choices
        .iter()
        .filter(|choice| choice.iter().any(is_telling))
        .map(|choice| key_in_any_order(choice))
        .collect()
}

/// Gives the keys of `Lee A`, `Lee A M` and `L Maria` for `Lee Ann Maria`.
fn with_initials(words: &[String]) -> Vec<String> {
    if words.len() < 2 || words.iter().any(|word| word.contains(char::is_numeric)) {
        return Vec::new();
    }
    let initials: Vec<String> = words.iter().map(|word| word.chars().take(1).collect()).collect();
    let mut forms = vec![key_in_any_order(&[&initials[0], &words[words.len() - 1]])];
    for end in 2..=words.len() {
        forms.push(key_in_any_order(&[&words[..1], &initials[1..end]].concat()));
    }
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_fits_whole_or_in_part_and_the_closest_spelling_wins() {
        let index = Index::new(["Иванов Иван Ильич", "Иванов Пётр", "Lee", "a b", "a_b", "pupil 1"]);
        for (name, places, is_whole) in [
            ("петр_иванов", &[1][..], true),
            ("a_b", &[4], true),
            ("A-B", &[3, 4], true),
            ("Иванов", &[0, 1], false),
            ("Иван Иванов", &[0], false),
            ("Иванов И.И.", &[0], false),
            ("Иванов П 9А", &[1], false),
            ("Lee Ann", &[2], false),
        ] {
            let found = index.find(name).expect(name);
            assert_eq!((&found.places[..], found.is_whole), (places, is_whole), "{name}");
        }
        assert!(["Иванов Олег", "pupil 2", "1", "9А"].iter().all(|name| index.find(name).is_none()));
    }
}
