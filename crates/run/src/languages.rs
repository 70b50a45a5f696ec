//! All known languages: `languages.toml` with the user's changes, and which of them a file is written in.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::{self, files_under};
use olymp_base::text::did_you_mean;

use crate::config::Config;
use crate::fault::is_known_runtime;
use crate::language::{Language, MissingTool};

const BUILT_IN: &str = include_str!("languages.toml");

/// The user's own come first.
pub struct Languages(Vec<Language>);

impl Languages {
    pub fn load() -> Result<Languages> {
        let config = Config::load()?;
        Self::with(&config).with_context(|| config.file.display().to_string())
    }

    fn with(config: &Config) -> Result<Languages> {
        let (mut tables, changes) = (toml::from_str::<Config>(BUILT_IN)?.languages, &config.languages);
        for (name, change) in changes {
            tables.entry(name.clone()).or_default().extend(change.clone());
        }
        for (name, runtime) in changes.iter().filter_map(|(name, change)| Some((name, change.get("faults")?)))
        {
            ensure!(
                runtime.as_str().is_some_and(is_known_runtime),
                "languages.{name}: `faults` names no runtime"
            );
        }
        let read =
            |name: &String| Language::from_table(name, &tables).with_context(|| format!("languages.{name}"));
        let mut languages: Vec<Language> = tables.keys().map(read).collect::<Result<_>>()?;
        for index in 0..languages.len() {
            let family = languages
                .iter()
                .filter(|other| other.name == languages[index].family)
                .chain([&languages[index]]);
            languages[index].source_extensions =
                family.flat_map(|member| member.extensions.clone()).collect();
        }
        languages.sort_by_key(|language| {
            !changes.get(&language.name).is_some_and(|change| change.contains_key("extensions"))
        });
        Ok(Languages(languages))
    }

    pub(crate) fn all(&self) -> &[Language] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Result<&Language> {
        let wanted = name.to_lowercase();
        let by_name = self.0.iter().find(|language| language.name.to_lowercase() == wanted);
        by_name.or_else(|| self.by_extension(&wanted)).with_context(|| {
            let names: Vec<&str> = self.0.iter().map(|language| language.name.as_str()).collect();
            format!(
                "no language `{name}`{} There are: {}",
                did_you_mean(name, names.iter().copied()).unwrap_or(".".into()),
                names.join(", ")
            )
        })
    }

    /// The named language, or else that of the file or folder; `None` for a ready executable.
    pub fn choose(&self, path: &Path, named: Option<&str>) -> Result<Option<&Language>> {
        let Some(name) = named else { return self.detect(path) };
        self.named(name)
            .map(Some)
            .map_err(|_| MissingTool(format!("the language {name} is not in olymp's table")).into())
    }

    /// The extension is tried as it is written, so that `.C` is C++, and then in lower case.
    pub fn of_file(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension()?.to_str()?;
        self.by_extension(extension).or_else(|| self.by_extension(&extension.to_lowercase()))
    }

    /// Whether the file is a source at which a program may start.
    pub fn is_program(&self, path: &Path) -> bool {
        self.of_file(path).is_some_and(|language| !language.is_part_of_project(path))
    }

    /// The language of a file or of a folder's sources; `None` for a ready executable.
    fn detect(&self, path: &Path) -> Result<Option<&Language>> {
        let metadata = fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
        if metadata.is_dir() {
            let all: Vec<&Language> =
                files_under(path)?.iter().filter_map(|file| self.of_file(file)).collect();
            let most = all.iter().max_by_key(|one| all.iter().filter(|other| other.name == one.name).count());
            return most.copied().map(Some).ok_or_else(|| {
                MissingTool(format!("{} holds no source in a known language", path.display())).into()
            });
        }
        ensure!(metadata.is_file(), "{} is not a file", path.display());
        if let Some(language) = self.of_file(path) {
            return Ok(Some(language));
        }
        match files::read_start(path, 2)[..] {
            _ if files::is_unix_binary(path) => Ok(None),
            // A script, unless its extension names a language that the table lacks.
            [b'#', b'!', ..] if path.extension().is_none_or(|extension| extension == "sh") => Ok(None),
            [b'M', b'Z', ..] => bail!("{} is a Windows program; give its source", path.display()),
            _ => Err(MissingTool(format!(
                "the language of {} is not known; name it with --language",
                path.display()
            ))
            .into()),
        }
    }

    fn by_extension(&self, extension: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.extensions.iter().any(|known| known == extension))
    }

    /// Whether the built-in table takes this file for a source.
    pub fn is_source(path: &Path) -> bool {
        static KNOWN: LazyLock<Result<Languages>> = LazyLock::new(|| Languages::with(&Config::default()));
        KNOWN.as_ref().is_ok_and(|languages| languages.of_file(path).is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(config: &str) -> Result<Languages> {
        Languages::with(&toml::from_str(config)?)
    }

    #[test]
    fn a_config_changes_and_extends_the_table() {
        let config = "[languages.python]\ntime_factor = 3\n[languages.old]\nlike = 'cpp'\nextensions = ['.cc']\nflags = []";
        let languages = read(config).unwrap();
        let of = |file: &str| languages.of_file(Path::new(file)).map(|language| language.name.as_str());
        assert_eq!(
            [of("a.cc"), of("a.CPP"), of("a.C"), of("a.c"), of("a.txt")],
            [Some("old"), Some("cpp"), Some("cpp"), Some("c"), None]
        );
        assert_eq!(languages.named("Python").unwrap().time_factor, Some(3.0));
        assert_eq!(languages.named("old").unwrap().compile, languages.named("c++").unwrap().compile);
    }

    #[test]
    fn a_bad_config_names_the_cause() {
        for (config, cause) in [
            ("[languages.cpp]\nflag = []", "languages.cpp: unknown field `flag`"),
            ("[languages.cpp]\ntime_factor = -1", "from 0.01 to 100"),
            ("[languages.new]\nextensions = ['n']", "`run` is missing"),
            ("[languages.a]\nlike = 'a'", "circle"),
            ("[language", "line 1"),
        ] {
            let message = format!("{:#}", read(config).err().unwrap());
            assert!(message.contains(cause), "{message}");
        }
    }
}
