//! One pupil's result on one problem: the judged versions, and the mark that the coach may have set.

use olymp_base::files::{self, name_of};
use olymp_base::source_text::decode;
use olymp_base::units::round_points;
use olymp_judge::{Evidence, FULL_MARKS, SolutionResult};
use olymp_problem::Verdict;

use super::copies::Pupil;
use super::versions::Version;

/// A page shows this much of one file, and this much of all the files of a version.
const SHOWN_BYTES_OF_FILE: usize = 64 << 10;
const SHOWN_BYTES_OF_VERSION: usize = 320 << 10;

#[derive(Default)]
pub struct Cell {
    /// The version that counts. It is `None` if there was nothing to judge.
    pub best: Option<Judged>,
    /// The versions that do not count.
    pub others: Vec<Judged>,
    /// This mark takes the place of the points of `best`.
    pub coach_mark: Option<CoachMark>,
    /// The paths of sources that were not used, and that may be for this problem. Only a cell without `best` has any.
    pub unused_sources: Vec<String>,
    /// The pupil's files that could not be judged through a fault of the machine or the jury.
    pub faults: Vec<Fault>,
}

/// One version of a hand-in, with its result.
pub struct Judged {
    /// The points that the problem itself gives.
    pub points: f64,
    /// The points, multiplied by the problem's weight.
    pub score: f64,
    /// Its path is the one among the hand-ins.
    pub result: SolutionResult,
    pub source: Vec<SourceFile>,
    pub(super) version: usize,
}

#[derive(Clone)]
pub struct SourceFile {
    /// The path among the hand-ins.
    pub name: String,
    pub text: String,
    /// The file is longer than `text`.
    pub is_cut: bool,
}

#[derive(Clone)]
pub struct CoachMark {
    /// The points as the coach wrote them.
    pub points: f64,
    /// The points, multiplied by the problem's weight.
    pub score: f64,
    pub reason: String,
}

#[derive(Clone)]
pub struct Fault {
    pub path: String,
    /// It is for the coach only, since it may quote a secret test.
    pub message: String,
}

impl Cell {
    /// The points that go into the total. It is `None` if there is neither a hand-in nor a mark.
    pub fn score(&self) -> Option<f64> {
        match (&self.coach_mark, &self.best) {
            (Some(mark), _) => Some(mark.score),
            (None, Some(best)) => Some(best.score),
            (None, None) if !self.faults.is_empty() => Some(0.0),
            (None, None) => None,
        }
    }

    /// What the judge said, whatever the coach has set. A fault in any version makes it JE.
    pub fn verdict(&self) -> Option<Verdict> {
        if self.faults.is_empty() {
            self.best.as_ref().map(|best| best.result.verdict)
        } else {
            Some(Verdict::JudgeError)
        }
    }

    /// The cell is JE and the coach has set no mark, so its score may be too low.
    pub fn is_unsettled(&self) -> bool {
        !self.faults.is_empty() && self.coach_mark.is_none()
    }

    /// Every judged version, with the one that counts first.
    pub fn versions(&self) -> impl Iterator<Item = &Judged> {
        self.best.iter().chain(&self.others)
    }

    /// The version with the most points counts. Of equal ones it is one that compiles, and then the last.
    pub(super) fn choose_best(&mut self, mut judged: Vec<Judged>, versions: &[Version]) {
        self.faults.extend(judged.iter().filter_map(Judged::fault));
        let compiles = |one: &Judged| one.result.verdict != Verdict::CompileError;
        let is_judged = |one: &Judged| !one.result.has_judge_error();
        judged.sort_by(|one, other| {
            let by_score = one.score.total_cmp(&other.score);
            by_score.then((compiles(one), is_judged(one)).cmp(&(compiles(other), is_judged(other))))
        });
        let Some(best) = judged.pop() else { return };
        // A file that the best version imports is no version of its own.
        let parts_of_best = &versions[best.version].files;
        judged.retain(|other| {
            let path = versions[other.version].source.path();
            !parts_of_best.iter().any(|part| files::is_same(part, path))
        });
        self.best = Some(best);
        self.others = judged;
    }
}

impl Judged {
    pub(super) fn new(
        index: usize,
        version: &Version,
        pupil: &Pupil,
        mut result: SolutionResult,
        weight: f64,
    ) -> Judged {
        result.path = version.shown.clone();
        for evidence in result.tests.iter_mut().filter_map(|test| test.evidence.as_mut()) {
            hide_folder_of_copies(evidence);
        }
        let pass_or_fail = if result.verdict == Verdict::Accepted { FULL_MARKS } else { 0.0 };
        let points = result.score.unwrap_or(pass_or_fail);
        let source = if result.language == "outputs" { Vec::new() } else { read_source(version, pupil) };
        Judged { points, score: round_points(points * weight), result, source, version: index }
    }

    fn fault(&self) -> Option<Fault> {
        if !self.result.has_judge_error() {
            return None;
        }
        let test = self.result.tests.iter().find(|test| test.verdict == Verdict::JudgeError);
        let message = test.map_or(&self.result.message, |test| &test.message);
        Some(Fault { path: self.result.path.clone(), message: message.clone() })
    }
}

/// The pupil's files were built from copies, whose folder means nothing to a reader.
pub(super) fn hide_folder_of_copies(evidence: &mut Evidence) {
    if let Some(place) = evidence.fault.as_mut().and_then(|fault| fault.place.as_mut()) {
        place.file = name_of(place.file.as_ref());
    }
}

/// Reads the pupil's own files of a version. Those of the coach's include folders are left out.
fn read_source(version: &Version, pupil: &Pupil) -> Vec<SourceFile> {
    let mut source = Vec::new();
    let mut room = SHOWN_BYTES_OF_VERSION;
    for path in &version.files {
        let is_this_file = |copy| name_of(copy) == name_of(path) && files::is_same(copy, path);
        let Some(own) = pupil.files.iter().find(|own| is_this_file(&own.copy)) else { continue };
        let Ok(bytes) = files::read(path) else { continue };
        let whole = decode(&bytes);
        let mut end = whole.len().min(SHOWN_BYTES_OF_FILE).min(room);
        while !whole.is_char_boundary(end) {
            end -= 1;
        }
        room -= end;
        source.push(SourceFile {
            name: own.shown.clone(),
            text: whole[..end].into(),
            is_cut: end < whole.len(),
        });
    }
    source
}
