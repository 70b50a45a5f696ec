//! Reads the pupils from a roster as a school keeps it: with a title, a heading, numbers and other columns.

mod columns;
mod remarks;
mod table;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use columns::Columns;
pub use columns::Spellings;
use olymp_base::text::one_line;
use olymp_judge::Host;
use remarks::{Body, is_remark};
use table::Line;

use super::names::{class_key, composed, is_class_name};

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
        let body = Body::new(&lines[first..]);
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
            // A roster of several classes may repeat its heading.
            let is_heading = columns::is_column_title(&name)
                || lines[..first].iter().any(|above| above.cells == line.cells);
            if place < first || (is_heading && !has_files) {
                continue;
            }
            let warn = |what: &str| {
                host.warn(&format!("{}, line {}: `{}` {what}", self.label, line.number, one_line(&text)))
            };
            let is_unknown = !handed_in.has_part_of(&name);
            let may_be_title = is_unknown && first == 0 && pupils.is_empty();
            let is_no_pupil = name.is_empty()
                || is_remark(&name)
                || (is_unknown && body.breaks_a_column(line))
                || (may_be_title && body.is_title(place));
            if is_no_pupil && !has_files {
                if text.contains(char::is_alphabetic) {
                    warn("is not taken for a pupil");
                }
                continue;
            }
            if may_be_title && !text.contains(char::is_numeric) {
                warn("is taken for a pupil; if it is a title or a heading, put `#` before it");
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
