//! Reads the folders of `data` that test the validators, such as `invalid_input`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use olymp_base::files::{files_under, name_of};
use olymp_problem::{
    Answer, Claim, Content, Input, InputRules, Ruling, Scale, SelfTest, TestData, Validator,
};

use super::data::{has_legal_name, settings_file, test_settings};
use super::metadata::Metadata;
use super::settings::Settings;
use super::validators::{Validators, flags_for};

#[derive(Clone, Copy, PartialEq)]
enum Folder {
    InvalidInput,
    InvalidAnswer,
    InvalidOutput,
    ValidOutput,
}

/// These are the names of 2025-09, and BAPCtools' `invalid_answer`. Drafts had each with a final `s`.
const FOLDERS: [(&str, Folder); 4] = [
    ("invalid_input", Folder::InvalidInput),
    ("invalid_answer", Folder::InvalidAnswer),
    ("invalid_output", Folder::InvalidOutput),
    ("valid_output", Folder::ValidOutput),
];
/// BAPCtools checks an answer more strictly than an output.
const STRICT_FLAGS: [&str; 2] = ["case_sensitive", "space_change_sensitive"];

pub fn read(root: &Path, metadata: &Metadata, validators: &Validators) -> Result<Vec<SelfTest>> {
    let (reader, data) = (Reader { metadata, validators }, root.join("data"));
    let mut found = Vec::new();
    for (name, folder) in FOLDERS {
        let files = [files_under(&data.join(name))?, files_under(&data.join(format!("{name}s")))?];
        for input in files.concat().iter().filter(|file| file.extension() == Some("in".as_ref())) {
            let path = input.strip_prefix(&data)?;
            let is_given_file = path.ancestors().any(|outer| outer.extension() == Some("files".as_ref()));
            if !is_given_file && (metadata.is_legacy || has_legal_name(path)) {
                found.extend(reader.parts(folder, &data, path).with_context(|| input.display().to_string())?);
            }
        }
    }
    Ok(found)
}

struct Reader<'a> {
    metadata: &'a Metadata,
    validators: &'a Validators,
}

impl Reader<'_> {
    /// `path` is the input's path within `data`.
    fn parts(&self, folder: Folder, data: &Path, path: &Path) -> Result<Vec<SelfTest>> {
        let (input, settings) = (data.join(path), self.settings(data, path)?);
        let name = path.with_extension("").iter().map(|part| name_of(part.as_ref())).collect::<Vec<_>>();
        let part = |extension: &str, claim| SelfTest {
            name: name.join("/"),
            file: Content::File(input.with_extension(extension)),
            is_raw: true,
            claim,
        };
        let arguments = |validators: &[Validator], key: &str, last: &[String]| -> Vec<Vec<String>> {
            let of = |one: &Validator| [&flags_for(&one.source, settings.get(key)), last].concat();
            validators.iter().map(of).collect()
        };
        let rules = Arc::new(InputRules {
            arguments: arguments(&self.validators.input, "input_validator_args", &settings.words("args")),
            ..InputRules::default()
        });
        let test = |flags: &[&str]| self.test_data(&input, &settings, flags);
        let rejected = &[Ruling::Wrong, Ruling::Malformed];
        // Old BAPCtools kept invalid answers among the outputs, with no `.out`.
        let is_answer = folder == Folder::InvalidAnswer
            || (path.starts_with("invalid_outputs") && !input.with_extension("out").exists());
        let tested = match folder {
            Folder::InvalidInput => return Ok(vec![part("in", Claim::IllegalInput(rules))]),
            _ if is_answer => {
                let arguments = arguments(&self.validators.answer, "answer_validator_args", &[]);
                part("ans", Claim::IllegalAnswer(test(&STRICT_FLAGS)?, arguments))
            }
            Folder::ValidOutput => part("out", Claim::Output(test(&[])?, &[Ruling::Accepted])),
            _ => part("out", Claim::Output(test(&[])?, rejected)),
        };
        Ok(vec![SelfTest { is_raw: false, ..part("in", Claim::LegalInput(rules)) }, tested])
    }

    fn settings(&self, data: &Path, path: &Path) -> Result<Settings> {
        let folders: Vec<&Path> = path.ancestors().skip(1).collect();
        let mut inherited = Settings::default();
        for folder in folders.iter().rev() {
            inherited =
                inherited.under(settings_file(&data.join(folder)).as_deref(), &self.metadata.constants)?;
        }
        test_settings(self.metadata, &data.join(path), &inherited)
    }

    fn test_data(&self, input: &Path, settings: &Settings, more_flags: &[&str]) -> Result<TestData> {
        let mut flags: Vec<String> = more_flags.iter().map(|&flag| flag.into()).collect();
        flags.extend_from_slice(&self.metadata.validator_flags);
        Ok(TestData {
            input: Input::Stored(Content::File(input.into())),
            answer: Answer::Stored(Content::File(input.with_extension("ans"))),

            scale: Scale::Absolute { most: None, is_required: false },
            ..self.validators.checking(&flags, settings)?
        })
    }
}
