//! What makes judging quick changes nothing that a program can notice: warm interpreters and precompiled headers.

use olymp_base::files::files_under;

use crate::sandbox::have_sandbox;
use crate::workdir::{Judged, Workdir, actor, have_tools, wait_until};

const RUNS: usize = 8;

/// The first runs of a checker start cold, and the later ones warm.
fn check_often(checker: &str) -> Option<Judged> {
    check_often_by("testlib", checker)
}

fn check_often_by(protocol: &str, checker: &str) -> Option<Judged> {
    let inputs: Vec<String> = (0..RUNS).map(|number| format!("say {number}")).collect();
    let workdir = Workdir::with(&inputs.iter().map(|input| (&input[..], "")).collect::<Vec<_>>());
    workdir
        .write("secret", "")
        .write("check.py", checker.replace("{secret}", workdir.path("secret").to_str()?));
    have_tools(&["python3"]).then(|| {
        let judged = workdir.judge(
            actor(),
            &["--checker", "check.py", "--checker-protocol", protocol, "--all-tests", "--jobs", "1"],
        );
        workdir.assert_nothing_is_left();
        judged
    })
}

fn messages(judged: &Judged) -> Vec<String> {
    judged.tests("message").split(' ').map(Into::into).collect()
}

#[test]
fn each_run_has_its_own_arguments_state_and_exit_code() {
    let checker = "import sys, math, random
if hasattr(math, 'was_here') or __name__ != '__main__': sys.exit(3)
math.was_here = True
if int(open(sys.argv[2]).read()) % 2: sys.exit(str(random.getrandbits(60)))";
    let Some(judged) = check_often(checker) else { return };
    assert_eq!(judged.tests("verdict"), ["AC WA"; RUNS / 2].join(" "));
    let drawn: std::collections::HashSet<String> =
        messages(&judged).into_iter().filter(|said| !said.is_empty()).collect();
    assert_eq!(drawn.len(), RUNS / 2);
}

#[test]
fn a_warm_run_is_in_the_same_sandbox() {
    let checker = "import sys, socket
def is_refused(attempt):
    try: attempt()
    except OSError: return 1
    return 0
sys.exit(f'{is_refused(lambda: open(\"{secret}\"))}{is_refused(socket.socket)}{int(\"ctypes\" in sys.modules)}')";
    let Some(judged) = check_often(checker).filter(|_| have_sandbox()) else { return };
    let said = messages(&judged);
    assert_eq!((&said[0][..], &said[RUNS - 1][..]), ("110", "111"));
}

#[test]
fn a_warm_run_has_the_loader_of_a_cold_one() {
    let checker = "import sys\nsys.exit('sys.exit' not in __loader__.get_source('__main__'))";
    let Some(judged) = check_often(checker) else { return };
    assert_eq!(judged.tests("verdict"), ["AC"; RUNS].join(" "));
}

#[test]
fn a_crash_is_reported_the_same_from_a_warm_run() {
    let Some(judged) = check_often("import sys\nif int(open(sys.argv[2]).read()) > 5: [][0]") else { return };
    judged.is("JE").because("IndexError");
}

#[test]
fn a_precompiled_header_is_used_only_where_nothing_comes_before_it() {
    if !have_tools(&["g++"]) {
        return;
    }
    let workdir = Workdir::with(&[("", "checked")]);
    let judge = |start: &str| {
        let main = "int main() { bool is = false; assert((is = true)); puts(is ? \"checked\" : \"not\"); }";
        workdir.write("a.cpp", format!("{start}\n#include <bits/stdc++.h>\n#include <cassert>\n{main}"));
        let mut command = workdir.command(&["tests", "a.cpp"]);
        command.env("OLYMP_CACHE", workdir.path("cache"));
        Judged::of(command)
    };
    let builds_with_header = || {
        let files = files_under(&workdir.path("cache/builds")).unwrap();
        let rules = files.iter().filter(|file| file.ends_with("olymp.d"));
        rules.filter(|file| std::fs::read_to_string(file).unwrap().contains(" all.h")).count()
    };
    judge("").is("AC");
    let is_ready = || {
        files_under(&workdir.path("cache/headers"))
            .is_ok_and(|files| files.iter().any(|file| file.ends_with("stamp")))
    };
    wait_until("the header is precompiled", is_ready);
    judge("// edited").is("AC");
    assert_eq!(builds_with_header(), 1);
    judge("#define NDEBUG").is("WA");
    assert_eq!(builds_with_header(), 1);
}

#[test]
fn buffered_output_arrives_from_a_warm_run_however_it_is_flushed() {
    let buffer = "import io, os, sys
class Buffer:
    text = ''
    def write(self, text): self.text += text
    def flush(self): os.write(1, self.text.encode()); self.text = ''\n";
    for way in [
        "sys.stdout = Buffer(); print('WA')",
        "Buffer.__del__ = Buffer.flush; kept = Buffer(); kept.write('WA')",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print('WA')",
        "kept = open(1, 'w', closefd=False); kept.write('WA')",
    ] {
        let Some(judged) = check_often_by("tcframe", &format!("{buffer}{way}")) else { return };
        assert_eq!(judged.tests("verdict"), ["WA"; RUNS].join(" "), "{way}");
    }
}

#[test]
fn a_module_beside_the_checker_is_imported_in_a_warm_run_too() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::with(&[("say 1", "1"); RUNS]);
    workdir.write(
        "checker/main.py",
        "import string, sys\nsys.exit(open(sys.argv[2]).read().strip() != string.RIGHT)",
    );
    workdir.write("checker/string.py", "RIGHT = '1'");
    workdir
        .judge(actor(), &["--checker", "checker", "--checker-protocol", "testlib", "--jobs", "1"])
        .is("AC");
}
