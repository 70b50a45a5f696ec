//! Reads problem folders and packages into the model, and writes the model as packages. It runs no program.
//! Internal to olymp: it has no stable API.
//!
//! A new layout is a module with a `read` function, and a row in `layouts.rs`. A new export is a module under
//! `export`, and a row in `export.rs`.

mod archive;
mod cms;
mod companion;
mod comparators;
mod contest;
mod dmoj;
mod domjudge;
mod editors;
mod ejudge;
mod expected;
mod export;
mod extensions;
mod extras;
mod folder;
mod graders;
mod hydro;
mod italian;
mod kattis;
mod keys;
mod layouts;
mod library_checker;
mod links;
mod listed;
mod nearby;
mod noi;
mod open;
mod parsed;
mod parts;
mod polygon;
mod samples;
mod sinol;
mod sorting;
mod subtasks;
mod themis;
mod toml_file;
mod tps;
mod uoj;
mod yaml;

pub use archive::{Flaw, Loss, Unpacked, has_archive_name, is_archive, salvage, unpack};
pub use companion::Task;
pub use comparators::Stock;
pub use contest::{Contest, ContestProblem, HandinEntry, MarkEntry, Placed, Roster};
pub use editors::kept_for;
pub use export::{Compared, ExportedChecker, Materials, Program, WRITERS, Writer, comparer_source};
pub use extensions::language_of;
pub use folder::{Listing, built, read_listing, read_own};
pub use layouts::readable_layouts;
pub use nearby::{has_settings, is_one_problem, problem_of};
pub use open::{Opening, open};
