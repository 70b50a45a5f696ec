//! The texts that each language must have.

pub struct Texts {
    pub standings: &'static str,
    pub rank: &'static str,
    pub pupil: &'static str,
    pub total: &'static str,
    pub notes: &'static str,
    pub problem: &'static str,
    pub points: &'static str,
    pub reason: &'static str,
    pub set_by_coach: &'static str,
    pub not_judged: &'static str,
    pub source_not_used: &'static str,
}
