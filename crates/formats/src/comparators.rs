//! This module has the stock comparators that other judges name, each as a way of comparing tokens.

use anyhow::{Context, Result};
use olymp_base::text::did_you_mean;
use olymp_problem::Spacing::{
    AllTrimmedLines, Any, Exact, FilledLines, Lines, NonEmptyLines, StrippedLines, Text, TrimmedLines,
    TrimmedLinesToLastSpace, WholeText,
};
use olymp_problem::{Blanks, Checker, Comparison, Numbers, Pairing, Problem, Spacing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stock {
    Testlib,
    /// UOJ has testlib's comparators, built with an old `testlib.h`, and one of its own.
    Uoj,
    Ejudge,
    Hydro,
    Themis,
    Dmoj,
    Cms,
    Sinol,
    Cph,
}

/// This says what a comparator asks of the tokens themselves.
#[derive(Clone, Copy)]
enum Tokens {
    Same,
    AnyCase,
    Integers,
    UnsignedIntegers,
    Absolute(f64),
    Relative(f64),
    AbsoluteOrRelative(f64),
}

use Pairing::{AnyOrder, FirstOnly, InOrder};
use Stock::{Cms, Cph, Dmoj, Ejudge, Hydro, Sinol, Testlib, Themis, Uoj};
use Tokens::{Absolute, AbsoluteOrRelative, AnyCase, Integers, Relative, Same, UnsignedIntegers};

const COMPARATORS: &[(Stock, &str, Spacing, Pairing, Tokens)] = &[
    // testlib takes an integer in only one spelling, so integers are compared as text.
    (Testlib, "wcmp ncmp hcmp caseicmp casencmp casewcmp", Any, InOrder, Same),
    (Testlib, "icmp", Any, FirstOnly, Same),
    (Testlib, "uncmp", Any, AnyOrder, Same),
    (Testlib, "yesno", Any, FirstOnly, AnyCase),
    (Testlib, "nyesno", Any, InOrder, AnyCase),
    (Testlib, "acmp rcmp", Any, FirstOnly, Absolute(1.5e-6)),
    (Testlib, "dcmp", Any, FirstOnly, AbsoluteOrRelative(1e-6)),
    (Testlib, "rncmp", Any, InOrder, Absolute(1.5e-5)),
    (Testlib, "rcmp4", Any, InOrder, AbsoluteOrRelative(1e-4)),
    (Testlib, "rcmp6", Any, InOrder, AbsoluteOrRelative(1e-6)),
    (Testlib, "rcmp9", Any, InOrder, AbsoluteOrRelative(1e-9)),
    (Testlib, "lcmp", Lines, InOrder, Same),
    (Testlib, "fcmp", Text, InOrder, Same),
    (Uoj, "bcmp", Exact, InOrder, Same),
    (Ejudge, "cmp_yesno", Any, InOrder, Same),
    (Ejudge, "cmp_int cmp_int_seq cmp_long_long cmp_long_long_seq cmp_huge_int", Any, InOrder, Integers),
    (Ejudge, "cmp_unsigned_int cmp_unsigned_int_seq", Any, InOrder, UnsignedIntegers),
    (Ejudge, "cmp_unsigned_long_long cmp_unsigned_long_long_seq", Any, InOrder, UnsignedIntegers),
    // The problem gives the tolerance of these.
    (Ejudge, "cmp_double cmp_double_seq", Any, InOrder, AbsoluteOrRelative(0.0)),
    (Ejudge, "cmp_long_double cmp_long_double_seq", Any, InOrder, AbsoluteOrRelative(0.0)),
    (Ejudge, "cmp_file_nospace", FilledLines, InOrder, Same),
    (Ejudge, "cmp_file", TrimmedLines, InOrder, Same),
    (Ejudge, "cmp_bytes", Exact, InOrder, Same),
    (Hydro, "default", TrimmedLinesToLastSpace, InOrder, Same),
    (Hydro, "strict", WholeText, InOrder, Same),
    (Themis, "C1LinesWordsIgnoreCase.dll", Lines, InOrder, AnyCase),
    (Themis, "C2LinesWordsCase.dll", Lines, InOrder, Same),
    (Themis, "C3WordsIgnoreCase.dll", Any, InOrder, AnyCase),
    (Themis, "C4WordsCase.dll", Any, InOrder, Same),
    (Themis, "C5Binary.dll", Exact, InOrder, Same),
    (Dmoj, "standard", FilledLines, InOrder, Same),
    (Dmoj, "floats", NonEmptyLines, InOrder, AbsoluteOrRelative(1e-6)),
    (Dmoj, "floatsabs", NonEmptyLines, InOrder, Absolute(1e-6)),
    (Dmoj, "floatsrel", NonEmptyLines, InOrder, Relative(1e-6)),
    (Dmoj, "unordered", Any, AnyOrder, Same),
    (Dmoj, "rstripped", AllTrimmedLines, InOrder, Same),
    (Dmoj, "identical", Exact, InOrder, Same),
    (Cms, "diff", Lines, InOrder, Same),
    (Sinol, "oicompare", Lines, InOrder, Same),
    (Cph, "default", StrippedLines, InOrder, Same),
];

impl Stock {
    pub fn named(self, name: &str) -> Result<Comparison> {
        let own = || COMPARATORS.iter().filter(|row| row.0 == self || (row.0, self) == (Testlib, Uoj));
        let row = own().find(|row| row.1.split(' ').any(|known| known.eq_ignore_ascii_case(name)));
        let &(_, _, spacing, pairing, tokens) = row.with_context(|| {
            let hint = did_you_mean(name, own().flat_map(|row| row.1.split(' '))).unwrap_or_default();
            format!("olymp does not have the comparator `{name}`{hint}")
        })?;
        let (absolute_tolerance, relative_tolerance) = match tokens {
            Same | AnyCase | Integers | UnsignedIntegers => (None, None),
            Absolute(error) => (Some(error), None),
            Relative(error) => (None, Some(error)),
            AbsoluteOrRelative(error) => (Some(error), Some(error)),
        };
        let numbers = match (tokens, self) {
            (Same | AnyCase, _) => Numbers::Usual,
            (Integers, _) => Numbers::Integers,
            (UnsignedIntegers, _) => Numbers::UnsignedIntegers,
            (_, Ejudge) => Numbers::Ejudge,
            (_, Dmoj) => Numbers::Dmoj,
            _ => Numbers::Testlib,
        };
        let blanks = match self {
            _ if spacing == Exact => Blanks::Usual,
            // `lcmp` splits its lines with C++'s own streams.
            Testlib | Uoj if spacing == Lines => Blanks::Usual,
            Testlib | Uoj | Hydro => Blanks::Common,
            Themis => Blanks::Themis,
            Dmoj => Blanks::Dmoj,
            Sinol => Blanks::Oicompare,
            Ejudge | Cms | Cph => Blanks::Usual,
        };
        Ok(Comparison {
            ignores_case: matches!(tokens, AnyCase),
            spacing,
            absolute_tolerance,
            relative_tolerance,
            is_bytewise: self != Cph,
            skips_utf8_mark: matches!(self, Testlib | Ejudge) && spacing != Exact,
            blanks,
            numbers,
            pairing,
        })
    }
}

/// If olymp cannot run the checker, the problem can still be read, so that `--checker` can replace it.
pub fn set_checker(problem: &mut Problem, config: &std::path::Path, checker: Result<Checker>) {
    match checker {
        Ok(checker) => {
            problem.has_raw_tests |= matches!(checker, Checker::Tokens(Comparison { spacing: Exact, .. }));
            problem.checker = checker;
        }
        Err(error) => {
            problem.missing_checker = Some(format!(
                "{}: {error:#}. Put the tests and a checker into a problem folder, or judge with `olymp judge --checker FILE`",
                config.display()
            ));
        }
    }
}
