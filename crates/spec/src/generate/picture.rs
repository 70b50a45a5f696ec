//! Grids of two kinds of cells.

use crate::random::Random;

#[derive(Clone, Copy, PartialEq)]
pub struct Picture {
    pub figure: Figure,
    /// Nothing tells which kind of cell is a wall, so each figure comes both ways.
    pub is_inverted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Blank,
    Checkerboard,
    /// This is one corridor that winds from the first cell through every second row.
    Snake,
    Stripes,
    Frame,
    Diagonal,
    Triangle,
}

impl Picture {
    pub fn any(random: &mut Random) -> Picture {
        use Figure::*;
        let figure = random.pick(&[Blank, Checkerboard, Snake, Snake, Stripes, Frame, Diagonal, Triangle]);
        Picture { figure, is_inverted: random.one_in(2) }
    }

    /// Returns row `row`, from 0, of `rows`.
    pub fn row<T: Copy>(self, row: usize, rows: usize, columns: usize, cells: [T; 2]) -> Vec<T> {
        let is_marked = |column: usize| match self.figure {
            Figure::Blank => false,
            Figure::Checkerboard => (row + column) % 2 == 1,
            Figure::Snake => row % 2 == 1 && column != if row % 4 == 1 { columns - 1 } else { 0 },
            Figure::Stripes => column % 2 == 1,
            Figure::Frame => row == 0 || column == 0 || row + 1 == rows || column + 1 == columns,
            Figure::Diagonal => row == column,
            Figure::Triangle => row < column,
        };
        (0..columns).map(|column| cells[usize::from(is_marked(column) != self.is_inverted)]).collect()
    }
}
