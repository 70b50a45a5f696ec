//! Links the binary statically where glibc allows it. Loading shared libraries takes as long as reading a
//! megabyte of input, and `crt-static` cannot be set for one package on stable Cargo.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The shared libraries that `std` asks the linker for.
const SHARED: [&str; 7] = ["c", "gcc_s", "m", "dl", "pthread", "rt", "util"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // These folders are embedded, and Cargo would not notice a new file in them.
    println!("cargo::rerun-if-changed=problems");
    println!("cargo::rerun-if-changed=templates/new");
    println!("cargo::rerun-if-env-changed=OLYMP_DYNAMIC");
    let var = |name: &str| env::var(name).unwrap_or_default();
    let is_native_glibc = var("TARGET") == var("HOST") && var("TARGET").ends_with("-linux-gnu");
    let is_default_link = var("RUSTC_LINKER").is_empty() && var("CARGO_ENCODED_RUSTFLAGS").is_empty();
    if is_native_glibc && is_default_link && var("OLYMP_DYNAMIC").is_empty() {
        for argument in static_link_arguments(&PathBuf::from(var("OUT_DIR"))).unwrap_or_default() {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
}

/// Shadows each shared library by a linker script that names the archives; `None` unless a trial program
/// linked that way runs.
fn static_link_arguments(folder: &Path) -> Option<[String; 3]> {
    for name in SHARED {
        fs::write(
            folder.join(format!("lib{name}.so")),
            "GROUP(-l:libm.a -l:libc.a -l:libgcc_eh.a -l:libgcc.a)",
        )
        .ok()?;
    }
    // At a fixed address, so that no run begins by patching some ten thousand pointers.
    let arguments = [format!("-L{}", folder.to_str()?), "-static".into(), "-no-pie".into()];
    let (source, trial) = (folder.join("trial.rs"), folder.join("trial"));
    fs::write(&source, "fn main() { std::thread::spawn(|| panic!()).join().unwrap_err(); }").ok()?;
    let mut compile = Command::new(env::var_os("RUSTC")?);
    compile
        .arg(source)
        .arg("-o")
        .arg(&trial)
        .args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    (succeeds(&mut compile) && succeeds(&mut Command::new(trial))).then_some(arguments)
}
