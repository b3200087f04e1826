// https://leetcode.com/problems/bricks-falling-when-hit/
// Put the bricks back in reverse, under a row that stands for the ceiling. O(cells + hits).

use gridcore::{Grid, GrowingComponents, Neighbours::Four};

impl Solution {
    pub fn hit_bricks(grid: Vec<Vec<i32>>, hits: Vec<Vec<i32>>) -> Vec<i32> {
        let mut wall = Grid::from_rows([vec![vec![1; grid[0].len()]], grid].concat());
        let cells = hits.iter().map(|hit| (hit[0] as usize + 1, hit[1] as usize));
        let erased: Vec<_> = cells.map(|cell| (cell, std::mem::take(&mut wall[cell]))).collect();
        let mut bricks = GrowingComponents::new(wall.size(), Four);
        bricks.extend(wall.find_all(|&cell| cell == 1));
        let mut fallen = vec![0; hits.len()];
        for (turn, &(cell, brick)) in erased.iter().enumerate().rev() {
            if brick == 1 {
                let stable = bricks.size_at((0, 0));
                bricks.add(cell);
                fallen[turn] = (bricks.size_at((0, 0)) - stable).saturating_sub(1) as i32;
            }
        }
        fallen
    }
}
