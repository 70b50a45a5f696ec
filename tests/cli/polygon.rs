//! Polygon packages, with the actor as the solution.

use crate::workdir::{Workdir, actor, column, have_tools};

const CHECKER: &str = "import sys
said, answer = (open(path).read().split() for path in sys.argv[2:4])
if said == ['half']:
    print('points 50', file=sys.stderr)
    sys.exit(7)
if said == ['zero']:
    print('points 0', file=sys.stderr)
    sys.exit(7)
sys.exit(said != answer)";

fn descriptor(judging: &str, tests: &str, groups: &str, assets: &str) -> String {
    let source = |path: &str| format!("<source path='{path}' type='python.3'/>");
    let (generator, checker, validator, main) =
        (source("files/echo.py"), source("files/check.py"), source("files/val.py"), source("main.py"));
    format!(
        "<problem><judging {judging}><testset name='tests'><time-limit>30000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests>{tests}</tests><groups>{groups}</groups></testset></judging>
        <files><executables><executable>{generator}</executable></executables></files>
        <assets><checker>{checker}</checker>{assets}<validators><validator>{validator}</validator></validators>
        <solutions><solution tag='main'>{main}</solution></solutions></assets></problem>"
    )
}

fn package(descriptor: String) -> Workdir {
    let workdir = Workdir::empty();
    workdir
        .write("tests/problem.xml", descriptor)
        .write("tests/files/check.py", CHECKER)
        .write("tests/main.py", "print('ok')");
    workdir.write(
        "tests/files/echo.py",
        "import sys\nprint(*sys.argv[1:])\nfor n in '12': open(n, 'w').write(f'say {n}\\n')",
    );
    workdir.write("tests/files/val.py", "import sys\nsys.exit(3 * (b'\\r' in sys.stdin.buffer.read()))");
    workdir
}

#[test]
fn a_standard_package_is_generated_answered_and_scored_by_both_policies() {
    if !have_tools(&["python3"]) {
        return;
    }
    let test =
        |group, points, said| format!("<test group='{group}' points='{points}' cmd='echo say {said}'/>");
    let tests = [
        test("each", 10, "half"),
        test("each", 10, "no"),
        test("each", 10, "ok"),
        test("all", 30, "ok"),
        test("late", 40, "ok"),
    ];
    let groups = "<group name='each' points-policy='each-test'/><group name='all' points='30' points-policy='complete-group'/>
        <group name='late' points-policy='each-test'><dependencies><dependency group='each'/></dependencies></group>";
    let tests = format!("<test group='all' method='manual'/>{}", tests.concat());
    let workdir = package(descriptor("treat-points-from-checker-as-percent='true'", &tests, groups, ""));
    workdir.write("tests/tests/01", "say ok\r\n");
    let judged = workdir.judge(actor(), &[]).is("WA");
    assert_eq!(judged.tests("name"), "all/01 all/05 each/02 each/03 each/04 late/06");
    assert_eq!(column(&judged.solution()["groups"], "score"), "30 15 0");
    assert_eq!(judged.solution()["max_score"], 100);
    workdir.olymp(&["verify-problem", "tests"]).exits(0).says("6 tests, all legal; 1 of 1");
    assert_eq!(std::fs::read_dir(workdir.path("tests/tests")).unwrap().count(), 1);
}

#[test]
fn where_no_test_has_a_worth_the_checker_s_points_add_up() {
    if !have_tools(&["python3"]) {
        return;
    }
    let tests = ["half", "zero", "half"].map(|said| format!("<test points='0.0' cmd='echo say {said}'/>"));
    let workdir = package(descriptor("", &tests.concat(), "", ""));
    workdir.judge(actor(), &[]).is("JE").because("gave 50 points, which is not from 0 to 1");
    let judged = workdir.write("tests/main.py", "print('half')").judge(actor(), &[]);
    assert_eq!(judged.tests("verdict"), "AC WA AC");
    assert_eq!((&judged.solution()["score"], judged.solution()["max_score"].is_null()), (&100.into(), true));
}

#[test]
fn no_points_fail_a_complete_group_even_on_a_test_without_worth() {
    if !have_tools(&["python3"]) {
        return;
    }
    let tests = "<test group='g' cmd='echo say zero'/><test group='g' points='100' cmd='echo say ok'/>";
    let workdir = package(descriptor("", tests, "<group name='g' points-policy='complete-group'/>", ""));
    assert_eq!(workdir.judge(actor(), &[]).is("WA").solution()["score"], 0);
}

#[test]
fn named_files_and_a_generator_of_several_tests() {
    if !have_tools(&["python3"]) {
        return;
    }
    let tests = "<test cmd='echo' from-file='1'/><test cmd='echo' from-file='2'/>";
    let workdir = package(descriptor("input-file='a.in' output-file='a.out'", tests, "", ""));
    workdir
        .write("tests/main.py", "open('a.out', 'w').write(open('a.in').read())")
        .write("first.py", "open('a.out', 'w').write('say 1')");
    assert_eq!(workdir.judge("first.py", &[]).tests("verdict"), "AC WA");
}

#[test]
fn the_checker_judges_what_the_interactor_wrote() {
    if !have_tools(&["python3"]) {
        return;
    }
    let interactor = "<interactor><source path='talk.py' type='python.3'/></interactor>";
    let workdir =
        package(descriptor("", "<test cmd='echo say ok'/><test cmd='echo say no'/>", "", interactor));
    workdir.write("tests/talk.py", "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nopen(sys.argv[2], 'w').write(input())");
    workdir.write("tests/main.py", "input()\nprint('ok')");
    assert_eq!(workdir.judge(actor(), &[]).tests("verdict"), "AC WA");
}

#[test]
fn a_bad_descriptor_is_refused_with_the_cause() {
    let whole = descriptor("", "<test/>", "", "");
    for (broken, cause) in [
        (whole[..200].into(), "problem.xml: "),
        (whole.replace("30000", "soon"), "<time-limit> on line 1: found `soon`"),
        (whole.replace("tests/%02d.a", "../%02d.a"), "leaves the package"),
    ] {
        package(broken).run(&["tests", actor()]).exits(2).complains(cause);
    }
}

#[test]
fn a_damaged_descriptor_never_causes_a_panic() {
    let group = "<group name='g' points='1' points-policy='complete-group'><dependencies><dependency group='h'/></dependencies></group>";
    let tests = "<test group='g' points='1'/><test group='h'/>";
    let whole =
        descriptor("input-file='in'", tests, group, "").replace("check.py' type='python.3'", "check'");
    let (workdir, mut damage) = (package(whole.clone()), crate::support::Damage::default());
    workdir.script("tests/files/check", "true");
    for name in ["01", "01.a", "02", "02.a"] {
        workdir.write(&format!("tests/tests/{name}"), "pass");
    }
    assert_eq!(workdir.judge(actor(), &[]).is("AC").solution()["score"], 1);
    let mut codes = std::collections::BTreeSet::new();
    for _ in 0..200 {
        let run = workdir.write("tests/problem.xml", damage.of(whole.as_bytes())).run(&["tests", actor()]);
        assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
        codes.insert(run.code);
    }
    // Some damage is harmless, so these were read to the end and judged.
    assert_eq!(codes, [0, 2].into());
}

#[test]
fn a_checker_is_told_the_group_unless_it_fails_on_that() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = package(descriptor("", "<test group='g' cmd='echo say ok'/>", "", ""));
    for checker in [
        "import sys\nsys.exit(sys.argv[4:] != ['--testset', 'tests', '--group', 'g'])",
        "import sys  # It knows no checker.group().\nsys.exit(3 * (len(sys.argv) > 4))",
    ] {
        workdir.write("tests/files/check.py", checker).olymp(&["judge", "tests", "tests/main.py"]).exits(0);
    }
}

#[test]
fn an_answer_is_made_again_when_the_checker_of_the_passes_changes() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = package(descriptor("run-count='2'", "<test cmd='echo 1'/>", "", ""));
    workdir.write("tests/main.py", "print(input())");
    for word in ["one", "two"] {
        // After the first pass it prints the input of the second. After that one it compares the output.
        let checker = format!(
            "import sys\ngiven, output, answer = (open(name).read() for name in sys.argv[1:4])\n\
             if given[0].isdigit(): print('{word}')\nelse: sys.exit(output != answer)"
        );
        workdir.write("tests/files/check.py", checker).judge("tests/main.py", &[]).is("AC");
    }
}
