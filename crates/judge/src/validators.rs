//! Asks the problem's `input.spec` and its validators whether an input is legal.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use olymp_base::files;
use olymp_problem::{InputRules, Validator};
use olymp_run::{Call, Helper, MissingTool, Reply, Status};

use crate::fingerprint;
use crate::programs::Programs;

/// In a validator's last words, these are faults of its own code. Other exceptions are its way to refuse.
const OWN_FAULTS: [&str; 8] = [
    "NameError",
    "ImportError",
    "ModuleNotFoundError",
    "RecursionError",
    "FileNotFoundError",
    "PermissionError",
    "StackOverflowError",
    "ReferenceError",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Legality {
    Legal,
    Illegal(String),
    /// The validators that ran found it legal. The text says why the others did not run.
    LegalInPart(String),
    /// Why nothing ran.
    Unchecked(String),
}

#[derive(Clone, Copy)]
pub struct Validators<'a> {
    programs: Programs<'a>,
    /// The validator that the user named takes the place of the problem's own, and gets none of their arguments.
    named: Option<&'a Validator>,
}

impl<'a> Validators<'a> {
    pub(crate) fn new(programs: Programs<'a>, named: Option<&'a Validator>) -> Validators<'a> {
        Validators { programs, named }
    }

    /// Whether any program checks inputs, apart from the spec.
    pub fn has_programs(&self) -> bool {
        !self.input_validators().is_empty()
    }

    /// Builds the programs now, so that compiling takes none of a search's time. A fault shows when one is asked.
    pub fn prepare(&self) {
        for validator in self.input_validators() {
            let _ = self.programs.helper("validator", &validator.source);
        }
    }

    pub(crate) fn fingerprint(&self, rules: &InputRules) -> Result<String> {
        fingerprint::legality(self.programs, self.input_validators(), rules)
    }

    fn input_validators(&self) -> &[Validator] {
        self.named.map_or(&self.programs.problem.validators, std::slice::from_ref)
    }

    /// An error is a fault of a validator, not of the input.
    pub fn validate(
        &self,
        rules: &InputRules,
        input: &Path,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Legality> {
        if let Some(spec) = &rules.spec
            && let Some(broken) = spec.validate(&mut files::open(input)?)?
        {
            return Ok(Legality::Illegal(broken));
        }
        self.ask_validators(rules, input, is_cancelled)
    }

    /// The same for an input that the spec, if there is one, is taken to allow.
    pub fn ask_validators(
        &self,
        rules: &InputRules,
        input: &Path,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Legality> {
        let Some(named) = self.named else {
            return self.ask(&self.programs.problem.validators, rules, None, input, is_cancelled);
        };
        let rules = InputRules { arguments: Vec::new(), skipped_validators: Vec::new(), ..rules.clone() };
        self.ask(std::slice::from_ref(named), &rules, None, input, is_cancelled)
    }

    /// `arguments` has a list for each of the problem's answer validators.
    pub fn validate_answer(
        &self,
        arguments: &[Vec<String>],
        input: &Path,
        answer: &Path,
    ) -> Result<Legality> {
        let rules = InputRules { arguments: arguments.into(), ..InputRules::default() };
        self.ask(&self.programs.problem.answer_validators, &rules, Some(input), answer, &|| false)
    }

    /// Each validator reads `file`, and gets the path of `beside` as its first argument.
    fn ask(
        &self,
        validators: &[Validator],
        rules: &InputRules,
        beside: Option<&Path>,
        file: &Path,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Legality> {
        let (mut has_run, mut missing) = (rules.spec.is_some(), Vec::new());
        for (index, validator) in validators.iter().enumerate() {
            if rules.skipped_validators.contains(&index) {
                continue;
            }
            let helper = match self.programs.helper("validator", &validator.source) {
                Err(error) if error.is::<MissingTool>() => {
                    missing.push(format!("{error:#}"));
                    continue;
                }
                helper => helper?,
            };
            let arguments = rules.arguments.get(index).cloned().unwrap_or_default();
            let named = arguments.iter().filter(|word| *word == InputRules::INPUT_FILE);
            let call = Call::new(self.programs.executor()?, &helper)?;
            let reply = if beside.is_some() { call.file(beside)? } else { call }
                .given(named.map(|name| (name.into(), file.into())).chain(rules.files.clone()).collect())
                .words(&arguments)
                .run(Some(file), is_cancelled)?;
            if let Some(reason) = refusal(validator, &helper, &reply)? {
                return Ok(Legality::Illegal(reason));
            }
            has_run = true;
        }
        Ok(match (has_run, missing.is_empty()) {
            (true, true) => Legality::Legal,
            (true, false) => Legality::LegalInPart(missing.join("; ")),
            (false, true) => {
                Legality::Unchecked("there is no input.spec and no validator, such as validate.py".into())
            }
            (false, false) => Legality::Unchecked(missing.join("; ")),
        })
    }

    /// The same for an input that is no file. Where a spec alone decides, it is read no further than its first fault.
    pub fn validate_stream(&self, rules: &InputRules, input: &mut dyn Read) -> Result<Legality> {
        if let Some(spec) = rules.spec.as_ref().filter(|_| !self.has_programs()) {
            return Ok(spec.validate(input)?.map_or(Legality::Legal, Legality::Illegal));
        }
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes).context("cannot read the input")?;
        self.validate(rules, &self.programs.host.keep("input", &bytes)?, &|| false)
    }
}

/// Why the validator found the input illegal, if it did. One that hit a limit or broke has found nothing.
fn refusal(validator: &Validator, helper: &Helper, reply: &Reply) -> Result<Option<String>> {
    let last_words = reply
        .errors
        .lines()
        .rfind(|line| line.contains("Error") || line.contains("alloc"))
        .unwrap_or_default();
    let mut own_faults =
        OWN_FAULTS.into_iter().chain(helper.executable.out_of_memory.iter().map(String::as_str));
    if reply.outcome.exceeded.is_some() {
        return Err(reply.fault());
    }
    match &reply.outcome.status {
        Status::Exited(code) if validator.legal_codes.contains(code) => Ok(None),
        _ if own_faults.any(|fault| last_words.contains(fault)) => Err(reply.fault()),
        Status::Exited(0) => Ok(Some(format!(
            "{}; by Kattis's protocol a legal input gets 42, not testlib's 0",
            reply.fault()
        ))),
        // A shell could not find or start a command.
        Status::Exited(126 | 127) => Err(reply.fault()),
        Status::Exited(_) => Ok(Some(reply.fault().to_string())),
        // A failed `assert`.
        Status::Killed(signal) if signal == "SIGABRT" => Ok(Some(reply.fault().to_string())),
        Status::Killed(_) => Err(reply.fault()),
    }
}
