// https://leetcode.com/problems/number-of-islands/
// The islands are the regions of land. O(cells).

use gridcore::{Components, Grid, Neighbours::Four};

impl Solution {
    pub fn num_islands(grid: Vec<Vec<char>>) -> i32 {
        let map = Grid::from_rows(grid);
        Components::new(&map, Four, |&cell| cell == '1').count() as i32
    }
}
