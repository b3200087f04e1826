//! Keeps every board that so many tilts can give, and moves the balls a cell at a time.

use std::collections::BTreeSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<_> = text.split_whitespace().skip(2).collect();
    let width = rows[0].len() as isize;
    let mut boards = BTreeSet::from([rows.concat().into_bytes()]);
    for tilts in 1..=10 {
        let tilted =
            boards.iter().flat_map(|board| [-width, width, -1, 1].map(|by| tilt(board, by)));
        boards = tilted.filter(|board| board.contains(&b'B')).collect();
        if boards.iter().any(|board| !board.contains(&b'R')) {
            return println!("{tilts}");
        }
    }
    println!("-1");
}

fn tilt(board: &[u8], by: isize) -> Vec<u8> {
    let mut board = board.to_vec();
    for ball in b"RB".repeat(20) {
        let Some(at) = board.iter().position(|&cell| cell == ball) else { continue };
        let next = at.wrapping_add_signed(by);
        match board[next] {
            b'.' => board.swap(at, next),
            b'O' => board[at] = b'.',
            _ => {}
        }
    }
    board
}
