//! Other judges' problems, where judging them takes more than their model shows.

use crate::workdir::{Workdir, have_tools};

const SERVE: &str = "score_system = kirov
[problem]
short_name = sum
use_stdin
use_stdout
combined_stdout
output_file = sum.out
use_corr
test_pat = %d
corr_pat = %d.a
check_cmd = check
valuer_cmd = ../gvaluer
";

#[test]
fn ejudge_takes_the_file_or_the_stream_and_its_checker_rejects_with_5() {
    let workdir = Workdir::empty();
    workdir.write("conf/serve.cfg", SERVE);
    for (name, text) in [
        ("valuer.cfg", "group 1 { tests 1; score 30; } group 2 { tests 2; score 70; }"),
        ("tests/1", "1\n"),
        ("tests/1.a", "1\n"),
        ("tests/2", "2\n"),
        ("tests/2.a", "2\n"),
    ] {
        workdir.write(&format!("problems/sum/{name}"), text);
    }
    workdir.script(
        "problems/sum/check",
        "read out < $2; read ans < $3; [ $out = $ans ] || { echo differs >&2; exit 5; }",
    );
    workdir.script("to-file", "read n; echo $n > sum.out");
    workdir.script("one", "echo 1");
    workdir.run(&["problems/sum", "./to-file"]).exits(0).says("100/100");
    workdir.run(&["problems/sum", "./one"]).exits(1).says("30/100").says("differs");
}

#[test]
fn themis_takes_its_files_in_any_case_and_compares_by_lines() {
    let workdir = Workdir::empty();
    let settings = r#"<ExamInformation InputFile="Sum.INP" OutputFile="Sum.OUT" Mark="2"
        EvaluatorName="C1LinesWordsIgnoreCase.dll"><TestCase Name="test01"/></ExamInformation>"#;
    workdir.write("tests/Settings.cfg", settings);
    workdir.write("tests/Test01/SUM.INP", "yes\r\n").write("tests/Test01/SUM.OUT", "YES\r\n1\r\n");
    workdir.script("right", "read word < sum.inp; printf '%s\\n 1' $word > sum.out");
    workdir.script("one-line", "echo YES 1 > SUM.OUT");
    workdir.script("prints", "printf 'YES\\n1\\n'");
    assert_eq!(workdir.judge("./right", &[]).is("AC").solution()["score"], 2);
    workdir.judge("./one-line", &[]).is("WA").because("spacing");
    workdir.judge("./prints", &[]).is("WA").because("did not write Sum.OUT");
}

#[test]
fn library_checkers_programs_find_their_parameters_and_the_common_headers() {
    if !have_tools(&["g++"]) {
        return;
    }
    let workdir = Workdir::empty();
    workdir.write("common/testlib.h", "#include <stdio.h>\n#include <stdlib.h>\n");
    for (name, text) in [
        ("info.toml", "timelimit = 9\ntests = [{ name = 'step.cpp', number = 2 }]\nparams = { STEP = 21 }"),
        (
            "gen/step.cpp",
            "#include \"../params.h\"\nint main(int, char** v) { printf(\"%lld\", STEP * atoi(v[1])); }",
        ),
        ("sol/correct.cpp", ""),
        ("checker.cpp", ""),
        ("verifier.cpp", ""),
    ] {
        let include = if name.ends_with(".cpp") { "#include \"testlib.h\"\n" } else { "" };
        workdir.write(&format!("sample/step/{name}"), format!("{include}{text}"));
    }
    assert_eq!(workdir.olymp(&["gen", "sample/step", "--test", "step_01"]).exits(0).stdout.trim(), "21");
}
