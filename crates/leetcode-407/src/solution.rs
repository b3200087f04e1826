// https://leetcode.com/problems/trapping-rain-water-ii/
// Water stands as high as the lowest way out. O(cells × log height).

use gridcore::Grid;

impl Solution {
    pub fn trap_rain_water(height_map: Vec<Vec<i32>>) -> i32 {
        Grid::from_rows(height_map).trapped_water() as i32
    }
}
