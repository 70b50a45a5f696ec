//! The three pages in Chromium: on a phone, on paper and from the keyboard.

use std::path::Path;

use serde_json::Value;

use crate::chromium::{Chromium, Key, Medium};
use crate::hard_class::{SECRETS, WEAK, hard_class, write_pages};
use crate::workdir::Workdir;

const CHECKS: &str = include_str!("../programs/page_checks.js");
const MOST_TABS: usize = 60;

/// Runs one function of `page_checks.js`, and gives what it found wrong.
fn check(browser: &mut Chromium, name: &str) -> Vec<Value> {
    browser.evaluate(&format!("{CHECKS}; {name}()")).as_array().unwrap().clone()
}

#[track_caller]
fn assert_passes(browser: &mut Chromium, name: &str) {
    let found = check(browser, name);
    assert!(found.is_empty(), "{name} in {}: {found:#?}", browser.evaluate("[location.href, innerWidth]"));
}

fn assert_fits(browser: &mut Chromium, page: &Path) {
    for medium in [Medium::Phone, Medium::Paper] {
        browser.open(page, medium);
        assert_passes(browser, "overflows");
        assert_passes(browser, "deadLinks");
    }
}

/// Presses Tab until an element that matches the selector has the focus, and then Enter.
fn activate(browser: &mut Chromium, selector: &str) -> Result<(), String> {
    for _ in 0..MOST_TABS {
        browser.press(Key::Tab);
        if browser.evaluate(&format!("document.activeElement.matches('{selector}')")) == true {
            browser.press(Key::Enter);
            return Ok(());
        }
    }
    Err(format!("Tab does not reach {selector}"))
}

/// Follows a link with the keyboard. The element with the `target` id must then be on the screen.
fn follow(browser: &mut Chromium, target: &str) -> Result<(), String> {
    activate(browser, &format!("a[href=\"#{target}\"]"))?;
    let has_arrived =
        format!("{CHECKS}; location.hash == '#{target}' && isSeen(document.getElementById('{target}'))");
    if browser.evaluate(&has_arrived) == true {
        Ok(())
    } else {
        Err(format!("{target} is not on the screen"))
    }
}

fn assert_fit_for_the_wall(browser: &mut Chromium, page: &Path, problems: usize) {
    browser.open(page, Medium::Paper);
    assert_passes(browser, "overflows");
    let shown =
        "[...document.querySelectorAll('.standings .title')].filter(title => title.checkVisibility()).length";
    assert_eq!(browser.evaluate(shown), problems);
    assert_eq!(unfit_for_the_wall(browser), [""; 0]);
}

/// Gives the words on the page that must not be on a wall. Opening the details is the worst case.
fn unfit_for_the_wall(browser: &mut Chromium) -> Vec<&'static str> {
    let text = browser.evaluate(
        "document.querySelectorAll('details').forEach(one => one.open = true); document.body.innerText",
    );
    let text = text.as_str().unwrap();
    assert!(text.contains(WEAK) && text.contains("70*"), "{text}");
    let private = ["anna, boris", "COPY", "print(", ".py", "APPEAL-REASON"];
    private.into_iter().chain(SECRETS).filter(|word| text.contains(word)).collect()
}

#[test]
fn a_contest_s_pages_fit_a_phone_and_a_sheet_and_work_from_the_keyboard() {
    let Some((workdir, mut browser)) = hard_class(12).zip(Chromium::start()) else { return };
    for locale in ["en", "ru"] {
        write_pages(&workdir, locale);
        let coach = workdir.path(&format!("{locale}/coach.html"));
        let pupil = workdir.path(&format!("{locale}/pupils/{WEAK}.html"));
        assert_fits(&mut browser, &coach);
        assert_fits(&mut browser, &pupil);
        assert_fit_for_the_wall(&mut browser, &coach, 12);

        browser.open(&coach, Medium::Phone);
        assert_passes(&mut browser, "lostHeadings");
        browser.open(&coach, Medium::Phone);
        for target in ["attempt-1-10", "cell-1-10", "pupil-2"] {
            follow(&mut browser, target).unwrap();
        }

        browser.open(&pupil, Medium::Phone);
        follow(&mut browser, "problem-6").unwrap();
        activate(&mut browser, ".source summary").unwrap();
        let source = browser.evaluate("document.querySelector('.source[open]').innerText");
        assert!(source.as_str().unwrap().contains("print(0)"), "{source}");
    }
}

#[test]
fn twenty_problems_fit_the_sheet_for_the_wall() {
    let Some((workdir, mut browser)) = hard_class(20).zip(Chromium::start()) else { return };
    write_pages(&workdir, "ru");
    assert_fit_for_the_wall(&mut browser, &workdir.path("ru/coach.html"), 20);
}

/// Writes `judge.html`, on which 20 solutions meet 12 subtasks.
fn write_judge_s_page(workdir: &Workdir) {
    let long = "long_name_".repeat(12);
    for subtask in 1..=12 {
        let test = format!("wide/tests/{subtask}/{long}");
        workdir.write(&format!("{test}.in"), "1\n").write(&format!("{test}.ans"), "1\n");
    }
    workdir.write("wide/problem.toml", "[[subtask]]\npoints = 8.25\n".repeat(12));
    workdir.write(&format!("all/{long}.py"), "print('7' * 3000)").write("all/right.py", "print(1)");
    for number in 3..=20 {
        workdir.write(&format!("all/{number}.py"), format!("print({long} +)"));
    }
    workdir.olymp(&["judge", "wide", "all", "--time-limit", "60", "--html", "judge.html"]).exits(1);
}

#[test]
fn the_judge_s_page_passes_each_check_and_fails_it_once_it_is_damaged() {
    let Some((workdir, mut browser)) = hard_class(12).zip(Chromium::start()) else { return };
    write_judge_s_page(&workdir);
    let (page, browser) = (workdir.path("judge.html"), &mut browser);
    assert_fits(browser, &page);
    browser.open(&page, Medium::Phone);
    assert_passes(browser, "lostHeadings");
    browser.open(&page, Medium::Phone);
    follow(browser, "solution-3").unwrap();
    follow(browser, "row-3").unwrap();

    let damage = |browser: &mut Chromium, page: &Path, medium, rule: &str| {
        browser.open(page, medium);
        browser.evaluate(&format!("document.querySelector('style').append('{rule}')"));
    };
    for (medium, rule, name) in [
        (Medium::Phone, "pre { white-space: pre }", "overflows"),
        (Medium::Phone, "body { overflow-wrap: normal }", "overflows"),
        (Medium::Paper, ".overview { font-size: 16px }", "overflows"),
        (Medium::Paper, "pre { max-height: 3em; overflow: auto }", "overflows"),
        (Medium::Phone, ".scrolls tbody .name { position: static }", "lostHeadings"),
        (Medium::Phone, ".scrolls thead tr > * { position: static }", "lostHeadings"),
    ] {
        damage(browser, &page, medium, rule);
        assert!(!check(browser, name).is_empty(), "{name} does not notice {rule}");
    }
    damage(browser, &page, Medium::Phone, "#row-3 { visibility: hidden }");
    assert!(follow(browser, "solution-3").unwrap_err().contains("does not reach"));
    browser.open(&page, Medium::Phone);
    browser.evaluate("document.getElementById('solution-3').style.display = 'none'");
    assert!(follow(browser, "solution-3").unwrap_err().contains("not on the screen"));
    browser.evaluate("document.getElementById('solution-3').remove()");
    assert_eq!(check(browser, "deadLinks").len(), 1);

    write_pages(&workdir, "en");
    damage(
        browser,
        &workdir.path("en/coach.html"),
        Medium::Paper,
        "section.on-screen { display: block !important }",
    );
    assert_eq!(unfit_for_the_wall(browser).len(), 5 + SECRETS.len());
}
