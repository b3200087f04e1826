// https://leetcode.com/problems/number-of-increasing-paths-in-a-grid/
// Walked backwards, they are the downhill paths. O(cells × log cells).

use gridcore::{Grid, Neighbours::Four};

impl Solution {
    pub fn count_paths(grid: Vec<Vec<i32>>) -> i32 {
        let add = |a: i32, b: i32| (a + b) % 1_000_000_007;
        let ending_at = Grid::from_rows(grid).fold_downhill(Four, 1, |paths, _| paths, add);
        ending_at.values().iter().copied().fold(0, add)
    }
}
