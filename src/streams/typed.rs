//! Standard input for a program that runs live. It is kept, so that a later run gets the same.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

pub struct Typed {
    arriving: Mutex<Receiver<Vec<u8>>>,
    so_far: NamedTempFile,
}

impl Typed {
    /// A read cannot be cancelled, so one thread reads for all the runs.
    pub fn start() -> Result<Typed> {
        let (sender, arriving) = sync_channel(1);
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
                if sender.send(buffer[..length].to_vec()).is_err() {
                    break;
                }
            }
        });
        let so_far = NamedTempFile::new().context("cannot make a temporary file")?;
        Ok(Typed { arriving: Mutex::new(arriving), so_far })
    }

    /// Gives a file with all the input that has arrived.
    pub fn so_far(&self) -> &Path {
        self.so_far.path()
    }

    /// Gives `program` all that has arrived and then the rest as it comes, until the input ends or it `has_ended`.
    pub fn feed(&self, mut program: impl Write, has_ended: impl Fn() -> bool) -> Result<()> {
        let arriving = self.arriving.lock().unwrap_or_else(PoisonError::into_inner);
        let mut is_reading = io::copy(&mut File::open(self.so_far())?, &mut program).is_ok();
        while is_reading && !has_ended() {
            match arriving.recv_timeout(Duration::from_millis(10)) {
                Ok(bytes) => {
                    self.so_far.as_file().write_all(&bytes).context("cannot keep the input")?;
                    is_reading = program.write_all(&bytes).is_ok();
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(())
    }
}
