//! Reading Themis's problems.

use std::io::Write;

use flate2::write::ZlibEncoder;
use olymp_problem::Spacing;

use crate::support::{Files, Package, comparison, limits, worths};

const SETTINGS: &str = r#"<ExamInformation Name="SUM" InputFile="SUM.INP" UseStdIn="true" OutputFile="SUM.OUT"
UseStdOut="false" EvaluatorName="C1LinesWordsIgnoreCase.dll" Mark="0,5" TimeLimit="1" MemoryLimit="128">
<TestCase Name="Test01" Mark="-1" Timelimit="-1" MemoryLimit="-1"/>
<TestCase Name="Test02" Mark="2" Timelimit="2.5" MemoryLimit="-1"/></ExamInformation>"#;
pub const PACKAGE: Files =
    &[("settings.cfg", SETTINGS), ("test01/sum.inp test01/Sum.out TEST02/SUM.INP TEST02/SUM.OUT", "")];

#[test]
fn compressed_settings_give_marks_and_limits_and_cut_ones_are_refused() {
    let (package, mut packed) = (Package::of(PACKAGE), ZlibEncoder::new(Vec::new(), Default::default()));
    packed.write_all(SETTINGS.as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    package.write("settings.cfg", &packed);
    let problem = package.problem();
    assert_eq!((worths(&problem), problem.root.max_score), (vec![0.5, 2.0], Some(2.5)));
    assert_eq!((limits(&problem), problem.data[1].time_limit.unwrap().as_millis()), ((1000, 128), 2500));
    assert_eq!((problem.kind.input_file(), problem.kind.output_file()), (None, Some("SUM.OUT")));
    assert_eq!((comparison(&problem).spacing, comparison(&problem).ignores_case), (Spacing::Lines, true));
    for length in 0..packed.len() - 8 {
        package.write("settings.cfg", &packed[..length]);
        package.is_refused("settings.cfg: ");
    }
}

#[test]
fn a_missing_file_and_an_external_checker_are_named() {
    Package::of(PACKAGE).without("test01/Sum.out").is_refused("there is no `SUM.OUT` in");
    let unknown = SETTINGS.replace("Name=\"Test02\"", "Name=\"Test02\" Group=\"1\"");
    Package::of(PACKAGE).with(&[("settings.cfg", &unknown)]).is_refused("`TestCase/@Group`");
    let external = SETTINGS.replace("C1LinesWordsIgnoreCase", "C7External");
    let problem = Package::of(PACKAGE).with(&[("settings.cfg", &external)]).problem();
    assert!(problem.missing_checker.unwrap().contains("`C7External.dll`"));
}
