//! Nothing of the user's is lost, a fault of the machine is no verdict, and a message leads to its cause.

use std::fs;

use crate::workdir::{Workdir, actor};

#[test]
fn a_report_is_written_over_no_program_or_notes_even_through_a_link() {
    let workdir = Workdir::with(&[("say ok", "ok")]);
    for (kept, link) in [("other.py", "a.csv"), ("notes.txt", "b.csv")] {
        workdir.write(kept, "precious");
        std::os::unix::fs::symlink(kept, workdir.path(link)).unwrap();
        for name in [kept, link] {
            workdir.run(&["tests", actor(), "--csv", name]).exits(2).complains("will not be overwritten");
        }
        assert_eq!(fs::read_to_string(workdir.path(kept)).unwrap(), "precious");
    }
}

#[test]
fn a_command_that_is_printed_for_an_archive_works_afterwards() {
    let workdir = Workdir::with(&[("say no", "ok")]);
    workdir.olymp(&["export", "tests", "tests.zip", "--format", "folder"]).exits(0);
    let said = workdir.run(&["tests.zip", actor()]).exits(1).stdout;
    let command = said.lines().find_map(|line| line.split_once("olymp gen ")).unwrap().1;
    let words: Vec<&str> = ["gen"].into_iter().chain(command.split(' ')).collect();
    workdir.olymp(&words).exits(0).says("say no");
    workdir.assert_nothing_is_left();
}

#[test]
fn the_excerpt_shows_the_place_that_differs_and_what_cannot_be_seen() {
    let lines = "1\n".repeat(40);
    let workdir = Workdir::with(&[("", &format!("{lines}last"))]);
    workdir.write("late.rs", "fn main() { println!(\"{}la\\u{200b}st\", \"1\\n\".repeat(40)); }");
    let said = workdir.run(&["tests", "late.rs"]).exits(1).stdout;
    assert_eq!(said.matches("la\\u{200b}st").count(), 2, "{said}");
}

#[test]
fn a_near_miss_names_the_flag_that_would_accept_it() {
    for (output, answer, flag) in
        [("16.000000000", "16.0", "--float-tolerance"), ("Yes", "YES", "--ignore-case")]
    {
        Workdir::with(&[(&format!("say {output}"), answer)]).judge(actor(), &[]).is("WA").because(flag);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_under_nohup_changes_nothing() {
    use rustix::process::{Pid, Signal, kill_process};
    let workdir = Workdir::with(&[("", "")]);
    workdir.script("slow", "sleep 2");
    let mut command = std::process::Command::new("nohup");
    let olymp = workdir.command(&["tests", "/bin/true", "--checker", "slow"]);
    command.arg(olymp.get_program()).args(olymp.get_args()).current_dir(workdir.path(""));
    command.envs(olymp.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    crate::workdir::wait_until("a program runs", || !workdir.running().is_empty());
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn a_runtime_that_the_sandbox_breaks_is_a_judge_error() {
    let workdir = Workdir::with(&[("", "ok")]);
    let (library, tool) = (workdir.path("library"), workdir.path("tool"));
    workdir.script("tool", &format!("read word <{} || exit 3\n. \"$1\"", library.display()));
    let config = format!("[languages.toy]\nextensions = ['toy']\nrun = [{tool:?}, '{{build}}/{{source}}']\n");
    workdir.write("library", "word\n").write("a.toy", "echo ok").write("b.toy", "exit 3");
    workdir.write("config.toml", &config).judge("a.toy", &[]).is("JE").because("languages.toy.reads");
    workdir.olymp(&["run", "a.toy", "tests/1.in"]).exits(2).complains("languages.toy.reads");
    workdir.write("config.toml", format!("{config}reads = [{library:?}]"));
    workdir.judge("a.toy", &[]).is("AC");
    workdir.judge("b.toy", &[]).is("RE");
}

#[test]
fn rust_includes_no_document_that_is_beside_it() {
    let workdir = Workdir::with(&[("", "3")]);
    workdir.write("own/marks.csv", "3");
    workdir.write("own/a.rs", "fn main() { print!(\"{}\", include_str!(\"marks.csv\")); }");
    workdir.judge("own/a.rs", &[]).is("CE").because("marks.csv");
}
