//! Reading ejudge's problems.

use olymp_problem::{Checker, Kind, Origin, Protocol, Spacing, Stop};

use crate::support::{Files, Package, comparison, groups, jury, limits, worths};

const SERVE: &str = "../../conf/serve.cfg";
const CONTEST: &str = r#"# A contest
score_system = kirov
[language]
short_name = "q1-sum"
[problem]
abstract
short_name = "Generic"
use_stdin
combined_stdin
input_file = "%lPs.in"
output_file = "%Ps.out"
use_corr
test_pat = "%02d"
corr_pat = "%02d.a"
time_limit = 1
max_vm_size = 64M # for all
check_cmd = "check_%Ps"
[problem]
super = "Generic"
short_name = "B"
time_limit = 9
[problem]
super = Generic
short_name = "A"
internal_name = "q1-sum"
time_limit_millis = 1500
lang_time_adj = "python3=2"
valuer_cmd = "../gvaluer"
solution_cmd = "sum"
test_checker_cmd = "validate"
"#;
const VALUER: &str = "global { stat_to_users; }
group 0 { tests 1; score 0; }
group 2 { tests 4-5; test_score 20; requires 0, 1; offline; } # each
group 1 { tests 2 - 3; score 60; test_all; }
";
pub const PACKAGE: Files = &[
    (SERVE, CONTEST),
    ("valuer.cfg", VALUER),
    ("tests/01 tests/02 tests/03 tests/04 tests/05 problem.xml", ""),
    ("tests/01.a tests/02.a tests/03.a tests/04.a tests/05.a check_A.cpp sum.cpp validate.py", ""),
];

fn with_keys(keys: &str) -> Package {
    Package::of(PACKAGE).with(&[(SERVE, &format!("{CONTEST}{keys}\n"))])
}

#[test]
fn a_problem_inherits_its_settings_and_has_the_valuers_groups() {
    let problem = Package::of(PACKAGE).problem();
    assert_eq!(
        groups(&problem),
        ["0 AllOrNothing(0.0) 0: 01", "1 AllOrNothing(60.0) 60: 02 03", "2 Sum 40: 04 05"]
    );
    assert_eq!(problem.root.groups()[3].needs, ["0", "1"]);
    assert_eq!(limits(&problem), (1500, 64));
    assert_eq!(problem.language_limits["python"].time.unwrap().as_millis(), 3500);
    assert_eq!(
        problem.kind,
        Kind::Batch { input_file: Some("a.in".into()), output_file: Some("A.out".into()) }
    );
    let Checker::Programs(checkers, Protocol::Ejudge) = &problem.checker else { panic!() };
    assert_eq!(checkers[0].content.file_name(), "check_A.cpp");
    assert_eq!((jury(&problem), problem.validators.len()), (vec!["sum.cpp".into()], 1));
    assert!(problem.warnings.is_empty());
    let with_gap = Package::of(PACKAGE).with(&[("tests/07", "")]).problem();
    assert!(with_gap.warnings[0].contains("07 is not judged"));
}

#[test]
fn without_a_valuer_tests_have_scores_and_passing_all_gives_the_full_score() {
    let problem = with_keys("valuer_cmd = \"\"\ntest_score_list = \"0 10 [5]30\"").problem();
    assert_eq!(worths(&problem)[..5], [0.0, 10.0, 1.0, 1.0, 30.0]);
    assert_eq!(groups(&problem)[1], "all AllOrNothing(58.0) 58: 01 02 03 04 05");
    assert!(problem.warnings[0].contains("does not use the problem's valuer.cfg"));
    let acm = Package::of(PACKAGE).with(&[(SERVE, &CONTEST.replace("kirov", "acm"))]).problem();
    assert!(!acm.is_scored);
}

#[test]
fn a_standard_checker_takes_its_options_from_the_environment() {
    let read = |keys| comparison(&with_keys(keys).problem());
    let real = read("standard_checker = cmp_double\nchecker_env = \"EPS=0.5\"\nchecker_env = \"ABSOLUTE=1\"");
    assert_eq!((real.absolute_tolerance, real.relative_tolerance), (Some(0.5), None));
    let text = read("standard_checker = cmp_file\nchecker_env = \"EJUDGE_NOCASE=1\"");
    assert_eq!((text.spacing, text.ignores_case), (Spacing::TrimmedLines, true));
    for (name, cause) in [("cmp_sexpr", "comparator `cmp_sexpr`"), ("cmp_double", "needs EPS")] {
        assert!(
            with_keys(&format!("standard_checker = {name}"))
                .problem()
                .missing_checker
                .unwrap()
                .contains(cause)
        );
    }
}

#[test]
fn a_folder_without_its_contest_is_read_with_a_warning() {
    let package = Package::of(PACKAGE).without(SERVE).with(&[("check.cpp", "")]);
    let problem = package.problem();
    assert_eq!((problem.limits.time_origin, problem.root.max_score), (Origin::Default, Some(100.0)));
    assert!(problem.warnings[0].contains("olymp's limits"));
    let own = "[problem]\ntime_limit = 3\nmax_vm_size = 1G\ntest_pat = \"%02d\"\n";
    assert_eq!(limits(&package.with(&[("problem.cfg", own)]).problem()), (3000, 1024));
}

#[test]
fn the_keys_that_ejudges_importer_writes_are_read() {
    let problem =
        with_keys("long_name = Summa\nlong_name_en = Sum\nrevision = 3\niframe_statement = a").problem();
    assert_eq!((problem.title.unwrap().as_str(), problem.extras.titles["en"].as_str()), ("Summa", "Sum"));
}

#[test]
fn what_is_broken_or_not_followed_is_named() {
    with_keys("use_tgz").is_refused("serve.cfg: olymp does not follow `use_tgz`");
    with_keys("disable_stderr").is_refused("`disable_stderr`");
    with_keys("time_limt = 3").is_refused("`time_limt`");
    assert!(with_keys("disable_stderr = 0\nrun_penalty = 0").open().is_ok());
    with_keys("super = Other").is_refused("no abstract problem `Other`");
    with_keys("long_name = \"Su").is_refused("serve.cfg: line 31: a quote is not closed");
    with_keys("internal_name = other").is_refused("no [problem] is kept in `q1-sum`");
    Package::of(PACKAGE).without("tests/03.a").is_refused("no `tests/03.a`");
    for (old, new, cause) in [
        ("4-5", "4-6", "valuer.cfg: group 2: it has tests 4-6, and there are 5"),
        ("4-5", "4", "test 05 is in 0 groups"),
        ("test_all", "pass_if_count 1", "does not read `pass_if_count 1`"),
        ("0, 1", "7", "valuer.cfg: group `2` needs `7`"),
        ("test_all; }", "test_", "`group 1` lacks its `}`"),
    ] {
        Package::of(PACKAGE).with(&[("valuer.cfg", &VALUER.replace(old, new))]).is_refused(cause);
    }
}

#[test]
fn a_moscow_contest_scores_by_the_first_failed_test() {
    let contest =
        CONTEST.replace("kirov", "moscow") + "valuer_cmd = \"\"\nfull_score = 4\nscore_tests = \"1 3 3\"\n";
    let problem = Package::of(PACKAGE).with(&[(SERVE, &contest)]).problem();
    assert_eq!(worths(&problem), [1.0, 0.0, 2.0, 0.0, 1.0]);
    assert_eq!(problem.root.groups()[1].stop, Stop::AtFailure);
}

#[test]
fn a_compiler_defines_only_the_macros_in_its_flags() {
    let language = "[language]\nshort_name = g++-32\ncompiler_env = \"EJUDGE_FLAGS=-O2 -DLOCAL=0\"";
    let compilers = with_keys(language).problem().compilers;
    assert_eq!((compilers.online_judge, &compilers.defines["cpp"][..]), (false, &["LOCAL=0".into()][..]));
    let own = format!("lang_compiler_env = \"g++=EJUDGE_FLAGS=-DOWN\"\n{language}");
    assert_eq!(with_keys(&own).problem().compilers.defines["cpp"], ["OWN"]);
    with_keys("lang_compiler_env = \"g++=EJUDGE_LIBS=-lgmp\"").is_refused("EJUDGE_LIBS");
}
