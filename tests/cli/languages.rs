//! Every language run for real, on sources as students save them.

use std::fs;

use crate::support::repository;
use crate::workdir::{Judged, SUM_IN_RUST, Workdir, actor, column, have_tools};

const JDK: &[&str] = &["javac", "java"];

/// Adds two numbers, by a recursion as deep as the first, if `ONLINE_JUDGE` is defined.
fn source(extension: &str) -> String {
    fs::read_to_string(repository().join("tests/programs/depth").with_extension(extension)).unwrap()
}

/// Saved in Windows-1251 with CRLF, under a Russian name.
#[track_caller]
fn assert_runs(language: &str, extension: &str, depth: u32) {
    let workdir = Workdir::with(&[("2 3", "5"), (&format!("{depth} 1"), &(depth + 1).to_string())]);
    let comment = if extension == "py" { "#" } else { "//" };
    let text = format!("{comment} Решение задачи\n{}", source(extension)).replace('\n', "\r\n");
    let name = format!("задача/решение.{extension}");
    workdir.write(&name, encoding_rs::WINDOWS_1251.encode(&text).0);
    let flags: &[&str] = if language == "pypy" { &["--language", "pypy"] } else { &[] };
    assert_eq!(workdir.judge(&name, flags).is("AC").solution()["language"], language);
    workdir.assert_nothing_is_left();
}

macro_rules! runs {
    ($($test:ident: $language:literal, $extension:literal, $tools:expr, $depth:literal;)*) => {$(
        #[test]
        fn $test() {
            if have_tools($tools) {
                assert_runs($language, $extension, $depth);
            }
        }
    )*};
}

runs! {
    c_runs: "c", "c", &["gcc"], 1_000_000;
    cpp_runs_under_a_russian_name: "cpp", "cpp", &["g++"], 1_000_000;
    rust_runs_under_a_russian_name: "rust", "rs", &[], 1_000_000;
    java_runs_under_a_russian_name: "java", "java", JDK, 1_000_000;
    cpython_runs: "python", "py", &["python3"], 200_000;
    pypy_runs: "pypy", "py", &["pypy3"], 100_000;
    kotlin_runs: "kotlin", "kt", &["kotlinc", "java"], 1_000_000;
    csharp_runs: "csharp", "cs", &["mcs", "mono"], 1_000_000;
    go_runs: "go", "go", &["go"], 1_000_000;
    javascript_runs: "javascript", "js", &["node"], 1_000_000;
    pascal_runs: "pascal", "pas", &["fpc"], 1_000_000;
}

#[test]
fn a_ready_executable_or_script_runs() {
    let workdir = Workdir::with(&[("say 5", "5")]);
    workdir.script("script", "read _ word; echo $word");
    for program in [actor(), "script"] {
        assert_eq!(workdir.judge(program, &[]).is("AC").solution()["language"], "executable");
    }
}

#[test]
fn byte_order_marks_utf_16_and_capitals_are_taken() {
    let all = [("rs", &[][..]), ("cpp", &["g++"]), ("py", &["python3"]), ("java", JDK)];
    for (extension, _) in all.iter().filter(|(_, tools)| have_tools(tools)) {
        let (workdir, text) = (Workdir::with(&[("2 3", "5")]), format!("\u{feff}{}", source(extension)));
        let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        workdir.write(&format!("class/A.{}", extension.to_uppercase()), &text);
        workdir.write(&format!("class/b.{extension}"), wide(u16::to_le_bytes));
        workdir.write(&format!("class/c.{extension}"), wide(u16::to_be_bytes));
        assert_eq!(
            column(&workdir.judge("class", &["--jobs", "1"]).report["solutions"], "verdict"),
            "AC AC AC"
        );
    }
}

#[test]
fn java_fits_its_limit_and_a_hog_does_not() {
    if !have_tools(JDK) {
        return;
    }
    let workdir = Workdir::with(&[("2 3", "5")]);
    workdir.write("sum.java", source("java")).judge("sum.java", &["--memory-limit", "256"]).is("AC");
    for hog in ["long[][] all = new long[1000][100000];", "long[] all = new long[100000000];"] {
        workdir.write("hog.java", format!("class Hog {{ public static void main(String[] a) {{ {hog} }} }}"));
        workdir.judge("hog.java", &["--memory-limit", "256"]).is("MLE");
    }
}

#[test]
fn java_may_fill_its_memory_and_is_not_charged_for_garbage() {
    let array = "int[] all = new int[45000000];";
    let churn =
        "long[][] ring = new long[5000][]; for (int i = 0; i < 100000; i++) ring[i % 5000] = new long[1000];";
    let queue = "long[] all = new long[120 << 17]; java.util.Arrays.fill(all, 1); var queue = new java.util.ArrayDeque<int[]>();
        for (int i = 0; i < 6000000; i++) { queue.add(new int[16]); if (queue.size() > 150000) queue.poll(); } all[7]++;";
    if !have_tools(JDK) {
        return;
    }
    for body in [array, churn, queue] {
        let workdir = Workdir::with(&[("", "")]);
        workdir.write("a.java", format!("class A {{ public static void main(String[] a) {{ {body} }} }}"));
        workdir.judge("a.java", &["--memory-limit", "256"]).is("AC");
    }
}

#[test]
fn an_uncaught_exception_is_named_in_the_message() {
    let java = "class A { public static void main(String[] a) { a[0] = null; } }";
    for (name, text, tools, cause) in [
        ("a.py", "print(1 // 0)", &["python3"][..], "code 1: ZeroDivisionError"),
        (
            "a.java",
            java,
            JDK,
            "code 1: Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException",
        ),
        ("a.js", "null.x", &["node"], "code 1: TypeError"),
        ("a.rs", "fn main() { panic!() }", &[], "panicked at a.rs:1"),
    ] {
        if have_tools(tools) {
            Workdir::with(&[("", "")]).write(name, text).judge(name, &[]).is("RE").because(cause);
        }
    }
}

#[test]
fn large_runtimes_start_under_a_small_limit() {
    let all = [("java", "java", JDK), ("pypy", "py", &["pypy3"]), ("javascript", "js", &["node"])];
    for (language, extension, _) in all.iter().filter(|(.., tools)| have_tools(tools)) {
        let (workdir, name) = (Workdir::with(&[("2 3", "5")]), format!("sum.{extension}"));
        workdir.write(&name, source(extension));
        let judged = workdir.judge(&name, &["--memory-limit", "64", "--language", language]);
        if judged.solution()["verdict"] != "AC" {
            judged.is("MLE").because("the limit is 64 MiB");
        }
    }
}

#[test]
fn a_javascript_hog_is_mle() {
    if have_tools(&["node"]) {
        let workdir = Workdir::with(&[("", "")]);
        workdir.write(
            "hog.js",
            "const all = []; for (let i = 0; i < 1000; i++) all.push(Array(1e5).fill(0.5));",
        );
        workdir.judge("hog.js", &["--memory-limit", "128"]).is("MLE");
    }
}

#[test]
fn no_shell_sees_a_name() {
    let workdir = Workdir::with(&[("2 3", "5")]);
    for name in ["my dir/it's $a.rs", "./-o `b`;\"{build}\".rs"] {
        workdir.write(name, SUM_IN_RUST).judge(name, &[]).is("AC");
    }
    if have_tools(&["g++"]) {
        workdir.write("my dir/it's $a.cpp", source("cpp")).judge("my dir/it's $a.cpp", &[]).is("AC");
    }
}

#[test]
fn a_compile_error_names_the_user_s_file() {
    let workdir = Workdir::with(&[("2 3", "5")]);
    let judged =
        workdir.write("mine.rs", "fn main() { oops }").judge("mine.rs", &[]).is("CE").because("mine.rs:1");
    assert_eq!(judged.tests("verdict"), "SKIP");
}

#[test]
fn a_source_that_builds_no_program_is_a_compile_error() {
    if have_tools(&["fpc"]) {
        let workdir = Workdir::with(&[("2 3", "5")]);
        workdir.write("mine.pas", "unit olymp_main; interface implementation end.");
        workdir.judge("mine.pas", &[]).is("CE").because("not to a program");
    }
}

#[test]
fn a_solution_that_uses_files_needs_the_flags_and_is_told_so() {
    let flags = ["--input-file", "input.txt", "--output-file", "output.txt"];
    let workdir = Workdir::with(&[("7", "7")]);
    workdir.script("lenient", "exec >output.txt; [ -e input.txt ] && read word <input.txt; echo $word");
    workdir.script("strict", "read word <input.txt || exit 1; echo $word >output.txt");
    let mut solutions = vec![("lenient", "WA"), ("strict", "RE")];
    if have_tools(&["gcc"]) {
        let copy = r#"#include <stdio.h>
            int main() { freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout); putchar(getchar()); }"#;
        workdir.write("copy.c", copy);
        solutions.push(("copy.c", "WA"));
    }
    if have_tools(&["fpc"]) {
        let copy = "var n: integer; begin assign(input, 'input.txt'); reset(input); read(n);
            assign(output, 'output.txt'); rewrite(output); write(n); close(output) end.";
        workdir.write("copy.pas", copy);
        solutions.push(("copy.pas", "RE"));
    }
    for (solution, verdict) in solutions {
        workdir.judge(solution, &flags).is("AC");
        workdir.judge(solution, &[]).is(verdict).because(&flags.join(" "));
    }
    workdir.script("prints", "echo 7");
    workdir.judge("prints", &flags).is("WA").because("did not write output.txt");
}

#[test]
fn a_missing_compiler_says_what_to_install() {
    let workdir = Workdir::with(&[("2 3", "5")]);
    let mut command = workdir.write("sum.cpp", source("cpp")).command(&["tests", "sum.cpp"]);
    command.env("PATH", workdir.path("nowhere"));
    Judged::of(command).is("JE").because("apt install g++");
}

#[test]
fn the_config_file_adds_a_language_with_a_time_factor() {
    let workdir = Workdir::with(&[("", "5")]);
    let config =
        "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{build}/{source}']\ntime_factor = 2.5";
    workdir.write("five.sh", "echo 5").write("settings/olymp/config.toml", config);
    workdir.judge("five.sh", &[]).is("JE").because("--language");
    let mut command = workdir.command(&["tests", "five.sh", "--time-limit", "20"]);
    command.env_remove("OLYMP_CONFIG").env("XDG_CONFIG_HOME", workdir.path("settings"));
    assert_eq!(Judged::of(command).is("AC").solution()["time_limit_ms"], 50_000);
    workdir.write("config.toml", "[languages.cpp]\nflag = []");
    workdir.run(&["tests", "five.sh"]).exits(2).complains("config.toml").complains("unknown field `flag`");
}

#[test]
fn readers_and_the_table_of_languages_agree_on_extensions() {
    let languages = olymp_run::Languages::load().unwrap();
    let table = include_str!("../../crates/run/src/languages.toml");
    let lists = table.lines().filter(|line| line.starts_with("extensions = "));
    let extensions: Vec<&str> = lists.flat_map(|line| line.split('"').skip(1).step_by(2)).collect();
    assert!(extensions.contains(&"c++"));
    for file in extensions.iter().map(|extension| std::path::PathBuf::from(format!("a.{extension}"))) {
        assert_eq!(olymp_formats::language_of(&file), Some(&*languages.of_file(&file).unwrap().name));
    }
}
