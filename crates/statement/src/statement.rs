//! One statement or editorial of a problem, read from its file.

use anyhow::Result;
use olymp_base::files::name_of;
use olymp_base::text::{cut, one_line};
use olymp_problem::{Problem, Text, TextKind};
use olymp_spec::Spec;

use crate::document::{Node, Tag};
use crate::folder::Folder;
use crate::words::{Words, locale_of};
use crate::{markdown, prose, tex};

/// A warning quotes no more of a formula or a path.
const QUOTED_WIDTH: usize = 80;

#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    Markdown,
    Html,
    Latex,
}

pub struct Statement<'a> {
    pub problem: &'a Problem,
    pub text: &'a Text,
    pub locale: &'a str,
    pub(crate) markup: Markup,
    /// This is its text with the files that it includes.
    pub(crate) source: String,
    pub(crate) nodes: Vec<Node>,
    pub(crate) folder: Folder,
    /// These warnings say what `source` lacks.
    pub(crate) missing: Vec<String>,
    /// These warnings say what of `source` is only text in `nodes`.
    pub(crate) untypeset: Vec<String>,
}

impl<'a> Statement<'a> {
    pub fn read(problem: &'a Problem, text: &'a Text) -> Result<Statement<'a>> {
        let extension = text.content.path().extension().unwrap_or_default().to_ascii_lowercase();
        let markup = match extension.to_str() {
            Some("tex") => Markup::Latex,
            Some("html" | "htm") => Markup::Html,
            _ => Markup::Markdown,
        };
        let (locale, folder) = (locale_of(text), Folder::of(problem, &text.content));
        let (mut missing, mut untypeset) = (Vec::new(), Vec::new());
        let mut source = text.content.text()?.replace("\r\n", "\n");
        let variables = problem.root.rules.spec.as_ref().map(Spec::names).unwrap_or_default();
        let nodes = match markup {
            // Each line of a plain text stays a line.
            Markup::Markdown if extension == "txt" => prose::with_formulas(
                markdown::read(&source.replace('\n', "  \n"), &mut untypeset),
                &variables,
            ),
            Markup::Markdown => prose::with_formulas(markdown::read(&source, &mut untypeset), &variables),
            Markup::Html => prose::with_formulas(markdown::read_html(&source, &mut untypeset), &variables),
            Markup::Latex => {
                source = tex::with_includes(&source, &folder, &mut missing);
                tex::read(&source, &title_of(problem, text), Words::of(locale), &mut untypeset)
            }
        };
        Ok(Statement { problem, text, locale, markup, source, nodes, folder, missing, untypeset })
    }

    /// The title in the statement's language as plain text, or else the problem's.
    pub fn title(&self) -> String {
        self.title_nodes().iter().map(Node::plain_text).collect()
    }

    pub(crate) fn title_nodes(&self) -> Vec<Node> {
        match self.nodes.iter().find(|node| matches!(node, Node::Element(Tag::Title, _))) {
            Some(title) if !title.children().is_empty() => title.children().to_vec(),
            _ => vec![Node::Text(title_of(self.problem, self.text))],
        }
    }

    pub(crate) fn words(&self) -> &'static Words {
        Words::of(self.locale)
    }

    pub(crate) fn is_editorial(&self) -> bool {
        self.text.kind == TextKind::Editorial
    }

    /// Adds each of `own` to `warnings` once, with the name of this statement.
    pub(crate) fn warn(&self, warnings: &mut Vec<String>, own: &[String]) {
        for warning in own {
            let warning = format!("{} of {}: {warning}", self.text.content.file_name(), self.problem.name);
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
    }
}

pub fn title_of(problem: &Problem, text: &Text) -> String {
    problem.title_of(text).unwrap_or_else(|| name_of(problem.name.as_ref()))
}

/// A formula or a path as a warning names it.
pub fn quoted(text: &str) -> String {
    cut(&one_line(text.trim()), QUOTED_WIDTH).into()
}

/// The page and the exports warn of a picture that they lack in the same words, so that the user reads it once.
pub fn picture_left_out(reference: &str, cause: &anyhow::Error) -> String {
    format!("the picture {} is left out: {cause:#}", quoted(reference))
}
