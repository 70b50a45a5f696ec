//! Gives a search the real solution, the jury's programs and the clock.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use olymp_base::{files, interrupt};
use olymp_judge::{Checking, Doubt, Jury, Legality, Submission, TestFiles, TestRun, Transcript};
use olymp_problem::{Answer, Check, Checker, Group, InputRules, Phrase, Points, Test, TestData, Verdict};
use olymp_run::RunFolder;
use olymp_search::{Answers, IsCancelled, Place, Start, Target, Trial, Validation};
use olymp_spec::Spec;

use super::checked::CheckedBuild;
use super::proof::{Proof, checker_needs_no_answer};

pub struct JuryTarget<'a> {
    jury: &'a Jury<'a>,
    submission: &'a Submission,
    forked: Submission,
    tests: Vec<&'a Test>,
    /// A new input must keep to these rules, and is run with this data's limits and arguments.
    new_rules: &'a InputRules,
    new_data: TestData,
    /// Without this, every answer is trusted. `build` works in that way, because it tests the jury's own solutions.
    proof: Option<&'a Proof<'a>>,
    checked: Option<CheckedBuild<'a>>,
    checker_needs_no_answer: OnceLock<bool>,
    start: Instant,
}

struct JuryTrial<'a> {
    target: &'a JuryTarget<'a>,
    place: Place,
    start: Start,
    scratch: RunFolder<'a>,
    files: TestFiles,
    is_stored_test: bool,
}

impl<'a> JuryTarget<'a> {
    pub fn new(jury: &'a Jury<'a>, submission: &'a Submission) -> JuryTarget<'a> {
        let problem = jury.problem();
        let (new_rules, new_data) = (&*problem.root.rules, problem.data_for_new_input());
        JuryTarget {
            jury,
            submission,
            forked: submission.forked(),
            tests: problem.root.tests(),
            new_rules,
            new_data,
            proof: None,
            checked: None,
            checker_needs_no_answer: OnceLock::new(),
            start: Instant::now(),
        }
    }

    pub fn with_proof(self, proof: &'a Proof<'a>) -> JuryTarget<'a> {
        JuryTarget { proof: Some(proof), ..self }
    }

    pub fn with_checks(self, checked: Option<CheckedBuild<'a>>) -> JuryTarget<'a> {
        JuryTarget { checked, ..self }
    }

    /// Makes new inputs follow the rules and limits of one group of tests.
    pub fn within(mut self, group: &'a Group) -> JuryTarget<'a> {
        self.new_rules = &group.rules;
        if let Some(last) = group.tests().pop() {
            self.new_data = self.jury.problem().data[last.data].clone();
        }
        self
    }

    /// Runs the solution on a new input again, to record its dialogue. Gives `None` unless it ends in this verdict.
    pub fn dialogue_on(&self, input: &[u8], verdict: Verdict) -> Result<Option<Transcript>> {
        let scratch = self.jury.executor()?.run_folder()?;
        let path = scratch.work.join("input");
        files::write_scratch(&path, input)?;
        self.jury.transcript(self.submission, &self.new_data, &TestFiles::new(path, None), verdict)
    }

    fn rules(&self, place: Place) -> &InputRules {
        match place {
            Place::Test(index) => &self.tests[index].rules,
            Place::UsersInput | Place::NewInput => self.new_rules,
        }
    }

    fn data(&self, place: Place) -> &TestData {
        match place {
            Place::Test(index) => &self.jury.problem().data[self.tests[index].data],
            Place::UsersInput | Place::NewInput => &self.new_data,
        }
    }

    /// A checker works with no answer if the tests have none, if the user chose so, or if it shows that it can.
    fn needs_no_answer(&self, place: Place) -> bool {
        let problem = self.jury.problem();
        let has_checker = matches!(problem.checker, Checker::Programs(..));
        let is_unanswered = matches!(self.data(place).answer, Answer::Absent);
        let shows_it = || *self.checker_needs_no_answer.get_or_init(|| checker_needs_no_answer(self.jury));
        problem.kind.has_dialogue()
            || (has_checker && (is_unanswered || place == Place::UsersInput || shows_it()))
    }
}

impl Target for JuryTarget<'_> {
    fn set_up(&self, place: Place, input: &[u8], start: Start) -> Result<Box<dyn Trial + '_>> {
        let scratch = self.jury.executor()?.run_folder()?;
        let path = scratch.work.join("input");
        files::write_scratch(&path, input)?;
        let mut stored = None;
        if let Place::Test(index) = place {
            let own = self.jury.files(self.tests[index].data)?;
            // A test may be large, so it is not read again for a step of shrinking that has another length.
            let is_shrunk = own.input.metadata().is_ok_and(|file| file.len() != input.len() as u64);
            stored = (!is_shrunk && files::read(&own.input)? == input).then_some(own);
        }
        let is_stored_test = stored.is_some();
        let files = TestFiles::new(path, stored.and_then(|own| own.answer));
        Ok(Box::new(JuryTrial { target: self, place, start, scratch, files, is_stored_test }))
    }

    fn spec(&self, place: Place) -> Option<&Spec> {
        self.rules(place).spec.as_ref()
    }

    fn doubt_about_spec(&self, input: &[u8]) -> Option<Doubt> {
        self.proof?.saved_draft.as_ref()?.doubt_about(input)
    }

    fn answers(&self, place: Place) -> Answers {
        if self.jury.reference().exists() && !self.jury.problem().kind.has_dialogue() {
            Answers::FromReference
        } else if self.needs_no_answer(place) {
            Answers::NotNeeded
        } else {
            Answers::Missing
        }
    }

    fn has_checks(&self) -> bool {
        self.checked.is_some()
    }

    fn jobs(&self) -> usize {
        self.jury.jobs()
    }

    fn now(&self) -> Duration {
        self.start.elapsed().saturating_sub(self.proof.map_or(Duration::ZERO, |proof| proof.pauses.total()))
    }

    fn is_interrupted(&self) -> bool {
        interrupt::is_requested()
    }

    fn show_progress(&self, text: &str) {
        self.jury.host().begin(text);
    }
}

impl Trial for JuryTrial<'_> {
    fn validate(&self, validation: Validation, is_cancelled: IsCancelled) -> Result<Legality> {
        let (validators, rules) = (self.target.jury.validators(), self.target.rules(self.place));
        match validation {
            Validation::SpecAndPrograms => validators.validate(rules, &self.files.input, is_cancelled),
            Validation::OnlyPrograms => validators.ask_validators(rules, &self.files.input, is_cancelled),
        }
    }

    fn is_stored_test(&self) -> bool {
        self.is_stored_test
    }

    fn run_reference(&mut self, is_cancelled: IsCancelled) -> Result<Result<(), String>> {
        let (jury, answer) = (self.target.jury, self.scratch.work.join("answer"));
        let reference = if self.start == Start::Cold { jury.reference() } else { jury.reference().forked() };
        let solved = reference.solve(self.target.data(self.place), &self.files.input, &answer, is_cancelled);
        jury.executor()?.check_disk()?;
        self.files = TestFiles::new(self.files.input.clone(), solved.is_ok().then_some(answer));
        Ok(solved.map_err(|fault| format!("{fault:#}")))
    }

    fn run_solution(&self, is_cancelled: IsCancelled) -> Result<TestRun> {
        let (target, data) = (self.target, self.target.data(self.place));
        let lacks_its_answer = !self.is_stored_test && target.answers(self.place) == Answers::FromReference;
        let is_checked =
            self.files.answer.is_some() || !lacks_its_answer && target.needs_no_answer(self.place);
        let checking = if is_checked { Checking::Output } else { Checking::Ending };
        let submission = if self.start == Start::Cold { target.submission } else { &target.forked };
        let run = target.jury.run_on(submission, data, &self.files, checking, is_cancelled)?;
        if run.verdict == Verdict::WrongAnswer && self.is_rejected_for_lack_of_an_answer()? {
            return Ok(TestRun { verdict: Verdict::Accepted, ..run });
        }
        Ok(if target.jury.problem().is_scored { self.compare_points(run) } else { run.all_or_nothing() })
    }

    fn run_checked(&self, is_cancelled: IsCancelled) -> Option<TestRun> {
        self.target.checked.as_ref()?.run(self.target.data(self.place), &self.files, self.start, is_cancelled)
    }

    fn doubt(&self, run: &TestRun, is_cancelled: IsCancelled) -> Result<Option<Doubt>> {
        let (target, data) = (self.target, self.target.data(self.place));
        let Some(proof) = target.proof else { return Ok(None) };
        if run.verdict == Verdict::WrongAnswer
            && let Some(doubt) = proof.doubt_about_output(target.submission, data, &self.files, run)?
        {
            return Ok(Some(doubt));
        }
        if self.is_stored_test || self.files.answer.is_none() {
            return Ok(None);
        }
        proof.doubt_about_reference(data, &self.files, is_cancelled)
    }

    fn answer(&self) -> Result<Option<Vec<u8>>> {
        self.files.answer.as_deref().map(files::read).transpose()
    }
}

impl JuryTrial<'_> {
    /// A checker that needs no answer on the samples may need it here. Then it accepts the output as its own answer.
    fn is_rejected_for_lack_of_an_answer(&self) -> Result<bool> {
        let (jury, data) = (self.target.jury, self.target.data(self.place));
        if self.files.answer.is_some() || self.is_stored_test || jury.problem().kind.has_dialogue() {
            return Ok(false);
        }
        let output = self.scratch.work.join("output");
        jury.run_on(self.target.submission, data, &self.files, Checking::Later(&output), &|| false)?;
        let files = TestFiles::new(self.files.input.clone(), Some(output.clone()));
        Ok(output.is_file()
            && jury.decider().check(data, &files, &output).is_ok_and(|check| check.is_accepted))
    }

    /// If the output gets fewer points than the answer, the run fails.
    fn compare_points(&self, run: TestRun) -> TestRun {
        let (Points::Share(got) | Points::Absolute(got), Some(answer)) = (run.points, &self.files.answer)
        else {
            return run;
        };
        let check = self.target.jury.decider().check(self.target.data(self.place), &self.files, answer);
        let best = match (check, run.points) {
            (Ok(check), Points::Share(_)) if check.is_accepted && check.points == Points::Full => 1.0,
            (Ok(Check { points: Points::Share(best) | Points::Absolute(best), .. }), _) => best,
            // An answer file need not be an output.
            _ => return run,
        };
        if run.verdict != Verdict::Accepted || got >= best {
            return run;
        }
        let phrase = Phrase::FewerPointsThanAnswer { got, best };
        TestRun { verdict: Verdict::WrongAnswer, message: phrase.to_string(), phrases: vec![phrase], ..run }
    }
}
