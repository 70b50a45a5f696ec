//! The whole of a plain `olymp solve`. It is in this crate so that its code is beside the solvers in the binary: each
//! other part of the binary that a run touches costs a page fault, and twenty of those are a tenth of its time.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};

use super::{solve_choice, solve_cinema, solve_prison};
use crate::error::Error;

/// Runs `solve PROBLEM [FILE]`, and calls `prepare` before it reads. An error comes with the name of the input.
///
/// It returns `None` and does nothing for any other command line, and where the command has more to say: if the file
/// cannot be opened, or the input is a terminal.
#[inline(never)]
pub fn run_plain_command(prepare: fn()) -> Option<Result<(), (Error, String)>> {
    let mut words = std::env::args_os().skip(1);
    words.next().filter(|command| command == "solve")?;
    let solve = match words.next()?.to_str()? {
        "choice" => solve_choice,
        "cinema" => solve_cinema,
        "prison" => solve_prison,
        _ => return None,
    };
    let path = words.next().filter(|word| word != "-");
    if words.next().is_some() || path.as_ref().is_some_and(|word| word.as_encoded_bytes().starts_with(b"-")) {
        return None;
    }
    let mut file = match &path {
        Some(path) => Some(File::open(path).ok()?),
        None if io::stdin().is_terminal() => return None,
        None => None,
    };
    prepare();
    let result = match &mut file {
        Some(file) => solve(file, &mut Output::new()),
        None => solve(&mut io::stdin().lock(), &mut Output::new()),
    };
    Some(
        result.map_err(|error| {
            (error, path.map_or("standard input".into(), |path| path.to_string_lossy().into()))
        }),
    )
}

/// Standard output that writes nothing more after its pipe closes, so that the exit code still tells the result.
pub struct Output(Option<Box<dyn Write>>);

impl Output {
    /// Takes standard output.
    #[allow(clippy::new_without_default)]
    pub fn new() -> Output {
        // This avoids the line buffer, which would cut each large write in two.
        #[cfg(unix)]
        if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
            return Output(Some(Box::new(File::from(descriptor))));
        }
        Output(Some(Box::new(io::stdout())))
    }

    fn unless_closed<T>(
        &mut self,
        closed: T,
        act: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<T> {
        match self.0.as_mut().map(|writer| act(writer)) {
            Some(Err(error)) if error.kind() == ErrorKind::BrokenPipe => self.0 = None,
            Some(result) => return result,
            None => {}
        }
        Ok(closed)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(bytes.len(), |writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed((), |writer| writer.flush())
    }
}
