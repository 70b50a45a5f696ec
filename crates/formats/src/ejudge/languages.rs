//! Reads what an ejudge contest says of each language: its own limits, and the macros that its compiler defines.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use olymp_base::units::time_limit;
use olymp_problem::{Compilers, Problem};

use super::config::{Section, mebibytes};

/// These are ejudge's names for languages, and olymp's. A name may also end in `-32`, for a compiler of 32-bit
/// programs.
const LANGUAGES: [(&str, &str); 11] = [
    ("gcc", "c"),
    ("g++", "cpp"),
    ("python3", "python"),
    ("pypy3", "pypy"),
    ("javac", "java"),
    ("kotlin", "kotlin"),
    ("mcs", "csharp"),
    ("fpc", "pascal"),
    ("rust", "rust"),
    ("gccgo", "go"),
    ("node", "javascript"),
];

/// A time is added to the problem's, and a size takes the place of the problem's.
pub fn set_limits(keys: &Section, problem: &mut Problem) -> Result<()> {
    for (name, language) in LANGUAGES {
        let more = |key: &'static str, unit: u64| {
            let count = values_for(name, keys.list(key)).first().map(|value| value.trim().parse::<u32>());
            let count = count.transpose().context(key)?.filter(|&count| count > 0);
            anyhow::Ok(count.map(|count| Duration::from_millis(unit) * count))
        };
        if let Some(more) = more("lang_time_adj_millis", 1)?.or(more("lang_time_adj", 1000)?) {
            let time = time_limit((problem.limits.time + more).as_secs_f64()).context("lang_time_adj")?;
            problem.language_limits.entry(language.into()).or_default().time = Some(time);
        }
        for key in ["lang_max_vm_size", "lang_max_rss_size"] {
            if let Some(size) = values_for(name, keys.list(key)).first() {
                let own = problem.language_limits.entry(language.into()).or_default();
                own.memory_mib = Some(mebibytes(size).context(key)?);
            }
        }
    }
    Ok(())
}

/// Gives the values for one language in a list of `LANGUAGE=VALUE`.
fn values_for<'a>(name: &str, entries: Vec<&'a str>) -> Vec<&'a str> {
    let pairs = entries.into_iter().filter_map(|entry| entry.split_once('='));
    pairs.filter(|(own, _)| is_called(own, name)).map(|(_, value)| value).collect()
}

fn is_called(written: &str, name: &str) -> bool {
    written.trim().trim_end_matches("-32") == name
}

/// A compiler defines only the macros in its flags. The problem's own flags take the place of the contest's.
pub fn compilers(keys: &Section, languages: &[Section]) -> Result<Compilers> {
    let own = keys.list("lang_compiler_env");
    if let Some(entry) = own.iter().find(|entry| !entry.contains("=EJUDGE_FLAGS=")) {
        bail!("olymp does not follow `{entry}` in lang_compiler_env");
    }
    let mut compilers = Compilers::plain();
    for (name, language, option) in [("gcc", "c", "-D"), ("g++", "cpp", "-D"), ("fpc", "pascal", "-d")] {
        let is_its = |section: &&Section| section.get("short_name").is_some_and(|own| is_called(own, name));
        let mut variables = languages.iter().find(is_its).map_or(Vec::new(), |its| its.list("compiler_env"));
        variables.extend(values_for("*", own.clone()));
        variables.extend(values_for(name, own.clone()));
        let flags = variables.into_iter().rev().find_map(|variable| variable.strip_prefix("EJUDGE_FLAGS="));
        for flag in flags.unwrap_or_default().split_whitespace() {
            if let Some(define) = flag.strip_prefix(option).filter(|define| !define.is_empty()) {
                compilers.defines.entry(language.into()).or_default().push(define.into());
            }
            compilers.delphi_mode |=
                name == "fpc" && (flag == "-Sd" || flag.eq_ignore_ascii_case("-Mdelphi"));
        }
    }
    Ok(compilers)
}
