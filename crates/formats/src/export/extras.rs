//! This module has what a problem has besides its judging: credits, titles and attachments. Whatever a format has no
//! place for is named in a warning.

use anyhow::Result;
use olymp_problem::{Content, Limits, Problem, Text, TextKind};

use super::package::Package;
use super::{dialogues, statements};
use crate::listed;

#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    /// These are the licence, the rights owner and the authors.
    Rights,
    /// This is where the problem is from, and its address.
    Source,
    /// These are the testers, the translators and the like.
    Helpers,
    Keywords,
    Embargo,
    Editorial,
    /// This is a statement that exists only as a PDF.
    Pdf,
    /// The format has a title for each statement.
    Titles,
    /// The format has one title, and each statement may have another in its own text.
    Headings,
    OutputLimit,
    /// A statement shows another text in place of a sample's input or answer.
    ShownSamples,
    /// The format has every way of rounding points.
    Rounding,
    /// The format has only CMS's ways of rounding.
    RoundingAsOnCms,
    /// Standard input is empty if the input is in a named file.
    EmptyStandardInput,
}

/// Names all that the problem has and the format does not keep.
pub fn warn_of_losses(package: &mut Package, format: &str, keeps: &[Extra]) -> Result<()> {
    let problem = package.problem;
    let mut lost = Vec::new();
    for (extra, name, value) in stated(problem) {
        if !keeps.contains(&extra) && !value.is_empty() {
            lost.push(format!("{name} ({value})"));
        }
    }
    lost.extend(lost_titles(package, keeps));
    if !keeps.contains(&Extra::ShownSamples) {
        for sample in statements::shown_samples(package)? {
            lost.push(format!("the text that is shown in place of sample {}", sample.name));
        }
    }
    if !lost.is_empty() {
        package.warn(format!("`{format}` has no place for {}", lost.join(", ")));
    }
    if !problem.extras.unread.is_empty() {
        package
            .warn(format!("these are not read, so copy them yourself: {}", problem.extras.unread.join(", ")));
    }
    if let missing @ [first, ..] = &dialogues::missing(package)[..] {
        package.warn(format!(
            "contestants see nothing of sample {}, since its input is only for the interactor; write its dialogue \
             into {first}.interaction beside the input",
            missing.join(", ") ));
    }
    Ok(())
}

/// Gives each extra with its name in a warning and its value, which is empty if the problem does not have it.
fn stated(problem: &Problem) -> Vec<(Extra, String, String)> {
    let extras = &problem.extras;
    let text = |value: &Option<String>| value.clone().unwrap_or_default();
    let editorials = problem.texts.iter().filter(|text| text.kind == TextKind::Editorial);
    let editorials: Vec<String> = editorials.map(|text| text.content.file_name()).collect();
    // These two are olymp's own choice for a problem that states no limit.
    let output_mib = problem.limits.output_mib;
    let is_stated = ![Limits::default().output_mib, listed::OUTPUT_MIB].contains(&output_mib);
    let output_limit = if is_stated { format!("{output_mib} MiB") } else { String::new() };
    let mut stated = vec![
        (Extra::Rights, "the licence".into(), text(&extras.licence)),
        (Extra::Rights, "the rights owner".into(), text(&extras.rights_owner)),
        (Extra::Rights, "the authors".into(), extras.authors.join(", ")),
        (Extra::Source, "the source".into(), text(&problem.credit)),
        (Extra::Source, "the address".into(), text(&problem.url)),
        (Extra::Keywords, "the keywords".into(), extras.keywords.join(", ")),
        (Extra::Embargo, "the embargo".into(), text(&extras.embargo)),
        (Extra::Editorial, "the editorial".into(), editorials.join(", ")),
        (Extra::Pdf, "a statement in PDF".into(), text(&extras.only_pdf.as_ref().map(Content::file_name))),
        (Extra::OutputLimit, "the output limit".into(), output_limit),
    ];
    for (role, people) in &extras.helpers {
        stated.push((Extra::Helpers, format!("the {role}"), people.join(", ")));
    }
    stated
}

fn lost_titles(package: &Package, keeps: &[Extra]) -> Vec<String> {
    let problem = package.problem;
    let statements: Vec<&Text> =
        problem.texts.iter().filter(|text| text.kind == TextKind::Statement).collect();
    let locale_of = |text: &Text| text.locale.clone().unwrap_or("en".into());
    let mut titles = problem.extras.titles.clone();
    for statement in &statements {
        titles.extend(problem.title_of(statement).map(|title| (locale_of(statement), title)));
    }
    titles.retain(|locale, title| {
        let is_kept = match statements.iter().find(|text| locale_of(text) == *locale) {
            Some(_) if keeps.contains(&Extra::Titles) => true,
            Some(text) => keeps.contains(&Extra::Headings) && text.heading().as_ref() == Some(&*title),
            None => false,
        };
        !is_kept && *title != package.title()
    });
    titles.iter().map(|(locale, title)| format!("the title in `{locale}` ({title})")).collect()
}

/// Writes the statement under this name, if it is only a PDF.
pub fn add_pdf(package: &mut Package, name: &str) -> Result<()> {
    match &package.problem.extras.only_pdf {
        Some(pdf) => package.files.add(name, pdf.read()?),
        None => Ok(()),
    }
}

/// Writes the attachments side by side, since the judges take no folders among them. Gives their paths.
pub fn add_attachments(package: &mut Package, folder: &str) -> Result<Vec<String>> {
    let (mut paths, mut renamed) = (Vec::new(), Vec::new());
    for (name, content) in &package.problem.extras.attachments {
        let mut flat = package.file_name(&name.replace('/', "-"));
        while paths.contains(&format!("{folder}/{flat}")) {
            flat.insert(0, '_');
        }
        if flat != *name {
            renamed.push(format!("{name} is now {flat}"));
        }
        let path = format!("{folder}/{flat}");
        package.files.add(&path, content.read()?)?;
        paths.push(path);
    }
    if !renamed.is_empty() {
        package.warn(format!("some attachments have other names in this format: {}", renamed.join(", ")));
    }
    Ok(paths)
}
