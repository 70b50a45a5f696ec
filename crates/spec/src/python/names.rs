//! Gives out Python names, each only once, and none that Python or the program needs.

use crate::tree::Spec;

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
const BUILTINS: &str = "abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod \
    compile complex delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals \
    hasattr hash help hex id input int isinstance issubclass iter len list locals map max memoryview min next object \
    oct open ord pow print property quit range repr reversed round set setattr slice sorted staticmethod str sum \
    super tuple type vars zip";
/// The written code and its helpers use these.
const OWN_NAMES: [&str; 5] = ["test", "cases", "case_number", "math", "sys"];

pub struct Names {
    reserved: Vec<String>,
    /// A name that is made up is never one of the spec's.
    of_spec: Vec<String>,
    given: Vec<String>,
}

impl Names {
    pub fn new(spec: &Spec, taken: &[&str]) -> Names {
        let of_python = KEYWORDS.split_whitespace().chain(BUILTINS.split_whitespace());
        Names {
            reserved: of_python.chain(OWN_NAMES).chain(taken.iter().copied()).map(String::from).collect(),
            of_spec: spec.names().into_iter().map(String::from).collect(),
            given: Vec::new(),
        }
    }

    /// Returns the spec's own name if that is free, and otherwise one like it.
    pub fn for_variable(&mut self, name: &str) -> String {
        let name = name.to_string();
        if self.reserved.contains(&name) || self.given.contains(&name) {
            return self.make_up(&name);
        }
        self.given.push(name.clone());
        name
    }

    /// Returns `wanted` if that is free. Otherwise a reserved word gets an underscore, and a used name gets a number.
    pub fn make_up(&mut self, wanted: &str) -> String {
        let mut name = if self.reserved.iter().any(|word| word == wanted) {
            format!("{wanted}_")
        } else {
            wanted.into()
        };
        let mut number = 1;
        while self.of_spec.contains(&name) || self.given.contains(&name) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        self.given.push(name.clone());
        name
    }
}
