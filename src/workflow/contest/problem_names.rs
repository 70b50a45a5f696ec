//! Finds the problem that a file or a folder is named after: by its name, its title, its letter or its number.

mod tokens;

use std::collections::BTreeSet;

use tokens::{PROBLEM_WORDS, Token, key, number_at_start, tokens, without_label};

use super::kinds;
use super::names::{as_latin, folded, is_among};
use super::problems::Task;

/// These words say nothing about the problem.
const FILLER_WORDS: &str = "v ver version final new old copy solution sol решение копия версия итог";

/// What a name says about its problem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fit {
    /// If there are several, the name does not decide between them.
    pub problems: BTreeSet<usize>,
    sign: Sign,
}

/// What the name has of the problem, from the weakest sign to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
enum Sign {
    #[default]
    Nothing,
    /// A number alone may also be that of a day or a version.
    BareNumber,
    Letter,
    Name,
}

impl Fit {
    pub fn of(problem: usize) -> Fit {
        Fit::new([problem], Sign::Name)
    }

    fn new(problems: impl IntoIterator<Item = usize>, sign: Sign) -> Fit {
        let problems = BTreeSet::from_iter(problems);
        Fit { sign: if problems.is_empty() { Sign::Nothing } else { sign }, problems }
    }

    pub fn problem(&self) -> Option<usize> {
        self.problems.first().copied().filter(|_| self.problems.len() == 1)
    }

    pub fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }

    pub fn is_by_name(&self) -> bool {
        self.sign == Sign::Name
    }

    pub fn is_by_letter(&self) -> bool {
        self.sign == Sign::Letter
    }

    fn and(mut self, other: Fit) -> Fit {
        self.problems.extend(other.problems);
        self.sign = if other.sign > self.sign { other.sign } else { self.sign };
        self
    }
}

/// The names of one problem.
struct Names {
    /// Its name, letter and aliases, folded.
    given: Vec<String>,
    /// The keys of its title, and of the given names that are more than a letter or a number.
    keys: Vec<String>,
    number: Option<usize>,
}

pub struct ProblemNames(Vec<Names>);

impl ProblemNames {
    pub fn new(tasks: &[Task]) -> ProblemNames {
        let named = tasks.iter().map(|task| (&task.known_as[..], task.jury.problem().title.as_deref()));
        ProblemNames::from_names(&Vec::from_iter(named))
    }

    /// Takes each problem's given names, with its own name first, and its title.
    fn from_names(problems: &[(&[String], Option<&str>)]) -> ProblemNames {
        let own_number = |given: &[String]| number_at_start(&tokens(given.first()?));
        let has_own_numbers = problems.iter().any(|(given, _)| own_number(given).is_some());
        // With problems C and E, `2` could be the second of them or a missing B.
        let is_misplaced = |(index, name): (usize, &String)| matches!(name.as_bytes(), [letter @ b'a'..=b'z'] if usize::from(letter - b'a') != index);
        let mut all_names =
            (0..).zip(problems).flat_map(|(index, (given, _))| given.iter().map(move |name| (index, name)));
        let goes_by_order = !has_own_numbers && !all_names.any(is_misplaced);

        let mut all = Vec::new();
        for (index, (given, title)) in problems.iter().enumerate() {
            let titles = title.iter().flat_map(|title| [*title, without_label(title)]);
            let mut keys: Vec<String> =
                given.iter().map(String::as_str).chain(titles).map(|name| key(&tokens(name))).collect();
            keys.retain(|key| key.chars().count() > 1 && key.contains(char::is_alphabetic));
            let number = if goes_by_order { Some(index + 1) } else { own_number(given) };
            all.push(Names { given: given.to_vec(), keys, number });
        }
        ProblemNames(all)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The problem that has exactly this name, letter or alias.
    pub fn given(&self, name: &str) -> Option<usize> {
        let name = folded(name);
        self.0.iter().position(|names| names.given.contains(&name))
    }

    /// Takes what the coach wrote for a problem. Unlike a file's name, it may have no other words.
    pub fn of_whole_name(&self, name: &str) -> Option<usize> {
        let tokens = tokens(name);
        let mut telling = tokens.iter().filter(|token| !is_among(&token.text, PROBLEM_WORDS));
        let is_label = match (telling.next(), telling.next()) {
            (Some(token), None) => token.is_letter() || token.text.chars().all(char::is_numeric),
            _ => false,
        };
        let fit = if is_label {
            self.of_name(name)
        } else {
            Fit::new(self.where_names(|names| names.keys.contains(&key(&tokens))), Sign::Name)
        };
        self.given(name).or(fit.problem())
    }

    /// Takes the path of a file among its pupil's files.
    pub fn of_path(&self, path: &[String]) -> Fit {
        let Some((file, folders)) = path.split_last() else { return Fit::default() };
        let of_file = self.of_name(kinds::stem(file));
        // A folder with a given name decides, since the files in it may be parts of one program.
        let given = Fit::new(folders.iter().filter_map(|folder| self.given(folder)), Sign::Name);
        if given.problems.len() > 1 && of_file.problem().is_some_and(|own| given.problems.contains(&own)) {
            return of_file;
        }
        if !given.is_empty() {
            return given;
        }
        if of_file.sign == Sign::Name {
            return of_file;
        }
        let of_folders = folders.iter().map(|folder| self.of_folder(folder)).fold(Fit::default(), Fit::and);
        if of_file.sign == Sign::BareNumber && of_folders.sign > Sign::BareNumber {
            of_folders
        } else {
            of_folders.and(of_file)
        }
    }

    /// A letter among other words does not count here, since in a folder's name it is often a pupil's initial.
    pub fn of_folder(&self, name: &str) -> Fit {
        let tokens = tokens(name);
        self.by_name(&tokens).and(self.by_label(&tokens)).and(Fit::new(self.given(name), Sign::Name))
    }

    /// Takes a file's name without its ending.
    pub fn of_name(&self, name: &str) -> Fit {
        if let Some(problem) = self.given(name).filter(|_| name.chars().count() == 1) {
            return Fit::new(
                [problem],
                if name.contains(char::is_numeric) { Sign::BareNumber } else { Sign::Letter },
            );
        }
        let tokens = tokens(name);
        let (by_name, by_label) = (self.by_name(&tokens), self.by_label(&tokens));
        let letters = tokens.iter().filter(|token| !token.is_glued && token.is_letter());
        let by_letter = Fit::new(letters.filter_map(|token| self.given(&token.text)), Sign::Letter);
        if !by_name.is_empty() {
            // In `b.petrov-sum` the letter is an initial, but `b_sum` names two problems.
            let is_only_letter_and_name =
                tokens.len() == 2 && tokens[0].is_letter() && !self.by_name(&tokens[1..]).is_empty();
            by_name.and(by_label).and(if is_only_letter_and_name { by_letter } else { Fit::default() })
        } else if by_label.sign == Sign::Letter {
            by_label
        } else {
            by_letter.and(by_label)
        }
    }

    /// Finds names and titles that stand as words. One that is only a part of a longer one does not count.
    fn by_name(&self, tokens: &[Token]) -> Fit {
        let mut found = Vec::new();
        let mut covered_end = 0;
        for start in (0..tokens.len()).filter(|&start| !tokens[start].is_glued) {
            for end in (start.max(covered_end) + 1..=tokens.len()).rev() {
                let key = key(&tokens[start..end]);
                let fitting = self.where_names(|names| names.keys.contains(&key));
                if !fitting.is_empty() {
                    found.extend(fitting);
                    covered_end = end;
                    break;
                }
            }
        }
        Fit::new(found, Sign::Name)
    }

    /// Finds a number or a letter that follows a word such as "task", or that is all that the name says.
    fn by_label(&self, tokens: &[Token]) -> Fit {
        let mut fit = Fit::default();
        for pair in tokens.windows(2).filter(|pair| is_among(&pair[0].text, PROBLEM_WORDS)) {
            fit = fit.and(Fit::new(self.labelled(&pair[1]), Sign::Letter));
        }
        let Some((first, rest)) = tokens.split_first().filter(|_| fit.is_empty()) else { return fit };
        let says_nothing = |token: &Token| {
            token.number().is_some()
                || [FILLER_WORDS, PROBLEM_WORDS].iter().any(|list| is_among(&token.text, list))
        };
        if !rest.iter().all(says_nothing) {
            return fit;
        }
        match first.number() {
            None => Fit::new(self.labelled(first), Sign::Letter),
            Some(_) => Fit::new(self.labelled(first), Sign::BareNumber),
        }
    }

    fn labelled(&self, token: &Token) -> Vec<usize> {
        match token.number() {
            Some(number) => self.where_names(|names| {
                names.number == Some(number) || names.given.iter().any(|name| name.parse() == Ok(number))
            }),
            None if token.is_letter() => {
                let letter = as_latin(&token.text);
                self.where_names(|names| names.given.iter().any(|name| as_latin(name) == letter))
            }
            None => Vec::new(),
        }
    }

    fn where_names(&self, is_wanted: impl Fn(&Names) -> bool) -> Vec<usize> {
        (0..self.0.len()).filter(|&index| is_wanted(&self.0[index])).collect()
    }
}

#[cfg(test)]
mod tests;
