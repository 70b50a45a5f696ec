//! Statements as one page of HTML that fetches nothing and runs nothing.

mod facts;
mod formula;
mod html;
mod layout;

use olymp_problem::{Kind, Limits};

use self::facts::{memory_limit, time_limit};
use self::html::{Writer, escaped};
use crate::document::{Node, Sample};
use crate::statement::Statement;

const STYLE: &str = include_str!("page/page.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A statement with all that is printed along with it.
pub struct Sheet<'a> {
    pub statement: &'a Statement<'a>,
    /// Its letter in a contest, or nothing.
    pub letter: &'a str,
    /// A limit that is only olymp's default is not printed.
    pub limits: Limits,
    pub samples: &'a [Sample],
}

pub struct Page {
    pub html: String,
    /// These name what the page lacks, and what it has only as text.
    pub warnings: Vec<String>,
}

impl Page {
    /// A file that starts so was made from a statement, and is not taken for one.
    pub const START: &str = "<!DOCTYPE html>\n<!-- Written by olymp. To change it, edit the statement. -->\n";

    /// Each statement starts on a new sheet of paper.
    pub fn of_statements(sheets: &[Sheet]) -> Page {
        let title = sheets.first().map(|sheet| sheet.statement.title()).unwrap_or_default();
        Page::new(&title, "", "", locale_of_first(sheets), sheets)
    }

    /// A booklet has a cover that lists the problems, and the contest's name at the top of each sheet.
    pub fn of_contest(name: &str, locale: Option<&str>, sheets: &[Sheet]) -> Page {
        let locale = locale.unwrap_or(locale_of_first(sheets));
        Page::new(name, name, &cover(name, locale, sheets), locale, sheets)
    }

    fn new(title: &str, running_head: &str, cover: &str, locale: &str, sheets: &[Sheet]) -> Page {
        let words = crate::words::Words::of(locale);
        let mut html = format!(
            "{}<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>\n{STYLE}",
            Page::START,
            escaped(locale),
            escaped(title)
        );
        if !running_head.is_empty() {
            html += &format!("@page {{ @top-center {{ content: \"{}\"; }} }}\n", css_escaped(running_head));
        }
        html += &format!(
            "@page {{ @bottom-center {{ content: \"{} \" counter(page) \" {} \" counter(pages); }} }}\n",
            words.page, words.of
        );
        html += &format!("</style>\n</head>\n<body>\n{cover}");
        let mut warnings = Vec::new();
        for sheet in sheets {
            html += &article(sheet, &mut warnings);
        }
        Page { html: html + "</body>\n</html>\n", warnings }
    }
}

fn article(sheet: &Sheet, warnings: &mut Vec<String>) -> String {
    let (statement, words) = (sheet.statement, sheet.statement.words());
    let mut writer = Writer::new(statement);
    let mut title = statement.title_nodes();
    if !sheet.letter.is_empty() {
        let label = if statement.is_editorial() { words.editorial } else { words.problem };
        title.insert(0, Node::Text(format!("{label} {}. ", sheet.letter)));
    }
    let mut html =
        format!("<article lang=\"{}\">\n<h1>{}</h1>\n", escaped(statement.locale), writer.html(&title));
    if !statement.is_editorial() {
        html += &header(sheet);
    }
    let body = layout::body(statement, sheet.limits, sheet.samples, &mut writer.warnings);
    html += &writer.html(&body);
    for own in [&statement.missing, &statement.untypeset, &writer.warnings] {
        statement.warn(warnings, own);
    }
    html + "</article>\n"
}

/// The files and the limits, as they stand under a problem's title.
fn header(sheet: &Sheet) -> String {
    let (kind, words) = (&sheet.statement.problem.kind, sheet.statement.words());
    let mut rows = Vec::new();
    // A solution that is built with a grader reads and writes nothing itself.
    if matches!(kind, Kind::Batch { .. } | Kind::Interactive { .. })
        && !sheet.statement.problem.needs_addition
    {
        let file = |name: Option<&str>, usual| format!("<code>{}</code>", escaped(name.unwrap_or(usual)));
        rows.push((words.input_file, file(kind.input_file(), words.standard_input)));
        rows.push((words.output_file, file(kind.output_file(), words.standard_output)));
    }
    if *kind != Kind::OutputOnly {
        rows.extend(time_limit(sheet.limits, words).map(|limit| (words.time_limit, limit)));
        rows.extend(memory_limit(sheet.limits, words).map(|limit| (words.memory_limit, limit)));
    }
    let mut html = "<table class=\"limits\">\n".to_owned();
    for (label, value) in rows {
        html += &format!("<tr><th>{label}:</th><td>{value}</td></tr>\n");
    }
    html + "</table>\n"
}

fn locale_of_first<'a>(sheets: &[Sheet<'a>]) -> &'a str {
    sheets.first().map_or("en", |sheet| sheet.statement.locale)
}

fn cover(name: &str, locale: &str, sheets: &[Sheet]) -> String {
    let words = crate::words::Words::of(locale);
    let mut html = format!(
        "<header class=\"cover\">\n<h1>{}</h1>\n<table>\n<tr><th colspan=\"2\">{}</th><th>{}</th><th>{}</th></tr>\n",
        escaped(name),
        words.problem,
        words.time_limit,
        words.memory_limit
    );
    for sheet in sheets {
        let shown =
            |limit: Option<String>| limit.filter(|_| sheet.statement.problem.kind != Kind::OutputOnly);
        html += &format!(
            "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n",
            escaped(sheet.letter),
            Writer::new(sheet.statement).html(&sheet.statement.title_nodes()),
            shown(time_limit(sheet.limits, words)).unwrap_or("—".into()),
            shown(memory_limit(sheet.limits, words)).unwrap_or("—".into())
        );
    }
    html + "</table>\n</header>\n"
}

/// Text for a string in CSS, where it can end neither the string nor the style sheet.
fn css_escaped(text: &str) -> String {
    let escape = |character: char| {
        if character.is_alphanumeric() || character == ' ' {
            character.to_string()
        } else {
            format!("\\{:x} ", u32::from(character))
        }
    };
    text.chars().map(escape).collect()
}
