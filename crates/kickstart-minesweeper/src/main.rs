// https://github.com/google/coding-competitions-archive/tree/main/kickstart/2014/round_c/minesweeper
// Kick Start 2014, round C. One click opens a group of zeros and its rim; each other
// safe cell takes a click of its own. O(cells).

use gridcore::{solve, Components, Grid, Neighbours::Eight};

fn main() {
    solve(|input, output| {
        for case in 1..=input.number(0..=u32::MAX)? {
            let size = input.square_size()?;
            let field = input.bytes(size, ".*")?;
            let mines = field.count_neighbours(Eight, |&cell| cell == b'*');
            let zeros = Grid::from_fn(size, |cell| field[cell] == b'.' && mines[cell] == 0);
            let groups = Components::new(&zeros, Eight, |&is_zero| is_zero).count();
            let rims = zeros.count_neighbours(Eight, |&is_zero| is_zero);
            let is_alone = |&cell: &_| field[cell] == b'.' && !zeros[cell] && rims[cell] == 0;
            let clicks = groups + field.cells().filter(is_alone).count();
            output.line(format!("Case #{case}: {clicks}"));
        }
        Ok(())
    });
}
