//! The files that count for nothing, and the reasons for that.

use std::fmt;

use olymp_base::units::marks;
use olymp_problem::Verdict;

pub struct Unused {
    pub pupil: Option<usize>,
    /// The path among the hand-ins.
    pub path: String,
    pub reason: Reason,
    /// The cells of the pupil's row that must show this file, because it may be a solution to their problems.
    pub problems: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The file is outside the folders of the pupils.
    NoPupil,
    /// The file's name does not fit this pattern.
    OutsidePattern(String),
    NoProblem,
    /// The file's name fits each of these problems.
    SeveralProblems(Vec<String>),
    NotSource,
    /// The file is named like a source, but has another ending after that, as in `sum.cpp.docx`.
    WrongEnding,
    Compiled,
    /// An editor or a build tool made this file or folder.
    Generated,
    Link,
    /// It is a device or a pipe.
    NotFile,
    TooDeep,
    TooLarge {
        most_mib: u64,
    },
    TooManyFiles {
        most: usize,
    },
    TooManyVersions {
        most: usize,
    },
    /// Another version counts. This one got the verdict and the score.
    WorseVersion {
        verdict: Verdict,
        score: f64,
    },
    /// An archive, or its entry for this file, is damaged.
    Damaged,
    Encrypted,
    /// The name in an archive is too long, or leads out of the archive.
    BadName,
    /// An archive has another file of the same name.
    Duplicate,
    /// olymp cannot unpack this kind of archive, or this method of compression. The cell is JE.
    CannotUnpack,
    /// olymp cannot run the language of this name. The cell is JE.
    CannotRun(String),
    /// The machine could not read the file, and gave this message. The cell is JE.
    CannotRead(String),
}

impl Reason {
    /// Whether the fault is with olymp or the machine, and not with the pupil.
    pub fn is_fault(&self) -> bool {
        matches!(self, Reason::CannotUnpack | Reason::CannotRun(_) | Reason::CannotRead(_))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reason::NoPupil => write!(out, "it is in no pupil's folder; --pattern can say whose it is"),
            Reason::OutsidePattern(pattern) => write!(out, "it is not a source with a name like {pattern}"),
            Reason::NoProblem => write!(out, "its name is not the name of a problem"),
            Reason::SeveralProblems(names) => write!(out, "its name fits {}", names.join(" and ")),
            Reason::NotSource => write!(out, "it is not a source in a known language"),
            Reason::WrongEnding => write!(out, "its name has another ending after that of a source"),
            Reason::Compiled => write!(out, "it is a compiled program, and only sources are judged"),
            Reason::Generated => write!(out, "an editor or a build tool made it"),
            Reason::Link => write!(out, "it is a link"),
            Reason::NotFile => write!(out, "it is not a file"),
            Reason::TooDeep => write!(out, "it is inside too many folders or archives"),
            Reason::TooLarge { most_mib } => write!(out, "it is over {most_mib} MiB"),
            Reason::TooManyFiles { most } => write!(out, "there are over {most} files"),
            Reason::TooManyVersions { most } => write!(out, "there are over {most} versions"),
            Reason::WorseVersion { verdict, score } => write!(
                out,
                "the best version counts, and this one ({verdict}, {}) is no better than another",
                marks(*score)
            ),
            Reason::Damaged => write!(out, "it is damaged, so it cannot be unpacked"),
            Reason::Encrypted => write!(out, "it is locked with a password"),
            Reason::BadName => write!(out, "its name is too long, or leads out of the archive"),
            Reason::Duplicate => write!(out, "the archive has another file of this name"),
            Reason::CannotUnpack => write!(out, "olymp cannot unpack it; unpack it yourself"),
            Reason::CannotRun(language) => write!(out, "olymp cannot run {language}"),
            Reason::CannotRead(message) => write!(out, "olymp cannot read it: {message}"),
        }
    }
}
