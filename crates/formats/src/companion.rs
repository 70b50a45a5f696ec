//! Turns a problem that Competitive Companion has sent into a problem folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use olymp_base::files;
use olymp_base::text::one_line;
use olymp_base::units::{parse_file_name, seconds, size_limit, time_limit};
use serde::Deserialize;
use toml::Table;

use crate::toml_file;

const LONGEST_FOLDER_NAME: usize = 40;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// The time is in milliseconds, and the memory in megabytes.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    pub tests: Vec<Sample>,
    input: Option<Channel>,
    output: Option<Channel>,
}

#[derive(Default, Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

#[derive(Deserialize)]
struct Channel {
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "fileName")]
    file_name: Option<String>,
}

impl Task {
    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// Gives the files of its folder, each by its name there. What had to be left out goes to `warnings`.
    pub fn files(&self, warnings: &mut Vec<String>) -> Vec<(PathBuf, Vec<u8>)> {
        let mut files = vec![("problem.toml".into(), self.settings(warnings).to_string().into_bytes())];
        for (Sample { input, output }, number) in self.tests.iter().zip(1..) {
            files.push((format!("samples/{number}.in").into(), input.clone().into()));
            if let Some(output) = output {
                files.push((format!("samples/{number}.ans").into(), output.clone().into()));
            }
        }
        files
    }

    /// Gives the folder in `parent` that it got when it was sent before, or else a new one.
    pub fn folder_in(&self, parent: &Path) -> PathBuf {
        let name = self.folder_name();
        let (mut folder, mut number) = (parent.join(&name), 1);
        while folder.symlink_metadata().is_ok_and(|found| !found.is_dir() || !self.is_stored_in(&folder)) {
            number += 1;
            folder = parent.join(format!("{name}-{number}"));
        }
        folder
    }

    /// The name has only letters, digits and dashes, so it cannot lead to another folder.
    fn folder_name(&self) -> String {
        let name = self.name.to_lowercase().replace('\'', "");
        let words: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name: String = words.join("-").chars().take(LONGEST_FOLDER_NAME).collect();
        if name.is_empty() { "problem".into() } else { name.trim_end_matches('-').into() }
    }

    fn is_stored_in(&self, folder: &Path) -> bool {
        let Ok(Some(text)) = files::read_text(&folder.join("problem.toml")) else { return false };
        let Ok(stored) = toml_file::parse(&text).and_then(|file| file.to::<Table>()) else { return false };
        let own = self.settings(&mut Vec::new());
        ["name", "url"].iter().all(|&key| stored.get(key) == own.get(key))
    }

    fn settings(&self, warnings: &mut Vec<String>) -> Table {
        let time = self.time_limit.and_then(|ms| time_limit(ms / 1e3).ok());
        let memory = self.memory_limit.and_then(|mib| size_limit(mib).ok());
        let (input_file, output_file) = self.named_files().unwrap_or_else(|why| {
            warnings.push(format!("{}: {why}, so the standard streams are used", one_line(&self.name)));
            (None, None)
        });
        let texts = [
            ("name", Some(self.name.trim().to_owned())),
            ("source", self.group.clone()),
            ("url", self.url.clone()),
            ("time_limit", time.map(|time: Duration| format!("{}s", seconds(time)))),
            ("memory_limit", memory.map(|mib| format!("{mib}MB"))),
            ("input_file", input_file),
            ("output_file", output_file),
        ];
        let mut settings = Table::from_iter([("format".into(), 1.into())]);
        for (key, text) in texts {
            if let Some(text) = text.filter(|text| !text.is_empty()) {
                settings.insert(key.into(), text.into());
            }
        }
        if self.is_interactive() {
            settings.insert("kind".into(), "interactive".into());
        }
        settings
    }

    fn named_files(&self) -> Result<(Option<String>, Option<String>), String> {
        let name = |channel: &Option<Channel>| match channel {
            Some(Channel { kind, file_name: Some(name) }) if kind == "file" => parse_file_name(name)
                .map(Some)
                .map_err(|_| format!("`{}` is no plain name for a file", one_line(name))),
            Some(Channel { kind, .. }) if kind == "regex" => Err("its input is a file to download".into()),
            _ => Ok(None),
        };
        Ok((name(&self.input)?, name(&self.output)?))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn task(mut keys: Value) -> Task {
        keys["tests"] = json!([]);
        serde_json::from_value(keys).unwrap()
    }

    #[test]
    fn a_name_from_a_page_is_one_plain_folder() {
        for (name, folder) in [
            ("A. Сумма A/B", "a-сумма-a-b"),
            ("../../.ssh", "ssh"),
            ("/\0\x1b[2J", "2j"),
            ("B. Brain's Photos", "b-brains-photos"),
            ("..", "problem"),
            (&"я".repeat(999), &"я".repeat(40)),
        ] {
            assert_eq!(task(json!({"name": name})).folder_name(), folder);
        }
    }

    #[test]
    fn what_cannot_hold_is_left_out_of_the_settings() {
        let input = json!({"type": "file", "fileName": "../x"});
        let task = task(json!({"name": "a\"\n", "timeLimit": null, "memoryLimit": 0, "input": input}));
        let mut warnings = Vec::new();
        assert_eq!(task.settings(&mut warnings).keys().collect::<Vec<_>>(), ["format", "name"]);
        assert!(warnings[0].contains("`../x` is no plain name"));
    }
}
