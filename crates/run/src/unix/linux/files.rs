//! Landlock: what a program may read and write.

use std::ffi::OsStr;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope,
};

use crate::request::{Confinement, Streams};

/// Older kernels enforce the part that they know.
const VERSION: ABI = ABI::V6;

pub fn ruleset(confinement: &Confinement, streams: &Streams) -> Result<RulesetCreated, RulesetError> {
    let mut ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?;
    let read = AccessFs::from_read(VERSION);
    let overwrite = AccessFs::WriteFile | AccessFs::Truncate;
    // No links, which could lead the judge to an answer, and no pipes, on which it could hang.
    let create =
        AccessFs::MakeReg | AccessFs::MakeDir | AccessFs::RemoveFile | AccessFs::RemoveDir | AccessFs::Refer;
    let mut grants: Vec<(&OsStr, BitFlags<AccessFs>)> =
        vec![("/dev/null".as_ref(), overwrite | AccessFs::ReadFile)];
    // `/dev/stdin` opens the stream's file anew. Pipes need no rule, and take none.
    for (stream, access) in [
        (&streams.stdin, AccessFs::ReadFile.into()),
        (&streams.stdout, overwrite),
        (&streams.stderr, overwrite),
    ] {
        if stream.metadata().is_ok_and(|metadata| metadata.is_file()) {
            ruleset = ruleset.add_rule(PathBeneath::new(stream, access))?;
        }
    }
    grants.extend(confinement.readable.iter().map(|path| (path.as_os_str(), read)));
    grants.extend(confinement.writable.iter().map(|path| (path.as_os_str(), read | overwrite | create)));
    for (path, access) in grants {
        if let Ok(opened) = PathFd::new(path) {
            ruleset = ruleset.add_rule(PathBeneath::new(opened, access))?;
        }
    }
    Ok(ruleset)
}

/// Runs in the child, for which `/proc/self` is the program's own.
pub fn enter(mut ruleset: RulesetCreated) -> Result<(), RulesetError> {
    if let Ok(own) = PathFd::new("/proc/self") {
        ruleset = ruleset.add_rule(PathBeneath::new(own, AccessFs::from_read(VERSION)))?;
    }
    ruleset.restrict_self().map(drop)
}
