// https://acmicpc.net/problem/13460
// The fewest tilts that drop the red ball alone: search over where both balls lie.
// O(cells² · side).

use gridcore::{solve, state, Cell, Direction, Paths};

state! {
    struct Balls { red: Cell, blue: Cell }
}

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let board = input.bytes(size, ".#RBO")?;
        let find =
            |mark| board.find(|&cell| cell == mark).ok_or_else(|| input.reject("R, B and O"));
        let (start, hole) = (Balls { red: find(b'R')?, blue: find(b'B')? }, find(b'O')?);
        let roll = |way: Direction, ball, other| {
            let track = || way.ray(size, ball).take_while(|&cell| board[cell] != b'#');
            // A ball that is ahead takes the last place.
            let places = track().filter(|&cell| cell != other).count();
            track().find(|&cell| cell == hole).or(track().take(places).last()).unwrap_or(ball)
        };
        let tilts = |Balls { red, blue }| {
            Direction::ALL
                .map(|way| Balls { red: roll(way, red, blue), blue: roll(way, blue, red) })
        };
        let paths =
            Paths::new(Balls { red: size, blue: size }, tilts, [start], |_, to| to.blue != hole);
        match paths.nearest(|balls| balls.red == hole) {
            Some((_, tilts @ ..=10)) => output.line(tilts),
            _ => output.line(-1),
        }
        Ok(())
    });
}
