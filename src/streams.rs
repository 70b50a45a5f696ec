//! Standard input, output and error, as every command uses them.

pub mod screen;
pub mod typed;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

use olymp_base::text::printable;
pub use olymp_solve::internal::Output;

/// A file, or standard input for `-`.
pub struct Input {
    pub name: String,
    pub reader: Box<dyn Read>,
}

impl Input {
    pub fn open(path: Option<&Path>) -> Result<Input> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                note(&format!(
                    "reading the terminal; end with {}",
                    if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" }
                ));
            }
            return Ok(Input { name: "standard input".into(), reader: Box::new(io::stdin().lock()) });
        };
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Input { name, reader: Box::new(file) })
    }

    /// Gives the name of the input and all of its bytes.
    pub fn read(path: Option<&Path>) -> Result<(String, Vec<u8>)> {
        let (Input { name, mut reader }, mut bytes) = (Input::open(path)?, Vec::new());
        reader.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        Ok((name, bytes))
    }
}

/// Prints a result as it is.
pub fn print(result: impl AsRef<[u8]>) -> Result<()> {
    let mut output = Output::new();
    output.write_all(result.as_ref()).and_then(|()| output.flush()).context("cannot write to standard output")
}

/// Prints a result with its styles, which only a terminal gets.
pub fn print_styled(result: &str) -> Result<()> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => print(anstream::adapter::strip_str(result).to_string()),
        _ => print(result),
    }
}

/// Writes to standard error, with styles if that is a terminal.
pub fn tell_styled(text: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn warn(message: &str) {
    tell("warning", AnsiColor::Yellow, message);
}

pub fn error(message: &str) {
    tell("error", AnsiColor::Red, message);
}

pub fn note(message: &str) {
    tell("note", AnsiColor::Cyan, message);
}

fn tell(label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    tell_styled(&format!("{style}{label}:{style:#} {}\n", printable(message)));
}
