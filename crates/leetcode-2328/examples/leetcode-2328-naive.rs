//! Counts the paths of each length in turn.

pub struct Solution;

impl Solution {
    pub fn count_paths(grid: Vec<Vec<i32>>) -> i32 {
        const MODULUS: u64 = 1_000_000_007;
        let (rows, cols) = (grid.len(), grid[0].len());
        let (mut ending_at, mut total) = (std::collections::HashMap::new(), 0);
        ending_at.extend((0..rows * cols).map(|at| ((at / cols, at % cols), 1)));
        while !ending_at.is_empty() {
            for ((row, col), paths) in std::mem::take(&mut ending_at) {
                total = (total + paths) % MODULUS;
                for (r, c) in neighbours((row, col), rows, cols) {
                    if grid[r][c] > grid[row][col] {
                        *ending_at.entry((r, c)).or_insert(0) += paths % MODULUS;
                    }
                }
            }
        }
        total as i32
    }
}

fn neighbours((row, col): (usize, usize), rows: usize, cols: usize) -> Vec<(usize, usize)> {
    let all =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    all.into_iter().filter(|&(row, col)| row < rows && col < cols).collect()
}
