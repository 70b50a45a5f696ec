//! Programs as pupils write them at school, and what a pupil must not see.

use std::fs;

use serde_json::Value;

use crate::workdir::{Workdir, have_tools};

const MONO: &[&str] = &["mcs", "mono"];

fn csharp(body: &str) -> String {
    format!("using System;\nclass P {{\nstatic void Main() {{\n{body}\n}}\n}}\n")
}

#[test]
fn csharp_has_a_decimal_point_in_any_locale_and_keeps_to_the_memory_limit() {
    if !have_tools(MONO) {
        return;
    }
    let workdir = Workdir::with(&[("2.5", "1.25 да")]);
    let garbage = "for (int i = 0; i < 200; i++) { var a = new byte[4000000]; \
                   for (int j = 0; j < a.Length; j += 4096) a[j] = 1; }";
    let half = "Console.WriteLine(double.Parse(Console.ReadLine()) / 2 + \" да\"); Console.ReadKey();";
    workdir.write("a.cs", format!("\u{feff}{}", csharp(&format!("{garbage}\n{half}"))));
    let mut command = workdir.command(&["tests", "a.cs", "--memory-limit", "64"]);
    command.env("LANG", "ru_RU.UTF-8").env("LC_ALL", "ru_RU.UTF-8");
    crate::workdir::Judged::of(command).is("AC");
    let hog = "var a = new byte[200000000]; for (int j = 0; j < a.Length; j += 4096) a[j] = 1;";
    workdir.write("a.cs", csharp(hog)).judge("a.cs", &["--memory-limit", "64"]).is("MLE");
}

#[test]
fn a_crash_in_csharp_has_its_cause_and_line() {
    if !have_tools(MONO) {
        return;
    }
    let workdir = Workdir::with(&[("5", "5")]);
    for (body, cause) in [
        ("var a = new int[2]; a[Console.Read()] = 1;", "an index is outside the container"),
        ("int.Parse(\"1 2\");", "it parses a text that is not one number"),
        ("throw new Exception(\"own\");", "Exception: own"),
    ] {
        let judged = workdir.write("a.cs", csharp(body)).judge("a.cs", &[]).is("RE");
        let fault = &judged.solution()["tests"][0]["fault"];
        assert_eq!(
            (&fault["cause"], &fault["file"], &fault["line"]),
            (&cause.into(), &"a.cs".into(), &4.into())
        );
    }
}

#[test]
fn a_visual_studio_project_is_one_program() {
    if !have_tools(MONO) {
        return;
    }
    let workdir = Workdir::with(&[("", "5")]);
    for (name, text) in [
        ("App.csproj", "<Project/>"),
        ("Program.cs", &csharp("Console.WriteLine(Sums.Five);")),
        ("Parts/Class1.cs", "static class Sums { public const int Five = 5; }"),
        ("Properties/AssemblyInfo.cs", "[assembly: System.Reflection.AssemblyTitle(\"App\")]"),
        ("obj/Debug/net8.0/App.GlobalUsings.g.cs", "global using global::System;"),
    ] {
        workdir.write(&format!("class/anna/tests/App/{name}"), text);
    }
    workdir.judge("class/anna/tests/App/Program.cs", &[]).is("AC");
    assert_eq!(workdir.judge("class/anna", &[]).is("AC").report["solutions"].as_array().unwrap().len(), 1);
    workdir.olymp(&["run", "class/anna/tests/App"]).exits(0).says("5");
    let cell = &marked(&workdir, "tests")["standings"][0]["problems"][0];
    assert_eq!((&cell["verdict"], &cell["path"]), (&"AC".into(), &"anna/tests/App/Program.cs".into()));
}

#[test]
fn csharp_without_its_compiler_is_a_judge_error() {
    let workdir = Workdir::with(&[("", "")]);
    workdir.write("config.toml", "[languages.csharp]\ncompiler = 'no-mcs'").write("a.cs", csharp(""));
    workdir.judge("a.cs", &[]).is("JE").because("apt install mono-mcs");
}

#[test]
fn a_pascal_program_with_crt_prints_only_its_answer() {
    if !have_tools(&["fpc"]) {
        return;
    }
    let answer: Vec<String> = (100_001..=100_030).map(|number| number.to_string()).collect();
    let workdir = Workdir::with(&[("30", &answer.join(" "))]);
    let endings = ["readkey", "close(input); readkey", "delay(60000); repeat until keypressed"];
    for ending in endings.into_iter().chain(["while keypressed do readkey; repeat until readkey = #27"]) {
        let source = format!(
            "uses CRT; var i, n: longint; begin clrscr; textcolor(red + blink); gotoxy(5, 5); readln(n);\n\
             for i := 1 to n do write(100000 + i, ' '); writeln; {ending} end."
        );
        workdir.write("a.pas", source).judge("a.pas", &[]).is("AC");
    }
}

/// Judges each source. Its hint must have the word, or be absent if the word is empty.
#[track_caller]
fn assert_hints(name: &str, verdict: &str, sources: &[(&str, &str)]) {
    let workdir = Workdir::with(&[("2", "2")]);
    for (source, word) in sources {
        let judged = workdir.write(name, source).judge(name, &[]).is(verdict);
        let hint = judged.solution()["hint"].as_str().unwrap_or_default();
        assert!(hint.contains(word) && hint.is_empty() == word.is_empty(), "{source}\n{}", judged.solution());
    }
}

#[test]
fn pascal_abc_is_named_only_where_its_syntax_is_the_error() {
    if !have_tools(&["fpc"]) {
        return;
    }
    let sources = [
        ("begin\n  var n := ReadInteger;\n  Print(n)\nend.", "PascalABC"),
        ("begin\nvar n: integer;\nread(n)\nend.", "PascalABC"),
        ("var s: integer;\nbegin\nfor var i := 1 to 2 do s += i\nend.", "PascalABC"),
        ("var n: integer;\nbegin\nn := ReadInteger\nend.", "PascalABC"),
        ("##\nwriteln(2)", "PascalABC"),
        ("var n: integer;\nbegin\nread(n)\nwriteln('var x := 1') { for var i }\nend.", ""),
        ("var n: integer; begin m := 1 end.", ""),
        ("procedure p;\nbegin\nwriteln;\nvar n: integer;\nbegin end.", ""),
    ];
    assert_hints("a.pas", "CE", &sources);
}

#[test]
fn visual_studio_is_named_only_where_the_compiler_misses_its_names() {
    if !have_tools(&["gcc", "g++"]) {
        return;
    }
    let scan = "#include <stdio.h>\nint main() { int n; scanf_s(\"%d\", &n); }";
    let sources = [
        ("#include \"StdAfx.h\"\nint main() {}", "stdafx.h"),
        ("#include \"pch.h\"\nint main() {}", "stdafx.h"),
        (scan, "scanf_s"),
        ("int main() { char a[2]; strcpy_s(a, \"\"); }", "scanf_s"),
        ("#include \"other.h\" // not stdafx.h\n", ""),
        ("#include <stdio.h>\n#define scanf_s scanf\nint main() { scanf_s(\"%d\", &count_s); }", ""),
    ];
    assert_hints("a.cpp", "CE", &sources);
    assert_hints("a.c", "CE", &[(scan, "scanf_s")]);
}

#[test]
fn newer_csharp_is_told_from_a_mistake() {
    if !have_tools(MONO) {
        return;
    }
    let sources = [
        ("var line = Console.ReadLine();\nConsole.WriteLine(line);", "newer C#"),
        ("class P { static void Main() { Console.WriteLine(2); } }", "newer C#"),
        ("namespace App;\nclass P { static void Main() { } }", "newer C#"),
        (&csharp("string line = Console.ReadLine()!;"), "newer C#"),
        (&csharp("int Twice(int n) { return 2 * n; }"), "newer C#"),
        (&csharp("Console.WriteLine(\"new()\") int n;"), ""),
        (&csharp("Console.WriteLine(2);").replace("Main", ""), ""),
        (&csharp("var list = new List<int>();"), ""),
        ("class P {\nstatic void Main() {\nif (true) {\n}\nint Twice(int n) { return n; }\n}", ""),
    ];
    assert_hints("a.cs", "CE", &sources);
}

#[test]
fn a_prompt_is_named_only_where_it_is_in_the_output() {
    if !have_tools(&["python3"]) {
        return;
    }
    let sources = [
        ("print(input('Введите n: '))", "input()"),
        ("print(input(' ') * 2)", ""),
        ("# input('n')\nprint('n')", ""),
        ("if False:\n    input('n? ')\nprint(3)", ""),
    ];
    assert_hints("a.py", "WA", &sources);
}

#[test]
fn every_command_shows_a_hint() {
    if !have_tools(&["python3", "g++"]) {
        return;
    }
    let workdir = Workdir::with(&[("2", "2")]);
    workdir
        .write("class/anna/tests.py", "print(input('n? '))")
        .write("class/bob/tests.cpp", "#include \"pch.h\"");
    for (source, word, code) in
        [("class/anna/tests.py", "input()", 0), ("class/bob/tests.cpp", "stdafx.h", 1)]
    {
        workdir.olymp(&["run", source, "tests/1.in"]).exits(code).complains(word);
        workdir.run(&["tests", source]).says(word);
        workdir.run(&["tests", "class"]).says(word);
        workdir.olymp(&["contest", "tests", "class"]).says(word);
        assert!(marked(&workdir, "tests")["standings"].to_string().contains(word));
    }
}

/// Marks `class`, and writes the pupils' pages into `pages`.
fn marked(workdir: &Workdir, problem: &str) -> Value {
    let arguments = ["contest", problem, "class", "--json", "--feedback", "pages", "--time-limit", "60"];
    serde_json::from_str(&workdir.olymp(&arguments).exits(0).stdout).unwrap()
}

#[test]
fn a_test_with_the_word_sample_in_its_name_is_secret_and_has_points() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::with(&[("3", "3")]);
    for (name, number) in [("07-random-sample-big", "31337"), ("sample1", "27182")] {
        workdir.write(&format!("tests/{name}.in"), number).write(&format!("tests/{name}.ans"), number);
    }
    workdir.write("class/anna/tests.py", "print(3)");
    assert_eq!(marked(&workdir, "tests")["standings"][0]["total"], 50);
    let page = fs::read_to_string(workdir.path("pages/anna.html")).unwrap();
    assert!(page.contains("27182") && !page.contains("31337"));
}

/// Each line of the grader has the word `HUSH`. Every solution gets its verdict, and no page has that word.
#[track_caller]
fn assert_grader_is_secret(name: &str, grader: &str, solutions: &[(&str, &str)]) {
    let (workdir, (_, extension)) = (Workdir::empty(), name.split_once('.').unwrap());
    let comment = if extension == "py" { "#" } else { "//" };
    let grader: String = grader.lines().map(|line| format!("{line} {comment} HUSH\n")).collect();
    workdir.write("sum/problem.toml", "").write(&format!("sum/graders/{name}"), grader);
    for test in ["samples/1", "tests/1"] {
        workdir.write(&format!("sum/{test}.in"), "\n").write(&format!("sum/{test}.ans"), "5\n");
    }
    for (pupil, (source, _)) in solutions.iter().enumerate() {
        workdir.write(&format!("class/pupil{pupil}/sum.{extension}"), source);
    }
    for row in marked(&workdir, "sum")["standings"].as_array().unwrap() {
        let (pupil, cell) = (row["name"].as_str().unwrap(), &row["problems"][0]);
        let (_, verdict) = solutions[pupil["pupil".len()..].parse::<usize>().unwrap()];
        assert_eq!(cell["verdict"], verdict, "{cell}");
        let page = fs::read_to_string(workdir.path(&format!("pages/{pupil}.html"))).unwrap();
        assert!(!page.contains("HUSH"), "{cell}");
    }
}

#[test]
fn a_grader_in_c_cannot_be_read() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let searches = "#include <glob.h>\n#include <string.h>\n#include <unistd.h>\n\
        int f() { char path[999] = {0}; readlink(\"/proc/self/exe\", path, 900); glob_t found; \
        strcpy(strrchr(path, '/'), \"/{.,*}/grader.c\"); return glob(path, GLOB_BRACE, 0, &found) ? 5 : 0; }";
    let solutions = [
        ("int f() { return 5; }", "AC"),
        (searches, "AC"),
        ("#define main other\n#include \"grader.c\"\nint f() { return 5; }", "CE"),
        ("asm(\".incbin \\\"grader.c\\\"\"); int f() { return 5; }", "CE"),
        ("#line 3 \"grader.c\"\nerror", "CE"),
        ("int g() { return 5; }", "CE"),
    ];
    // The compiler warns of the shift, and quotes its line.
    let grader = "#include <stdio.h>\nint f();\nint main() { printf(\"%d\\n\", f() + 0 * (1 << 40)); }";
    assert_grader_is_secret("grader.c", grader, &solutions);
}

#[test]
fn a_grader_in_rust_cannot_be_read() {
    let solutions = [
        ("pub fn f() -> u8 { 5 }", "AC"),
        ("pub fn f() -> &'static str { include_str!(\"grader.rs\") }", "CE"),
        ("pub fn f(_: u8) -> u8 { 5 }", "CE"),
        ("pub fn f() -> u8 { include!(\"grader.rs\") }", "CE"),
    ];
    assert_grader_is_secret(
        "grader.rs",
        "mod solution;\nfn main() { println!(\"{}\", solution::f()); }",
        &solutions,
    );
}

#[test]
fn a_grader_in_pascal_cannot_be_read() {
    if !have_tools(&["fpc"]) {
        return;
    }
    let unit = |body| {
        format!("unit solution; interface function f: byte; implementation function f: byte; {body} end.")
    };
    let right = unit("begin f := 5 end;");
    let includes = unit("begin {$I grader.pas} end;");
    let grader = "uses solution;\nbegin writeln(f) end.";
    assert_grader_is_secret("grader.pas", grader, &[(&right, "AC"), (&includes, "CE")]);
}

#[test]
fn a_grader_in_java_cannot_be_read() {
    if !have_tools(&["javac", "java"]) {
        return;
    }
    let reads =
        "class Sum { static int f() { return Sum.class.getResource(\"Grader.java\") == null ? 5 : 0; } }";
    let grader = "class Grader {\npublic static void main(String[] a) { System.out.println(Sum.f()); } }";
    assert_grader_is_secret("Grader.java", grader, &[(reads, "AC"), ("class Sum { }", "CE")]);
}

#[test]
fn a_grader_in_go_cannot_be_read() {
    if !have_tools(&["go"]) {
        return;
    }
    let embeds =
        "package main\nimport \"embed\"\n//go:embed *.go\nvar all embed.FS\nfunc f() int { return 5 }";
    let solutions = [("package main\nfunc f() int { return 5 }", "AC"), (embeds, "CE")];
    assert_grader_is_secret(
        "grader.go",
        "package main\nimport \"fmt\"\nfunc main() { fmt.Println(f()) }",
        &solutions,
    );
}

#[test]
fn what_a_program_prints_beside_a_grader_in_python_is_on_no_page() {
    if !have_tools(&["python3"]) {
        return;
    }
    let text = "import sys\ntext = open(sys.argv[0]).read()\n";
    let solutions = [
        ("def f(): return 5", "AC"),
        (&format!("{text}def f(): return text.split()[-1]"), "WA"),
        (&format!("{text}def f(): raise Exception(text)"), "RE"),
        (&format!("{text}print(text, file=sys.stderr)\ndef f(): return 5"), "AC"),
        ("def g(): pass", "RE"),
    ];
    assert_grader_is_secret("grader.py", "import solution\nprint(solution.f())", &solutions);
}
