//! Ripens the whole tray day by day.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut tray: Vec<_> = numbers[2..].chunks(numbers[0] as usize).map(Vec::from).collect();
    for day in 0.. {
        let old = tray.clone();
        let is_ripe = |r: usize, c: usize| old.get(r).and_then(|row| row.get(c)) == Some(&1);
        for (r, row) in tray.iter_mut().enumerate() {
            for (c, cell) in row.iter_mut().enumerate().filter(|(_, cell)| **cell == 0) {
                *cell = i32::from(
                    is_ripe(r + 1, c)
                        || is_ripe(r, c + 1)
                        || is_ripe(r.wrapping_sub(1), c)
                        || is_ripe(r, c.wrapping_sub(1)),
                );
            }
        }
        if tray == old {
            return println!("{}", if tray.concat().contains(&0) { -1 } else { day });
        }
    }
}
