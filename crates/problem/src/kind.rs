//! How a solution gets its input and gives its output.

use crate::protocol::Protocol;
use crate::source::Source;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// It reads an input and writes an output: the standard streams, or files of these names.
    Batch { input_file: Option<String>, output_file: Option<String> },
    /// It talks to the jury's program. By testlib's protocol, a checker then reads what that program wrote.
    Interactive { interactor: Source, protocol: Protocol },
    /// Copies of it talk to the jury's program, as on CMS. That reads the input, gets two named pipes for each copy, and
    /// prints a share of the points. A copy gets its two pipes as arguments or as its standard streams, and then its
    /// index if there are several.
    Managed { manager: Source, processes: u32, pipes: Pipes },
    /// It is run twice, with the step's number from 0 and the path of a file, as on CMS. The first run reads the input
    /// and writes that file; the second reads it and prints the output.
    TwoSteps,
    /// It is run up to `most` times, and the jury makes each run's input from the run before. If it
    /// `ends_in_batch`, the last run reads that input itself, with no interactor.
    Passes { most: u32, each: Box<Kind>, ends_in_batch: bool },
    /// The outputs themselves are handed in.
    OutputOnly,
}

/// The jury's program that a solution talks to.
#[derive(Clone, Copy)]
pub enum Partner<'a> {
    Interactor(&'a Source),
    Manager(&'a Source),
}

impl<'a> Partner<'a> {
    pub fn source(self) -> &'a Source {
        match self {
            Partner::Interactor(source) | Partner::Manager(source) => source,
        }
    }

    /// What it is called in messages.
    pub fn name(self) -> &'static str {
        match self {
            Partner::Interactor(_) => "interactor",
            Partner::Manager(_) => "manager",
        }
    }
}

/// How the copies of a solution get their pipes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pipes {
    Standard,
    /// They are arguments. Each side's first is the one that it reads.
    Named,
    /// The same, but each side's first is the one that it writes, as in old versions of CMS.
    Reversed,
}

impl Default for Kind {
    fn default() -> Kind {
        Kind::Batch { input_file: None, output_file: None }
    }
}

impl Kind {
    pub fn name(&self) -> &'static str {
        match self {
            Kind::Batch { .. } => "batch",
            Kind::Interactive { .. } => "interactive",
            Kind::Managed { .. } => "communication",
            Kind::TwoSteps => "two-step",
            Kind::Passes { .. } => "multi-pass",
            Kind::OutputOnly => "output-only (submit-answer)",
        }
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self, Kind::Interactive { .. })
    }

    /// Whether the jury takes part in a run, so that no one output is the solution's.
    pub fn has_dialogue(&self) -> bool {
        matches!(self, Kind::Interactive { .. } | Kind::Managed { .. } | Kind::Passes { .. })
    }

    pub fn partner(&self) -> Option<Partner<'_>> {
        match self {
            Kind::Interactive { interactor, .. } => Some(Partner::Interactor(interactor)),
            Kind::Managed { manager, .. } => Some(Partner::Manager(manager)),
            Kind::Passes { each, .. } => each.partner(),
            _ => None,
        }
    }

    pub fn input_file(&self) -> Option<&str> {
        match self {
            Kind::Batch { input_file, .. } => input_file.as_deref(),
            Kind::Passes { each, .. } => each.input_file(),
            _ => None,
        }
    }

    pub fn output_file(&self) -> Option<&str> {
        match self {
            Kind::Batch { output_file, .. } => output_file.as_deref(),
            Kind::Passes { each, .. } => each.output_file(),
            _ => None,
        }
    }
}
