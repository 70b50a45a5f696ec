//! What commands do with files that nobody names: the folder's `main.EXT`, and saved counter-examples.

use crate::support;
use crate::workdir::{Workdir, have_tools};

const DOUBLES: &str = "print(2 * int(input()))";

#[test]
fn the_one_main_source_is_the_solution() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::empty();
    workdir.write("p/1.in", "2\n").write("p/1.ans", "4\n").write("p/input.spec", "n : 1 <= n <= 9");
    let inside = |arguments: &[&str]| {
        support::run(workdir.olymp_command(arguments).current_dir(workdir.path("p")), b"5\n")
    };
    inside(&["judge"]).exits(2).complains("no main.cpp");
    workdir.write("p/main.py", "print(4)").write("p/main.o", "").write("p/brute.py", DOUBLES);
    inside(&["judge"]).exits(0).says("main.py");
    workdir.run(&["p"]).exits(0).says("p/main.py");
    inside(&["stress", "--duration", "60", "--save", "../found.txt"]).exits(1);
    workdir.olymp(&["stress", "p", "--duration", "60", "--save", "found.txt"]).exits(1);
    workdir.write("p/main.py", DOUBLES);
    inside(&["run"]).exits(0).says("10");
    inside(&["run", "1.in"]).exits(0).says("4");
    workdir.write("p/main.cpp", "");
    for command in ["judge", "stress", "run"] {
        inside(&[command]).exits(2).complains("main.cpp and main.py");
    }
}

#[test]
fn a_counterexample_that_has_become_illegal_is_set_aside() {
    if !have_tools(&["python3"]) {
        return;
    }
    for rules in [("p/input.spec", "n : 1 <= n <= 9"), ("p/validate.py", "assert int(input()) > 0")] {
        let workdir = Workdir::empty();
        workdir.write("p/samples/1.in", "2\n").write("p/samples/1.ans", "4\n").write("p/main.py", DOUBLES);
        workdir.write("p/counterexample.in", "0\n").write("p/counterexample.ans", "7\n");
        workdir.run(&["p"]).exits(1);
        workdir.write(rules.0, rules.1);
        workdir.run(&["p"]).exits(0).complains("counterexample.in is set aside");
        workdir.write("p/problem.toml", "format = 1");
        workdir.run(&["p"]).exits(0).complains("counterexample.in is set aside");
        assert!(workdir.path("p/counterexample.in").exists());
        workdir.write("p/counterexample-2.in", "1\n").write("p/counterexample-2.ans", "7\n");
        workdir.run(&["p"]).exits(1).says("counterexample-2");
    }
}
