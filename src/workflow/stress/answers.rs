//! Tells whether an output that differs from the answer is surely wrong, on a problem that has no checker.

use anyhow::Result;
use olymp_infer::{OutputRules, output_rules};
use olymp_judge::{Doubt, Evidence, Jury, Preview};
use olymp_problem::{Checker, Comparison, TestData};

/// If the statement names no error, numbers with a point that are this close may still be the same answer.
const USUAL_TOLERANCE: f64 = 1e-4;

/// What is known about the answers of a problem whose outputs are compared by their tokens.
pub struct AnswerRules {
    stated: OutputRules,
    /// This says why an input may have several right answers.
    several: Option<String>,
}

impl AnswerRules {
    /// Gives `None` if a checker decides, or if a package says how its outputs are compared.
    pub fn of(jury: &Jury, statement: Option<&str>) -> Option<AnswerRules> {
        let problem = jury.problem();
        if problem.is_package()
            || problem.kind.has_dialogue()
            || !matches!(problem.checker, Checker::Tokens(_))
        {
            return None;
        }
        let stated = output_rules(statement.unwrap_or_default());
        // A user who wrote a spec has read the statement, and would have added a checker too.
        let is_unread = stated.is_unread && problem.root.rules.spec.is_none();
        let unread = is_unread
            .then(|| "olymp does not read the statement's language, and it may allow several answers".into());
        Some(AnswerRules { several: stated.several_answers.as_deref().map(quote).or(unread), stated })
    }

    pub fn why_several(&self) -> Option<&str> {
        self.several.as_deref()
    }

    /// The reference prints something else than a sample's answer. If the statement does not explain that, the
    /// reference may also be wrong, so it is not trusted even when it says that there is no answer.
    pub fn note_difference_from_sample(&mut self, cause: String) {
        if self.several.is_none() {
            self.several = Some(cause);
            self.stated.no_answer.clear();
        }
    }

    /// `passes` runs the solution again, and says whether its output is accepted with the given settings.
    pub fn doubt(
        &self,
        jury: &Jury,
        data: &TestData,
        evidence: &Evidence,
        passes: impl Fn(&TestData) -> Result<bool>,
    ) -> Result<Option<Doubt>> {
        if let Some(cause) = &self.several {
            let is_proof = self.disagree_on_existence(evidence);
            return Ok((!is_proof).then(|| Doubt::SeveralAnswers(cause.clone())));
        }
        for (comparison, doubt) in self.looser_comparisons(jury.decider().comparison(data), evidence) {
            if passes(&TestData { comparison: Some(comparison), ..data.clone() })? {
                return Ok(Some(doubt));
            }
        }
        Ok(None)
    }

    /// Whether the two outputs say that there is no answer for a different number of test cases.
    pub fn disagree_on_existence(&self, evidence: &Evidence) -> bool {
        let count = |preview: &Option<Preview>| {
            let text = String::from_utf8_lossy(&preview.as_ref().filter(|own| own.is_whole())?.bytes);
            let is_refusal =
                |line: &&str| self.stated.no_answer.iter().any(|word| word.eq_ignore_ascii_case(line.trim()));
            Some(text.lines().filter(is_refusal).count())
        };
        count(&evidence.output).zip(count(&evidence.answer)).is_some_and(|(output, answer)| output != answer)
    }

    /// Lists the ways of comparing that the problem may allow, though its settings do not say so.
    fn looser_comparisons(
        &self,
        mut comparison: Comparison,
        evidence: &Evidence,
    ) -> Vec<(Comparison, Doubt)> {
        let mut looser = Vec::new();
        if let Some(sentence) = self.stated.any_case.as_ref().filter(|_| !comparison.ignores_case) {
            comparison.ignores_case = true;
            looser.push((comparison.clone(), Doubt::LetterCase(quote(sentence))));
        }
        let has_point = |text: &[u8]| text.windows(2).any(|pair| pair[0] == b'.' && pair[1].is_ascii_digit());
        let mut outputs = evidence.output.iter().chain(&evidence.answer);
        let own = comparison.absolute_tolerance.or(comparison.relative_tolerance);
        let allowed = match &self.stated.tolerance {
            Some((tolerance, sentence)) if own.is_none_or(|own| own == *tolerance) => {
                Some((*tolerance, quote(sentence)))
            }
            _ if own.is_some() => None,
            _ if outputs.any(|preview| has_point(&preview.bytes)) => Some((
                USUAL_TOLERANCE,
                "the numbers are very close, and the problem may allow an error".into(),
            )),
            _ => None,
        };
        if let Some((tolerance, cause)) = allowed {
            // Each of two right outputs may be off by the whole error, in opposite directions.
            comparison.absolute_tolerance = Some(2.0 * tolerance);
            comparison.relative_tolerance = Some(2.0 * tolerance);
            let advised = if own.is_some() { 2.0 * tolerance } else { tolerance };
            looser.push((comparison, Doubt::CloseNumbers { tolerance: advised, cause }));
        }
        looser
    }
}

fn quote(sentence: &str) -> String {
    format!("the statement says: {sentence}")
}
