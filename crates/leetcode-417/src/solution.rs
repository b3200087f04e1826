// https://leetcode.com/problems/pacific-atlantic-water-flow/
// Climb from each ocean, and keep the cells that both climbs reach. O(cells).

use gridcore::{Grid, Neighbours::Four, Paths};

impl Solution {
    pub fn pacific_atlantic(heights: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
        let heights = Grid::from_rows(heights);
        let (rows, cols) = heights.size();
        let [pacific, atlantic] = [(0, 0), (rows - 1, cols - 1)].map(|(row, col)| {
            let coast = heights.border().filter(|cell| cell.0 == row || cell.1 == col);
            Paths::new((rows, cols), Four, coast, |from, to| heights[to] >= heights[from]).to_all()
        });
        let both = pacific.visits().filter(|&cell| atlantic.distance(cell).is_some());
        both.map(|(row, col)| vec![row as i32, col as i32]).collect()
    }
}
