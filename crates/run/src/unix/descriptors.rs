//! Waiting on file descriptors, and keeping inherited ones away from programs.

use std::fs;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::raw;

/// Which descriptor is readable or closed, if any is within `timeout`.
pub fn first_ready(descriptors: &[BorrowedFd], timeout: Duration) -> Option<usize> {
    let mut polled: Vec<PollFd> =
        descriptors.iter().map(|descriptor| PollFd::new(descriptor, PollFlags::IN)).collect();
    poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()).ok()?;
    polled.iter().position(|descriptor| !descriptor.revents().is_empty())
}

/// Marks every inherited descriptor beyond the standard three, as listed in `folder`.
pub fn hide_inherited(folder: &str) {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names
        .filter_map(|name| name.to_str()?.parse().ok())
        .filter(|&number| number > 2)
        .for_each(raw::close_on_exec);
}
