//! Makes one of the jury's programs follow another protocol. The result is one C or C++ source, which every judge
//! takes. It has `adapter.c` with its tables filled in, the part that starts the program, and then the program itself.
//! A program in Python is stored in one of the tables.

use anyhow::{Result, bail, ensure};
use olymp_problem::{Argument, Convention, InputRules, Meaning, MessagePlace, Protocol};
use olymp_spec::literal;

use super::program::{Language, Program, is_header};

const TEMPLATE: &str = include_str!("adapter.c");
const AS_CHILD: &str = include_str!("adapter_child.c");
const AS_MANAGER: &str = include_str!("adapter_manager.c");
const PYTHON_AS_MANAGER: &str = include_str!("adapter_manager.py");
const MAX_HELD_MIB: usize = 4;
/// In the feedback folder, this file has what an interactor wrote for the checker.
pub const WRITTEN: &str = "interactor_output";

/// This says how a program is called and where it puts its verdict, in the terms of `adapter.c`.
#[derive(Clone, PartialEq)]
pub struct Calling {
    /// Each letter stands for a path.
    arguments: String,
    on_stdin: Option<char>,
    /// A validator has none, as its verdict is only its exit code.
    protocol: Option<Protocol>,
    exit_codes: Vec<(i32, Meaning)>,
    writes_scores: bool,
}

impl Calling {
    pub fn checker(protocol: Protocol) -> Calling {
        let Convention { arguments, exit_codes, .. } = protocol.convention();
        Calling {
            arguments: arguments.iter().map(letter).collect(),
            on_stdin: (!arguments.contains(&Argument::Output)).then_some('o'),
            protocol: Some(protocol),
            exit_codes: exit_codes.to_vec(),
            writes_scores: false,
        }
    }

    pub fn interactor(protocol: Protocol) -> Calling {
        let arguments = protocol.convention().interactor_arguments.iter().map(letter).collect();
        Calling { arguments, on_stdin: None, ..Calling::checker(protocol) }
    }

    /// A manager is CMS's counterpart of an interactor.
    pub fn manager() -> Calling {
        Calling { arguments: "rs".into(), on_stdin: Some('i'), ..Calling::checker(Protocol::Cms) }
    }

    pub fn validator(legal_codes: &[i32]) -> Calling {
        let mut exit_codes: Vec<_> = legal_codes.iter().map(|&code| (code, Meaning::Right)).collect();
        exit_codes.push((if legal_codes[0] == 42 { 43 } else { 3 }, Meaning::Wrong));
        Calling {
            arguments: String::new(),
            on_stdin: Some('i'),
            protocol: None,
            exit_codes,
            writes_scores: false,
        }
    }

    /// This is how task-maker calls a validator.
    pub fn validator_of_file() -> Calling {
        let exit_codes = vec![(0, Meaning::Right), (1, Meaning::Wrong)];
        Calling { arguments: "i".into(), on_stdin: None, protocol: None, exit_codes, writes_scores: false }
    }

    /// A legacy Kattis package with `validation: custom score` wants a score for every accepted output.
    pub fn with_scores(self) -> Calling {
        Calling { writes_scores: true, ..self }
    }

    /// Gives the exit codes for a right output or a legal input, and for a wrong one.
    pub fn codes(&self) -> (i32, i32) {
        let right = self.exit_codes[0].0;
        let wrong = self.exit_codes.iter().find(|(_, meaning)| *meaning == Meaning::Wrong);
        (right, wrong.map_or(right, |(code, _)| *code))
    }

    /// Defines the `olymp_protocol` that is called `name`.
    fn in_c(&self, name: &str) -> String {
        let convention = self.protocol.map(Protocol::convention);
        let mut replies = String::new();
        for (code, meaning) in &self.exit_codes {
            replies += &format!("{{{code}, NULL, olymp_{meaning:?}}}, ");
        }
        for (word, meaning) in convention.map_or(&[][..], |convention| convention.words) {
            replies += &format!("{{-1, \"{word}\", olymp_{meaning:?}}}, ");
        }
        // For a validator, every exit code that is not listed means that the input is illegal.
        let other = convention.map_or(Some(Meaning::Wrong), |convention| convention.other_word);
        let other = other.map_or("Fault".into(), |meaning| format!("{meaning:?}"));
        let message = convention.map_or(MessagePlace::StandardError, |convention| convention.message);
        let on_stdin = self.on_stdin.map_or("0".into(), |letter| format!("'{letter}'"));
        let (arguments, (right, wrong)) = (&self.arguments, self.codes());
        let is_validator = u8::from(convention.is_none());
        let has_partly_correct = u8::from(convention.is_some_and(|convention| convention.has_partly_correct));
        let writes_scores = u8::from(self.writes_scores);
        format!(
            "static const struct olymp_reply olymp_{name}_replies[] = {{{replies}{{-1, NULL, olymp_Fault}}}};\n\
             static struct olymp_protocol olymp_{name} = {{\"{arguments}\", {on_stdin}, olymp_{name}_replies, \
             olymp_{other}, olymp_{message:?}, {right}, {wrong}, {is_validator}, {has_partly_correct}, {writes_scores}}};\n"
        )
    }
}

fn letter(argument: &Argument) -> char {
    match argument {
        Argument::Input => 'i',
        Argument::Output => 'o',
        Argument::Answer => 'a',
        Argument::FeedbackFolder => 'f',
        Argument::Written => 'w',
    }
}

/// Writes a text as a string in C, with a line of code for each of its lines.
fn in_lines(text: &[u8]) -> String {
    let mut code = String::from("\"\"");
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        code += &format!("\n        {}", literal(line));
    }
    code
}

/// This says what the judge's further arguments, the `key`, mean.
#[derive(Clone, Default, PartialEq)]
pub struct Row {
    pub key: Vec<String>,
    /// These are the program's own further arguments.
    pub arguments: Vec<String>,
    /// If not, anything short of all the points is a wrong answer.
    pub takes_partial: bool,
    /// This is what the judge calls all the points.
    pub worth: f64,
}

pub struct Adapter {
    /// The program expects the inner way of calling, and the judge uses the outer one.
    pub inner: Calling,
    pub outer: Calling,

    pub is_interactor: bool,
    /// This is the number by which the program means all the points, if there is one.
    pub full_points: Option<f64>,
    /// The first is for any key that no other has.
    pub rows: Vec<Row>,
}

impl Adapter {
    pub fn apply(&self, program: Program) -> Result<Program> {
        let Some(language) = program.language() else {
            bail!(
                "{} must be adapted to this format's protocol, which olymp does only for C, C++ and Python; write it as a source in one of these",
                program.title
            )
        };
        let Program { title, files, standard, is_folder, .. } = program.trimmed();
        let (interpreter, is_compiled) = match language {
            Language::Python(interpreter) => (format!("\"{interpreter}\""), false),
            Language::C | Language::Cpp => ("NULL".into(), true),
        };
        let is_built =
            |(name, _): &(String, _)| is_compiled && (is_header(name) || Language::is_c_or_cpp(name));
        let (mut built, held): (Vec<_>, Vec<_>) = files.into_iter().partition(is_built);
        ensure!(
            held.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() <= MAX_HELD_MIB << 20,
            "{title} must be adapted to this format's protocol, and has over {MAX_HELD_MIB} MiB of files; move its data into the answers"
        );
        if !is_compiled {
            built.push(("adapter.cpp".into(), b"int main() { return 3; }\n".into()));
        }
        let own = built[0].1.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&built[0].1);
        // An exported program may be adapted again. The later adapter has names of its own, and runs first.
        let depth = String::from_utf8_lossy(own).matches("_adapt(int argc").count();
        let prefix = format!("olymp{}_", if depth == 0 { String::new() } else { depth.to_string() });
        let most = self.rows.iter().map(|row| row.arguments.len()).max().unwrap_or(0);
        let starting = if self.outer == Calling::manager() { AS_MANAGER } else { AS_CHILD };
        let code = ([TEMPLATE, starting].concat().replace('\r', "").replace("olymp_", &prefix))
            .replace("@PYTHON@", &in_lines(PYTHON_AS_MANAGER.replace('\r', "").as_bytes()))
            .replace("@ARGUMENTS@", &(most + 1).to_string())
            .replace("@PRIORITY@", &200usize.saturating_sub(depth).to_string())
            .replace("@INPUT_FILE@", InputRules::INPUT_FILE)
            .replace("@WRITTEN@", WRITTEN)
            .replace("@DATA@", &self.tables(&prefix, &interpreter, &held));
        built[0].1 = [code.as_bytes(), b"#line 1\n", own].concat();
        Ok(Program { title, files: built, standard, is_folder, stated_language: None })
    }

    fn tables(&self, prefix: &str, interpreter: &str, held: &[(String, Vec<u8>)]) -> String {
        let kattis = if self.is_interactor {
            Calling::interactor(Protocol::Kattis)
        } else {
            Calling::checker(Protocol::Kattis)
        };
        let protocols = [self.inner.in_c("inner"), self.outer.in_c("outer"), kattis.in_c("kattis")];
        let protocols = protocols.concat().replace("olymp_", prefix);
        let is_for_testlib = u8::from(self.outer.protocol == Some(Protocol::Testlib));
        let (_, ejudge_wrong) = Calling::checker(Protocol::Ejudge).codes();
        let (is_interactor, full_points) = (u8::from(self.is_interactor), self.full_points.unwrap_or(0.0));
        let row = |Row { key, arguments, takes_partial, worth }: &Row| {
            let arguments: String = arguments.iter().map(|word| literal(word) + ", ").collect();
            let (key, takes_partial) = (literal(key.join(" ")), u8::from(*takes_partial));
            format!("    {{{key}, {takes_partial}, {worth:?}, {{{arguments}NULL}}}},\n")
        };
        let file = |(name, bytes): &(String, Vec<u8>)| {
            format!("    {{{}, {}, {}}},\n", literal(name), bytes.len(), in_lines(bytes))
        };
        let (rows, files): (String, String) =
            (self.rows.iter().map(row).collect(), held.iter().map(file).collect());
        format!(
            "{protocols}\
             static const int {prefix}is_for_testlib = {is_for_testlib}, {prefix}ejudge_wrong = {ejudge_wrong};\n\
             static const int {prefix}talks = {is_interactor};\n\
             static const double {prefix}whole = {full_points:?};\n\
             static const char* const {prefix}interpreter = {interpreter};\n\
             static const struct {prefix}row {prefix}rows[] = {{\n{rows}    {{NULL, 0, 0, {{NULL}}}}}};\n\
             static const struct {prefix}file {prefix}files[] = {{\n{files}    {{NULL, 0, NULL}}}};"
        )
    }
}
