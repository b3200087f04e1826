// https://acmicpc.net/problem/13460
// The fewest tilts that drop the red ball alone: search over where both balls lie.
// O(cells² · side).

use gridcore::{solve, Cell, Direction, Paths};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let board = input.bytes(size, ".#RBO")?;
        let missing = || input.reject("R, B and O");
        let find = |mark| board.find(|&cell| cell == mark).ok_or_else(missing);
        let (red, blue, hole) = (find(b'R')?, find(b'B')?, find(b'O')?);
        let roll = |mut ball: Cell, other: Cell, way: Direction| {
            for next in way.ray(size, ball) {
                let is_blocked = board[next] == b'#' || (next == other && other != hole);
                if ball == hole || is_blocked {
                    break;
                }
                ball = next;
            }
            ball
        };
        let tilt = |(red, blue), way| {
            let red = roll(red, blue, way);
            let blue = roll(blue, red, way);
            // The blue ball may have been in the red one's way.
            let red = roll(red, blue, way);
            let is_allowed = blue != hole;
            ((red, blue), is_allowed)
        };
        let moves = |balls| Direction::ALL.map(|way| tilt(balls, way));
        let tilts = Paths::from_moves([(red, blue)], moves).distance_to_any(|(red, _)| red == hole);
        output.line_or(tilts.filter(|&tilts| tilts <= 10), -1);
        Ok(())
    });
}
