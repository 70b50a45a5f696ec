//! Turns Ctrl-C into an error that unwinds, so that programs are ended and temporary files removed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static ABANDONED: AtomicBool = AtomicBool::new(false);
static CAUGHT: AtomicBool = AtomicBool::new(false);

/// From now on a signal to stop only sets the flag that `check` reads.
pub fn catch() -> Result<()> {
    if CAUGHT.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    #[cfg(unix)]
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let is_under_nohup = signal == libc::SIGHUP && is_ignored(signal);
        if !is_under_nohup {
            signal_hook::flag::register(signal, Arc::clone(&REQUESTED))?;
        }
    }
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0 && old.sa_sigaction == libc::SIG_IGN
    }
}

/// While this is set, all work stops as it would after Ctrl-C.
pub fn abandon(is_abandoned: bool) {
    ABANDONED.store(is_abandoned, Ordering::Relaxed);
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed) || ABANDONED.load(Ordering::Relaxed)
}

pub fn check() -> Result<()> {
    ensure!(!is_requested(), "interrupted");
    Ok(())
}
