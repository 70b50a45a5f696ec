//! Difficult Choice: its solver, checker, families of tests and explanation.

mod explain;
mod families;
mod rules;

use super::format::{Format, Layout, Section};
use super::native::Native;

pub static CHOICE: Native = Native {
    name: "choice",
    format: Format {
        sections: &[
            Section { count: "N", lists: &["A"], layout: Layout::OneLine },
            Section { count: "Q", lists: &["B"], layout: Layout::LinePerValue },
        ],
        min_value: 1,
        values_are_below_count: false,
    },
    solve: olymp_solve::internal::solve_choice,
    rules: &rules::Choice,
    rules_in_cpp: include_str!("choice/rules.cpp"),
    families: families::ALL,
    explain: explain::explain,
};
