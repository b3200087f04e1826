//! Sinks each island that it meets.

pub struct Solution;

impl Solution {
    pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
        let (mut grid, mut islands) = (grid, 0);
        let (rows, cols) = (grid.len(), grid[0].len());
        for at in 0..rows * cols {
            islands += i32::from(grid[at / cols][at % cols] == '1');
            let mut todo = vec![(at / cols, at % cols)];
            while let Some((row, col)) = todo.pop() {
                if std::mem::replace(&mut grid[row][col], '0') == '1' {
                    todo.extend(neighbours((row, col), rows, cols));
                }
            }
        }
        islands
    }
}

fn neighbours((row, col): (usize, usize), rows: usize, cols: usize) -> Vec<(usize, usize)> {
    let all =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    all.into_iter().filter(|&(row, col)| row < rows && col < cols).collect()
}
