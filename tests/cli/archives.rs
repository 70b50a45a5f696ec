//! Other judges' problems, where judging them takes more than their model shows.

use crate::workdir::{Judged, Workdir, have_tools};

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

#[track_caller]
fn assert_score(workdir: &Workdir, problem: &str, solution: &str, score: f64) {
    let judged = Judged::of(workdir.command(&[problem, solution]));
    assert_eq!(judged.report["solutions"][0]["score"], score, "{}", judged.report);
}

fn ejudge_problem(keys: &str) -> Workdir {
    let workdir = Workdir::empty();
    let contest = "[problem]\nshort_name = A\nuse_stdout\nuse_corr\ntest_pat = %d\ncorr_pat = %d.a\n";
    workdir.write("conf/serve.cfg", format!("{contest}standard_checker = cmp_int\n{keys}\n"));
    workdir.write("problems/A/tests/1", "8\n").write("problems/A/tests/1.a", "8\n");
    workdir
}

#[test]
fn ejudge_may_ignore_an_exit_code_but_not_a_crash() {
    for (keys, code) in [("", 1), ("ignore_exit_code", 0)] {
        let workdir = ejudge_problem(keys);
        workdir.script("exits", "echo +08; exit 1");
        workdir.run(&["problems/A", "./exits"]).exits(code);
    }
    if have_tools(&["python3"]) {
        let workdir = ejudge_problem("ignore_exit_code");
        workdir.write("crash.py", "import os\nprint(8, flush=True)\nos.abort()\n");
        workdir.run(&["problems/A", "crash.py"]).exits(1).says("RE");
    }
}

#[test]
fn ejudge_gives_the_input_and_the_stack_only_as_its_settings_say() {
    for (keys, code) in [("use_stdin", 0), ("", 1)] {
        let workdir = ejudge_problem(keys);
        workdir.script("echo", "read n; echo $n");
        workdir.run(&["problems/A", "./echo"]).exits(code);
    }
    let workdir = ejudge_problem("max_vm_size = 64M\nmax_stack_size = 8M");
    workdir.script("stack", "ulimit -s > kib; read kib < kib; echo $((kib / 1024))");
    workdir.run(&["problems/A", "./stack"]).exits(0);
}

#[test]
fn uoj_reads_the_checkers_log_and_rounds_twice() {
    let workdir = Workdir::empty();
    workdir.write(
        "p/problem.conf",
        "use_builtin_judger on\nn_tests 2\npoint_score_1 25\npoint_score_2 75\nn_ex_tests 1\n",
    );
    for name in ["input1", "input2", "ex_input1", "output1", "output2", "ex_output1"] {
        workdir.write(&format!("p/{name}.txt"), name);
    }
    // The checker always exits with 0, and rejects everything on the extra test.
    workdir.script(
        "p/chk",
        "read test < $1; read said < $2; [ $test = ex_input1 ] && said=wrong; echo $said >&2",
    );
    // 0.476 is 48%, which gives 12 and 36. The extra test runs only after all the points.
    for (said, score) in
        [("points 0.476", 48.0), ("points 0.5", 49.0), ("points 0.996", 97.0), ("wrong answer", 0.0)]
    {
        workdir.script("say", &format!("echo {said}"));
        assert_score(&workdir, "p", "./say", score);
        std::fs::remove_file(workdir.path("say")).unwrap();
    }
}

#[test]
fn hydro_rounds_down_and_a_partial_subtask_fails_those_that_need_it() {
    let workdir = Workdir::empty();
    let config = "checker_type: testlib\nchecker: ./chk\nsubtasks:\n- {score: 25, cases: [{input: a}]}\n\
                  - {score: 75, if: [1], cases: [{input: b}]}\n";
    workdir.write("p/config.yaml", config).write("p/a", "points 0.5").write("p/b", "ok fine");
    workdir.script("p/chk", "read said < $1; echo $said >&2");
    workdir.script("silent", "");
    assert_score(&workdir, "p", "./silent", 12.0);
}

#[test]
fn hydro_builds_only_the_extra_sources_that_its_script_names() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = Workdir::empty();
    workdir.write("p/config.yaml", "type: default\nuser_extra_files: [lib.c, grader.c, compile.sh]\n");
    workdir.write("p/1.in", "").write("p/1.out", "6\n").write("p/compile.sh", "gcc foo.c grader.c -o foo\n");
    workdir.write("p/lib.c", "int three(void) { return 3; }\n");
    workdir
        .write("p/grader.c", "#include <stdio.h>\nint six(void);\nint main() { printf(\"%d\", six()); }\n");
    workdir.write(
        "six.c",
        "#include \"lib.c\"\n#ifndef ONLINE_JUDGE\nint six(void) { return 2 * three(); }\n#endif\n",
    );
    assert_score(&workdir, "p", "six.c", 100.0);
}

#[test]
fn dmoj_includes_the_header_in_a_solution_and_hides_its_main() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = Workdir::empty();
    workdir.write(
        "p/init.yml",
        "signature_grader: {entry: e.c, header: h.h}\ntest_cases: [{out: a, points: 3}]\n",
    );
    workdir.write("p/a", "7").write("p/h.h", "#define SEVEN 7\nint get(void);\n");
    workdir.write("p/e.c", "#include <stdio.h>\n#include \"h.h\"\nint main() { printf(\"%d\", get()); }\n");
    workdir.write("get.c", "\u{feff}int get(void) { return SEVEN; }\nint main() { return 1; }\n");
    assert_score(&workdir, "p", "get.c", 3.0);
}

#[test]
fn on_dmoj_neither_side_of_an_unbuffered_dialogue_need_flush() {
    if !have_tools(&["gcc", "python3"]) {
        return;
    }
    let workdir = Workdir::empty();
    let in_c = |body: &str| format!("#include <stdio.h>\nint main() {{ int n; {body} }}\n");
    let in_python = |body: &str| format!("import sys\nread = sys.stdin.readline\n{body}\n");
    workdir.write("p/j.c", in_c(r#"scanf("%d", &n); puts("4"); scanf("%d", &n); return n != RIGHT;"#));
    workdir.write("p/j.py", in_python("read(); print(4); sys.exit(int(read()) != 8)"));
    workdir.write("s.c", in_c(r#"puts("0"); scanf("%d", &n); printf("%d\n", 2 * n);"#));
    workdir.write("s.py", in_python("print(0); print(2 * int(read()))"));
    for (interactor, solution) in [("files: j.c, flags: [-DRIGHT=8]", "s.py"), ("files: j.py", "s.c")] {
        let init =
            format!("unbuffered: true\ninteractive: {{{interactor}, type: testlib}}\ntest_cases: [{{}}]\n");
        workdir.write("p/init.yml", init);
        assert_score(&workdir, "p", solution, 1.0);
    }
}

#[test]
fn cph_judges_by_lines_or_with_its_own_checker() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::empty();
    let judge = |checker: &str, printed: &str| {
        let tests = [serde_json::json!({"id": 1, "input": "5", "output": "1 4"})];
        let settings = serde_json::json!({"name": "a", "customCheckerPath": checker, "tests": tests});
        workdir.write(&format!(".cph/.a.py_{}.prob", "0".repeat(32)), settings.to_string());
        workdir.write("a.py", format!("print({printed:?})\n")).run(&["a.py"])
    };
    judge("", " 1 4 ").exits(0);
    judge("", "1\n4").exits(1);
    let checker = "import sys\n_, given, printed = (open(name).read() for name in sys.argv)\n\
                   assert sum(map(int, printed.split())) == int(given)\n";
    workdir.write("any.py", checker);
    judge("C:\\moved\\any.py", "2 3").exits(0);
    judge("any.py", "2 2").exits(1).says("WA");
    judge("lost.py", "1 4").exits(2).complains("there is no checker lost.py");
}
