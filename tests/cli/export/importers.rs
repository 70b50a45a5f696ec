//! DOMjudge and ejudge give an export the points that olymp gives. Their rules are written out here once more.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::converting::{FOUR_TESTS, HALVING, assert_converts, assert_refused, problem, subtask};
use crate::support::run;
use crate::workdir::Workdir;

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Gives a key of a YAML file. DOMjudge takes none from a parent group.
fn key(file: &Path, name: &str) -> String {
    let text = fs::read_to_string(file).unwrap();
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    value.unwrap_or_default().trim_matches(['"', '\'']).to_owned()
}

/// A package as DOMjudge has imported it. Scores are whole numbers of billionths.
struct Domjudge<'a> {
    workdir: &'a Workdir,
    package: PathBuf,
    is_interactive: bool,
}

impl Domjudge<'_> {
    fn import<'a>(workdir: &'a Workdir, name: &str) -> Domjudge<'a> {
        let package = workdir.path(name);
        let settings = package.join("problem.yaml");
        let is_interactive = key(&settings, "type").split(' ').any(|word| word == "interactive");
        let imported = Domjudge { workdir, package, is_interactive };
        let default =
            r#"printf '#!/bin/sh\n[ "$(cat)" = "$(cat $2)" ] && exit 42; exit 43' >run; chmod +x run"#;
        let built = "find $1/output_validators -type f -exec cp {} . ';'
                     if [ -e build ]; then ./build; else g++ *.cpp -o run; fi";
        let build = if imported.package.join("output_validators").exists() { built } else { default };
        assert_eq!(imported.shell(&format!("rm -rf v; mkdir v; cd v; {build}"), &imported.package), 0);
        imported
    }

    fn shell(&self, script: &str, path: &Path) -> i32 {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("({script}) >&2; echo $?"), "sh"]).arg(path);
        run(shell.current_dir(self.workdir.path("")), b"").stdout.trim().parse().unwrap()
    }

    fn score(&self, solution: &str) -> f64 {
        self.workdir.write("solution.py", solution);
        self.group_score(&self.package.join("data")) as f64 / 1e9
    }

    fn group_score(&self, folder: &Path) -> u64 {
        let (keys, inside) = (folder.join("testdata.yaml"), entries(folder));
        let billionths = |text: &str| (text.trim().parse::<f64>().unwrap() * 1e9).round() as u64;
        let groups = inside.iter().filter(|path| path.join("testdata.yaml").exists());
        let mut scores: Vec<u64> = groups.map(|group| self.group_score(group)).collect();
        if scores.is_empty() {
            let mut all_pass = true;
            for input in inside.iter().filter(|path| path.extension().is_some_and(|own| own == "in")) {
                all_pass &= self.passes(&input.with_extension(""), &key(&keys, "output_validator_flags"));
                scores.extend(
                    fs::read_to_string(self.workdir.path("f/score.txt")).map(|text| billionths(&text)),
                );
            }
            if scores.is_empty() && all_pass {
                scores.push(billionths(&key(&keys, "accept_score")));
            }
        }
        match &key(&keys, "grader_flags")[..] {
            "sum" => scores.iter().sum(),
            "avg" => scores.iter().sum::<u64>() / scores.len() as u64,
            "min" => scores.into_iter().min().unwrap_or(0),
            other => panic!("DOMjudge does not know `{other}`"),
        }
    }

    /// An interactor gets no flags.
    fn passes(&self, stem: &Path, flags: &str) -> bool {
        let judging = if self.is_interactive {
            "mkfifo f/pipe; python3 solution.py <f/pipe | v/run $1.in $1.ans f >f/pipe".into()
        } else {
            format!("python3 solution.py <$1.in | v/run $1.in $1.ans f/ {flags}")
        };
        let code = self.shell(&format!("rm -rf f; mkdir f; {judging}"), stem);
        assert!(code == 42 || code == 43, "the validator exits with {code}");
        code == 42
    }
}

/// Each solution gets its points from olymp, on the problem and on its export, and from DOMjudge.
#[track_caller]
fn assert_scores(workdir: &Workdir, solutions: &[(&str, &str, f64)]) {
    let expected: Vec<String> =
        solutions.iter().map(|(_, verdict, score)| format!("{verdict} {score}")).collect();
    let judged: Vec<(&str, &str)> =
        solutions.iter().zip(&expected).map(|(own, text)| (own.0, &**text)).collect();
    assert_converts(workdir, "tests", &["domjudge"], &judged);
    let domjudge = Domjudge::import(workdir, "tests-domjudge");
    for (code, _, score) in solutions {
        assert_eq!(domjudge.score(code), *score, "{code}");
    }
}

#[track_caller]
fn assert_legacy_warns(workdir: &Workdir, fault: &str) {
    let export = workdir.olymp(&["export", "tests", "legacy", "--format", "kattis-legacy"]);
    export.exits(0).complains(fault).complains("--format domjudge");
}

#[test]
fn domjudge_adds_up_a_sum_and_follows_what_it_needs() {
    let settings = subtask(10, "all", "1") + &subtask(100, "sum", "234");
    let Some(workdir) = problem(&settings, &FOUR_TESTS, &[]) else { return };
    assert_legacy_warns(&workdir, "the points of only one test");
    assert_scores(&workdir, &[("print(input())", "AC", 110.0), ("print(1)", "WA", 10.0)]);
    // The groups around single tests are not read back as subtasks.
    workdir.olymp(&["export", "tests-domjudge", "back", "--format", "folder"]).exits(0);
    assert_eq!(
        fs::read_to_string(workdir.path("back/problem.toml")).unwrap().matches("[[subtask]]").count(),
        2
    );

    let settings = subtask(40, "all", "12") + &subtask(60, "sum", "34") + "needs = [1]";
    let Some(workdir) = problem(&settings, &FOUR_TESTS, &[]) else { return };
    let (last, first) = ("print(int(input()) % 4)", "print(max(2, int(input())))");
    assert_scores(&workdir, &[("print(input())", "AC", 100.0), (last, "WA", 70.0), (first, "WA", 0.0)]);
}

#[test]
fn domjudge_counts_a_checkers_points_and_no_failed_test() {
    let settings = subtask(40, "all", "12") + &subtask(60, "min", "34");
    let Some(workdir) = problem(&settings, &FOUR_TESTS, &[("check.py", HALVING)]) else { return };
    assert_legacy_warns(&workdir, "a subtask with a failed test");
    let (halves, fails) = ("print([1, -2, 3, -4][int(input()) - 1])", "print(int(input()) % 4)");
    assert_scores(&workdir, &[(halves, "WA", 30.0), (fails, "WA", 40.0)]);
}

const ASKING: &str = "import sys
secret = int(open(sys.argv[1]).read())
print(secret, flush=True)
said = int(input())
open(sys.argv[2], 'w').write(str(said))
";

#[test]
fn domjudge_gives_an_interactors_points_by_the_subtask() {
    let interactor = format!(
        "{ASKING}if said == -secret: print('points 0.5', file=sys.stderr)\n\
         sys.exit(0 if said == secret else 7 if said == -secret else 1)"
    );
    let settings = subtask(40, "sum", "12") + &subtask(60, "min", "34");
    let Some(workdir) = problem(&settings, &FOUR_TESTS, &[("interact.py", &interactor)]) else { return };
    assert_legacy_warns(&workdir, "take the interactor for a checker");
    let (halves, fails) = ("print([1, -2, 3, -4][int(input()) - 1])", "print(int(input()) % 4)");
    assert_scores(&workdir, &[(halves, "AC", 60.0), (fails, "WA", 40.0)]);
}

#[test]
fn domjudge_builds_an_interactor_with_its_checker_in_one_folder() {
    let files =
        [("interact.py", ASKING), ("check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != '2')")];
    let Some(workdir) = problem(&subtask(5, "all", "1"), &[("1", "2")], &files) else { return };
    assert_scores(&workdir, &[("print(2 * int(input()))", "AC", 5.0), ("print(input())", "WA", 0.0)]);
}

#[test]
fn an_interactor_keeps_its_flags_on_domjudge() {
    let Some(workdir) = problem("", &[], &[]) else { return };
    let interactor = "import sys\nprint(1, flush=True)\nsys.exit(42 if [input()] == sys.argv[4:] else 43)";
    workdir.write("k/problem.yaml", "type: scoring\nvalidation: custom interactive\nvalidator_flags: yes7\n");
    workdir.write("k/output_validators/a/a.py", interactor).write("k/.timelimit", "9");
    workdir.write("k/data/testdata.yaml", "on_reject: continue");
    workdir.write("k/data/secret/a/1.in", "").write("k/data/secret/a/1.ans", "");
    workdir.olymp(&["export", "k", "out", "--format", "domjudge"]).exits(0);
    let domjudge = Domjudge::import(&workdir, "out");
    assert_eq!(
        ["input(); print('yes7')", "input(); print('no')"].map(|code| domjudge.score(code)),
        [1.0, 0.0]
    );
}

#[test]
fn domjudge_has_no_graders() {
    let Some(workdir) = problem("", &[("1", "1")], &[("graders/grader.cpp", "int main() {}")]) else {
        return;
    };
    assert_refused(&workdir, &["domjudge"], "DOMjudge adds no grader");
}

#[test]
fn points_add_up_on_ejudge() {
    let settings = subtask(10, "sum", "123") + "[[subtask]]\npoints = 90\nneeds = [1]\ntests = ['4.in']";
    let Some(workdir) = problem(&settings, &FOUR_TESTS, &[]) else { return };
    workdir.olymp(&["export", "tests", "full", "--format", "polygon"]).exits(0).complains("ejudge");
    let text = fs::read_to_string(workdir.path("full/problem.xml")).unwrap();
    let values = |element: &str, attribute: &str| -> String {
        let lines = text.lines().filter(|line| line.trim_start().starts_with(&format!("<{element} ")));
        let value = |line: &str| {
            line.split_once(&format!(" {attribute}=\"")).unwrap().1.split('"').next().unwrap().to_owned()
        };
        lines.map(value).collect::<Vec<_>>().join(" ")
    };
    // All the tests of a group are worth the same whole number, which the group states too.
    assert_eq!([values("test", "points"), values("test", "group")], ["3 3 4 90", "1 1 2 3"]);
    assert_eq!([values("group", "points"), values("dependency", "group")], ["3 4 90", "1 2"]);

    workdir.write("tests/problem.toml", subtask(3, "sum", "1234"));
    assert_refused(&workdir, &["polygon"], "raise its `points` to 4");
}
