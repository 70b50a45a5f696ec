//! What commit 53169e3 promised: its flags, JSON keys, `gen` bytes, config files and exported packages.
//! What c5a7149 wrote: problem folders, contests, specs, exports and pages.
//! The CSV columns are in `results.rs`, and the suites are pinned in `src/builtin/tests.rs`.

use sha2::{Digest, Sha256};

use crate::support::{PROBLEMS, olymp, olymp_on, repository};
use crate::workdir::{Judged, Workdir, actor, column, have_tools};

#[test]
fn every_command_keeps_its_flags() {
    for (command, flags) in [
        ("show", "--locale --editorial"),
        ("validate", "--subtask"),
        ("gen", "--seed --size --subtask --list"),
        (
            "judge",
            "--json --csv --html --all-tests --no-shrink --test --skip --time-limit --memory-limit --jobs --language --input-file --output-file --no-sandbox --allow-links --float-tolerance --ignore-case --checker --interactor",
        ),
        (
            "stress",
            "--seed --duration --save --generator --reference --validator --time-limit --memory-limit --jobs --language --input-file --output-file --no-sandbox --allow-links --float-tolerance --ignore-case --checker --interactor",
        ),
        (
            "verify-problem",
            "--all-tests --time-limit --memory-limit --jobs --language --input-file --output-file --no-sandbox --allow-links --float-tolerance --ignore-case --checker --interactor",
        ),
        ("export", "--format"),
    ] {
        let help = olymp(&[command, "--help"]).exits(0).stdout;
        for flag in flags.split_whitespace() {
            assert!(help.split_whitespace().any(|word| word == flag), "{command} {flag}");
        }
    }
}

#[test]
fn json_keeps_its_keys() {
    let judged = Judged::of(Workdir::empty().command(&["choice", actor()]));
    let solution = judged.solution();
    for (object, keys) in [
        (
            &judged.report,
            "schema problem time_limit_ms memory_limit_mib missing_protections narrowed solutions",
        ),
        (solution, "path language verdict score max_score message time_limit_ms groups tests"),
        (&solution["groups"][0], "name verdict score max_score message"),
        (&solution["tests"][0], "name verdict cpu_ms wall_ms memory_kib message"),
    ] {
        keys.split(' ').for_each(|key| assert!(object.get(key).is_some(), "{key}"));
    }
    assert_eq!(solution["tests"][0]["name"], "sample/01-sample");
}

#[test]
fn gen_keeps_its_bytes() {
    let hashes = PROBLEMS.map(|problem| {
        let (list, mut hash) = (olymp(&["gen", problem, "--list"]).stdout, Sha256::new());
        hash.update(olymp(&["gen", problem, "sample"]).exits(0).stdout);
        for family in
            list.lines().skip(1).filter_map(|line| line.split(' ').next()).filter(|name| !name.is_empty())
        {
            for flags in [["--seed", "5"], ["--size", "777"]] {
                hash.update(olymp(&[&["gen", problem, family][..], &flags].concat()).exits(0).stdout);
            }
        }
        format!("{:x}", hash.finalize())
    });
    assert_eq!(
        hashes,
        [
            "87639003abbcf3a400fe5bbf29785638ee81d0614eaf88377b361a13b07e1d36",
            "7930dff2653ff677cce97b9c07e3d0d741892fa2cfea46fdd76b6524fcedfed0",
            "703cfbd709025859c2a4c39a6f03ba7402baef01f16e18df59e9864be4d7e26a"
        ]
    );
}

#[test]
fn a_config_with_every_key_and_placeholder_still_works() {
    let config = r#"
        [languages.shell]
        extensions = ["sh"]
        tools = ["sh"]
        compiler = "sh"
        install = "a shell"
        locate = ["sh", "-c", "echo /bin/sh"]
        version = ["sh", "-c", "echo 1"]
        compile = ["sh", "-c", "cat {source_folder}/part.inc $0 >program; : >{depfile}", "{sources}"]
        flags = ["-e"]
        run = ["sh", "{flags}", "{build}/program", "{memory_mib}", "{stack_kib}", "{class}"]
        time_factor = 2
        environment = { WORD = "set", KEPT = "{tool_cache}" }
        reads = ["/etc/passwd*"]
        imports = '# uses (\w+)'
        import_files = ["{}.inc", "{stem}/{}.inc"]
        import_extensions = ["inc"]
        keep_encoding = true
        out_of_memory = ["no room"]

        [languages.other]
        like = "shell"
    "#;
    let workdir = Workdir::with(&[("", "part set 256 262144 Main")]);
    workdir
        .write("config.toml", config)
        .write("part.inc", "echo part\n")
        .write("a.sh", "# uses part\necho $WORD $@\n");
    workdir.judge("a.sh", &["--language", "other"]).is("AC");
}

#[test]
fn exported_packages_are_judged_and_verified() {
    if !have_tools(&["g++"]) {
        return;
    }
    let workdir = Workdir::empty();
    for (format, solutions, scores) in [
        ("kattis-legacy", "submissions", "100 0"),
        ("kattis-2025-09", "submissions", "100 0"),
        ("folder", "solutions", "null null"),
    ] {
        let package = format!("{}/tests/released/{format}", repository().display());
        let (right, wrong) =
            (format!("{package}/{solutions}/accepted"), format!("{package}/{solutions}/wrong_answer"));
        let checker = format!("{package}/check.cpp");
        let flags: &[&str] = if format == "folder" { &["--checker", &checker] } else { &[] };
        let judged = Judged::of(workdir.command(&[&[&package[..], &right, &wrong], flags].concat()));
        let results = &judged.report["solutions"];
        assert_eq!(
            (column(results, "verdict"), column(results, "score")),
            ("AC WA".into(), scores.into()),
            "{format}"
        );
        workdir.olymp(&["verify-problem", &package, "--time-limit", "60"]).exits(0).says("all legal; 2 of 2");
    }
}

fn of_c5a7149(name: &str) -> String {
    format!("{}/tests/released/c5a7149/{name}", repository().display())
}

/// Anna's output is right, though it is not the jury's answer. Boris is right only in the first subtask.
#[track_caller]
fn assert_scores_as_in_c5a7149(problem: &str) {
    if !have_tools(&["python3", "g++"]) {
        return;
    }
    let paths = [problem, "class/anna/split.py", "class/boris/A.py", "class/vera/split.py"].map(of_c5a7149);
    let workdir = Workdir::empty();
    let judged = Judged::of(workdir.command(&paths.each_ref().map(String::as_str)));
    let results = &judged.report["solutions"];
    assert_eq!(column(results, "verdict"), "AC WA WA", "{problem}");
    assert_eq!(column(results, "score"), "100 30 0", "{problem}");
}

#[test]
fn a_built_folder_of_c5a7149_and_its_exports_score_the_same() {
    for problem in ["split", "folder", "kattis-legacy", "kattis-2025-09", "polygon", "cms"] {
        assert_scores_as_in_c5a7149(problem);
    }
}

#[test]
fn a_built_folder_of_c5a7149_verifies_and_is_built_again() {
    if !have_tools(&["python3"]) {
        return;
    }
    let (workdir, split) = (Workdir::empty(), of_c5a7149("split"));
    for file in olymp_base::files::files_under(split.as_ref()).unwrap() {
        let name = file.strip_prefix(&split).unwrap().display();
        workdir.write(&format!("p/{name}"), std::fs::read(&file).unwrap());
    }
    workdir.olymp(&["verify-problem", "p"]).exits(0).says("all legal; 2 of 2");
    let built = workdir.olymp(&["build", "p"]).exits(0).stdout;
    assert!(!built.contains("Kept"), "the old tests were taken for the user's: {built}");
}

#[test]
fn a_contest_of_c5a7149_gives_the_same_marks_and_renews_its_pages() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::empty();
    workdir.write("pages/zoya.html", std::fs::read(of_c5a7149("pages/zoya.html")).unwrap());
    let (contest, class) = (of_c5a7149("contest.toml"), of_c5a7149("class"));
    workdir.olymp(&["contest", &contest, &class, "--csv", "marks.csv", "--feedback", "pages"]).exits(0);
    assert_eq!(
        std::fs::read_to_string(workdir.path("marks.csv")).unwrap().replace('\r', ""),
        "\u{feff}rank,name,split,total\n1,anna,200,200\n2,boris,60,60\n3,vera,0,0\n3,zoya,,0\n"
    );
    assert_eq!(std::fs::read_dir(workdir.path("pages")).unwrap().count(), 4);
}

#[test]
fn a_spec_of_c5a7149_allows_the_same_inputs() {
    let (problem, legal) =
        (of_c5a7149("queries"), std::fs::read_to_string(of_c5a7149("queries/1.in")).unwrap());
    olymp_on(&["validate", &problem], &legal).exits(0);
    olymp_on(&["validate", &problem], format!("7{}", &legal[1..])).exits(1);
}
