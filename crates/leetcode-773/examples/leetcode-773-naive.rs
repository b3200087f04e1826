//! Keeps every board that so many moves can make. No board needs more moves than there are boards.

pub struct Solution;

impl Solution {
    pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
        let mut boards = std::collections::BTreeSet::from([board.concat()]);
        let mut seen = boards.clone();
        for moves in 0..720 {
            if boards.contains(&vec![1, 2, 3, 4, 5, 0]) {
                return moves;
            }
            for board in std::mem::take(&mut boards) {
                for (a, b) in [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)] {
                    let mut next = board.clone();
                    next.swap(a, b);
                    if board[a] * board[b] == 0 && seen.insert(next.clone()) {
                        boards.insert(next);
                    }
                }
            }
        }
        -1
    }
}
