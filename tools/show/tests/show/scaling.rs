//! What is thin stays visible in a grid that is scaled down.

use crate::show;

const SIDE: usize = 1000;

fn text(cell: impl Fn(usize, usize) -> &'static str, between: &str) -> String {
    let row = |row| (0..SIDE).map(|col| cell(row, col)).collect::<Vec<_>>().join(between) + "\n";
    (0..SIDE).map(row).collect()
}

/// The cells of the first frame, at a fifth of the size.
fn scaled(subject: &str, input: &str) -> Vec<Vec<String>> {
    let (code, frames, notes) = show(&[subject, "--max-frames=2"], input);
    assert!(code == 0 && notes.contains("stands for 5×5"), "{notes}");
    let cells = |line: &str| line.split_whitespace().map(String::from).collect();
    frames.lines().skip(1).take(SIDE / 5).map(cells).collect()
}

fn walls(is_wall: impl Fn(usize, usize) -> bool) -> Vec<Vec<String>> {
    scaled("frames", &text(|row, col| if is_wall(row, col) { "#" } else { "." }, ""))
}

fn places(cells: &[Vec<String>], wanted: &str) -> Vec<(usize, usize)> {
    let all = (0..cells.len()).flat_map(|row| (0..cells.len()).map(move |col| (row, col)));
    all.filter(|&(row, col)| cells[row][col] == wanted).collect()
}

#[test]
fn a_thin_wall_and_its_leak_show_wherever_they_are() {
    for (at, leak) in [(0, 501), (1, 3), (502, 777), (999, 120)] {
        let cells = walls(|row, col| row == at && col != leak);
        let rest = (0..200).filter(|&col| col != leak / 5).map(|col| (at / 5, col));
        assert_eq!(places(&cells, "#"), Vec::from_iter(rest), "row {at}");
        assert_eq!(places(&cells, "~"), [(at / 5, leak / 5)], "row {at}");
    }
}

#[test]
fn a_ring_is_closed_and_a_diagonal_shows_its_gap() {
    let depth = |row: usize, col: usize| row.min(col).min(SIDE - 1 - row).min(SIDE - 1 - col);
    // By the border, the margin that passes round a corner is a thin thing too.
    for (inset, mixed) in [(1, 4), (103, 0)] {
        let cells = walls(|row, col| depth(row, col) == inset);
        assert_eq!(places(&cells, "#").len(), 4 * (199 - 2 * (inset / 5)) - mixed);
        assert_eq!(places(&cells, "~").len(), mixed);
    }
    let cells = walls(|row, col| row == col && row != 602);
    assert_eq!((places(&cells, "#").len(), places(&cells, "~")), (199, vec![(120, 120)]));
}

#[test]
fn a_tunnel_through_rock_shows_and_stripes_are_mixed() {
    assert_eq!(places(&walls(|_, col| col != 11), ".").len(), 200);
    for period in [2, 5] {
        let cells = walls(|_, col| col % period == 0);
        assert!(places(&cells, "~").len() >= 198 * 200, "{period}");
    }
}

#[test]
fn thin_cheese_and_a_ridge_in_rough_ground_show() {
    let with_header = |cells: String| format!("{SIDE} {SIDE}\n{cells}");
    let cheese = text(|row, col| if (row, col) == (1, 1) || row == 501 { "1" } else { "0" }, " ");
    assert_eq!(places(&scaled("melt", &with_header(cheese)), "*").len(), 201);
    let rough = |row, col| ["1", "2", "3"][(row * row + 2 * col + row * col) % 7 % 3];
    let heights = text(|row, col| if col == 301 { "9" } else { rough(row, col) }, "");
    let ridge = scaled("pool", &with_header(heights));
    assert!(
        ridge.iter().all(|row| ["9", "~"].contains(&&*row[60])) && !places(&ridge, "9").is_empty()
    );
}

#[test]
fn a_part_is_drawn_at_full_size() {
    let input = text(|row, col| if row == 502 && col != 777 { "#" } else { "." }, "");
    let (_, frames, note) = show(&["frames", "--part", "501..503,776..779"], &input);
    assert!(frames.starts_with("frame 1\n .  .  .\n #  .  #\n\n"), "{frames}");
    assert_eq!(note, "note: these are rows 501..503 and columns 776..779 of 1000×1000\n");
    for part in ["1000..,0..5", "5..5,1..2", "7"] {
        assert_eq!(show(&["frames", "--part", part], &input).0, 2);
    }
}
