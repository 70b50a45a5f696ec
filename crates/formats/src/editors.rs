//! Reads the tests that an editor keeps for one source: cph's and competitest's. A whole contest shares a folder there,
//! so only the source's name tells which tests are its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use md5::{Digest, Md5};
use olymp_base::files::{self, entries, folder_of, name_of};
use olymp_base::text::{decode, one_line};
use olymp_problem::{Answer, Checker, Content, Problem, Protocol, Source};
use serde::Deserialize;
use serde_json::Value;

use crate::companion::{Sample, Task};
use crate::comparators::{Stock, set_checker};
use crate::folder::{Listing, read_listing};
use crate::keys::{Keys, Others};
use crate::sorting::put_first;

const MAX_MIB: u64 = 256;

/// cph keeps all that Competitive Companion sent, and adds a few keys of its own.
const CPH_KEYS: Keys = Keys {
    followed: "name group url interactive timeLimit memoryLimit tests input output customCheckerPath",
    harmless: "srcPath local testType languages batch",
    harmless_if_off: "",
    others: Others::SkippedByJudge,
};

/// Gives the files in which an editor keeps the tests of `source`.
pub fn kept_for(source: &Path) -> Vec<PathBuf> {
    let packed = Some(source.with_extension("testcases")).filter(|file| file.is_file());
    let loose = entries(folder_of(source)).unwrap_or_default().into_iter();
    let loose = loose.filter(|file| loose_test(source, file).is_some());
    cph_files(source).into_iter().chain(packed).chain(loose).collect()
}

/// Makes a problem whose samples are all that `kept_for` finds.
pub fn read(source: &Path) -> Result<Problem> {
    let (mut warnings, mut task) = (Vec::new(), Task::default());
    let mut cph = None;
    if let [file, others @ ..] = &cph_files(source)[..] {
        let text = decode(&files::read_at_most(file, MAX_MIB)?).into_owned();
        task = serde_json::from_str(&text).with_context(|| file.display().to_string())?;
        let settings: Value = serde_json::from_str(&text)?;
        warnings.extend(CPH_KEYS.check(&settings, file)?);
        cph = Some((file.clone(), settings));
        if !others.is_empty() {
            let (source, file) = (source.display(), file.display());
            warnings.push(format!("cph has several sets of tests for {source}; taking the newest, {file}"));
        }
    }
    task.tests.extend(competitest_samples(source)?);
    // Both editors store an empty text where the user gave no answer.
    for sample in &mut task.tests {
        sample.output.take_if(|output| output.trim().is_empty());
    }
    let mut listing = Listing { root: source.into(), files: BTreeMap::new() };
    for (name, bytes) in task.files(&mut warnings) {
        listing.files.insert(name.display().to_string(), Content::Memory { name, bytes: bytes.into() });
    }
    let is_brute_force = |file: &PathBuf| file.file_stem().is_some_and(|stem| stem == "brute");
    for file in entries(folder_of(source))?.into_iter().filter(is_brute_force) {
        listing.files.insert(name_of(&file), Content::File(file));
    }
    let mut problem = read_listing(&listing, &[])?;
    // The brute force may belong to another source. `stress` checks it on the samples, but `judge` would not.
    for data in problem.data.iter_mut().filter(|data| matches!(data.answer, Answer::FromReference)) {
        data.answer = Answer::Absent;
    }
    if let Some((file, settings)) = cph {
        problem.defines.push("CPH".into());
        if !task.is_interactive() {
            set_checker(&mut problem, &file, cph_checker(&settings, source));
        }
    }
    problem.warnings.extend(warnings);
    Ok(problem)
}

/// cph stores its checker's full path. If the folder has moved, the checker is looked for beside the source.
fn cph_checker(settings: &Value, source: &Path) -> Result<Checker> {
    let stored = settings["customCheckerPath"].as_str().unwrap_or_default().trim();
    if stored.is_empty() {
        return Stock::Cph.named("default").map(Checker::Tokens);
    }
    let name = stored.rsplit(['/', '\\']).next().unwrap_or(stored);
    let places = [stored, name].map(|place| folder_of(source).join(place));
    let path = places.into_iter().find(|path| path.is_file());
    let path = path.with_context(|| format!("there is no checker {}", one_line(stored)))?;
    Ok(Checker::Programs(vec![Source { language: Some("python".into()), ..Source::at(path) }], Protocol::Cph))
}

/// cph names a file by the source and a hash of its full path. If the folder has moved, none has the right hash, and
/// all are given, the newest first.
fn cph_files(source: &Path) -> Vec<PathBuf> {
    let prefix = format!("{}_", name_of(source));
    let hash_in = |file: &Path| {
        let name = name_of(file);
        let hash = name.trim_start_matches('.').strip_prefix(&prefix)?.strip_suffix(".prob")?;
        (hash.len() == 32).then(|| hash.to_owned())
    };
    let listed = fs::read_dir(folder_of(source).join(".cph")).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> =
        listed.map(|entry| entry.path()).filter(|file| hash_in(file).is_some()).collect();
    let modified = |file: &PathBuf| file.metadata().and_then(|file| file.modified()).ok();
    let newest = files.iter().map(modified).max().flatten();
    put_first(&mut files, |file| modified(file) == newest);
    let full_path = std::path::absolute(source).unwrap_or_default();
    let own_hash = format!("{:x}", Md5::digest(full_path.as_os_str().as_encoded_bytes()));
    match files.iter().find(|file| hash_in(file).as_ref() == Some(&own_hash)) {
        Some(own) => vec![own.clone()],
        None => files,
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Packed {
    input: String,
    output: Option<String>,
}

/// Lua writes a table whose numbers start at 1 as a list.
#[derive(Deserialize)]
#[serde(untagged)]
enum PackedTests {
    Numbered(BTreeMap<u64, Packed>),
    Listed(Vec<Option<Packed>>),
}

fn competitest_samples(source: &Path) -> Result<Vec<Sample>> {
    let mut loose: BTreeMap<u64, Sample> = BTreeMap::new();
    for file in entries(folder_of(source))? {
        let Some((number, half)) = loose_test(source, &file) else { continue };
        let text = decode(&files::read_at_most(&file, MAX_MIB)?).into_owned();
        let sample = loose.entry(number).or_default();
        match half {
            Half::Input => sample.input = text,
            Half::Output => sample.output = Some(text),
        }
    }
    let file = source.with_extension("testcases");
    if !loose.is_empty() || !file.is_file() {
        return Ok(loose.into_values().collect());
    }
    let packed = rmp_serde::from_slice(&files::read_at_most(&file, MAX_MIB)?).ok();
    let packed: Vec<Packed> =
        match packed.with_context(|| format!("{} is no file of competitest's", file.display()))? {
            PackedTests::Numbered(tests) => tests.into_values().collect(),
            PackedTests::Listed(tests) => tests.into_iter().flatten().collect(),
        };
    Ok(packed.into_iter().map(|Packed { input, output }| Sample { input, output }).collect())
}

enum Half {
    Input,
    Output,
}

/// Reads a name such as `STEM_input0.txt` or `STEM_output0.txt`.
fn loose_test(source: &Path, file: &Path) -> Option<(u64, Half)> {
    let name = name_of(file);
    let rest = name.strip_prefix(&*source.file_stem()?.to_string_lossy())?.strip_suffix(".txt")?;
    match rest.strip_prefix("_input") {
        Some(number) => Some((number.parse().ok()?, Half::Input)),
        None => Some((rest.strip_prefix("_output")?.parse().ok()?, Half::Output)),
    }
}
