//! The `olymp` command. `docs/architecture.md` maps the crates and the modules.

mod builtin;
mod cli;
mod report;
mod streams;
mod workflow;

fn main() -> std::process::ExitCode {
    cli::main()
}
