//! The kind of a task, which both forms of tps name alike.

use std::num::NonZeroU8;

use anyhow::{Context, Result, bail};
use olymp_problem::{Kind, Pipes, Source, Unsettled};

use crate::cms;

/// What a Communication task says about its solution's processes.
pub struct Dialogue<'a> {
    pub manager: Option<Source>,
    pub processes: Option<NonZeroU8>,
    pub user_io: Option<&'a str>,
}

pub fn kind(name: &str, dialogue: Dialogue) -> Result<(Kind, Unsettled)> {
    let kind = match name.to_lowercase().as_str() {
        "batch" => Kind::default(),
        "twosteps" => Kind::TwoSteps,
        "outputonly" => Kind::OutputOnly,
        "communication" => {
            let manager =
                dialogue.manager.context("a Communication task needs manager.cpp beside its graders")?;
            let ways = match dialogue.user_io {
                Some("fifo_io") => cms::NAMED_PIPES,
                Some("std_io") => &[Pipes::Standard],
                Some(other) => bail!("`user_io` is `{other}`, not `fifo_io` or `std_io`"),
                // Versions of tps differ in their default.
                None => &[Pipes::Standard, Pipes::Named, Pipes::Reversed],
            };
            return Ok(cms::managed(manager, dialogue.processes, ways));
        }
        _ => bail!("the task's type is `{name}`; olymp reads Batch, Communication, TwoSteps and OutputOnly"),
    };
    Ok((kind, Unsettled::default()))
}
