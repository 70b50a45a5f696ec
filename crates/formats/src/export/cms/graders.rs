//! Writes the graders of a task for CMS, which builds one source and its headers into each solution.

use anyhow::{Result, bail, ensure};

use crate::export::package::Package;
use crate::export::program::extension;
use crate::sorting::put_first;

/// This pairs olymp's name for a language with the extension by which CMS finds its grader.
const GRADERS: [(&str, &str); 6] =
    [("c", "c"), ("cpp", "cpp"), ("java", "java"), ("pascal", "pas"), ("python", "py"), ("rust", "rs")];

/// Gives the name under which the graders import a solution, which must be the task's.
pub fn add(package: &mut Package) -> Result<Option<String>> {
    let stem = if package.problem.kind.has_dialogue() { "stub" } else { "grader" };
    let mut name = None;
    for addition in &package.problem.additions {
        let language = addition.language.as_deref().unwrap_or("every language");
        let Some((_, own)) = GRADERS.iter().find(|(known, _)| *known == language) else {
            bail!(
                "CMS has no place for files that are added to solutions in {language}; remove them from the graders"
            )
        };
        let mut files: Vec<(String, Vec<u8>)> = Vec::new();
        for (file, content) in &addition.files {
            files.push((file.display().to_string(), content.read()?.into()));
        }
        put_first(&mut files, |(file, _)| !is_header(file));
        let grader = format!("{stem}.{own}");
        ensure!(
            files.first().is_some_and(|(file, _)| !is_header(file))
                && files[1..].iter().all(|(file, _)| is_header(file)),
            "CMS adds one grader and its .h files to a solution, and in {language} the problem adds {}; \
             put all but the .h files into one {grader}",
            files.iter().map(|(file, _)| &**file).collect::<Vec<_>>().join(", ")
        );
        for (header, _) in &files[1..] {
            ensure!(
                is_plain(header, "_-."),
                "CMS takes only a-z, A-Z, 0-9 and `_-.` in a name; rename {header}"
            );
        }
        if !["c", "cpp"].contains(&language) {
            ensure!(files[0].0 == grader, "CMS starts a solution at {grader}; rename {}", files[0].0);
            name = addition.solution_stem.clone().or(name);
        }
        files[0].0 = grader;
        package.add_files("sol/", &files)?;
    }
    if let Some(name) = &name {
        ensure!(
            is_plain(name, "_-"),
            "CMS takes only a-z, A-Z, 0-9 and `_-` in a task's name, which is the `solution_name`; change `{name}`"
        );
        if name == "solution" {
            package.warn(
                "the task is called `solution`, as its grader imports that, and CMS takes each name once; \
                 set `solution_name` to another",
            );
        }
    }
    Ok(name)
}

fn is_header(file: &str) -> bool {
    extension(file) == "h" || file.ends_with("lib.pas")
}

/// CMS's database takes no other letters in a name.
fn is_plain(name: &str, signs: &str) -> bool {
    name.chars().all(|letter| letter.is_ascii_alphanumeric() || signs.contains(letter))
}
