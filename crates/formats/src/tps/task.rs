//! The kind of a task, which both forms of tps name alike.

use std::num::NonZeroU8;

use anyhow::{Context, Result, bail};
use olymp_problem::{Content, Kind, Source};

use crate::cms;

/// What a Communication task says about its solution's processes.
pub struct Dialogue<'a> {
    pub manager: Option<Source>,
    pub processes: Option<NonZeroU8>,
    pub user_io: Option<&'a str>,
}

pub fn kind(name: &str, dialogue: Dialogue, graders: &[Content]) -> Result<Kind> {
    Ok(match name.to_lowercase().as_str() {
        "batch" => Kind::default(),
        "twosteps" => Kind::TwoSteps,
        "outputonly" => Kind::OutputOnly,
        "communication" => {
            let manager =
                dialogue.manager.context("a Communication task needs manager.cpp beside its graders")?;
            let uses_named_pipes = match dialogue.user_io {
                Some("fifo_io") => true,
                Some("std_io") => false,
                Some(other) => bail!("`user_io` is `{other}`, not `fifo_io` or `std_io`"),
                // Versions of tps differ in their default. Only a grader that opens pipes has a second argument.
                None => graders.iter().any(|file| file.text().is_ok_and(|code| code.contains("argv[2]"))),
            };
            cms::managed(manager, dialogue.processes, uses_named_pipes)?
        }
        _ => bail!("the task's type is `{name}`; olymp reads Batch, Communication, TwoSteps and OutputOnly"),
    })
}
