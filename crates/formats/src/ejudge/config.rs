//! Reads the sections of `serve.cfg` and `problem.cfg`, and what a problem inherits.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use olymp_base::units::size_limit;

/// These are keys in their order. A key may repeat: the last one counts, unless it is a list.
#[derive(Clone, Default)]
pub struct Section(Vec<(String, String)>);

#[derive(Default)]
pub struct Config {
    pub global: Section,
    pub languages: Vec<Section>,
    problems: Vec<Section>,
}

impl Config {
    pub fn parse(text: &str) -> Result<Config> {
        let (mut config, mut section) = (Config::default(), "");
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if let Some(header) = line.strip_prefix('[') {
                section = header.split_once(']').with_context(|| format!("line {number} lacks a `]`"))?.0;
                match section {
                    "problem" => config.problems.push(Section::default()),
                    "language" => config.languages.push(Section::default()),
                    _ => {}
                }
                continue;
            }
            let keys = match (section, config.problems.last_mut(), config.languages.last_mut()) {
                _ if line.is_empty() || line.starts_with(['#', ';', '%']) => continue,
                ("", ..) => &mut config.global,
                ("problem", Some(own), _) | ("language", _, Some(own)) => own,
                _ => continue,
            };
            keys.0.push(setting(line).with_context(|| format!("line {number}"))?);
        }
        Ok(config)
    }

    /// Gives the problem that is kept in a folder of this name.
    pub fn problem_in(&self, folder: &str) -> Result<Option<Section>> {
        let is_there = |problem: &&Section| {
            let name =
                ["problem_dir", "internal_name", "short_name"].into_iter().find_map(|key| problem.get(key));
            let unnumbered = folder.rsplit_once('-').filter(|_| problem.is_on("variant_num"));
            let folder = unnumbered.map_or(folder, |(name, _)| name);
            !problem.is_on("abstract") && name.and_then(|name| name.rsplit('/').next()) == Some(folder)
        };
        self.problems.iter().find(is_there).map(|problem| self.with_inherited(problem)).transpose()
    }

    pub fn only_problem(&self) -> Result<Section> {
        match &self.problems[..] {
            [problem] => self.with_inherited(problem),
            _ => bail!("expected one [problem] section"),
        }
    }

    fn with_inherited(&self, problem: &Section) -> Result<Section> {
        let called = |name| {
            let mut parents = self.problems.iter().filter(|other| other.is_on("abstract"));
            let parent = parents.find(|parent| parent.get("short_name") == Some(name));
            parent.with_context(|| format!("super: there is no abstract problem `{name}`"))
        };
        let parent = problem.get("super").map(called).transpose()?.map_or(&[][..], |parent| &parent.0);
        let is_about_tests = |(key, _): &&(String, String)| key.ends_with("_pat") || key.ends_with("_sfx");
        let keys = self.global.0.iter().filter(is_about_tests).chain(parent).chain(&problem.0);
        Ok(Section(keys.map(|(key, value)| (key.clone(), problem.fill_in_names(value))).collect()))
    }
}

/// Reads `KEY = VALUE`, or a bare `KEY` for 1.
fn setting(line: &str) -> Result<(String, String)> {
    let (key, value) = line.split_once('=').map_or((line, "1"), |(key, value)| (key.trim(), value.trim()));
    let is_name = key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    ensure!(is_name && !key.is_empty(), "expected `KEY = VALUE`");
    if !value.starts_with(['"', '\'']) {
        return Ok((key.into(), value.split([' ', '\t', '#', ';']).next().unwrap_or_default().into()));
    }
    let value = shlex::Shlex::new(value).next().context("a quote is not closed")?;
    Ok((key.into(), value))
}

impl Section {
    /// An empty value is none.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.list(key).last().copied().filter(|value| !value.is_empty())
    }

    pub fn list(&self, key: &str) -> Vec<&str> {
        self.0.iter().filter(|(own, _)| own == key).map(|(_, value)| value.as_str()).collect()
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Gives a size in MiB. The values 0 and -1 mean that there is no limit.
    pub fn size(&self, key: &'static str) -> Result<Option<u64>> {
        self.get(key).filter(|size| !["0", "-1"].contains(size)).map(mebibytes).transpose().context(key)
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value != "0")
    }

    pub fn number<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>> {
        let parse = |value: &str| value.parse().map_err(|error| anyhow!("{key} = {value}: {error}"));
        self.get(key).map(parse).transpose()
    }

    /// Replaces `%Ps` and similar marks with this problem's names.
    fn fill_in_names(&self, value: &str) -> String {
        let mut value = value.to_owned();
        for (letter, key) in [('i', "id"), ('s', "short_name"), ('l', "long_name"), ('L', "internal_name")] {
            let name = self.get(key).unwrap_or_default();
            for (case, name) in [("", name.into()), ("l", name.to_lowercase()), ("u", name.to_uppercase())] {
                value = value.replace(&format!("%{case}P{letter}"), &name);
            }
        }
        value
    }
}

/// Reads bytes, or a number with `K`, `M` or `G`.
pub fn mebibytes(size: &str) -> Result<u64> {
    let size = size.trim().to_uppercase();
    let units = [("K", 1.0 / 1024.0), ("M", 1.0), ("G", 1024.0), ("", 1.0 / f64::from(1 << 20))];
    let mib = units.iter().find_map(|(unit, mib)| Some(size.strip_suffix(unit)?.parse::<f64>().ok()? * mib));
    size_limit(mib.with_context(|| format!("`{size}` is no size such as `256M`"))?.ceil())
}
