//! `frames`, on what real solutions print.

use crate::show;

/// Each frame as `CAPTION|ROW|ROW`, with single spaces and no marks; and the notes.
fn frames(flags: &[&str], input: &str) -> (Vec<String>, String) {
    let (code, text, notes) = show(&[&["frames"], flags].concat(), input);
    assert_eq!(code, 0, "{input}\n{notes}");
    let plain =
        |line: &str| line.replace(['[', ']'], " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let mut frames: Vec<_> =
        text.split("\n\n").map(|it| it.lines().map(plain).collect::<Vec<_>>().join("|")).collect();
    frames.pop();
    (frames, notes)
}

#[test]
fn a_label_needs_no_colon_and_no_blank_line() {
    for (first, second) in [
        ("step 1", "step 2"),
        ("== hour 1 ==", "== hour 2 =="),
        ("t=1", "t=2"),
        ("1시간 후", "2시간 후"),
        ("before", "after"),
    ] {
        for rows in [["#.#\n...", "#.#\n..#"], ["# . #\n. . .", "# . #\n. . #"]] {
            for gap in ["\n", "\n\n"] {
                let input = format!("{first}\n{}{gap}{second}\n{}\n", rows[0], rows[1]);
                let (found, notes) = frames(&[], &input);
                let expected =
                    [format!("{first}|# . #|. . ."), format!("{second}: 1 changed|# . #|. . #")];
                assert_eq!(found, expected, "{input}");
                assert!(notes.contains("line 1") && notes.contains("--label-lines"), "{notes}");
            }
        }
    }
    assert_eq!(frames(&[], "step 1\n1 2\n3 4").0, ["step 1|1 2|3 4"]);
    assert_eq!(frames(&[], "step 1\n\n1 2\n3 4").0, ["step 1|1 2|3 4"]);
    assert_eq!(frames(&[], "2 3\n#.#.\n..#.").0, ["2 3|# . # .|. . # ."]);
    assert_eq!(frames(&[], "12\n34\n-----\n12\n35").0.len(), 2);
    assert_eq!(frames(&["--label-lines=1"], "7 7\n1 2").0, ["7 7|1 2"]);
    assert_eq!(frames(&["--label-lines=0"], "step 1\n1 2").0, ["frame 1|step 1|1 2"]);
}

#[test]
fn letters_in_a_grid_are_no_label() {
    for (input, rows) in [
        ("#SE#\n#..#\n####", "# S E #|# . . #|# # # #"),
        ("abc\ndef\nghi", "a b c|d e f|g h i"),
        ("true false\nfalse true", "true false|false true"),
        ("red blue\nblue red", "red blue|blue red"),
        ("..\n..\n##", ". .|. .|# #"),
    ] {
        assert_eq!(frames(&[], input), (vec![format!("frame 1|{rows}")], String::new()));
    }
}

#[test]
fn the_answer_after_the_last_frame_is_left_out() {
    for grid in ["0 1 0\n1 1 0", "010\n110", "[[0, 1, 0], [1, 1, 0]]"] {
        for answer in ["4", "\n42", "Case #1: 4 ok", "-1\n7", "\n4\n-1\n6", "\n1\n0", "YES!"] {
            let (found, notes) = frames(&[], &format!("{grid}\n{answer}\n"));
            assert_eq!(found, ["frame 1|0 1 0|1 1 0"], "{grid} {answer}");
            assert!(notes.contains("--answer-lines"), "{notes}");
        }
    }
    assert_eq!(frames(&[], "#.\n.#\n12").0, ["frame 1|# .|. #"]);
    assert_eq!(frames(&[], "01\n11\n12").0, ["frame 1|0 1|1 1|1 2"]);
    assert_eq!(frames(&["--answer-lines=1"], "01\n11\n12").0, ["frame 1|0 1|1 1"]);
    assert_eq!(show(&["frames", "--answer-lines=0"], "01\n11\n1").0, 1);
}

#[test]
fn debug_output_of_any_grid_is_read() {
    let rows = vec![vec![1, 20], vec![3, 4]];
    let grid = gridcore::Grid::from_rows(rows.clone());
    let options = grid.map(|&it| Some(it));
    for (input, label) in [
        (format!("{rows:#?}"), "frame 1"),
        (format!("{grid:?}"), "frame 1"),
        (format!("{options:#?}"), "frame 1"),
        (format!("[src/main.rs:7:5] &dist = {rows:#?}"), "dist"),
        (format!("[src/main.rs:6:5] t = 3\n[src\\main.rs:7:5] all[t] = {grid:#?}"), "t = 3, all t"),
        (format!("[a.rs:1:1] row = {:#?}\n[a.rs:1:1] row = {:#?}", rows[0], rows[1]), "row"),
        (format!("step 1: {rows:?}"), "step 1"),
        ("1, 20\n3, 4".into(), "frame 1"),
        ("  1 20\n  3  4".into(), "frame 1"),
    ] {
        assert_eq!(
            frames(&[], &input),
            (vec![format!("{label}|1 20|3 4")], String::new()),
            "{input}"
        );
    }
    assert_eq!(frames(&[], &format!("{:#?}", ["#,.", "\"'\\"])).0, ["frame 1|# , .|\" ' \\"]);
    assert_eq!(frames(&[], &format!("{:?}", [[',', '\''], ['#', '.']])).0, ["frame 1|, '|# ."]);
    assert_eq!(frames(&[], &format!("{:#?}", [[(1, 2), (3, 4)]])).0, ["frame 1|(1,2) (3,4)"]);
    assert_eq!(frames(&[], &format!("{:#?}\n{:#?}", [&rows, &rows], rows)).0.len(), 3);
    let set = gridcore::BitGrid::new(&grid, |_| true);
    assert!(show(&["frames"], &format!("{set:?}")).2.contains("draw!"));
}

#[test]
fn columns_may_touch_and_hold_the_greatest_integer() {
    let (found, notes) = frames(&[], "  9 10100\n 99100  0");
    assert!(found == ["frame 1|9 10 100|99 100 0"] && notes.contains("--cells"), "{found:?}");
    assert_eq!(frames(&["--cells=2"], "1011\n1213").0, ["frame 1|10 11|12 13"]);
    assert_eq!(frames(&["--cells=words"], "10\n11").0, ["frame 1|10|11"]);
    let most = usize::MAX;
    for input in [format!("  0{most:3}\n{most:3}  1"), format!("{:?}", [[0, most], [most, 1]])] {
        let (found, notes) = frames(&[], &input);
        assert!(found == ["frame 1|0 inf|inf 1"] && notes.contains("--keep-max"), "{found:?}");
    }
    let longer = "21474836470 12147483647 0.2147483647";
    assert_eq!(frames(&[], longer), (vec![format!("frame 1|{longer}")], String::new()));
    assert_eq!(frames(&["--keep-max"], &format!("0 {most}")).0, [format!("frame 1|0 {most}")]);
}

#[test]
fn what_else_comes_through_stderr_is_left_out() {
    let warning = "warning: unused variable: `x`\n --> src/main.rs:2:9\n  |\n\nnote: a word\n";
    let tuple = format!("[src/main.rs:3:5] at = {:#?}\n", (1, 2));
    for frame in ["line 7, maze:\n0 1\n1 1\n\n10\n20\n", "line 7, maze:\n0 1\n1 1\n", "0 1\n1 1\n"]
    {
        let (found, notes) = frames(&[], &format!("{warning}{tuple}{frame}"));
        assert!(found.len() == 1 && found[0].ends_with("|0 1|1 1"), "{found:?}");
        assert!(notes.contains("line 1; --keep-all"), "{notes}");
    }
    assert_eq!(frames(&["--keep-all"], "line 7, maze:\n0 1\n\n1 1").0.len(), 2);
}
