//! The files that a traced build adds to a program. With them, a run says which of its code it reached.

use serde::Deserialize;

use crate::executable::Executable;
use crate::key::Key;
use crate::sources::Sources;

/// A traced program writes this file into its folder when it ends.
pub const TRACE_FILE: &str = "olymp.trace";

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TraceRuntime {
    Native,
    Python,
}

impl TraceRuntime {
    /// Puts its files beside the program's main source.
    pub fn add_to(self, sources: &mut Sources) {
        let files: &[(&str, &str)] = match self {
            TraceRuntime::Native => &[("olymp_trace.c", include_str!("tracing/olymp_trace.c"))],
            TraceRuntime::Python => &[
                ("olymp_trace.py", include_str!("tracing/olymp_trace.py")),
                ("olymp_rewrite.py", include_str!("tracing/olymp_rewrite.py")),
            ],
        };
        for &(name, text) in files {
            sources.files.insert(sources.entry.with_file_name(name), text.into());
        }
    }
}

impl Executable {
    /// The same traced program, but one that fails once it has run very many blocks. Each runtime has its own limit.
    pub fn for_short_runs(mut self) -> Executable {
        self.variables.push(("OLYMP_SHORT_RUN".into(), "1".into()));
        self.fingerprint = Key::new().value(&self.fingerprint).value("short").finish();
        self
    }
}
