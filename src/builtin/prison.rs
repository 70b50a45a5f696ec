//! An Even More Secure Prison: its solver, checker, families of tests and explanation.

mod explain;
mod families;
mod ranking;
mod rules;

use std::sync::LazyLock;

use super::format::Format;
use super::native::Native;

pub static PRISON: Native = Native {
    name: "prison",
    format: LazyLock::new(|| Format::of(include_str!("../../problems/prison/input.spec"))),
    solve: olymp_solve::internal::solve_prison,
    rules: &rules::Prison,
    rules_in_cpp: include_str!("prison/rules.cpp"),
    families: families::ALL,
    explain: explain::explain,
};
