//! What follows a program's own output after `run`: how it ended, its time and its memory.

use olymp_base::text::{one_line, printable};

use super::cells::{memory, time};
use super::fault::{self, reason};
use super::style::{DIM, code, prose};
use super::terminal::not_compiled;
use crate::workflow::run::{Ended, Ran};

pub fn render(ran: &Ran) -> String {
    match ran {
        Ran::NotCompiled(said, hint) => not_compiled(said) + &fault::hint(*hint),
        Ran::Ended(ended) => printable(&ended.unread_report) + &ending(ended) + &fault::hint(ended.hint),
    }
}

fn ending(Ended { run, fault, output_file, .. }: &Ended) -> String {
    let cpu = time(run.outcome.as_ref().map(|outcome| outcome.cpu.as_millis() as u64));
    let usage = format!("{cpu}, {}", memory(run.outcome.as_ref().map(|outcome| outcome.memory_kib)));
    if run.verdict.is_failure() {
        return format!(
            "{} {}, {usage}\n{}",
            code(run.verdict),
            run.verdict.meaning(),
            reason(&run.message, fault.as_ref())
        );
    }
    let unwritten = match output_file {
        Some((name, None)) => {
            prose("note", &format!("it did not write {}, as the problem asks", one_line(name)))
        }
        _ => String::new(),
    };
    format!("{DIM}done in {usage}{DIM:#}\n{unwritten}")
}
