//! The user's config file: where it is, and its tables.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use olymp_base::files::folder_of;
use olymp_base::text::decode;
use serde::Deserialize;
use toml::Table;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(skip)]
    pub file: PathBuf,
    pub(crate) languages: BTreeMap<String, Table>,
    pub listen: Listen,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Listen {
    pub template: Option<PathBuf>,
    pub port: Option<u16>,
}

impl Config {
    pub fn load() -> Result<Config> {
        let usual = || Some(etcetera::choose_base_strategy().ok()?.config_dir().join("olymp/config.toml"));
        let named = env::var_os("OLYMP_CONFIG").filter(|path| !path.is_empty()).map(PathBuf::from);
        let Some(file) = named.or_else(|| usual().filter(|path| path.exists())) else {
            return Ok(Config::default());
        };
        let read = || anyhow::Ok(toml::from_str::<Config>(&decode(&fs::read(&file)?))?);
        let config = read().with_context(|| file.display().to_string())?;
        Ok(Config { file, ..config })
    }

    /// A path as it is written in the file: from the home folder after `~`, and else from the file's own.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        match (path.strip_prefix("~"), etcetera::home_dir()) {
            (Ok(rest), Ok(home)) => home.join(rest),
            _ => folder_of(&self.file).join(path),
        }
    }
}
