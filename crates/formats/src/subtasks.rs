//! Builds the groups that most layouts have: a row of subtasks, each with its tests, points and way of scoring.

use std::sync::Arc;

use olymp_problem::{Aggregate, Group, InputRules, Stop, Test};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// A solution gets all the points or none.
    #[default]
    All,
    /// A solution gets the points times its worst test's share.
    Min,
    /// The tests divide the points equally.
    Sum,
    /// A solution gets the points times its best test's share. `problem.toml` does not have this.
    #[serde(skip)]
    Max,
}

/// Makes a group whose tests get its name before their own.
pub fn named_group(name: &str, mut tests: Vec<Test>) -> Group {
    if !name.is_empty() {
        tests.iter_mut().for_each(|test| test.name = format!("{name}/{}", test.name));
    }
    Group::of_tests(name, tests)
}

/// Makes a `named_group` that gives `points`. It sets the worth of each test.
pub fn subtask(name: &str, mut tests: Vec<Test>, points: f64, scoring: Scoring) -> Group {
    let (aggregate, stop, worth) = match scoring {
        Scoring::All => (Aggregate::AllOrNothing(points), Stop::AtFailure, 0.0),
        Scoring::Min => (Aggregate::Min, Stop::AtFailure, points),
        Scoring::Sum => (Aggregate::Sum, Stop::Never, points / tests.len().max(1) as f64),
        Scoring::Max => (Aggregate::Max, Stop::Never, points),
    };
    for test in &mut tests {
        (test.worth, test.takes_partial) = (worth, scoring != Scoring::All);
    }
    Group { aggregate, stop, max_score: Some(points), ..named_group(name, tests) }
}

/// Makes a group that gives no points and is no subtask, such as the samples.
pub fn extra(name: &str, tests: Vec<Test>) -> Group {
    Group { is_extra: true, ..subtask(name, tests, 0.0, Scoring::All) }
}

/// Makes a root that adds up the points of these groups.
pub fn total(groups: Vec<Group>) -> Group {
    let max_score = Some(groups.iter().filter_map(|group| group.max_score).sum());
    Group { max_score, ..Group::of_groups(groups) }
}

/// Gives these rules to every test of the group.
pub fn set_rules(group: &mut Group, rules: &Arc<InputRules>) {
    for test in group.tests_mut() {
        test.rules = rules.clone();
    }
}

#[cfg(test)]
mod tests {
    use olymp_problem::{Grade, Points, Verdict};

    use super::*;

    #[test]
    fn each_way_of_scoring_gives_its_points() {
        let score = |scoring, runs: [(Verdict, f64); 2]| {
            let group = subtask("1", vec![Test::default(); 2], 40.0, scoring);
            let grade = |(test, (verdict, share))| Grade::of_test(test, verdict, Points::Share(share));
            group.grade(&group.tests().into_iter().zip(runs).map(grade).collect::<Vec<_>>()).score
        };
        let ways = [Scoring::All, Scoring::Min, Scoring::Sum, Scoring::Max];
        let (right, wrong) = ((Verdict::Accepted, 1.0), (Verdict::WrongAnswer, 0.0));
        assert_eq!(ways.map(|way| score(way, [right, right])), [40.0; 4]);
        assert_eq!(ways.map(|way| score(way, [right, wrong])), [0.0, 0.0, 20.0, 40.0]);
        assert_eq!(score(Scoring::Min, [right, (Verdict::Accepted, 0.25)]), 10.0);
    }
}
