//! Precompiles a heavy header, such as `bits/stdc++.h`, for the builds that follow the first.
//!
//! That takes longer than a build, so a detached copy of olymp does it at the lowest priority once this one has
//! ended. It compiles only the system's own header, never a user's code.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use olymp_base::files;
use olymp_sandbox::unix;
use regex_lite::Regex;

use crate::store::{Shelf, Store, open_lock};
use crate::{depfile, pruning};

pub const PRECOMPILE_ARGUMENT: &str = "--precompile";
/// Each takes about 120 MiB.
const MOST_KEPT: usize = 3;
/// Whoever called olymp may be about to remove its cache, or to time something.
const DELAY: Duration = Duration::from_millis(300);

/// A header that a build would have liked to find precompiled.
pub(crate) struct HeaderToPrecompile {
    pub key: String,
    pub header: String,
    /// Compiles the header, which is named last, in the entry's folder.
    pub command: Vec<OsString>,
}

impl HeaderToPrecompile {
    pub fn precompile_in_background(self, store: &Store) {
        let words = [PRECOMPILE_ARGUMENT.into(), store.root().into(), self.key.into(), self.header.into()];
        unix::start_detached(words.into_iter().chain(self.command).collect());
    }
}

/// Whether nothing but comments comes before the `#include` of `header`. A macro or a pragma there could change what
/// the header means.
pub(crate) fn starts_with_include(source: &[u8], header: &str) -> bool {
    let comments = r"(?s)\A(?:\s|//[^\n\\]*\n|/\*[^*\\]*\*+(?:[^/*\\][^*\\]*\*+)*/)*";
    let include = format!(r#"{comments}#[ \t]*include[ \t]*[<"]{}[>"]"#, regex_lite::escape(header));
    Regex::new(&include).is_ok_and(|include| include.is_match(&String::from_utf8_lossy(source)))
}

/// The detached process. `arguments` are those that follow `PRECOMPILE_ARGUMENT`.
pub fn precompile(arguments: &[OsString]) -> Result<()> {
    let [root, key, header, compiler, words @ ..] = arguments else { anyhow::bail!("too few arguments") };
    unix::lower_priority();
    std::thread::sleep(DELAY);
    let (store, key) = (Store::at(root.into()), key.to_string_lossy());
    let lock = open_lock(&Path::new(root).join(".olymp-headers-lock"))?;
    if lock.try_lock().is_err() || store.find(Shelf::Headers, &key).is_some() {
        return Ok(());
    }
    pruning::keep_newest(store.folder(Shelf::Headers), MOST_KEPT - 1);
    let draft = store.draft(Shelf::Headers, &key)?;
    let name = header.to_string_lossy();
    // The first is what the compiler falls back on if it finds the precompiled one unfit.
    files::write_scratch(&draft.folder.join(header), format!("#include_next <{name}>\n").as_bytes())?;
    files::write_scratch(&draft.folder.join("all.h"), format!("#include <{name}>\n").as_bytes())?;
    let mut command = Command::new(compiler);
    command.args(words).args(["-o".into(), PathBuf::from(format!("{name}.gch")), "all.h".into()]);
    command.env_clear().envs(crate::executable::base_environment(Path::new(compiler).parent()));
    let status =
        command.env("TMPDIR", &draft.folder).current_dir(&draft.folder).stdin(Stdio::null()).status();
    ensure!(status.context("cannot start the compiler")?.success(), "the header does not compile");
    let headers = depfile::outside_files(&draft.folder);
    draft.publish(headers).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_come_before_the_header() {
        let starts = |lead: &str| {
            starts_with_include(format!("{lead}#include <bits/stdc++.h>\n").as_bytes(), "bits/stdc++.h")
        };
        assert!(["", "\r\n// a\r\n", "/* a * b\n **/ /**/\n"].map(starts) == [true; 3]);
        let changing = [
            "#define int long long\n",
            "#pragma GCC optimize(3)\n",
            "// ",
            "// a \\\n",
            "/* a */ int x; /* b */\n",
            "/* ",
        ];
        assert!(changing.map(starts) == [false; 6]);
    }
}
