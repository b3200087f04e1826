// https://acmicpc.net/problem/16234
// Each day, neighbours whose difference is in a range join, and each region takes
// its mean. O(cells · days).

use gridcore::{solve, Components, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size = input.square_size()?;
        let least = input.number(1..=u32::MAX)?;
        let range = least..=input.read()?;
        let mut people = input.numbers(size, 0..=1_000_000_u32)?;
        for day in 0.. {
            let unions = Components::by_rule(&people, Four, |a, b| range.contains(&a.abs_diff(*b)));
            if unions.count() == size.0 * size.1 {
                output.line(day);
                break;
            }
            let (labels, sizes, mut sums) =
                (unions.labels(), unions.sizes(), vec![0; unions.count()]);
            for (&label, &count) in labels.values().iter().zip(people.values()) {
                sums[label as usize] += count as usize;
            }
            people = labels.map(|&label| (sums[label as usize] / sizes[label as usize]) as u32);
        }
        Ok(())
    });
}
