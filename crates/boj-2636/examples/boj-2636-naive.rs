//! Each hour, turns the outside air to 2 by sweeps, then clears the cheese beside it.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (cols, mut board) = (numbers[1], numbers[2..].to_vec());
    let beside_air = |board: &[usize], at: usize| {
        let around = [at.wrapping_sub(cols), at.wrapping_sub(1), at + 1, at + cols];
        around.iter().any(|&next| board.get(next) == Some(&2))
    };
    board[0] = 2;
    let (mut hours, mut last) = (0, 0);
    while board.contains(&1) {
        while let Some(at) = (0..board.len()).find(|&at| board[at] == 0 && beside_air(&board, at)) {
            board[at] = 2;
        }
        let melted: Vec<_> =
            (0..board.len()).filter(|&at| board[at] == 1 && beside_air(&board, at)).collect();
        for &at in melted.iter() {
            board[at] = 2;
        }
        (hours, last) = (hours + 1, melted.len());
    }
    println!("{hours}\n{last}");
}
