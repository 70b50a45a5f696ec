//! An exported manager runs as on CMS: with one process, no writable folder and no environment.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Output, Stdio};

use landlock::{ABI, AccessFs, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr};
use rustix::fs::{CWD, Mode, mkfifoat};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::sandbox::have_sandbox;
use crate::support::{have, run};
use crate::workdir::{Workdir, have_tools};

/// The manager's only test is 21. Its points count by this way of `scoring`.
fn exported(name: &str, code: &str, scoring: &str, settings: &str) -> Option<Workdir> {
    let has_python = have("the system's Python", std::fs::exists("/usr/bin/python3").unwrap());
    if !has_python || !have_tools(&["python3", "g++"]) || !have_sandbox() {
        return None;
    }
    let workdir = Workdir::with(&[("21", "")]);
    let subtask = format!("[[subtask]]\npoints = 100\nscoring = '{scoring}'\ntests = ['1.in']");
    workdir
        .write("tests/problem.toml", format!("{settings}\n{subtask}"))
        .write(&format!("tests/{name}"), code);
    workdir.olymp(&["export", "tests", "task", "--format", "cms"]).exits(0);
    workdir.install(&workdir.path("task/check/manager"), "manager");
    std::fs::create_dir(workdir.path("pipes")).unwrap();
    for pipe in ["pipes/from", "pipes/to"] {
        mkfifoat(CWD, workdir.path(pipe), Mode::RWXU).unwrap();
    }
    Some(workdir)
}

/// Runs the manager against a solution, which gets its input and its output. Only `folder` may get new files.
fn talk(workdir: &Workdir, folder: Option<&str>, solution: impl FnOnce(BufReader<File>, File)) -> Output {
    let (from, to) = (workdir.path("pipes/from"), workdir.path("pipes/to"));
    let mut command = Command::new(workdir.path("manager"));
    command.args([&from, &to]).current_dir(workdir.path("")).env_clear();
    command.stdin(File::open(workdir.path("task/input/input0.txt")).unwrap());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let writes = AccessFs::from_write(ABI::V1);
    let mut ruleset = Ruleset::default().handle_access(writes).unwrap().create().unwrap();
    for place in [workdir.path("pipes"), "/dev/null".into()] {
        ruleset =
            ruleset.add_rule(PathBeneath::new(PathFd::new(place).unwrap(), AccessFs::WriteFile)).unwrap();
    }
    if let Some(folder) = folder {
        ruleset = ruleset.add_rule(PathBeneath::new(PathFd::new(folder).unwrap(), writes)).unwrap();
    }
    let starts = [
        libc::SYS_clone,
        libc::SYS_clone3,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_fork,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_vfork,
    ];
    let rules = BTreeMap::from(starts.map(|call| (call, Vec::new())));
    let (refusal, processor) = (SeccompAction::Errno(libc::EAGAIN as u32), std::env::consts::ARCH);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, processor.try_into().unwrap());
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    // SAFETY: Installing a filter that is already built only makes system calls, which is safe after a fork.
    #[allow(unsafe_code)]
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, move || {
            seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error())
        });
    }
    // Landlock holds for the thread that asks for it, and for that thread's children.
    let start = std::thread::spawn(move || {
        ruleset.restrict_self().unwrap();
        command.spawn().unwrap()
    });
    let manager = start.join().unwrap();
    // If the manager ends without opening its pipes, this releases the solution, so that the test fails and ends.
    let ends = [from.clone(), to.clone()];
    let waiting = std::thread::spawn(move || {
        let output = manager.wait_with_output().unwrap();
        (output, ends.map(|pipe| File::options().read(true).write(true).open(pipe).unwrap()))
    });
    let input = BufReader::new(File::open(to).unwrap());
    solution(input, File::options().write(true).open(from).unwrap());
    waiting.join().unwrap().0
}

/// The share that CMS reads. `None` is a fault of the jury.
fn share(output: Output) -> Option<f64> {
    let message = String::from_utf8_lossy(&output.stderr);
    eprintln!("{message}");
    // Contestants see the message, so it must not be the interactor's own.
    assert!(!output.status.success() || message.starts_with("translate:") && message.lines().count() == 1);
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().parse().unwrap())
}

fn share_of_reply(workdir: &Workdir, folder: Option<&str>, reply: &str) -> Option<f64> {
    share(talk(workdir, folder, |_unread, mut output| writeln!(output, "{reply}").unwrap()))
}

/// The solution's reply says how this interactor ends.
const IN_CPP: &str = r#"#include <cstdlib>
#include <fstream>
#include <iostream>
#include <unistd.h>
struct Last { int code = -1; ~Last() { if (code >= 0) std::exit(code); } } last;
int main(int, char** argv) {
    int secret;
    std::string way;
    std::ifstream(argv[1]) >> secret;
    if (!(std::ofstream(argv[2]) << secret)) return 3;
    std::cout << secret << std::endl;
    std::cerr << "the secret is " << secret << "\n";
    std::cin >> way;
    if (way == "flood") for (int line = 0; line < 99999; line++) std::cout << "a line" << std::endl;
    if (way == "half") std::cerr << "points 0.5\n", std::exit(7);
    if (way == "_exit") _exit(1);
    if (way == "_Exit") std::_Exit(0);
    if (way == "late") last.code = 1;
    if (way == "crash") std::abort();
    if (way == "fail") return 3;
    if (way == "process" && (*fork)() < 0) return 3;
    return way != "42" && way != "flood" && way != "late";
}"#;

const IN_PYTHON: &str = "import atexit, os, sys
secret = int(open(sys.argv[1]).read())
open(sys.argv[2], 'w').write(str(secret))
print(secret, flush=True)
print('the secret is', secret, file=sys.stderr)
way = input()
if way == 'flood': print('a line\\n' * 99999, file=open(1, 'w', closefd=False), flush=True)
if way == 'half': atexit.register(print, 'points 0.5', file=sys.stderr); sys.exit(7)
if way == '_exit': os._exit(1)
if way == '_Exit': os._exit(0)
if way == 'late': sys.exit('wrong answer')
if way == 'crash': 1 / 0
if way == 'fail': sys.exit(3)
if way == 'process': getattr(os, 'fork')()
if __name__ == '__main__' and way not in ['42', 'flood']: sys.exit(1)";

#[test]
fn an_interactor_needs_no_second_process_and_no_folder() {
    for (name, code) in [("interact.cpp", IN_CPP), ("interact.py", IN_PYTHON)] {
        let Some(workdir) = exported(name, code, "min", "checker_protocol = 'testlib'") else { return };
        let doubling = |mut input: BufReader<File>, mut output: File| {
            let mut line = String::new();
            input.read_line(&mut line).unwrap();
            writeln!(output, "{}", 2 * line.trim().parse::<i32>().unwrap()).unwrap();
            // An accepted solution sees the end of its input, and may still write.
            assert_eq!(input.read_line(&mut line).unwrap(), 0);
            output.write_all(&[b'\n'; 1 << 20]).unwrap();
        };
        assert_eq!(share(talk(&workdir, None, doubling)), Some(1.0), "{name}");
        assert_eq!(share(talk(&workdir, None, |_, _| {})), Some(0.0), "{name}: a solution that ends at once");
        for (reply, expected) in [
            ("41", Some(0.0)),
            ("flood", Some(1.0)),
            ("half", Some(0.5)),
            ("_exit", Some(0.0)),
            ("_Exit", Some(1.0)),
            ("late", Some(0.0)),
            ("crash", None),
            ("fail", None),
            // This shows that the restriction holds.
            ("process", None),
        ] {
            assert_eq!(share_of_reply(&workdir, None, reply), expected, "{name}: {reply}");
        }
    }
}

#[test]
fn a_feedback_folder_is_made_where_cms_allows_one() {
    let code =
        "import sys\nscore = open(sys.argv[3] + 'score_multiplier.txt', 'w')\nscore.write(input())\nexit(42)";
    let Some(workdir) = exported("interact.py", code, "min", "checker_protocol = 'kattis'") else { return };
    assert_eq!(share_of_reply(&workdir, Some("/dev/shm"), "0.25"), Some(0.25));
    assert_eq!(share(talk(&workdir, None, |_, _| {})), None);
}

#[test]
fn a_managers_share_is_nothing_in_a_subtask_that_wants_all() {
    let code = "import sys\nsaid, heard = open(sys.argv[2], 'w'), open(sys.argv[1])\n\
                print(int(heard.readline()) / int(input()))";
    let Some(workdir) = exported("manager.py", code, "all", "") else { return };
    assert_eq!(share_of_reply(&workdir, None, "21"), Some(1.0));
    assert_eq!(share_of_reply(&workdir, None, "20"), Some(0.0));
}

#[test]
fn what_needs_more_than_cms_gives_is_refused_with_the_edit() {
    for (name, code, edit) in [
        ("interact.py", "import os\nos.system('true')", "uses `os.system`"),
        (
            "manager.cpp",
            "#include <thread>\nint main() { std::thread([] {}).join(); }",
            "write it without that",
        ),
        ("interact.java", "class interact {}", "write it in C, C++ or Python"),
    ] {
        let workdir = Workdir::with(&[("21", "")]);
        workdir.write("tests/problem.toml", "format = 1").write(&format!("tests/{name}"), code);
        workdir.olymp(&["export", "tests", "task", "--format", "cms"]).exits(2).complains(edit);
    }
}

#[test]
fn a_python_checker_with_a_byte_order_mark_runs() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::with(&[("1", "1")]);
    let settings = "checker_protocol = 'cms'\n[[subtask]]\npoints = 9\nscoring = 'min'\ntests = ['1.in']";
    workdir.write("1-a/problem.toml", settings).write("1-a/1.in", "1").write("1-a/1.ans", "1");
    workdir.write("1-a/check.py", "\u{feff}print(1)");
    workdir.olymp(&["export", "1-a", "task", "--format", "cms"]).exits(0);
    run(Command::new("python3").arg(workdir.path("task/check/checker")), b"").exits(0).says("1");
}

#[test]
fn names_are_those_that_cms_takes_and_a_hidden_input_is_no_attachment() {
    if !have_tools(&["python3", "g++"]) {
        return;
    }
    let workdir = Workdir::empty();
    workdir.write("1-a/problem.toml", "checker_protocol = 'testlib'").write("1-a/interact.py", "input()");
    workdir.write("1-a/samples/1.in", "secret").write("1-a/samples/1.interaction", ">7\n");
    workdir.write("1-a/tests/1.in", "secret").write("1-a/attachments/my tool.py", "");
    workdir.olymp(&["export", "1-a", "task", "--format", "cms"]).exits(0);
    assert_eq!(super::names_in(&workdir.path("task/att")), ["1.interaction", "my_tool.py"]);
    // A class in Java must be able to have the task's name.
    assert!(std::fs::read_to_string(workdir.path("task/task.yaml")).unwrap().contains("name: task_1_a\n"));
}
