//! Reads a Themis problem: `Settings.cfg`, which is compressed XML, and a folder for each test.
//!
//! Themis runs on Windows, so no name has a letter case.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::ZlibDecoder;
use olymp_base::files::{entries, name_of, read_at_most};
use olymp_base::text::decode;
use olymp_base::units::parse_file_name;
use olymp_problem::{Checker, Compilers, Content, JudgeRules, Kind, Problem, Test};
use roxmltree::{Document, Node};

use crate::comparators::{Stock, set_checker};
use crate::keys::{Keys, Others};
use crate::listed::{self, Listed, Stated};

const MAX_MIB: u64 = 8;

const KEYS: Keys = Keys {
    followed: "@Name @InputFile @OutputFile @UseStdIn @UseStdOut @EvaluatorName @Mark @TimeLimit|@Timelimit \
        @MemoryLimit TestCase/@Name|@Mark|@TimeLimit|@Timelimit|@MemoryLimit",
    harmless: "",
    harmless_if_off: "",
    others: Others::Refused,
};

pub fn read(root: &Path) -> Result<Problem> {
    let file = in_any_case(root, "Settings.cfg")?;
    let place = || file.display().to_string();
    let xml = unpack(&read_at_most(&file, MAX_MIB)?).with_context(place)?;
    let document = Document::parse(&xml).with_context(place)?;
    KEYS.check_xml(document.root_element(), &file)?;
    problem(root, &file, document.root_element()).with_context(place)
}

fn unpack(saved: &[u8]) -> Result<String> {
    if decode(saved).trim_start().starts_with('<') {
        return Ok(decode(saved).into());
    }
    let mut xml = Vec::new();
    ZlibDecoder::new(saved)
        .take((MAX_MIB << 20) + 1)
        .read_to_end(&mut xml)
        .context("it is not whole zlib data")?;
    ensure!(xml.len() as u64 <= MAX_MIB << 20, "it unpacks to over {MAX_MIB} MiB");
    Ok(decode(&xml).into())
}

fn problem(root: &Path, file: &Path, exam: Node) -> Result<Problem> {
    let file_name = |key: &'static str| {
        let name = required(exam, key)?;
        ensure!(!name.contains('|'), "{key}: olymp takes one file, not `{name}`");
        parse_file_name(name).context(key)
    };
    let (input, output) = (file_name("InputFile")?, file_name("OutputFile")?);
    let (mut listed, mut tests) = (Listed::new(limits(exam)?), Vec::new());
    for case in exam.children().filter(|node| node.has_tag_name("TestCase")) {
        let name = required(case, "Name")?;
        let folder = in_any_case(root, name)?;
        let [input, answer] = [&input, &output].map(|name| in_any_case(&folder, name).map(Content::File));
        let mark = number(case, "Mark")?.or(number(exam, "Mark")?).context("there is no `Mark`")?;
        tests.push(Test {
            worth: listed::points(mark)?,
            ..listed.add(name, input?, Some(answer?), limits(case)?)
        });
    }
    let is_on = |key| attribute(exam, key).is_some_and(|value| value.eq_ignore_ascii_case("true"));
    let mut problem = Problem {
        title: attribute(exam, "Name").map(Into::into),
        kind: Kind::Batch {
            input_file: (!is_on("UseStdIn")).then_some(input),
            output_file: (!is_on("UseStdOut")).then_some(output),
        },
        ignores_file_case: true,
        compilers: Compilers::plain(),
        judge_rules: JudgeRules { hides_standard_input: true, ..JudgeRules::default() },
        ..listed.into_problem(listed::sum_of_tests("", tests))?
    };
    set_checker(
        &mut problem,
        file,
        Stock::Themis.named(required(exam, "EvaluatorName")?).map(Checker::Tokens),
    );
    Ok(problem)
}

fn limits(node: Node) -> Result<Stated> {
    Stated::new(number(node, "TimeLimit")?, number(node, "MemoryLimit")?)
}

/// -1 stands for the problem's own figure. The decimal mark is that of the writer's Windows.
fn number(node: Node, key: &str) -> Result<Option<f64>> {
    let parse =
        |text: &str| text.replace(',', ".").parse().with_context(|| format!("{key}: `{text}` is no number"));
    Ok(attribute(node, key).map(parse).transpose()?.filter(|&number| number != -1.0))
}

fn attribute<'a>(node: Node<'a, '_>, key: &str) -> Option<&'a str> {
    node.attributes().find(|own| own.name().eq_ignore_ascii_case(key)).map(|own| own.value())
}

fn required<'a>(node: Node<'a, '_>, key: &str) -> Result<&'a str> {
    attribute(node, key).with_context(|| format!("<{}> has no `{key}`", node.tag_name().name()))
}

fn in_any_case(folder: &Path, name: &str) -> Result<PathBuf> {
    match entries(folder)?.into_iter().find(|path| name_of(path).to_lowercase() == name.to_lowercase()) {
        Some(path) => Ok(path),
        None => bail!("there is no `{name}` in {}", folder.display()),
    }
}
