//! Keeps every position that so many steps can reach, with the keys by name.

pub struct Solution;

impl Solution {
    pub fn shortest_path_all_keys(grid: Vec<String>) -> i32 {
        use std::collections::BTreeSet;
        let (rows, cols, cells) = (grid.len(), grid[0].len(), grid.concat().into_bytes());
        let all: BTreeSet<u8> = cells.iter().copied().filter(u8::is_ascii_lowercase).collect();
        let start = cells.iter().position(|&cell| cell == b'@').unwrap();
        let (mut now, mut seen) =
            (vec![((start / cols, start % cols), BTreeSet::new())], BTreeSet::new());
        for steps in 0.. {
            if now.is_empty() {
                break;
            }
            for (cell, mut keys) in std::mem::take(&mut now) {
                let here = cells[cell.0 * cols + cell.1];
                let is_locked =
                    here.is_ascii_uppercase() && !keys.contains(&here.to_ascii_lowercase());
                keys.extend(all.get(&here));
                if keys == all {
                    return steps;
                }
                if here != b'#' && !is_locked && seen.insert((cell, keys.clone())) {
                    now.extend(
                        neighbours(cell, rows, cols).into_iter().map(|next| (next, keys.clone())),
                    );
                }
            }
        }
        -1
    }
}

fn neighbours((row, col): (usize, usize), rows: usize, cols: usize) -> Vec<(usize, usize)> {
    let all =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    all.into_iter().filter(|&(row, col)| row < rows && col < cols).collect()
}
