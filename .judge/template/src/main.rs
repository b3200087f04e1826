// {{url}} {{title}}

use gridcore::solve;

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let grid = input.numbers(size, 0..=1)?;
        output.line(grid.count(|&cell| cell == 1));
        Ok(())
    });
}
