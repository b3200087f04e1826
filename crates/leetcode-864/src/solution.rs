// https://leetcode.com/problems/shortest-path-to-get-all-keys/
// Search over the cell and the set of keys in hand. O(cells × 2^keys).

use gridcore::{Grid, Neighbours::Four, Paths};

impl Solution {
    pub fn shortest_path_all_keys(grid: Vec<String>) -> i32 {
        let maze = Grid::from_lines(grid);
        let start = maze.find(|&cell| cell == '@').unwrap();
        let key_sets = 1 << maze.count(char::is_ascii_lowercase);
        let key = |letter: char| 1 << (letter.to_ascii_lowercase() as u8 - b'a');
        let moves = Four.carrying(|(_, keys): (_, usize), to| match maze[to] {
            '#' => None,
            letter @ 'a'..='f' => Some(keys | key(letter)),
            letter @ 'A'..='F' if keys & key(letter) == 0 => None,
            _ => Some(keys),
        });
        let paths = Paths::new((maze.size(), key_sets), moves, [(start, 0)], |_, _| true);
        paths.distance_to_any(|(_, keys)| keys == key_sets - 1).map_or(-1, |steps| steps as i32)
    }
}
