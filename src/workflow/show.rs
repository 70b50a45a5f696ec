//! `show`: finds a problem's statement or editorial in a locale.

use anyhow::{Context, Result, ensure};
use olymp_judge::Events;
use olymp_problem::{Problem, Text, TextKind};
use olymp_statement::locale_of;

use super::open::ProblemRequest;

pub struct Shown {
    pub text: String,
    pub is_markdown: bool,
}

pub fn run(request: &ProblemRequest, kind: TextKind, locale: Option<&str>, events: Events) -> Result<Shown> {
    let host = request.host(events);
    let problem = request.read(&host)?;
    problem.warnings.iter().for_each(|warning| host.warn(warning));
    let text = text(&problem, kind, locale)?;
    Ok(Shown { text: text.content.text()?, is_markdown: text.is_markdown() })
}

/// Without a `locale`, a text that names none comes first, and then the English one.
pub fn text<'a>(problem: &'a Problem, kind: TextKind, locale: Option<&str>) -> Result<&'a Text> {
    let (name, kind_name) = (&problem.name, kind.name());
    let mut texts: Vec<&Text> = problem.texts.iter().filter(|text| text.kind == kind).collect();
    let page = problem.url.as_ref().map_or(String::new(), |url| format!(", and its page is {url}"));
    ensure!(!texts.is_empty(), "{name} has no {kind_name}; in a problem folder it is {kind_name}.md{page}");
    texts.sort_by_key(|text| {
        (text.locale.is_some(), text.locale.as_deref() != Some("en"), !text.is_markdown())
    });
    let text =
        texts.iter().find(|text| locale.is_none_or(|wanted| wanted.eq_ignore_ascii_case(locale_of(text))));
    text.copied().with_context(|| {
        let known: Vec<&str> = texts.iter().map(|text| locale_of(text)).collect();
        format!(
            "{name} has no {kind_name} in `{}`; possible values: {}",
            locale.unwrap_or_default(),
            known.join(", ")
        )
    })
}
