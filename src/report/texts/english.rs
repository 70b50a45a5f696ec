//! The texts in English.

use super::table::Texts;

pub static TEXTS: Texts = Texts {
    standings: "Standings",
    rank: "Rank",
    pupil: "Pupil",
    total: "Total",
    notes: "Notes",
    problem: "Problem",
    points: "Points",
    reason: "Reason",
    set_by_coach: "Set by the coach",
    not_judged: "Not judged, through no fault of the pupil",
    source_not_used: "A source was handed in, but not used",
};
