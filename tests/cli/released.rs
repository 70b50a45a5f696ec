//! What commit 53169e3 promised: its flags, JSON keys, `gen` bytes, config files and exported packages.
//! Its CSV columns are in `results.rs`, and its suites are pinned in `src/builtin/tests.rs`.

use sha2::{Digest, Sha256};

use crate::support::{PROBLEMS, olymp, repository};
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
