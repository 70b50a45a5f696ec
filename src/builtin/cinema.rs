//! Cinema: its solver, checker, families of tests and explanation.

mod collisions;
mod explain;
mod families;
mod films;
mod rules;

use super::format::{Format, Layout, Section};
use super::native::Native;

pub static CINEMA: Native = Native {
    name: "cinema",
    format: Format {
        sections: &[
            Section { count: "n", lists: &["a"], layout: Layout::OneLine },
            Section { count: "m", lists: &["b", "c"], layout: Layout::OneLine },
        ],
        min_value: 1,
        values_are_below_count: false,
    },
    solve: olymp_solve::internal::solve_cinema,
    rules: &rules::Cinema,
    rules_in_cpp: include_str!("cinema/rules.cpp"),
    families: families::ALL,
    explain: explain::explain,
};
