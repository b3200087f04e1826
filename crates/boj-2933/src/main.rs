// https://acmicpc.net/problem/2933
// Each throw removes the first mineral in its row, and a cluster that is off the floor
// then falls whole. O(throws · cells).

use gridcore::Direction::{Down, Left, Right};
use gridcore::{solve, Components, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size @ (rows, cols) = input.size()?;
        let mut cave = input.chars(size, ".x")?;
        for throw in 0..input.read()? {
            let row = rows - input.number(1..=rows)?;
            let (way, edge) =
                if throw % 2 == 0 { (Right, (row, 0)) } else { (Left, (row, cols - 1)) };
            let mut flight = std::iter::once(edge).chain(way.ray(size, edge));
            let Some(hit) = flight.find(|&cell| cave[cell] == 'x') else { continue };
            cave[hit] = '.';
            let clusters = Components::new(&cave, Four, |&cell| cell == 'x').members();
            let Some(loose) =
                clusters.iter().find(|cells| cells.iter().all(|cell| cell.0 < rows - 1))
            else {
                continue;
            };
            for &cell in loose.iter() {
                cave[cell] = '.';
            }
            let mut fall = rows;
            for &cell in loose.iter().rev() {
                fall =
                    Down.ray(size, cell).take(fall).take_while(|&below| cave[below] == '.').count();
            }
            for &(row, col) in loose.iter() {
                cave[(row + fall, col)] = 'x';
            }
        }
        output.line(cave);
        Ok(())
    });
}
