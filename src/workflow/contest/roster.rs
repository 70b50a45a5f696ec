//! Reads the pupils from a roster as a school keeps it: with a title, a heading, numbers and other columns.

mod columns;
mod table;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use columns::Columns;
pub use columns::Spellings;
use olymp_base::text::one_line;
use olymp_judge::Host;
use table::Line;

use super::names::{class_key, composed, is_among, is_class_name, words};

/// A line with one of these words is a title or a footer, and not a name.
const REMARK_WORDS: &str = "список списки класс класса классов олимпиада олимпиады участники участников ученики \
    учеников учащихся протокол ведомость школа этап итого всего учитель \
    list roster class pupils students participants olympiad contest round school report total teacher";

pub struct Roster {
    /// Messages call the roster by this.
    pub label: String,
    /// olymp had to guess the file's encoding.
    pub is_guessed: bool,
    form: Form,
}

enum Form {
    Names(Vec<String>),
    Table(Vec<Line>),
}

pub struct Listed {
    pub name: String,
    pub class: Option<String>,
    /// The number of lines that have this name and this class.
    pub times: usize,
}

impl Roster {
    pub fn of_names(names: Vec<String>) -> Option<Roster> {
        let label = "the roster".into();
        (!names.is_empty()).then_some(Roster { label, is_guessed: false, form: Form::Names(names) })
    }

    pub fn read(file: &Path) -> Result<Roster> {
        let (lines, is_guessed) = table::read(file)?;
        Ok(Roster { label: format!("the roster {}", file.display()), is_guessed, form: Form::Table(lines) })
    }

    /// `handed_in` has the names among the hand-ins. They decide what the roster itself leaves open.
    pub fn pupils(&self, handed_in: &Spellings, host: &Host) -> Result<Vec<Listed>> {
        let all = match &self.form {
            Form::Names(names) => names.iter().map(|name| (composed(name), None)).collect(),
            Form::Table(lines) => self.read_lines(lines, handed_in, host)?,
        };
        ensure!(!all.is_empty(), "{} has no names", self.label);
        let mut pupils: Vec<Listed> = Vec::new();
        let mut places = HashMap::new();
        for (name, class) in all {
            let place =
                *places.entry((name.clone(), class.as_deref().map(class_key))).or_insert(pupils.len());
            if place == pupils.len() {
                pupils.push(Listed { name, class, times: 0 });
            }
            pupils[place].times += 1;
        }
        Ok(pupils)
    }

    /// Gives each pupil's name and class.
    fn read_lines(
        &self,
        lines: &[Line],
        handed_in: &Spellings,
        host: &Host,
    ) -> Result<Vec<(String, Option<String>)>> {
        let (columns, first) = Columns::find(lines, handed_in);
        let is_table = 2 * lines.iter().filter(|line| line.filled() > 1).count() > lines.len();
        // Pupils may be known by their seats, such as `1A` and `1B`.
        let has_seats = lines[first..].iter().all(|line| is_class_name(&line.text()));
        let mut pupils = Vec::new();
        let mut section = None;
        for (place, line) in lines.iter().enumerate() {
            let (name, text) = (columns.name(line, handed_in), line.text());
            let has_files = place >= first && handed_in.has(&name);
            if line.filled() == 1 && is_class_name(&text) && !has_seats {
                section = Some(text);
                continue;
            }
            if place < first || (!has_files && columns::is_heading(line)) {
                continue;
            }
            let is_title = first == 0
                && pupils.is_empty()
                && line.filled() == 1
                && (is_table || stands_apart(lines, place) || has_date(lines, place));
            if !has_files && (name.is_empty() || is_title || is_remark(&name)) {
                if text.contains(char::is_alphabetic) {
                    host.warn(&format!(
                        "{}, line {}: `{}` is not taken for a pupil",
                        self.label,
                        line.number,
                        one_line(&text)
                    ));
                }
                continue;
            }
            ensure!(
                !name.contains(char::is_control),
                "{}, line {}: the name `{}` has a line break or another special character; remove it",
                self.label,
                line.number,
                one_line(&name)
            );
            pupils.push((name, columns.class(line).or_else(|| section.clone())));
        }
        Ok(pupils)
    }
}

/// Whether an empty line comes after this one, and after none of the next two.
fn stands_apart(lines: &[Line], place: usize) -> bool {
    match &lines[place..] {
        [this, next, third, ..] => next.number > this.number + 1 && third.number == next.number + 1,
        _ => false,
    }
}

/// Whether this line has a number, such as a year, while the next line has none after its start.
fn has_date(lines: &[Line], place: usize) -> bool {
    let has_number =
        |line: &Line| line.text().trim_start_matches(char::is_numeric).contains(char::is_numeric);
    matches!(&lines[place..], [this, next, ..] if has_number(this) && this.text().contains(' ') && !has_number(next))
}

fn is_remark(text: &str) -> bool {
    let words = words(text);
    words.is_empty()
        || text.starts_with(['#', '`'])
        || text.contains(':')
        || words.iter().any(|word| is_among(word, REMARK_WORDS))
}
