//! Turns events and results into text for a terminal, CSV, XLSX and HTML. It computes nothing.
//!
//! A new report is a module here that reads a result, and a flag in `cli` that writes it.

pub mod add;
pub mod build;
mod cells;
pub mod console;
pub mod csv;
mod doubt;
mod evidence;
mod fault;
pub mod html;
pub mod lists;
pub mod markdown;
mod remarks;
pub mod run;
mod sheet;
pub mod standings;
pub mod stress;
mod style;
pub mod terminal;
pub mod texts;
pub mod verification;
pub mod xlsx;
