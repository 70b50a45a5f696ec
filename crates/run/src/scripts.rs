//! Builds a program that has its own `build` and `run` scripts.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_base::files;

use crate::compile::Compiled;
use crate::executable::{Built, Executable, SYSTEM_PATH, base_environment};
use crate::executor::Executor;
use crate::key::Key;
use crate::sources::Sources;

impl Executor {
    /// Builds a folder whose `build` script, if it has one, leaves a program called `run`.
    pub fn build_scripted(&self, folder: &Path) -> Result<Built> {
        let sources = Sources::verbatim(folder)?;
        let tools = self.tools_for_scripts();
        let key =
            sources.key(tools.iter().fold(Key::new().value("scripts"), |key, tool| key.file_state(tool)));
        let builder =
            |copy: &Path| Ok(copy.join("build").is_file().then(|| self.script(copy, "build", &tools)));
        let Compiled { folder: copy, fingerprint } =
            match self.compile(&key, &sources, builder, |_| Ok(()))? {
                Ok(compiled) if compiled.folder.join("run").is_file() => compiled,
                Ok(_) => return Ok(Err("`build` left no `run`".into())),
                Err(complaint) => return Ok(Err(complaint)),
            };
        let named = |file: PathBuf| Ok((file.strip_prefix(&copy)?.into(), file));
        let data_files = files::files_under(&copy)?.into_iter().map(named).collect::<Result<_>>()?;
        Ok(Ok(Executable { data_files, fingerprint, ..self.script(&copy, "run", &tools) }))
    }

    /// A script may call any language that is installed. The system's own tools come first, and need no questions.
    fn tools_for_scripts(&self) -> Vec<PathBuf> {
        let in_system =
            |name| env::split_paths(SYSTEM_PATH).map(|folder| folder.join(name)).find(|path| path.is_file());
        let (mut tools, mut others) = (Vec::new(), Vec::new());
        for language in self.languages.all() {
            match language.tools.iter().map(in_system).collect::<Option<Vec<_>>>() {
                Some(found) => tools.extend(found),
                None => {
                    let found = language.toolchain().into_iter().flat_map(|toolchain| &toolchain.tools);
                    others.extend(found.map(|(_, tool)| tool.clone()));
                }
            }
        }
        [tools, others].concat()
    }

    fn script(&self, folder: &Path, name: &str, tools: &[PathBuf]) -> Executable {
        let mut readable = vec![folder.into()];
        readable.extend(tools.iter().flat_map(|tool| self.access.installation(tool)));
        readable
            .extend(self.languages.all().iter().flat_map(|language| self.access.matching(&language.reads)));
        let system = env::split_paths(SYSTEM_PATH).collect::<Vec<_>>();
        let folders =
            system.iter().map(PathBuf::as_path).chain(tools.iter().filter_map(|tool| tool.parent()));
        Executable {
            is_script: true,
            words: vec![folder.join(name).into()],
            variables: base_environment(folders),
            readable,
            ..Executable::default()
        }
    }
}
