//! The binary, end to end.

mod bundle;
#[cfg(unix)]
mod cache;
mod check;
#[cfg(unix)]
mod docs;
mod explain;
mod export;
#[cfg(unix)]
mod folder;
mod generate;
#[cfg(unix)]
mod html;
#[cfg(unix)]
mod kattis;
#[cfg(unix)]
mod languages;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod polygon;
#[cfg(unix)]
mod problem_folder;
#[cfg(unix)]
mod released;
#[cfg(unix)]
mod results;
#[cfg(target_os = "linux")]
mod sandbox;
mod show;
mod solve;
#[cfg(unix)]
mod stress;
mod support;
mod validate;
#[cfg(unix)]
mod workdir;
