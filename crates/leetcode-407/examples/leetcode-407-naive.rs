//! Floods everything, and lets the water run off until nothing changes.

pub struct Solution;

impl Solution {
    pub fn trap_rain_water(height_map: Vec<Vec<i32>>) -> i32 {
        let (rows, cols) = (height_map.len(), height_map[0].len());
        let (mut levels, mut has_changed) = (vec![vec![i32::MAX; cols]; rows], true);
        while std::mem::take(&mut has_changed) {
            for (row, col) in (0..rows * cols).map(|at| (at / cols, at % cols)) {
                let around = neighbours((row, col), rows, cols);
                let lowest =
                    around.iter().map(|&(r, c)| levels[r][c]).min().filter(|_| around.len() == 4);
                let level = height_map[row][col].max(lowest.unwrap_or(0));
                has_changed |= std::mem::replace(&mut levels[row][col], level) != level;
            }
        }
        levels.concat().iter().zip(height_map.concat()).map(|(level, height)| level - height).sum()
    }
}

fn neighbours((row, col): (usize, usize), rows: usize, cols: usize) -> Vec<(usize, usize)> {
    let all =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    all.into_iter().filter(|&(row, col)| row < rows && col < cols).collect()
}
