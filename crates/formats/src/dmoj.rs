//! Reads a DMOJ problem whose `init.yml` lists its tests. The site holds the limits, so there are none.

mod programs;

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files;
use olymp_base::units::size_limit;
use olymp_problem::{Addition, Content, Group, Kind, Problem, Protocol, Scale, Test};
use serde::Deserialize;
use zip::ZipArchive;

use crate::comparators::set_checker;
use crate::folder::Listing;
use crate::keys::{Keys, Others};
use crate::listed::{self, Listed, Stated};
use crate::subtasks::{Scoring, total};
use crate::yaml::{self, Map, Value};

/// The tests of the problem's own zip are kept in memory.
const MAX_ZIPPED_MIB: u64 = 1024;
const OUTPUT_BYTES: f64 = (24 << 20) as f64;

/// The keys of a checker and of an interactor are checked against their own lists.
const KEYS: Keys = Keys {
    followed: "archive in out points binary_data output_limit_length unbuffered interactive checker/name|args \
        signature_grader/entry|header|allow_main test_cases|pretest_test_cases/in|out|points|dependencies \
        test_cases|pretest_test_cases/batched/in|out|points",
    harmless: "output_prefix_length wall_time_factor short_circuit hints time_limit memory_limit \
        test_cases|pretest_test_cases/output_prefix_length|wall_time_factor \
        test_cases|pretest_test_cases/batched/output_prefix_length|wall_time_factor",
    harmless_if_off: "custom_judge generator symlinks",
    others: Others::Refused,
};

/// This is the whole file, a batch or a test. Each inherits the keys of those around it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Node {
    r#in: Option<String>,
    out: Option<String>,
    points: Option<f64>,
    batched: Option<Vec<Node>>,
    dependencies: Vec<usize>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

struct Package {
    listing: Listing,
    zip: Option<ZipArchive<std::fs::File>>,
    zipped_bytes: u64,
    /// The tests are not text, so nothing is added to them.
    is_binary: bool,
    listed: Listed,
}

pub fn read(root: &Path) -> Result<Problem> {
    let file = root.join("init.yml");
    let (init, _) = yaml::read_settings(&file, &KEYS)?;
    problem(&init, Listing::of_folder(root)?, &file).with_context(|| file.display().to_string())
}

fn problem(init: &Node, listing: Listing, file: &Path) -> Result<Problem> {
    let open = |name| anyhow::Ok(ZipArchive::new(files::open(listing.named(name)?.path())?)?);
    let zip = init.get("archive").as_str().map(open).transpose().context("archive")?;
    let is_binary = init.get("binary_data") == true;
    let mut package =
        Package { listing, zip, zipped_bytes: 0, is_binary, listed: Listed::new(Stated::default()) };
    let groups = package.groups(init)?;
    let additions = package.signature_grader(init.get("signature_grader")).context("signature_grader")?;
    let Package { listing, listed, .. } = package;
    let mut problem =
        Problem { needs_addition: !additions.is_empty(), additions, ..listed.into_problem(total(groups))? };
    if problem.needs_addition {
        problem.defines.push("SIGNATURE_GRADER".into());
    }
    problem.compilers = listed::online_judge_in_c();
    let output_bytes = init.get("output_limit_length").as_f64().unwrap_or(OUTPUT_BYTES);
    problem.limits.output_mib =
        size_limit((output_bytes / f64::from(1 << 20)).ceil()).context("output_limit_length")?;
    for test in problem.root.tests() {
        problem.data[test.data].scale = Scale::Absolute { most: Some(test.worth), is_required: false };
    }
    // With a signature grader, DMOJ starts no interactor.
    if init.get("interactive").is_null() || problem.needs_addition {
        set_checker(&mut problem, file, programs::checker(init.get("checker"), &listing));
    } else {
        let interactor = programs::interactor(init.get("interactive"), &listing).context("interactive")?;
        problem.kind = Kind::Interactive { interactor, protocol: Protocol::Testlib };
        if init.get("unbuffered") == true {
            programs::unbuffer_solutions(&mut problem);
        }
    }
    // DMOJ changes the line ends of text even for a checker that compares bytes.
    problem.has_raw_tests = is_binary;
    Ok(problem)
}

impl Node {
    fn get(&self, key: &str) -> &Value {
        self.others.get(key).unwrap_or(&Value::Null)
    }
}

impl Package {
    /// Makes a group for each batch, and for each run of tests between batches.
    fn groups(&mut self, init: &Node) -> Result<Vec<Group>> {
        let list = |key: &'static str| match init.get(key) {
            Value::Null if key != "test_cases" => Ok(Vec::new()),
            list @ Value::Array(_) => Vec::<Node>::deserialize(list).context(key),
            _ => bail!("{key}: olymp reads only a list of tests, not patterns"),
        };
        let mut entries = list("pretest_test_cases")?;
        for pretest in &mut entries {
            pretest.points = Some(0.0);
            for case in pretest.batched.iter_mut().flatten() {
                case.points = None;
            }
        }
        entries.extend(list("test_cases")?);
        let points = |entry: &Node| entry.points.or(init.points).unwrap_or(1.0);
        let are_alike = |one: &Node, next: &Node| {
            one.batched.is_none() && next.batched.is_none() && (points(one) == 0.0) == (points(next) == 0.0)
        };
        let (mut groups, mut batches, mut needed_by_all) = (Vec::new(), Vec::<String>::new(), Vec::new());
        for (run, number) in entries.chunk_by(are_alike).zip(1..) {
            let (name, first, mut tests) = (format!("{number}"), &run[0], Vec::new());
            for (case, place) in first.batched.as_deref().unwrap_or(run).iter().zip(1..) {
                let nodes = if first.batched.is_some() { vec![case, first, init] } else { vec![case, init] };
                let worth = nodes.iter().find_map(|node| node.points).unwrap_or(1.0);
                tests.push(Test { worth: listed::points(worth)?, ..self.test(place, &nodes)? });
            }
            let mut group = match first.batched {
                Some(_) => batch(&name, tests),
                None => listed::sum_of_tests(&name, tests),
            };
            group.needs.clone_from(&needed_by_all);
            for &need in &first.dependencies {
                let batch = batches.get(need.wrapping_sub(1));
                group.needs.push(
                    batch.with_context(|| format!("dependencies: {need} is no earlier batch"))?.clone(),
                );
            }
            if first.batched.is_some() {
                batches.push(name.clone());
            }
            // A failure on a test without points ends the judging.
            if group.max_score == Some(0.0) {
                needed_by_all.push(name);
            }
            groups.push(group);
        }
        Ok(groups)
    }

    /// `nodes` are the test and those around it.
    fn test(&mut self, place: usize, nodes: &[&Node]) -> Result<Test> {
        let mut file = |name: Option<&String>| match name {
            None => Ok(listed::empty_file()),
            Some(name) if self.is_binary => self.file(name),
            Some(name) => with_last_line_end(self.file(name)?),
        };
        let input = file(nodes.iter().find_map(|node| node.r#in.as_ref()))?;
        let answer = file(nodes.iter().find_map(|node| node.out.as_ref()))?;
        Ok(self.listed.add(&place.to_string(), input, Some(answer), Stated::default()))
    }

    /// Looks for a file in the folder, and then in the zip.
    fn file(&mut self, name: &str) -> Result<Content> {
        let found = self.listing.named(name);
        let Some(zip) = self.zip.as_mut().filter(|zip| found.is_err() && zip.index_for_name(name).is_some())
        else {
            return found;
        };
        let (room, mut bytes) = ((MAX_ZIPPED_MIB << 20) - self.zipped_bytes, Vec::new());
        let entry = zip.by_name(name).with_context(|| name.to_owned())?;
        ensure!(
            entry.size() <= room,
            "its zip holds over {MAX_ZIPPED_MIB} MiB of tests; unpack it beside init.yml"
        );
        let size = entry.size();
        entry.take(size + 1).read_to_end(&mut bytes).with_context(|| name.to_owned())?;
        ensure!(bytes.len() as u64 == size, "{name}: its size is not the declared one");
        self.zipped_bytes += size;
        Ok(Content::Memory { name: name.into(), bytes: bytes.into() })
    }

    fn signature_grader(&mut self, setting: &Value) -> Result<Vec<Addition>> {
        if setting.is_null() {
            return Ok(Vec::new());
        }
        let mut file =
            |key: &str| self.file(setting[key].as_str().with_context(|| format!("it has no `{key}`"))?);
        Ok(programs::signature_grader(file("entry")?, file("header")?, setting))
    }
}

/// A batch gives the lowest points of its tests, each of which may have its own worth.
fn batch(name: &str, tests: Vec<Test>) -> Group {
    let points = tests.iter().map(|test| test.worth).fold(0.0, f64::max);
    listed::subtask_keeping_worths(name, tests, points, Scoring::Min)
}

/// DMOJ ends the last line of a text, if its file does not.
fn with_last_line_end(content: Content) -> Result<Content> {
    let last = match &content {
        Content::Memory { bytes, .. } => bytes.last().copied(),
        Content::File(path) => {
            let (mut file, mut last) = (files::open(path)?, [0]);
            file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last)).ok().map(|()| last[0])
        }
    };
    if matches!(last, None | Some(b'\n' | b'\r')) {
        return Ok(content);
    }
    let bytes = [&content.read()?[..], b"\n"].concat();
    Ok(Content::Memory { name: content.path().into(), bytes: bytes.into() })
}
