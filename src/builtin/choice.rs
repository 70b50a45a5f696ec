//! Difficult Choice: its solver, checker, families of tests and explanation.

mod explain;
mod families;
mod rules;

use std::sync::LazyLock;

use super::format::Format;
use super::native::Native;

pub static CHOICE: Native = Native {
    name: "choice",
    format: LazyLock::new(|| Format::of(include_str!("../../problems/choice/input.spec"))),
    solve: olymp_solve::internal::solve_choice,
    rules: &rules::Choice,
    rules_in_cpp: include_str!("choice/rules.cpp"),
    families: families::ALL,
    explain: explain::explain,
};
