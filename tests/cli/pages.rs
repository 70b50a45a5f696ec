//! What the coach's page and a pupil's page say, in each language.

use std::fs;

use regex_lite::Regex;

use crate::hard_class::{SECRETS, WEAK, hard_class, write_pages};
use crate::workdir::Workdir;

fn html(workdir: &Workdir, page: &str) -> String {
    fs::read_to_string(workdir.path(page)).unwrap()
}

/// Gives the page's words, with one space in place of each run of tags and spaces.
fn words(workdir: &Workdir, page: &str) -> String {
    let html = html(workdir, page);
    let body = html.split_once("<body>").unwrap().1;
    Regex::new(r"(?:<[^>]*>|\s)+").unwrap().replace_all(body, " ").replace("&#39;", "'")
}

#[track_caller]
fn assert_says(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "no {part:?} in {}", page.replace("long", ""));
    }
}

#[test]
fn each_lost_point_is_explained_and_no_secret_reaches_a_pupil() {
    let Some(workdir) = hard_class(10) else { return };
    write_pages(&workdir, "en");
    let weak = format!("en/pupils/{WEAK}.html");
    assert_says(
        &words(&workdir, &weak),
        &[
            "In all 60/100",
            "weight 0.5, so its points count as 60 × 0.5 = 30",
            "1 WA 2 WA 3 WA 4 WA 5 WA 6 WA 7 AC",
            "Test sample/5 wrong answer",
            "Output cut: 2.9 KiB in all",
            "Standard error cut: only the end is shown",
            "sum/main.py python import helper",
            "sum/helper.py python cut: only the start is shown",
            "partly B half partly accepted 50/100",
            "Test 2: 50% of its points, because the checker found the answer only partly right. Konst",
            "Dialogue jury say 55 xxx",
            "x (cut: only the start is shown) program 550",
            "That is not your fault",
            "fails test 1: wrong answer. That test is secret, so it is not shown. olymp found no small example",
            "A source was handed in, but not used",
        ],
    );
    assert_says(
        &html(&workdir, &weak),
        &["<html lang=\"en\">", "<mark>101</mark>", "write <code>input()</code>"],
    );
    assert_says(
        &words(&workdir, "en/pupils/boris.html"),
        &["Reason: APPEAL-REASON The judge's own result: WA 0"],
    );
    assert_says(&words(&workdir, "en/pupils/anna.html"), &["nearly right on 55"]);
    for pupil in [WEAK, "anna", "boris"] {
        let page = html(&workdir, &format!("en/pupils/{pupil}.html"));
        for secret in SECRETS.into_iter().chain(["broke on"]) {
            assert!(!page.contains(secret), "{pupil} sees {secret}");
        }
    }
    assert_says(
        &words(&workdir, "en/coach.html"),
        &[
            "A sum ×0.5 50",
            "70* coach",
            "0 JE",
            "? unused",
            "the checker broke on 55",
            "The checker says: points 0.5 nearly right on 8282",
            "jury say 9393",
            "sum: anna, boris (in boris/sum_v1.py, which does not count) anna/sum.py print(",
            "# ORIGINAL boris/sum_v1.py print(sum(map(int, input().split()))) # COPY",
            "AC 50, this version does not count",
        ],
    );
}

#[test]
fn a_russian_page_has_no_english_sentence_of_olymp_s() {
    let Some(workdir) = hard_class(10) else { return };
    write_pages(&workdir, "ru");
    let weak = format!("ru/pupils/{WEAK}.html");
    assert_says(
        &words(&workdir, &weak),
        &[
            "60 × 0,5 = 30",
            "строка 1, значение 1: выведено `666",
            "Вашей вины в этом нет",
            "становится частью ответа",
            "ошибка компиляции",
        ],
    );
    assert_says(
        &words(&workdir, "ru/coach.html"),
        &["28 учеников, 10 задач", "программа завершилась с кодом 1", "66,67"],
    );
    // The jury's programs and Python speak English, and so does the message of a JE.
    let foreign = Regex::new(
        r"nearly right on|<pre[\s\S]*?</pre>|<code[\s\S]*?</code>|[^>]*broke on[^<]*|raise Exception",
    )
    .unwrap();
    let (tag, english) = (
        Regex::new(r#"<[^>]*?(?: (?:title|aria-label)="([^"]*)"[^>]*)?>"#).unwrap(),
        Regex::new("[A-Za-z]{2,} [a-z]{2,}").unwrap(),
    );
    for page in [&weak, "ru/pupils/boris.html", "ru/coach.html"] {
        let html = html(&workdir, page);
        assert_says(&html, &["<html lang=\"ru\">"]);
        let own = foreign.replace_all(html.split_once("<body>").unwrap().1, "|");
        let own = tag.replace_all(&own, "|$1|").replace("olymp judge", "");
        let found: Vec<&str> = english.find_iter(&own).map(|words| words.as_str()).collect();
        assert!(found.is_empty(), "{page}: {found:?}");
    }
}

#[test]
fn the_judge_s_page_names_the_slowest_test_and_has_half_points_and_each_dialogue() {
    let Some(workdir) = hard_class(10) else { return };
    let judge = |problem: &str, solutions: &[&str]| {
        let page = format!("new/folder/{problem}.html");
        workdir
            .olymp(&[&["judge", problem, "--time-limit", "60", "--html", &page], solutions].concat())
            .exits(1);
        words(&workdir, &page)
    };
    assert_says(
        &judge("half", &[&format!("class/{WEAK}/half.py")]),
        &["The slowest test is ", "partly accepted", "50% of its points", "nearly right on 8282"],
    );
    assert_says(
        &judge("talk", &[&format!("class/{WEAK}/talk.py"), "class/anna/talk.py"]),
        &["program 550", "jury say 9393"],
    );
    let below_a_file = ["judge", "sum", "class/anna/sum.py", "--html", "contest.toml/a/page.html"];
    workdir.olymp(&below_a_file).exits(2).complains("contest.toml is not a folder");
}
