//! Writes a problem's statements in each kind of package, with their pictures.

use anyhow::Result;
use olymp_base::files;
use olymp_base::text::decode;
use olymp_problem::{Text, TextKind};
use olymp_statement::{
    Exporter, KattisLatex, Page, Sample, Sheet, Statement, language_name, locale_of, samples_of,
};

use super::package::Package;
use super::program::extension;
use crate::sorting::put_first;

/// These are the places of a problem's own PDF. CMS reads the first one.
const PDFS: [&str; 3] = ["statement/statement.pdf", "testo/testo.pdf", "statement.pdf"];

/// Gives the problem's texts of one kind, each with its locale. Of several in one locale, it takes the one in Markdown,
/// or else the first.
pub fn texts<'a>(package: &Package<'a>, kind: TextKind) -> Vec<(&'a str, &'a Text)> {
    let mut texts: Vec<(&str, &Text)> = Vec::new();
    for text in package.problem.texts.iter().filter(|text| text.kind == kind) {
        let locale = locale_of(text);
        match texts.iter_mut().find(|(known, _)| *known == locale) {
            Some((_, first)) if text.is_markdown() => *first = text,
            Some(_) => {}
            None => texts.push((locale, text)),
        }
    }
    texts
}

/// Gives one statement for each locale, the English one first.
fn statements<'a>(package: &mut Package<'a>) -> Result<Vec<Statement<'a>>> {
    let (problem, mut texts) = (package.problem, texts(package, TextKind::Statement));
    for text in problem.texts.iter().filter(|text| text.kind == TextKind::Statement) {
        if texts.iter().all(|(_, kept)| kept.content != text.content) {
            let name = text.content.file_name();
            warn_once(package, vec![format!("{name} is left out, as another statement has its language")]);
        }
    }
    put_first(&mut texts, |(locale, _)| *locale == "en");
    texts.into_iter().map(|(_, text)| Statement::read(problem, text)).collect()
}

fn samples(package: &Package) -> Result<Vec<Sample>> {
    samples_of(package.problem, |data| package.materials.test(data))
}

/// A statement may show another text in place of a sample's input or answer.
pub struct ShownSample {
    pub name: String,
    pub input: Option<String>,
    pub answer: Option<String>,
}

/// Gives the samples that have such a text, each by its name in the package.
pub fn shown_samples(package: &Package) -> Result<Vec<ShownSample>> {
    let mut shown = Vec::new();
    if !package.problem.is_package() || package.problem.kind.has_dialogue() {
        return Ok(shown);
    }
    for (test, sample) in package.problem.samples().into_iter().zip(samples(package)?) {
        let (own_input, own_answer) = package.materials.test(test.data)?;
        let (input, answer) = sample.columns();
        let input = (input != decode(&own_input)).then_some(input);
        let answer = (answer != decode(&own_answer.unwrap_or_default())).then_some(answer);
        if input.is_some() || answer.is_some() {
            shown.push(ShownSample { name: package.test_name(test), input, answer });
        }
    }
    Ok(shown)
}

fn warn_once(package: &mut Package, warnings: Vec<String>) {
    for warning in warnings {
        if !package.warnings.contains(&warning) {
            package.warn(warning);
        }
    }
}

/// `folder` is empty or ends in a slash.
fn add_pictures(package: &mut Package, folder: &str, exporter: Exporter) -> Result<()> {
    package.add_files(folder, exporter.pictures())?;
    warn_once(package, exporter.warnings);
    Ok(())
}

/// Writes `problem.html` for DOMjudge, which renders no LaTeX and adds no samples. It takes only one file, so the
/// languages follow each other in it. A problem with no statement gets no page.
pub fn add_page(package: &mut Package) -> Result<()> {
    let statements = statements(package)?;
    if statements.is_empty() {
        return Ok(());
    }
    let html = page(package, &statements)?;
    package.files.add("problem.html", html)
}

fn page(package: &mut Package, statements: &[Statement]) -> Result<String> {
    // The package states these limits, even if they are only olymp's defaults.
    let limits = package.problem.limits;
    let (limits, samples) = (limits.stating(Some(limits.time), Some(limits.memory_mib)), samples(package)?);
    let sheet = |statement| Sheet { statement, letter: "", limits, samples: &samples };
    let Page { html, warnings } = Page::of_statements(&statements.iter().map(sheet).collect::<Vec<_>>());
    warn_once(package, warnings);
    Ok(html)
}

/// Writes at least one statement into `folder`, as the format demands it.
pub fn add_for_kattis(package: &mut Package, folder: &str) -> Result<()> {
    let (mut samples, mut exporter, mut written) = (samples(package)?, Exporter::default(), Vec::new());
    // The judge can add a dialogue only if the order of its lines is known. Any other stays in the statement.
    samples.retain(|sample| !package.problem.kind.has_dialogue() || matches!(sample, Sample::Dialogue(_)));
    for statement in statements(package)? {
        written.push(exporter.as_latex(&statement, &samples)?);
    }
    if written.is_empty() {
        written.push(KattisLatex::of_title(&package.title()));
    }
    for KattisLatex { latex, locale } in written {
        package.files.add(&format!("{folder}/problem.{locale}.tex"), latex)?;
    }
    add_pictures(package, &format!("{folder}/"), exporter)
}

/// This is a statement that was written into a Polygon package.
pub struct PolygonStatement {
    pub language: String,
    pub path: String,
    pub title: String,
}

/// Writes at least one statement, as the format demands it.
pub fn add_for_polygon(package: &mut Package) -> Result<Vec<PolygonStatement>> {
    let (samples, mut written) = (samples(package)?, Vec::new());
    for statement in statements(package)? {
        let mut exporter = Exporter::default();
        let latex = exporter.as_latex(&statement, &samples)?;
        written.push((latex, exporter, statement.title()));
    }
    if written.is_empty() {
        written.push((KattisLatex::of_title(&package.title()), Exporter::default(), package.title()));
    }
    let mut result = Vec::new();
    for (latex, exporter, title) in written {
        let language = language_name(&latex.locale).unwrap_or(&latex.locale).to_owned();
        let (folder, mut examples) = (format!("statements/{language}/"), Vec::new());
        for (sample, number) in samples.iter().zip(1..) {
            let (name, (input, output)) = (format!("example.{number:02}"), sample.columns());
            package.files.add(&format!("{folder}{name}"), input)?;
            package.files.add(&format!("{folder}{name}.a"), output)?;
            examples.push(name);
        }
        let path = format!("{folder}problem.tex");
        package.files.add(&path, latex.for_polygon(package.problem, &examples))?;
        add_pictures(package, &folder, exporter)?;
        result.push(PolygonStatement { language, path, title });
    }
    Ok(result)
}

/// Writes these texts in their own markup, each under its name in `folder`, which is empty or ends in a slash.
pub fn add_as_written(package: &mut Package, folder: &str, texts: &[(String, &Text)]) -> Result<()> {
    let mut exporter = Exporter::default();
    for (name, text) in texts {
        let bytes = exporter.as_written(&Statement::read(package.problem, text)?)?;
        package.files.add(&format!("{folder}{name}"), bytes)?;
    }
    add_pictures(package, folder, exporter)
}

/// CMS takes a statement only as a PDF: the problem's own, or else the printed page. The sources are written too.
/// Gives the primary language.
pub fn add_for_cms(package: &mut Package) -> Result<String> {
    let statements = statements(package)?;
    let mut sources = Vec::new();
    for (place, Statement { locale, text, .. }) in statements.iter().enumerate() {
        let locale = if place == 0 { String::new() } else { format!(".{locale}") };
        sources.push((format!("statement{locale}.{}", extension(&text.content.file_name())), *text));
    }
    add_as_written(package, "statement/", &sources)?;
    let mut places = package.problem.folder.iter().flat_map(|folder| PDFS.map(|name| folder.join(name)));
    let only_pdf = package.problem.extras.only_pdf.as_ref().map(|pdf| pdf.path().to_owned());
    let pdfs = match places.find(|file| file.is_file()).or(only_pdf) {
        Some(own) => Ok(vec![(PDFS[0].into(), files::read(&own)?)]),
        None => printed(package, &statements),
    };
    olymp_base::interrupt::check()?;
    match pdfs {
        Ok(pdfs) => package.add_files("", &pdfs)?,
        Err(cause) => package.warn(format!(
            "CMS takes a statement only as a PDF: add {}, or import with --no-statement. None was printed, since {cause:#}",
            PDFS[0]
        )),
    }
    Ok(statements.first().map_or("en", |statement| statement.locale).into())
}

/// CMS reads either one `statement.pdf`, or a file for each language, such as `english.pdf`.
fn printed(package: &mut Package, statements: &[Statement]) -> Result<Vec<(String, Vec<u8>)>> {
    anyhow::ensure!(!statements.is_empty(), "the problem has no statement");
    let names: Option<Vec<&str>> =
        statements.iter().map(|statement| language_name(statement.locale)).collect();
    let Some(names) = names.filter(|names| names.len() > 1) else {
        let html = page(package, statements)?;
        return Ok(vec![(PDFS[0].into(), package.materials.print(&html)?)]);
    };
    let mut pdfs = Vec::new();
    for (name, statement) in names.iter().zip(statements.chunks(1)) {
        let html = page(package, statement)?;
        pdfs.push((format!("statement/{name}.pdf"), package.materials.print(&html)?));
    }
    Ok(pdfs)
}
