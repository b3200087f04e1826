//! What the twins share: adjacency from geometry, and closure by repetition.

use gridcore::{Cell, Grid, Neighbours, Size};

pub fn cells((rows, cols): Size) -> Vec<Cell> {
    (0..rows * cols).map(|at| (at / cols, at % cols)).collect()
}

/// The positions that touch a cell, in the grid or not, by the distance between centres.
pub fn touching(kind: Neighbours, (row, col): Cell) -> Vec<(i64, i64)> {
    let (row, col) = (row as i64, col as i64);
    let centre = |row: i64, col: i64| 2 * col + i64::from(kind == Neighbours::Hex && row % 2 == 0);
    let near = (0..9).map(|at| (row + at / 3 - 1, col + at % 3 - 1));
    near.filter(|&(r, c)| {
        let distance = (2 * (r - row)).pow(2) + (centre(r, c) - centre(row, col)).pow(2);
        distance > 0 && distance <= if kind == Neighbours::Eight { 8 } else { 5 }
    })
    .collect()
}

pub fn around(kind: Neighbours, (rows, cols): Size, cell: Cell) -> Vec<Cell> {
    let all = touching(kind, cell).into_iter().map(|(row, col)| (row as usize, col as usize));
    all.filter(|&(row, col)| row < rows && col < cols).collect()
}

pub fn is_border(size: Size, cell: Cell) -> bool {
    around(Neighbours::Four, size, cell).len() < 4
}

pub fn flood(
    kind: Neighbours,
    size: Size,
    mut todo: Vec<Cell>,
    open: impl Fn(Cell) -> bool,
) -> Grid<bool> {
    let mut wet = Grid::new(size, false);
    while let Some(cell) = todo.pop() {
        if open(cell) && !wet[cell] {
            wet[cell] = true;
            todo.extend(around(kind, size, cell));
        }
    }
    wet
}

pub fn outside(kind: Neighbours, size: Size, open: impl Fn(Cell) -> bool) -> Grid<bool> {
    flood(kind, size, cells(size).into_iter().filter(|&cell| is_border(size, cell)).collect(), open)
}

/// Lowers each value to the best that a neighbour offers, until none falls.
pub fn relax<T: Ord + Copy>(
    kind: Neighbours,
    mut best: Grid<T>,
    offer: impl Fn(T, Cell, Cell) -> T,
) -> Grid<T> {
    let size = best.size();
    let mut moves: Vec<_> =
        cells(size).into_iter().map(|to| (to, around(kind, size, to))).collect();
    loop {
        let before = best.clone();
        for (to, sources) in &moves {
            for &from in sources {
                best[*to] = best[*to].min(offer(best[from], from, *to));
            }
        }
        if best == before {
            return best;
        }
        moves.reverse();
    }
}
