//! Reads `testdata.yaml`, `test_group.yaml` and a test's own YAML file.

use std::path::Path;

use anyhow::{Context, Result, bail};
use olymp_base::files::read_text;
use olymp_problem::{Aggregate, Group, Stop, VerdictRule};

use super::programs::Constants;
use crate::keys::{Keys, Others};
use crate::yaml::{self, Map, Value};

pub const FILE_NAMES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// These speak of one group or test, and do not pass to those inside it.
const NOT_INHERITED: [&str; 6] =
    ["max_score", "score_aggregation", "require_pass", "scoring", "hint", "description"];

pub const KEYS: Keys = Keys {
    followed: "on_reject grading grader_flags accept_score reject_score range max_score score_aggregation \
        require_pass scoring/score|aggregation|require_pass args input_validator_args output_validator_args \
        answer_validator_args hint description",
    harmless: "full_feedback static_validator_args input_visualizer_args output_visualizer_args",
    harmless_if_off: "static_validation_score",
    others: Others::SkippedByJudge,
};

/// These keys apply at one place of the tree.
#[derive(Clone, Default)]
pub struct Settings(pub Map<String, Value>);

impl Settings {
    /// Gives the settings of an inner folder or a test. The file at `path`, if there is one, changes them.
    pub fn under(&self, path: Option<&Path>, constants: &Constants) -> Result<Settings> {
        let mut keys = self.0.clone();
        keys.retain(|key, _| !NOT_INHERITED.contains(&key.as_str()));
        if let Some(path) = path
            && let Some(text) = read_text(path)?
        {
            let own = yaml::parse(&String::from_utf8_lossy(&constants.fill(text.into())), path)?;
            // The newer name of each key wins no matter which one an ancestor used.
            for (key, value) in yaml::verbatim(&own) {
                keys.insert(key.replace("validator_flags", "validator_args"), value);
            }
        }
        Ok(Settings(keys))
    }

    pub fn get(&self, key: &str) -> &Value {
        self.0.get(key).unwrap_or(&Value::Null)
    }

    pub fn words(&self, key: &str) -> Vec<String> {
        yaml::words(self.get(key))
    }

    pub fn has_legacy_grading(&self) -> bool {
        ["on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"]
            .iter()
            .any(|key| self.0.contains_key(*key))
    }

    pub fn number(&self, key: &str, default: f64) -> Result<f64> {
        if self.get(key).is_null() {
            Ok(default)
        } else {
            finite(self.get(key)).with_context(|| key.to_owned())
        }
    }

    /// Makes a group by the legacy keys, and also says whether it ignores its samples.
    pub fn legacy_group(&self) -> Result<(Group, bool)> {
        let (mut group, mut ignores_sample) =
            (Group { verdict_rule: VerdictRule::WorstError, ..Group::default() }, false);
        group.stop = match self.words("on_reject").concat().as_str() {
            "" | "break" | "first_error" => Stop::AtFailure,
            "continue" | "grade" => Stop::Never,
            other => bail!("on_reject: found `{other}`, expected `break` or `continue`"),
        };
        for flag in self.words("grader_flags") {
            match flag.as_str() {
                "worst_error" | "no_errors" => group.verdict_rule = VerdictRule::WorstError,
                "first_error" => group.verdict_rule = VerdictRule::FirstError,
                "always_accept" => group.verdict_rule = VerdictRule::AlwaysAccept,
                "sum" => group.aggregate = Aggregate::Sum,
                "avg" => group.aggregate = Aggregate::Average,
                "min" => group.aggregate = Aggregate::Min,
                "max" => group.aggregate = Aggregate::Max,
                "accept_if_any_accepted" => group.accepts_any = true,
                "ignore_sample" => ignores_sample = true,
                // Other flags are for a custom grader, and the default one ignores them too.
                _ => {}
            }
        }
        let range: Option<Vec<f64>> = self.words("range").iter().map(|bound| bound.parse().ok()).collect();
        group.max_score = match range.as_deref() {
            Some([]) => None,
            Some(&[low, high]) if low <= high => Some(high).filter(|high| high.is_finite()),
            _ => bail!(
                "range: found `{}`, expected two numbers, the lower first",
                yaml::text(self.get("range"))
            ),
        };
        Ok((group, ignores_sample))
    }

    /// Gives a key of 2025-09, or its draft form under `scoring`.
    pub fn scoring(&self, key: &str, draft_key: &str) -> &Value {
        self.0.get(key).unwrap_or(&self.get("scoring")[draft_key])
    }
}

pub fn finite(value: &Value) -> Result<f64> {
    let text = yaml::text(value);
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .with_context(|| format!("found `{text}`, expected a number"))
}
