//! Checks a file that olymp is asked to write, before the work starts. If the user forgets the file's name, the next
//! argument may be a solution, which must not be overwritten. A wrong path must not show only after a long run.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use olymp_base::files::{folder_of, is_compiled, is_same, read_start};
use olymp_base::save;
use olymp_run::Languages;

/// olymp's own sheets and pages begin with one of these.
const REPORT_STARTS: [&str; 3] = ["\u{feff}solution,", "\u{feff}rank,", "<!DOCTYPE html>"];
const PAGE_EXTENSIONS: [&str; 2] = ["html", "htm"];

/// Checks the file for a failing input, or for a checker's reason. `read` lists the files and folders that the run reads.
pub fn check_for_input(file: &Path, read: &[PathBuf]) -> Result<()> {
    check_place(file)?;
    ensure!(
        folder_of(file).is_dir(),
        "cannot write {}: it must be a file in an existing folder",
        file.display()
    );
    let is_read = |real: PathBuf| {
        real.is_file()
            && read.iter().filter_map(|path| path.canonicalize().ok()).any(|path| real.starts_with(path))
    };
    ensure!(
        !file.canonicalize().is_ok_and(is_read),
        "{} is one of the files that this run reads, and will not be overwritten",
        file.display()
    );
    Ok(())
}

pub fn check_for_reports(csv: Option<&Path>, html: Option<&Path>) -> Result<()> {
    ensure!(csv.is_none() || csv != html, "--csv and --html name the same file");
    check_for_report(csv, &["csv"])?;
    check_for_report(html, &PAGE_EXTENSIONS)
}

/// `other_reports` are the files that `--csv` and `--html` name.
pub fn check_for_workbook(file: &Path, other_reports: &[PathBuf]) -> Result<()> {
    let is_shared = other_reports.iter().any(|other| other == file || is_same(other, file));
    ensure!(!is_shared, "--xlsx names the same file as another report");
    check_for_report(Some(file), &["xlsx"])
}

pub fn check_for_statements(html: Option<&Path>, pdf: Option<&Path>) -> Result<()> {
    ensure!(html.is_none() || html != pdf, "--html and --pdf name the same file");
    check_for_report(html, &PAGE_EXTENSIONS)?;
    check_for_report(pdf, &["pdf"])
}

/// A report replaces only a file with one of these `extensions`, an earlier report or an empty file.
fn check_for_report(file: Option<&Path>, extensions: &[&str]) -> Result<()> {
    let Some(file) = file else { return Ok(()) };
    check_place(file)?;
    let real = file.canonicalize().unwrap_or_else(|_| file.into());
    let has_report_extension =
        real.extension().is_some_and(|own| extensions.iter().any(|usual| own.eq_ignore_ascii_case(usual)));
    let start = read_start(file, 32);
    ensure!(
        has_report_extension
            || start.is_empty()
            || REPORT_STARTS.iter().any(|usual| start.starts_with(usual.as_bytes())),
        "{} is not a report, and will not be overwritten",
        file.display()
    );
    Ok(())
}

fn check_place(file: &Path) -> Result<()> {
    let name = file.display();
    let is_link_to_source = file.canonicalize().is_ok_and(|real| Languages::is_source(&real));
    ensure!(
        !Languages::is_source(file) && !is_link_to_source,
        "{name} is a source file, and will not be overwritten"
    );
    ensure!(
        !is_compiled(file) && read_start(file, 2) != b"#!",
        "{name} is a program, and will not be overwritten"
    );
    ensure!(!file.is_dir(), "cannot write {name}: it is a folder");
    // Missing folders are made when the file is written, so only a file that is in their way is an error.
    if let Some(above) = folder_of(file).ancestors().find(|above| save::is_taken(above)) {
        ensure!(above.is_dir(), "cannot write {name}: {} is not a folder", above.display());
    }
    Ok(())
}
