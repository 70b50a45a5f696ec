//! Reads the `data` folder as a tree of groups.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::{entries, files_under, name_of, read_text};
use olymp_problem::{
    Aggregate, Answer, Content, Grader, Group, Input, InputRules, Node, Scale, Source, Stop, Test, TestData,
    VerdictRule,
};

use super::metadata::Metadata;
use super::settings::{FILE_NAMES, KEYS, Settings, finite};
use super::validators::{Validators, flags_for};
use crate::listed::MAX_TESTS;
use crate::yaml::{self, Value};

const MAX_DEPTH: usize = 16;
const MAX_WARNINGS: usize = 10;
const KNOWN_FOLDERS: [&str; 5] = ["sample", "secret", "invalid_", "valid_", "testing_tool_"];

#[derive(Default)]
pub struct Data {
    pub tests: Vec<TestData>,
    pub warnings: Vec<String>,
}

struct Reader<'a> {
    metadata: &'a Metadata,
    validators: &'a Validators,
    data: Data,
    /// This finds the index of a test's data by its contents, so that a linked test runs once.
    indices: HashMap<String, usize>,
}

/// This is a test whose points are not known yet.
struct Found {
    name: String,
    input: PathBuf,
    settings: Settings,
}

pub fn read(root: &Path, metadata: &Metadata, validators: &Validators) -> Result<(Group, Data)> {
    let folder = root.join("data");
    ensure!(folder.is_dir(), "{} has no `data` folder, so no tests", root.display());
    let mut reader = Reader { metadata, validators, data: Data::default(), indices: HashMap::new() };
    // A draft package may still grade the legacy way.
    let mut is_legacy = metadata.is_legacy;
    for file in files_under(&folder)? {
        let top =
            file.strip_prefix(&folder)?.iter().next().unwrap_or_default().to_string_lossy().into_owned();
        let is_for_test = file.extension() == Some("yaml".as_ref()) && file.with_extension("in").is_file();
        if FILE_NAMES.iter().any(|name| file.ends_with(name)) || (is_for_test && !metadata.is_legacy) {
            let own = Settings::default().under(Some(&file), &metadata.constants)?;
            is_legacy |= own.has_legacy_grading();
            reader.data.warnings.extend(KEYS.check(&own.0.into(), &file)?);
        } else if !metadata.is_legacy && !has_legal_name(file.strip_prefix(&folder)?) {
            reader.data.warnings.push(format!(
                "{} is skipped: the format allows only a-z, A-Z, 0-9, _, . and - in a name",
                file.display()
            ));
        } else if file.extension() == Some("in".as_ref())
            && !KNOWN_FOLDERS.iter().any(|known| top.starts_with(known))
        {
            reader
                .data
                .warnings
                .push(format!("{} is outside `sample` and `secret`, and is not judged", file.display()));
        }
    }
    reader.data.warnings.truncate(MAX_WARNINGS);
    let mut tree = if is_legacy {
        reader.legacy_group(&folder, "", &Settings(metadata.grading.clone()))?
    } else {
        reader.root(&folder)?
    };
    if metadata.is_lower_better {
        tree.max_score = None;
    }
    if !tree.tests().iter().any(|test| test.name.starts_with("secret/")) {
        let secret = folder.join("secret");
        let warning =
            format!("{} has no tests, so only samples are judged; generate them first", secret.display());
        reader.data.warnings.push(warning);
    }
    Ok((tree, reader.data))
}

impl Reader<'_> {
    fn settings(&self, folder: &Path, parent: &Settings) -> Result<Settings> {
        parent.under(settings_file(folder).as_deref(), &self.metadata.constants)
    }

    fn legacy_group(&mut self, folder: &Path, name: &str, parent: &Settings) -> Result<Group> {
        let settings = self.settings(folder, parent)?;
        let place = || settings_file(folder).unwrap_or(folder.into()).display().to_string();
        let (mut group, ignores_sample) = settings.legacy_group().with_context(place)?;
        let worth = settings.number("accept_score", 1.0).with_context(place)?;
        let consolation = settings.number("reject_score", 0.0).with_context(place)?;
        if settings.get("grading") == "custom" {
            let source = self
                .validators
                .grader
                .clone()
                .context("a custom grader is asked for, and there is none")
                .with_context(place)?;
            group.grader = Some(Grader { source, arguments: settings.words("grader_flags") });
        }
        let scale = match self.metadata {
            Metadata { validator_scores: true, .. } => Scale::Absolute { most: None, is_required: true },
            Metadata { is_legacy: false, is_scored: true, .. } => {
                Scale::Absolute { most: None, is_required: false }
            }
            _ => Scale::Forbidden,
        };
        for (child, path) in children(self.metadata, folder, name)? {
            if path.is_dir() {
                let inner = Group {
                    is_ignored: ignores_sample && child == "sample",
                    ..self.legacy_group(&path, &child, &settings)?
                };
                if let Some(test) = wrapped_test(&inner) {
                    group.children.push(Node::Test(test));
                } else if !inner.children.is_empty() {
                    group.children.push(Node::Group(inner));
                }
            } else {
                let found = self.found(child, path, &settings)?;
                group.children.push(Node::Test(Test { worth, consolation, ..self.test(found, scale)? }));
            }
        }
        Ok(Group { name: name.into(), is_extra: name == "sample", ..group })
    }

    /// Reads the tree of groups by the rules of 2025-09.
    fn root(&mut self, folder: &Path) -> Result<Group> {
        let (settings, mut groups) = (self.settings(folder, &Settings::default())?, Vec::new());
        for (name, path) in children(self.metadata, folder, "")? {
            groups.push(self.group(&path, &name, &settings)?);
        }
        let max_score =
            groups.iter().find(|group| group.name == "secret").and_then(|secret| secret.max_score);
        let has_samples = groups.iter().any(|group| group.name == "sample" && !group.children.is_empty());
        groups.retain(|group| !group.children.is_empty());
        let stop = if self.metadata.is_scored { Stop::Never } else { Stop::AtFailure };
        let mut root = Group { max_score, stop, ..Group::of_groups(groups) };
        if !has_samples {
            remove_need(&mut root, "sample");
        }
        Ok(root)
    }

    fn group(&mut self, folder: &Path, name: &str, parent: &Settings) -> Result<Group> {
        let (settings, is_scored) =
            (self.settings(folder, parent)?, self.metadata.is_scored && name != "sample");
        let place = || settings_file(folder).unwrap_or(folder.into()).display().to_string();
        let max_score = match settings.scoring("max_score", "score") {
            Value::Null => (name == "secret").then_some(100.0),
            written if written == "unbounded" => None,
            written => Some(finite(written).context("max_score").with_context(place)?),
        };
        let (mut groups, mut tests) = (Vec::new(), Vec::new());
        for (child, path) in children(self.metadata, folder, name)? {
            if name == "secret" && settings_file(&path).is_some() {
                groups.push(self.group(&path, &child, &settings)?);
            } else {
                self.collect(child, path, &settings, &mut tests)?;
            }
        }
        ensure!(
            !is_scored || groups.is_empty() || tests.is_empty(),
            "{}: a scored `secret` holds groups or tests, not both",
            folder.display()
        );
        let aggregation = yaml::words(settings.scoring("score_aggregation", "aggregation")).concat();
        let usual = if name == "secret" { "sum" } else { "pass-fail" };
        let (aggregate, worth) = match (if aggregation.is_empty() { usual } else { &aggregation }, max_score)
        {
            _ if !is_scored => (Aggregate::AllOrNothing(0.0), Some(0.0)),
            ("pass-fail", Some(most)) => (Aggregate::AllOrNothing(most), Some(0.0)),
            ("pass-fail", None) => bail!("{}: a pass-fail group needs a max_score", place()),
            ("sum", most) => (Aggregate::Sum, most.map(|most| most / tests.len().max(1) as f64)),
            ("min", most) => (Aggregate::Min, most),
            (other, _) => {
                bail!("{}: score_aggregation: found `{other}`, expected pass-fail, sum or min", place())
            }
        };
        let scale = match (aggregate, worth) {
            _ if self.metadata.is_scored && !is_scored => Scale::Ignored,
            (Aggregate::AllOrNothing(_), _) => Scale::Forbidden,
            (_, most) => Scale::Absolute { most, is_required: most.is_none() },
        };
        let mut children: Vec<Node> = Vec::new();
        for found in tests {
            children.push(Node::Test(Test { worth: worth.unwrap_or(0.0), ..self.test(found, scale)? }));
        }
        children.extend(groups.into_iter().filter(|group| !group.children.is_empty()).map(Node::Group));
        Ok(Group {
            name: name.into(),
            children,
            needs: yaml::words(settings.scoring("require_pass", "require_pass")),
            stop: match aggregate {
                Aggregate::Sum => Stop::Never,
                Aggregate::Min => Stop::AtZero,
                _ => Stop::AtFailure,
            },
            is_extra: name == "sample",
            aggregate,
            max_score: if is_scored { max_score } else { Some(0.0) },
            ..Group::default()
        })
    }

    /// Adds a test, or all the tests in a folder that is no group.
    fn collect(
        &self,
        name: String,
        path: PathBuf,
        settings: &Settings,
        tests: &mut Vec<Found>,
    ) -> Result<()> {
        ensure!(tests.len() < MAX_TESTS, "{} is among over {MAX_TESTS} tests", path.display());
        if !path.is_dir() {
            tests.push(self.found(name, path, settings)?);
            return Ok(());
        }
        let settings = self.settings(&path, settings)?;
        for (name, path) in children(self.metadata, &path, &name)? {
            self.collect(name, path, &settings, tests)?;
        }
        Ok(())
    }

    fn found(&self, name: String, input: PathBuf, settings: &Settings) -> Result<Found> {
        Ok(Found { name, settings: test_settings(self.metadata, &input, settings)?, input })
    }

    fn test(&mut self, Found { name, input, settings }: Found, scale: Scale) -> Result<Test> {
        ensure!(self.indices.len() < MAX_TESTS, "{} is among over {MAX_TESTS} tests", input.display());
        let own = self.test_data(&input, &settings, scale)?;
        let validator_arguments = |source: &Source| {
            [flags_for(source, settings.get("input_validator_args")), own.arguments.clone()].concat()
        };
        let arguments =
            self.validators.input.iter().map(|validator| validator_arguments(&validator.source)).collect();
        let rules = Arc::new(InputRules { arguments, files: own.files.clone(), ..InputRules::default() });
        let data = *self.indices.entry(format!("{own:?}")).or_insert_with(|| {
            self.data.tests.push(own);
            self.data.tests.len() - 1
        });
        let written =
            ["hint", "description"].into_iter().find_map(|key| settings.get(key).as_str().map(String::from));
        let beside = |extension| read_text(&input.with_extension(extension)).ok().flatten();
        let purpose =
            written.or_else(|| beside("hint")).or_else(|| beside("desc")).map(|text| text.trim().into());
        Ok(Test {
            is_sample: name.starts_with("sample/"),
            name,
            data,
            purpose,
            rules,
            takes_partial: true,
            ..Test::default()
        })
    }

    fn test_data(&self, input: &Path, settings: &Settings, scale: Scale) -> Result<TestData> {
        let answer = input.with_extension("ans").canonicalize().ok();
        ensure!(
            answer.is_some() || self.metadata.is_interactive,
            "{} has no .ans file beside it",
            input.display()
        );
        let checking = self.validators.checking(&self.metadata.validator_flags, settings);
        let checking = checking.with_context(|| format!("the validator's flags for {}", input.display()))?;
        let folder = input.with_extension("files");
        let named = |file: PathBuf| Ok((file.strip_prefix(&folder)?.into(), file));
        Ok(TestData {
            input: Input::Stored(Content::File(input.canonicalize()?)),
            answer: answer.map_or(Answer::Absent, |answer| Answer::Stored(Content::File(answer))),
            arguments: settings.words("args"),
            files: files_under(&folder)?.into_iter().map(named).collect::<Result<_>>()?,
            scale,
            ..checking
        })
    }
}

/// A package for DOMjudge may put each test of a subtask into a group of the same name. Such a group has its
/// test's result, and is no subtask.
fn wrapped_test(group: &Group) -> Option<Test> {
    let [Node::Test(test)] = &group.children[..] else { return None };
    let is_in_subtask = group.name.matches('/').count() > 1;
    let has_same_name = name_of(test.name.as_ref()) == name_of(group.name.as_ref());
    let has_same_result = group.grader.is_none() && group.verdict_rule != VerdictRule::AlwaysAccept;
    (is_in_subtask && has_same_name && has_same_result)
        .then(|| Test { name: group.name.clone(), ..test.clone() })
}

/// Gives the folder's settings with the changes of a test's own file.
pub fn test_settings(metadata: &Metadata, input: &Path, folder: &Settings) -> Result<Settings> {
    let own = input.with_extension("yaml");
    let has_own = !metadata.is_legacy && !FILE_NAMES.iter().any(|name| own.ends_with(name));
    folder.under(has_own.then_some(&own), &metadata.constants)
}

pub fn settings_file(folder: &Path) -> Option<PathBuf> {
    FILE_NAMES.iter().map(|name| folder.join(name)).find(|file| file.is_file())
}

/// Gives a group's inputs and folders with their names, in the order of their file names.
fn children(metadata: &Metadata, folder: &Path, name: &str) -> Result<Vec<(String, PathBuf)>> {
    ensure!(name.matches('/').count() < MAX_DEPTH, "{} is over {MAX_DEPTH} folders deep", folder.display());
    let mut found = Vec::new();
    for path in entries(folder)? {
        let file = name_of(&path);
        let child = match file.rsplit_once('.') {
            _ if !metadata.is_legacy && !has_legal_name(file.as_ref()) => None,
            _ if name.is_empty() => {
                (path.is_dir() && (file == "sample" || file == "secret")).then(|| file.clone())
            }
            Some((_, "files")) if path.with_extension("in").is_file() => None,
            _ if path.is_dir() => Some(format!("{name}/{file}")),
            Some((stem, "in")) => Some(format!("{name}/{stem}")),
            Some((_, "ans")) if !has_input_beside(&path) => {
                bail!("{} has no .in file beside it", path.display())
            }
            _ => None,
        };
        found.extend(child.map(|child| (child, path)));
    }
    Ok(found)
}

fn has_input_beside(answer: &Path) -> bool {
    ["in", "interaction", "in.statement"].iter().any(|extension| answer.with_extension(extension).exists())
}

/// From 2025-09 on, a file with any other name counts as absent.
pub fn has_legal_name(path: &Path) -> bool {
    let is_legal = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
    path.iter()
        .map(|part| part.as_encoded_bytes())
        .all(|part| !part.starts_with(b"-") && part.iter().all(is_legal))
}

fn remove_need(group: &mut Group, need: &str) {
    group.needs.retain(|name| name != need);
    for child in &mut group.children {
        if let Node::Group(inner) = child {
            remove_need(inner, need);
        }
    }
}
