//! Counts the stable bricks anew after each hit.

pub struct Solution;

impl Solution {
    pub fn hit_bricks(grid: Vec<Vec<i32>>, hits: Vec<Vec<i32>>) -> Vec<i32> {
        let (mut grid, mut fallen) = (grid, Vec::new());
        let (rows, cols) = (grid.len(), grid[0].len());
        let stable = |grid: &[Vec<i32>]| {
            let (mut found, mut todo) =
                (std::collections::HashSet::new(), Vec::from_iter((0..cols).map(|col| (0, col))));
            while let Some((row, col)) = todo.pop() {
                if grid[row][col] == 1 && found.insert((row, col)) {
                    todo.extend(neighbours((row, col), rows, cols));
                }
            }
            found
        };
        for hit in hits {
            let (mut before, (row, col)) = (stable(&grid), (hit[0] as usize, hit[1] as usize));
            before.remove(&(row, col));
            grid[row][col] = 0;
            fallen.push(before.difference(&stable(&grid)).count() as i32);
        }
        fallen
    }
}

fn neighbours((row, col): (usize, usize), rows: usize, cols: usize) -> Vec<(usize, usize)> {
    let all =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    all.into_iter().filter(|&(row, col)| row < rows && col < cols).collect()
}
