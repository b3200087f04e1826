//! Pours water on each cell in turn.

pub struct Solution;

impl Solution {
    pub fn pacific_atlantic(heights: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
        let (rows, cols) = (heights.len(), heights[0].len());
        let reaches_both = |&start: &(usize, usize)| {
            let (mut wet, mut todo) = (std::collections::HashSet::from([start]), vec![start]);
            while let Some((row, col)) = todo.pop() {
                let around = neighbours((row, col), rows, cols).into_iter();
                todo.extend(
                    around
                        .filter(|&(r, c)| heights[r][c] <= heights[row][col] && wet.insert((r, c))),
                );
            }
            wet.iter().any(|&(r, c)| r == 0 || c == 0)
                && wet.iter().any(|&(r, c)| r == rows - 1 || c == cols - 1)
        };
        let cells = (0..rows * cols).map(|at| (at / cols, at % cols));
        cells.filter(reaches_both).map(|(row, col)| vec![row as i32, col as i32]).collect()
    }
}

fn neighbours((row, col): (usize, usize), rows: usize, cols: usize) -> Vec<(usize, usize)> {
    let all =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    all.into_iter().filter(|&(row, col)| row < rows && col < cols).collect()
}
