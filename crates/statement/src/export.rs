//! Statements for a package: as they are written, or in LaTeX, with the pictures that they name.

mod dialects;
mod latex;
mod pictures;

use std::collections::HashMap;

use anyhow::Result;
pub use dialects::KattisLatex;
use pictures::{Naming, Pictures};
use regex_lite::{Captures, Regex};

use crate::document::{Node, Sample, Tag, descendants};
use crate::samples::without_stored;
use crate::statement::{Markup, Statement, picture_left_out, quoted};

/// Exports the statements of one folder of a package, and gathers the pictures that must be in that folder.
#[derive(Default)]
pub struct Exporter {
    pictures: Pictures,
    pub warnings: Vec<String>,
}

impl Exporter {
    /// Each picture's path from the folder, and its bytes.
    pub fn pictures(&self) -> &[(String, Vec<u8>)] {
        &self.pictures.files
    }

    /// The statement's own file. It changes only if it includes other files, or if a picture needs another name.
    pub fn as_written(&mut self, statement: &Statement) -> Result<Vec<u8>> {
        statement.warn(&mut self.warnings, &statement.missing);
        let text = renamed(&statement.source, &self.copy_pictures(statement, Naming::AsWritten))?;
        let content = &statement.text.content;
        Ok(if text == content.text()?.replace("\r\n", "\n") { content.read()?.into() } else { text.into() })
    }

    /// The statement in LaTeX. It loses the samples that it quotes of the `stored` ones, since judges add those.
    pub fn as_latex(&mut self, statement: &Statement, stored: &[Sample]) -> Result<KattisLatex> {
        statement.warn(&mut self.warnings, &statement.missing);
        let names = self.copy_pictures(statement, Naming::ForLatex);
        if statement.markup == Markup::Latex {
            return Ok(KattisLatex::of_written(statement, &renamed(&statement.source, &names)?, stored));
        }
        statement.warn(&mut self.warnings, &statement.untypeset);
        let mut nodes = without_stored(&statement.nodes, stored);
        if !nodes.iter().any(|node| matches!(node, Node::Element(Tag::Title, _))) {
            nodes.insert(0, Node::Element(Tag::Title, statement.title_nodes()));
        }
        let latex = latex::Writer { pictures: &names, words: statement.words() }.latex(&nodes);
        Ok(KattisLatex { latex: format!("{}\n", latex.trim_end()), locale: statement.locale.into() })
    }

    /// Gives the new reference for each one that the exported statement can show.
    fn copy_pictures(&mut self, statement: &Statement, naming: Naming) -> HashMap<String, String> {
        let (mut names, mut warnings) = (HashMap::new(), Vec::new());
        for node in descendants(&statement.nodes) {
            let Node::Picture(picture) = node else { continue };
            let reference = &picture.reference;
            match self.pictures.add(&statement.folder, reference, naming) {
                Ok(copied) if copied.suits_latex || naming == Naming::AsWritten => {
                    names.insert(reference.clone(), copied.reference);
                }
                Ok(_) => warnings.push(format!(
                    "the picture {} is copied, but LaTeX cannot show it. \
                     Put a PNG with the same name in the same folder",
                    quoted(reference)
                )),
                Err(cause) => warnings.push(picture_left_out(reference, &cause)),
            }
        }
        // A link, or a command that olymp does not know, may name a picture too. Any other such word is no file.
        for word in regex!(r"(?i)[\w./-]+\.(?:png|jpe?g|pdf|svg|gif|eps)\b").find_iter(&statement.source) {
            if !names.keys().any(|known| known.ends_with(word.as_str()))
                && let Ok(copied) = self.pictures.add(&statement.folder, word.as_str(), naming)
                && statement.markup == Markup::Latex
            {
                names.insert(word.as_str().into(), copied.reference);
            }
        }
        statement.warn(&mut self.warnings, &warnings);
        names
    }
}

/// Replaces each reference where it stands as an argument, an address or an attribute.
fn renamed(source: &str, names: &HashMap<String, String>) -> Result<String> {
    let mut changed: Vec<&String> = names.keys().filter(|old| names[*old] != **old).collect();
    if changed.is_empty() {
        return Ok(source.into());
    }
    changed.sort();
    let alternatives: Vec<String> = changed.iter().map(|old| regex_lite::escape(old)).collect();
    let reference =
        Regex::new(&format!(r#"((?:[({{<"'=]|\]:) *)({})( *(?:[)}}>"'\n]|$))"#, alternatives.join("|")))?;
    Ok(reference
        .replace_all(source, |found: &Captures| [&found[1], &names[&found[2]], &found[3]].concat())
        .into())
}
