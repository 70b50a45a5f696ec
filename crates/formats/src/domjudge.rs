//! Reads DOMjudge's own files: `domjudge-problem.ini` and `.timelimit`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use olymp_base::files::read_text;
use olymp_base::units::time_limit;

use crate::keys::{Keys, Others};

/// DOMjudge's importer skips any other key.
const KEYS: Keys = Keys {
    followed: "timelimit special_run special_compare",
    harmless: "name short-name probid externalid points color allow_submit allow_judge",
    harmless_if_off: "",
    others: Others::SkippedByJudge,
};

pub struct Settings {
    /// The folder has a `domjudge-problem.ini`.
    pub has_ini: bool,
    pub warnings: Vec<String>,
    pub time_limit: Option<Duration>,
    /// Says that the problem is judged by a program which only a server has.
    pub server_program: Option<String>,
}

impl Settings {
    pub fn read(root: &Path) -> Result<Settings> {
        let (ini_path, plain_path) = (root.join("domjudge-problem.ini"), root.join(".timelimit"));
        let has_ini = ini_path.is_file();
        let ini = read_text(&ini_path)?.unwrap_or_default();
        let mut pairs = Vec::new();
        for line in ini.lines().filter(|line| !line.trim().starts_with([';', '#'])) {
            if let Some((key, value)) = line.split_once('=') {
                pairs.push((key.trim(), value.trim().trim_matches(['"', '\''])));
            }
        }
        let warnings = KEYS.check_pairs(pairs.clone(), &ini_path)?;
        let setting = |wanted: &str| {
            let (_, value) = pairs.iter().find(|(key, _)| *key == wanted)?;
            (!value.is_empty()).then(|| value.to_string())
        };
        let server_program =
            ["special_run", "special_compare"].into_iter().find(|key| setting(key).is_some()).map(|key| {
                format!(
                    "{}: {key} names a program of a DOMjudge server, which is not supported",
                    ini_path.display()
                )
            });
        let (path, written) = match setting("timelimit") {
            Some(written) => (ini_path, Some(written)),
            None => (plain_path.clone(), read_text(&plain_path)?),
        };
        let parse = |text: String| {
            time_limit(
                text.trim().parse().with_context(|| format!("`{}` is no number of seconds", text.trim()))?,
            )
        };
        let time_limit = written.map(parse).transpose().with_context(|| path.display().to_string())?;
        Ok(Settings { has_ini, time_limit, server_program, warnings })
    }
}
