// https://leetcode.com/problems/making-a-large-island/
// A filled cell joins the different islands that touch it. O(cells).

use gridcore::{Components, Grid, Neighbours::Four};

impl Solution {
    pub fn largest_island(grid: Vec<Vec<i32>>) -> i32 {
        let map = Grid::from_rows(grid);
        let islands = Components::new(&map, Four, |&cell| cell == 1);
        let sizes = islands.sizes();
        let if_filled =
            |cell| 1 + islands.touching(cell).map(|island| sizes[island]).sum::<usize>();
        let largest = map.find_all(|&cell| cell == 0).map(if_filled).max();
        largest.unwrap_or_else(|| sizes[0]) as i32
    }
}
