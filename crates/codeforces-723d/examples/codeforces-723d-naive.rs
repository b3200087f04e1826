//! Fills the smallest lake, again and again. Rejects a map with fewer than k lakes.

mod lakes;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let (keep, mut map) = lakes::parse(&text);
    let mut lakes = lakes::find(&map);
    if lakes.len() < keep {
        std::process::exit(1);
    }
    let mut filled = 0;
    while lakes.len() > keep {
        let smallest = (0..lakes.len()).rev().min_by_key(|&at| lakes[at].len()).unwrap();
        for (r, c) in lakes.remove(smallest) {
            map[r][c] = b'*';
            filled += 1;
        }
    }
    println!("{filled}\n{}", String::from_utf8_lossy(&map.join(&b'\n')));
}
