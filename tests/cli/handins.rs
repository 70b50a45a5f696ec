//! Hand-ins as they come from a school's machines: no file costs a mark in silence.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::{FullFileOptions, SimpleFileOptions};

use crate::support::Run;
use crate::workdir::{Workdir, column, have_tools};

pub const RIGHT: &str = "print(1)\n";

/// The problems are `max` (A) and `sum` (B, "Гири"). Each of `files` is a right solution under `h`.
pub fn class(files: &[&str]) -> Option<Workdir> {
    let workdir = have_tools(&["python3"]).then(Workdir::empty)?;
    for problem in ["max", "sum"] {
        workdir.write(&format!("p/{problem}/tests/1.in"), "").write(&format!("p/{problem}/tests/1.ans"), "1");
    }
    workdir.write("p/max/problem.toml", "").write("p/sum/problem.toml", "name = 'Гири'");
    for file in files {
        workdir.write(&format!("h/{file}"), RIGHT);
    }
    Some(workdir)
}

pub fn contest(workdir: &Workdir, arguments: &[&str]) -> Run {
    workdir.olymp(&[&["contest", "p", "--time-limit", "60", "--json"], arguments].concat())
}

/// Each row as `name: A B`. A cell is its verdict, `unused` if it shows a file that was not used, or `-`.
pub fn rows(run: &Run) -> Vec<String> {
    let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let cell = |cell: &Value| match cell["verdict"].as_str() {
        Some(verdict) => verdict.to_owned(),
        None if cell["unused_sources"] == serde_json::json!([]) => "-".into(),
        None => "unused".into(),
    };
    let mut rows = Vec::new();
    for row in report["standings"].as_array().unwrap() {
        let cells: Vec<String> = row["problems"].as_array().unwrap().iter().map(cell).collect();
        rows.push(format!("{}: {}", row["name"].as_str().unwrap(), cells.join(" ")));
    }
    rows.sort();
    rows
}

fn unused(run: &Run) -> String {
    column(&serde_json::from_str::<Value>(&run.stdout).unwrap()["unused"], "path")
}

/// A zip that stores a right solution, uncompressed, under each name.
fn zipped(names: &[&str]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(RIGHT.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn places_of(bytes: &[u8], wanted: &[u8]) -> Vec<usize> {
    (0..bytes.len()).filter(|&at| bytes[at..].starts_with(wanted)).collect()
}

fn rename(zip: &mut [u8], old: &str, new: &[u8]) {
    for at in places_of(zip, old.as_bytes()) {
        zip[at..at + old.len()].copy_from_slice(new);
    }
}

/// A zip with names in CP866 and no UTF-8 flag, as Explorer makes it on Russian Windows.
pub fn zipped_by_explorer(names: &[&str]) -> Vec<u8> {
    let stand_in = |(place, name): (usize, &&str)| format!("{place}{}", "#".repeat(name.chars().count() - 1));
    let stand_ins: Vec<String> = names.iter().enumerate().map(stand_in).collect();
    let mut zip = zipped(&Vec::from_iter(stand_ins.iter().map(String::as_str)));
    for (stand_in, name) in stand_ins.iter().zip(names) {
        rename(&mut zip, stand_in, &encoding_rs::IBM866.encode(name).0);
    }
    zip
}

#[test]
fn classes_are_told_from_pupils() {
    for (files, expected) in [
        (
            &["9A/ann/a.py", "9A/bob/a.py", "9B/ann/b.py"][..],
            &["ann (9A): AC -", "ann (9B): - AC", "bob: AC -"][..],
        ),
        (&["9A/ann/a.py", "9A/example.py", "bob/b.py"], &["ann: AC -", "bob: - AC"]),
        (
            &["red/ann/a.py", "red/bob/a.py", "blue/cy/a.py", "blue/di/a.py"],
            &["ann: AC -", "bob: AC -", "cy: AC -", "di: AC -"],
        ),
        (&["all/1/sum.py", "all/2/max.py"], &["1: - AC", "2: AC -"]),
        (&["ann/1/main.py", "ann/2/main.py"], &["ann: AC AC"]),
    ] {
        let Some(workdir) = class(files) else { return };
        assert_eq!(rows(&contest(&workdir, &["h"]).exits(0)), expected);
    }
}

#[test]
fn folders_that_can_be_read_in_two_ways_stop_the_marking() {
    for (files, message) in [
        (&["red/ann/a.py", "red/bob/a.py", "blue/cy/a.py"][..], "may be one pupil, or a class"),
        (&["ann/old/a.py", "ann/new/a.py", "bob/old/a.py", "bob/new/a.py"], "ann may be one pupil"),
        (&["red/ann/a.py", "red/bob/b.py", "blue/cy/a.py"], "blue may be one pupil"),
        (&["red/a.py", "red/ann/a.py", "red/bob/a.py"], "red may be one pupil"),
        (&["sum/ann.py", "sum/bob.py", "max/ann.py"], "--pattern '{problem}/{pupil}.{ext}'"),
        (
            &["task 1/ann/main.py", "task 1/bob/main.py", "task 2/ann/main.py"],
            "'{problem}/{pupil}/{any}.{ext}'",
        ),
    ] {
        let Some(workdir) = class(files) else { return };
        contest(&workdir, &["h"]).exits(2).complains(message).complains("--roster");
    }
}

#[test]
fn a_class_in_which_no_source_has_an_owner_is_not_marked() {
    let Some(workdir) = class(&["ann_sum.py", "bob_sum.py"]) else { return };
    workdir.write("r.txt", "ann\nbob");
    for flags in [&["h"][..], &["h", "--roster", "r.txt"], &["h", "--pattern", "{pupil}-{problem}.{ext}"]] {
        contest(&workdir, flags).exits(2).complains("cannot tell whose ann_sum.py is");
    }
}

#[test]
fn folders_that_may_be_pupils_are_never_merged_in_silence() {
    let days = ["cy/day1/a.py", "cy/day2/b.py", "di/day1/a.py"];
    let Some(workdir) = class(&[&["late/ann/a.py", "late/bob/b.py", "ed/a.py"], &days[..]].concat()) else {
        return;
    };
    let run = contest(&workdir, &["h"]).exits(0).complains("late is taken for one pupil");
    assert!(!run.stderr.contains("cy is taken"), "{}", run.stderr);
}

#[test]
fn a_pupil_s_own_name_and_class_in_a_file_s_name_say_nothing_about_its_problem() {
    let files = [
        "Иванов Иван/Иванов_9А_1.py",
        "Иванов Иван/иванов2.py",
        "Ким/Ким В. 1.py",
        "Lee A/Lee A 2.py",
        "Max Hall/Max Hall 2.py",
        "Max Ray/max_2.py",
        "Max Roe/Max Roe max.py",
    ];
    let Some(workdir) = class(&files) else { return };
    let expected = [
        "Lee A: - AC",
        "Max Hall: - AC",
        "Max Ray: AC -",
        "Max Roe: AC -",
        "Иванов Иван: AC AC",
        "Ким: unused unused",
    ];
    assert_eq!(rows(&contest(&workdir, &["h"]).exits(0)), expected);
}

#[test]
fn a_source_is_judged_or_shown_in_the_table() {
    let files = [
        "ann/А.py",
        "ann/гири.py",
        "bob/задача 1.py.py",
        "bob/sum.py.txt",
        "cy/final.py",
        "cy/a.py",
        "di/sum_max.py",
        "ed/sum.py.docx",
        "ed/notes.txt",
        "flo/Б.py",
        "flo/В.py",
        "gus\\sum.py",
        "gus_max.py",
        "hal/sum/obj/Debug/Info.vb",
        "hal/sum/sum.vbproj",
        "hal/sum/main.py",
        "hal/__MACOSX/a.py",
    ];
    let Some(workdir) = class(&files) else { return };
    let expected = [
        "ann: AC AC",
        "bob: AC AC",
        "cy: AC unused",
        "di: unused unused",
        "ed: - unused",
        "flo: unused unused",
        "gus: unused AC",
        "hal: - AC",
    ];
    assert_eq!(rows(&contest(&workdir, &["h"]).exits(0)), expected);
}

#[test]
fn what_olymp_cannot_run_or_unpack_is_its_own_fault() {
    let Some(workdir) = class(&["ann/sum.kum", "bob/a.py", "bob/Module1.vb", "cy.rar", "di/sum.7z"]) else {
        return;
    };
    assert_eq!(
        rows(&contest(&workdir, &["h"]).exits(2)),
        ["ann: - JE", "bob: AC JE", "cy: JE JE", "di: - JE"]
    );
}

#[test]
fn a_guess_about_a_source_s_encoding_is_never_the_pupil_s_wrong_answer() {
    let Some(workdir) = class(&[]) else { return };
    let in_1251 = |text| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    workdir.write("p/max/tests/1.ans", "да").write("h/ann/a.py", in_1251("print('да')"));
    workdir.write("h/ann/b.py", in_1251("print('да')")).write("h/bob/a.py", "print('нет')");
    workdir.write("h/cy/a.py", encoding_rs::IBM866.encode("print('да')").0);
    workdir.write("h/di/a.py", in_1251("print('нет')"));
    assert_eq!(
        rows(&contest(&workdir, &["h"]).exits(2)),
        ["ann: AC WA", "bob: WA -", "cy: JE -", "di: WA -"]
    );
}

#[test]
fn a_bad_entry_costs_only_itself() {
    let Some(workdir) = class(&[]) else { return };
    let long = format!("long/sum{}.py", "_".repeat(300));
    let pupils = ["crc", "huge", "locked", "long", "method", "twice", "up"];
    let good = pupils.map(|pupil| format!("{pupil}/a.py"));
    let bad = [
        "crc/b.py",
        "huge/b.py",
        "locked/b.py",
        &long,
        "method/b.py",
        "twice/b.py",
        "twice/#.py",
        "up/../b.py",
    ];
    let mut zip = zipped(&Vec::from_iter(bad.into_iter().chain(good.iter().map(String::as_str))));
    let headers = places_of(&zip, b"PK\x01\x02");
    // The fields of a central header: flags at 8, the method at 10, the checksum at 16 and the size at 24.
    zip[headers[0] + 16] ^= 1;
    zip[headers[1] + 27] = 0xf0;
    zip[headers[2] + 8] |= 1;
    zip[headers[4] + 10] = 14;
    rename(&mut zip, "twice/#.py", b"twice/b.py");
    let run = contest(workdir.write("h.zip", zip), &["h.zip"]).exits(2);
    let expected = [
        "crc: AC unused",
        "huge: AC unused",
        "locked: AC unused",
        "long: AC unused",
        "method: AC JE",
        "twice: AC AC",
        "up: AC unused",
    ];
    assert_eq!(rows(&run), expected);
    assert_eq!(
        unused(&run),
        format!("crc/b.py huge/b.py locked/b.py {long} method/b.py twice/b.py up/../b.py")
    );
    workdir.assert_nothing_is_left();
}

#[test]
fn names_in_a_zip_are_read_in_their_own_encoding() {
    let Some(workdir) = class(&[]) else { return };
    // In CP866, the last of these names happens to be valid UTF-8.
    workdir.write("old.zip", zipped_by_explorer(&["Иванов Иван\\Гири.py", "Петрова Анна/В.py", "яна/a.py"]));
    assert_eq!(
        rows(&contest(&workdir, &["old.zip"])),
        ["Иванов Иван: - AC", "Петрова Анна: - AC", "яна: AC -"]
    );

    let mut western = zipped(&["M#ller/a.py"]);
    rename(&mut western, "M#ller", b"M\x81ller");
    // The detector does not know CP850, so the name is wrong, but the work is marked.
    let run =
        contest(workdir.write("western.zip", western), &["western.zip"]).complains("guess the encoding");
    assert!(matches!(&rows(&run)[..], [row] if row.ends_with(": AC -")));

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut options = FullFileOptions::default();
    // The field has a version, the CRC-32 of the plain name, and the real name.
    let field = [&[1][..], &0x7018ac83_u32.to_le_bytes(), "José/a.py".as_bytes()].concat();
    options.add_extra_field(0x7075, field, false).unwrap();
    zip.start_file("Jos_/a.py", options).unwrap();
    zip.write_all(RIGHT.as_bytes()).unwrap();
    workdir.write("field.zip", zip.finish().unwrap().into_inner());
    assert_eq!(rows(&contest(&workdir, &["field.zip"])), ["José: AC -"]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_on_a_disk_and_in_a_tar_are_read_in_their_own_encoding() {
    use std::os::unix::ffi::OsStrExt;
    let Some(workdir) = class(&["Ёлкин/a.py"]).filter(|_| have_tools(&["tar"])) else { return };
    for name in ["Иванов Иван", "Петрова Анна", "Ян"] {
        let folder = workdir.path("h").join(std::ffi::OsStr::from_bytes(&encoding_rs::IBM866.encode(name).0));
        olymp_base::files::write_scratch(&folder.join("b.py"), RIGHT.as_bytes()).unwrap();
    }
    std::os::unix::fs::symlink("a.py", workdir.path("h/Ёлкин/b.py")).unwrap();
    let mut tar = std::process::Command::new("tar");
    crate::support::run(tar.args(["cf", "h.tar", "h"]).current_dir(workdir.path("")), b"").exits(0);
    for handins in ["h", "h.tar"] {
        let expected = ["Ёлкин: AC unused", "Иванов Иван: - AC", "Петрова Анна: - AC", "Ян: - AC"];
        assert_eq!(rows(&contest(&workdir, &[handins]).exits(0)), expected);
    }
}

#[test]
fn a_fault_of_the_machine_is_no_flaw_of_an_archive() {
    let workdir = Workdir::empty();
    workdir.write("a.zip", zipped(&["a.py"])).write("file", "");
    assert!(olymp_formats::salvage(&workdir.path("a.zip"), &workdir.path("file/out"), 100).is_err());
    workdir.write("b.zip", "broken");
    let unpacked = olymp_formats::salvage(&workdir.path("b.zip"), &workdir.path("out"), 100).unwrap();
    assert_eq!(unpacked.losses[0].flaw, olymp_formats::Flaw::Damaged);
}
