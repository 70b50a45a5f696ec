//! What happens to a key that a reader does not follow.

use crate::support::{Files, Package};
use crate::{italian, sinol, tps};

const KATTIS: Files = &[("problem.yaml", "name: Sum"), ("data/secret/1.in data/secret/1.ans", "")];

fn polygon(judging: &str, assets: &str) -> Package {
    let descriptor = format!(
        "<problem revision='1'><judging cpu-name='x' {judging}><testset name='tests'><time-limit>1000</time-limit>
        <memory-limit>268435456</memory-limit><input-path-pattern>%d</input-path-pattern>
        <answer-path-pattern>%d.a</answer-path-pattern><tests><test method='manual'/></tests></testset></judging>
        <assets><checker type='testlib'><source path='check.cpp'/></checker>{assets}</assets></problem>"
    );
    Package::of(&[("problem.xml", &descriptor), ("1 1.a check.cpp", "")])
}

#[test]
fn a_key_that_can_change_a_result_is_refused_with_its_file() {
    for (files, file, text, key) in [
        (italian::STORED, "task.yml", "name: a\noutput_optional_testcases: '1'", "output_optional_testcases"),
        (sinol::PACKAGE, "config.yml", "extra_execution_args: {cpp: [a]}", "extra_execution_args/cpp"),
        (
            sinol::PACKAGE,
            "config.yml",
            "override_limits: {py: {time_limits: {1: 5}}}",
            "override_limits/py/time_limits",
        ),
        (sinol::PACKAGE, "config.yml", "extra_compilation_args: {cpp: -fwrapv}", "-fwrapv"),
        (tps::SOURCE, "problem.json", r#"{"name": "a", "type": "Batch", "bonus": 1}"#, "bonus"),
        (tps::SOURCE, "subtasks.json", r#"{"subtasks": {"a": {"needs": []}}}"#, "subtasks/a/needs"),
        (tps::EXPORT, "subtasks/01-small.json", r#"{"output_only": true}"#, "output_only"),
        (KATTIS, "data/secret/testdata.yaml", "static_validation_score: 5", "static_validation_score"),
    ] {
        Package::of(files)
            .with(&[(file, text)])
            .is_refused(&format!("{file}: olymp does not follow `{key}`"));
    }
    assert_eq!(polygon("", "").problem().warnings, [""; 0]);
    polygon("passes='2'", "").is_refused("problem.xml: olymp does not follow `judging/@passes`");
    polygon("", "<scorer/>").is_refused("problem.xml: olymp does not follow `assets/scorer`");
}

#[test]
fn a_key_that_the_judge_skips_is_named_and_the_package_opens() {
    for (files, file, text, key) in [
        (italian::STORED, "task.yml", "name: a\noutput_only_testcases: ''\nauthor: A", "author"),
        (sinol::PACKAGE, "config.yml", "title_pl: A\ntimelimit: 5", "timelimit"),
        (KATTIS, "problem.yaml", "limits: {code: 64, stack: 8}", "limits/stack"),
        (KATTIS, "domjudge-problem.ini", "; a = b\ncolor = red\ntimelimt = 5", "timelimt"),
    ] {
        let mut warnings = Package::of(files).with(&[(file, text)]).problem().warnings;
        warnings.retain(|warning| warning.contains("is unknown"));
        assert!(
            warnings.len() == 1 && warnings[0].contains(&format!("{file}: the key `{key}`")),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_choice_between_two_managers_is_named() {
    let problem = Package::of(&[("problem.toml manager.cpp manager.py 1.in", "")]).problem();
    assert!(problem.warnings.iter().any(|warning| warning.contains("`manager` in problem.toml chooses")));
}
