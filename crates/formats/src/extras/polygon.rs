//! Reads the titles, tags and attachments in Polygon's `problem.xml`, and the dialogues beside its statement.

use std::path::Path;

use anyhow::Result;
use olymp_base::files::{folder_of, name_of, read_text};
use olymp_problem::{Answer, Content, Dialogue, Input, Problem};
use roxmltree::Document;

use crate::parts;
use crate::polygon::{descriptor_path, locale};

pub fn read(root: &Path, problem: &mut Problem) -> Result<()> {
    let text = read_text(&descriptor_path(root))?.unwrap_or_default();
    let document = Document::parse(&text)?;
    // The root's `url` is the author's private link to Polygon, so it is not read as the problem's address.
    let extras = &mut problem.extras;
    for element in document.descendants() {
        let parent = element.parent().map_or("", |parent| parent.tag_name().name());
        let attribute = |name| element.attribute(name).unwrap_or_default();
        match (parent, element.tag_name().name()) {
            ("names", "name") => {
                extras.titles.insert(locale(attribute("language")), attribute("value").into());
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
    if problem.kind.partner().is_some() {
        problem.extras.dialogues = dialogues(root, problem)?;
    } else {
        let unread = changed_answers(root, problem)?;
        problem.extras.unread.extend(unread);
    }
    Ok(())
}

/// Polygon keeps what the statement shows of a sample in `example.NN` and `example.NN.a`.
struct Example {
    /// This is the path of the input within the package.
    name: String,
    input: String,
    output: String,
}

fn examples(root: &Path, problem: &Problem) -> Result<Vec<Example>> {
    let Some(statement) = problem.statement() else { return Ok(Vec::new()) };
    let folder = folder_of(statement.content.path()).strip_prefix(root)?;
    let mut examples = Vec::new();
    for number in 1.. {
        let name = format!("{}/example.{number:02}", folder.display());
        let Ok(input) = parts::named(root, &name) else { break };
        let output = parts::named(root, &format!("{name}.a"))?.text()?;
        examples.push(Example { name, input: input.text()?, output });
    }
    Ok(examples)
}

fn has_same_words(file: &Content, text: &str) -> Result<bool> {
    Ok(file.text()?.split_whitespace().eq(text.split_whitespace()))
}

/// Names each example that shows another output than the answer of its sample.
fn changed_answers(root: &Path, problem: &Problem) -> Result<Vec<String>> {
    let mut changed = Vec::new();
    for (example, sample) in examples(root, problem)?.iter().zip(problem.samples()) {
        if let Answer::Stored(answer) = &problem.data[sample.data].answer
            && !has_same_words(answer, &example.output)?
        {
            changed.push(format!("the output that the statement shows in {}.a", example.name));
        }
    }
    Ok(changed)
}

/// Where the author wrote no dialogue, Polygon makes the test's own input the example. Only the interactor may see that.
fn dialogues(root: &Path, problem: &Problem) -> Result<Vec<Dialogue>> {
    let (samples, mut dialogues) = (problem.samples(), Vec::new());
    for (example, number) in examples(root, problem)?.iter().zip(1..) {
        let sample = samples.get(number - 1);
        let is_own_input = match sample.map(|sample| &problem.data[sample.data].input) {
            Some(Input::Stored(input)) => has_same_words(input, &example.input)?,
            // A test that is still to be generated cannot be told from a dialogue.
            Some(_) => true,
            None => false,
        };
        if !is_own_input {
            let name = sample.map_or(format!("{number:02}"), |sample| name_of(sample.name.as_ref()));
            dialogues.push(Dialogue::of_columns(&name, &example.input, &example.output));
        }
    }
    Ok(dialogues)
}
