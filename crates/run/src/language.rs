//! One language: its table of commands and patterns, and finding its tools on this machine.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};
use olymp_base::{files, text};
use olymp_imports::Files;
use regex_lite::Regex;
use serde::Deserialize;
use toml::{Table, Value};

use crate::access::paths_matching;
use crate::key::Key;
use crate::tracing::TraceRuntime;

pub(crate) const MAX_SOURCE_MIB: u64 = 16;

/// `docs/languages.md` explains each key.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    /// The language at the end of its chain of `like`.
    #[serde(skip)]
    pub family: String,
    pub extensions: Vec<String>,
    /// These are its own extensions and those of its family.
    #[serde(skip)]
    pub(crate) source_extensions: Vec<String>,
    pub time_factor: Option<f64>,
    pub out_of_memory: Vec<String>,
    compiler: Option<String>,
    pub(crate) tools: Vec<String>,
    install: Option<String>,
    locate: Vec<String>,
    version: Vec<String>,
    pub(crate) compile: Vec<String>,
    pub run: Vec<String>,
    pub(crate) flags: Vec<String>,
    pub(crate) environment: BTreeMap<String, String>,
    pub(crate) reads: Vec<String>,
    libraries: Vec<String>,
    pub(crate) imports: Option<String>,
    pub(crate) import_names: Option<String>,
    pub(crate) import_files: Vec<String>,
    pub(crate) library_mark: Option<String>,
    pub(crate) program_mark: Option<String>,
    pub(crate) project_extension: Option<String>,
    pub(crate) editor_folders: Vec<String>,
    pub(crate) moves_grader: bool,
    pub(crate) embedding: Option<String>,
    standard_module: Vec<String>,
    pub(crate) static_flags: Vec<String>,
    pub(crate) heavy_header: Option<String>,
    pub(crate) precompile: Vec<String>,
    pub(crate) starts_warm: bool,
    pub(crate) links_fork_stub: bool,
    pub(crate) standard_flag: Option<String>,
    pub(crate) other_standards: Vec<String>,
    import_extensions: Vec<String>,
    keep_encoding: bool,
    pub(crate) include: Vec<PathBuf>,
    pub(crate) include_variables: Vec<String>,
    pub(crate) define_flags: Vec<String>,
    pub(crate) define_run_flags: Vec<String>,
    pub(crate) debug_flags: Vec<String>,
    pub(crate) debug_headers: BTreeMap<PathBuf, String>,
    pub(crate) debug_run_flags: Vec<String>,
    pub(crate) debug_environment: BTreeMap<String, String>,
    pub(crate) debug_time_factor: Option<f64>,
    pub(crate) debug_memory_factor: Option<u64>,
    pub(crate) trace_runtime: Option<TraceRuntime>,
    pub(crate) trace_prepare: Vec<String>,
    pub(crate) trace_flags: Vec<String>,
    pub(crate) empty_program: String,
    pub(crate) faults: Option<String>,
    #[serde(skip)]
    toolchain: OnceLock<Result<Toolchain, MissingTool>>,
}

/// The languages whose imports are found by reading their syntax, and can be inlined.
#[derive(Clone, Copy)]
pub enum ImportsLike {
    C,
    Rust,
}

/// A language's sources are read from the disk.
impl Files for Language {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok().filter(|real| real.is_file())
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.read_source(path)
    }
}

/// A language's tools as found here.
pub(crate) struct Toolchain {
    /// Each tool comes with the word that stands for it in a command.
    pub tools: Vec<(String, PathBuf)>,
    /// This changes when a tool does, or when a library is installed for one.
    pub fingerprint: String,
}

#[derive(Clone, Debug)]
pub struct MissingTool(pub String);

impl fmt::Display for MissingTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for MissingTool {}

impl Language {
    pub(crate) fn from_table(name: &str, tables: &BTreeMap<String, Table>) -> Result<Language> {
        let (mut table, mut family) = (tables[name].clone(), name.to_owned());
        for _ in 0..tables.len() {
            let Some(like) = table.remove("like") else { break };
            let model =
                like.as_str().and_then(|like| tables.get(like)).context("`like` names no language")?;
            family = like.as_str().unwrap_or_default().into();
            // Each language has its own extensions and its own compiler.
            for (key, value) in
                model.iter().filter(|(key, _)| !["extensions", "compiler"].contains(&key.as_str()))
            {
                table.entry(key).or_insert_with(|| value.clone());
            }
        }
        ensure!(!table.contains_key("like"), "`like` goes round in a circle");
        let mut language: Language = Value::Table(table).try_into()?;
        (language.name, language.family) = (name.into(), family);
        ensure!(!language.run.is_empty(), "`run` is missing");
        for (key, factor) in [
            ("time_factor", language.time_factor),
            ("debug_time_factor", language.debug_time_factor),
            ("debug_memory_factor", language.debug_memory_factor.map(|factor| factor as f64)),
        ] {
            ensure!(
                factor.is_none_or(|factor| (0.01..=100.0).contains(&factor)),
                "`{key}` must be from 0.01 to 100"
            );
        }
        ensure!(
            language.include.is_empty() || language.has_headers(),
            "`include` is for C, C++ and the languages like them"
        );
        for (key, pattern) in [
            ("imports", &language.imports),
            ("import_names", &language.import_names),
            ("library_mark", &language.library_mark),
            ("program_mark", &language.program_mark),
            ("embedding", &language.embedding),
        ] {
            pattern.as_deref().map(Regex::new).transpose().with_context(|| format!("`{key}`"))?;
        }
        language
            .extensions
            .iter_mut()
            .for_each(|extension| *extension = extension.trim_start_matches('.').into());
        for program in [language.compile.first(), language.run.first()].into_iter().flatten() {
            if !program.contains('{') && !language.tools.contains(program) {
                language.tools.push(program.clone());
            }
        }
        // Inherited tools that no command names any more are not needed.
        language.tools.retain(|tool| {
            [&language.compile, &language.run].iter().any(|command| command.first() == Some(tool))
        });
        Ok(language)
    }

    /// Whether its compiler searches include folders.
    pub fn has_headers(&self) -> bool {
        !self.include_variables.is_empty()
    }

    pub fn imports_like(&self) -> Option<ImportsLike> {
        if self.has_headers() {
            Some(ImportsLike::C)
        } else {
            (self.family == "rust").then_some(ImportsLike::Rust)
        }
    }

    /// Whether `--debug` changes how it is built or run.
    pub fn has_checks(&self) -> bool {
        !self.debug_flags.is_empty() || !self.debug_run_flags.is_empty() || self.debug_memory_factor.is_some()
    }

    /// Whether it has a traced build. One that is like another language but has other tools does not inherit that.
    pub fn can_trace(&self) -> bool {
        self.trace_runtime.is_some()
            && self.trace_prepare.first().is_some_and(|tool| self.tools.contains(tool))
    }

    /// Whether a program is run from its sources, so that it can read them all.
    pub(crate) fn runs_from_source(&self) -> bool {
        self.run.iter().any(|word| word.contains("{source"))
    }

    /// Whether the file's extension is one of this language's.
    pub(crate) fn is_own(&self, file: &Path) -> bool {
        file.extension()
            .is_some_and(|extension| self.source_extensions.iter().any(|known| extension == known.as_str()))
    }

    /// Whether the file's extension is that of a source or a header.
    pub(crate) fn is_importable(&self, file: &Path) -> bool {
        let mut known = self.source_extensions.iter().chain(&self.import_extensions);
        file.extension().is_some_and(|extension| known.any(|known| extension.eq_ignore_ascii_case(known)))
    }

    /// Whether the language's own library has a module of this name, which no local file may then replace.
    pub(crate) fn is_standard_module(&self, name: &str) -> bool {
        let (Some((word, arguments)), Ok(toolchain)) = (self.standard_module.split_first(), self.toolchain())
        else {
            return false;
        };
        let tool = toolchain.tools.iter().find(|(known, _)| known == word);
        tool.is_some_and(|(_, tool)| ask(tool, &[arguments, &[name.into()]].concat()).is_ok())
    }

    /// A source as its compiler wants it: UTF-8 with no mark and no final Ctrl-Z.
    pub(crate) fn read_source(&self, path: &Path) -> Result<Vec<u8>> {
        let mut bytes = files::read_at_most(path, MAX_SOURCE_MIB)?;
        let declares = |line: &[u8]| {
            line.starts_with(b"#") && line.windows(7).any(|word| word == b"coding:" || word == b"coding=")
        };
        let keeps_encoding = self.keep_encoding || bytes.split(|&byte| byte == b'\n').take(2).any(declares);
        if text::has_byte_order_mark(&bytes) || !keeps_encoding {
            bytes = olymp_base::source_text::decode(&bytes).into_owned().into_bytes();
        }
        bytes.pop_if(|last| *last == 0x1a);
        Ok(bytes)
    }

    pub fn is_installed(&self) -> bool {
        self.toolchain().is_ok()
    }

    pub(crate) fn toolchain(&self) -> Result<&Toolchain> {
        let found = self.toolchain.get_or_init(|| {
            self.find_tools().map_err(|cause| {
                let advice = self.install.as_ref().map_or(String::new(), |what| format!("; install {what}"));
                MissingTool(format!("{} needs {cause}{advice}", self.name))
            })
        });
        found.as_ref().map_err(|missing| missing.clone().into())
    }

    fn find_tools(&self) -> Result<Toolchain> {
        let (mut tools, mut fingerprint) = (Vec::new(), Key::new());
        for (index, word) in self.tools.iter().enumerate() {
            let name = match &self.compiler {
                Some(compiler) if index == 0 => compiler,
                _ => word,
            };
            let mut path = search_path(name).with_context(|| format!("`{name}`, which was not found"))?;
            if self.locate.first() == Some(word) && is_shim(&path) {
                let located = PathBuf::from(ask(&path, &self.locate[1..])?.trim_end());
                path = if located.is_dir() { located.join("bin").join(word) } else { located };
            }
            let real =
                path.canonicalize().with_context(|| format!("`{}`, which was not found", path.display()))?;
            fingerprint = fingerprint.file_state(&real);
            if self.version.first() == Some(word) {
                fingerprint = fingerprint.value(&ask(&path, &self.version[1..])?);
            }
            fingerprint = self.with_libraries(fingerprint, &path);
            tools.push((word.clone(), path));
        }
        Ok(Toolchain { tools, fingerprint: fingerprint.finish() })
    }

    /// Adds what is installed in the `libraries` folders of a tool. A library that is a folder counts by its name.
    fn with_libraries(&self, mut key: Key, tool: &Path) -> Key {
        let prefix = files::folder_of(files::folder_of(tool)).to_string_lossy();
        for folder in
            self.libraries.iter().flat_map(|pattern| paths_matching(&pattern.replace("{prefix}", &prefix)))
        {
            for library in files::entries(&folder).unwrap_or_default() {
                key = if library.is_dir() { key.value(&library) } else { key.file_state(&library) };
            }
        }
        key
    }
}

/// Skips compiler caches, which would write outside the sandbox.
fn search_path(name: &str) -> Option<PathBuf> {
    let is_usable =
        |path: &PathBuf| path.canonicalize().is_ok_and(|real| real.is_file() && !real.ends_with("ccache"));
    if name.contains('/') {
        return std::path::absolute(name).ok().filter(is_usable);
    }
    let path = env::var_os("PATH")?;
    env::split_paths(&path)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(name))
        .find(is_usable)
}

/// Version managers put their shims outside the system's own folder, but for a distribution's rustup.
fn is_shim(path: &Path) -> bool {
    !path.starts_with("/usr/bin") || path.canonicalize().is_ok_and(|real| real.ends_with("rustup"))
}

/// Asks from the root folder, so that no file among the solutions can choose a toolchain.
fn ask(tool: &Path, arguments: &[String]) -> Result<String> {
    match Command::new(tool).args(arguments).current_dir("/").stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        Ok(output) => {
            bail!("`{}`, which fails: {}", tool.display(), String::from_utf8_lossy(&output.stderr).trim())
        }
        Err(error) => bail!("`{}`, which does not start: {error}", tool.display()),
    }
}
