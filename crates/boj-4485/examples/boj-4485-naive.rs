//! Lowers each cell's total from its neighbours', until none falls.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut rest = &numbers[..];
    for case in 1.. {
        let side = rest[0] as usize;
        if side == 0 {
            return;
        }
        let (costs, later) = rest[1..].split_at(side * side);
        let mut totals = vec![1 << 40; side * side];
        totals[0] = costs[0];
        let mut before = Vec::new();
        while totals != before {
            before = totals.clone();
            for at in 0..totals.len() {
                for other in [at.wrapping_sub(side), at.wrapping_sub(1), at + 1, at + side] {
                    if other < totals.len()
                        && (other / side == at / side || other % side == at % side)
                    {
                        totals[at] = totals[at].min(totals[other] + costs[at]);
                    }
                }
            }
        }
        println!("Problem {case}: {}", totals[side * side - 1]);
        rest = later;
    }
}
