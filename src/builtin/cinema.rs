//! Cinema: its solver, checker, families of tests and explanation.

mod collisions;
mod explain;
mod families;
mod films;
mod rules;

use std::sync::LazyLock;

use super::format::Format;
use super::native::Native;

pub static CINEMA: Native = Native {
    name: "cinema",
    format: LazyLock::new(|| Format::of(include_str!("../../problems/cinema/input.spec"))),
    solve: olymp_solve::internal::solve_cinema,
    rules: &rules::Cinema,
    rules_in_cpp: include_str!("cinema/rules.cpp"),
    families: families::ALL,
    explain: explain::explain,
};
