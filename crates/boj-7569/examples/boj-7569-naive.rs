//! Day by day, ripens each tomato that is one step from a ripe one.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (cols, rows) = (numbers[0], numbers[1]);
    let holding = |value: i32| -> std::collections::HashSet<_> {
        let cells = (0..).zip(&numbers[3..]).filter(|&(_, &cell)| cell == value);
        cells.map(|(at, _)| (at % cols, at / cols % rows, at / cols / rows)).collect()
    };
    let (mut ripe, mut green, mut days) = (holding(1), holding(0), 0);
    while !green.is_empty() {
        let around =
            |&(x, y, z)| [-1, 1].map(|d| [(x + d, y, z), (x, y + d, z), (x, y, z + d)]).concat();
        ripe = ripe.iter().flat_map(around).filter(|cell| green.remove(cell)).collect();
        if ripe.is_empty() {
            return println!("-1");
        }
        days += 1;
    }
    println!("{days}");
}
