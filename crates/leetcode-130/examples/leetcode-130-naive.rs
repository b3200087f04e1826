//! Sweeps until no more O is found to be safe.

pub struct Solution;

impl Solution {
    pub fn solve(board: &mut Vec<Vec<char>>) {
        let (rows, cols) = (board.len(), board[0].len());
        let (mut next, mut has_changed) = (vec![vec!['X'; cols]; rows], true);
        while std::mem::take(&mut has_changed) {
            for (row, col) in (0..rows * cols).map(|at| (at / cols, at % cols)) {
                let around = neighbours((row, col), rows, cols);
                let is_safe = around.len() < 4 || around.iter().any(|&(r, c)| next[r][c] == 'O');
                if is_safe && board[row][col] != next[row][col] {
                    (next[row][col], has_changed) = ('O', true);
                }
            }
        }
        *board = next;
    }
}

fn neighbours((row, col): (usize, usize), rows: usize, cols: usize) -> Vec<(usize, usize)> {
    let all =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    all.into_iter().filter(|&(row, col)| row < rows && col < cols).collect()
}
