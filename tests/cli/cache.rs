//! The cache of builds is never stale, and survives company and kills.

use std::fs;
use std::process::{Command, Stdio};

use crate::workdir::{Judged, Workdir, have_tools, wait_until};

/// `olymp judge` with a cache of this workdir's own.
fn judging(workdir: &Workdir, solution: &str) -> Command {
    let mut command = workdir.command(&["tests", solution]);
    command.env("OLYMP_CACHE", workdir.path("cache"));
    command
}

#[track_caller]
fn assert_prints(workdir: &Workdir, solution: &str, number: &str) {
    workdir.set_tests(&[("", number)]);
    Judged::of(judging(workdir, solution)).is("AC");
}

/// How many builds in the cache hold this file.
fn builds_with(workdir: &Workdir, file: &str) -> usize {
    let entries = |folder| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    entries(workdir.path("cache/builds")).flat_map(entries).filter(|build| build.join(file).exists()).count()
}

/// `five.toy`, in a language whose compiler is the script `compiler`, and whose programs are scripts too.
fn toy_workdir(compiler: &str) -> Workdir {
    let workdir = Workdir::with(&[("", "5")]);
    let compile = format!("compile = [{:?}, '{{source}}']", workdir.path("compiler"));
    let config =
        format!("[languages.toy]\nextensions = ['toy']\n{compile}\nrun = ['sh', '{{build}}/program']");
    workdir.write("config.toml", config).write("five.toy", "echo 5");
    workdir.script("compiler", &compiler.replace("{workdir}", workdir.path("").to_str().unwrap()));
    workdir
}

/// Leaves a wrong program while the file `hold` exists, for two minutes at most.
const HALTING_COMPILER: &str = r#"echo 'echo 0' >program; turn=0
    while [ -e '{workdir}/hold' ] && [ $((turn += 1)) -lt 1200 ]; do sleep 0.1; done
    cat "$1" >program"#;

#[test]
fn edits_a_b_a_build_twice() {
    let workdir = Workdir::empty();
    workdir.write("main.rs", "mod part; fn main() { print!(\"{}\", part::VALUE) }");
    for number in ["1", "2", "1"] {
        workdir.write("part.rs", format!("pub const VALUE: u8 = {number};"));
        assert_prints(&workdir, "main.rs", number);
    }
    assert_eq!(builds_with(&workdir, "stamp"), 2);
}

#[test]
fn a_changed_header_or_flag_is_seen() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = Workdir::empty();
    let main = "#include <stdio.h>\n#include \"../near.h\"\n#include <far.h>\n";
    workdir.write("mine/main.c", format!("{main}int main() {{ printf(\"%d%d%d\", NEAR, FAR, FLAG); }}"));
    let mut library = None;
    for (near, far, flag) in [(1, 1, 1), (2, 1, 1), (2, 1, 2), (2, 22, 2), (1, 1, 1)] {
        if library.replace(far) != Some(far) {
            workdir.write("library/far.h", format!("#define FAR {far}"));
        }
        workdir.write("near.h", format!("#define NEAR {near}"));
        let flags = format!("['-DFLAG={flag}', '-I', {:?}]", workdir.path("library"));
        workdir.write("config.toml", format!("[languages.c]\nflags = {flags}"));
        assert_prints(&workdir, "mine/main.c", &format!("{near}{far}{flag}"));
    }
}

#[test]
fn a_changed_compiler_is_seen() {
    let workdir = toy_workdir("cat \"$1\" >program");
    assert_prints(&workdir, "five.toy", "5");
    workdir.script("compiler", "echo 'echo 6' >program");
    assert_prints(&workdir, "five.toy", "6");
}

#[test]
fn two_olymps_build_the_same_source_at_once() {
    let workdir = toy_workdir(HALTING_COMPILER);
    workdir.write("hold", "");
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| Judged::of(judging(&workdir, "five.toy")).is("AC"));
        }
        wait_until("both compile", || builds_with(&workdir, "files/program") == 2);
        fs::remove_file(workdir.path("hold")).unwrap();
    });
    assert_prints(&workdir, "five.toy", "5");
    assert_eq!(builds_with(&workdir, "files"), 2);
}

#[test]
fn a_killed_build_is_not_used() {
    let workdir = toy_workdir(HALTING_COMPILER);
    workdir.write("hold", "");
    let mut olymp = judging(&workdir, "five.toy").stdout(Stdio::null()).spawn().unwrap();
    wait_until("it compiles", || builds_with(&workdir, "files/program") == 1);
    olymp.kill().unwrap();
    olymp.wait().unwrap();
    fs::remove_file(workdir.path("hold")).unwrap();
    assert_prints(&workdir, "five.toy", "5");
    assert_eq!((builds_with(&workdir, "files"), builds_with(&workdir, "stamp")), (2, 1));
}

#[test]
fn an_unusable_cache_only_costs_time() {
    let workdir = toy_workdir("cat \"$1\" >program");
    assert_prints(workdir.write("cache", "a file"), "five.toy", "5");
    workdir.assert_nothing_is_left();
}

#[test]
fn a_header_that_only_the_compiler_knows_of_changes_the_build_and_its_fingerprint() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = Workdir::empty();
    // The first of two sources names the header by a macro of the flags. The answer comes from this reference.
    let reference = "tests/solutions/accepted/a";
    workdir.write("tests/tests/1.in", "\n").write(&format!("{reference}/z.c"), "int unused;");
    let main = "#include <stdio.h>\n#include FAR\nint main() { printf(\"%d\", N); }";
    workdir.write(&format!("{reference}/a.c"), main).script("two", "echo 2");
    let flags = format!("['-DFAR=<far.h>', '-I', {:?}]", workdir.path("library"));
    workdir.write("config.toml", format!("[languages.c]\nflags = {flags}"));
    for (number, verdict) in [(1, "WA"), (2, "AC")] {
        workdir.write("library/far.h", format!("#define N {number}"));
        let header = fs::File::open(workdir.path("library/far.h")).unwrap();
        header.set_modified(std::time::UNIX_EPOCH).unwrap();
        Judged::of(judging(&workdir, "two")).is(verdict);
    }
}

#[test]
fn an_installed_library_makes_a_new_build() {
    let workdir = toy_workdir("cat \"$1\" >program");
    let config = fs::read_to_string(workdir.path("config.toml")).unwrap();
    workdir.write("config.toml", format!("{config}\nlibraries = [{:?}]", workdir.path("lib*/site")));
    for builds in [1, 2] {
        assert_prints(&workdir, "five.toy", "5");
        assert_prints(&workdir, "five.toy", "5");
        assert_eq!(builds_with(&workdir, "stamp"), builds);
        workdir.write("lib3/site/new/part.toy", "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_compiler_that_the_sandbox_breaks_is_not_the_solutions_fault() {
    if !crate::sandbox::have_sandbox() {
        return;
    }
    // The second compiler refuses an empty source outside the sandbox too.
    for check in ["true", "grep -q echo \"$1\""] {
        let workdir = toy_workdir(&format!("cat '{{workdir}}/settings' && {check} && cat \"$1\" >program"));
        workdir.write("settings", "").judge("five.toy", &[]).is("JE").because("languages.toy.reads");
    }
}
