//! Makes one of the jury's programs speak another protocol. The result is one C or C++ source, which every judge
//! takes: `adapter.c` with its tables filled in, and then the program itself. One in Python is held in a table.

use anyhow::{Result, bail, ensure};
use olymp_problem::{InputRules, Protocol};

use super::program::{Language, Program, is_header};

const TEMPLATE: &str = include_str!("adapter.c");
const MAX_HELD_MIB: usize = 4;
/// In the feedback folder, what an interactor wrote for the checker.
pub const WRITTEN: &str = "interactor_output";

/// How a program is called and where it puts its verdict, in the terms of `adapter.c`.
#[derive(Clone, Copy, PartialEq)]
pub struct Calling {
    arguments: &'static str,
    on_stdin: Option<char>,
    style: &'static str,
    /// The exit codes.
    right: [i32; 2],
    wrong: i32,
}

impl Calling {
    /// CMS's counterpart of an interactor.
    pub const MANAGER: Calling = Calling::new("rs", Some('i'), "cms", 0, 0);
    /// As task-maker calls one.
    pub const VALIDATOR_OF_FILE: Calling = Calling::new("i", None, "code", 0, 1);

    const fn new(
        arguments: &'static str,
        on_stdin: Option<char>,
        style: &'static str,
        right: i32,
        wrong: i32,
    ) -> Calling {
        Calling { arguments, on_stdin, style, right: [right; 2], wrong }
    }

    pub fn checker(protocol: Protocol) -> Calling {
        match protocol {
            Protocol::Testlib => Calling::new("ioa", None, "testlib", 0, 1),
            Protocol::Ejudge => Calling::new("ioa", None, "testlib", 0, 5),
            Protocol::Kattis => Calling::new("iaf", Some('o'), "kattis", 42, 43),
            Protocol::Cms => Calling::new("iao", None, "cms", 0, 0),
            Protocol::Sinol => Calling::new("ioa", None, "sinol", 0, 0),
            Protocol::Tcframe => Calling::new("iao", None, "tcframe", 0, 0),
        }
    }

    pub fn interactor(protocol: Protocol) -> Calling {
        let arguments = if protocol == Protocol::Kattis { "iaf" } else { "iwa" };
        Calling { arguments, on_stdin: None, ..Calling::checker(protocol) }
    }

    pub fn validator(legal_codes: &[i32]) -> Calling {
        let right = [legal_codes[0], legal_codes[legal_codes.len() - 1]];
        Calling { right, ..Calling::new("", Some('i'), "code", 0, if right[0] == 42 { 43 } else { 3 }) }
    }

    /// As a legacy Kattis package with `validation: custom score` wants it.
    pub fn with_scores(self) -> Calling {
        Calling { style: "kattis_score", ..self }
    }

    /// The exit codes of a validator that is called so.
    pub fn codes(self) -> (i32, i32) {
        (self.right[0], self.wrong)
    }

    fn in_c(self) -> String {
        let Calling { arguments, style, right: [right, also_right], wrong, .. } = self;
        let on_stdin = self.on_stdin.map_or("0".into(), |letter| format!("'{letter}'"));
        format!("{{\"{arguments}\", {on_stdin}, olymp_{style}, {right}, {also_right}, {wrong}}}")
    }
}

/// What the judge's further arguments, the `key`, mean.
#[derive(Clone, Default, PartialEq)]
pub struct Row {
    pub key: Vec<String>,
    /// The program's own further arguments.
    pub arguments: Vec<String>,
    /// If not, anything short of all the points is a wrong answer.
    pub takes_partial: bool,
    /// What the judge calls all the points.
    pub worth: f64,
}

pub struct Adapter {
    /// The program's way, and the judge's.
    pub inner: Calling,
    pub outer: Calling,
    /// It is an interactor.
    pub talks: bool,
    /// The number by which the program means all the points, if it gives any.
    pub whole: Option<f64>,
    /// The first is for any key that no other has.
    pub rows: Vec<Row>,
}

impl Adapter {
    pub fn apply(&self, program: Program) -> Result<Program> {
        let Some(language) = program.language() else {
            bail!(
                "{} must be adapted to this format's protocol, which olymp does only for C, C++ and Python",
                program.title
            )
        };
        let Program { title, files, standard, is_folder, .. } = program.trimmed();
        let (interpreter, is_compiled) = match language {
            Language::Python(interpreter) => (format!("\"{interpreter}\""), false),
            Language::C | Language::Cpp => ("NULL".into(), true),
        };
        let is_built = |(name, _): &(String, _)| is_compiled && (is_header(name) || Language::is_unit(name));
        let (mut built, held): (Vec<_>, Vec<_>) = files.into_iter().partition(is_built);
        ensure!(
            held.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() <= MAX_HELD_MIB << 20,
            "{title} must be adapted to this format's protocol, and has over {MAX_HELD_MIB} MiB of files"
        );
        if !is_compiled {
            built.push(("adapter.cpp".into(), b"int main() { return 3; }\n".into()));
        }
        let own = built[0].1.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&built[0].1);
        // An exported program may be adapted again. The later adapter has names of its own, and runs first.
        let depth = String::from_utf8_lossy(own).matches("_adapt(int argc").count();
        let prefix = format!("olymp{}_", if depth == 0 { String::new() } else { depth.to_string() });
        let most = self.rows.iter().map(|row| row.arguments.len()).max().unwrap_or(0);
        let code = (TEMPLATE.replace('\r', "").replace("olymp_", &prefix))
            .replace("@ARGUMENTS@", &(most + 1).to_string())
            .replace("@PRIORITY@", &200usize.saturating_sub(depth).to_string())
            .replace("@INPUT_FILE@", InputRules::INPUT_FILE)
            .replace("@WRITTEN@", WRITTEN)
            .replace("@DATA@", &self.tables(&prefix, &interpreter, &held));
        built[0].1 = [code.as_bytes(), b"#line 1\n", own].concat();
        Ok(Program { title, files: built, standard, is_folder, stated_language: None })
    }

    fn tables(&self, prefix: &str, interpreter: &str, held: &[(String, Vec<u8>)]) -> String {
        let [inner, outer] = [self.inner, self.outer].map(|way| way.in_c().replace("olymp_", prefix));
        let (talks, whole) = (u8::from(self.talks), self.whole.unwrap_or(0.0));
        let row = |Row { key, arguments, takes_partial, worth }: &Row| {
            let arguments: String = arguments.iter().map(|word| literal(word.as_bytes()) + ", ").collect();
            let (key, takes_partial) = (literal(key.join(" ").as_bytes()), u8::from(*takes_partial));
            format!("    {{{key}, {takes_partial}, {worth:?}, {{{arguments}NULL}}}},\n")
        };
        let file = |(name, bytes): &(String, Vec<u8>)| {
            let lines = bytes.split_inclusive(|&byte| byte == b'\n');
            let lines: String = lines.map(|line| format!("\n        {}", literal(line))).collect();
            format!("    {{{}, {}, \"\"{lines}}},\n", literal(name.as_bytes()), bytes.len())
        };
        let (rows, files): (String, String) =
            (self.rows.iter().map(row).collect(), held.iter().map(file).collect());
        format!(
            "static const struct {prefix}protocol {prefix}inner = {inner};\n\
             static struct {prefix}protocol {prefix}outer = {outer};\n\
             static const int {prefix}talks = {talks};\n\
             static const double {prefix}whole = {whole:?};\n\
             static const char* const {prefix}interpreter = {interpreter};\n\
             static const struct {prefix}row {prefix}rows[] = {{\n{rows}    {{NULL, 0, 0, {{NULL}}}}}};\n\
             static const struct {prefix}file {prefix}files[] = {{\n{files}    {{NULL, 0, NULL}}}};"
        )
    }
}

/// A program's text without the fixed part of an adapter, whose words say nothing about the program.
pub fn without_adapter(code: &str) -> String {
    let fixed: Vec<&str> = TEMPLATE.lines().collect();
    if !code.contains("_adapt(int argc") {
        return code.into();
    }
    code.lines().filter(|line| !fixed.contains(line)).collect::<Vec<_>>().join("\n")
}

/// A string in C.
fn literal(bytes: &[u8]) -> String {
    let escaped = |&byte: &u8| match byte {
        b'\n' => "\\n".into(),
        // Two question marks may start a trigraph.
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", bytes.iter().map(escaped).collect::<String>())
}
