//! Reads what a sinol package adds to the solutions of each language: files, and arguments for the compiler.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use olymp_problem::{Addition, Content, Problem};

use super::config::{Config, LANGUAGES};
use crate::extensions::{CPP_HEADERS, language_of};
use crate::{parts, yaml};

/// olymp's own flags do as much, or these change only what the compiler prints.
const HARMLESS_FLAGS: [&str; 6] = ["-lm", "-static", "-s", "-g", "-pipe", "-pthread"];

pub fn add(root: &Path, config: &Config, problem: &mut Problem) -> Result<()> {
    let files = |names: &[String]| -> Result<Vec<(PathBuf, Content)>> {
        let file = |name| parts::named(root, &format!("prog/{name}"));
        names.iter().map(|name| file(name).map(|file| (file.file_name().into(), file))).collect()
    };
    let for_compiling = files(&config.extra_compilation_files)?;
    // Whatever folder a file is kept in, the compiler finds it beside the solution.
    let is_file = |word: &str| for_compiling.iter().any(|(name, _)| Path::new(word).ends_with(name));
    for (extension, language) in LANGUAGES {
        let arguments = config.extra_compilation_args.get(extension).map(yaml::words).unwrap_or_default();
        for argument in arguments.iter().filter(|word| !is_file(word)) {
            add_flag(argument, language, problem)?;
        }
        let mut own: Vec<_> =
            for_compiling.iter().filter(|(name, _)| is_for(language, name)).cloned().collect();
        for file in files(&config.extra_execution_files.get(extension).map(yaml::words).unwrap_or_default())?
        {
            if !own.contains(&file) {
                own.push(file);
            }
        }
        // The headers of a library in C++ are of no use to a solution in C.
        let has_cpp_source = for_compiling.iter().any(|(name, _)| language_of(name) == Some("cpp"));
        let has_only_headers = own.iter().all(|(name, _)| is_header(name));
        if own.is_empty() || (language == "c" && has_cpp_source && has_only_headers) {
            continue;
        }
        let mut only_included = Vec::new();
        for (name, _) in &mut own {
            let is_argument = arguments.iter().any(|argument| Path::new(argument).ends_with(&name));
            if matches!(language_of(name), Some("c" | "cpp")) && !is_argument {
                only_included.push(name.clone());
            } else if language == "cpp" && language_of(name) == Some("c") {
                // g++ compiles a source in C as C++.
                name.set_extension("c.cpp");
            }
        }
        problem.additions.push(Addition {
            language: Some(language.into()),
            only_included,
            ..Addition::of_files(own)
        });
    }
    Ok(())
}

fn add_flag(flag: &str, language: &str, problem: &mut Problem) -> Result<()> {
    let define = flag.strip_prefix(if language == "pascal" { "-d" } else { "-D" });
    let standard = flag.trim_start_matches('-').strip_prefix("std=");
    let is_warning = flag.starts_with("-W") && !flag.contains(',');
    if let Some(define) = define {
        problem.compilers.defines.entry(language.into()).or_default().push(define.into());
    } else if let Some(standard) = standard {
        let version = standard.trim_start_matches(|letter: char| !letter.is_ascii_digit());
        problem.compilers.standards.insert(language.into(), version.into());
    } else if !HARMLESS_FLAGS.contains(&flag) && !flag.starts_with("-O") && !is_warning {
        bail!("olymp does not follow `{flag}` in `extra_compilation_args`");
    }
    Ok(())
}

/// A file of no language is data, which is for all of them.
fn is_for(language: &str, file: &Path) -> bool {
    match language_of(file) {
        Some(own) => own == language || (own, language) == ("c", "cpp"),
        None => !is_header(file) || language == "c" || language == "cpp",
    }
}

fn is_header(file: &Path) -> bool {
    file.extension().is_some_and(|own| CPP_HEADERS.iter().any(|extension| own == *extension))
}
