// https://leetcode.com/problems/find-minimum-time-to-reach-last-room-i/
// A step ends one second after its room opens, at the earliest. O(cells × log time).

use gridcore::{Grid, Neighbours::Four, Paths};

impl Solution {
    pub fn min_time_to_reach(move_time: Vec<Vec<i32>>) -> i32 {
        let opens = Grid::from_rows(move_time);
        let (rows, cols) = opens.size();
        let paths = Paths::new((rows, cols), Four, [(0, 0)], |_, _| 1);
        let waiting = paths.arriving(|time, _, to| time.max(opens[to] as usize + 1));
        waiting.distance_to((rows - 1, cols - 1)).unwrap() as i32
    }
}
