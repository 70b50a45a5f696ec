//! Finds a hint in what a compiler said, together with the lines of source that it names.

use std::path::Path;

use olymp_base::files::{self, name_of};
use regex_lite::Regex;

use crate::hint::Hint;

const VISUAL_STUDIO_HEADER: &str = r"(?i)\b(?:stdafx|pch|targetver)\.h\b.*(?:No such file|not found)";
/// The group is the name of a function that the compiler or the linker does not know.
const UNKNOWN_FUNCTION: &str = r"(?:error: (?:there are no arguments to |use of undeclared identifier |implicit declaration of function )?|undefined reference to )[‘'`](\w+)[’']";
const VISUAL_STUDIO_FUNCTION: &str = r"^_?(?:v?[fs]?n?w?(?:scanf|printf)|f(?:re)?open|gets|(?:str|wcs)n?(?:cpy|cat|tok|len|lwr|upr)|mem(?:cpy|move)|[il]toa|qsort|fread)_s$";

/// Free Pascal does not know these names, and PascalABC.NET does.
const PASCAL_ABC_NAME: &str = r#"(?i)Identifier not found "(?:Read(?:ln)?(?:Integer|Int64|Real|String|Char|BigInteger|Lexem)\d?|Read(?:Arr|Seq|Matr)\w+|Print|Println|BigInteger|Arr(?:Fill|Gen|Random\w*)|Matr(?:Fill|Gen|Random\w*)|HashSet|SortedSet|Dictionary)"|Can't find unit (?:\w*ABC\w*|GraphWPF|School) "#;
/// `var x := 1`, `for var`, `foreach`, `loop`, `##`, a lambda, a variable after `begin`, and methods of sequences.
const PASCAL_ABC_LINE: &str = r"(?i)\bvar\s*(?:\(|\w+(?:\s*,\s*\w+)*\s*(?::[^;=]+)?:=)|\b(?:for|begin)\s+var\b|\bforeach\s|\bloop\s.*\bdo\b|^\s*##|\w\s*->.*\)|\.(?:Print|Println|ToIntegers|ToWords)\b|:=\s*new\s+\w+\s*[\[<]";
const PASCAL_TEXT: &str = r"(?s)'[^'\n]*'|\{.*?\}|\(\*.*?\*\)|//[^\n]*";

/// Since .NET 6, a project has these namespaces without a `using` line.
const IMPLICIT_USING: &str = r"error CS0103: The name `(?:Console|Math|Convert|Array)'|missing `System(?:\.(?:Linq|IO|Collections\.Generic))?' using";
/// `string?`, and classes and methods that Mono's library lacks.
const NEWER_CSHARP_NAME: &str = r"error CS0453: The type `string|error CS0246: .*`PriorityQueue'|error CS(?:1061|0117): .*definition for `(?:Order|OrderDescending|MaxBy|MinBy|DistinctBy|Chunk|TrimEntries)'";
/// `namespace A;`, `global using`, `record`, `x!`, `a[^1]`, `a[1..]`, `new()`, `x switch`, `is not`, `??=`, `using var`.
const NEWER_CSHARP_LINE: &str = r"^\s*namespace\s+[\w.]+\s*;|\bglobal\s+using\b|\brecord\s+\w+\s*[({]|[\w)\]]!\s*[.;,)]|\[\s*\^|\[[^\]]*\.\.|\bnew\s*\(\s*\)|[\w)]\s+switch\s*(?:\{|$)|\bis\s+not\b|\?\?=|\busing\s+var\b";
const CSHARP_FUNCTION: &str = r"(?:^|[{};])\s*(?:static\s+)?(?:void|int|long|bool|string|double|char)(?:\[\])?\s+\w+\s*\([^()]*\)\s*(?:\{|=>|$)";
const CSHARP_TEXT: &str = r#"(?s)"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|/\*.*?\*/|//[^\n]*"#;

/// `solution` is the source or the folder that did not compile, and `family` is its language.
pub(crate) fn hint(family: &str, complaint: &str, solution: &Path) -> Option<Hint> {
    match family {
        "c" | "cpp" => about_visual_studio(complaint),
        "pascal" => is_pascal_abc(complaint, solution).then_some(Hint::PascalAbc),
        "csharp" => is_newer_csharp(complaint, solution).then_some(Hint::NewerCsharp),
        _ => None,
    }
}

fn about_visual_studio(complaint: &str) -> Option<Hint> {
    if matches(VISUAL_STUDIO_HEADER, complaint) {
        return Some(Hint::VisualStudioHeader);
    }
    let unknown = Regex::new(UNKNOWN_FUNCTION).ok()?;
    let is_of_family =
        unknown.captures_iter(complaint).any(|found| matches(VISUAL_STUDIO_FUNCTION, &found[1]));
    is_of_family.then_some(Hint::VisualStudioFunction)
}

fn is_pascal_abc(complaint: &str, solution: &Path) -> bool {
    if matches(PASCAL_ABC_NAME, complaint) {
        return true;
    }
    let Some(error) = first_error(complaint, solution, PASCAL_TEXT) else { return false };
    // Free Pascal expects a statement here, and finds a declaration.
    let declares_in_block = error.message.contains("Illegal expression")
        && matches(r"(?i)^\s*var\s", error.line())
        && (error.line().starts_with([' ', '\t']) || matches(r"(?i)\bbegin\s*$", &error.code_before()));
    declares_in_block || matches(PASCAL_ABC_LINE, error.line())
}

fn is_newer_csharp(complaint: &str, solution: &Path) -> bool {
    if matches(NEWER_CSHARP_NAME, complaint) {
        return true;
    }
    let Some(error) = first_error(complaint, solution, CSHARP_TEXT) else { return false };
    let code = &error.code;
    if !error.message.contains("Unexpected symbol") {
        return matches(IMPLICIT_USING, complaint) && !matches(r"\busing\s+System\s*;", code);
    }
    let has_top_level_code = has_balanced_braces(&error.code_before())
        && code.contains("Console.")
        && !matches(r"(?i)\bmain\s*\(", code);
    // After a brace that was left out, a method also looks like a function inside a function.
    let has_local_function = error.message.contains("Unexpected symbol `('")
        && matches(CSHARP_FUNCTION, error.line())
        && has_balanced_braces(code);
    has_top_level_code || has_local_function || matches(NEWER_CSHARP_LINE, error.line())
}

fn has_balanced_braces(code: &str) -> bool {
    code.matches('{').count() == code.matches('}').count()
}

/// The first error of a compiler. Those after it are often only its results.
struct FirstError<'a> {
    message: &'a str,
    /// The file that it names, without comments and strings.
    code: String,
    line_index: usize,
}

impl FirstError<'_> {
    fn line(&self) -> &str {
        self.code.lines().nth(self.line_index).unwrap_or_default()
    }

    fn code_before(&self) -> String {
        self.code.lines().take(self.line_index).collect::<Vec<_>>().join("\n")
    }
}

/// Free Pascal and Mono both write `FILE(LINE,COLUMN)`. The pattern `not_code` matches comments and strings.
fn first_error<'a>(complaint: &'a str, solution: &Path, not_code: &str) -> Option<FirstError<'a>> {
    let found =
        Regex::new(r"(?m)^(.+?)\((\d+),\d+\):? (?:error|Error|Fatal)(.*)").ok()?.captures(complaint)?;
    let named = Path::new(&found[1]);
    let file = match solution.is_dir() {
        true => solution.join(named),
        false if name_of(named) == name_of(solution) => solution.into(),
        false => solution.with_file_name(named),
    };
    let text = files::read_text(&file).ok()??;
    let only_line_ends = |text: &regex_lite::Captures| "\n".repeat(text[0].matches('\n').count());
    Some(FirstError {
        message: found.get(3)?.as_str(),
        code: Regex::new(not_code).ok()?.replace_all(&text, only_line_ends).into(),
        line_index: found[2].parse::<usize>().ok()?.checked_sub(1)?,
    })
}

fn matches(pattern: &str, text: &str) -> bool {
    Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(text))
}
