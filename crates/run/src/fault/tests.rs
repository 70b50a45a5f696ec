//! Reports in the form in which each runtime prints them. `tests/cli/debug.rs` runs the real ones.

use olymp_base::files;

use super::*;
use crate::origin::Origin;

/// The cause, the place and what came before, for a build of `src/main.x` and `lib/own.x`. `@` is its folder.
fn read(runtime: &str, errors: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let names = [("src/main.x", "a.x"), ("lib/own.x", "../lib/own.x")];
    for (name, _) in names {
        files::write_scratch(&folder.path().join(name), b"one\r\n  two\r\nthree").unwrap();
    }
    let files = names.map(|(name, path)| (name.into(), path.into())).into();
    let origin = Origin { runtime: Some(runtime.into()), build_folder: folder.path().into(), files };
    let errors = errors.replace('@', folder.path().to_str().unwrap());
    let fault = Executable { origin, ..Executable::default() }.fault(&errors).unwrap()?;
    let place = fault.place.map(|place| format!("{}:{} {}", place.file, place.line, place.source));
    Some(format!("{} | {} | {}", fault.cause, place.unwrap_or_default(), fault.earlier_errors))
}

#[test]
fn every_pattern_compiles() {
    for runtime in RUNTIMES.values() {
        let causes = runtime.causes.iter().map(|(pattern, _)| pattern);
        for pattern in causes.chain([&runtime.start, &runtime.frame]).chain(&runtime.cannot_start) {
            regex(pattern).unwrap();
        }
    }
}

#[test]
fn the_innermost_frame_of_the_users_is_the_place() {
    for (runtime, errors, expected) in [
        (
            "native",
            "src/main.x:1 mine\n==7==ERROR: AddressSanitizer: heap-use-after-free\n    #0 /usr/own.x:1\n    #1 ./src/../lib/own.x:2\n    #2 @/src/main.x:3\n",
            "../lib/own.x:2 two | src/main.x:1 mine",
        ),
        (
            "python",
            "Traceback (most recent call last):\n  File \"@/src/main.x\", line 1, in f\nKeyError: 1\n\nDuring it\n\n  File \"@/src/main.x\", line 3, in g\n    x\n  File \"/usr/main.x\", line 2, in h\nValueError: no\n",
            "ValueError: no | a.x:3 three | ",
        ),
        (
            "jvm",
            "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.base/a.B.c(own.x:1)\n\tat Main.main(main.x:2)\n",
            "NoSuchElementException | a.x:2 two | ",
        ),
        ("pascal", "Runtime error 201 at $1\n  $1  main,  line 3 of main.x\n", "its range | a.x:3 three | "),
        ("rust", "thread 'main' panicked at /rustc/a.rs:2:1:\nboom\n", "boom |  | "),
        ("rust", "thread 'main' panicked at src/main.x:99:1:\nboom\n", "boom |  | "),
    ] {
        let found = read(runtime, errors).unwrap();
        assert!(found.ends_with(expected), "{found}");
    }
}

#[test]
fn a_programs_own_output_is_no_fault() {
    for runtime in RUNTIMES.keys() {
        assert_eq!(read(runtime, "src/main.x:2: Error: x = 5\n=====\n"), None, "{runtime}");
    }
}

#[test]
fn a_sanitizer_that_cannot_start_is_not_the_programs_fault() {
    let origin = Origin { runtime: Some("native".into()), ..Origin::default() };
    let errors =
        "==1==ERROR: AddressSanitizer failed to allocate\n==1==ReserveShadowMemoryRange failed while trying";
    let error = Executable { origin, is_debug: true, ..Executable::default() }.fault(errors).unwrap_err();
    assert!(error.to_string().contains("cannot run on this machine"));
}
