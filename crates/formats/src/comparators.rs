//! The stock comparators that other judges name, each as a way of comparing tokens.

use anyhow::{Context, Result};
use olymp_base::text::did_you_mean;
use olymp_problem::Spacing::{Any, Exact, FilledLines, Lines, Text, TrimmedLines};
use olymp_problem::{Checker, Comparison, Problem, Spacing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stock {
    Testlib,
    Ejudge,
    Hydro,
    Themis,
    Dmoj,
}

#[derive(Clone, Copy)]
enum Tokens {
    Same,
    AnyCase,
    Absolute(f64),
    AbsoluteOrRelative(f64),
}

use Stock::{Dmoj, Ejudge, Hydro, Testlib, Themis};
use Tokens::{Absolute, AbsoluteOrRelative, AnyCase, Same};

const COMPARATORS: &[(Stock, &str, Spacing, Tokens)] = &[
    (Testlib, "wcmp ncmp icmp uncmp hcmp caseicmp casencmp casewcmp", Any, Same),
    (Testlib, "yesno nyesno", Any, AnyCase),
    (Testlib, "acmp rcmp", Any, Absolute(1.5e-6)),
    (Testlib, "rncmp", Any, Absolute(1.5e-5)),
    (Testlib, "rcmp4", Any, AbsoluteOrRelative(1e-4)),
    (Testlib, "rcmp6 dcmp", Any, AbsoluteOrRelative(1e-6)),
    (Testlib, "rcmp9", Any, AbsoluteOrRelative(1e-9)),
    (Testlib, "lcmp", Lines, Same),
    (Testlib, "fcmp", Text, Same),
    // UOJ's addition to them.
    (Testlib, "bcmp", Exact, Same),
    (Ejudge, "cmp_int cmp_int_seq cmp_unsigned_int cmp_unsigned_int_seq cmp_huge_int cmp_yesno", Any, Same),
    (Ejudge, "cmp_long_long cmp_long_long_seq cmp_unsigned_long_long cmp_unsigned_long_long_seq", Any, Same),
    // The problem gives their tolerance.
    (Ejudge, "cmp_double cmp_double_seq cmp_long_double cmp_long_double_seq", Any, AbsoluteOrRelative(0.0)),
    (Ejudge, "cmp_file_nospace", FilledLines, Same),
    (Ejudge, "cmp_file", TrimmedLines, Same),
    (Ejudge, "cmp_bytes", Exact, Same),
    (Hydro, "default", TrimmedLines, Same),
    (Hydro, "strict", Text, Same),
    (Themis, "C1LinesWordsIgnoreCase.dll", Lines, AnyCase),
    (Themis, "C2LinesWordsCase.dll", Lines, Same),
    (Themis, "C3WordsIgnoreCase.dll", Any, AnyCase),
    (Themis, "C4WordsCase.dll", Any, Same),
    (Themis, "C5Binary.dll", Exact, Same),
    (Dmoj, "standard", FilledLines, Same),
    (Dmoj, "floats floatsabs floatsrel", FilledLines, AbsoluteOrRelative(1e-6)),
    (Dmoj, "rstripped", TrimmedLines, Same),
    (Dmoj, "identical", Exact, Same),
];

impl Stock {
    pub fn named(self, name: &str) -> Result<Comparison> {
        let own = || COMPARATORS.iter().filter(|row| row.0 == self);
        let row = own().find(|row| row.1.split(' ').any(|known| known.eq_ignore_ascii_case(name)));
        let &(_, _, spacing, tokens) = row.with_context(|| {
            let hint = did_you_mean(name, own().flat_map(|row| row.1.split(' '))).unwrap_or_default();
            format!("olymp does not have the comparator `{name}`{hint}")
        })?;
        let (absolute_tolerance, relative_tolerance) = match tokens {
            Same | AnyCase => (None, None),
            Absolute(error) => (Some(error), None),
            AbsoluteOrRelative(error) => (Some(error), Some(error)),
        };
        Ok(Comparison {
            ignores_case: matches!(tokens, AnyCase),
            spacing,
            absolute_tolerance,
            relative_tolerance,
            // The others skip a byte order mark.
            is_bytewise: spacing == Exact || matches!(self, Hydro | Themis | Dmoj),
        })
    }
}

/// A checker that olymp cannot have leaves the problem readable, so that `--checker` can take its place.
pub fn set_checker(problem: &mut Problem, config: &std::path::Path, checker: Result<Checker>) {
    match checker {
        Ok(checker) => {
            problem.has_raw_tests |= matches!(checker, Checker::Tokens(Comparison { spacing: Exact, .. }));
            problem.checker = checker;
        }
        Err(error) => {
            problem.missing_checker =
                Some(format!("{}: {error:#} (--checker gives another)", config.display()));
        }
    }
}
