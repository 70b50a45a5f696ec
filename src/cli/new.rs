//! The arguments of `new`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::exit::Exit;
use crate::workflow::new;
use crate::{report, streams};

#[derive(Args)]
pub struct Arguments {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: Arguments) -> Result<Exit> {
    let files = new::run(&folder)?;
    streams::print(report::build::new_problem(&folder, &files)).map(|()| Exit::Right)
}
