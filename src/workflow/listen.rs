//! `listen`: a problem folder for each problem that Competitive Companion sends.

mod server;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use olymp_base::save::{self, Batch};
use olymp_base::{files, interrupt};
use olymp_formats::Task;
use olymp_judge::{Event, Events};
use olymp_run::Config;

/// The extension sends to this port by default, among others. cph and competitest take 27121.
const USUAL_PORT: u16 = 10043;

pub struct Request {
    pub folder: PathBuf,
    /// The port and the template take the place of those in the config file.
    pub port: Option<u16>,
    pub template: Option<PathBuf>,
}

pub struct Received {
    pub task: Task,
    pub folder: PathBuf,
    /// These files were there already with other contents, so they were not replaced.
    pub kept: Vec<PathBuf>,
}

/// Goes on until it is interrupted. If one problem cannot be stored, it still takes the next.
pub fn run(request: &Request, events: Events, tell: impl Fn(&Received) -> Result<()>) -> Result<()> {
    let config = Config::load()?;
    let template =
        request.template.clone().or(config.listen.template.as_ref().map(|path| config.resolve(path)));
    // The template is read now, so that a wrong path shows before the round. It is read again for each problem.
    template_files(template.as_deref())?;
    let parent = &request.folder;
    fs::create_dir_all(parent).with_context(|| format!("cannot make the folder {}", parent.display()))?;
    interrupt::catch()?;
    let (port, arrivals) = server::start(request.port.or(config.listen.port).unwrap_or(USUAL_PORT))?;
    events(Event::Note(&format!(
        "listening on port {port}; click Competitive Companion's plus, and end with Ctrl-C"
    )));
    loop {
        let Ok(arrival) = arrivals.recv_timeout(Duration::from_millis(50)) else {
            interrupt::check()?;
            continue;
        };
        match arrival.and_then(|task| store(task, parent, template.as_deref(), events)) {
            Ok(received) => tell(&received)?,
            Err(error) => events(Event::Warning(&format!("{error:#}"))),
        }
    }
}

fn store(task: Task, parent: &Path, template: Option<&Path>, events: Events) -> Result<Received> {
    let (folder, mut warnings, mut kept) = (task.folder_in(parent), Vec::new(), Vec::new());
    let mut files = task.files(&mut warnings);
    match template_files(template) {
        Ok(template) => files.extend(template),
        Err(error) => warnings.push(format!("{error:#}")),
    }
    for warning in &warnings {
        events(Event::Warning(warning));
    }
    let (mut batch, mut seen) = (Batch::default(), HashSet::new());
    for (name, bytes) in files {
        let path = folder.join(&name);
        if !seen.insert(name.clone()) {
            // The template has a file of the same name as one of the problem's.
            kept.push(name);
        } else if save::is_taken(&path) {
            if !files::read(&path).is_ok_and(|there| there == bytes) {
                kept.push(name);
            }
        } else if !is_answer_to_kept_input(&name, &kept) {
            batch.create(&path, &bytes)?;
        }
    }
    batch.commit()?;
    Ok(Received { task, folder, kept })
}

/// A received answer is wrong for an input that the user has changed.
fn is_answer_to_kept_input(name: &Path, kept: &[PathBuf]) -> bool {
    name.extension().is_some_and(|extension| extension == "ans") && kept.contains(&name.with_extension("in"))
}

/// A file becomes `main.EXT`, and a folder's files keep their names.
fn template_files(template: Option<&Path>) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let Some(template) = template else { return Ok(Vec::new()) };
    ensure!(template.exists(), "there is no template {}", template.display());
    if !template.is_dir() {
        let name = Path::new("main").with_extension(template.extension().unwrap_or_default());
        return Ok(vec![(name, files::read(template)?)]);
    }
    let mut named = Vec::new();
    for file in files::files_under(template)? {
        named.push((file.strip_prefix(template)?.into(), files::read(&file)?));
    }
    Ok(named)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn receive(parent: &Path) -> Result<Received> {
        let tests = [json!({"input": "1 2\n", "output": "3\n"}), json!({"input": "2 2\n", "output": "4\n"})];
        let task = serde_json::from_value(json!({"name": "Sum", "tests": tests}))?;
        store(task, parent, None, &|_| {})
    }

    #[test]
    fn an_edited_input_does_not_get_the_received_answer() {
        let parent = tempfile::tempdir().unwrap();
        let samples = receive(parent.path()).unwrap().folder.join("samples");
        fs::write(samples.join("1.in"), "5 5\n").unwrap();
        for name in ["1.ans", "2.ans"] {
            fs::remove_file(samples.join(name)).unwrap();
        }
        assert_eq!(receive(parent.path()).unwrap().kept, [Path::new("samples/1.in")]);
        assert!(!samples.join("1.ans").exists());
        assert_eq!(fs::read(samples.join("2.ans")).unwrap(), b"4\n");
    }
}
