//! Fills in a language's commands for one program, to compile it and to run it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use olymp_base::files::{self, name_of};
use olymp_sandbox::FORK_STUB;

use crate::compile::{Compiled, Failure};
use crate::depfile::DEPFILE;
use crate::executable::{Built, Executable, base_environment};
use crate::executor::Executor;
use crate::key::Key;
use crate::language::{Language, Toolchain};
use crate::options::BuildOptions;
use crate::origin::Origin;
use crate::precompile::{HeaderToPrecompile, starts_with_include};
use crate::sources::Sources;
use crate::store::{Shelf, Store};

const CRT: &str = include_str!("crt.pas");
/// The compiler finds a folder only by listing the one above it, so the unit has a folder inside its entry.
const CRT_FOLDER: &str = "units";

/// One build's values for the placeholders of a language's commands.
#[derive(Clone)]
pub(crate) struct Recipe<'a> {
    executor: &'a Executor,
    language: &'a Language,
    toolchain: &'a Toolchain,
    sources: &'a Sources,
    options: &'a BuildOptions,
    /// The flags of the defines are left out, so that builds with different defines share a precompiled header.
    flags: Vec<String>,
    debug_headers: Option<PathBuf>,
    /// The folder in the store that holds olymp's own `crt` for Pascal, if the compiler wants it.
    crt: Option<PathBuf>,
    pub key: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Linking {
    Static,
    Dynamic,
}

impl<'a> Recipe<'a> {
    pub fn new(
        executor: &'a Executor,
        language: &'a Language,
        toolchain: &'a Toolchain,
        sources: &'a Sources,
        standard: Option<&str>,
        options: &'a BuildOptions,
    ) -> Result<Recipe<'a>> {
        let mut flags = options.without_omitted(&language.flags);
        flags.extend(
            language
                .standard_flag
                .as_ref()
                .zip(standard)
                .map(|(flag, standard)| flag.replace("{}", standard)),
        );
        flags.extend(language.include_flags()?);
        let has_headers = options.is_debug() && !language.debug_headers.is_empty();
        let debug_headers =
            has_headers.then(|| stored(&executor.store, &language.debug_headers)).transpose()?;
        if options.is_debug() {
            let folder = debug_headers.as_deref().unwrap_or(Path::new(".")).to_string_lossy();
            flags.extend(language.debug_flags.iter().map(|flag| flag.replace("{debug_headers}", &folder)));
            flags.extend(debug_headers.iter().map(|folder| format!("-I{}", folder.display())));
        }
        let wants_crt = language.compile.iter().any(|word| word.contains("{crt_folder}"));
        let crt_files = || BTreeMap::from([(Path::new(CRT_FOLDER).join("crt.pas"), CRT.into())]);
        let crt = wants_crt.then(|| stored(&executor.store, &crt_files())).transpose()?;
        let all_flags = [flags.clone(), options.define_with(&language.define_flags)].concat();
        let settings =
            (&language.compile, all_flags, &language.static_flags, &language.environment, &language.reads);
        let mut key = Key::new().value(&settings).value(&toolchain.fingerprint);
        if wants_crt {
            key = key.value(CRT);
        }
        if language.links_fork_stub {
            key = key.value(&FORK_STUB);
        }
        // A linker lists nothing that it reads, but a library that is not the system's is named among the flags.
        let named = language.flags.iter().filter_map(|flag| flag.rsplit(['=', '@']).next()).map(Path::new);
        for file in named.filter(|file| file.is_absolute() && file.is_file()) {
            key = key.file_state(file);
        }
        if options.is_traced {
            key = key.value(&(&language.trace_prepare, &language.trace_flags));
        }
        let key = sources.key(key);
        Ok(Recipe { executor, language, toolchain, sources, options, flags, debug_headers, crt, key })
    }

    pub fn build(&self) -> Result<Built> {
        let remove_grader = |folder: &Path| match self.language.runs_from_source() {
            true => Ok(()),
            false => self.sources.grader.remove_sources(folder),
        };
        let compile = |linking| {
            let compiler = |folder: &Path| {
                self.prepare_tracing(folder)?;
                self.compiler(folder, linking)
            };
            self.executor.compile(&self.key, self.sources, compiler, remove_grader)
        };
        // The sanitizers cannot be linked statically.
        let is_static = !self.language.static_flags.is_empty() && !self.options.is_debug();
        let mut compiled = compile(if is_static { Linking::Static } else { Linking::Dynamic })?;
        // Not every system or set of flags can link statically, and a program may reuse a name of the C library.
        let is_about_linking = |said: &String| {
            ["-static", "ld returned", "linker command failed"].iter().any(|sign| said.contains(sign))
        };
        if is_static && compiled.as_ref().is_err_and(is_about_linking) {
            compiled = compile(Linking::Dynamic)?;
        }
        let Compiled { folder, fingerprint } = match compiled {
            Ok(compiled) => compiled,
            Err(complaint) => return Ok(Err(complaint)),
        };
        let mut executable = self.program(&folder, &fingerprint);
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

    /// Gives an error if the `complaint` about a program comes from the sandbox and not from the program. For that, an
    /// empty source is compiled in the sandbox and outside it, where it can do no harm.
    pub fn check_compiler(&self, complaint: &str) -> Result<()> {
        let empty = self.sources.emptied();
        let recipe = Recipe { sources: &empty, ..self.clone() };
        let compile_empty = |adjust: fn(Executable) -> Executable| -> Result<Option<Failure>> {
            let scratch = self.executor.scratch()?;
            empty.write_to(scratch.path())?;
            let Some(compiler) = recipe.compiler(scratch.path(), Linking::Dynamic)? else { return Ok(None) };
            self.executor.run_compiler(&adjust(compiler), scratch.path())
        };
        let Some(inside) = compile_empty(|compiler| compiler)? else { return Ok(()) };
        // An empty source is an error in many languages, so the two failures are compared.
        let outside = compile_empty(|compiler| Executable { is_trusted: true, ..compiler })?;
        let works_alike = outside.is_some_and(|outside| {
            outside.status == inside.status
                && (outside.complaint == inside.complaint || complaint != inside.complaint)
        });
        let name = &self.language.name;
        ensure!(
            works_alike,
            "the compiler for {name} does not work in the sandbox. If it needs more files, add them to \
             languages.{name}.reads in the config file; or use --no-sandbox. It says:\n{}",
            inside.complaint
        );
        Ok(())
    }

    fn program(&self, folder: &Path, build_fingerprint: &str) -> Executable {
        let Recipe { language, options, .. } = *self;
        let mut program = self.executable(&options.without_omitted(&language.run), folder);
        let running =
            (&language.run, &language.define_run_flags, &language.out_of_memory, &self.sources.main_class);
        let mut key = Key::new().value(build_fingerprint).value(&running);
        if options.is_debug() {
            key = key.value(&(
                &language.debug_run_flags,
                &language.debug_environment,
                language.debug_memory_factor,
            ));
        }
        program.fingerprint = key.finish();
        program.can_read_grader = self.sources.grader.is_present() && language.runs_from_source();
        program.runtime_of = language.tools.contains(&language.run[0]).then(|| language.name.clone());
        program.has_fork_stub = language.links_fork_stub && FORK_STUB.is_some();
        let mut run_flags = options.define_with(&language.define_run_flags);
        program.define(options);
        if options.is_debug() {
            run_flags.extend_from_slice(&language.debug_run_flags);
            program
                .variables
                .extend(language.debug_environment.iter().map(|(name, value)| (name.into(), value.into())));
            program.time_factor =
                Some(language.time_factor.unwrap_or(1.0) * language.debug_time_factor.unwrap_or(1.0));
            program.memory_factor = language.debug_memory_factor;
            program.is_debug = true;
        }
        program.words.splice(1..1, run_flags.into_iter().map(Into::into));
        let (runtime, files) = (language.faults.clone(), self.sources.originals.clone());
        Executable { origin: Origin { runtime, build_folder: folder.into(), files }, ..program }
    }

    /// Before a traced build is compiled, its runtime is compiled or its source is rewritten.
    fn prepare_tracing(&self, folder: &Path) -> Result<()> {
        if !self.options.is_traced {
            return Ok(());
        }
        match self.executor.run_compiler(&self.executable(&self.language.trace_prepare, folder), folder)? {
            Some(failure) => bail!("it cannot be traced:\n{}", failure.complaint),
            None => Ok(()),
        }
    }

    fn compiler(&self, folder: &Path, linking: Linking) -> Result<Option<Executable>> {
        if self.language.compile.is_empty() {
            return Ok(None);
        }
        let mut compiler = self.executable(&self.language.compile, folder);
        if self.language.environment.values().any(|value| value.contains("{tool_cache}")) {
            fs::create_dir_all(self.tool_cache())?;
            compiler.writable.push(self.tool_cache());
        }
        let folders = self.language.include_folders()?;
        let granted: Vec<PathBuf> =
            folders.iter().flat_map(|path| self.executor.access.without_hidden(path)).collect();
        // Of a folder that is hidden, such as the current one, only the headers in use are readable.
        let is_granted = |file: &PathBuf| granted.iter().any(|folder| file.starts_with(folder));
        compiler.readable.extend(self.sources.library.keys().filter(|file| !is_granted(file)).cloned());
        compiler
            .readable
            .extend(granted.into_iter().chain(self.debug_headers.clone()).chain(self.crt.clone()));
        // These are not among `flags`, so that the traced build shares the precompiled header of the normal one.
        if self.options.is_traced {
            compiler.words.extend(self.language.trace_flags.iter().map(Into::into));
        }
        if let Some(object) = self.fork_stub(folder) {
            // This way no `-x` among the flags makes a source of it.
            compiler.words.extend(["-Xlinker".into(), object.clone().into()]);
            compiler.readable.push(object);
        }
        if linking == Linking::Static {
            compiler.words.extend(self.language.static_flags.iter().map(Into::into));
        }
        if let Some(headers) = self.precompiled_header(folder) {
            compiler.words.extend(["-fpch-deps".into(), "-isystem".into(), headers.clone().into()]);
            compiler.readable.push(headers);
        }
        Ok(Some(compiler))
    }

    fn fork_stub(&self, folder: &Path) -> Option<PathBuf> {
        let tool = self.language.compile.first().filter(|_| self.language.links_fork_stub)?;
        let mut compiler = self.executable(std::slice::from_ref(tool), folder);
        compiler.words.extend(self.language.flags.iter().map(Into::into));
        self.executor.fork_stub(compiler, &self.toolchain.fingerprint)
    }

    /// The folder that holds it, if the program can use it and it is ready. If it is not, it is made later.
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
        let key =
            Key::new().value(&(header, command, &self.flags)).value(&self.toolchain.fingerprint).finish();
        let found = self.executor.store.find(Shelf::Headers, &key);
        if let (None, Ok(mut wanted)) = (&found, self.executor.header_to_precompile.lock()) {
            let without_defines = Recipe { options: &BuildOptions::default(), ..self.clone() };
            let command = without_defines.executable(command, folder).words;
            wanted.get_or_insert(HeaderToPrecompile { key, header: header.clone(), command });
        }
        found
    }

    fn executable(&self, command: &[String], folder: &Path) -> Executable {
        let (language, tools, access) = (self.language, &self.toolchain.tools, &self.executor.access);
        let mut words: Vec<OsString> = command.iter().flat_map(|word| self.expand(word, folder)).collect();
        if let Some((_, tool)) = tools.iter().find(|(word, _)| command.first() == Some(word)) {
            words[0] = tool.into();
        }
        let mut variables = base_environment(tools.iter().filter_map(|(_, tool)| tool.parent()));
        variables.extend(
            language.environment.iter().map(|(name, value)| (name.into(), self.fill(value, folder).into())),
        );
        let installed = tools.iter().flat_map(|(_, tool)| access.installation(tool));
        let listed = access.matching(&language.reads);
        let mut renames = vec![(format!("{}/", folder.display()), String::new())];
        if let Some((ours, theirs)) = &self.sources.renamed {
            renames.extend([(format!("./{ours}"), ours.clone()), (ours.clone(), theirs.clone())]);
        }
        Executable {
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
        // The dot keeps a name that starts with a dash from being a flag.
        let path_of = |name: &PathBuf| Path::new(".").join(self.sources.grader.path_of(name)).into();
        match word {
            "{flags}" => {
                let defines = self.options.define_with(&self.language.define_flags);
                self.flags.iter().chain(&defines).map(Into::into).collect()
            }
            "{sources}" => self.sources.units.iter().map(path_of).collect(),
            "{source}" => vec![path_of(&self.sources.entry)],
            _ => vec![self.fill(word, folder).into()],
        }
    }

    fn fill(&self, word: &str, folder: &Path) -> String {
        let source_folder = Path::new(".").join(self.sources.entry.parent().unwrap_or(Path::new("")));
        let crt_folder = self.crt.clone().unwrap_or_default().join(CRT_FOLDER);
        word.replace("{depfile}", DEPFILE)
            .replace("{crt_folder}", &crt_folder.to_string_lossy())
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

/// A folder with these files, which is the same from one build to the next.
fn stored(store: &Store, texts: &BTreeMap<PathBuf, String>) -> Result<PathBuf> {
    store.find_or_put(Shelf::Builds, &Key::new().value(texts).finish(), |folder| {
        texts.iter().try_for_each(|(name, text)| files::write_scratch(&folder.join(name), text.as_bytes()))
    })
}
