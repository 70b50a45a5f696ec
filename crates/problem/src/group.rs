//! The tree of groups that a problem's tests form, and how a group turns its children's results into its own.

use std::sync::Arc;

use anyhow::{Result, bail};

use crate::check::Points;
use crate::source::Source;
use crate::test::{InputRules, Test};
use crate::verdict::Verdict;

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a problem has a few thousand tests at most")]
pub enum Node {
    Test(Test),
    Group(Group),
}

#[derive(Debug, Default)]
pub struct Group {
    /// The name is the group's path. That of the root is empty.
    pub name: String,
    pub children: Vec<Node>,
    /// Groups, by name, whose tests must all pass for this one to run and score.
    pub needs: Vec<String>,
    pub stop: Stop,
    pub aggregate: Aggregate,
    pub verdict_rule: VerdictRule,
    /// One accepted child makes the group accepted.
    pub accepts_any: bool,
    /// The group runs, but has no part in its parent's grade.
    pub is_ignored: bool,
    /// This is `None` if the points have no upper bound.
    pub max_score: Option<f64>,
    /// A grader takes the place of `aggregate` and `verdict_rule`.
    pub grader: Option<Grader>,
    /// It is no subtask: it holds the samples, or what `stress` found.
    pub is_extra: bool,
    pub rules: Arc<InputRules>,
}

/// A program of the problem's own that grades a group, by Kattis's protocol.
#[derive(Clone, Debug)]
pub struct Grader {
    pub source: Source,
    pub arguments: Vec<String>,
}

/// When a group runs no more of its children.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stop {
    #[default]
    AtFailure,
    /// It stops only at a failure that earns nothing, since a partial score does not settle a minimum.
    AtZero,
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aggregate {
    #[default]
    Sum,
    Average,
    Min,
    Max,
    /// The sum if every child is accepted, else nothing.
    SumIfAll,
    /// These points if every child is accepted, else nothing.
    AllOrNothing(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum VerdictRule {
    #[default]
    FirstError,
    WorstError,
    AlwaysAccept,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    pub verdict: Verdict,
    pub score: f64,
}

impl Stop {
    pub fn applies_after(self, child: Grade) -> bool {
        let has_failed = child.verdict != Verdict::Accepted;
        match self {
            Stop::AtFailure => has_failed,
            Stop::AtZero => has_failed && child.score <= 0.0,
            Stop::Never => false,
        }
    }
}

impl Grade {
    pub fn of_test(test: &Test, verdict: Verdict, points: Points) -> Grade {
        let score = match points {
            _ if verdict != Verdict::Accepted => test.consolation,
            Points::Full => test.worth,
            Points::Share(share) => share * test.worth,
            Points::Absolute(score) => score,
        };
        Grade { verdict, score }
    }
}

impl Group {
    /// A group that stops at its first failure.
    pub fn of_tests(name: &str, tests: impl IntoIterator<Item = Test>) -> Group {
        Group { name: name.into(), children: tests.into_iter().map(Node::Test).collect(), ..Group::default() }
    }

    /// A root that runs all of these groups.
    pub fn of_groups(groups: impl IntoIterator<Item = Group>) -> Group {
        Group {
            children: groups.into_iter().map(Node::Group).collect(),
            stop: Stop::Never,
            ..Group::default()
        }
    }

    /// Removes the tests that have one of these `data`, at any depth.
    pub fn remove_tests(&mut self, data: &[usize]) {
        self.children.retain(|child| !matches!(child, Node::Test(test) if data.contains(&test.data)));
        for child in &mut self.children {
            if let Node::Group(group) = child {
                group.remove_tests(data);
            }
        }
    }

    pub fn has_subgroups(&self) -> bool {
        self.children.iter().any(|child| matches!(child, Node::Group(_)))
    }

    /// All tests under it, in order.
    pub fn tests(&self) -> Vec<&Test> {
        let under = self.children.iter().flat_map(|child| match child {
            Node::Test(test) => vec![test],
            Node::Group(group) => group.tests(),
        });
        under.collect()
    }

    pub fn tests_mut(&mut self) -> Vec<&mut Test> {
        let under = self.children.iter_mut().flat_map(|child| match child {
            Node::Test(test) => vec![test],
            Node::Group(group) => group.tests_mut(),
        });
        under.collect()
    }

    /// Returns this group and all the groups under it, with parents first.
    pub fn groups(&self) -> Vec<&Group> {
        let under = self.children.iter().flat_map(|child| match child {
            Node::Test(_) => Vec::new(),
            Node::Group(group) => group.groups(),
        });
        std::iter::once(self).chain(under).collect()
    }

    /// The group's result, from those of the children that ran.
    pub fn grade(&self, children: &[Grade]) -> Grade {
        let mut failures =
            children.iter().map(|child| child.verdict).filter(|&verdict| verdict != Verdict::Accepted);
        let failed = failures.clone().count();
        let failure = match self.verdict_rule {
            _ if self.accepts_any && failed < children.len() => None,
            VerdictRule::FirstError => failures.next(),
            VerdictRule::WorstError => failures.max(),
            VerdictRule::AlwaysAccept => None,
        };
        let scores = children.iter().map(|child| child.score);
        let sum = scores.clone().fold(0.0, |sum, score| sum + score);
        let score = match self.aggregate {
            Aggregate::SumIfAll | Aggregate::AllOrNothing(_) if failed > 0 => 0.0,
            Aggregate::Sum | Aggregate::SumIfAll => sum,
            Aggregate::AllOrNothing(points) => points,
            Aggregate::Average => sum / children.len().max(1) as f64,
            Aggregate::Min => scores.reduce(f64::min).unwrap_or(0.0),
            Aggregate::Max => scores.reduce(f64::max).unwrap_or(0.0),
        };
        Grade { verdict: failure.unwrap_or(Verdict::Accepted), score }
    }

    /// Gives each group the rules of its last test, which has the widest limits. Some formats give rules only to tests.
    pub fn take_rules_from_last_tests(&mut self) {
        for child in &mut self.children {
            self.rules = match child {
                Node::Test(test) => test.rules.clone(),
                Node::Group(group) => {
                    group.take_rules_from_last_tests();
                    group.rules.clone()
                }
            };
        }
    }

    /// Moves each group after those that it needs, and otherwise keeps the order.
    pub fn order_by_needs(&mut self) -> Result<()> {
        let groups = self.groups();
        for group in &groups {
            if let Some(need) =
                group.needs.iter().find(|&need| groups.iter().all(|known| known.name != *need))
            {
                bail!("group `{}` needs `{need}`, and there is no such group", group.name);
            }
        }
        self.order_after(&mut Vec::new())
    }

    fn order_after(&mut self, finished: &mut Vec<String>) -> Result<()> {
        let mut waiting = std::collections::VecDeque::from(std::mem::take(&mut self.children));
        while !waiting.is_empty() {
            let ready = waiting.iter().position(|child| match child {
                Node::Test(_) => true,
                Node::Group(group) => group.can_follow(finished),
            });
            let Some(mut child) = ready.and_then(|index| waiting.remove(index)) else {
                let stuck = waiting.iter().filter_map(|child| match child {
                    Node::Test(_) => None,
                    Node::Group(group) => Some(format!("`{}`", group.name)),
                });
                bail!("the needs of these groups form a cycle: {}", stuck.collect::<Vec<_>>().join(", "));
            };
            if let Node::Group(group) = &mut child {
                group.order_after(finished)?;
                finished.push(group.name.clone());
            }
            self.children.push(child);
        }
        Ok(())
    }

    fn can_follow(&self, finished: &[String]) -> bool {
        let groups = self.groups();
        let is_inside = |need: &String| groups[1..].iter().any(|group| group.name == *need);
        self.needs.iter().all(|need| finished.contains(need))
            && groups[1..]
                .iter()
                .flat_map(|group| &group.needs)
                .all(|need| finished.contains(need) || is_inside(need))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ordered(needs: &[(&str, &str)]) -> Result<String> {
        let group = |&(name, needs): &(&str, &str)| Group {
            needs: needs.chars().map(String::from).collect(),
            ..Group::of_tests(name, [])
        };
        let mut root = Group::of_groups(needs.iter().map(group));
        root.order_by_needs()?;
        Ok(root.groups().iter().map(|group| group.name.as_str()).collect())
    }

    #[test]
    fn groups_follow_what_they_need() {
        assert_eq!(ordered(&[("a", "c"), ("b", ""), ("c", "b"), ("d", "")]).unwrap(), "bcad");
    }

    #[test]
    fn a_cycle_of_needs_is_refused() {
        let message = |needs| ordered(needs).unwrap_err().to_string();
        assert_eq!(
            message(&[("a", "b"), ("b", "a"), ("c", "")]),
            "the needs of these groups form a cycle: `a`, `b`"
        );
        assert!(message(&[("a", "a")]).contains("cycle"));
        assert!(message(&[("a", "z")]).contains("no such group"));
    }

    #[test]
    fn each_rule_grades_as_named() {
        use Verdict::*;
        let children = [(Accepted, 6.0), (WrongAnswer, 0.0), (RuntimeError, 3.0)]
            .map(|(verdict, score)| Grade { verdict, score });
        for (aggregate, verdict_rule, accepts_any, verdict, score) in [
            (Aggregate::Sum, VerdictRule::FirstError, false, WrongAnswer, 9.0),
            (Aggregate::Average, VerdictRule::WorstError, false, RuntimeError, 3.0),
            (Aggregate::Min, VerdictRule::AlwaysAccept, false, Accepted, 0.0),
            (Aggregate::Max, VerdictRule::WorstError, true, Accepted, 6.0),
            (Aggregate::SumIfAll, VerdictRule::FirstError, false, WrongAnswer, 0.0),
        ] {
            let group = Group { aggregate, verdict_rule, accepts_any, ..Group::default() };
            assert_eq!(group.grade(&children), Grade { verdict, score });
        }
    }
}
