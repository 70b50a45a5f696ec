//! Cuts LaTeX into commands and their arguments.

use regex_lite::Captures;

/// The text that is still to be read. It is kept backwards, so that a macro's expansion can be put in front of it.
pub struct Scanner(Vec<char>);

impl Scanner {
    pub fn new(text: &str) -> Scanner {
        Scanner(text.chars().rev().collect())
    }

    pub fn put_back(&mut self, text: &str) {
        self.0.extend(text.chars().rev());
    }

    pub fn peek(&self) -> Option<char> {
        self.0.last().copied()
    }

    pub fn take(&mut self) -> Option<char> {
        self.0.pop()
    }

    pub fn rest(&mut self) -> String {
        self.0.drain(..).rev().collect()
    }

    pub fn starts_with(&self, text: &str) -> bool {
        let mut ahead = self.0.iter().rev();
        text.chars().all(|wanted| ahead.next() == Some(&wanted))
    }

    /// Skips this text if it comes next.
    pub fn skip(&mut self, text: &str) -> bool {
        let is_next = self.starts_with(text);
        if is_next {
            self.0.truncate(self.0.len() - text.chars().count());
        }
        is_next
    }

    pub fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.0.pop_if(|next| is_taken(*next))).collect()
    }

    /// Skips spaces and a line's end, but not an empty line.
    pub fn skip_spaces(&mut self) {
        let spaces = self.take_while(|next| next.is_ascii_whitespace());
        if spaces.matches('\n').count() > 1 {
            self.put_back("\n\n");
        }
    }

    /// The name that follows a backslash: some letters, or one other character.
    pub fn command_name(&mut self) -> String {
        let name = self.take_while(|next| next.is_ascii_alphabetic());
        if name.is_empty() { self.take().map(String::from).unwrap_or_default() } else { name }
    }

    /// What is in the next braces, or else the next command or character.
    pub fn argument(&mut self) -> String {
        self.skip_spaces();
        match self.take() {
            Some('{') => self.until("}"),
            Some('\\') => format!("\\{}", self.command_name()),
            other => other.map(String::from).unwrap_or_default(),
        }
    }

    pub fn skip_arguments(&mut self, count: usize) {
        for _ in 0..count {
            self.option();
            self.argument();
        }
    }

    /// What is in square brackets, if those come next.
    pub fn option(&mut self) -> Option<String> {
        let spaces = self.take_while(|next| next == ' ');
        if self.skip("[") {
            return Some(self.until("]"));
        }
        self.put_back(&spaces);
        None
    }

    /// The text before `end`, which is skipped. An `end` inside braces or an environment does not count.
    pub fn until(&mut self, end: &str) -> String {
        let (mut text, mut braces, mut environments) = (String::new(), 0_usize, 0_usize);
        // A stray `\begin` in an argument, as in a macro's definition, must not hide the argument's end.
        let counts_environments = !["}", "]"].contains(&end);
        loop {
            if braces == 0 && environments == 0 && self.is_at(end) {
                self.skip(end);
                return text;
            }
            let Some(next) = self.take() else { return text };
            text.push(next);
            match next {
                '{' => braces += 1,
                '}' => braces = braces.saturating_sub(1),
                '\\' => {
                    let name = self.command_name();
                    text += &name;
                    match name.as_str() {
                        "begin" if counts_environments => environments += 1,
                        "end" => environments = environments.saturating_sub(1),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }

    /// `\item` does not match the start of `\itemsep`.
    fn is_at(&self, end: &str) -> bool {
        let after = self.0.iter().rev().nth(end.len());
        self.starts_with(end)
            && !(end.ends_with(|last: char| last.is_ascii_alphabetic())
                && after.is_some_and(char::is_ascii_alphabetic))
    }

    /// The same as `until`, for text in which braces and backslashes mean nothing.
    pub fn verbatim_until(&mut self, end: &str) -> String {
        let mut text = String::new();
        while !self.skip(end)
            && let Some(next) = self.take()
        {
            text.push(next);
        }
        text
    }
}

/// Cuts a text at each separator that is outside braces and environments.
pub fn split(text: &str, separator: &str) -> Vec<String> {
    let mut scanner = Scanner::new(text);
    let mut parts = vec![scanner.until(separator)];
    while scanner.peek().is_some() {
        parts.push(scanner.until(separator));
    }
    parts
}

/// Also escapes what is special in `\verb`, so that its braces and dollars need not match.
pub fn without_comments(latex: &str) -> String {
    let (mut scanner, mut result) = (Scanner::new(latex), String::new());
    while let Some(next) = scanner.take() {
        if next == '%' {
            scanner.verbatim_until("\n");
            scanner.take_while(|next| next == ' ' || next == '\t');
            // An empty line after a comment still ends the paragraph.
            if scanner.peek() == Some('\n') {
                result.push('\n');
            }
            continue;
        }
        if next != '\\' {
            result.push(next);
            continue;
        }
        let name = scanner.command_name();
        match name.as_str() {
            "verb" | "lstinline" => {
                scanner.skip("*");
                let end = scanner.take().map_or('}', |start| if start == '{' { '}' } else { start });
                result += &format!("\\verb{{{}}}", protected(&scanner.verbatim_until(&end.to_string())));
            }
            "url" | "href" if scanner.skip("{") => {
                result += &format!("\\{name}{{{}}}", scanner.verbatim_until("}"))
            }
            "begin" if names_verbatim_environment(&scanner) => {
                let environment = scanner.argument();
                if environment != "verbatim" {
                    scanner.option();
                }
                if environment == "minted" {
                    scanner.argument();
                }
                let text = scanner.verbatim_until(&format!("\\end{{{environment}}}"));
                result += &format!("\\verbatim{{{}}}", protected(&text));
            }
            _ => result += &format!("\\{name}"),
        }
    }
    result
}

fn names_verbatim_environment(scanner: &Scanner) -> bool {
    ["{verbatim}", "{Verbatim}", "{lstlisting}", "{minted}"].iter().any(|name| scanner.starts_with(name))
}

/// Escapes a text so that `example_text` gives it back.
pub fn protected(text: &str) -> String {
    let escape = |found: &Captures| match &found[0] {
        "\\" => r"\textbackslash{}".into(),
        "~" => r"\textasciitilde{}".into(),
        "^" => r"\textasciicircum{}".into(),
        special => format!("\\{special}"),
    };
    regex!(r"[\\{}$%&#_~^]").replace_all(text, escape).into()
}

/// The text that an argument of `\exmp` prints.
pub fn example_text(argument: &str) -> String {
    let unescape = |found: &Captures| match found.get(1).map(|name| name.as_str()) {
        Some("backslash") => "\\".into(),
        Some("asciitilde") => "~".into(),
        Some(_) => "^".into(),
        None if &found[0] == "~" => " ".into(),
        None => found[0][1..].to_owned(),
    };
    let special = regex!(r"\\text(backslash|asciitilde|asciicircum)(?:\{\})?|\\[{}$%&#_ ]|~");
    special.replace_all(argument, unescape).into()
}
