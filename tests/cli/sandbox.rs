//! What `docs/sandbox.md` promises, tried only on files, listeners and processes that the test made.

use std::fs;
use std::io::ErrorKind::WouldBlock;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::json;

use crate::support::have;
use crate::workdir::{Judged, Workdir, act, actor, have_tools};

pub fn have_sandbox() -> bool {
    have("a kernel with the whole sandbox", act("pass", &[]).report["missing_protections"] == json!([]))
}

#[track_caller]
fn assert_all(workdir: &Workdir, attempts: &[String], result: &str, flags: &[&str]) {
    workdir.set_tests(&attempts.iter().map(|attempt| (attempt.as_str(), result)).collect::<Vec<_>>());
    workdir.judge(actor(), flags).is("AC");
    workdir.assert_nothing_is_left();
}

/// Denied in the sandbox, and, to show that the attempts are real, allowed outside it.
#[track_caller]
fn assert_guarded(workdir: &Workdir, attempts: &[String], check_unharmed: impl FnOnce()) {
    if have_sandbox() {
        assert_all(workdir, attempts, "denied", &[]);
        check_unharmed();
    }
    assert_all(workdir, attempts, "allowed", &["--no-sandbox", "--jobs", "1"]);
}

fn on_files(workdir: &Workdir, attempts: &[(&str, &str)]) -> Vec<String> {
    attempts.iter().map(|(verb, name)| format!("{verb} {}", workdir.path(name).display())).collect()
}

#[test]
fn answers_and_documents_are_unreadable() {
    let workdir = Workdir::empty();
    workdir.write("diary.txt", "private");
    let attempts = [("read", "tests/1.ans"), ("read", "diary.txt"), ("list", "tmp"), ("link", "tests/1.ans")];
    assert_guarded(&workdir, &on_files(&workdir, &attempts), || {});
}

#[test]
fn nothing_outside_can_be_changed() {
    let workdir = Workdir::empty();
    workdir.write("diary.txt", "private");
    let state = || {
        let diary = workdir.path("diary.txt");
        (fs::read(&diary).unwrap(), fs::metadata(&diary).unwrap().permissions(), workdir.path("new").exists())
    };
    let before = state();
    let attempts =
        [("write", "new"), ("write", "diary.txt"), ("chmod", "diary.txt"), ("remove", "diary.txt")];
    assert_guarded(&workdir, &on_files(&workdir, &attempts), || assert_eq!(state(), before));
}

#[test]
fn its_own_folder_streams_and_threads_are_allowed() {
    let attempts = ["write notes.txt", "list .", "read /dev/stdin", "write /dev/stderr", "thread"];
    assert_all(&Workdir::empty(), &attempts.map(String::from), "allowed", &[]);
}

#[test]
fn no_connection_is_made() {
    let workdir = Workdir::empty();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let unix = UnixListener::bind(workdir.path("socket")).unwrap();
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).and(unix.set_nonblocking(true)).unwrap();
    let attempts = [
        format!("tcp {}", tcp.local_addr().unwrap()),
        format!("udp {}", udp.local_addr().unwrap()),
        format!("unix {}", workdir.path("socket").display()),
    ];
    assert_guarded(&workdir, &attempts, || {
        let errors = [tcp.accept().err(), udp.recv(&mut [0]).err(), unix.accept().err()];
        assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(WouldBlock); 3]);
    });
}

#[test]
fn no_other_process_is_signalled() {
    let mut bystander = Command::new("sleep").arg("300").spawn().unwrap();
    let attempt = format!("signal {}", bystander.id());
    assert_guarded(&Workdir::empty(), &[attempt], || assert_eq!(bystander.try_wait().unwrap(), None));
    assert_eq!(bystander.wait().unwrap().signal(), Some(libc::SIGTERM));
}

#[test]
fn no_process_is_started() {
    assert_guarded(&Workdir::empty(), &["spawn".into()], || {});
}

#[test]
fn the_environment_is_clean() {
    let workdir = Workdir::with(&[("environment PRIVATE", "unset"), ("environment ONLINE_JUDGE", "1")]);
    for flags in [&[][..], &["--no-sandbox"]] {
        let mut command = workdir.command(&["tests", actor()]);
        command.args(flags).env("PRIVATE", "yes");
        Judged::of(command).is("AC");
    }
}

#[test]
fn compilers_read_no_answer_and_no_document() {
    if !have_sandbox() {
        return;
    }
    let workdir = Workdir::with(&[("", "271828")]);
    workdir.write("diary.txt", "271828");
    for name in ["tests/1.ans", "diary.txt"] {
        let path = workdir.path(name);
        workdir.write("peek.rs", format!("fn main() {{ print!(\"{{}}\", include!({path:?})) }}"));
        assert!(!workdir.judge("peek.rs", &[]).is("CE").because("denied").run.stdout.contains("271828"));
        if !have_tools(&["gcc"]) {
            continue;
        }
        for included in [path.to_str().unwrap(), name] {
            workdir.write("peek.c", format!("int printf(const char*, ...);\nint main() {{ printf(\"%d\",\n#include {included:?}\n); }}"));
            assert!(!workdir.judge("peek.c", &[]).is("CE").run.stdout.contains("271828"));
        }
    }
}

#[test]
fn without_the_sandbox_olymp_says_so() {
    let judged = act("pass", &["--no-sandbox"]).is("AC");
    assert_eq!(judged.report["missing_protections"], json!(["sandbox"]));
    judged.run.complains("protection is off (sandbox)");
}

/// Judges as on a kernel that lacks these calls. The filter holds only for one thread and what it starts.
fn judge_without(calls: &[libc::c_long], workdir: &Workdir) -> Judged {
    let (command, rules) =
        (workdir.command(&["tests", actor()]), calls.iter().map(|&call| (call as _, vec![])));
    let (failure, arch) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH.try_into());
    let filter = SeccompFilter::new(rules.collect(), SeccompAction::Allow, failure, arch.unwrap()).unwrap();
    let judge = move || {
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        Judged::of(command)
    };
    std::thread::spawn(judge).join().unwrap()
}

#[test]
fn an_older_kernel_still_judges_and_says_what_is_off() {
    if !have_sandbox() {
        return;
    }
    let landlock =
        [libc::SYS_landlock_create_ruleset, libc::SYS_landlock_add_rule, libc::SYS_landlock_restrict_self];
    let workdir = Workdir::with(&[("pass", "ok"), ("spawn", "denied")]);
    let judged = judge_without(&landlock, &workdir).is("AC");
    assert_eq!(judged.report["missing_protections"], json!(["files", "truncation"]));
    judged.run.complains("without Landlock");

    let workdir = Workdir::with(&[("pass", "ok"), ("spawn", "allowed")]);
    let calls = [&landlock[..], &[libc::SYS_seccomp, libc::SYS_pidfd_open, libc::SYS_unshare]].concat();
    let judged = judge_without(&calls, &workdir).is("AC");
    assert_eq!(judged.report["missing_protections"], json!(["files", "truncation", "syscalls", "signals"]));
}

#[test]
fn the_sandbox_needs_no_root() {
    const NOBODY: u32 = 65534;
    if !have_sandbox() {
        return;
    }
    let workdir = Workdir::empty();
    let peek = format!("read {}", workdir.path("tests/1.ans").display());
    workdir.set_tests(&[(&peek, "denied"), ("spawn", "denied"), ("write notes.txt", "allowed")]);
    workdir.install(env!("CARGO_BIN_EXE_olymp").as_ref(), "olymp");
    workdir.install(actor().as_ref(), "actor");
    crate::support::run(Command::new("chmod").args(["-R", "a+rX"]).arg(workdir.path("")), b"").exits(0);
    fs::set_permissions(workdir.path("tmp"), fs::Permissions::from_mode(0o777)).unwrap();
    let mut command = Command::new(workdir.path("olymp"));
    command.args(["judge", "tests", "actor", "--time-limit", "60"]).current_dir(workdir.path(""));
    command.env_clear().env("TMPDIR", workdir.path("tmp")).env("HOME", workdir.path("no-home"));
    if rustix::process::geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    assert_eq!(Judged::of(command).is("AC").report["missing_protections"], json!([]));
    workdir.assert_nothing_is_left();
}

/// Judges one test with a checker that consists of this `build` script and these other files.
fn check_with_script(workdir: &Workdir, build: &str, files: &[(&str, &str)]) -> Judged {
    workdir.set_tests(&[("say 1", "1")]);
    for (name, text) in files {
        workdir.write(&format!("checker/{name}"), text);
    }
    workdir.script("checker/build", build);
    workdir.judge(actor(), &["--checker", "checker", "--checker-protocol", "testlib"])
}

#[test]
fn a_build_script_may_make_links_and_pipes_but_gets_no_secret_through_them() {
    let workdir = Workdir::empty();
    let diary = workdir.write("diary.txt", "private").path("diary.txt");
    let build = format!("ln real hard && ln -s hard run && mkfifo pipe && ln -s {diary:?} leak");
    let checker = "#!/bin/sh\n! grep -qs private leak && grep -qx 1 \"$2\"";
    if have_sandbox() {
        check_with_script(&workdir, &build, &[("real", checker)]).is("AC");
    }
}

#[test]
fn a_build_script_may_use_the_installed_tools() {
    let files =
        [("real", "#!/bin/sh\ngrep -qx 1 \"$2\""), ("V.java", "class V {}"), ("v.rs", "fn main() {}")];
    for (tool, command) in [
        ("javac", "javac V.java"),
        ("rustc", "rustc v.rs"),
        ("make", "printf 'all:\\n\\ttouch made\\n' > Makefile && make"),
        ("tar", "tar cf all.tar V.java && tar xf all.tar"),
    ] {
        if have_tools(&[tool]) {
            check_with_script(&Workdir::empty(), &format!("{command} && cp -p real run"), &files).is("AC");
        }
    }
}

#[test]
fn a_runtime_may_set_the_priority_of_its_threads() {
    if have_tools(&["python3"]) {
        let source = "import os\nos.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))\nprint(1)";
        Workdir::with(&[("", "1")]).write("a.py", source).judge("a.py", &[]).is("AC");
    }
}
