//! Gives joined neighbours the lesser of their two names, until none changes.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (side, range, mut people) =
        (numbers[0] as usize, numbers[1]..=numbers[2], numbers[3..].to_vec());
    let all = 0..side * side;
    for day in 0.. {
        let pairs = all.clone().flat_map(|at| [(at, at + 1), (at, at + side)]);
        let pairs =
            pairs.filter(|&(a, b)| b < all.end && (a / side == b / side || a % side == b % side));
        let joined: Vec<_> =
            pairs.filter(|&(a, b)| range.contains(&(people[a] - people[b]).abs())).collect();
        if joined.is_empty() {
            return println!("{day}");
        }
        let mut names: Vec<_> = all.clone().collect();
        while joined.iter().any(|&(a, b)| names[a] != names[b]) {
            for &(a, b) in &joined {
                names[a] = names[a].min(names[b]);
                names[b] = names[a];
            }
        }
        let mean = |at: usize| {
            let union = all.clone().filter(|&other| names[other] == names[at]);
            union.clone().map(|other| people[other]).sum::<i64>() / union.count() as i64
        };
        people = all.clone().map(mean).collect();
    }
}
