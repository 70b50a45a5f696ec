//! Writes the checker or the manager of a task for CMS.
//!
//! CMS lets a checker start processes and write in its folder. It runs a manager as it runs a solution: in a read-only
//! folder, and with one thread of one process unless the contest allows Java or C#.

use anyhow::{Result, bail, ensure};
use olymp_problem::{Answer, Kind, Pipes, Protocol};
use regex_lite::Regex;
use serde_json::{Value, json};

use crate::comparators::Stock;
use crate::export::adapter::{Adapter, Calling, Row};
use crate::export::agreement;
use crate::export::package::Package;
use crate::export::program::{Language, Program, is_header};
use crate::parts::PYTHON_STRING_OR_COMMENT;

/// These are the comments and strings of a language, and the code with which it starts a process or a thread.
const C_TEXT: &str = r#"(?s)/\*.*?\*/|//[^\n]*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'"#;
const C_STARTS: &str = concat!(
    r"(?:^|[^\w.>])(v?fork|popen|system|posix_spawnp?|pthread_create|thrd_create|async)\s*\(",
    r"|\b(std::j?thread)\b|\b(j?thread)\s+\w+\s*[({]|<(j?thread)>\s*\w+\s*[;(]",
);

const PYTHON_STARTS: &str = concat!(
    r"\b(subprocess\.\w+|os\.(?:fork|popen|system|posix_spawnp?)|threading\.Timer|\w+PoolExecutor)\s*\(",
    r"|\bfrom\s+(subprocess)\b|\b(multiprocessing|Thread)\b",
);

pub fn add(package: &mut Package, keys: &mut Value, takes_partial: bool) -> Result<()> {
    let (problem, judges) = (package.problem, package.judges.clone());
    let rows = vec![Row { takes_partial, worth: 1.0, ..Row::default() }];
    if let Kind::Managed { manager, processes, pipes } = &problem.kind {
        keys["num_processes"] = json!(processes);
        keys["user_io"] = json!(if *pipes == Pipes::Named { "fifo_io" } else { "std_io" });
        let mut program = package.program(manager)?.trimmed();
        require_one_thread(&program)?;
        // CMS would count a part of the points, so the adapter turns that into none.
        if !takes_partial {
            require_python_3(&program)?;
            let (inner, outer) = (Calling::manager(), Calling::manager());
            program =
                Adapter { inner, outer, is_interactor: false, full_points: None, rows }.apply(program)?;
        }
        return add_executable(package, "manager", program);
    }
    if let Some(interactor) = &judges.interactor {
        ensure!(
            judges.checker.is_none(),
            "CMS runs no checker after an interactor; let the interactor give the verdict, and remove the checker"
        );
        ensure!(
            problem.data.iter().all(|data| match &data.answer {
                Answer::Stored(answer) => answer.read().is_ok_and(|bytes| bytes.trim_ascii().is_empty()),
                answer => matches!(answer, Answer::Absent),
            }),
            "the tests have answers for the interactor, and CMS gives a manager only the input; \
             move what the interactor needs into the inputs, and delete the answers"
        );
        require_one_thread(&interactor.program.clone().trimmed())?;
        require_python_3(&interactor.program)?;
        keys["user_io"] = json!("std_io");
        return add_executable(package, "manager", interactor.adapted(Calling::manager(), rows)?);
    }
    if problem.kind == Kind::OutputOnly {
        keys["output_only"] = json!(true);
    }
    let white_diff = Stock::Cms.named("diff")?;
    let Some(checker) = judges.checker_or_comparer().filter(|_| judges.comparison != Some(white_diff)) else {
        return Ok(());
    };
    let is_ready = checker.protocol == Protocol::Cms && checker.arguments.is_empty() && takes_partial;
    let program =
        if is_ready { checker.program } else { checker.adapted(Calling::checker(Protocol::Cms), rows)? };
    agreement::require(package, &program, Protocol::Cms, &[])?;
    add_executable(package, "checker", program)
}

/// Refuses a program that cannot be a manager.
fn require_one_thread(program: &Program) -> Result<()> {
    let (title, code) = (&program.title, program.code());
    let Some(language) = program.language() else {
        bail!("CMS runs {title} as one executable with one thread; write it in C, C++ or Python")
    };
    if let Some(call) = starting_call(language, &code)? {
        ensure!(
            !code.contains("An adapter that olymp wrote"),
            "{title} has the adapter of another export, which starts a process, and CMS gives a manager only one; \
             export the original problem"
        );
        bail!(
            "{title} uses `{call}`, and CMS gives a manager only one process with one thread; write it without that"
        );
    }
    Ok(())
}

/// Gives the first name in the code that starts a process or a thread.
fn starting_call(language: Language, code: &str) -> Result<Option<String>> {
    let (text, starts) = match language {
        Language::Python(_) => (PYTHON_STRING_OR_COMMENT, PYTHON_STARTS),
        Language::C | Language::Cpp => (C_TEXT, C_STARTS),
    };
    let code = Regex::new(text)?.replace_all(code, " ");
    let Some(found) = Regex::new(starts)?.captures(&code) else { return Ok(None) };
    Ok(found.iter().skip(1).flatten().next().map(|name| name.as_str().into()))
}

fn require_python_3(program: &Program) -> Result<()> {
    ensure!(
        program.language() != Some(Language::Python("python2")),
        "olymp cannot make a manager for CMS of Python 2; write {} in Python 3",
        program.title
    );
    Ok(())
}

/// CMS takes one file that is ready to run, and without it would compare tokens. The source is put beside it.
fn add_executable(package: &mut Package, name: &str, program: Program) -> Result<()> {
    let program = program.flat(name)?;
    let title = &program.title;
    let is_data = |file: &&String| !Language::is_c_or_cpp(file) && !is_header(file);
    if let Some(file) = program.files[1..].iter().map(|(file, _)| file).find(is_data) {
        bail!(
            "{title} needs {file}, and CMS gives its {name} no other files; put what it needs into {title}"
        );
    }
    let executable = match program.language() {
        Some(Language::Python(interpreter)) => {
            let code = &program.files[0].1;
            let code = code.strip_prefix("\u{feff}".as_bytes()).unwrap_or(code);
            [format!("#!/usr/bin/env {interpreter}\n").as_bytes(), code].concat()
        }
        Some(_) => package.materials.build(&program.files, &program.compiler("-O2 -static -s", "run")?)?,
        None => bail!("CMS takes its {name} as one executable; write {title} in C, C++ or Python"),
    };
    package.add_files("check/", &program.files)?;
    package.files.add(&format!("check/{name}"), executable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_that_starts_something_is_found_in_code_and_not_in_text() {
        let python = Language::Python("python3");
        for (language, code, expected) in [
            (Language::C, "if (!fork ()) run();", Some("fork")),
            (Language::Cpp, "char c = '\"'; std::system(\"ls\");", Some("system")),
            (Language::Cpp, "thread reader(read, 1);", Some("thread")),
            (Language::Cpp, "vector<thread> all;", Some("thread")),
            (Language::Cpp, "std::thread(run).join();", Some("std::thread")),
            (Language::Cpp, "#include <thread>\nusing namespace std; // fork()\nputs(\"system()\");", None),
            (Language::Cpp, "/* a\nthread t(1) */ road.fork(1); solve_system(2); int thread = 1;", None),
            (python, "threading.Thread(target=main).start()", Some("Thread")),
            (python, "subprocess.run(['ls'])", Some("subprocess.run")),
            (python, "import threading # os.fork()\n'''a\nThread()'''\nprint('multiprocessing')", None),
        ] {
            assert_eq!(starting_call(language, code).unwrap().as_deref(), expected, "{code}");
        }
    }
}
