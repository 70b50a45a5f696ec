//! Reads the testsets that `problem.xml` gives its validators and its checker.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use olymp_base::files::{folder_of, name_of};
use olymp_problem::{Answer, Claim, Content, Input, InputRules, Ruling, Scale, SelfTest, TestData};

use super::descriptor::{Element, all, attribute, numbered, one, place, validators};

pub fn read(root: &Path, problem: Element) -> Result<Vec<SelfTest>> {
    let (validators, mut found) = (validators(problem), Vec::new());
    for (index, &validator) in validators.iter().enumerate() {
        for test in listed(root, validator) {
            let flag = |name: &str| {
                let value = test.element.attribute(name).filter(|value| !value.is_empty())?;
                Some([format!("--{name}"), value.into()])
            };
            let flags = ["testset", "group"].into_iter().filter_map(flag).flatten().collect();
            let rules = Arc::new(InputRules {
                arguments: vec![flags; validators.len()],
                skipped_validators: (0..validators.len()).filter(|&other| other != index).collect(),
                ..InputRules::default()
            });
            let claim = match attribute(test.element, "verdict")?.as_str() {
                "valid" => Claim::LegalInput(rules),
                "invalid" => Claim::IllegalInput(rules),
                other => bail!("{}: the verdict `{other}` is not known", place(test.element)),
            };
            found.push(test.self_test("input-path-pattern", claim)?);
        }
    }
    for test in all(problem, "assets/checker").into_iter().flat_map(|checker| listed(root, checker)) {
        let rulings: &[Ruling] = match attribute(test.element, "verdict")?.as_str() {
            "ok" => &[Ruling::Accepted],
            "wrong-answer" => &[Ruling::Wrong],
            "presentation-error" => &[Ruling::Malformed],
            "crashed" => &[Ruling::Fails],
            other => bail!("{}: the verdict `{other}` is not known", place(test.element)),
        };
        let data = TestData {
            input: Input::Stored(test.file("input-path-pattern")?),
            answer: Answer::Stored(test.file("answer-path-pattern")?),
            scale: Scale::Absolute { most: None, is_required: false },
            ..TestData::default()
        };
        found.push(test.self_test("output-path-pattern", Claim::Output(data, rulings))?);
    }
    Ok(found)
}

struct Listed<'a> {
    root: &'a Path,
    testset: Element<'a>,
    element: Element<'a>,
    number: usize,
}

fn listed<'a>(root: &'a Path, program: Element<'a>) -> Vec<Listed<'a>> {
    let tests = |testset| {
        let numbered = all(testset, "tests/test").into_iter().zip(1..);
        numbered.map(move |(element, number)| Listed { root, testset, element, number })
    };
    all(program, "testset").into_iter().flat_map(tests).collect()
}

impl Listed<'_> {
    fn file(&self, pattern: &str) -> Result<Content> {
        let pattern = one(self.testset, pattern)?.text().unwrap_or_default().trim();
        Ok(Content::File(self.root.join(numbered(pattern, self.number)?)))
    }

    /// It is named for its input, such as `checker-tests/01`. A package's line ends are its platform's.
    fn self_test(&self, pattern: &str, claim: Claim) -> Result<SelfTest> {
        let input = self.file("input-path-pattern")?;
        let folder = name_of(folder_of(input.path()));
        Ok(SelfTest {
            name: format!("{folder}/{}", input.file_name()),
            file: self.file(pattern)?,
            is_raw: false,
            claim,
        })
    }
}
