//! Settings as people save them give the same problem, and damaged ones give a problem or an error with a place.

use crate::support::{Files, Package, groups, inputs, jury, limits};
use crate::{dmoj, ejudge, hydro, italian, library_checker, sinol, themis, tps, uoj};

const PACKAGES: &[Files] = &[
    tps::EXPORT,
    tps::SOURCE,
    italian::GENERATED,
    italian::STORED,
    italian::LISTED,
    sinol::PACKAGE,
    dmoj::PACKAGE,
    ejudge::PACKAGE,
    hydro::PACKAGE,
    library_checker::PACKAGE,
    themis::PACKAGE,
    uoj::PACKAGE,
];

/// Calls `check` with each file that has any text, and then restores the file.
fn for_each_file(mut check: impl FnMut(&Package, &str, &str)) {
    for files in PACKAGES {
        let package = Package::of(files);
        for (name, text) in files.iter().filter(|(_, text)| !text.is_empty()) {
            check(&package, name, text);
            package.write(name, text.as_bytes());
        }
    }
}

#[test]
fn a_byte_order_mark_line_ends_and_utf_16_change_nothing() {
    for_each_file(|package, name, text| {
        let read = || {
            let problem = package.problem();
            (groups(&problem), inputs(&problem), jury(&problem), limits(&problem))
        };
        let (clean, saved) = (read(), format!("\u{feff}{}", text.replace('\n', "\r\n")));
        for bytes in [saved.encode_utf16().flat_map(u16::to_le_bytes).collect(), saved.into_bytes()] {
            package.write(name, &bytes);
            assert_eq!(read(), clean, "{name}");
        }
    });
}

#[test]
fn no_damage_makes_a_reader_panic() {
    const PIECES: [&str; 16] = [
        "",
        "-",
        "0",
        "9e999",
        "99999999999",
        "é",
        "\0",
        "[",
        "}",
        ": ",
        "\n",
        "\"",
        "#",
        "@",
        "../",
        ".nan",
    ];
    let (mut state, mut refusals) = (1u64, 0);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    for_each_file(|package, name, text| {
        for _ in 0..text.len() / 2 {
            let (mut bytes, at) = (text.as_bytes().to_vec(), below(text.len()));
            let end = if below(5) == 0 { text.len() } else { text.len().min(at + below(4)) };
            bytes.splice(at..end, PIECES[below(PIECES.len())].bytes());
            package.write(name, &bytes);
            if let Err(message) = package.open() {
                assert!(message.contains("q1-sum"), "no place in {message}");
                refusals += 1;
            }
        }
    });
    assert!(refusals > 300, "{refusals}");
}
