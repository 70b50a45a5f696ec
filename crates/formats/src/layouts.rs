//! This module has the table of layouts: how each is recognised, and what reads it. The first that matches is taken.

use std::path::Path;

use anyhow::Result;
use olymp_base::files::{entries, name_of, read_text};
use olymp_problem::{Builtin, Problem};

use crate::{
    dmoj, ejudge, folder, hydro, italian, kattis, library_checker, noi, polygon, sinol, themis, tps, uoj,
};

pub struct Layout {
    /// `--layout` takes this name.
    pub name: &'static str,
    /// Messages use this title.
    pub title: &'static str,
    pub recognise: fn(&Path) -> bool,
    /// This is `None` for a layout that olymp recognises only to refuse it.
    pub reader: Option<Reader>,
}

#[derive(Clone, Copy)]
pub struct Reader {
    pub read: fn(&Path, &[&'static dyn Builtin]) -> Result<Problem>,
    /// This says whether judging may read a path within a package. If so, a link there must stay inside. It is `None`
    /// for a user's own folder, whose links may lead anywhere.
    pub is_used: Option<fn(&Path) -> bool>,
}

const fn not_read(name: &'static str, title: &'static str, recognise: fn(&Path) -> bool) -> Layout {
    Layout { name, title, recognise, reader: None }
}

/// Layouts that borrow another's file name come before it: Hydro and rime have a `problem.yaml` too, and a
/// `problem.xml` beside ejudge's settings may be stale.
pub const LAYOUTS: &[Layout] = &[
    Layout {
        name: "olymp",
        title: "a problem folder",
        recognise: |root| has(root, "problem.toml"),
        reader: Some(Reader { read: folder::read, is_used: None }),
    },
    Layout {
        name: "ejudge",
        title: "an ejudge problem",
        recognise: |root| has_any(root, &["valuer.cfg", "problem.cfg", "../../conf/serve.cfg"]),
        reader: Some(Reader { read: |root, _| ejudge::read(root), is_used: Some(|_| true) }),
    },
    not_read("rime", "a rime problem", |root| root.join("PROBLEM").is_file() && has(root, "tests/TESTSET")),
    Layout {
        name: "sinol",
        title: "a sinol package",
        recognise: |root| {
            has(root, "prog") && has_any(root, &["in", "config.yml"])
                || has_all(root, &["in", "out", "config.yml"])
        },
        reader: Some(Reader { read: |root, _| sinol::read(root), is_used: Some(sinol::is_used) }),
    },
    Layout {
        name: "hydro",
        title: "a Hydro problem",
        recognise: |root| {
            let has_config = |name| {
                has_key(&root.join(name), &["type", "time", "memory", "checker_type", "subtasks", "filename"])
            };
            has(root, "testdata/config.yaml")
                || (has_all(root, &["problem.yaml", "testdata"]) && !has(root, "data"))
                || ["config.yaml", "config.yml"].into_iter().any(has_config)
        },
        reader: Some(Reader { read: |root, _| hydro::read(root), is_used: Some(|_| true) }),
    },
    Layout {
        name: "polygon",
        title: "a Polygon package",
        recognise: |root| has(root, "problem.xml"),
        reader: Some(Reader { read: |root, _| polygon::read(root), is_used: Some(|_| true) }),
    },
    Layout {
        name: "kattis",
        title: "a Kattis package",
        // Old DOMjudge problems have no `data`: they are a folder of tests with the settings beside them.
        recognise: |root| {
            has_any(root, &["problem.yaml", "data/secret"])
                || has_all(root, &["domjudge-problem.ini", "data"])
        },
        reader: Some(Reader { read: |root, _| kattis::read(root), is_used: Some(kattis::is_used) }),
    },
    Layout {
        name: "tps",
        title: "an IOI task (tps)",
        recognise: |root| {
            has(root, "problem.json")
                && has_any(root, &["subtasks.json", "solutions.json", "subtasks", "graders"])
        },
        reader: Some(Reader { read: |root, _| tps::read(root), is_used: Some(tps::is_used) }),
    },
    not_read("terry", "a Terry task", |root| has_any(root, &italian::SETTINGS) && has(root, "managers")),
    Layout {
        name: "italian",
        title: "a task in CMS's Italian format",
        recognise: |root| has_any(root, &italian::SETTINGS) || has(root, "gen/GEN"),
        reader: Some(Reader { read: |root, _| italian::read(root), is_used: Some(italian::is_used) }),
    },
    Layout {
        name: "cms-tests",
        title: "a folder of tests whose subtasks are in a cms.txt",
        recognise: |root| has(root, "cms.txt") || noi::line_for(root).is_some(),
        reader: Some(Reader { read: |root, _| noi::read(root), is_used: Some(|_| true) }),
    },
    Layout {
        name: "dmoj",
        title: "a DMOJ problem",
        recognise: |root| {
            has_key(&root.join("init.yml"), &["test_cases", "archive", "pretest_test_cases", "generator"])
        },
        reader: Some(Reader { read: |root, _| dmoj::read(root), is_used: Some(|_| true) }),
    },
    Layout {
        name: "uoj",
        title: "a UOJ problem",
        recognise: |root| has(root, "problem.conf"),
        reader: Some(Reader { read: |root, _| uoj::read(root), is_used: Some(|_| true) }),
    },
    not_read("syzoj", "a SYZOJ or LOJ problem", |root| {
        ["data.yml", "problem.yml"]
            .iter()
            .any(|name| has_key(&root.join(name), &["subtasks", "cases", "inputFile", "specialJudge"]))
    }),
    not_read("luogu", "a Luogu problem", |root| {
        has_key(&root.join("config.yml"), &["timeLimit", "memoryLimit", "subtaskId"])
    }),
    Layout {
        name: "themis",
        title: "a Themis problem",
        recognise: |root| {
            entries(root).is_ok_and(|paths| {
                paths.iter().any(|path| name_of(path).eq_ignore_ascii_case("settings.cfg"))
            })
        },
        reader: Some(Reader { read: |root, _| themis::read(root), is_used: Some(|_| true) }),
    },
    Layout {
        name: "library-checker",
        title: "a Library Checker problem",
        recognise: |root| has_all(root, &["info.toml", "sol"]),
        reader: Some(Reader { read: |root, _| library_checker::read(root), is_used: Some(|_| true) }),
    },
    not_read("pisek", "a pisek task", |root| {
        has_line(&root.join("config"), |line| line == "[task]" || line == "[tests]")
    }),
    not_read("tcframe", "a tcframe problem", |root| {
        has_line(&root.join("spec.cpp"), |line| line.contains("tcframe"))
    }),
    BARE_FOLDER,
];

/// This layout is used when no other is recognised.
pub const BARE_FOLDER: Layout = Layout {
    name: "folder",
    title: "a folder of tests",
    recognise: |_| false,
    reader: Some(Reader { read: |root, _| folder::read_bare(root), is_used: None }),
};

pub fn recognise(root: &Path) -> Option<&'static Layout> {
    LAYOUTS.iter().find(|layout| (layout.recognise)(root))
}

/// Gives the names that `--layout` takes.
pub fn readable_layouts() -> impl Iterator<Item = &'static str> {
    LAYOUTS.iter().filter(|layout| layout.reader.is_some()).map(|layout| layout.name)
}

fn has(root: &Path, name: &str) -> bool {
    root.join(name).symlink_metadata().is_ok()
}

fn has_any(root: &Path, names: &[&str]) -> bool {
    names.iter().any(|name| has(root, name))
}

fn has_all(root: &Path, names: &[&str]) -> bool {
    names.iter().all(|name| has(root, name))
}

fn has_line(file: &Path, is_wanted: impl Fn(&str) -> bool) -> bool {
    read_text(file).ok().flatten().is_some_and(|text| text.lines().map(str::trim).any(is_wanted))
}

/// Says whether a YAML file has one of these keys, at any depth.
fn has_key(file: &Path, keys: &[&str]) -> bool {
    has_line(file, |line| {
        line.split_once(':').is_some_and(|(key, _)| keys.contains(&key.trim_start_matches("- ").trim()))
    })
}
