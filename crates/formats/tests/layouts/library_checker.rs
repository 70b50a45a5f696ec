//! Reading Library Checker's problems.

use std::path::Path;

use olymp_problem::Demand;
use olymp_problem::Verdict::{Accepted, TimeLimit, WrongAnswer};

use crate::support::{Files, Package, inputs, limits};

const INFO: &str = r#"timelimit = 5.0
tests = [{ name = "example.in", number = 1 }, { name = "random.cpp", number = 2 }]
solutions = [{ name = "wa.cpp", expect = "WA", allow_tle = true }]
[params]
N_MAX = 1_000
EPS = 1e-9
"#;
pub const PACKAGE: Files = &[
    ("info.toml", INFO),
    ("gen/example_00.in gen/random.cpp sol/correct.cpp sol/wa.cpp checker.cpp verifier.cpp", ""),
    ("../../common/testlib.h", ""),
];

#[test]
fn tests_are_generated_by_index_and_programs_get_the_parameters() {
    let problem = Package::of(PACKAGE).problem();
    assert_eq!(inputs(&problem), ["example_00.in", "random.cpp(0)", "random.cpp(1)"]);
    assert_eq!((limits(&problem), problem.samples().len(), problem.is_scored), ((5000, 1024), 1, false));
    let [(common, _), (name, params)] = &problem.solutions[0].source.resources[..] else { panic!() };
    assert_eq!([common, name], ["testlib.h", "../params.h"].map(Path::new));
    assert_eq!(params.text().unwrap(), "#define N_MAX (long long)1000\n#define EPS 1e-9\n");
    let [Demand::Permitted(_, permitted), Demand::Required(_, required)] = &problem.solutions[1].demands[..]
    else {
        panic!()
    };
    assert_eq!(
        (&permitted[..], &required[..]),
        (&[Accepted, WrongAnswer, TimeLimit][..], &[WrongAnswer][..])
    );
}

#[test]
fn what_is_broken_is_named() {
    let changed = |old, new| Package::of(PACKAGE).with(&[("info.toml", &INFO.replace(old, new))]);
    changed("timelimit", "limit").is_refused("missing key `timelimit`");
    changed("\"WA\"", "\"PE\"").is_refused("info.toml: solution wa.cpp: `PE` is not");
    changed("number = 2", "number = 999999").is_refused("over 100000 tests");
}
