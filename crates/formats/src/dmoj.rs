//! Reads a DMOJ problem whose `init.yml` lists its tests. The site holds the limits, so there are none.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files;
use olymp_problem::{Addition, Checker, Content, Group, Kind, Problem, Protocol, Scale, Source, Test};
use serde::Deserialize;
use zip::ZipArchive;

use crate::comparators::{Stock, set_checker};
use crate::folder::Listing;
use crate::listed::{self, Listed};
use crate::subtasks::{Scoring, subtask, total};
use crate::yaml::{self, Map, Value};

/// The tests of the problem's own zip are held in memory.
const MAX_ZIPPED_MIB: u64 = 1024;
/// Keys that need DMOJ itself.
const REFUSED: [&str; 4] = ["custom_judge", "generator", "generator_args", "symlinks"];

/// The whole file, a batch or a test: each inherits the keys of those around it.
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
    listed: Listed,
}

pub fn read(root: &Path) -> Result<Problem> {
    let file = root.join("init.yml");
    problem(&yaml::read(&file)?, Listing::of_folder(root)?, &file).with_context(|| file.display().to_string())
}

fn problem(init: &Node, listing: Listing, file: &Path) -> Result<Problem> {
    init.refuse(&[])?;
    let open = |name| anyhow::Ok(ZipArchive::new(files::open(listing.named(name)?.path())?)?);
    let zip = init.get("archive").as_str().map(open).transpose().context("archive")?;
    let mut package = Package { listing, zip, zipped_bytes: 0, listed: Listed::new((None, None)) };
    let groups = package.groups(init)?;
    let additions = package.signature_grader(init.get("signature_grader")).context("signature_grader")?;
    let Package { listing, listed, .. } = package;
    let mut problem =
        Problem { needs_addition: !additions.is_empty(), additions, ..listed.into_problem(total(groups))? };
    problem.defines.extend(problem.needs_addition.then(|| "SIGNATURE_GRADER".into()));
    problem.has_raw_tests = init.get("binary_data") == true;
    for test in problem.root.tests() {
        problem.data[test.data].scale = Scale::Absolute { most: Some(test.worth), is_required: false };
    }
    if init.get("interactive").is_null() {
        set_checker(&mut problem, file, checker(init.get("checker"), &listing));
    } else {
        let interactor =
            testlib_program(init.get("interactive"), &["testlib"], &listing).context("interactive")?;
        problem.kind = Kind::Interactive { interactor, protocol: Protocol::Testlib };
    }
    Ok(problem)
}

impl Node {
    fn get(&self, key: &str) -> &Value {
        self.others.get(key).unwrap_or(&Value::Null)
    }

    fn refuse(&self, more: &[&str]) -> Result<()> {
        match REFUSED.iter().chain(more).find(|key| self.others.contains_key(**key)) {
            Some(key) => bail!("olymp does not follow `{key}` here"),
            None => Ok(()),
        }
    }
}

impl Package {
    /// A group for each batch, and for each run of tests between batches.
    fn groups(&mut self, init: &Node) -> Result<Vec<Group>> {
        let list = |key: &'static str| match init.get(key) {
            Value::Null if key != "test_cases" => Ok(Vec::new()),
            list @ Value::Array(_) => Vec::<Node>::deserialize(list).context(key),
            _ => bail!("{key}: olymp reads only a list of tests, not patterns"),
        };
        let mut entries = list("pretest_test_cases")?;
        entries.iter_mut().for_each(|pretest| pretest.points = Some(0.0));
        entries.extend(list("test_cases")?);
        let points = |entry: &Node| entry.points.or(init.points).unwrap_or(1.0);
        let are_alike = |one: &Node, next: &Node| {
            one.batched.is_none() && next.batched.is_none() && (points(one) == 0.0) == (points(next) == 0.0)
        };
        let (mut groups, mut batches, mut gates) = (Vec::new(), Vec::<String>::new(), Vec::new());
        for (run, number) in entries.chunk_by(are_alike).zip(1..) {
            let (name, first, mut tests) = (format!("{number}"), &run[0], Vec::new());
            for (case, place) in first.batched.as_deref().unwrap_or(run).iter().zip(1..) {
                let nodes = if first.batched.is_some() { vec![case, first, init] } else { vec![case, init] };
                tests.push(Test { worth: listed::points(points(case))?, ..self.test(place, &nodes)? });
            }
            let mut group = match first.batched {
                Some(_) => subtask(&name, tests, listed::points(points(first))?, Scoring::Min),
                None => listed::each_its_worth(&name, tests),
            };
            group.needs.clone_from(&gates);
            for &need in &first.dependencies {
                let batch = batches.get(need.wrapping_sub(1));
                group.needs.push(
                    batch.with_context(|| format!("dependencies: {need} is no earlier batch"))?.clone(),
                );
            }
            batches.extend(first.batched.as_ref().map(|_| name.clone()));
            // A failure on a test without points ends the judging.
            gates.extend((points(first) == 0.0).then_some(name));
            groups.push(group);
        }
        Ok(groups)
    }

    /// `nodes` are the test and those around it.
    fn test(&mut self, place: usize, nodes: &[&Node]) -> Result<Test> {
        nodes.iter().rev().skip(1).try_for_each(|node| node.refuse(&["checker"]))?;
        let mut file = |name: Option<&String>| name.map_or(Ok(listed::empty_file()), |name| self.file(name));
        let input = file(nodes.iter().find_map(|node| node.r#in.as_ref()))?;
        let answer = file(nodes.iter().find_map(|node| node.out.as_ref()))?;
        Ok(self.listed.add(&place.to_string(), input, Some(answer), (None, None)))
    }

    /// In the folder, or else in the zip.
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

    /// DMOJ compiles the entry in the solution's language, whatever it is called.
    fn signature_grader(&mut self, setting: &Value) -> Result<Vec<Addition>> {
        if setting.is_null() {
            return Ok(Vec::new());
        }
        let mut file =
            |key: &str| self.file(setting[key].as_str().with_context(|| format!("it has no `{key}`"))?);
        let (entry, header) = (file("entry")?, file("header")?);
        let addition = |language: &str| {
            let files = vec![
                (format!("grader.{language}").into(), entry.clone()),
                (header.file_name().into(), header.clone()),
            ];
            Addition {
                language: Some(language.into()),
                solution_stem: Some("submission".into()),
                ..Addition::of_files(files)
            }
        };
        Ok(["c", "cpp"].map(addition).into())
    }
}

fn checker(setting: &Value, listing: &Listing) -> Result<Checker> {
    let (name, arguments) =
        (setting.as_str().or(setting["name"].as_str()).unwrap_or("standard"), &setting["args"]);
    if name == "bridged" {
        let checker = testlib_program(arguments, &["default", "testlib"], listing)?;
        return Ok(Checker::Programs(vec![checker], Protocol::Testlib));
    }
    ensure!(!name.contains('.'), "the checker {name} is a module for DMOJ itself");
    ensure!(arguments["filter_new_line"] != true, "olymp does not follow `filter_new_line`");
    let mut comparison = Stock::Dmoj.named(name)?;
    if name.starts_with("floats") {
        let error = 10f64.powf(-arguments["precision"].as_f64().unwrap_or(6.0));
        comparison.absolute_tolerance =
            (name != "floatsrel" && arguments["error_mode"] != "relative").then_some(error);
        comparison.relative_tolerance =
            (name != "floatsabs" && arguments["error_mode"] != "absolute").then_some(error);
    }
    Ok(Checker::Tokens(comparison))
}

/// The first of `files` is the program. `types` are the conventions that testlib's protocol covers.
fn testlib_program(setting: &Value, types: &[&str], listing: &Listing) -> Result<Source> {
    let convention = setting["type"].as_str().unwrap_or("default");
    ensure!(types.contains(&convention), "olymp does not run programs of the type `{convention}`");
    ensure!(setting["args_format_string"].is_null(), "olymp does not follow `args_format_string`");
    let files =
        yaml::words(&setting["files"]).iter().map(|name| listing.named(name)).collect::<Result<Vec<_>>>()?;
    let (program, others) = files.split_first().context("it has no `files`")?;
    let resources = others.iter().map(|file| (file.file_name().into(), file.clone())).collect();
    Ok(Source { resources, ..Source::new(program.clone()) })
}
