//! The result of a contest: each pupil's best version for each problem, the ranks, and what a coach should look at.

use std::collections::BTreeMap;

use anyhow::Result;
use olymp_base::files::{is_same, name_of, read_start};
use olymp_base::text::{decode, natural_order};
use olymp_base::units::{marks, round_points};
use olymp_judge::FULL_MARKS;
use olymp_judge::SolutionResult;
use olymp_problem::{Limits, Verdict};
use olymp_run::{Executor, Key, Shelf};

use super::likeness::{self, SuspectTest};
use super::marking::Marks;
use super::problems::Task;
use super::request::Request;
use super::sorting::{Class, Unused};
use super::versions::Version;

const SHOWN_SOURCE_BYTES: u64 = 64 << 10;

pub struct Standings {
    pub name: String,
    pub columns: Vec<Column>,
    /// The best first.
    pub rows: Vec<Row>,
    /// Each file that counts for nothing: its path, and why.
    pub unused: Vec<(String, String)>,
    /// The scores that differ from those of the last call.
    pub moves: Vec<Move>,
    pub missing_protections: Vec<&'static str>,
    /// How many solutions there are, and how many of them needed no run.
    pub solutions: usize,
    pub remembered: usize,
    /// A version got JE, so a score may be too low.
    pub is_incomplete: bool,
}

pub struct Column {
    pub name: String,
    pub letter: String,
    /// With the weight; `None` if unbounded.
    pub most: Option<f64>,
    pub limits: Limits,
    pub suspect_tests: Vec<SuspectTest>,
    /// Sets of pupils whose sources differ only in names, spaces and comments.
    pub alike: Vec<Vec<String>>,
}

pub struct Row {
    pub rank: usize,
    pub name: String,
    pub total: f64,
    /// For each column.
    pub cells: Vec<Option<Cell>>,
    /// The pupil's own part of the unused files.
    pub unused: Vec<(String, String)>,
}

pub struct Cell {
    /// With the weight.
    pub score: f64,
    /// Its path is the one among the hand-ins.
    pub result: SolutionResult,
    pub source: String,
    pub(super) version: usize,
}

pub struct Move {
    pub pupil: String,
    pub problem: String,
    /// `None` without a hand-in.
    pub from: Option<f64>,
    pub to: Option<f64>,
}

impl Standings {
    pub(super) fn new(
        name: &str,
        tasks: &[Task],
        class: &Class,
        versions: &[Version],
        marks: Marks,
        others: Vec<Unused>,
    ) -> Standings {
        let is_incomplete = marks.results.iter().any(SolutionResult::has_judge_error);
        let empty = |name: &String| Row {
            rank: 0,
            name: name.clone(),
            total: 0.0,
            cells: tasks.iter().map(|_| None).collect(),
            unused: Vec::new(),
        };
        let mut rows: Vec<Row> = class.pupils.iter().map(|pupil| empty(&pupil.name)).collect();
        let judged = versions.iter().zip(marks.results).enumerate();
        let mut rivals: BTreeMap<(usize, usize), Vec<Cell>> = BTreeMap::new();
        for (index, (version, result)) in judged {
            let cell = Cell::new(index, version, result, tasks[version.problem].weight);
            rivals.entry((version.pupil, version.problem)).or_default().push(cell);
        }
        for ((pupil, problem), cells) in rivals {
            rows[pupil].take_best(problem, cells, versions);
        }
        let mut unused = Vec::new();
        for Unused { pupil, path, reason } in class.unused.iter().chain(&others) {
            pupil.map_or(&mut unused, |pupil| &mut rows[pupil].unused).push((path.clone(), reason.clone()));
        }
        unused.extend(rows.iter().flat_map(|row| row.unused.clone()));
        unused.sort_by_cached_key(|(path, _)| natural_order(path));
        rank(&mut rows);
        Standings {
            name: name.into(),
            columns: tasks.iter().map(Column::new).collect(),
            rows,
            unused,
            moves: Vec::new(),
            missing_protections: Vec::new(),
            solutions: versions.len(),
            remembered: marks.remembered,
            is_incomplete,
        }
    }

    pub(super) fn point_out_likenesses(&mut self) {
        for (index, column) in self.columns.iter_mut().enumerate() {
            let cells = || self.rows.iter().filter_map(|row| Some((&row.name, row.cells[index].as_ref()?)));
            column.suspect_tests =
                likeness::suspect_tests(&cells().map(|(_, cell)| &cell.result).collect::<Vec<_>>());
            column.alike =
                likeness::alike(cells().map(|(name, cell)| (&name[..], &cell.result, &cell.source[..])));
        }
    }

    pub(super) fn compare_with_last_time(&mut self, request: &Request, executor: &Executor) -> Result<()> {
        let places = request.problems.argument.iter().chain([&request.handins]);
        let places = format!(
            "{:?}",
            places.map(|place| place.canonicalize().unwrap_or(place.clone())).collect::<Vec<_>>()
        );
        let mut now = BTreeMap::new();
        for row in &self.rows {
            let scores = self
                .columns
                .iter()
                .zip(&row.cells)
                .filter_map(|(column, cell)| Some((column, cell.as_ref()?.score)));
            now.extend(scores.map(|(column, score)| ((row.name.clone(), column.name.clone()), score)));
        }
        let key = Key::new().value(&("scores", places)).finish();
        let before = executor
            .store
            .recall::<Vec<((String, String), f64)>>(Shelf::Results, &key)
            .map(BTreeMap::from_iter);
        if let Some(before) = &before {
            for key in before.keys().chain(now.keys().filter(|key| !before.contains_key(*key))) {
                let (from, to) = (before.get(key).copied(), now.get(key).copied());
                if from.map(marks) != to.map(marks) {
                    self.moves.push(Move { pupil: key.0.clone(), problem: key.1.clone(), from, to });
                }
            }
        }
        if before.is_some() && self.moves.is_empty() {
            Ok(())
        } else {
            executor.store.keep(Shelf::Results, &key, &Vec::from_iter(now))
        }
    }
}

impl Column {
    fn new(Task { name, letter, weight, jury, .. }: &Task) -> Column {
        let problem = jury.problem();
        let most = if problem.is_scored { problem.root.max_score } else { Some(FULL_MARKS) };
        let (name, letter, most) = (name.clone(), letter.clone(), most.map(|most| most * weight));
        Column { name, letter, most, limits: problem.limits, suspect_tests: Vec::new(), alike: Vec::new() }
    }
}

impl Cell {
    fn new(index: usize, version: &Version, mut result: SolutionResult, weight: f64) -> Cell {
        result.path = version.shown.clone();
        // The pupil's files were built from copies.
        let faults =
            result.tests.iter_mut().filter_map(|test| test.evidence.as_mut()?.fault.as_mut()?.place.as_mut());
        faults.for_each(|place| place.file = name_of(place.file.as_ref()));
        let pass_or_fail = if result.verdict == Verdict::Accepted { FULL_MARKS } else { 0.0 };
        let sources = if result.language == "outputs" { &[] } else { &version.files[..] };
        let texts: Vec<String> = sources
            .iter()
            .map(|file| decode(&read_start(file, SHOWN_SOURCE_BYTES)).into_owned())
            .take(5)
            .collect();
        Cell {
            score: round_points(result.score.unwrap_or(pass_or_fail) * weight),
            result,
            source: texts.join("\n"),
            version: index,
        }
    }
}

impl Row {
    /// The best version counts. Of equals, one that compiles, and then the later.
    fn take_best(&mut self, problem: usize, mut cells: Vec<Cell>, versions: &[Version]) {
        let compiles = |cell: &Cell| cell.result.verdict < Verdict::CompileError;
        cells.sort_by(|one, other| {
            one.score.total_cmp(&other.score).then(compiles(one).cmp(&compiles(other)))
        });
        let Some(best) = cells.pop() else { return };
        let is_part_of_best = |cell: &Cell| {
            versions[best.version]
                .files
                .iter()
                .any(|file| is_same(file, versions[cell.version].source.path()))
        };
        for other in cells.into_iter().filter(|cell| !is_part_of_best(cell)) {
            let got = format!("{}, {}", other.result.verdict, marks(other.score));
            let reason = format!("the best version counts, and this one ({got}) is no better than another");
            self.unused.push((other.result.path, reason));
        }
        self.cells[problem] = Some(best);
        self.total = round_points(self.cells.iter().flatten().map(|cell| cell.score).sum());
    }
}

/// Totals that print alike share a rank.
fn rank(rows: &mut [Row]) {
    let shown = |row: &Row| (row.total * 1e2).round() as i64;
    rows.sort_by_cached_key(|row| (std::cmp::Reverse(shown(row)), natural_order(&row.name)));
    for place in 0..rows.len() {
        let is_tied = place > 0 && shown(&rows[place]) == shown(&rows[place - 1]);
        rows[place].rank = if is_tied { rows[place - 1].rank } else { place + 1 };
    }
}
