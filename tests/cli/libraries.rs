//! A student's own libraries: `-D`, include folders, and `bundle FILE`.

use crate::support::run;
use crate::workdir::{Judged, Workdir, have_tools};

const PRINTS_VALUE: &str =
    "#include <stdio.h>\n#include <own/all>\nint main() { printf(\"%d\\n\", VALUE); }\n";

fn with_library(folder: &str, answer: &str) -> Workdir {
    let workdir = Workdir::with(&[("", answer)]);
    workdir
        .write("round/a.c", PRINTS_VALUE)
        .write(&format!("{folder}/own/all"), "#include \"own/value.h\"\n");
    workdir.write(&format!("{folder}/own/value.h"), "\u{feff}#pragma once\nenum { VALUE = 1 };\n");
    workdir
}

#[test]
fn a_define_reaches_the_solution_and_not_the_jury() {
    if !have_tools(&["gcc", "python3"]) {
        return;
    }
    let workdir = Workdir::empty();
    let source = "#include <stdio.h>\n#ifndef N\n#define N 7\n#endif\nint main() { printf(\"%d\\n\", N); }\n";
    workdir
        .write("tests/tests/1.in", "\n")
        .write("tests/solutions/accepted/a.c", source)
        .write("a.c", source);
    workdir.judge("a.c", &["-D", "N=3+4"]).is("AC");
    workdir.judge("a.c", &["-DN"]).is("WA").because("7");
    workdir.write("a.py", "import os\nprint(os.environ['N'])").judge("a.py", &["-D", "N=7"]).is("AC");
    workdir.run(&["tests", "a.c", "-D", "1 x"]).exits(2).complains("expected NAME or NAME=VALUE");
}

#[test]
fn a_header_in_an_include_folder_is_read_anew_when_it_changes() {
    if !have_tools(&["gcc"]) {
        return;
    }
    // The sandbox hides the current folder, so that one is a case of its own.
    for folder in ["my lib", "."] {
        let workdir = with_library(folder, "2");
        let judge = || {
            let mut command = workdir.command(&["tests", "round/a.c"]);
            command.env("C_INCLUDE_PATH", format!(":/no/such/folder:{folder}"));
            Judged::of(command)
        };
        judge().is("WA");
        workdir.write(&format!("{folder}/own/value.h"), "#pragma once\nenum { VALUE = 2 };\n");
        judge().is("AC");
    }
}

#[test]
fn a_bundle_with_the_configs_library_is_accepted_without_it() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = with_library("lib", "1");
    // The same header by three routes.
    let full = workdir.path("lib/own/value.h");
    workdir.write("round/a.c", format!("#include \"../lib/own/value.h\"\n#include {full:?}\n{PRINTS_VALUE}"));
    workdir.write("config.toml", format!("[languages.c]\ninclude = [{:?}]", workdir.path("lib")));
    workdir.judge("round/a.c", &[]).is("AC");
    let bundle = workdir.olymp(&["bundle", "round/a.c"]).exits(0).stdout;
    assert_eq!(bundle.matches("enum").count(), 1);
    Workdir::with(&[("", "1")]).write("a.c", bundle).judge("a.c", &[]).is("AC");

    workdir.write("config.toml", "[languages.c]\ninclude = ['/no/such/folder']");
    workdir.judge("round/a.c", &[]).is("JE").because("languages.c.include names /no/such/folder");
}

#[test]
fn a_bundle_of_rust_modules_is_accepted_alone() {
    let workdir = Workdir::empty();
    workdir.write("a.rs", "mod own;\nfn main() { println!(\"{}\", own::deep::N); }\n");
    workdir.write("own.rs", "//! Mine.\n#![allow(unused)]\npub mod deep;\n");
    workdir.write("own/deep.rs", "mod deeper;\npub use deeper::N;\n");
    workdir.write("own/deep/deeper/mod.rs", "#[cfg(all(LOCAL, SIZE = \"big\"))]\npub const N: u8 = 5;\n");
    workdir.set_tests(&[("", "5")]);
    workdir.judge("a.rs", &["-DLOCAL", "-DSIZE=big"]).is("AC");
    let bundle = workdir.olymp(&["bundle", "a.rs"]).exits(0).stdout;
    Workdir::with(&[("", "5")]).write("a.rs", bundle).judge("a.rs", &["-DLOCAL", "-DSIZE=big"]).is("AC");
}

#[test]
fn what_cannot_be_bundled_prints_nothing() {
    let workdir = Workdir::empty();
    workdir.write("a.py", "print(1)").write("empty.cpp", "");
    for (file, cause) in
        [("a.py", "only C, C++ and Rust"), ("empty.cpp", "is empty"), ("no.cpp", "cannot open no.cpp")]
    {
        assert_eq!(
            run(&mut workdir.olymp_command(&["bundle", file]), b"").exits(2).complains(cause).stdout,
            ""
        );
    }
}
