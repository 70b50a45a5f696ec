//! A built-in solver as one Rust file, put together from the library's own source.

use anyhow::Result;
use olymp_judge::Events;
use olymp_solve::internal::SOURCES;

use crate::builtin::NATIVES;
use crate::workflow::open::ProblemRequest;
use crate::workflow::solve::native_of;

const SHARED_MODULES: [&str; 4] = ["error", "field", "scan", "simd"];
/// Code under this attribute is left out, because the compilers of online judges are too old for it.
const WIDE_ONLY: &str = r#"#[cfg(all(feature = "avx512", target_arch = "x86_64"))]"#;

pub fn run(request: &ProblemRequest, events: Events) -> Result<String> {
    let (native, title) = native_of(request, events)?;
    let name = native.name;
    let mut file = format!(
        "//! {title}: the `{name}` solver of olymp {}, under MIT OR Apache-2.0.
//!
//! Build with `rustc -O --edition 2021` (Rust 1.75 or later) or `--edition 2024`.

// The shared modules serve three solvers, and newer compilers call some intrinsics safe that 1.75 does not.
#![allow(dead_code, unused_unsafe)]

fn main() {{
    if let Err(error) = {name}::solve(std::io::stdin().lock(), std::io::stdout().lock()) {{
        eprintln!(\"error: {{error}}\");
        std::process::exit(2);
    }}
}}
",
        env!("CARGO_PKG_VERSION")
    );
    for module in [name].iter().chain(&SHARED_MODULES) {
        file += &format!("\nmod {module} {{\n{}}}\n", inline(module, name).unwrap_or_default());
    }
    Ok(file)
}

/// The module at `path` with its submodules in place; `None` for tests and for what serves another problem.
fn inline(path: &str, problem: &str) -> Option<String> {
    let (_, source) = SOURCES.iter().find(|(file, _)| file.strip_suffix(".rs") == Some(path))?;
    let mut others = NATIVES.iter().map(|other| other.name).filter(|&other| other != problem);
    if others.any(|other| source.contains(&format!("crate::{other}::"))) {
        return None;
    }
    let mut lines: Vec<String> = Vec::new();
    for line in without_wide_code(source) {
        let declared = line
            .strip_suffix(';')
            .and_then(|line| line.trim_start_matches("pub(crate) ").strip_prefix("mod "));
        match declared.map(|child| inline(&format!("{path}/{child}"), problem)) {
            None => lines.push(line.into()),
            Some(Some(child)) => lines.push(format!("{} {{\n{child}}}\n", line.trim_end_matches(';'))),
            Some(None) => while lines.pop_if(|line| line.starts_with("#[")).is_some() {},
        }
    }
    // Tabs, and no more of them for a module, keep the file under the 64 KiB that judges accept.
    let indent = |line: &str| {
        let code = line.trim_start_matches("    ");
        format!("{}{code}\n", "\t".repeat((line.len() - code.len()) / 4))
    };
    Some(lines.join("\n").lines().map(indent).collect())
}

/// The lines of a source, without the items that are under `WIDE_ONLY`.
fn without_wide_code(source: &str) -> Vec<&str> {
    let (mut kept, mut lines): (Vec<&str>, _) = (Vec::new(), source.lines());
    while let Some(line) = lines.next() {
        if line.trim_start() != WIDE_ONLY {
            kept.push(line);
            continue;
        }
        while kept.pop_if(|above| above.trim_start().starts_with("///")).is_some() {}
        let mut open_brackets = 0;
        for line in lines.by_ref() {
            open_brackets += line.matches(['(', '[', '{']).count();
            open_brackets -= line.matches([')', ']', '}']).count();
            if open_brackets == 0 && line.ends_with([';', ',', '}']) {
                break;
            }
        }
    }
    kept
}
