// {{url}} {{title}}

use gridcore::solve_on_files;

fn main() {
    solve_on_files({{input-file}}, {{output-file}}, |input, output| {
        let size = input.size()?;
        let grid = input.numbers(size, 0..=1)?;
        output.line(grid.count(|&cell| cell == 1));
        Ok(())
    });
}
