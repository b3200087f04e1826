//! Marks where the shark could be after each second, until a fish is there.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (side, mut sea) = (numbers[0] as usize, numbers[1..].to_vec());
    let mut could_be: Vec<_> = sea.iter().map(|&cell| cell == 9).collect();
    for cell in sea.iter_mut() {
        *cell %= 9;
    }
    let (mut length, mut hunger, mut last_meal) = (2, 2, 0);
    for time in 1.. {
        let is_near = |at: usize| {
            let around = [at.wrapping_sub(side), at.wrapping_sub(1), at, at + 1, at + side];
            around.iter().any(|&it| {
                could_be.get(it) == Some(&true)
                    && (it / side == at / side || it % side == at % side)
            })
        };
        let mut next: Vec<_> = (0..sea.len()).map(|at| sea[at] <= length && is_near(at)).collect();
        if let Some(fish) = (0..sea.len()).find(|&at| next[at] && 0 < sea[at] && sea[at] < length) {
            (sea[fish], hunger, last_meal) = (0, hunger - 1, time);
            next = (0..sea.len()).map(|at| at == fish).collect();
            if hunger == 0 {
                length += 1;
                hunger = length;
            }
        } else if next == could_be {
            return println!("{last_meal}");
        }
        could_be = next;
    }
}
