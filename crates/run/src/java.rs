//! The names that Java insists on: a file is called after its public class, and a program after its main one.

use std::sync::LazyLock;

use regex_lite::Regex;

#[derive(Debug, Default, PartialEq)]
pub struct Names {
    pub public_class: Option<String>,
    /// The name includes the package.
    pub main_class: Option<String>,
}

pub fn names(source: &str) -> Names {
    static TOKEN: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$.\x{80}-\x{10ffff}]+|\S"#).ok()
    });
    let tokens = TOKEN.iter().flat_map(|token| token.find_iter(source)).map(|token| token.as_str());
    let tokens: Vec<&str> =
        tokens.filter(|token| !token.starts_with("//") && !token.starts_with("/*")).collect();
    let (mut names, mut package) = (Names::default(), String::new());
    // For each open brace, the class that it begins.
    let (mut scopes, mut declared, mut is_public) = (Vec::new(), None, false);
    let (mut is_static, mut best_rank) = (false, None);
    for window in tokens.windows(3) {
        match *window {
            ["package", name, ";"] => package = format!("{name}."),
            ["public", ..] => is_public = true,
            ["class" | "interface" | "enum" | "record", name, _]
                if name.starts_with(|c: char| !c.is_ascii_punctuation() || "_$".contains(c)) =>
            {
                declared = Some(name);
                if is_public && scopes.is_empty() {
                    names.public_class = Some(name.into());
                }
            }
            ["{", ..] => {
                scopes.push(declared.take());
                is_static = false;
            }
            ["}", ..] => (_, is_public) = (scopes.pop(), false),
            [";", ..] => (declared, is_static) = (None, false),
            ["static", ..] => is_static = true,
            ["void", "main", "("] => {
                let class = scopes.iter().flatten().copied().collect::<Vec<_>>().join("$");
                // A static `main` comes before an instance's, and the public class or `Main` before any other.
                let rank = (is_static, names.public_class.as_ref() == Some(&class), class == "Main");
                if Some(rank) > best_rank {
                    (names.main_class, best_rank) = (Some(package.clone() + &class), Some(rank));
                }
            }
            _ => {}
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_classes_past_comments_and_strings() {
        for (source, public, main) in [
            (
                "/* public class No {} */ class A { String s = \"}\"; static void main(String[] a) {} }",
                None,
                "A",
            ),
            (
                "package a.b; class H { public int x; } public final class Задача { void main() {} }",
                Some("Задача"),
                "a.b.Задача",
            ),
            (
                "class H { void main(int x) {} } public class P { char c = '{'; void main(String[] a) {} }",
                Some("P"),
                "P",
            ),
            ("class S { void main(int x) {} } class M { public static void main(String[] a) {} }", None, "M"),
            (
                "public class O { static class I { public static void main(String[] a) {} } }",
                Some("O"),
                "O$I",
            ),
        ] {
            assert_eq!(
                names(source),
                Names { public_class: public.map(Into::into), main_class: Some(main.into()) }
            );
        }
    }
}
