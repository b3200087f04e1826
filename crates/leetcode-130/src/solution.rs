// https://leetcode.com/problems/surrounded-regions/
// Only the regions of O that reach the border stay. O(cells).

use gridcore::{Components, Grid, Neighbours::Four};

impl Solution {
    pub fn solve(board: &mut Vec<Vec<char>>) {
        let cells = Grid::from_rows(board.clone());
        let outside = Components::new(&cells, Four, |&cell| cell == 'O').outside();
        *board = outside.map(|&stays| if stays { 'O' } else { 'X' }).to_rows();
    }
}
