//! Walls up one room after another.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut map: Vec<Vec<u8>> = text.lines().skip(1).map(Vec::from).collect();
    let mut rooms = 0;
    while let Some(at) = map.concat().iter().position(|&cell| cell == b'.') {
        let start = (at / map[0].len(), at % map[0].len());
        wall_up(&mut map, start);
        rooms += 1;
    }
    println!("{rooms}");
}

fn wall_up(map: &mut [Vec<u8>], (r, c): (usize, usize)) {
    if let Some(cell @ b'.') = map.get_mut(r).and_then(|row| row.get_mut(c)) {
        *cell = b'#';
        for next in [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)] {
            wall_up(map, next);
        }
    }
}
