//! A problem's statements in the LaTeX of Kattis and in that of Polygon, with their pictures.

use anyhow::Result;
use olymp_base::files::{entries, folder_of, name_of, read};
use olymp_problem::{Content, Text, TextKind};
use olymp_spec::Spec;
use regex_lite::Regex;

use super::latex;
use super::package::Package;

/// Polygon's commands, and the headings that they print.
const SECTIONS: [(&str, &str); 6] = [
    ("InputFile", "Input"),
    ("OutputFile", "Output"),
    ("Interaction", "Interaction"),
    ("Scoring", "Scoring"),
    ("Note", "Note"),
    ("Notes", "Notes"),
];
/// Each locale, and Polygon's name for it.
const LANGUAGES: [(&str, &str); 14] = [
    ("en", "english"),
    ("ru", "russian"),
    ("uk", "ukrainian"),
    ("zh", "chinese"),
    ("de", "german"),
    ("es", "spanish"),
    ("fr", "french"),
    ("it", "italian"),
    ("ja", "japanese"),
    ("ko", "korean"),
    ("pl", "polish"),
    ("pt", "portuguese"),
    ("sv", "swedish"),
    ("vi", "vietnamese"),
];
const PICTURES: [&str; 6] = [".png", ".jpg", ".jpeg", ".pdf", ".svg", ".eps"];

pub struct Statement {
    pub locale: String,
    /// In LaTeX.
    pub title: String,
    /// In Kattis's LaTeX.
    pub latex: String,
    pub pictures: Vec<(String, Vec<u8>)>,
}

/// The problem's texts of one kind, each with its locale.
pub fn texts<'a>(package: &Package<'a>, kind: TextKind) -> Vec<(&'a str, &'a Text)> {
    let locale = |text: &'a Text| {
        let own = text.locale.as_deref().unwrap_or("en");
        LANGUAGES.iter().find(|(_, name)| *name == own).map_or(own, |(locale, _)| locale)
    };
    package.problem.texts.iter().filter(|text| text.kind == kind).map(|text| (locale(text), text)).collect()
}

/// At least one, as both formats demand it.
pub fn all(package: &Package) -> Result<Vec<Statement>> {
    let variables = package.problem.root.rules.spec.as_ref().map(Spec::names).unwrap_or_default();
    let heading = latex::statement(&format!("# {}", package.title()), &[]);
    let (mut statements, name) = (Vec::new(), Regex::new(r"\\problemname\{(.*)\}")?);
    let mut add = |locale: &str, mut latex: String, pictures| {
        if !name.is_match(&latex) {
            latex = format!("{heading}\n{latex}");
        }
        let title = name.captures(&latex).map_or(String::new(), |found| found[1].into());
        statements.push(Statement { locale: locale.into(), title, latex, pictures });
    };
    let texts = texts(package, TextKind::Statement);
    if texts.is_empty() {
        add("en", heading.clone(), Vec::new());
    }
    for (locale, text) in texts {
        let (written, is_latex) =
            (text.content.text()?, text.content.path().extension() == Some("tex".as_ref()));
        let latex = if is_latex { from_polygon(&written)? } else { latex::statement(&written, &variables) };
        let own_heading = latex::statement(&format!("# {}", package.title_of(text)), &[]);
        let latex = if name.is_match(&latex) { latex } else { format!("{own_heading}\n{latex}") };
        add(locale, latex, pictures(text)?);
    }
    Ok(statements)
}

/// Those that a text names, beside it or one folder down.
pub fn pictures(text: &Text) -> Result<Vec<(String, Vec<u8>)>> {
    let (Content::File(path), written) = (&text.content, text.content.text()?) else { return Ok(Vec::new()) };
    let (mut pictures, mut near) = (Vec::new(), Vec::new());
    // The links of a statement's folder were not checked.
    for entry in entries(folder_of(path))?.into_iter().filter(|entry| !entry.is_symlink()) {
        let inside = if entry.is_dir() { entries(&entry)? } else { Vec::new() };
        near.extend(inside.into_iter().map(|file| (format!("{}/{}", name_of(&entry), name_of(&file)), file)));
        near.push((name_of(&entry), entry));
    }
    for (name, file) in near.into_iter().filter(|(_, file)| file.is_file() && !file.is_symlink()) {
        let is_named = |stem: &str| written.contains(&name) || written.contains(&format!("{{{stem}}}"));
        if PICTURES.iter().any(|extension| name.strip_suffix(extension).is_some_and(is_named)) {
            pictures.push((name, read(&file)?));
        }
    }
    Ok(pictures)
}

/// Any other LaTeX stays as it is. The examples go, as judges add the samples themselves.
fn from_polygon(written: &str) -> Result<String> {
    let opening =
        Regex::new(r"\\begin\{problem\}(\{(?:[^{}]|\{[^{}]*\})*\})(?:\s*\{(?:[^{}]|\{[^{}]*\})*\}){4}")?;
    if !opening.is_match(written) {
        return Ok(written.into());
    }
    let examples =
        Regex::new(r"(?s)\\Examples?\b|\\begin\{example\w*\}.*?\\end\{example\w*\}|\\end\{problem\}")?;
    let mut latex = examples.replace_all(&opening.replace(written, r"\problemname$1"), "").replace('\r', "");
    // A picture's size in pixels, which Polygon wants and LuaTeX refuses.
    latex = Regex::new(r"\bnat(width|height)\s*=[^,\]]*,?")?.replace_all(&latex, "").into();
    for (command, heading) in SECTIONS {
        latex = Regex::new(&format!(r"\\{command}\b"))?
            .replace_all(&latex, format!(r"\section*{{{heading}}}"))
            .into();
    }
    Ok(format!("{}\n", latex.trim_end()))
}

impl Statement {
    pub fn polygon_language(&self) -> &str {
        LANGUAGES.iter().find(|(locale, _)| *locale == self.locale).map_or(&self.locale, |(_, name)| name)
    }

    /// `header` has the input, the output and the two limits. `examples` are the files of the samples' inputs.
    pub fn for_polygon(&self, header: &[String; 4], examples: &[String]) -> String {
        let opening = format!("\\begin{{problem}}{{{}}}{{{}}}", self.title, header.join("}{"));
        let mut latex = self.latex.replacen(&format!("\\problemname{{{}}}", self.title), &opening, 1);
        for (command, heading) in SECTIONS {
            latex = latex.replace(&format!("\\section*{{{heading}}}"), &format!("\\{command}"));
        }
        if !examples.is_empty() {
            let files: String =
                examples.iter().map(|name| format!("\\exmpfile{{{name}}}{{{name}.a}}%\n")).collect();
            latex += &format!("\n\\Examples\n\n\\begin{{example}}\n{files}\\end{{example}}\n");
        }
        latex + "\n\\end{problem}\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polygons_latex_becomes_that_of_kattis_and_back() {
        let latex = "\\problemname{A $\\frac{1}{2}$}\n\nAdd.\n\n\\section*{Input}\nTwo numbers.\n";
        let title = "A $\\frac{1}{2}$".into();
        let statement = Statement { locale: "en".into(), title, latex: latex.into(), pictures: Vec::new() };
        let polygon = statement.for_polygon(&["a", "b", "c", "d"].map(Into::into), &["example.01".into()]);
        assert!(polygon.contains("\\InputFile\nTwo") && polygon.contains("{example.01.a}"), "{polygon}");
        assert_eq!(from_polygon(&polygon).unwrap(), latex);
        let pictured =
            polygon.replace("Add.", r"\includegraphics[width=8cm,natwidth=32, natheight=36]{a.png}");
        assert!(from_polygon(&pictured).unwrap().contains("[width=8cm, ]{a.png}"));
    }
}
