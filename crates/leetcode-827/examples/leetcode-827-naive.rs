//! Makes each cell land in turn, and measures its island.

pub struct Solution;

impl Solution {
    pub fn largest_island(grid: Vec<Vec<i32>>) -> i32 {
        let side = grid.len();
        let island_through = |start| {
            let (mut land, mut todo) = (std::collections::HashSet::from([start]), vec![start]);
            while let Some(cell) = todo.pop() {
                let around = neighbours(cell, side, side).into_iter();
                todo.extend(around.filter(|&(r, c)| grid[r][c] == 1 && land.insert((r, c))));
            }
            land.len() as i32
        };
        (0..side * side).map(|at| island_through((at / side, at % side))).max().unwrap()
    }
}

fn neighbours((row, col): (usize, usize), rows: usize, cols: usize) -> Vec<(usize, usize)> {
    let all =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    all.into_iter().filter(|&(row, col)| row < rows && col < cols).collect()
}
