//! Turns sources into an executable: compiled in the sandbox, or taken from the store.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use olymp_base::files;

use crate::executable::{Built, Executable};
use crate::executor::Executor;
use crate::imports::Imports;
use crate::key::Key;
use crate::language::Language;
use crate::options::{BuildOptions, Debugging};
use crate::recipe::Recipe;
use crate::sources::{Added, Sources};
use crate::store::Shelf;

pub struct BuildRequest<'a> {
    /// A source file, a folder of them, or a ready executable.
    pub path: &'a Path,
    /// A ready executable has no language.
    pub language: Option<&'a Language>,
    /// The version of the language, such as `17` for C++.
    pub standard: Option<&'a str>,
    /// Whether the language's other standards are tried if it does not compile, as old jury code needs.
    pub tries_other_standards: bool,
    pub entry: Option<&'a Path>,
    pub added: Added,
    pub options: &'a BuildOptions,
}

impl Executor {
    /// An error is not the program's fault: a missing compiler, say, or a full disk.
    pub fn build(&self, request: &BuildRequest) -> Result<Built> {
        let Some(language) = request.language else { return self.ready(request).map(Ok) };
        let built = self.build_with(language, request, request.options)?;
        if let (Err(complaint), true) = (&built, request.options.is_debug()) {
            let plain = BuildOptions { debug: Debugging::Never, ..request.options.clone() };
            if let Err(own_complaint) = self.build_with(language, request, &plain)? {
                return Ok(Err(own_complaint));
            }
            bail!(
                "it compiles, but not with the checks of --debug, whose libraries may be missing:\n{complaint}"
            );
        }
        Ok(built)
    }

    fn build_with(
        &self,
        language: &Language,
        request: &BuildRequest,
        options: &BuildOptions,
    ) -> Result<Built> {
        let toolchain = language.toolchain()?;
        let mut sources =
            Sources::gather(&self.access, language, request.path, &request.added, request.entry)?;
        if let Some(words) = sources.embedding(language) {
            return Ok(Err(format!("error: a solution that is built with a grader may not use `{words}`")));
        }
        if let Some(runtime) = language.trace_runtime.filter(|_| options.is_traced) {
            runtime.add_to(&mut sources);
        }
        let sources = &sources;
        let mut standards = vec![request.standard];
        if request.tries_other_standards {
            standards.extend(language.other_standards.iter().map(|standard| Some(standard.as_str())));
        }
        let recipe = |standard| Recipe::new(self, language, toolchain, sources, standard, options);
        let mut recipes: Vec<Recipe> = standards.into_iter().map(recipe).collect::<Result<_>>()?;
        // The standard that worked before is not sought again.
        recipes.sort_by_cached_key(|recipe| self.store.find(Shelf::Builds, &recipe.key).is_none());
        let mut first_complaint = None;
        for recipe in &recipes {
            match recipe.build()? {
                Ok(executable) => return Ok(Ok(executable)),
                Err(complaint) => first_complaint.get_or_insert(complaint),
            };
        }
        let complaint = first_complaint.unwrap_or_default();
        if self.is_sandboxed && !options.is_traced {
            recipes[0].check_compiler(&complaint)?;
        }
        Ok(Err(sources.grader.without_quotes(&complaint, &sources.files)?))
    }

    /// Nothing is built into a ready executable, but it finds the added files in its folder.
    fn ready(&self, request: &BuildRequest) -> Result<Executable> {
        let mut executable = Executable::ready(request.path)?;
        executable.define(request.options);
        for (name, bytes) in request.added.resources.iter().chain(&request.added.files) {
            let key = Key::new().value(bytes).finish();
            let entry = self
                .store
                .find_or_put(Shelf::Builds, &key, |entry| files::write_scratch(&entry.join("data"), bytes))?;
            executable.data_files.push((name.clone(), entry.join("data")));
            executable.fingerprint += &key;
        }
        Ok(executable)
    }

    /// The user's files that a program is built from: itself first, its imports, and its headers from the include
    /// folders. `language` is `None` for a ready executable.
    pub fn source_files(&self, language: Option<&Language>, path: &Path) -> Result<Vec<PathBuf>> {
        let Some(language) = language else { return Ok(vec![path.into()]) };
        let sources = Sources::gather(&self.access, language, path, &Added::default(), None)?;
        Ok(sources.originals.into_iter().map(|(_, file)| file).chain(sources.library.into_keys()).collect())
    }

    /// A source file and the local files that it imports, itself first, each by its path from a common folder.
    pub fn source_with_imports(&self, language: &Language, path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let imports = Imports::follow(&self.access, language, path)?;
        let root = imports.root(0);
        let Imports { entry, mut copied, .. } = imports;
        let files = copied.remove_entry(&entry).into_iter().chain(copied);
        files.map(|(file, bytes)| Ok((file.strip_prefix(&root)?.into(), bytes))).collect()
    }

    /// Every path at which a source has an import, or would have one if a file were saved there.
    pub fn import_paths(&self, language: &Language, path: &Path) -> Result<Vec<PathBuf>> {
        Ok(Imports::follow(&self.access, language, path)?.tried.into_iter().collect())
    }
}
