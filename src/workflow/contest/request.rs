//! What `contest` is asked to do.

use std::path::PathBuf;

use olymp_base::locale::Locale;

use crate::workflow::open::ProblemRequest;

pub struct Request {
    /// Its argument is a folder of problems, a `contest.toml` or one problem. Its flags hold for each problem.
    pub problems: ProblemRequest,
    pub handins: PathBuf,
    pub language: Option<String>,
    /// Each takes the place of the contest's own.
    pub pattern: Option<String>,
    pub roster: Option<PathBuf>,
    pub locale: Option<Locale>,
    /// The files that reports will replace.
    pub reports: Vec<PathBuf>,
    /// No earlier result is used.
    pub is_fresh: bool,
    /// The coach's page is written.
    pub gives_page: bool,
    pub gives_feedback: bool,
}
