//! The result of a contest: a row for each pupil, the ranks, and what a coach should look at.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use olymp_base::locale::Locale;
use olymp_base::text::natural_order;
use olymp_base::units::round_points;
use olymp_problem::Limits;

use super::cell::{Cell, Fault, Judged};
use super::corrections::CoachMarks;
use super::likeness::{self, AlikeSource, SuspectTest};
use super::marking::Results;
use super::problems::{ContestSetup, Task};
use super::sorting::Class;
use super::unused::{Reason, Unused};
use super::versions::Version;

pub struct Standings {
    pub name: String,
    /// The language of the pages and of the marks sheet.
    pub locale: Locale,
    pub columns: Vec<Column>,
    /// The best row comes first.
    pub rows: Vec<Row>,
    /// Each file that counts for nothing: its path, and why.
    pub unused: Vec<(String, Reason)>,
    /// The scores that differ from those of the last call.
    pub moves: Vec<Move>,
    pub missing_protections: Vec<&'static str>,
    /// How many solutions there are, and how many of them needed no run.
    pub solutions: usize,
    pub remembered: usize,
}

pub struct Column {
    pub name: String,
    pub letter: String,
    /// Every score of the column is multiplied by this already. The points of subtasks are not.
    pub weight: f64,
    /// The highest score, with the weight. It is `None` if the problem sets no bound.
    pub most: Option<f64>,
    pub limits: Limits,
    pub suspect_tests: Vec<SuspectTest>,
    /// Sets of sources that differ only in names, spaces and comments. Each set is from several pupils.
    pub alike: Vec<Vec<AlikeSource>>,
}

pub struct Row {
    pub rank: usize,
    pub name: String,
    pub total: f64,
    /// There is a cell for each column.
    pub cells: Vec<Cell>,
    /// The pupil's own part of the unused files.
    pub unused: Vec<(String, Reason)>,
}

pub struct Move {
    pub pupil: String,
    pub problem: String,
    /// A score is `None` if there was no hand-in.
    pub from: Option<f64>,
    pub to: Option<f64>,
}

impl Standings {
    pub(super) fn new(
        setup: &ContestSetup,
        tasks: &[Task],
        class: &Class,
        versions: &[Version],
        results: Results,
        others: Vec<Unused>,
        coach_marks: CoachMarks,
    ) -> Standings {
        let mut rows: Vec<Row> =
            class.pupils.iter().map(|pupil| Row::new(&pupil.name, tasks.len())).collect();
        let mut by_cell: BTreeMap<(usize, usize), Vec<Judged>> = BTreeMap::new();
        for (index, (version, result)) in versions.iter().zip(results.of_versions).enumerate() {
            let (pupil, task) = (&class.pupils[version.pupil], &tasks[version.problem]);
            let judged = Judged::new(index, version, pupil, result, task.weight);
            by_cell.entry((version.pupil, version.problem)).or_default().push(judged);
        }
        for ((pupil, problem), judged) in by_cell {
            let row = &mut rows[pupil];
            row.cells[problem].choose_best(judged, versions);
            // A version that got JE is among the faults, since nobody knows whether it is worse.
            for other in row.cells[problem].others.iter().filter(|other| !other.result.has_judge_error()) {
                let reason = Reason::WorseVersion { verdict: other.result.verdict, score: other.score };
                row.unused.push((other.result.path.clone(), reason));
            }
        }
        for ((pupil, problem), mark) in coach_marks {
            rows[pupil].cells[problem].coach_mark = Some(mark);
        }
        let mut unused = Vec::new();
        for file in class.unused.iter().chain(&others) {
            match file.pupil {
                Some(pupil) => rows[pupil].add_unused(file),
                None => unused.push((file.path.clone(), file.reason.clone())),
            }
        }
        unused.extend(rows.iter().flat_map(|row| row.unused.clone()));
        unused.sort_by_cached_key(|(path, _)| natural_order(path));
        add_up_and_rank(&mut rows);
        let columns = tasks.iter().enumerate().map(|(index, task)| Column::new(task, index, &rows)).collect();
        Standings {
            name: setup.name.clone(),
            locale: setup.locale.unwrap_or_default(),
            columns,
            rows,
            unused,
            moves: Vec::new(),
            missing_protections: Vec::new(),
            solutions: versions.len(),
            remembered: results.remembered,
        }
    }

    /// Some cell is JE and has no mark from the coach, so a score may be too low.
    pub fn is_incomplete(&self) -> bool {
        self.rows.iter().flat_map(|row| &row.cells).any(Cell::is_unsettled)
    }
}

impl Column {
    fn new(task: &Task, index: usize, rows: &[Row]) -> Column {
        let cells: Vec<(&str, &Cell)> =
            rows.iter().map(|row| (row.name.as_str(), &row.cells[index])).collect();
        let counted = cells.iter().filter_map(|(_, cell)| cell.best.as_ref());
        let results: Vec<_> = counted.map(|best| &best.result).collect();
        Column {
            name: task.name.clone(),
            letter: task.letter.clone(),
            weight: task.weight,
            most: task.most_points().map(|most| round_points(most * task.weight)),
            limits: task.jury.problem().limits,
            suspect_tests: likeness::suspect_tests(&results),
            alike: likeness::alike(&cells),
        }
    }
}

impl Row {
    fn new(name: &str, problems: usize) -> Row {
        let cells = (0..problems).map(|_| Cell::default()).collect();
        Row { rank: 0, name: name.into(), total: 0.0, cells, unused: Vec::new() }
    }

    fn add_unused(&mut self, file: &Unused) {
        self.unused.push((file.path.clone(), file.reason.clone()));
        for &problem in &file.problems {
            let cell = &mut self.cells[problem];
            if file.reason.is_fault() {
                cell.faults.push(Fault { path: file.path.clone(), message: file.reason.to_string() });
            } else if cell.best.is_none() {
                cell.unused_sources.push(file.path.clone());
            }
        }
    }
}

/// Totals that are equal to two decimals share a rank.
fn add_up_and_rank(rows: &mut [Row]) {
    for row in rows.iter_mut() {
        row.total = round_points(row.cells.iter().filter_map(Cell::score).sum());
    }
    let hundredths = |row: &Row| (row.total * 1e2).round() as i64;
    rows.sort_by_cached_key(|row| (Reverse(hundredths(row)), natural_order(&row.name)));
    for place in 0..rows.len() {
        let is_tied = place > 0 && hundredths(&rows[place]) == hundredths(&rows[place - 1]);
        rows[place].rank = if is_tied { rows[place - 1].rank } else { place + 1 };
    }
}
