//! The binary, end to end.

#[cfg(unix)]
mod add;
#[cfg(unix)]
mod archives;
mod bundle;
#[cfg(unix)]
mod cache;
mod check;
#[cfg(unix)]
mod checkers;
#[cfg(unix)]
mod chromium;
mod comparators;
#[cfg(unix)]
mod contest;
#[cfg(unix)]
mod debug;
#[cfg(unix)]
mod described;
#[cfg(unix)]
mod docs;
mod explain;
mod export;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod feedback;
#[cfg(unix)]
mod folder;
mod generate;
#[cfg(unix)]
mod handins;
#[cfg(unix)]
mod hard_class;
#[cfg(unix)]
mod html;
#[cfg(unix)]
mod ioi;
#[cfg(unix)]
mod jury;
mod kattis;
#[cfg(unix)]
mod kinds;
#[cfg(unix)]
mod languages;
#[cfg(unix)]
mod layout;
#[cfg(unix)]
mod libraries;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod marks;
#[cfg(unix)]
mod pages;
#[cfg(unix)]
mod polygon;
#[cfg(unix)]
mod print;
#[cfg(unix)]
mod problem_folder;
#[cfg(unix)]
mod programs;
mod proof;
#[cfg(unix)]
mod released;
#[cfg(unix)]
mod results;
#[cfg(unix)]
mod roster;
#[cfg(unix)]
mod round;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(unix)]
mod saved_tests;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod school;
#[cfg(unix)]
mod session;
#[cfg(unix)]
mod setting;
#[cfg(target_os = "linux")]
mod shortcuts;
mod show;
mod solve;
#[cfg(unix)]
mod stale;
#[cfg(unix)]
mod stated;
mod stress;
mod support;
#[cfg(unix)]
mod unnamed;
mod validate;
#[cfg(unix)]
mod verify;
#[cfg(unix)]
mod workdir;
