//! The text of a program that `add` writes: a template, filled in with the reading of an input.

use anyhow::{Result, anyhow};
use olymp_problem::Kind;
use olymp_spec::{PYTHON_HELPERS, PythonCall, PythonReading, Spec, python_reading};

const IMPORTS: &str = include_str!("../../../templates/add/imports.py.in");
const VERDICTS: &str = include_str!("../../../templates/add/verdicts.py.in");
const LONGEST_SIGNATURE: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Check,
    Brute,
    Interact,
}

impl Role {
    pub fn stem(self) -> &'static str {
        match self {
            Role::Check => "check",
            Role::Brute => "brute",
            Role::Interact => "interact",
        }
    }

    pub fn file_name(self) -> String {
        format!("{}.py", self.stem())
    }

    pub fn title(self) -> &'static str {
        match self {
            Role::Check => "checker",
            Role::Brute => "brute force",
            Role::Interact => "interactor",
        }
    }

    /// Names the function that the user fills in.
    pub fn function(self) -> &'static str {
        if self == Role::Brute { "solve" } else { self.stem() }
    }

    fn template(self) -> &'static str {
        match self {
            Role::Check => include_str!("../../../templates/add/check.py.in"),
            Role::Brute => include_str!("../../../templates/add/brute.py.in"),
            Role::Interact => include_str!("../../../templates/add/interact.py.in"),
        }
    }

    /// Lists the names that the template defines for the user's function, which an input's value must not hide.
    fn taken_names(self) -> &'static [&'static str] {
        match self {
            Role::Check => &["check", "output", "answer", "accept", "reject", "fail"],
            Role::Brute => &["solve"],
            Role::Interact => &["interact", "solution", "say", "answer", "accept", "reject", "fail"],
        }
    }
}

/// Without a spec, the user's function reads the input itself.
pub fn write(role: Role, spec: Option<&Spec>, kind: &Kind) -> Result<String> {
    let function = role.function();
    // An interactor has to tell the number of cases itself, so it gets them all at once.
    let call =
        PythonCall { function, taken_names: role.taken_names(), is_for_each_case: role != Role::Interact };
    let PythonReading { parameters, body, remarks } = match spec {
        Some(spec) => {
            python_reading(spec, &call).map_err(|why| anyhow!("cannot read this input in Python: {why}"))?
        }
        None => PythonReading {
            parameters: Vec::new(),
            body: format!("    {function}()\n"),
            remarks: vec![
                "Read the input first, with test.read_int(), read_ints(count), read_word() and so on.".into(),
            ],
        },
    };
    let remarks: String = remarks.iter().map(|remark| format!("\n    {remark}")).collect();
    let mut text = role.template().to_owned();
    // What comes from the user's files goes in last, so that it is never taken for a place to fill.
    let parts = [
        ("@IMPORTS@", IMPORTS),
        ("@HELPERS@", PYTHON_HELPERS),
        ("@VERDICTS@", VERDICTS),
        ("@SIGNATURE@", &signature(function, &parameters)),
        ("@REMARKS@", &remarks),
        ("@START@", &start_of_brute_force(kind)),
        ("@READING@", &body),
    ];
    for (place, part) in parts {
        text = text.replacen(place, part, 1);
    }
    Ok(text)
}

fn signature(function: &str, parameters: &[String]) -> String {
    let on_one_line = format!("def {function}({}) -> None:", parameters.join(", "));
    if on_one_line.len() <= LONGEST_SIGNATURE {
        return on_one_line;
    }
    let lines: String = parameters.iter().map(|parameter| format!("    {parameter},\n")).collect();
    format!("def {function}(\n{lines}) -> None:")
}

/// A brute force is a solution, so it uses the problem's named files if there are any.
fn start_of_brute_force(kind: &Kind) -> String {
    let quoted = |name: &str| serde_json::Value::from(name).to_string();
    let reading = match kind.input_file() {
        None => "test = Reader(\"the input\", sys.stdin.buffer, sys.exit)".into(),
        Some(name) => format!(
            "with open({}, \"rb\") as input_file:\n    test = Reader(\"the input\", list(input_file), sys.exit)",
            quoted(name)
        ),
    };
    match kind.output_file() {
        None => format!("{reading}\nread_input()"),
        Some(name) => format!(
            "{reading}\nwith open({}, \"w\") as sys.stdout:\n    read_input()\nsys.stdout = sys.__stdout__",
            quoted(name)
        ),
    }
}
