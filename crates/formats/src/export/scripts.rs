//! Gives an output validator the `build` and `run` scripts that Kattis and DOMjudge start it by.
//!
//! DOMjudge puts all the files of a validator into one folder. Without scripts, it builds the first source that it
//! finds there.

use anyhow::{Result, bail, ensure};

use super::adapter::WRITTEN;
use super::program::{Language, Program, extension};

const BUILD_START: &str = "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n";
const RUN_START: &str = "#!/bin/sh\nhere=$(dirname \"$0\")\n";
/// DOMjudge builds a source with one of these extensions by itself, and compiles C++ by this standard.
const DOMJUDGE_SOURCES: [&str; 7] = ["c", "cpp", "cc", "cxx", "c++", "java", "py"];
const DOMJUDGE_STANDARD: &str = "20";

/// Both judges run one program, so a script gives the checker what the interactor wrote. Both are in C or C++.
pub fn pair(interactor: Program, checker: Program) -> Result<Program> {
    let (mut files, mut build) = (Vec::new(), BUILD_START.to_owned());
    for (name, program) in [("interactor", interactor), ("checker", checker)] {
        let clashes = |(file, bytes): &(String, Vec<u8>)| {
            files.iter().any(|(other, other_bytes): &(String, Vec<u8>)| other == file && other_bytes != bytes)
        };
        match program.clone().inlined().flat(name) {
            Ok(flat) if !flat.files.iter().any(clashes) => {
                build += &format!("{}\n", flat.compiler("-O2", &format!("run-{name}"))?);
                files.extend(flat.files);
            }
            _ => {
                build += &format!("(cd {name} && {})\n", program.compiler("-O2", &format!("../run-{name}"))?);
                files
                    .extend(program.files.into_iter().map(|(file, bytes)| (format!("{name}/{file}"), bytes)));
            }
        }
    }
    let run = format!(
        "{RUN_START}\"$here/run-interactor\" \"$@\"\ncode=$?\n[ $code = 42 ] || exit $code\n\
         exec \"$here/run-checker\" \"$@\" <\"$3/{WRITTEN}\" >/dev/null\n"
    );
    files.extend([("build".into(), build.into()), ("run".into(), run.into())]);
    Ok(Program {
        title: "the interactor with its checker".into(),
        files,
        is_folder: true,
        ..Program::default()
    })
}

fn has_file(program: &Program, name: &str) -> bool {
    program.files.iter().any(|(file, _)| file == name)
}

fn has_scripts(program: &Program) -> bool {
    has_file(program, "build") || has_file(program, "run")
}

fn is_flat(program: &Program) -> bool {
    program.files.iter().all(|(name, _)| !name.contains('/'))
}

/// Says whether DOMjudge can build it as it is.
pub fn builds_in_domjudge(program: &Program) -> bool {
    let sources = program.files.iter().filter(|(name, _)| DOMJUDGE_SOURCES.contains(&extension(name)));
    let is_python_2 = program.language() == Some(Language::Python("python2"));
    is_flat(program) && (has_scripts(program) || (sources.count() == 1 && !is_python_2))
}

/// It gets scripts only if it needs them, since olymp cannot adapt a program with scripts to another format.
pub fn for_domjudge(program: Program) -> Result<Program> {
    let program = flattened(program)?;
    let has_usual_standard = program.standard.as_deref().is_none_or(|year| year == DOMJUDGE_STANDARD);
    if builds_in_domjudge(&program) && has_usual_standard { Ok(program) } else { scripted(program) }
}

fn flattened(program: Program) -> Result<Program> {
    let program = if is_flat(&program) { program.trimmed() } else { program.inlined() };
    ensure!(
        is_flat(&program),
        "{} has files in other folders, and DOMjudge puts a validator's files side by side; move them beside it",
        program.title
    );
    Ok(program)
}

fn scripted(mut program: Program) -> Result<Program> {
    let (name, script) = match program.language() {
        _ if has_scripts(&program) => return Ok(program),
        Some(Language::C | Language::Cpp) => {
            ("build", format!("{BUILD_START}{}\n", program.compiler("-O2", "run")?))
        }
        Some(Language::Python(interpreter)) => {
            let entry = shlex::try_quote(program.entry())?;
            ("run", format!("{RUN_START}exec {interpreter} \"$here\"/{entry} \"$@\"\n"))
        }
        None => bail!(
            "DOMjudge cannot build {} by itself; make it a folder with the scripts `build` and `run`, or write it \
             in C++ or Python",
            program.title
        ),
    };
    program.files.push((name.into(), script.into()));
    Ok(Program { is_folder: true, ..program })
}

/// The interactor always gets these flags, which DOMjudge would not pass to it.
pub fn with_flags(program: Program, flags: &[String]) -> Result<Program> {
    let flags = shlex::try_join(flags.iter().map(String::as_str))?;
    wrapped(program, &format!("exec \"$here/inner-run\" \"$1\" \"$2\" \"$3\" {flags}\n"))
}

/// The first line of the answer file has the interactor's flags, and the rest is its answer.
pub fn taking_flags_from_answer(program: Program) -> Result<Program> {
    let commands = "read -r flags <\"$2\"\ntail -n +2 \"$2\" >\"$3/answer\" || exit 3\n\
                    exec \"$here/inner-run\" \"$1\" \"$3/answer\" \"$3\" $flags\n";
    wrapped(program, commands)
}

/// The program's own `run` becomes `inner-run`, and the new one has these commands. DOMjudge builds as a user who
/// does not own the files, so only a copy can be made executable.
fn wrapped(program: Program, commands: &str) -> Result<Program> {
    let mut program = scripted(flattened(program)?)?;
    ensure!(
        !has_file(&program, "outer-run.txt"),
        "{} was written for DOMjudge by an earlier export; export the problem that it came from",
        program.title
    );
    let mut build = BUILD_START.to_owned();
    if let Some((name, _)) = program.files.iter_mut().find(|(name, _)| name == "build") {
        *name = "inner-build.txt".into();
        build += "cp inner-build.txt inner-build\nchmod +x inner-build\n./inner-build\n";
    }
    build += "cp run inner-run\nrm -f run\ncp outer-run.txt run\nchmod +x inner-run run\n";
    program.files.push(("outer-run.txt".into(), format!("{RUN_START}{commands}").into()));
    program.files.push(("build".into(), build.into()));
    Ok(program)
}
