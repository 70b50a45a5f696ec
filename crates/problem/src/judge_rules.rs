//! The rules of running and scoring that only some other judge has. Each is off in a problem of olymp's own.

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct JudgeRules {
    /// The output of a solution is checked whatever its exit code is. A crash still fails the test.
    pub ignores_exit_code: bool,
    /// The input is only in the named file, if the problem has one, and standard input is empty.
    pub hides_standard_input: bool,
    /// The stack is smaller than the memory limit.
    pub stack_mib: Option<u64>,
    /// A language that has a multiple of the problem's limit gets the same multiple of a test's own.
    pub has_language_rates: bool,
    /// A group that another needs has failed even if it only lost a part of a test's points.
    pub needs_full_points: bool,
    /// The words with which a testlib program starts its log give the verdict, whatever its exit code is.
    pub trusts_logged_verdict: bool,
}
