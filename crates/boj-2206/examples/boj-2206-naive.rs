//! Tries the map without each wall in turn. Rejects a wall on the first or last cell.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let map: Vec<Vec<u8>> = text.lines().skip(1).map(Vec::from).collect();
    let (cols, cells) = (map[0].len(), map.concat());
    if cells[0] == b'1' || cells.ends_with(b"1") {
        std::process::exit(1);
    }
    let length_without = |wall: usize| {
        let (mut seen, mut queue) =
            (vec![false; cells.len()], std::collections::VecDeque::from([(0, 1)]));
        while let Some((at, length)) = queue.pop_front() {
            if at == cells.len() - 1 {
                return Some(length);
            }
            if at < cells.len()
                && (cells[at] == b'0' || at == wall)
                && !std::mem::replace(&mut seen[at], true)
            {
                let beside = [at.wrapping_sub(1), at + 1]
                    .into_iter()
                    .filter(|next| next / cols == at / cols);
                queue.extend(
                    beside.chain([at.wrapping_sub(cols), at + cols]).map(|next| (next, length + 1)),
                );
            }
        }
        None
    };
    println!("{}", (0..cells.len()).filter_map(length_without).min().unwrap_or(-1));
}
