//! Reads the titles, tags and attachments in Polygon's `problem.xml`, and the dialogues beside its statement.

use std::path::Path;

use anyhow::Result;
use olymp_base::files::{folder_of, name_of, read_text};
use olymp_problem::{Dialogue, Input, Problem};
use roxmltree::Document;

use crate::parts;

pub fn read(root: &Path, problem: &mut Problem) -> Result<()> {
    let mut text = read_text(&root.join("problem.xml.polygon"))?;
    if text.is_none() {
        text = read_text(&root.join("problem.xml"))?;
    }
    let text = text.unwrap_or_default();
    let document = Document::parse(&text)?;
    // The root's `url` is the author's private link to Polygon, so it is not read as the problem's address.
    let extras = &mut problem.extras;
    for element in document.descendants() {
        let parent = element.parent().map_or("", |parent| parent.tag_name().name());
        let attribute = |name| element.attribute(name).unwrap_or_default();
        match (parent, element.tag_name().name()) {
            ("names", "name") => {
                extras.titles.insert(locale(attribute("language")).into(), attribute("value").into());
            }
            ("tags", "tag") => extras.keywords.push(attribute("value").into()),
            ("attachments", "file") => match parts::named(root, attribute("path")) {
                Ok(content) => extras.attachments.push((content.file_name(), content)),
                Err(cause) => extras.unread.push(format!("an attachment ({cause:#})")),
            },
            ("tutorials", "tutorial") if attribute("type") == "application/x-tex" => {
                extras.unread.push(format!("the tutorial {}", attribute("path")));
            }
            ("materials", "material") => extras.unread.push(format!("the material {}", attribute("path"))),
            _ => {}
        }
    }
    problem.extras.dialogues = dialogues(root, problem)?;
    Ok(())
}

/// Gives the locale that the reader gives to a statement in this language.
fn locale(language: &str) -> &str {
    match language {
        "english" => "en",
        "russian" => "ru",
        "ukrainian" => "uk",
        other => other,
    }
}

/// The statement shows `example.NN` and `example.NN.a`. Where the author wrote no dialogue, Polygon puts the test's
/// own input there, which only the interactor may see.
fn dialogues(root: &Path, problem: &Problem) -> Result<Vec<Dialogue>> {
    let Some(statement) = problem.statement().filter(|_| problem.kind.partner().is_some()) else {
        return Ok(Vec::new());
    };
    let folder = folder_of(statement.content.path()).strip_prefix(root)?;
    let (samples, mut dialogues) = (problem.samples(), Vec::new());
    for number in 1.. {
        let stem = format!("{}/example.{number:02}", folder.display());
        let Ok(jury) = parts::named(root, &stem) else { break };
        let (jury, solution) = (jury.text()?, parts::named(root, &format!("{stem}.a"))?.text()?);
        let sample = samples.get(number - 1);
        let is_own_input = match sample.map(|sample| &problem.data[sample.data].input) {
            Some(Input::Stored(input)) => input.text()?.split_whitespace().eq(jury.split_whitespace()),
            // A test that is still to be generated cannot be told from a dialogue.
            Some(_) => true,
            None => false,
        };
        if !is_own_input {
            let name = sample.map_or(format!("{number:02}"), |sample| name_of(sample.name.as_ref()));
            dialogues.push(Dialogue::of_columns(&name, &jury, &solution));
        }
    }
    Ok(dialogues)
}
