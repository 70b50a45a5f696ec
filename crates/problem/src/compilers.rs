//! How a judge's compilers differ from olymp's table of languages.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Hash, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Compilers {
    /// Whether `ONLINE_JUDGE` is defined.
    pub online_judge: bool,
    /// Whether Pascal is compiled in Delphi's mode. If not, it is in Free Pascal's own.
    pub delphi_mode: bool,
    /// Each language or family has these defines, as `NAME` or `NAME=VALUE`, in its solutions.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub defines: BTreeMap<String, Vec<String>>,
    /// The solutions of a language or family are compiled in this version, such as `17` for C++.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub standards: BTreeMap<String, String>,
}

impl Default for Compilers {
    fn default() -> Compilers {
        Compilers { online_judge: true, delphi_mode: true, ..Compilers::plain() }
    }
}

impl Compilers {
    /// These define no name and choose no mode.
    pub fn plain() -> Compilers {
        Compilers {
            online_judge: false,
            delphi_mode: false,
            defines: BTreeMap::new(),
            standards: BTreeMap::new(),
        }
    }
}
