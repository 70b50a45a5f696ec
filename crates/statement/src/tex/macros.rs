//! The commands that a statement defines for itself, such as `\newcommand{\maxn}{10^5}`.

use std::collections::HashMap;

use regex_lite::Captures;

use super::scanner::Scanner;

/// All expansions together may be this long, which stops a macro that calls itself.
const MAX_EXPANDED_BYTES: usize = 200_000;

struct Macro {
    arguments: usize,
    /// The first argument is optional if it has a default.
    default: Option<String>,
    body: String,
}

#[derive(Default)]
pub struct Macros {
    known: HashMap<String, Macro>,
    expanded_bytes: usize,
}

impl Macros {
    /// Reads a definition if `command` starts one, and says whether it did.
    pub fn define(&mut self, command: &str, scanner: &mut Scanner) -> bool {
        if !["newcommand", "renewcommand", "providecommand", "DeclareMathOperator", "def"].contains(&command)
        {
            return false;
        }
        scanner.skip("*");
        let name = scanner.argument().trim().trim_start_matches('\\').to_owned();
        let arguments = if command == "def" {
            scanner.take_while(|next| next != '{').matches('#').count()
        } else {
            scanner.option().and_then(|count| count.trim().parse().ok()).unwrap_or(0)
        };
        let (default, mut body) = (scanner.option(), scanner.argument());
        if command == "DeclareMathOperator" {
            body = format!("\\operatorname{{{body}}}");
        }
        if command != "providecommand" || !self.known.contains_key(&name) {
            self.known.insert(name, Macro { arguments: arguments.min(9), default, body });
        }
        true
    }

    /// Reads the arguments if `name` is a macro, and puts its expansion in their place. Says whether it did.
    pub fn expand(&mut self, name: &str, scanner: &mut Scanner) -> bool {
        let Some(Macro { arguments: count, default, body }) = self.known.get(name) else { return false };
        if self.expanded_bytes > MAX_EXPANDED_BYTES {
            return false;
        }
        let mut arguments =
            Vec::from_iter(default.as_ref().map(|own| scanner.option().unwrap_or(own.clone())));
        while arguments.len() < *count {
            arguments.push(scanner.argument());
        }
        let longest = arguments.iter().map(String::len).max().unwrap_or(0);
        self.expanded_bytes += 1 + body.len() + longest * body.matches('#').count();
        if self.expanded_bytes > MAX_EXPANDED_BYTES {
            return false;
        }
        let argument = |found: &Captures| {
            let place = usize::from(found[0].as_bytes()[1] - b'1');
            arguments.get(place).cloned().unwrap_or_default()
        };
        let expansion = regex!("#[1-9]").replace_all(body, argument);
        // A command at the end of the expansion must not grow into the letters that follow.
        if regex!(r"\\[a-zA-Z]+$").is_match(&expansion) && scanner.peek().is_some_and(char::is_alphabetic) {
            scanner.put_back(" ");
        }
        scanner.put_back(&expansion);
        true
    }

    /// A formula or a path with every macro expanded.
    pub fn expanded(&mut self, text: &str) -> String {
        let (mut scanner, mut result) = (Scanner::new(text), String::new());
        while let Some(next) = scanner.take() {
            if next != '\\' {
                result.push(next);
                continue;
            }
            let name = scanner.command_name();
            if !self.expand(&name, &mut scanner) {
                result += &format!("\\{name}");
            } else if regex!(r"\\[a-zA-Z]+$").is_match(&result) {
                result.push(' ');
            }
        }
        result
    }
}
