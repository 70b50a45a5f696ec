//! Finds the columns of a roster that hold the name and the class.

use std::collections::HashSet;

use super::table::Line;
use crate::workflow::contest::names::{
    CLASS_WORDS, composed, is_among, is_class_name, key, key_in_any_order, words,
};

/// The heading is looked for in this many lines.
const LINES_ABOVE_HEADING: usize = 20;
/// A name has at most a surname, a first name and a patronymic.
const MOST_PARTS: usize = 3;
/// These words may stand beside those for a name, or in their place.
const PUPIL_WORDS: &str = "pupil pupils student students participant contestant s of and и ученик ученика ученики \
    учащийся учащегося учащиеся участник участника участники обучающийся обучающегося студент студента полностью \
    учень учня оқушы оқушының schüler schülerin teilnehmer und élève élèves et alumno alumna estudiante y uczeń";
const SURNAME_WORDS: &str = "last family surname lastname фамилия прізвище тегі nachname familienname nom apellido apellidos cognome nazwisko";
const FIRST_NAME_WORDS: &str =
    "first given forename firstname имя імя аты vorname prénom prenom nombre nome imię";
const PATRONYMIC_WORDS: &str = "middle patronymic отчество";
const FULL_NAME_WORDS: &str = "full fullname полное жөні";
const OTHER_NAME_WORDS: &str = "name names фио ф о фи піб";

/// The names of the folders and the pupils among the hand-ins.
#[derive(Default)]
pub struct Spellings {
    keys: HashSet<String>,
    in_any_order: HashSet<String>,
    /// The keys of their single words.
    words: HashSet<String>,
}

impl Spellings {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Spellings {
        let mut spellings = Spellings::default();
        for name in HashSet::<&str>::from_iter(names) {
            spellings.keys.insert(key(name));
            spellings.words.extend(words(name).iter().map(|word| key(word)));
            spellings.in_any_order.insert(key_in_any_order(&words(name)));
        }
        spellings
    }

    pub fn has(&self, name: &str) -> bool {
        self.likeness(name) > 0
    }

    /// Whether a folder has this name, or one of its words, such as the surname.
    pub fn has_part_of(&self, name: &str) -> bool {
        let is_in_folder =
            |word: &String| word.starts_with(char::is_alphabetic) && self.words.contains(&key(word));
        self.has(name) || words(name).iter().any(is_in_folder)
    }

    /// A name counts for more if its words are in the same order.
    fn likeness(&self, name: &str) -> usize {
        if name.is_empty() {
            0
        } else if self.keys.contains(&key(name)) {
            2
        } else {
            usize::from(self.in_any_order.contains(&key_in_any_order(&words(name))))
        }
    }
}

/// What a cell of the heading says about its column.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Surname,
    FirstName,
    Patronymic,
    FullName,
    Login,
    Class,
}

fn role_of(cell: &str) -> Option<Role> {
    let words = words(cell);
    let has = |list: &str| words.iter().any(|word| is_among(word, list));
    let has_only = |lists: &[&str]| {
        let is_listed = |word: &String| lists.iter().chain([&PUPIL_WORDS]).any(|list| is_among(word, list));
        !words.is_empty() && words.iter().all(is_listed)
    };
    if has_only(&[SURNAME_WORDS, FIRST_NAME_WORDS, PATRONYMIC_WORDS, FULL_NAME_WORDS, OTHER_NAME_WORDS]) {
        let is_surname = has(SURNAME_WORDS);
        let is_first_name = has(FIRST_NAME_WORDS) || (has("name") && !has("last family middle"));
        let is_patronymic = has(PATRONYMIC_WORDS);
        return match (is_surname, is_first_name, is_patronymic) {
            _ if has(FULL_NAME_WORDS) => Some(Role::FullName),
            (true, false, _) => Some(Role::Surname),
            (false, true, _) => Some(Role::FirstName),
            (false, false, true) => Some(Role::Patronymic),
            // A single letter is no heading.
            _ => Some(Role::FullName).filter(|_| words.concat().chars().count() > 1),
        };
    }
    if has_only(&["login username id логин шифр код"]) {
        return Some(Role::Login);
    }
    has_only(&[CLASS_WORDS]).then_some(Role::Class)
}

/// Whether this text, in the place of a pupil's name, is only a word such as `Surname`.
pub fn is_column_title(text: &str) -> bool {
    role_of(text).is_some()
}

fn is_heading(line: &Line, all_lines: &[Line]) -> bool {
    for (column, cell) in line.cells.iter().enumerate() {
        // `Student` in several different lines is what those people are, and not the title of a column.
        let is_status = words(cell).iter().all(|word| is_among(word, PUPIL_WORDS))
            && all_lines.iter().any(|other| other.cell(column) == cell && other.cells != line.cells);
        let names_pupils = role_of(cell).is_some_and(|role| role != Role::Class) && !is_status;
        if names_pupils || matches!(cell.as_str(), "№" | "№ п/п" | "#") {
            return true;
        }
    }
    false
}

pub struct Columns {
    /// A pupil's name is these cells, in this order.
    name: Vec<usize>,
    class: Option<usize>,
}

impl Columns {
    /// Also gives the place of the first line under the heading, or 0 if there is no heading.
    pub fn find(lines: &[Line], handed_in: &Spellings) -> (Columns, usize) {
        // A line with a pupil in it is no heading, and none comes after it.
        let has_pupil = |line: &Line| {
            line.cells
                .iter()
                .any(|cell| handed_in.has(cell) && role_of(cell).is_none() && !is_class_name(cell))
        };
        let mut top = lines.iter().take(LINES_ABOVE_HEADING).take_while(|line| !has_pupil(line));
        let mut first = top.position(|line| is_heading(line, lines)).map_or(0, |place| place + 1);
        // A heading may take two lines, and then the lower one names the columns.
        if first > 0 && lines.get(first).is_some_and(|line| is_heading(line, lines) && !has_pupil(line)) {
            first += 1;
        }
        let (heading, rows) = lines.split_at(first);
        let roles: Vec<_> =
            heading.last().iter().flat_map(|line| &line.cells).map(|cell| role_of(cell)).collect();

        let mut choices = choices_by_heading(&roles);
        if choices.is_empty() {
            choices = choices_by_content(rows);
        }
        let class = roles.iter().position(|role| *role == Some(Role::Class));
        let class = class.or_else(|| columns_of_mostly(rows, is_class_name).first().copied());

        // The choice that fits the hand-ins best wins, and of equal ones the first.
        let all = choices.into_iter().rev().map(|name| Columns { name, class });
        let best = all.max_by_key(|columns| columns.likeness(rows, handed_in));
        (best.unwrap_or(Columns { name: vec![0], class }), first)
    }

    fn likeness(&self, rows: &[Line], handed_in: &Spellings) -> usize {
        let names: HashSet<String> = rows.iter().map(|row| self.name(row, handed_in)).collect();
        names.iter().map(|name| handed_in.likeness(name)).sum()
    }

    pub fn name(&self, line: &Line, handed_in: &Spellings) -> String {
        let cells = self.name.iter().map(|&column| line.cell(column)).filter(|cell| !cell.is_empty());
        let name = composed(&cells.collect::<Vec<_>>().join(" "));
        if handed_in.has(&name) { name } else { without_number(&name).into() }
    }

    pub fn class(&self, line: &Line) -> Option<String> {
        Some(line.cell(self.class?).to_owned()).filter(|class| !class.is_empty())
    }
}

fn choices_by_heading(roles: &[Option<Role>]) -> Vec<Vec<usize>> {
    let with_role = |role| (0..roles.len()).filter(move |&column| roles[column] == Some(role));
    let in_register_order: Vec<usize> = [Role::Surname, Role::FirstName, Role::Patronymic]
        .into_iter()
        .filter_map(|role| with_role(role).next())
        .collect();
    let mut choices: Vec<Vec<usize>> = with_role(Role::FullName).map(|column| vec![column]).collect();
    // In `Name;Vorname`, the first column has the surname.
    if let [one, other] = Vec::from_iter(with_role(Role::FirstName))[..] {
        choices.push(vec![one, other]);
    }
    if !in_register_order.is_empty() {
        let mut as_written = in_register_order.clone();
        as_written.sort();
        let reversed = in_register_order.iter().rev().copied().collect();
        choices.extend([as_written, in_register_order, reversed]);
    }
    choices.extend(with_role(Role::Login).map(|column| vec![column]));
    choices
}

/// Any column of words may be the name, and so may a few neighbouring ones together.
fn choices_by_content(rows: &[Line]) -> Vec<Vec<usize>> {
    let is_words =
        |cell: &str| cell.contains(char::is_alphabetic) && !cell.contains('@') && !is_class_name(cell);
    let with_words = columns_of_mostly(rows, is_words);
    let mut choices = Vec::new();
    for &start in &with_words {
        let is_whole_name = is_mostly(rows, start, |cell| without_number(cell).contains(' '));
        let most = if is_whole_name { 1 } else { MOST_PARTS };
        let run: Vec<usize> = (start..).take_while(|column| with_words.contains(column)).take(most).collect();
        choices.extend((1..=run.len()).rev().map(|length| run[..length].to_vec()));
    }
    choices
}

/// Gives the columns in which most cells pass the test.
pub fn columns_of_mostly(rows: &[Line], test: impl Fn(&str) -> bool) -> Vec<usize> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    (0..width).filter(|&column| is_mostly(rows, column, &test)).collect()
}

fn is_mostly(rows: &[Line], column: usize, test: impl Fn(&str) -> bool) -> bool {
    // Titles and the names of classes have a single cell, and say nothing about the columns.
    let wide: Vec<&Line> = rows.iter().filter(|row| row.filled() > 1).collect();
    let counted = if 2 * wide.len() >= rows.len() { wide } else { rows.iter().collect() };
    2 * counted.iter().filter(|row| test(row.cell(column))).count() > counted.len()
}

/// Gives `Ann Lee` of `12. Ann Lee`.
fn without_number(name: &str) -> &str {
    let after_digits = name.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', ')', ' ']);
    let is_numbered = after_digits != name && rest != after_digits && rest.starts_with(char::is_alphabetic);
    if is_numbered { rest } else { name }
}
