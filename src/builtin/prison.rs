//! An Even More Secure Prison: its solver, checker, families of tests and explanation.

mod explain;
mod families;
mod ranking;
mod rules;

use super::format::{Format, Layout, Section};
use super::native::Native;

pub static PRISON: Native = Native {
    name: "prison",
    format: Format {
        sections: &[Section { count: "n", lists: &["a"], layout: Layout::OneLine }],
        min_value: 0,
        values_are_below_count: true,
    },
    solve: olymp_solve::internal::solve_prison,
    rules: &rules::Prison,
    rules_in_cpp: include_str!("prison/rules.cpp"),
    families: families::ALL,
    explain: explain::explain,
};
