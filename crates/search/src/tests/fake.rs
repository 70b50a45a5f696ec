//! A target whose programs are functions and whose time passes only when one of them runs.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use olymp_judge::{Doubt, Legality, TestRun};
use olymp_problem::Verdict;
use olymp_run::{Exceeded, Outcome, Status};
use olymp_spec::Spec;

use crate::schedule::Schedule;
use crate::*;

type Program<T> = Box<dyn Fn(&str) -> T + Sync>;

pub struct Fake {
    pub spec: Option<Spec>,
    pub validator: Option<Program<bool>>,
    /// Gives the seconds that the reference takes, or `None` if it crashes.
    pub reference: Program<Option<u64>>,
    pub answers: Answers,
    /// Each run of the solution takes one second.
    pub solution: Program<TestRun>,
    /// Says where the build with checks stops the solution, if there is such a build.
    pub is_undefined: Option<Program<bool>>,
    pub fails_when_forked: Program<bool>,
    pub doubt: Program<Option<Doubt>>,
    pub jobs: usize,
    pub interrupted_at: u64,
    pub seconds: AtomicU64,
    pub calls: Mutex<Vec<String>>,
}

impl Fake {
    pub fn new(solution: impl Fn(&str) -> Verdict + Sync + 'static) -> Fake {
        Fake {
            spec: None,
            validator: None,
            reference: Box::new(|_| Some(0)),
            answers: Answers::FromReference,
            solution: Box::new(move |input| run_of(solution(input), input)),
            is_undefined: None,
            fails_when_forked: Box::new(|_| false),
            doubt: Box::new(|_| None),
            jobs: 1,
            interrupted_at: u64::MAX,
            seconds: AtomicU64::new(0),
            calls: Mutex::default(),
        }
    }

    pub fn right() -> Fake {
        Fake::new(|_| Verdict::Accepted)
    }

    pub fn wrong_if(is_wrong: impl Fn(&str) -> bool + Sync + 'static) -> Fake {
        Fake::new(move |input| if is_wrong(input) { Verdict::WrongAnswer } else { Verdict::Accepted })
    }

    pub fn with_list_spec(self) -> Fake {
        Fake { spec: Some(Spec::parse("n : 1 <= n <= 1e4\na[n] : 0 <= a <= 1e6").unwrap()), ..self }
    }

    pub fn search(&self, sources: Vec<Listed>, budget: Budget) -> Result<Search> {
        run(self, Request::new(sources.into_iter().map(|source| Box::new(source) as _).collect(), budget))
    }

    /// Returns the inputs on which the solution was run, with spaces between them.
    pub fn solved(&self) -> String {
        let calls = self.calls.lock().unwrap();
        calls.iter().filter_map(|call| call.strip_prefix("solution ")).collect::<Vec<_>>().join(" ")
    }
}

/// The run takes a millisecond for each token.
pub fn run_of(verdict: Verdict, input: &str) -> TestRun {
    let cpu = Duration::from_millis(count_tokens(input.as_bytes()) as u64);
    let exceeded = (verdict == Verdict::TimeLimit).then_some(Exceeded::Cpu);
    let outcome =
        Outcome { status: Status::Exited(0), exceeded, cpu, wall: cpu, memory_kib: 0, ended_at: cpu };
    TestRun { outcome: Some(outcome), ..TestRun::new(verdict, String::new()) }
}

/// Returns the draft of a list, from a statement that ends with this sentence.
pub fn list_draft(sentence: &str) -> olymp_infer::Draft {
    let statement = format!(
        "Input\nThe first line contains an integer $n$ ($1 \\le n \\le 10^4$). The second line contains $n$ integers \
         $a_1, \\ldots, a_n$ ($0 \\le a_i \\le 10^6$). {sentence}"
    );
    olymp_infer::draft(Some(&statement), &[b"3\n4 1 7\n"]).unwrap()
}

pub fn count(inputs: usize) -> Budget {
    Budget::Count { inputs, patience: Duration::from_secs(5) }
}

pub fn seconds(seconds: u64) -> Budget {
    Budget::Time(Duration::from_secs(seconds))
}

pub fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

pub fn text(finding: &Finding) -> &str {
    str::from_utf8(&finding.failure.input).unwrap()
}

impl Target for Fake {
    fn set_up(&self, place: Place, input: &[u8], start: Start) -> Result<Box<dyn Trial + '_>> {
        let input = String::from_utf8(input.into())?;
        let is_stored = matches!(place, Place::Test(_)) && input.starts_with("test");
        Ok(Box::new(FakeTrial { fake: self, input, is_stored, start }))
    }

    fn spec(&self, _: Place) -> Option<&Spec> {
        self.spec.as_ref()
    }

    fn answers(&self, _: Place) -> Answers {
        self.answers
    }

    fn has_checks(&self) -> bool {
        self.is_undefined.is_some()
    }

    fn jobs(&self) -> usize {
        self.jobs
    }

    fn now(&self) -> Duration {
        Duration::from_secs(self.seconds.load(Ordering::SeqCst))
    }

    fn is_interrupted(&self) -> bool {
        self.now().as_secs() >= self.interrupted_at
    }

    fn show_progress(&self, _: &str) {}
}

struct FakeTrial<'a> {
    fake: &'a Fake,
    input: String,
    is_stored: bool,
    start: Start,
}

impl FakeTrial<'_> {
    fn note(&self, program: &str, seconds: u64) {
        self.fake.calls.lock().unwrap().push(format!("{program} {}", self.input));
        self.fake.seconds.fetch_add(seconds, Ordering::SeqCst);
    }
}

impl Trial for FakeTrial<'_> {
    fn validate(&self, validation: Validation, _: IsCancelled) -> Result<Legality> {
        if validation == Validation::SpecAndPrograms && self.fake.spec.is_some() {
            self.note("spec", 0);
        }
        self.note("validator", 0);
        Ok(match &self.fake.validator {
            Some(is_legal) if is_legal(&self.input) => Legality::Legal,
            Some(_) => Legality::Illegal("refused".into()),
            None if self.fake.spec.is_some() => Legality::Legal,
            None => Legality::Unchecked("there is no validator".into()),
        })
    }

    fn is_stored_test(&self) -> bool {
        self.is_stored
    }

    fn run_reference(&mut self, is_cancelled: IsCancelled) -> Result<Result<(), String>> {
        let seconds = (self.fake.reference)(&self.input);
        self.note("reference", seconds.unwrap_or(0));
        Ok(if seconds.is_none() || is_cancelled() { Err("the reference crashed".into()) } else { Ok(()) })
    }

    fn run_solution(&self, is_cancelled: IsCancelled) -> Result<TestRun> {
        if is_cancelled() {
            return Ok(TestRun::new(Verdict::Skipped, String::new()));
        }
        self.note("solution", 1);
        if self.start == Start::Forked && (self.fake.fails_when_forked)(&self.input) {
            return Ok(run_of(Verdict::WrongAnswer, &self.input));
        }
        Ok((self.fake.solution)(&self.input))
    }

    fn run_checked(&self, _: IsCancelled) -> Option<TestRun> {
        self.note("checked", 1);
        let is_undefined = self.fake.is_undefined.as_ref()?(&self.input);
        Some(run_of(if is_undefined { Verdict::RuntimeError } else { Verdict::Accepted }, &self.input))
    }

    fn doubt(&self, _: &TestRun, _: IsCancelled) -> Result<Option<Doubt>> {
        Ok((self.fake.doubt)(&self.input))
    }

    fn answer(&self) -> Result<Option<Vec<u8>>> {
        Ok(Some(format!("answer to {}", self.input).into()))
    }
}

/// This is a source that makes its inputs by a function, and notes down what it hears.
pub struct Listed {
    pub kind: Kind,
    pub trust: Trust,
    pub schedule: Schedule,
    pub make: Box<dyn Fn(Attempt) -> String + Sync>,
    pub heard: std::sync::Arc<Mutex<Vec<String>>>,
}

impl Listed {
    /// Gives each word once. The word "broken" cannot be made.
    pub fn words(kind: Kind, words: &str) -> Listed {
        let words: Vec<String> = words.split(' ').map(String::from).collect();
        Listed::new(kind, schedule::once_each((0..words.len()).collect()), move |at| words[at.index].clone())
    }

    /// Gives a list of each size, in which every value is the seed.
    pub fn lists(kind: Kind, sizes: &'static [u32]) -> Listed {
        let attempts = sizes.iter().zip(1..).map(|(&size, seed)| Attempt { index: 0, seed, size });
        Listed::new(kind, Box::new(attempts), |at| list(at.size as usize, at.seed))
    }

    pub fn new(kind: Kind, schedule: Schedule, make: impl Fn(Attempt) -> String + Sync + 'static) -> Listed {
        let trust =
            if matches!(kind, Kind::Spec | Kind::Commands) { Trust::Guessed } else { Trust::Promised };
        Listed { kind, trust, schedule, make: Box::new(make), heard: Default::default() }
    }
}

pub fn list(length: usize, value: u64) -> String {
    format!("{length}\n{}\n", vec![value.to_string(); length].join(" "))
}

impl Source for Listed {
    fn kind(&self) -> Kind {
        self.kind
    }

    fn trust(&self) -> Trust {
        self.trust
    }

    fn next_attempt(&mut self) -> Option<Attempt> {
        self.schedule.next()
    }

    fn make(&self, attempt: Attempt, _: IsCancelled) -> Result<Vec<u8>> {
        let input = (self.make)(attempt);
        ensure!(input != "broken", "the generator crashed");
        Ok(input.into())
    }

    fn describe(&self, attempt: Attempt) -> String {
        format!("input {} of size {}", attempt.index, attempt.size)
    }

    fn hear(&mut self, attempt: Attempt, effect: Effect) {
        let cost = |run: &TestRun| run.outcome.as_ref().unwrap().cpu.as_millis();
        self.heard.lock().unwrap().push(match effect {
            Effect::Passed(run) => format!("{} passed in {}", attempt.size, cost(run)),
            Effect::Failed => format!("{} failed", attempt.size),
            Effect::Unneeded | Effect::Skipped => format!("{} skipped", attempt.size),
        });
    }
}
