//! Plays the game: clicks the zeros first, then whatever is still closed.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    for case in 1..=words.next().unwrap().parse().unwrap() {
        let side: usize = words.next().unwrap().parse().unwrap();
        let field: Vec<_> = words.by_ref().take(side).flat_map(str::bytes).collect();
        let block = |at: usize| {
            let near = move |middle: usize| middle.saturating_sub(1)..side.min(middle + 2);
            near(at / side).flat_map(move |r| near(at % side).map(move |c| r * side + c))
        };
        let is_zero = |at| block(at).all(|other| field[other] == b'.');
        let mut closed: Vec<_> = (0..field.len()).filter(|&at| field[at] == b'.').collect();
        closed.sort_by_key(|&at| !is_zero(at));
        let (mut is_open, mut clicks) = (vec![false; field.len()], 0);
        for click in closed {
            clicks += usize::from(!is_open[click]);
            let mut todo = vec![click];
            while let Some(at) = todo.pop() {
                if !std::mem::replace(&mut is_open[at], true) && is_zero(at) {
                    todo.extend(block(at));
                }
            }
        }
        println!("Case #{case}: {clicks}");
    }
}
