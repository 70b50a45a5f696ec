//! Fills in a language's commands for one program, to compile it and to run it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_base::files::{self, name_of};

use crate::executable::{Built, Executable, base_environment};
use crate::executor::Executor;
use crate::language::{Language, Toolchain};
use crate::precompile::{DEPFILE, Wish, starts_with_include};
use crate::sources::Sources;
use crate::store::{Key, Shelf};

/// One build's values for the placeholders of a language's commands.
pub(crate) struct Recipe<'a> {
    executor: &'a Executor,
    language: &'a Language,
    toolchain: &'a Toolchain,
    sources: &'a Sources,
    flags: Vec<String>,
    pub key: String,
}

impl<'a> Recipe<'a> {
    pub fn new(
        executor: &'a Executor,
        language: &'a Language,
        toolchain: &'a Toolchain,
        sources: &'a Sources,
        standard: Option<&str>,
    ) -> Recipe<'a> {
        let mut flags = language.flags.clone();
        flags.extend(
            language
                .standard_flag
                .as_ref()
                .zip(standard)
                .map(|(flag, standard)| flag.replace("{}", standard)),
        );
        let settings = format!(
            "{:?}",
            (&language.compile, &flags, &language.static_flags, &language.environment, &language.reads)
        );
        let key = sources.key(Key::new().text(&settings).text(&toolchain.fingerprint));
        Recipe { executor, language, toolchain, sources, flags, key }
    }

    pub fn build(&self) -> Result<Built> {
        let compile = |is_static| {
            self.executor.compile(&self.key, self.sources, |folder| self.compiler(folder, is_static))
        };
        let mut compiled = compile(true)?;
        // Not every system or set of flags can link statically, and a program may reuse a name of the C library.
        let is_about_linking = |said: &String| {
            ["-static", "ld returned", "linker command failed"].iter().any(|sign| said.contains(sign))
        };
        if !self.language.static_flags.is_empty() && compiled.as_ref().is_err_and(is_about_linking) {
            compiled = compile(false)?;
        }
        let folder = match compiled {
            Ok(folder) => folder,
            Err(complaint) => return Ok(Err(complaint)),
        };
        let mut executable = self.executable(&self.language.run, &folder);
        let command = executable.words.first().map(Path::new);
        if command.is_some_and(|command| command.starts_with(&folder) && !command.exists()) {
            let name = executable.tidy(&name_of(&self.sources.entry));
            return Ok(Err(format!("{name} compiles, but to a library and not to a program")));
        }
        let is_data =
            |name: &&PathBuf| !self.language.is_importable(name) && !self.sources.units.contains(name);
        let data = self.sources.files.keys().filter(is_data);
        executable.data_files = data.map(|name| (name.clone(), folder.join(name))).collect();
        Ok(Ok(executable))
    }

    fn compiler(&self, folder: &Path, is_static: bool) -> Result<Option<Executable>> {
        if self.language.compile.is_empty() {
            return Ok(None);
        }
        let mut compiler = self.executable(&self.language.compile, folder);
        if self.language.environment.values().any(|value| value.contains("{tool_cache}")) {
            fs::create_dir_all(self.tool_cache())?;
            compiler.writable.push(self.tool_cache());
        }
        let joined = self.flags.iter().filter_map(|flag| flag.strip_prefix("-I"));
        let apart = self
            .flags
            .windows(2)
            .filter(|pair| ["-I", "-isystem"].contains(&&*pair[0]))
            .map(|pair| &*pair[1]);
        let included = joined.chain(apart).map(Path::new).filter(|path| path.is_absolute());
        compiler.readable.extend(included.flat_map(|path| self.executor.access.carve(path)));
        if is_static {
            compiler.words.extend(self.language.static_flags.iter().map(Into::into));
        }
        if let Some(headers) = self.precompiled_header(folder) {
            compiler.words.extend(["-fpch-deps".into(), "-isystem".into(), headers.clone().into()]);
            compiler.readable.push(headers);
        }
        Ok(Some(compiler))
    }

    /// The folder that holds it, if the program can use it and it is ready. If it is not, it is wished for.
    fn precompiled_header(&self, folder: &Path) -> Option<PathBuf> {
        let (header, command) = (self.language.heavy_header.as_ref()?, &self.language.precompile);
        let can_use = |unit: &PathBuf| starts_with_include(&self.sources.files[unit], header);
        let is_local = self.sources.files.keys().any(|name| name.ends_with(header));
        if command.first() != self.language.compile.first()
            || is_local
            || !self.sources.units.iter().all(can_use)
        {
            return None;
        }
        let key = Key::new()
            .text(&format!("{:?}", (header, command, &self.flags)))
            .text(&self.toolchain.fingerprint)
            .finish();
        let found = self.executor.store.find(Shelf::Headers, &key);
        if let (None, Ok(mut wish)) = (&found, self.executor.header_wish.lock()) {
            *wish =
                Some(Wish { key, header: header.clone(), command: self.executable(command, folder).words });
        }
        found
    }

    fn executable(&self, command: &[String], folder: &Path) -> Executable {
        let (language, tools, access) = (self.language, &self.toolchain.tools, &self.executor.access);
        let mut words: Vec<OsString> = command.iter().flat_map(|word| self.expand(word, folder)).collect();
        if let Some((_, tool)) = tools.iter().find(|(word, _)| command.first() == Some(word)) {
            words[0] = tool.into();
        }
        let mut variables = base_environment(tools);
        variables.extend(
            language.environment.iter().map(|(name, value)| (name.into(), self.fill(value, folder).into())),
        );
        let installed = tools.iter().flat_map(|(_, tool)| access.installation(tool));
        let listed =
            language.reads.iter().flat_map(|pattern| matching(pattern)).flat_map(|path| access.carve(&path));
        let mut renames = vec![(format!("{}/", folder.display()), String::new())];
        if let Some((ours, theirs)) = &self.sources.renamed {
            renames.extend([(format!("./{ours}"), ours.clone()), (ours.clone(), theirs.clone())]);
        }
        Executable {
            fingerprint: Key::new()
                .text(&self.key)
                .text(&format!("{command:?} {}", self.sources.main_class))
                .finish(),
            time_factor: language.time_factor,
            out_of_memory: language.out_of_memory.clone(),
            can_start_warm: language.starts_warm
                && command.last().is_some_and(|last| last == "{build}/{source}"),
            words,
            variables,
            readable: installed.chain(listed).chain([folder.into()]).collect(),
            renames,
            ..Executable::default()
        }
    }

    fn expand(&self, word: &str, folder: &Path) -> Vec<OsString> {
        match word {
            "{flags}" => self.flags.iter().map(Into::into).collect(),
            // The dot keeps a name that starts with a dash from being a flag.
            "{sources}" => self.sources.units.iter().map(|unit| Path::new(".").join(unit).into()).collect(),
            "{source}" => vec![Path::new(".").join(&self.sources.entry).into()],
            _ => vec![self.fill(word, folder).into()],
        }
    }

    fn fill(&self, word: &str, folder: &Path) -> String {
        let source_folder = Path::new(".").join(self.sources.entry.parent().unwrap_or(Path::new("")));
        word.replace("{depfile}", DEPFILE)
            .replace("{class}", &self.sources.main_class)
            .replace("{tool_cache}", &self.tool_cache().to_string_lossy())
            .replace("{build}", &folder.to_string_lossy())
            .replace("{source_folder}", &source_folder.to_string_lossy())
            .replace("{source}", &self.sources.entry.to_string_lossy())
    }

    fn tool_cache(&self) -> PathBuf {
        self.executor.store.root().join("tools").join(&self.language.name)
    }
}

/// The path itself or, if it ends in `*`, all that start so.
fn matching(pattern: &str) -> Vec<PathBuf> {
    let Some(prefix) = pattern.strip_suffix('*') else { return vec![pattern.into()] };
    let entries = fs::read_dir(files::folder_of(Path::new(prefix))).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.to_string_lossy().starts_with(prefix)).collect()
}
