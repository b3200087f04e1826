//! Starts each island under a deep flood, and lets cells drain until none can.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    for case in 1..=numbers.next().unwrap() {
        let (rows, cols) = (numbers.next().unwrap(), numbers.next().unwrap());
        let heights: Vec<_> = numbers.by_ref().take(rows * cols).collect();
        let drained = |levels: &[usize], at: usize| {
            let is_inner =
                (1..rows - 1).contains(&(at / cols)) && (1..cols - 1).contains(&(at % cols));
            let outlet =
                is_inner.then(|| [at - 1, at + 1, at - cols, at + cols].map(|next| levels[next]));
            outlet.into_iter().flatten().min().unwrap_or(0).max(heights[at])
        };
        let (mut levels, mut before) = (vec![usize::MAX; heights.len()], Vec::new());
        while levels != before {
            before = levels;
            levels = (0..heights.len()).map(|at| drained(&before, at)).collect();
        }
        println!(
            "Case #{case}: {}",
            levels.iter().zip(&heights).map(|(level, height)| level - height).sum::<usize>()
        );
    }
}
