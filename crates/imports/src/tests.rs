//! What is inlined, and what stays. `tests/cli/libraries.rs` holds bundles to the compilers.

use std::path::Path;

use super::*;

/// The bundle of the first file, then the warnings and notes; or the error.
fn bundle(sources: &[(&str, &str)]) -> String {
    let files = InMemory::new(sources.iter().map(|(name, text)| (*name, text.as_bytes())));
    let path = Path::new(sources[0].0);
    let inlined = if sources[0].0.ends_with(".rs") {
        inline_modules(&files, path)
    } else {
        inline_headers(&files, path, &["lib".into()], Destination::Judge)
    };
    let Inlined { text, remarks } = match inlined {
        Ok(inlined) => inlined,
        Err(error) => return format!("{error:#}"),
    };
    let remarks = remarks.into_iter().map(|(Remark::Note(text) | Remark::Warning(text))| text);
    String::from_utf8(text).unwrap() + &remarks.collect::<String>()
}

#[test]
fn a_test_for_an_inlined_header_holds_in_the_bundle() {
    let source = "#if __has_include(<l/a>) && !__has_include(\"no.h\")\n#include <l/a>\n#elif __has_include( \"b.h\" )\n#endif\n";
    assert_eq!(
        bundle(&[("a.c", source), ("lib/l/a", "a"), ("b.h", "")]),
        "#if 1 && !__has_include(\"no.h\")\na\n#elif 1\n#endif\n"
    );
}

#[test]
fn a_guarded_header_comes_once_even_in_a_cycle_and_any_other_each_time() {
    let bundled = bundle(&[
        (
            "a.c",
            "#include \"p.h\"\n#include \"./g.h\"\n#include \"x.h\"\n # include \"x.h\" // again\n#include <l/all>",
        ),
        ("p.h", "#pragma once\r\n#include \"g.h\"\r\np"),
        ("g.h", "// g\n#ifndef G\n#define G\n#include \"p.h\"\ng\n#endif // G\n"),
        ("x.h", "#ifndef N\n#define N 1\n#endif\nx\n"),
        ("lib/l/all", "#include <set>\n#include \"l/b.hpp\"\n"),
        ("lib/l/b.hpp", "b\n"),
        ("set", "a compiled program"),
    ]);
    let x = "#ifndef N\n#define N 1\n#endif\nx\n";
    assert_eq!(
        bundled,
        format!("// g\n#ifndef G\n#define G\ng\n#endif // G\np\n{x} {x} // again\n#include <set>\nb\n")
    );
}

#[test]
fn an_include_in_a_comment_or_a_literal_is_text() {
    let include = "#include \"x.h\"\n";
    for (before, after) in [
        ("/*\n", "*/\n"),
        ("// \\\n", ""),
        ("R\"a()\"\n", ")a\"\n"),
        ("#define A \\\n", ""),
        ("1'0 /*\n", "*/\n"),
    ] {
        let text = format!("{before}{include}{after}");
        assert_eq!(bundle(&[("a.c", &format!("{text}{include}")), ("x.h", "x")]), text + "x\n");
    }
    for lead in ["\"/*\"\n", "'\"' // /*\n", "#if 0\ndon't\n#endif\n", "// \\\n\n"] {
        assert_eq!(bundle(&[("a.c", &format!("{lead}{include}")), ("x.h", "x")]), format!("{lead}x\n"));
    }
}

#[test]
fn a_branch_that_a_judge_skips_keeps_its_include() {
    let is_inlined = |lead: &str| {
        let bundled = bundle(&[("a.c", &format!("{lead}\n#include \"d.h\"\n#endif\n")), ("d.h", "body")]);
        assert_ne!(bundled.contains("body"), bundled.contains("d.h is left out"), "{bundled}");
        bundled.contains("body")
    };
    let skipped = [
        "#ifdef LOCAL",
        "#if defined(_DEBUG)",
        "#if 0",
        "#ifndef ONLINE_JUDGE",
        "#ifdef ONLINE_JUDGE\n#else",
        "#if A\n#elif 0",
    ];
    assert_eq!(skipped.map(is_inlined), [false; 6]);
    let open = [
        "#define LOCAL\n#ifdef LOCAL",
        "#ifdef LOCAL\n#else",
        "#ifdef EVAL",
        "#if LOCAL || A",
        "#if A\n#else",
    ];
    assert_eq!(open.map(is_inlined), [true; 5]);
}

#[test]
fn a_header_in_a_doubtful_branch_comes_again_under_a_guard() {
    let include = "#include \"p.h\"\n";
    let bundled = bundle(&[
        ("a.c", &format!("#if A\n{include}{include}#endif\n{include}{include}")),
        ("p.h", "#pragma once\np"),
    ]);
    let copy = "#ifndef BUNDLED_1\n#define BUNDLED_1\np\n#endif\n";
    assert_eq!(bundled, format!("#if A\n{copy}#endif\n{copy}"));
}

#[test]
fn what_cannot_be_inlined_is_named_with_its_place() {
    for (sources, expected) in [
        (
            &[("a.c", "\n#include \"b.h\""), ("b.h", "#include \"no.h\"")][..],
            "a.c:2: b.h:1: no.h is neither beside",
        ),
        (&[("a.c", "#if A\n#include \"no.h\"\n#endif")], "#endif\na.c:2: no.h was not found"),
        (&[("a.c", "#include NAME")], "a.c:1: a macro names this header"),
        (
            &[("a.c", "#include \"b.h\""), ("b.h", "#include \"b.h\"")],
            "a.c:1: b.h:1: b.h is brought into itself",
        ),
        (&[("a.rs", "\nmod no;")], "a.rs:2: the file of the module no was not found"),
        (
            &[("a.rs", "#[cfg(LOCAL)] mod no;")],
            "mod no;\na.rs:1: the file of the module no was not found, so",
        ),
        (&[("a.rs", "#[path = \"a.rs\"] mod a;")], "a.rs is brought into itself"),
        (&[("a.rs", "mod b;"), ("b.rs", ""), ("b/mod.rs", "")], "both b.rs and b/mod.rs"),
        (&[("a.rs", "include_str!(\"t\")")], "a.rs:1: the file that this reads is not bundled"),
    ] {
        assert!(bundle(sources).contains(expected), "{}", bundle(sources));
    }
    let standard = "#include \"bits/stdc++.h\"\n#include \"stdio.h\"\n#include <atcoder/all>\n";
    assert_eq!(bundle(&[("a.c", standard), ("lib/bits/stdc++.h", "stand-in")]), standard);
}

#[test]
fn modules_are_found_where_rustc_looks() {
    let bundled = bundle(&[
        (
            "a.rs",
            "pub mod b;\nmod c { mod r#in; }\n#[path = \"far/e.rs\"] mod d;\ninclude!(\"i.rs\");\nlet n = 2 * include!(\"n.rs\");",
        ),
        ("b.rs", "mod x; // last"),
        ("b/x/mod.rs", "x"),
        ("c/in.rs", "in"),
        ("far/e.rs", "mod y;"),
        ("far/y.rs", "y"),
        ("i.rs", "fn i() {}"),
        ("n.rs", "1 + 1"),
    ]);
    let expected = "pub mod b {\nmod x {\nx\n} // last\n}\nmod c { mod r#in {\nin\n} }\n mod d {\nmod y {\ny\n}\n}\n\
        fn i() {}\n\nlet n = 2 * (1 + 1\n);\n";
    assert_eq!(bundled, expected);
}

#[test]
fn a_module_in_a_comment_or_a_literal_is_text() {
    let text = "/* /* */ mod no; */ // mod no;\n\"\\\"\nmod no;\" r#\"\" mod no;\"# '\"' &'a b'\\'' ";
    assert_eq!(
        bundle(&[("a.rs", &format!("{text}mod b;")), ("b.rs", "b")]),
        format!("{text}mod b {{\nb\n}}\n")
    );
}

#[test]
fn no_cut_of_a_source_panics() {
    let text = "#if 1'0 /**/ R\"a(b)a\" '\\\\' r#\"\"# \\\n#include \"\n#else\n#endif\n#endif\n#[path=\"\"] mod r#a { include!(\"\") }}";
    for end in 0..text.len() {
        for name in ["a.c", "a.rs"] {
            assert!(!bundle(&[(name, &text[..end])]).is_empty());
        }
    }
}
