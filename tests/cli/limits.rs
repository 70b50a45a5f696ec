//! Time, memory, output and processes. Most of these are faults that users of other judges have reported.

use std::process::Command;

use crate::workdir::{Judged, Workdir, act, actor};

#[test]
fn the_stack_may_use_the_memory_limit() {
    let workdir = Workdir::with(&[("recurse 1000000", "ok")]);
    let olymp = workdir.command(&["tests", actor()]);
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -S -s 8192 && exec \"$@\"", "sh"]).arg(olymp.get_program());
    shell.args(olymp.get_args()).current_dir(workdir.path(""));
    shell.envs(olymp.get_envs().filter_map(|(name, value)| Some((name, value?))));
    assert!(Judged::of(shell).is("AC").peak_mib(0) > 60);
}

#[test]
fn recursion_past_the_memory_limit_is_mle() {
    act("recurse 10000000", &["--memory-limit", "32"]).is("MLE");
}

#[test]
#[cfg(target_os = "linux")]
fn a_memory_hog_is_stopped() {
    let judged = act("hog 1500", &["--memory-limit", "64"]).is("MLE").because("the limit is 64 MiB");
    assert!((64..1400).contains(&judged.peak_mib(0)));
}

#[test]
fn a_filled_global_array_is_mle() {
    assert!(act("global 800", &["--memory-limit", "512"]).is("MLE").peak_mib(0) >= 512);
}

#[test]
fn an_abort_is_named_with_the_end_of_standard_error() {
    let workdir = Workdir::with(&[("abort last words", "ok")]);
    let run =
        workdir.run(&["tests", actor()]).exits(1).says("RE on test 1").says("SIGABRT").says("last words");
    assert!(run.stdout.lines().count() < 30);
    act("exit 3", &[]).is("RE").because("exited with code 3");
}

#[test]
fn only_touched_memory_counts() {
    assert!((100..120).contains(&act("global 100", &[]).is("AC").peak_mib(0)));
}

#[test]
#[cfg(target_os = "linux")]
fn the_peak_is_the_program_s_own() {
    // Comparing one huge token makes olymp itself large.
    let workdir = Workdir::with(&[("flood 32", &"x".repeat(32 << 20)), ("pass", "ok"), ("spike 100", "ok")]);
    let judged = workdir.judge(actor(), &["--jobs", "1"]).is("AC");
    assert!(judged.peak_mib(1) < 8 && judged.peak_mib(2) >= 100, "{}", judged.tests("memory_kib"));
    act("spike 100", &["--memory-limit", "96"]).is("MLE");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_run() {
    for input in ["orphan", "orphan setsid"] {
        act(input, &[]).is("AC");
        act(input, &["--no-sandbox"]).is("AC");
    }
}

#[test]
fn ignoring_sigterm_does_not_help() {
    act("stubborn", &["--time-limit", "200ms"]).is("TLE");
}

#[test]
fn a_sleeper_is_called_idle() {
    act("sleep 100", &["--time-limit", "200ms"]).is("TLE").because("idle");
}

#[test]
fn a_right_answer_just_too_late_is_tle() {
    act("burn 600", &["--time-limit", "500ms"]).is("TLE").because("the limit is 0.5 s");
}

#[test]
fn output_is_capped() {
    for input in ["flood 200", "chatter 200", "litter 200"] {
        assert!(act(input, &[]).is("OLE").because("over 64 MiB").peak_mib(0) < 16);
    }
}

#[test]
fn input_may_stay_unread() {
    let input = format!("pass\n{}", "123456789\n".repeat(1 << 20));
    let workdir = Workdir::with(&[(&input, "ok"), (&input, "no"), (&input, "ok")]);
    for _ in 0..3 {
        assert_eq!(workdir.judge(actor(), &["--all-tests"]).tests("verdict"), "AC WA AC");
    }
}

#[cfg(target_os = "linux")]
fn start_sleepers(workdir: &Workdir) -> std::process::Child {
    workdir.set_tests(&[("sleep 100", "ok"); 4]);
    let mut command = workdir.command(&["tests", actor(), "--jobs", "2"]);
    let olymp = command.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::null()).spawn();
    let sleepers = || workdir.running().iter().filter(|folder| folder.join("asleep").exists()).count();
    crate::workdir::wait_until("two solutions sleep", || sleepers() == 2);
    olymp.unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_everything() {
    use rustix::process::{Pid, Signal, kill_process};
    let workdir = Workdir::empty();
    let mut olymp = start_sleepers(&workdir);
    kill_process(Pid::from_child(&olymp), Signal::INT).unwrap();
    let start = std::time::Instant::now();
    assert_eq!(olymp.wait().unwrap().code(), Some(130));
    assert!(start.elapsed().as_secs() < 90, "it waited for the solutions to wake");
    workdir.assert_nothing_is_left();
}

#[test]
#[cfg(target_os = "linux")]
fn solutions_end_even_if_olymp_is_killed() {
    let workdir = Workdir::empty();
    let mut olymp = start_sleepers(&workdir);
    olymp.kill().unwrap();
    olymp.wait().unwrap();
    let start = std::time::Instant::now();
    crate::workdir::wait_until("the solutions are gone", || workdir.running().is_empty());
    assert!(start.elapsed().as_secs() < 90, "the solutions ended only by waking");
}

#[test]
fn debug_text_is_harmless() {
    act("chatter 1", &[]).is("AC");
}
