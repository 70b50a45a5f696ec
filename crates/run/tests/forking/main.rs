//! A forked run does what a cold one does, keeps its limits and its sandbox, and leaves nothing for the next.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, ensure};
use olymp_base::files;
use olymp_run::{
    Allowance, BuildOptions, BuildRequest, Debugging, Exceeded, Executable, Executor, Job, Status, Streams,
};

/// Holds the folder of the test, once it runs with a cache and settings of its own.
const FOLDER: &str = "OLYMP_TEST_FOLDER";
const AMPLE: Allowance =
    Allowance { cpu: Duration::from_secs(60), wall: Duration::from_secs(120), memory_mib: 64, output_mib: 1 };

#[derive(Clone)]
struct Actor<'a> {
    executor: &'a Executor,
    executable: Executable,
    allowance: Allowance,
    may_start_processes: bool,
    given_files: Vec<(PathBuf, PathBuf)>,
    is_cancelled: bool,
}

#[derive(Debug, PartialEq)]
struct Seen {
    status: Status,
    exceeded: Option<Exceeded>,
    output: String,
    errors: String,
    files: Vec<(String, Vec<u8>)>,
}

fn main() -> Result<()> {
    if let Some(result) = olymp_run::serve_own_call() {
        return result;
    }
    let Some(folder) = env::var_os(FOLDER).map(PathBuf::from) else {
        let folder = tempfile::tempdir()?;
        let config = folder.path().join("config.toml");
        files::write_scratch(&config, b"")?;
        let mut test = Command::new(env::current_exe()?);
        test.env(FOLDER, folder.path()).env("OLYMP_CONFIG", config);
        ensure!(test.env("OLYMP_CACHE", folder.path().join("cache")).status()?.success(), "the test failed");
        return Ok(());
    };
    if !have("a system that can fork programs", olymp_sandbox::unix::can_fork()) {
        return Ok(());
    }
    let executor = Executor::open(true, &[])?;
    for (name, debug) in
        [("actor.cpp", Debugging::Never), ("actor.cpp", Debugging::Always), ("actor.py", Debugging::Never)]
    {
        let Some(cold) = Actor::build(&executor, name, debug)? else { continue };
        let forked = Actor { executable: cold.executable.forked(), ..cold.clone() };
        assert_eq!([cold.says("start"), forked.says("start")], ["cold", "forked"]);
        both_do_the_same(&cold, &forked, &folder)?;
        limits_hold(&forked);
        a_run_may_kill_its_server(&forked)?;
        a_program_that_may_start_processes_can(&forked);
        if name.ends_with(".py") {
            assert_ne!(forked.says("draw"), forked.says("draw"));
        }
        println!("test forking {name} with {debug:?} checks ... ok");
    }
    if let Some(cold) = Actor::build(&executor, "early_thread.c", Debugging::Never)? {
        let forked = Actor { executable: cold.executable.forked(), ..cold };
        assert_eq!(forked.says(""), "cold");
    }
    Ok(())
}

fn both_do_the_same(cold: &Actor, forked: &Actor, folder: &Path) -> Result<()> {
    let secret = folder.join("secret");
    files::write_scratch(&secret, b"private")?;
    let long = format!("say {}", "long".repeat(50_000));
    let (read_secret, write_secret) =
        (format!("read {}", secret.display()), format!("write {}", secret.display()));
    let kill_test = format!("kill {}", std::process::id());
    for (input, output) in [
        (&long[..], &format!("{}1", &long[4..])[..]),
        ("say a", "a1"),
        ("exit 3", ""),
        ("thread", "threaded"),
        ("read /dev/stdin", "read"),
        ("write notes", "allowed"),
        ("read notes", "nothing"),
        ("append", ""),
        ("flags", "0"),
        (&read_secret, "nothing"),
        (&write_secret, "denied"),
        (&kill_test, "denied"),
        ("fork", "denied"),
    ] {
        let seen = forked.run(input)?;
        assert_eq!(seen.output, output);
        assert_eq!(seen, cold.run(input)?);
    }
    for input in ["abort", "index 5"] {
        let (seen, expected) = (forked.run(input)?, cold.run(input)?);
        assert_eq!(seen.status, expected.status);
        // A sanitizer's report has addresses and process ids in it, so only the lines of the source are compared.
        let places = |errors: &str| -> Vec<String> {
            errors.lines().filter(|line| line.contains("actor.")).map(Into::into).collect()
        };
        assert_eq!(places(&seen.errors), places(&expected.errors));
    }
    let given_files = vec![("data/given".into(), secret)];
    let (cold, forked) =
        (Actor { given_files: given_files.clone(), ..cold.clone() }, Actor { given_files, ..forked.clone() });
    assert_eq!([forked.says("start"), forked.says("read data/given")], ["forked", "private"]);
    assert_eq!(forked.run("write data/given")?, cold.run("write data/given")?);
    Ok(())
}

fn limits_hold(forked: &Actor) {
    let short = Duration::from_millis(100);
    for (input, allowance, limit) in [
        ("flood", AMPLE, Exceeded::Output),
        ("grow", AMPLE, Exceeded::Memory),
        ("spin", Allowance { cpu: short, ..AMPLE }, Exceeded::Cpu),
        ("sleep", Allowance { wall: short, ..AMPLE }, Exceeded::Wall),
        ("sleep", AMPLE, Exceeded::Cancelled),
    ] {
        let actor = Actor { allowance, is_cancelled: limit == Exceeded::Cancelled, ..forked.clone() };
        assert_eq!(actor.run(input).unwrap().exceeded, Some(limit));
        assert_eq!([forked.says("say a"), forked.says("start")], ["a1", "forked"]);
    }
}

fn a_run_may_kill_its_server(forked: &Actor) -> Result<()> {
    let supervisor = forked.says("parent");
    let server = fs::read_to_string(format!("/proc/{supervisor}/task/{supervisor}/children"));
    if have("the list of a process's children", server.is_ok()) {
        assert_eq!(forked.says(&format!("kill {}", server?)), "allowed");
        assert_eq!([forked.says("say a"), forked.says("start")], ["a1", "forked"]);
    }
    Ok(())
}

fn a_program_that_may_start_processes_can(forked: &Actor) {
    let actor = Actor { may_start_processes: true, ..forked.clone() };
    let said = ["thread", "start", "fork", "start"].map(|input| actor.says(input));
    assert_eq!(said, ["threaded", "forked", "allowed", "cold"]);
}

impl<'a> Actor<'a> {
    /// Gives `None` if its language cannot be forked here.
    fn build(executor: &'a Executor, name: &str, debug: Debugging) -> Result<Option<Actor<'a>>> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/forking").join(name);
        let language = executor.languages.of_file(&path).filter(|language| language.is_installed());
        let lacks_stub = !name.ends_with(".py") && olymp_sandbox::FORK_STUB.is_none();
        if !have(&format!("a way to fork {name}"), language.is_some() && !lacks_stub) {
            return Ok(None);
        }
        let request = BuildRequest {
            path: &path,
            language,
            standard: None,
            tries_other_standards: false,
            entry: None,
            added: Default::default(),
            options: &BuildOptions { debug, ..BuildOptions::default() },
        };
        Ok(Some(Actor {
            executor,
            executable: executor.build(&request)?.map_err(anyhow::Error::msg)?,
            allowance: AMPLE,
            may_start_processes: false,
            given_files: Vec::new(),
            is_cancelled: false,
        }))
    }

    fn says(&self, input: &str) -> String {
        self.run(input).unwrap().output
    }

    fn run(&self, input: &str) -> Result<Seen> {
        let (folder, scratch) = (self.executor.run_folder()?, self.executor.scratch()?);
        let input_file = scratch.path().join("input");
        files::write_scratch(&input_file, input.as_bytes())?;
        let job = Job {
            may_start_processes: self.may_start_processes,
            given_files: self.given_files.clone(),
            ..Job::new(&self.executable, &folder.work, self.allowance)
        };
        let streams = Streams::to_files(Some(&input_file), &folder.stdout, &folder.stderr)?;
        let outcome = self.executor.spawn(job, streams)?.wait(&|| self.is_cancelled)?;
        let mut left = Vec::new();
        for file in files::files_under(&folder.work)? {
            left.push((files::name_of(&file), fs::read(file)?));
        }
        Ok(Seen {
            status: outcome.status,
            exceeded: outcome.exceeded,
            output: fs::read_to_string(&folder.stdout)?,
            errors: fs::read_to_string(&folder.stderr)?,
            files: left,
        })
    }
}

/// Whether the test can go on. What is missing skips it aloud, and fails it in CI.
fn have(what: &str, is_there: bool) -> bool {
    assert!(is_there || env::var("CI").as_deref() != Ok("true"), "{what} is missing, and CI=true");
    if !is_there {
        eprintln!("skipped forking: {what} is missing");
    }
    is_there
}
