//! Parses `problem.xml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::units::{size_limit, time_limit};
use olymp_problem::Source;
use roxmltree::{Document, Node, ParsingOptions};

use crate::archive::inside;
use crate::listed::MAX_TESTS;
use crate::parts;

pub struct Descriptor {
    pub title: Option<String>,
    /// These are the statements in TeX, each with its locale.
    pub statements: Vec<(String, PathBuf)>,
    pub passes: u32,
    pub testset: String,
    pub time_limit: Duration,
    pub memory_mib: u64,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub points_are_percent: bool,
    /// Points are switched on, though all may be 0.
    pub states_points: bool,
    pub tests: Vec<TestEntry>,
    pub groups: Vec<GroupEntry>,
    pub checker: Program,
    pub interactor: Option<Program>,
    /// In how many of the passes it is listed; with none listed, it takes part in the first.
    pub interactor_runs: usize,
    pub validators: Vec<Program>,
    pub executables: Vec<Program>,
    /// These are resources that are built into solutions.
    pub graders: Vec<Program>,
    /// These are the other resources, which the jury's programs get.
    pub resources: Vec<Program>,
    pub solutions: Vec<Solution>,
}

pub struct Program {
    pub path: PathBuf,
    /// This is olymp's name for the language, if the type tells it.
    pub language: Option<String>,
    pub standard: Option<String>,
}

impl Program {
    pub fn source(&self, root: &Path) -> Source {
        Source {
            language: self.language.clone(),
            standard: self.standard.clone(),
            ..Source::at(root.join(&self.path))
        }
    }
}

pub struct TestEntry {
    pub input: PathBuf,
    pub answer: PathBuf,
    pub command: Option<String>,
    /// The generator writes several tests, as files; this may name ours.
    pub from_file: Option<String>,
    pub group: Option<String>,
    pub points: f64,
    pub description: Option<String>,
    pub is_sample: bool,
}

pub struct GroupEntry {
    pub name: String,
    pub points: f64,
    pub is_complete: bool,
    pub needs: Vec<String>,
}

pub struct Solution {
    pub source: Program,
    pub tag: String,
    /// Each pair has a group's name, and the solution's tag for that group.
    pub group_tags: Vec<(String, String)>,
}

pub type Element<'a> = Node<'a, 'a>;

impl Descriptor {
    /// Gives what Polygon tells a validator about a test's place.
    pub fn group_flags(&self, test: &TestEntry) -> Vec<String> {
        let group = test.group.iter().flat_map(|group| ["--group".into(), group.clone()]);
        ["--testset".into(), self.testset.clone()].into_iter().chain(group).collect()
    }

    pub fn of(root: Element) -> Result<Descriptor> {
        let judging = one(root, "judging")?;
        ensure!(all(judging, "script").is_empty(), "this is a PCMS descriptor, which is not supported");
        let testsets = all(judging, "testset");
        let testset = *testsets
            .iter()
            .find(|set| set.attribute("name") == Some("tests"))
            .or(testsets.first())
            .context("<judging> has no <testset>")?;
        let file = |attribute: &str| match judging.attribute(attribute) {
            None | Some("" | "stdin" | "stdout") => Ok(None),
            Some(name) if name.contains(['/', '\\']) || name == ".." || name == "." => {
                bail!("{attribute} `{name}` is no plain file name")
            }
            Some(name) => Ok(Some(name.to_owned())),
        };
        let sources = |programs: Vec<Element>| -> Result<Vec<Program>> {
            programs.into_iter().map(|program| source(one(program, "source")?)).collect()
        };
        let is_grader = |file: &Element| {
            all(*file, "assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution"))
        };
        let (graders, resources): (Vec<_>, Vec<_>) =
            all(root, "files/resources/file").into_iter().partition(is_grader);
        let statements = all(root, "statements/statement").into_iter();
        Ok(Descriptor {
            title: all(root, "names/name").first().and_then(|name| name.attribute("value")).map(Into::into),
            statements: statements
                .filter(|text| text.attribute("type") == Some("application/x-tex"))
                .map(statement)
                .collect::<Result<_>>()?,
            passes: number_attribute(judging, "run-count")? as u32,
            testset: testset.attribute("name").unwrap_or("tests").into(),
            time_limit: time_limit(number(one(testset, "time-limit")?)? / 1000.0)?,
            memory_mib: size_limit(number(one(testset, "memory-limit")?)? / f64::from(1 << 20))?,
            input_file: file("input-file")?,
            output_file: file("output-file")?,
            points_are_percent: judging.attribute("treat-points-from-checker-as-percent") == Some("true"),
            states_points: all(testset, "tests/test").iter().any(|test| test.has_attribute("points")),
            tests: tests(testset)?,
            groups: all(testset, "groups/group").into_iter().map(group).collect::<Result<_>>()?,
            checker: sources(all(root, "assets/checker"))?.pop().context("there is no <checker>")?,
            interactor: sources(all(root, "assets/interactor"))?.pop(),
            interactor_runs: all(root, "assets/interactor/runs/run").len(),
            validators: sources(validators(root))?,
            executables: sources(all(root, "files/executables/executable"))?,
            graders: graders.into_iter().map(source).collect::<Result<_>>()?,
            resources: resources.into_iter().map(source).collect::<Result<_>>()?,
            solutions: all(root, "assets/solutions/solution")
                .into_iter()
                .map(solution)
                .collect::<Result<_>>()?,
        })
    }
}

pub fn document(text: &str) -> Result<Document<'_>> {
    Ok(Document::parse_with_options(text, ParsingOptions { nodes_limit: 1 << 20, ..Default::default() })?)
}

pub fn validators(root: Element) -> Vec<Element> {
    [all(root, "assets/validators/validator"), all(root, "assets/validator")].concat()
}

fn tests(testset: Element) -> Result<Vec<TestEntry>> {
    let listed = all(testset, "tests/test");
    let count = all(testset, "test-count")
        .pop()
        .map(number)
        .transpose()?
        .map_or(listed.len(), |count| count as usize);
    ensure!(count <= MAX_TESTS, "there are over {MAX_TESTS} tests");
    ensure!(
        listed.is_empty() || listed.len() == count,
        "<test-count> is {count}, but {} tests are listed",
        listed.len()
    );
    let input_pattern = one(testset, "input-path-pattern")?.text().unwrap_or_default().trim();
    let answer_pattern = one(testset, "answer-path-pattern")?.text().unwrap_or_default().trim();
    let test = |index: usize| {
        let attribute = |name: &str| {
            listed.get(index)?.attribute(name).filter(|value| !value.is_empty()).map(String::from)
        };
        Ok(TestEntry {
            input: numbered(input_pattern, index + 1)?,
            answer: numbered(answer_pattern, index + 1)?,
            command: attribute("cmd"),
            from_file: attribute("from-file"),
            group: attribute("group"),
            points: listed.get(index).map_or(Ok(0.0), |test| number_attribute(*test, "points"))?,
            is_sample: attribute("sample").as_deref() == Some("true"),
            description: attribute("description").filter(|text| !text.starts_with("File \"")),
        })
    };
    (0..count).map(test).collect()
}

/// Fills in a pattern such as `tests/%02d`.
pub fn numbered(pattern: &str, number: usize) -> Result<PathBuf> {
    inside(&parts::numbered(pattern, number).with_context(|| format!("the pattern `{pattern}` has no %d"))?)
}

fn group(element: Element) -> Result<GroupEntry> {
    let is_complete = match element.attribute("points-policy") {
        Some("complete-group") => true,
        None | Some("each-test") => false,
        Some(other) => bail!("the points-policy `{other}` is not supported"),
    };
    let needs = all(element, "dependencies/dependency")
        .into_iter()
        .map(|need| attribute(need, "group"))
        .collect::<Result<_>>()?;
    Ok(GroupEntry {
        name: attribute(element, "name")?,
        points: number_attribute(element, "points")?,
        is_complete,
        needs,
    })
}

fn solution(element: Element) -> Result<Solution> {
    let extra = all(element, "extra-tags/extra-tag").into_iter();
    let group_tags = extra
        .filter_map(|tag| Some((tag.attribute("group")?.into(), tag.attribute("tag")?.into())))
        .collect();
    Ok(Solution { source: source(one(element, "source")?)?, tag: attribute(element, "tag")?, group_tags })
}

fn source(element: Element) -> Result<Program> {
    const LANGUAGES: [(&str, &str); 13] = [
        ("cpp", "cpp"),
        ("csharp", "csharp"),
        ("c.", "c"),
        ("java", "java"),
        ("kotlin", "kotlin"),
        ("python.2", "python2"),
        ("python.pypy2", "python2"),
        ("python.pypy", "pypy"),
        ("python", "python"),
        ("rust", "rust"),
        ("go", "go"),
        ("pas", "pascal"),
        ("js", "javascript"),
    ];
    let kind = element.attribute("for-types").or(element.attribute("type")).unwrap_or_default();
    let language = LANGUAGES
        .iter()
        .find(|(prefix, _)| kind.starts_with(prefix))
        .map(|(_, language)| language.to_string());
    // The type looks like `cpp.g++17` or `cpp.gcc14-64-msys2-g++23`.
    let standard = kind.rsplit_once("g++").and_then(|(_, rest)| rest.get(..2));
    let standard =
        standard.filter(|year| ["98", "03", "11", "14", "17", "20", "23"].contains(year)).map(Into::into);
    Ok(Program { path: inside(&attribute(element, "path")?)?, language, standard })
}

fn statement(element: Element) -> Result<(String, PathBuf)> {
    Ok((locale(&attribute(element, "language")?), inside(&attribute(element, "path")?)?))
}

/// Turns Polygon's name for a human language into a locale.
pub fn locale(language: &str) -> String {
    match language {
        "english" => "en".into(),
        "russian" => "ru".into(),
        "ukrainian" => "uk".into(),
        other => other.replace(|letter: char| !letter.is_alphabetic(), ""),
    }
}

/// Gives the elements at a path of names under `parent`.
pub fn all<'a>(parent: Element<'a>, path: &str) -> Vec<Element<'a>> {
    let mut found = vec![parent];
    for name in path.split('/') {
        found = found.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect();
    }
    found
}

pub fn one<'a>(parent: Element<'a>, name: &str) -> Result<Element<'a>> {
    all(parent, name).pop().with_context(|| format!("{} has no <{name}>", place(parent)))
}

pub fn attribute(element: Element, name: &str) -> Result<String> {
    element.attribute(name).map(Into::into).with_context(|| format!("{} has no `{name}`", place(element)))
}

fn number(element: Element) -> Result<f64> {
    finite(element, element.text().unwrap_or_default())
}

/// Gives 0 if the attribute is absent.
fn number_attribute(element: Element, name: &str) -> Result<f64> {
    element.attribute(name).map_or(Ok(0.0), |text| finite(element, text))
}

fn finite(element: Element, text: &str) -> Result<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.with_context(|| format!("{}: found `{text}`, expected a number", place(element)))
}

pub fn place(element: Element) -> String {
    format!(
        "<{}> on line {}",
        element.tag_name().name(),
        element.document().text_pos_at(element.range().start).row
    )
}
