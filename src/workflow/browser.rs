//! Prints a page to PDF with Chromium or Chrome.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use olymp_base::text::{cut, one_line};
use olymp_base::{files, interrupt};

const NAMES: [&str; 5] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
/// The browser opens no window, and asks no server for anything.
const FLAGS: [&str; 11] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
];
const PATIENCE: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(20);
const QUOTED_WIDTH: usize = 300;

pub struct Browser(PathBuf);

impl Browser {
    pub fn find() -> Result<Browser> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders: Vec<PathBuf> =
            std::env::split_paths(&path).filter(|folder| folder.is_absolute()).collect();
        for name in NAMES {
            let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
            if let Some(program) = folders.iter().map(|folder| folder.join(&name)).find(|file| file.is_file())
            {
                return Ok(Browser(program));
            }
        }
        bail!(
            "a PDF needs Chromium or Chrome, and PATH has none of {}; install one, or write the page with \
             `olymp show --html` and print it from any browser",
            NAMES.join(", ")
        )
    }

    /// The same page gives the same bytes, as long as the browser and the fonts are the same.
    pub fn print(&self, html: &str) -> Result<Vec<u8>> {
        let folder = self.new_folder().context("cannot make a temporary folder for the browser")?;
        let place = std::path::absolute(folder.path())?;
        let (page, pdf, log) = (place.join("page.html"), place.join("page.pdf"), place.join("log"));
        files::write_scratch(&page, html.as_bytes())?;
        let mut command = Command::new(&self.0);
        command
            .args(FLAGS)
            .arg(flag("--user-data-dir=", &place.join("profile")))
            .arg(flag("--print-to-pdf=", &pdf));
        if is_root() {
            // Chromium does not start as root with its sandbox.
            command.arg("--no-sandbox");
        }
        command.arg(&page).stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);
        let name = self.0.display();
        wait(command.spawn().with_context(|| format!("cannot start {name}"))?)?;
        let mut bytes = files::read(&pdf).unwrap_or_default();
        if !bytes.starts_with(b"%PDF-") || !bytes.trim_ascii_end().ends_with(b"%%EOF") {
            let said = files::read_text(&log)?.unwrap_or_default();
            let last = said.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("nothing");
            bail!("{name} printed no PDF, and said: {}", cut(&one_line(last), QUOTED_WIDTH));
        }
        remove_dates(&mut bytes);
        Ok(bytes)
    }

    /// Ubuntu's Chromium is a snap. It has a /tmp of its own, and shares only its folder in the user's home.
    fn new_folder(&self) -> std::io::Result<tempfile::TempDir> {
        let is_snap =
            files::name_of(&self.0).starts_with("chromium") && Path::new("/snap/bin/chromium").exists();
        let mut parent = std::env::temp_dir();
        if is_snap && let Some(home) = std::env::home_dir() {
            parent = home.join("snap/chromium/common");
            std::fs::create_dir_all(&parent)?;
        }
        tempfile::Builder::new().prefix("olymp-print-").tempdir_in(parent)
    }
}

fn flag(name: &str, path: &Path) -> std::ffi::OsString {
    let mut flag = std::ffi::OsString::from(name);
    flag.push(path);
    flag
}

#[cfg(unix)]
fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}

fn wait(mut browser: Child) -> Result<()> {
    let start = Instant::now();
    while browser.try_wait()?.is_none() {
        if interrupt::is_requested() || start.elapsed() > PATIENCE {
            browser.kill()?;
            browser.wait()?;
            break;
        }
        std::thread::sleep(POLL);
    }
    interrupt::check()?;
    ensure!(start.elapsed() <= PATIENCE, "the browser printed nothing in {} s", PATIENCE.as_secs());
    Ok(())
}

/// Spaces take the place of the two dates, so that the offsets in the PDF stay right.
fn remove_dates(pdf: &mut [u8]) {
    for key in [&b"/CreationDate (D:"[..], b"/ModDate (D:"] {
        if let Some(start) = pdf.windows(key.len()).position(|window| window == key)
            && let Some(length) = pdf[start..].iter().position(|&byte| byte == b')')
        {
            pdf[start..=start + length].fill(b' ');
        }
    }
}
