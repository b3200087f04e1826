//! Improves the times until none changes.

pub struct Solution;

impl Solution {
    pub fn min_time_to_reach(move_time: Vec<Vec<i32>>) -> i32 {
        let (rows, cols) = (move_time.len(), move_time[0].len());
        let (mut times, mut has_changed) = (vec![vec![i32::MAX - 1; cols]; rows], true);
        times[0][0] = 0;
        while std::mem::take(&mut has_changed) {
            for (row, col) in (0..rows * cols).map(|at| (at / cols, at % cols)) {
                for (r, c) in neighbours((row, col), rows, cols) {
                    let time = times[r][c].max(move_time[row][col]) + 1;
                    if time < times[row][col] {
                        (times[row][col], has_changed) = (time, true);
                    }
                }
            }
        }
        times[rows - 1][cols - 1]
    }
}

fn neighbours((row, col): (usize, usize), rows: usize, cols: usize) -> Vec<(usize, usize)> {
    let all =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    all.into_iter().filter(|&(row, col)| row < rows && col < cols).collect()
}
