//! A program that is built and ready to run: its command, its environment and the files that it needs.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::key::Key;
use crate::options::{BuildOptions, ONLINE_JUDGE};
use crate::origin::Origin;

pub(crate) const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";
/// Checks take some memory of their own, however little the program does.
const LEAST_DEBUG_MIB: u64 = 256;

/// An executable, or what its compiler said.
pub type Built = Result<Executable, String>;

#[derive(Clone, Default)]
pub struct Executable {
    /// Changes whenever the program does: its sources, its tools, or any file that its compiler listed as read.
    pub fingerprint: String,
    pub time_factor: Option<f64>,
    /// What its runtime prints when memory runs out.
    pub out_of_memory: Vec<String>,
    /// These are copied into the folder of each run. Each pair is the name there, and the file.
    pub data_files: Vec<(PathBuf, PathBuf)>,
    /// It was built with `--debug`.
    pub is_debug: bool,
    /// It runs from its sources, and the problem's grader is among them.
    pub can_read_grader: bool,
    /// How many times the memory limit its checks need.
    pub(crate) memory_factor: Option<u64>,
    /// Its runs are forked from one that has started, where that can be done.
    pub is_forked: bool,
    pub(crate) origin: Origin,
    /// The name of its language, if an interpreter or a virtual machine runs it.
    pub(crate) runtime_of: Option<String>,
    /// It is a package's `build` or `run` script.
    pub(crate) is_script: bool,
    /// It reads and runs no code of the user's, so it may run outside the sandbox.
    pub(crate) is_trusted: bool,
    /// Its last word is a Python program, which the words before it run.
    pub(crate) can_start_warm: bool,
    /// It was linked with the code that lets a supervisor fork it.
    pub(crate) has_fork_stub: bool,
    pub(crate) words: Vec<OsString>,
    pub(crate) variables: Vec<(OsString, OsString)>,
    pub(crate) readable: Vec<PathBuf>,
    pub(crate) writable: Vec<PathBuf>,
    /// Turns olymp's names for the files back into the user's.
    pub(crate) renames: Vec<(String, String)>,
}

impl Executable {
    /// A binary or a script that needs no building.
    pub(crate) fn ready(path: &Path) -> Result<Executable> {
        let path = olymp_base::files::real_path(path)?;
        Ok(Executable {
            fingerprint: Key::new().file_state(&path).finish(),
            words: vec![path.clone().into()],
            variables: base_environment([]),
            readable: vec![path],
            ..Executable::default()
        })
    }

    /// The same program for a search, which runs it very often. It is started once and forked for each run, where that
    /// can be done. The time and the memory of such a run leave out the start, so only a cold run proves a verdict.
    pub fn forked(&self) -> Executable {
        Executable { is_forked: true, ..self.clone() }
    }

    /// A message of the program or its compiler, with the user's file names.
    pub fn tidy(&self, message: &str) -> String {
        let rename = |message: String, (ours, theirs): &(String, String)| message.replace(ours, theirs);
        self.renames.iter().fold(message.trim_end().into(), rename)
    }

    /// In any language, a program finds the defines in its environment.
    pub(crate) fn define(&mut self, options: &BuildOptions) {
        if options.omits_online_judge {
            self.variables.retain(|(name, _)| name != ONLINE_JUDGE);
            self.fingerprint = Key::new().value(&self.fingerprint).value(ONLINE_JUDGE).finish();
        }
        for define in &options.defines {
            self.variables.retain(|(name, _)| *name != *define.name);
            self.variables.push(((&define.name).into(), (&define.value).into()));
            self.fingerprint =
                Key::new().value(&self.fingerprint).value(&define.name).value(&define.value).finish();
        }
    }

    /// The memory and the stack that it may have under this limit, in MiB. With checks, the stack is the smaller,
    /// so that an endless recursion is reported by the runtime before the program is stopped.
    pub(crate) fn memory_and_stack_mib(&self, limit_mib: u64) -> (u64, u64) {
        let Some(factor) = self.memory_factor else { return (limit_mib, limit_mib) };
        let memory_mib = (limit_mib * factor).max(LEAST_DEBUG_MIB);
        (memory_mib, (memory_mib / 2).min(1024))
    }

    pub(crate) fn command(&self, memory_mib: u64) -> Vec<OsString> {
        self.words.iter().map(|word| with_limits(word, memory_mib)).collect()
    }

    pub(crate) fn environment(&self, memory_mib: u64) -> Vec<(OsString, OsString)> {
        self.variables.iter().map(|(name, value)| (name.clone(), with_limits(value, memory_mib))).collect()
    }
}

/// Fills in the placeholders that depend on the memory limit.
fn with_limits(word: &OsStr, memory_mib: u64) -> OsString {
    let Some(text) = word.to_str() else { return word.into() };
    // The JVM takes no stack over 1 GiB.
    let stack_kib = memory_mib.min(1024) << 10;
    let text =
        text.replace("{memory_mib}", &memory_mib.to_string()).replace("{stack_kib}", &stack_kib.to_string());
    if let Some((before, rest)) = text.split_once("{memory_mib-")
        && let Some((reserve, after)) = rest.split_once('}')
        && let Ok(reserve) = reserve.parse()
    {
        let heap_mib = memory_mib.saturating_sub(reserve).max(memory_mib.div_ceil(2));
        return format!("{before}{heap_mib}{after}").into();
    }
    text.into()
}

/// The variables that every program gets. These folders come first on its `PATH`.
pub(crate) fn base_environment<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Vec<(OsString, OsString)> {
    let mut path = OsString::new();
    for folder in folders {
        path.extend([folder.as_os_str(), ":".as_ref()]);
    }
    path.push(SYSTEM_PATH);
    vec![("PATH".into(), path), ("LANG".into(), "C.UTF-8".into()), (ONLINE_JUDGE.into(), "1".into())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heap_leaves_its_runtime_room_but_keeps_half_the_limit() {
        let heap = |limit| with_limits("-Xmx{memory_mib-44}m".as_ref(), limit);
        assert_eq!([heap(256), heap(64)], ["-Xmx212m", "-Xmx32m"]);
    }
}
