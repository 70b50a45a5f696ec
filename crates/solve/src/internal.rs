//! What the `olymp` binary of the same version shares with this crate. Not an API: it changes freely.

mod command;

use std::io::{Read, Write};

use crate::error::Error;
pub use crate::field::{Field, MAX_COUNT, MAX_VALUE};
pub use crate::scan::Scanner;
pub use crate::scan::decode::Decoder;
pub use crate::scan::lex::{Lexer, Position, Token};
pub use command::{Output, run_plain_command};

// Not generic, so that the solvers are compiled here, with this crate's optimisation, and not in their caller.
macro_rules! solvers {
    ($($name:ident: $module:ident),*) => {$(
        #[inline(never)]
        pub fn $name(input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
            crate::$module::solve(input, output)
        }
    )*};
}

solvers!(solve_choice: choice, solve_prison: prison, solve_cinema: cinema);

macro_rules! sources {
    ($($path:literal),*) => { &[$(($path, include_str!($path))),*] };
}

/// Every file of the single-file submissions, by its path under `src/`.
pub const SOURCES: &[(&str, &str)] = sources![
    "choice.rs",
    "choice/chain.rs",
    "choice/divisor.rs",
    "choice/printer.rs",
    "cinema.rs",
    "cinema/census.rs",
    "cinema/table.rs",
    "error.rs",
    "field.rs",
    "prison.rs",
    "prison/prefix.rs",
    "prison/press.rs",
    "prison/repetition.rs",
    "prison/sieve.rs",
    "scan.rs",
    "scan/decode.rs",
    "scan/lex.rs",
    "scan/piece.rs",
    "scan/swar.rs",
    "simd.rs",
    "simd/buckets.rs",
    "simd/digits.rs",
    "simd/divide.rs",
    "simd/lanes.rs",
    "simd/pages.rs"
];
