//! Reading UOJ's problems.

use crate::support::{Files, Package, groups, jury, limits, worths};

const CONF: &str = "use_builtin_judger on\nuse_builtin_checker ncmp\nn_tests 3\ninput_pre t\ninput_suf in
output_pre t\noutput_suf out\ntime_limit 2\nmemory_limit 512\n";
const SUBTASKS: &str = "n_subtasks 3\nsubtask_end_1 1\nsubtask_end_2 2\nsubtask_score 20\nsubtask_score_3 60
subtask_dependence_2 1\nsubtask_dependence_3 many\nsubtask_dependence_3_1 2\nsubtask_type_3 min
n_ex_tests 1\nn_sample_tests 1\n";
pub const PACKAGE: Files =
    &[("problem.conf", CONF), ("t1.in t1.out t2.in t2.out t3.in t3.out ex_t1.in ex_t1.out std.cpp", "")];

fn with_keys(keys: &str) -> Package {
    Package::of(PACKAGE).with(&[("problem.conf", &format!("{CONF}{keys}"))])
}

#[test]
fn tests_get_whole_points_and_passing_all_gives_100() {
    let problem = Package::of(PACKAGE).problem();
    assert_eq!(groups(&problem), ["tests Sum 99: 1 2 3", "all AllOrNothing(1.0) 1: 1 2 3"]);
    assert_eq!((limits(&problem), jury(&problem)), ((2000, 512), vec!["std.cpp".into()]));
    assert_eq!(worths(&with_keys("point_score_2 34").problem()), [33.0, 34.0, 33.0]);
}

#[test]
fn subtasks_depend_on_others_and_an_extra_test_costs_points() {
    let problem = with_keys(SUBTASKS).problem();
    let expected =
        ["1 AllOrNothing(20.0) 20: 1", "2 AllOrNothing(20.0) 20: 2", "3 Min 60: 1 2 3", "extra Sum 0: 1"];
    assert_eq!(groups(&problem), expected);
    let needs: Vec<String> = problem.root.groups()[1..].iter().map(|group| group.needs.join(" ")).collect();
    assert_eq!(needs, ["", "1", "", "1 2 3"]);
    assert_eq!(problem.samples()[0].consolation, -3.0);
}

#[test]
fn what_is_broken_or_not_followed_is_named() {
    with_keys("n_tests").is_refused("problem.conf: one of its keys has no value");
    with_keys("n_tests 4").is_refused("no `t4.in`");
    with_keys("interaction_mode on").is_refused("`interaction_mode`");
    with_keys("disable_program_input on").is_refused("`disable_program_input`");
    with_keys("point_score 40").is_refused("add up to 120");
    assert!(with_keys("memeory_limit 1").problem().warnings[0].contains("`memeory_limit` is unknown"));
    with_keys("n_subtasks 2").is_refused("subtask_end_1: expected 1 to 3");
    with_keys("n_subtasks 1 subtask_dependence_1 1").is_refused("depends on 1, which is not before it");
}

#[test]
fn scores_have_the_decimals_of_their_type_and_an_only_subtask_has_all_the_points() {
    assert_eq!(worths(&with_keys("point_score_1 20.26").problem())[0], 20.0);
    assert_eq!(worths(&with_keys("point_score_1 20.26 score_type real-1").problem())[0], 20.3);
    let problem = with_keys("n_subtasks 1 subtask_score_1 200").problem();
    assert_eq!(groups(&problem), ["1 AllOrNothing(100.0) 100: 1 2 3"]);
}
