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
    /// Each problem gets a new folder inside this one
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The port that the extension sends to [default: 10043]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Copy this source into each new folder, with a name such as main.cpp. If FILE is a folder, copy its files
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
