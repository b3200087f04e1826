//! For each height in turn, floods from the border, and notes when each cell is first reached.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (cols, rows, heights) = (numbers[0], numbers[1], &numbers[2..]);
    let is_border =
        |at: &usize| [0, rows - 1].contains(&(at / cols)) || [0, cols - 1].contains(&(at % cols));
    let mut levels = vec![usize::MAX; heights.len()];
    for &sea in heights {
        let (mut wet, mut todo) =
            (vec![false; heights.len()], Vec::from_iter((0..heights.len()).filter(is_border)));
        while let Some(at) = todo.pop() {
            // A step off one side lands on the other, which is border too.
            if at < heights.len() && heights[at] <= sea && !std::mem::replace(&mut wet[at], true) {
                levels[at] = levels[at].min(sea);
                todo.extend([at + 1, at + cols, at.wrapping_sub(1), at.wrapping_sub(cols)]);
            }
        }
    }
    println!("{}", levels.iter().sum::<usize>() - heights.iter().sum::<usize>());
}
