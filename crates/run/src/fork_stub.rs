//! The small object that is linked into C and C++ programs, so that a search can fork them with no second build.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use olymp_base::files;
use olymp_sandbox::FORK_STUB;

use crate::executable::Executable;
use crate::executor::Executor;
use crate::key::Key;
use crate::store::Shelf;

const OBJECT: &str = "olymp_fork.o";

impl Executor {
    /// Compiles it once for each `compiler`, which is a tool with the language's flags. Gives `None` if that tool
    /// cannot, and then programs are built without it and run cold.
    pub(crate) fn fork_stub(&self, mut compiler: Executable, toolchain: &str) -> Option<PathBuf> {
        let (text, name) = (FORK_STUB?, "olymp_fork.c");
        compiler.words.extend(["-w", "-fno-lto", "-c", name, "-o", OBJECT].map(Into::into));
        let key = Key::new().value(text).value(&compiler.words).value(toolchain).finish();
        let compile = |folder: &Path| -> Result<()> {
            files::write_scratch(&folder.join(name), text.as_bytes())?;
            match self.run_compiler(&compiler, folder)? {
                Some(failure) => bail!("{}", failure.complaint),
                None => Ok(()),
            }
        };
        let object = self.store.find_or_put(Shelf::Builds, &key, compile).ok()?.join(OBJECT);
        object.is_file().then_some(object)
    }
}
