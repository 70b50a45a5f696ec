//! The usual reasons why a program from a school's machine fails on a judge.

use serde::{Deserialize, Serialize};

/// Why a solution failed, where its compiler or its output shows that. A hint never changes a verdict. It holds no
/// text of a test or of a program's output, so a pupil may see it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hint {
    /// The source is written for PascalABC.NET.
    PascalAbc,
    /// The source includes Visual Studio's `stdafx.h` or `pch.h`.
    VisualStudioHeader,
    /// The source calls `scanf_s` or another function of that family.
    VisualStudioFunction,
    /// The source needs a newer C# than the compiler knows.
    NewerCsharp,
    /// The text in Python's `input("...")` is in the output.
    InputPrompt,
    /// Only a pupil's page has this one: it says why the program's output is missing there.
    OutputHidden,
}

impl Hint {
    /// The hint in English.
    pub fn sentence(self) -> &'static str {
        match self {
            Hint::PascalAbc => {
                "This program is written for PascalABC.NET, but the judge uses Free Pascal: declare all variables \
                 before `begin`, and use `read` and `writeln`."
            }
            Hint::VisualStudioHeader => {
                "Only Visual Studio has `stdafx.h` and `pch.h`: remove that `#include` line, and include the \
                 standard headers that you need."
            }
            Hint::VisualStudioFunction => {
                "Only Visual Studio has `scanf_s` and the other functions that end in `_s`: use the standard ones, \
                 such as `scanf`."
            }
            Hint::NewerCsharp => {
                "This program needs a newer C# than the judge's compiler, Mono, knows: put the code in a \
                 class with `static void Main()`, write each `using` line, and use no syntax that is newer than C# 6."
            }
            Hint::InputPrompt => {
                "The text in `input(\"...\")` is printed, so it becomes a part of your answer: write `input()` \
                 with nothing in the brackets."
            }
            Hint::OutputHidden => {
                "What your program printed is not shown here, because in this language it could print the \
                 grader's source."
            }
        }
    }
}
