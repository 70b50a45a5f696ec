//! Finds the tests of a Hydro problem that lists none, by Hydro's four rules for their names.

use anyhow::Result;
use regex_lite::Regex;

use crate::folder::Listing;

pub struct Found {
    pub input: String,
    pub output: String,
    /// This is the subtask that the name gives, as `2-1.in` gives 2.
    pub subtask: Option<u64>,
    /// Tests run in the order of these numbers.
    pub number: u64,
}

/// Gives the tests, and a warning for each file that looks like an input and is none.
pub fn find_tests(listing: &Listing) -> Result<(Vec<Found>, Vec<String>)> {
    let rules = Rules {
        numbered: Regex::new(r"^([\w.-]*?(?:(\d*)[-_])?(\d+))\.(?:in|IN|txt|TXT|in\.txt|IN\.TXT)$")?,
        numbered_extension: Regex::new(r"^(\D*)\.(in|IN)(\d+)$")?,
        two_numbers: Regex::new(r"^(\D*(\d+)[-_](\d+))\.(?:in|IN)$")?,
        number_first: Regex::new(r"^((\d+)[-_].*)\.(?:in|IN)$")?,
    };
    let is_seen = |name: &&String| {
        !name.strip_prefix("input/").or(name.strip_prefix("output/")).unwrap_or(name).contains('/')
    };
    let (mut tests, mut warnings) = (Vec::new(), Vec::new());
    for name in listing.files.keys().filter(is_seen) {
        let candidates = rules.candidates(name);
        let cause = if candidates.is_empty() { "its name has no number" } else { "it has no answer" };
        let is_there = |test: &Found| test.output != *name && listing.files.contains_key(&test.output);
        match candidates.into_iter().find(is_there) {
            Some(test) => tests.push(test),
            None if name.to_lowercase().ends_with(".in") => {
                let path = listing.root.join(name);
                warnings.push(format!("{} is no test for Hydro, because {cause}", path.display()));
            }
            None => {}
        }
    }
    Ok((tests, warnings))
}

struct Rules {
    /// `a1.in`, `a2-1.in` and `input1.txt` follow this rule.
    numbered: Regex,
    /// `a.in1` follows this one.
    numbered_extension: Regex,
    /// This is for `2-1.in` after letters that the first rule does not allow.
    two_numbers: Regex,
    /// `1-small.in` follows this one.
    number_first: Regex,
}

impl Rules {
    /// Gives the tests that this input could be, in the order in which Hydro looks for their answers.
    fn candidates(&self, input: &str) -> Vec<Found> {
        let mut all = Vec::new();
        let mut add = |output: String, subtask: Option<&str>, number: &str| {
            let (subtask, number) = (subtask.and_then(|id| id.parse().ok()), number.parse().unwrap_or(0));
            all.push(Found { input: input.into(), output, subtask, number });
        };
        let as_output = |name: &str| name.replace("input", "output").replace("INPUT", "OUTPUT");
        if let Some(parts) = self.numbered.captures(input) {
            let (stem, subtask) = (&parts[1], parts.get(2).map(|id| id.as_str()));
            for extension in ["out", "OUT", "out.txt", "OUT.TXT", "ans", "ANS", "ans.txt", "ANS.TXT"] {
                let name = format!("{stem}.{extension}");
                add(name.clone(), subtask, &parts[3]);
                add(as_output(&name), subtask, &parts[3]);
            }
            if stem.contains("input") {
                add(format!("{stem}.txt").replace("input", "output"), subtask, &parts[3]);
            }
        }
        if let Some(parts) = self.numbered_extension.captures(input) {
            for extension in if &parts[2] == "in" { ["ou", "out"] } else { ["OU", "OUT"] } {
                let name = format!("{}.{extension}{}", &parts[1], &parts[3]);
                add(name.clone(), None, &parts[3]);
                add(as_output(&name), None, &parts[3]);
            }
        }
        let extensions = ["out", "ans", "OUT", "ANS"];
        if let Some(parts) = self.two_numbers.captures(input) {
            for extension in extensions {
                add(format!("{}.{extension}", &parts[1]), Some(&parts[2]), &parts[3]);
            }
        }
        if let Some(parts) = self.number_first.captures(input) {
            for extension in extensions {
                add(format!("{}.{extension}", &parts[1]), None, &parts[2]);
            }
        }
        all
    }
}
