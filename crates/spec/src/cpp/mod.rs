//! Writes a spec as a C++ validator for judges that cannot run olymp. Each spec becomes one function, and
//! the file holds only the helpers that those call.

mod expressions;
mod statements;
mod writer;

use writer::Writer;
pub use writer::literal;

use crate::tree::Spec;

/// These are paragraphs that each start with `// name:`, and use only those above them.
const HELPERS: &str = include_str!("helpers.cpp");
const MAIN: &str = include_str!("main.cpp");
/// Each header comes with a word that shows that it is needed.
const HEADERS: [(&str, &str); 10] = [
    ("algorithm", "Number"),
    ("climits", "LLONG_MAX"),
    ("cstddef", "ptrdiff_t"),
    ("cstdio", "getchar"),
    ("cstdlib", "exit"),
    ("functional", "function"),
    ("map", "map"),
    ("string", "string"),
    ("tuple", "tuple"),
    ("vector", "vector"),
];

/// Returns one C++11 file that validates standard input against `spec`, or against `subtasks[N - 1]` when it is run
/// with `--subtask N`. It exits with one of the two codes, and says why on standard error if it refuses.
///
/// It uses `__int128`, which 64-bit GCC and Clang have, only for primes and for arithmetic that may not fit
/// in 64 bits.
pub fn cpp_validator(spec: &Spec, subtasks: &[Spec], legal_code: i32, illegal_code: i32) -> String {
    let mut names = vec!["read_test".to_string()];
    names.extend((1..=subtasks.len()).map(|number| format!("read_subtask_{number}")));
    let (mut code, mut has_wide_constant) = (String::new(), false);
    for (name, spec) in names.iter().zip([spec].into_iter().chain(subtasks)) {
        let mut writer = Writer::new(spec);
        writer.function(name);
        code += &writer.code;
        code += "\n";
        has_wide_constant |= writer.has_wide_constant.get();
    }
    code += &MAIN.replace("@READERS@", &names.join(", ")).replace("@SUBTASKS@", &subtasks.len().to_string());
    let code = with_helpers(code);
    let headers = HEADERS.iter().filter(|(_, word)| mentions(&code, word));
    let includes: String = headers.map(|(header, _)| format!("#include <{header}>\n")).collect();
    let is_wide = has_wide_constant || mentions(&code, "unless_huge");
    let number = if is_wide { "__extension__ typedef __int128" } else { "typedef long long" };
    format!(
        "// An input validator, strict about limits and layout. olymp wrote it from input.spec.\n\
         // Usage: validate [--subtask N] < INPUT\n\
         {includes}using namespace std;\n\n\
         const int LEGAL = {legal_code}, ILLEGAL = {illegal_code};\n\
         {number} Number;\n\n\
         {code}"
    )
}

fn with_helpers(mut code: String) -> String {
    // A checkout may have given the file CRLF line ends.
    for helper in HELPERS.replace('\r', "").trim_end().rsplit("\n\n") {
        let name = helper.trim_start_matches("// ").split(':').next().unwrap_or_default();
        if mentions(&code, name) {
            code = format!("{helper}\n\n{code}");
        }
    }
    code
}

fn mentions(code: &str, name: &str) -> bool {
    let lines = code.lines().filter(|line| !line.starts_with("//"));
    lines
        .flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
        .any(|word| word == name)
}
