//! Every command starts from the same jury, and a remembered result depends on all of its parts.

use std::process::Command;

use serde_json::Value;

use crate::support;
use crate::workdir::{Workdir, have_tools};

const SUM: &str = "print(sum(map(int, input().split())))\n";

/// The total of the only pupil. `variable` is set to a folder in the work folder.
fn total(workdir: &Workdir, variable: &str, folder: &str) -> f64 {
    let mut command = workdir.olymp_command(&["contest", "p", "h", "--json", "--time-limit", "60"]);
    let mut paths = vec![workdir.path(folder)];
    paths.extend(std::env::var_os(variable).iter().flat_map(std::env::split_paths));
    command.env("OLYMP_CACHE", workdir.path("cache")).env(variable, std::env::join_paths(paths).unwrap());
    let report: Value = serde_json::from_str(&support::run(&mut command, b"").stdout).unwrap();
    report["standings"][0]["total"].as_f64().unwrap()
}

fn sum_problem() -> Workdir {
    let workdir = Workdir::empty();
    workdir.write("p/sum/1.in", "1 2\n").write("p/sum/1.ans", "3\n");
    workdir
}

#[test]
fn a_crash_is_tried_again_after_a_library_is_installed() {
    let Some(workdir) = have_tools(&["python3"]).then(sum_problem) else { return };
    let made =
        Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(workdir.path("env")).status();
    assert!(made.unwrap().success());
    workdir.write("h/anna/sum.py", "import classlib\nprint(classlib.SUM)\n");
    assert_eq!(total(&workdir, "PATH", "env/bin"), 0.0);
    let version = std::fs::read_dir(workdir.path("env/lib")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(version.join("site-packages/classlib.py"), "SUM = 3\n").unwrap();
    assert_eq!(total(&workdir, "PATH", "env/bin"), 100.0);
}

#[test]
fn a_header_that_only_the_compiler_finds_counts_for_a_checker_and_for_a_solution() {
    let Some(workdir) = have_tools(&["gcc"]).then(sum_problem) else { return };
    let including =
        |name: &str, body: &str| format!("#define H <{name}.h>\n#include H\n#include <stdio.h>\n{body}");
    workdir.write("h/anna/sum.c", including("own", "int main() { printf(\"%d\", SUM); }"));
    assert_eq!(total(&workdir, "CPATH", "include"), 0.0);
    workdir.write("include/own.h", "#define SUM 33\n");
    assert_eq!(total(&workdir, "CPATH", "include"), 0.0);
    workdir.write("include/own.h", "#define SUM 3\n");
    assert_eq!(total(&workdir, "CPATH", "include"), 100.0);

    workdir.write("p/sum/problem.toml", "checker_protocol = 'testlib'");
    workdir.write("p/sum/check.c", including("rules", "int main() { return CODE; }"));
    workdir.write("include/rules.h", "#define CODE 1\n");
    assert_eq!(total(&workdir, "CPATH", "include"), 0.0);
    workdir.write("include/rules.h", "#define CODE (0)\n");
    assert_eq!(total(&workdir, "CPATH", "include"), 100.0);
}

#[test]
fn build_finds_the_header_in_the_contest_folder() {
    let Some(workdir) = have_tools(&["python3", "gcc"]).then(sum_problem) else { return };
    workdir.write("p/testlib.h", "#define OK 0\n").write("p/sum/input.spec", "a b : 1 <= a, b <= 2");
    workdir.write("p/sum/validate.c", "#include \"testlib.h\"\nint main() { return OK; }");
    workdir.write("p/sum/solutions/accepted/sum.py", SUM);
    workdir.olymp(&["build", "p/sum"]).exits(0);
}

#[test]
fn a_validator_finds_its_own_files_and_those_of_the_test() {
    let Some(workdir) = have_tools(&["python3"]).then(Workdir::empty) else { return };
    workdir.write("p/problem.yaml", "name: Sum\nproblem_format_version: 2025-09\nlimits: {time_limit: 60}\n");
    workdir.write("p/data/secret/1.in", "1 2\n").write("p/data/secret/1.ans", "3\n");
    workdir.write("p/data/secret/1.files/map.txt", "4").write("p/input_validators/v/bounds.txt", "2");
    workdir
        .write("p/input_validators/v/v.py", "exit(int(open('map.txt').read() + open('bounds.txt').read()))");
    workdir.olymp(&["verify-problem", "p"]).exits(0);
    workdir.write("p/data/secret/1.files/map.txt", "5");
    workdir.olymp(&["verify-problem", "p"]).exits(1);
}

#[test]
fn a_built_in_solver_gives_the_answers_unless_the_user_names_a_reference() {
    let Some(workdir) = have_tools(&["python3"]).then(Workdir::empty) else { return };
    let spec = std::fs::read(support::repository().join("problems/cinema/input.spec")).unwrap();
    workdir.write("p/problem.toml", "builtin = 'cinema'").write("p/input.spec", spec);
    workdir.write("p/brute.py", "exit(3)").write("input", "1\n5\n2\n4 5\n6 7\n").write("output", "2\n");
    workdir.olymp(&["solve", "p", "input"]).exits(0).says("2");
    workdir.olymp(&["check", "p", "input", "output"]).exits(0);
    workdir.write("first.py", "print(1)");
    let stress = ["stress", "p", "first.py", "--from", "input", "--save", "found.in", "--time-limit", "60"];
    workdir.olymp(&stress).exits(1);
    workdir.olymp(&[&stress[..], &["--reference", "p/brute.py"]].concat()).exits(2).complains("brute.py");
}
