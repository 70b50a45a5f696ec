//! Turns sources into an executable: compiled in the sandbox, or taken from the store.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use olymp_base::files::{self, name_of};

use crate::executable::{Executable, base_environment};
use crate::executor::{Executor, Job};
use crate::helper::read_ends;
use crate::imports;
use crate::language::{Language, Toolchain};
use crate::request::{Allowance, Streams};
use crate::scratch::grant_all;
use crate::sources::{Added, Sources};
use crate::store::{Key, Shelf};
use crate::unix;

const COMPILE_ALLOWANCE: Allowance = Allowance {
    cpu: Duration::from_secs(90),
    wall: Duration::from_secs(180),
    memory_mib: 2048,
    output_mib: 1024,
};
const DEPFILE: &str = "olymp.d";
/// A compiler removes what it could not finish, so a disk that it found full has this much room again at most.
const NEARLY_FULL_BYTES: u64 = 64 << 20;

/// An executable, or what its compiler said.
pub type Built = Result<Executable, String>;

pub struct BuildRequest<'a> {
    /// A source file, a folder of them, or a ready executable.
    pub path: &'a Path,
    /// `None` for a ready executable.
    pub language: Option<&'a Language>,
    /// The version of the language, such as `17` for C++.
    pub standard: Option<&'a str>,
    /// Whether the language's other standards are tried if it does not compile, as old jury code needs.
    pub tries_other_standards: bool,
    pub entry: Option<&'a Path>,
    pub added: Added,
}

impl Executor {
    /// An error is not the program's fault: a missing compiler, say, or a full disk.
    pub fn build(&self, request: &BuildRequest) -> Result<Built> {
        let Some(language) = request.language else { return self.ready(request).map(Ok) };
        let toolchain = language.toolchain()?;
        let sources = &Sources::gather(&self.access, language, request.path, &request.added, request.entry)?;
        let mut standards = vec![request.standard];
        if request.tries_other_standards {
            standards.extend(language.other_standards.iter().map(|standard| Some(standard.as_str())));
        }
        let recipe = |standard| Recipe::new(self, language, toolchain, sources, standard);
        let mut recipes: Vec<Recipe> = standards.into_iter().map(recipe).collect();
        // The standard that worked before is not sought again.
        recipes.sort_by_cached_key(|recipe| self.store.find(Shelf::Builds, &recipe.key).is_none());
        let mut first_complaint = None;
        for recipe in recipes {
            match recipe.build()? {
                Ok(executable) => return Ok(Ok(executable)),
                Err(complaint) => first_complaint.get_or_insert(complaint),
            };
        }
        Ok(Err(first_complaint.unwrap_or_default()))
    }

    /// Nothing is built into a ready executable, but it finds the added files in its folder.
    fn ready(&self, request: &BuildRequest) -> Result<Executable> {
        let mut executable = Executable::ready(request.path)?;
        for (name, bytes) in request.added.resources.iter().chain(&request.added.files) {
            let key = Key::new().bytes(bytes).finish();
            let entry = self
                .store
                .find_or_put(Shelf::Builds, &key, |entry| files::write(&entry.join("data"), bytes))?;
            executable.data_files.push((name.clone(), entry.join("data")));
            executable.fingerprint += &key;
        }
        Ok(executable)
    }

    /// Builds a folder whose `build` script, if it has one, leaves a program called `run`.
    pub fn build_scripted(&self, folder: &Path) -> Result<Built> {
        let sources = Sources::verbatim(folder)?;
        let key = sources.key(Key::new().text("scripts"));
        let script = |copy: &Path, name: &str| Executable {
            fingerprint: key.clone(),
            words: vec![copy.join(name).into()],
            variables: base_environment(&[]),
            readable: vec![copy.into()],
            ..Executable::default()
        };
        let builder = |copy: &Path| Ok(copy.join("build").is_file().then(|| script(copy, "build")));
        let copy = match self.compile(&key, &sources, builder)? {
            Ok(copy) if copy.join("run").is_file() => copy,
            Ok(_) => return Ok(Err("`build` left no `run`".into())),
            Err(complaint) => return Ok(Err(complaint)),
        };
        let named = |file: PathBuf| Ok((file.strip_prefix(&copy)?.into(), file));
        let data_files = files::files_under(&copy)?.into_iter().map(named).collect::<Result<_>>()?;
        Ok(Ok(Executable { data_files, ..script(&copy, "run") }))
    }

    /// A source file and the local files that it imports, itself first, each by its path from a common folder.
    pub fn source_with_imports(&self, language: &Language, path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let imports::Closure { entry, mut files } = imports::closure(&self.access, language, path)?;
        Ok(files.remove_entry(&entry).into_iter().chain(files).collect())
    }

    /// The folder of the finished build, or what the compiler said.
    fn compile(
        &self,
        key: &str,
        sources: &Sources,
        compiler: impl Fn(&Path) -> Result<Option<Executable>>,
    ) -> Result<Result<PathBuf, String>> {
        if let Some(folder) = self.store.find(Shelf::Builds, key) {
            return Ok(Ok(folder));
        }
        let draft = self.store.draft(Shelf::Builds, key)?;
        sources.files.iter().try_for_each(|(name, bytes)| files::write(&draft.folder.join(name), bytes))?;
        grant_all(&draft.folder);
        if let Some(compiler) = compiler(&draft.folder)? {
            if let Some(complaint) = self.run_compiler(&compiler, &draft.folder)? {
                return Ok(Err(complaint));
            }
            // The sandbox turns the linker's own `chmod` into nothing.
            grant_all(&draft.folder);
        }
        let depfile = fs::read(draft.folder.join(DEPFILE)).unwrap_or_default();
        draft.publish(outside_headers(&String::from_utf8_lossy(&depfile))).map(Ok)
    }

    /// What it said, if it failed.
    fn run_compiler(&self, compiler: &Executable, folder: &Path) -> Result<Option<String>> {
        let scratch = self.scratch()?;
        let log = scratch.path().join("log");
        let mut streams = Streams::to_files(None, &log, &log)?;
        streams.stderr = streams.stdout.try_clone()?;
        let outcome = self.spawn(Job::new(compiler, folder, COMPILE_ALLOWANCE), streams)?.wait(&|| false)?;
        if outcome.exit_code() == Some(0) {
            return Ok(None);
        }
        self.check_disk()?;
        let said = compiler.tidy(&read_ends(&log, 6000, 1000)?);
        let lacks_space =
            said.to_lowercase().contains("no space left") && unix::free_bytes(folder) < NEARLY_FULL_BYTES;
        if lacks_space || said.contains("Disk quota exceeded") || unix::free_bytes(folder) == 0 {
            let cache = self.store.root().display();
            bail!(
                "the disk that holds {cache} is full; free some space, or set OLYMP_CACHE to another folder"
            );
        }
        let is_plain = outcome.exit_code().is_some() && !said.is_empty();
        Ok(Some(if is_plain { said } else { format!("the compiler {outcome}\n{said}") }))
    }
}

/// The absolute paths in a rule for `make`.
fn outside_headers(depfile: &str) -> Vec<PathBuf> {
    let words = depfile.replace("\\ ", "\0");
    let paths = words.split_ascii_whitespace().filter(|path| path.starts_with('/'));
    paths.map(|path| path.replace('\0', " ").into()).collect()
}

/// One build's values for the placeholders of a language's commands.
struct Recipe<'a> {
    executor: &'a Executor,
    language: &'a Language,
    toolchain: &'a Toolchain,
    sources: &'a Sources,
    flags: Vec<String>,
    key: String,
}

impl<'a> Recipe<'a> {
    fn new(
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
        let settings = format!("{:?}", (&language.compile, &flags, &language.environment, &language.reads));
        let key = sources.key(Key::new().text(&settings).text(&toolchain.fingerprint));
        Recipe { executor, language, toolchain, sources, flags, key }
    }

    fn build(&self) -> Result<Built> {
        let folder = match self.executor.compile(&self.key, self.sources, |folder| self.compiler(folder))? {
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

    fn compiler(&self, folder: &Path) -> Result<Option<Executable>> {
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
        Ok(Some(compiler))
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
