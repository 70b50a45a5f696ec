//! Finds a problem's settings: in its contest, or else in what came with its folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use olymp_base::files::{name_of, read_text};

use super::config::{Config, Section};
use crate::links;

/// These settings are for a folder that came without its contest.
const USUAL: &str =
    "[problem]\nuse_stdin\nuse_stdout\nuse_corr\ncorr_pat=%02d.a\ntest_pat=%02d\ncheck_cmd=check";

pub struct Settings {
    pub file: PathBuf,
    pub keys: Section,
    /// The contest has a section for each of its compilers.
    pub languages: Vec<Section>,
    pub scoring: Scoring,
    pub has_valuer: bool,
    pub warnings: Vec<String>,
}

/// This says what gives points where no valuer does.
#[derive(Clone, Copy, PartialEq)]
pub enum Scoring {
    None,
    /// Each test has a score, as in `kirov` and `olympiad` contests.
    ByTest,
    /// The number of the first failed test decides, as in `moscow` contests.
    UpToFailure,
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
            let scoring = match system.as_str() {
                "acm" => Scoring::None,
                "kirov" | "olympiad" => Scoring::ByTest,
                "moscow" => Scoring::UpToFailure,
                other => bail!("{}: olymp does not follow the score_system `{other}`", place()),
            };
            let is_valued =
                scoring != Scoring::None && (keys.is_on("valuer_cmd") || keys.is_on("standard_valuer"));
            let mut warnings = Vec::new();
            if has_valuer && !is_valued {
                warnings.push(format!("{} does not use the problem's valuer.cfg", place()));
            }
            let languages = config.languages;
            return Ok(Settings { file, keys, languages, scoring, has_valuer: is_valued, warnings });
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
        Ok(Settings { file, keys, languages: Vec::new(), scoring: Scoring::None, has_valuer, warnings })
    }
}
