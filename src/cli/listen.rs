//! The arguments of `listen`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::exit::Exit;
use crate::report::console::with_console;
use crate::report::lists;
use crate::streams;
use crate::workflow::listen::{self, Request};

#[derive(Args)]
pub struct Arguments {
    /// Where the problems' folders are made
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The port on loopback [default: 10043]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// A source to copy into each folder as main.EXT, or a folder of files
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
}

pub fn run(Arguments { folder, port, template }: Arguments) -> Result<Exit> {
    let request = Request { folder, port, template };
    with_console(|events| {
        listen::run(&request, events, |received| streams::print(lists::received(received)))
    })?;
    Ok(Exit::Right)
}
