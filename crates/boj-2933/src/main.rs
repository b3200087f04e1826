// https://acmicpc.net/problem/2933
// Each throw removes the first mineral in its row, and a cluster that is off the floor
// then falls whole. O(throws · cells · rows) at worst.

use gridcore::{solve, Cell, Components, Direction::Down, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size @ (rows, cols) = input.size()?;
        let mut cave = input.chars(size, ".x")?;
        for throw in 0..input.read()? {
            let row = rows - input.number(1..=rows)?;
            let mut minerals = (0..cols).filter(|&col| cave[(row, col)] == 'x');
            let hit = if throw % 2 == 0 { minerals.next() } else { minerals.next_back() };
            let Some(col) = hit else { continue };
            cave[(row, col)] = '.';
            let clusters = Components::new(&cave, Four, |&cell| cell == 'x').members();
            let is_afloat = |cells: &Vec<Cell>| cells.iter().all(|&(row, _)| row < rows - 1);
            let Some(falling) = clusters.into_iter().find(is_afloat) else { continue };
            for &cell in &falling {
                cave[cell] = '.';
            }
            let room_below = |cell| Down.ray(size, cell).take_while(|&at| cave[at] == '.').count();
            let fall = falling.iter().copied().map(room_below).min().unwrap();
            for (row, col) in falling {
                cave[(row + fall, col)] = 'x';
            }
        }
        output.line(cave);
        Ok(())
    });
}
