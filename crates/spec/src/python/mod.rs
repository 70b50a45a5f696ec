//! Writes a spec as Python that reads an input, and gives its values to a function under the spec's names.
//!
//! The input is taken to be legal, so no condition is checked. A name that is read in a `repeat` is a list with an
//! element for each row. In a row of another alternative of an `either`, that element is zero or empty.

mod expressions;
mod names;
mod statements;
mod values;

use names::Names;
use statements::Writer;
use values::Values;

use crate::tree::{BlockId, ROOT, Spec};

/// These are the class `Reader` and the function `cases`, which the written code uses. They need `math` and `sys`, and
/// the types `Callable`, `Iterable`, `Iterator` and `NoReturn`.
pub const PYTHON_HELPERS: &str = include_str!("reader.py.in");

/// This is what the number of test cases is called, in any letter case.
const CASE_COUNTS: [&str; 7] = ["t", "tc", "tt", "tests", "cases", "testcases", "test_cases"];

/// This is the function that gets the values.
pub struct PythonCall<'a> {
    pub function: &'a str,
    /// These are the program's own names, which no value may hide.
    pub taken_names: &'a [&'a str],
    /// If the input is a list of test cases, the function is called once for each.
    pub is_for_each_case: bool,
}

pub struct PythonReading {
    /// Each is a name with its type, such as `a: list[int]`.
    pub parameters: Vec<String>,
    /// This is the indented body of a function. It reads from a `Reader` called `test`, and makes the call.
    pub body: String,
    /// These are sentences on what the parameters hold, where the spec does not make that plain.
    pub remarks: Vec<String>,
}

/// Fails, with the cause, if a count in the spec cannot be written in Python.
pub fn python_reading(spec: &Spec, call: &PythonCall) -> Result<PythonReading, String> {
    let cases = if call.is_for_each_case { block_of_cases(spec) } else { None };
    let mut names = Names::new(spec, call.taken_names);
    let values = Values::new(spec, cases.unwrap_or(ROOT), &mut names);
    let body = Writer::new(spec, &values, names, call.function).body()?;
    let mut remarks = Vec::new();
    if cases.is_some() {
        remarks.push("This is called once for each test case. `case_number` counts them from 1.".into());
    }
    remarks.extend(values.remarks());
    let parameters = values.passed().map(|value| format!("{}: {}", value.name(), value.type_at(0)));
    Ok(PythonReading { parameters: parameters.collect(), body, remarks })
}

/// Returns the `repeat` of an input that is only a number of test cases, and then the cases.
fn block_of_cases(spec: &Spec) -> Option<BlockId> {
    let block = spec.only_repeat()?;
    CASE_COUNTS.contains(&spec.variables[0].name.to_lowercase().as_str()).then_some(block)
}
