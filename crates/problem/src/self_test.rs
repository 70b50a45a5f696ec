//! A test of the jury's own programs: a file, and what the validators or the checker must say of it.

use std::sync::Arc;

use crate::content::Content;
use crate::test::{InputRules, TestData};

/// Self-tests with the same name are the parts of one.
#[derive(Clone, Debug)]
pub struct SelfTest {
    pub name: String,
    pub file: Content,
    /// The file is used byte for byte, since its line ends or its encoding may be what is tested.
    pub is_raw: bool,
    pub claim: Claim,
}

/// What the file is, and how it must be taken.
#[derive(Clone, Debug)]
pub enum Claim {
    LegalInput(Arc<InputRules>),
    IllegalInput(Arc<InputRules>),
    /// An answer for this test that an answer validator or the checker refuses. Each validator has its arguments.
    IllegalAnswer(TestData, Vec<Vec<String>>),
    /// An output for this test that gets one of these.
    Output(TestData, &'static [Ruling]),
}

/// What a checker makes of an output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    Accepted,
    Wrong,
    Malformed,
    /// It fails, as it should where the jury's answer is the wrong one.
    Fails,
}

impl SelfTest {
    pub(crate) fn data_mut(&mut self) -> Option<&mut TestData> {
        match &mut self.claim {
            Claim::IllegalAnswer(data, _) | Claim::Output(data, _) => Some(data),
            Claim::LegalInput(_) | Claim::IllegalInput(_) => None,
        }
    }
}

impl Ruling {
    pub fn name(self) -> &'static str {
        match self {
            Ruling::Accepted => "accepted",
            Ruling::Wrong => "wrong answer",
            Ruling::Malformed => "presentation error",
            Ruling::Fails => "checker failure",
        }
    }
}
