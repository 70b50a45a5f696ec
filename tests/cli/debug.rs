//! `--debug`, and the rerun that explains a crash: each fault is named with its line.

use serde_json::{Value, json};

use crate::workdir::{Workdir, actor, have_tools};

/// Builds one program with a line for each fault, which the input chooses, and expects that line and those words.
/// `case` makes the line from its number and the statement.
fn assert_faults(
    name: &str,
    (head, tail): (&str, &str),
    case: fn(usize, &str) -> String,
    faults: &[(&str, &str)],
) {
    let lines: Vec<String> = faults.iter().enumerate().map(|(index, (code, _))| case(index, code)).collect();
    let inputs: Vec<String> = (0..=faults.len()).map(|index| index.to_string()).collect();
    let workdir = Workdir::with(&inputs.iter().map(|input| (input.as_str(), "")).collect::<Vec<_>>());
    workdir.write(name, format!("{head}\n{}\n{tail}\n", lines.join("\n")));
    let judged = workdir.judge(name, &["--debug", "--all-tests", "--memory-limit", "128"]).is("RE");
    let tests = &judged.solution()["tests"];
    for (index, (_, cause)) in faults.iter().enumerate() {
        let (fault, line) = (&tests[index]["fault"], head.lines().count() + index + 1);
        assert!(
            fault["cause"].as_str().is_some_and(|said| said.contains(cause)),
            "{cause}: {}",
            tests[index]
        );
        assert_eq!(json!([fault["file"], fault["line"], fault["source"]]), json!([name, line, lines[index]]));
    }
    assert_eq!(tests[faults.len()]["verdict"], "AC");
}

fn braced(index: usize, code: &str) -> String {
    format!("if (k == {index}) {{ {code} }}")
}

#[test]
fn cpp_faults_are_named_and_a_leak_is_none() {
    let head = "#include <algorithm>\n#include <cassert>\n#include <cstdio>\n#include <string>\n#include <vector>\nint g[4];\n\
        void f(int k) { std::vector<int> v(3); int *p = nullptr;";
    let faults = [
        ("v[v.size()] = 1;", "index 3 is outside a container of size 3"),
        ("g[k + 3] = 1;", "index 4 is outside an array"),
        ("std::string(\"ab\")[5] = 1;", "outside the string"),
        ("g[0] = k * 2000000000;", "overflows the type int"),
        ("g[0] = 1 / g[1];", "divides by zero"),
        ("*p = 1;", "null pointer"),
        ("v[0] = 9; g[0] = *std::lower_bound(v.begin(), v.end(), 5);", "not sorted"),
        ("assert(k < 0);", "the assertion `k < 0` failed"),
        ("throw 1;", "nothing catches an exception of type int"),
        ("p = new int; delete p; *p = 1;", "memory that was freed"),
        ("g[0] = *v.end();", "at end()"),
        ("auto at = v.begin(); v.resize(99); *at = 1;", "an iterator that is not valid"),
        (
            "[](auto self) { auto deeper = [](auto again) -> void { again(again); }; deeper(deeper); }(0);",
            "the stack overflows",
        ),
    ];
    if have_tools(&["g++"]) {
        // Neither the leak nor the search is a fault: a long range is not walked to see that it is sorted.
        let tail = "new int[9]; v.resize(99); v[0] = 9; std::lower_bound(v.begin(), v.end(), 5); }\nint main() { int k; scanf(\"%d\", &k); f(k); }";
        assert_faults("my sum.cpp", (head, tail), braced, &faults);
    }
}

#[test]
fn rust_faults_are_named() {
    let head = "fn main() { let k: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();";
    let faults = [
        ("vec![1][k as usize + 2] = 1;", "index 2 is outside"),
        ("[k, 255].iter().sum::<u8>();", "overflows"),
    ];
    assert_faults("a.rs", (head, "}"), braced, &faults);
}

#[test]
fn faults_are_named_in_the_other_languages() {
    if have_tools(&["python3"]) {
        let faults = [("[][0]", "IndexError"), ("import json; json.loads('')", "JSONDecodeError")];
        assert_faults(
            "a.py",
            ("k = int(input())", ""),
            |index, code| format!("if k == {index}: {code}"),
            &faults,
        );
    }
    if have_tools(&["javac", "java"]) {
        let head = "public class Main { public static void main(String[] a) throws Exception { int k = System.in.read() - 48;";
        let faults =
            [("assert k > 0;", "assertion failed"), ("new java.util.ArrayList<String>().get(1);", "index 1")];
        assert_faults("a.java", (head, "} }"), braced, &faults);
    }
    if have_tools(&["node"]) {
        let head = "const k = +require('fs').readFileSync(0, 'utf8');";
        assert_faults("a.js", (head, ""), braced, &[("null.x;", "TypeError")]);
    }
    if have_tools(&["go"]) {
        let head = "package main\nimport \"fmt\"\nfunc main() { var k int; fmt.Scan(&k)";
        assert_faults("a.go", (head, "}"), braced, &[("fmt.Println(1 / k)", "divides by zero")]);
    }
    if have_tools(&["fpc"]) {
        let (head, case) = ("var a: array[1..3] of byte; k: longint; begin read(k);", |index, code: &str| {
            format!("if k = {index} then {code}")
        });
        assert_faults("a.pas", (head, "end."), case, &[("a[k] := 1;", "outside its range")]);
    }
}

#[test]
fn a_crash_of_one_solution_is_explained_by_a_rerun() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = Workdir::with(&[("", "")]);
    workdir.write("own.h", "int *volatile p;\r\nvoid set(void) {\r\n\t*p = 1;\r\n}\r\n");
    workdir.write("a.c", "#include \"own.h\"\nint main() { set(); }\n");
    let judged = workdir.judge("a.c", &[]).is("RE").because("SIGSEGV");
    let fault = json!({"cause": "it uses a null pointer", "file": "own.h", "line": 3, "source": "*p = 1;", "from_rerun": true});
    assert_eq!(judged.solution()["tests"][0]["fault"], fault);
    let shown = workdir.run(&["tests", "a.c", "--debug"]).exits(1).says("own.h:3").says("*p = 1;");
    assert!(!shown.stdout.contains("runtime error:"), "{}", shown.stdout);
    for flag in ["--no-debug", actor()] {
        assert_eq!(workdir.judge("a.c", &[flag]).solution()["tests"][0]["fault"], Value::Null);
    }
}

#[test]
fn stress_finds_a_fault_that_a_normal_build_hides() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = Workdir::with(&[("1", "")]);
    workdir.write("tests/input.spec", "n : 1 <= n <= 100\n");
    workdir
        .write("a.c", "#include <stdio.h>\nint a[100], n;\nint main() { scanf(\"%d\", &n);\na[n] = 1; }\n");
    let run = workdir.olymp(&["stress", "tests", "a.c", "--debug", "--json", "--duration", "120"]).exits(1);
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(json!([report["verdict"], report["fault"]["line"]]), json!(["RE", 4]));
    assert_eq!(std::fs::read_to_string(workdir.path(report["saved"].as_str().unwrap())).unwrap(), "100\n");
}

#[test]
fn checks_that_cannot_be_built_are_not_the_solutions_fault() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = Workdir::with(&[("", "")]);
    workdir.write("config.toml", "[languages.c]\ndebug_flags = ['-lno-such-sanitizer']");
    workdir.write("a.c", "int main() { return 3; }").write("broken.c", "int main() {");
    workdir.judge("a.c", &["--debug"]).is("JE").because("not with the checks of --debug");
    workdir.judge("a.c", &[]).is("RE").because("exited with code 3");
    workdir.judge("broken.c", &["--debug"]).is("CE");
}

#[test]
fn a_deep_recursion_in_pascal_is_no_fault_and_an_endless_one_is() {
    if have_tools(&["fpc"]) {
        let source = "{$M 16384}\nfunction f(n: longint): longint;\nbegin if n = 0 then f := 0 else f := f(n - 1) + 1 end;\n\
            var n: longint; begin read(n); writeln(f(n)) end.";
        let workdir = Workdir::with(&[("2000000", "2000000"), ("-1", "")]);
        let judged = workdir.write("a.pas", source).judge("a.pas", &["--debug", "--time-limit", "10"]);
        assert_eq!(judged.tests("verdict"), "AC RE");
        assert_eq!(judged.solution()["tests"][1]["fault"]["line"], 3);
    }
}
