//! Puts the files that a LaTeX statement includes into its text, so that it needs only its pictures.

use anyhow::{Result, ensure};
use regex_lite::Captures;

use super::scanner::protected;
use crate::folder::Folder;

const MAX_NESTING: usize = 8;
const MAX_BYTES: usize = 8 << 20;

pub fn with_includes(latex: &str, folder: &Folder, warnings: &mut Vec<String>) -> String {
    Includer { folder, warnings, open: Vec::new(), bytes: 0 }.expand(latex)
}

struct Includer<'a> {
    folder: &'a Folder,
    warnings: &'a mut Vec<String>,
    /// These files are being included, the outermost first.
    open: Vec<String>,
    bytes: usize,
}

impl Includer<'_> {
    fn expand(&mut self, latex: &str) -> String {
        // The alternatives with no group are skipped: a comment or verbatim text includes nothing.
        let command = regex!(concat!(
            r"\\(?:input|include)\s*\{(?<tex>[^{}#]*)\}|\\input +(?<bare>[\w./-]+)",
            r"|\\(?:verbatiminput|VerbatimInput|lstinputlisting)(?:\[[^\]]*\])?\{(?<listing>[^{}#]*)\}",
            r"|\\exmpfile\s*\{(?<input>[^{}#]*)\}\s*\{(?<output>[^{}#]*)\}",
            r"|(?s:\\begin\{verbatim\}.*?\\end\{verbatim\})|\\.|%.*"
        ));
        command.replace_all(latex, |found: &Captures| self.replacement(found)).into()
    }

    fn replacement(&mut self, found: &Captures) -> String {
        let Some(name) = found.iter().skip(1).flatten().next().map(|name| name.as_str().trim()) else {
            return found[0].to_owned();
        };
        self.included(name, found).unwrap_or_else(|cause| {
            self.warnings.push(format!("the included file {name} is left out: {cause:#}"));
            format!("\\texttt{{{}}}", protected(name))
        })
    }

    fn included(&mut self, name: &str, found: &Captures) -> Result<String> {
        if let Some(output) = found.name("output") {
            let (input, output) = (self.text(&[name])?, self.text(&[output.as_str()])?);
            return Ok(format!("\\exmp{{{}}}{{{}}}", protected(&input), protected(&output)));
        }
        if found.name("listing").is_some() {
            return Ok(format!("\\begin{{verbatim}}\n{}\n\\end{{verbatim}}", self.text(&[name])?.trim_end()));
        }
        ensure!(!self.open.iter().any(|open| open == name), "it includes itself");
        ensure!(
            self.open.len() < MAX_NESTING,
            "the included files are nested more than {MAX_NESTING} levels deep"
        );
        let text = self.text(&[&format!("{name}.tex"), name])?;
        self.open.push(name.into());
        let expanded = self.expand(text.trim_end());
        self.open.pop();
        // A comment on the file's last line must not take in what follows the command.
        let ends_in_comment = expanded.lines().last().is_some_and(|line| line.contains('%'));
        Ok(if ends_in_comment { expanded + "\n" } else { expanded })
    }

    fn text(&mut self, names: &[&str]) -> Result<String> {
        ensure!(self.bytes < MAX_BYTES, "the statement is over {} MiB", MAX_BYTES >> 20);
        let text = self.folder.text(names)?;
        self.bytes += text.len();
        Ok(text)
    }
}
