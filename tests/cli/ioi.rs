//! Tasks in IOI's and CMS's layouts, from their generators to their scores.

use crate::workdir::{Workdir, have_tools};

fn task(files: &[(&str, &str)]) -> Workdir {
    let workdir = Workdir::empty();
    for (name, text) in files {
        workdir.write(&format!("task/{name}"), text);
    }
    workdir
}

#[test]
fn a_tps_source_is_generated_validated_by_subtask_and_judged_through_its_grader() {
    if !have_tools(&["python3"]) {
        return;
    }
    let data = "@subtask small\ngen 3\n@subtask full\n@include small\ngen 50\n";
    let workdir = task(&[
        ("problem.json", r#"{"name": "twice", "type": "Batch", "has_checker": false}"#),
        (
            "subtasks.json",
            r#"{"subtasks": {"small": {"score": 30, "validators": ["most.py 9"]},
                             "full": {"score": 70, "validators": ["most.py 99"]}}}"#,
        ),
        (
            "solutions.json",
            r#"{"model.py": {"verdict": "model_solution"},
                "six.py": {"verdict": "incorrect", "except": {"small": "correct"}}}"#,
        ),
        ("gen/data", data),
        ("gen/input.header", "secret\n"),
        ("gen/gen.py", "import sys\nprint(sys.argv[1])"),
        ("validator/most.py", "import sys\ninput()\nassert int(input()) <= int(sys.argv[1])"),
        ("grader/py/grader.py", "import twice\nassert input() == 'secret'\nprint(twice.of(int(input())))"),
        ("solution/model.py", "def of(n): return 2 * n"),
        ("solution/six.py", "def of(n): return 6"),
    ]);
    workdir
        .olymp(&["verify-problem", "task"])
        .exits(0)
        .says("2 tests, all legal; 2 of 2 solutions as declared");
    workdir.olymp(&["judge", "task", "task/solution/six.py"]).says("30/100 points");
    workdir.write("task/gen/data", data.replace("gen 3", "gen 10"));
    workdir
        .olymp(&["verify-problem", "task"])
        .exits(1)
        .says("1 illegal")
        .says("1 of 2 solutions as declared");
}

#[test]
fn outputs_for_an_italian_task_are_named_after_its_tests_and_compared_by_lines() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = task(&[
        ("task.yaml", "name: echo\noutput_only: True"),
        ("gen/GEN", "#ST: 25\n1 2\n#ST: 75\n#COPY: testo/input0.txt\n"),
        ("testo/input0.txt", "3 4\n"),
        ("gen/generator.py", "import sys\nprint(*sys.argv[1:])"),
        ("gen/validator.py", "import sys\nassert int(open(sys.argv[1]).read()[2]) == 2 * int(sys.argv[2])"),
        ("sol/solution.py", "print(input())"),
    ]);
    workdir.olymp(&["verify-problem", "task"]).exits(0).says("2 tests, all legal; 1 of 1");
    workdir.write("mine/output_000.txt", "1\n2\n").write("mine/output_001.txt", "3  4");
    workdir.olymp(&["judge", "task", "mine"]).says("75/100 points");
}

#[test]
fn a_manager_for_an_old_cms_gets_its_pipes_in_the_old_order() {
    if !have_tools(&["python3"]) {
        return;
    }
    let start = "from sys import argv\nto = open(argv[1], \"w\")\n";
    let stub = "from sys import argv\nimport twice\nn = int(open(argv[2]).read())\n\
                print(twice.of(n), file=open(argv[1], 'w'))";
    let manager = format!("{start}to.write(input())\nto.close()\nprint(int(open(argv[2]).read()) / 8)");
    let workdir = task(&[
        ("task.yaml", "name: twice"),
        ("input/input0.txt", "3\n"),
        ("check/manager.py", &manager),
        ("sol/stub.py", stub),
        ("sol/mine.py", "def of(n): return 2 * n"),
    ]);
    workdir.olymp(&["judge", "task", "task/sol/mine.py"]).says("75/100 points");
}

#[test]
fn a_tps_grader_gets_its_pipes_in_the_way_that_passes_a_test() {
    if !have_tools(&["python3"]) {
        return;
    }
    let manager = "from sys import argv\nsaid, heard = open(argv[2], 'w'), open(argv[1])\n\
                   print(input(), file=said, flush=True)\nprint(int(heard.readline() == '6\\n'))";
    let workdir = task(&[
        ("problem.json", r#"{"code": "twice", "task_type": "Communication"}"#),
        ("subtasks/00-all.json", r#"{"score": 100, "testcases": ["1"]}"#),
        ("tests/1.in", "3\n"),
        ("tests/1.out", ""),
        ("graders/manager.py", manager),
    ]);
    let judge = |code: &str| workdir.write("mine.py", code).olymp(&["judge", "task", "mine.py"]);
    for pipes in ["stdin, stdout # not argv[2]", "map(open, argv[1:], 'rw')"] {
        let stub = "print(twice.of(int(heard.readline())), file=said, flush=True)";
        workdir.write(
            "task/graders/stub.py",
            format!("from sys import *\nimport twice\nheard, said = {pipes}\n{stub}"),
        );
        judge("def of(n): return 2 * n").exits(0);
    }
    judge("def of(n): return n").exits(2).complains("set `user_io`");
    workdir.write("task/solutions/model_solution/right.py", "def of(n): return 2 * n");
    judge("def of(n): return n").exits(1).says("WA");
}

#[test]
fn printing_counts_in_an_italian_task_only_if_the_official_solution_prints() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir =
        task(&[("task.yaml", "name: one"), ("input/input0.txt", ""), ("output/output0.txt", "1\n")]);
    workdir.write("mine.py", "print(1)");
    for (official, code) in
        [("print(1) # not to output.txt", 0), ("print(1, file=open('out' + 'put.txt', 'w'))", 1)]
    {
        workdir.write("task/sol/solution.py", official).olymp(&["judge", "task", "mine.py"]).exits(code);
    }
}

#[test]
fn cms_rounds_the_total_and_by_its_score_mode_the_subtasks() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = task(&[
        ("gen/GEN", "#ST: 45\n1\n#ST: 55\n2\n"),
        ("input/input0.txt", ""),
        ("input/input1.txt", ""),
        ("check/checker.py", "print(0.258)"),
        ("output/output0.txt", ""),
        ("output/output1.txt", ""),
    ]);
    workdir.write("mine.py", "");
    // The subtasks give 11.61 and 14.19.
    for (keys, points) in [
        ("", " 26/100"),
        ("score_precision: 1", " 25.8/100"),
        ("score_precision: 0\nscore_mode: max_subtask", " 12/45"),
    ] {
        workdir.write("task/task.yaml", format!("name: a\ninfile: ''\noutfile: ''\n{keys}"));
        workdir.olymp(&["judge", "task", "mine.py"]).says(points);
    }
}

#[test]
fn cms_defines_no_online_judge_and_a_folder_that_is_exported_from_it_keeps_that() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = task(&[
        ("task.yaml", "name: a\ninfile: ''\noutfile: ''"),
        ("input/input0.txt", ""),
        ("output/output0.txt", "1\n"),
    ]);
    let code = "#include <stdio.h>\n#include <stdlib.h>\n#if defined ONLINE_JUDGE || !defined EVAL\n#error\n#endif\n\
                int main() { printf(\"%d\", !getenv(\"ONLINE_JUDGE\")); }";
    workdir.write("mine.c", code).olymp(&["judge", "task", "mine.c"]).exits(0);
    workdir.olymp(&["export", "task", "folder", "--format", "folder"]).exits(0);
    workdir.olymp(&["judge", "folder", "mine.c"]).exits(0);
}

#[test]
fn sinol_rounds_points_up_and_minds_line_breaks() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = task(&[("config.yml", "title: A"), ("in/abc1.in", ""), ("out/abc1.out", "1\n2\n")]);
    workdir.write("mine.py", "print(1, 2)").olymp(&["judge", "task", "mine.py"]).says(" 0/100 points");
    workdir.write("task/prog/abcchk.py", "print('OK\\n\\n100/3')");
    workdir.olymp(&["judge", "task", "mine.py"]).says(" 34/100 points");
}
