//! How a solution, a group or a test did, as a row of a table shows it.

use olymp_base::text::one_line;
use olymp_base::units::points;
use olymp_judge::{GroupResult, SolutionResult, Tally, TestResult};
use olymp_problem::Verdict;

use super::badge::Badge;
use crate::report::cells::score;
use crate::report::texts::Texts;

pub(super) struct ShownResult {
    pub name: String,
    pub badge: Badge,
    /// What its cell of the overview says: the points if there are some to win, or else the verdict.
    pub mark: String,
    pub score: String,
    pub passed: String,
    pub time: String,
    pub memory: String,
    pub note: String,
}

impl ShownResult {
    /// Stands for a group that a solution does not have.
    pub fn absent(texts: &Texts) -> ShownResult {
        ShownResult::new(Badge::new(Verdict::Skipped, texts), Tally::default(), texts)
    }

    pub fn of_solution(result: &SolutionResult, texts: &Texts) -> ShownResult {
        let shown = ShownResult::new(Badge::of_solution(result, texts), result.tally(), texts);
        ShownResult { score: texts.number(score(result.score, result.max_score)), ..shown }
    }

    pub fn of_group(group: &GroupResult, texts: &Texts) -> ShownResult {
        let mut shown = ShownResult::new(Badge::of_group(group, texts), group.tally, texts);
        shown.name = one_line((texts.group_name)(&group.name));
        shown.score = texts.number(score(group.score, group.max_score));
        if let Some(need) = &group.failed_need {
            shown.note = (texts.needs_group)(&one_line((texts.group_name)(need)));
        }
        let earned = group.score.filter(|_| group.max_score != Some(0.0));
        shown.mark = match (group.verdict, earned) {
            (Verdict::Skipped, _) => shown.mark,
            (_, Some(earned)) if earned != 0.0 => format!("{} {}", shown.badge.label, points(earned)),
            _ => shown.badge.label.clone(),
        };
        shown
    }

    pub fn of_test(test: &TestResult, texts: &Texts) -> ShownResult {
        let tally = Tally::of(std::slice::from_ref(test));
        ShownResult {
            name: one_line(&test.name),
            ..ShownResult::new(Badge::of_test(test, texts), tally, texts)
        }
    }

    fn new(badge: Badge, tally: Tally, texts: &Texts) -> ShownResult {
        ShownResult {
            name: String::new(),
            badge,
            mark: "–".into(),
            score: String::new(),
            passed: format!("{}/{}", tally.passed, tally.total),
            time: tally.cpu_ms.map_or(String::new(), |cpu_ms| texts.time(cpu_ms)),
            memory: tally.memory_kib.map_or(String::new(), |kib| texts.memory(kib)),
            note: String::new(),
        }
    }
}
