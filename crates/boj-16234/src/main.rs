// https://acmicpc.net/problem/16234
// Each day, neighbours whose difference is in a range form unions, and each union
// takes its mean. Count the days until no union forms. O(cells · days).

use gridcore::{solve, Components, Grid, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size = input.square_size()?;
        let (least, most) = (input.number(1..=u64::MAX)?, input.read()?);
        let is_open = |a: &u64, b: &u64| (least..=most).contains(&a.abs_diff(*b));
        let mut people = input.numbers(size, 0..=1_000_000)?;
        let mut days = 0;
        loop {
            let unions = Components::by_rule(&people, Four, is_open);
            if unions.count() == size.0 * size.1 {
                break;
            }
            let totals = unions.fold(0, |total, country| total + people[country]);
            let sizes = unions.sizes();
            let mean = |label: usize| totals[label] / sizes[label] as u64;
            people = Grid::from_fn(size, |country| mean(unions.label(country).unwrap()));
            days += 1;
        }
        output.line(days);
        Ok(())
    });
}
