//! Finds a problem's settings: in its contest, or else in what came with its folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use olymp_base::files::{name_of, read_text};

use super::config::{Config, Section};
use crate::links;

/// For a folder that came without its contest.
const USUAL: &str =
    "[problem]\nuse_stdin\nuse_stdout\nuse_corr\ncorr_pat=%02d.a\ntest_pat=%02d\ncheck_cmd=check";

pub struct Settings {
    pub file: PathBuf,
    pub keys: Section,
    pub is_scored: bool,
    pub has_valuer: bool,
    pub warnings: Vec<String>,
}

impl Settings {
    pub fn find(root: &Path) -> Result<Settings> {
        let (conf, folder) = (root.join("../../conf"), name_of(&root.canonicalize()?));
        let (file, has_valuer) = (conf.join("serve.cfg"), root.join("valuer.cfg").exists());
        if let Some(text) = read_text(&file)? {
            links::check(&conf, &[], |path| path == Path::new("serve.cfg"))?;
            let place = || file.display().to_string();
            let config = Config::parse(&text).with_context(place)?;
            let keys = config.problem_in(&folder).with_context(place)?;
            let keys = keys.with_context(|| format!("{}: no [problem] is kept in `{folder}`", place()))?;
            let system = config.global.get("score_system").unwrap_or("acm").to_lowercase();
            let is_scored = system == "kirov" || system == "olympiad";
            let is_valued = is_scored && (keys.is_on("valuer_cmd") || keys.is_on("standard_valuer"));
            let warnings = [
                (has_valuer && !is_valued, format!("{} does not use the problem's valuer.cfg", place())),
                (!is_scored && system != "acm", format!("{}: olymp gives no `{system}` points", place())),
            ];
            let warnings = warnings.into_iter().filter_map(|(is_due, text)| is_due.then_some(text)).collect();
            return Ok(Settings { file, keys, is_scored, has_valuer: is_valued, warnings });
        }
        let own = root.join("problem.cfg");
        let (file, text, basis) = match read_text(&own)? {
            Some(text) => (own, text, "problem.cfg, which the contest may have changed"),
            None => (root.into(), USUAL.into(), "olymp's limits, with tests/01, tests/01.a and `check`"),
        };
        let keys = Config::parse(&text).and_then(|config| config.only_problem());
        let keys = keys.with_context(|| file.display().to_string())?;
        let warnings =
            vec![format!("{} has no ../../conf/serve.cfg, so it is judged by {basis}", root.display())];
        Ok(Settings { file, keys, is_scored: has_valuer, has_valuer, warnings })
    }
}
