// https://leetcode.com/problems/sliding-puzzle/
// Search over whole boards, of which there are 720.

use gridcore::{Grid, Neighbours::Four, Paths};

impl Solution {
    pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
        let slides = |board: Grid<i32>| {
            let gap = board.find(|&tile| tile == 0).unwrap();
            board.neighbours(gap, Four).map(move |tile| {
                let mut next = board.clone();
                next.swap(gap, tile);
                (next, 1)
            })
        };
        let solved = Grid::from_rows([[1, 2, 3], [4, 5, 0]]);
        let paths = Paths::from_moves([Grid::from_rows(board)], slides);
        paths.distance_to(solved).map_or(-1, |moves| moves as i32)
    }
}
