//! Bugs that only some kinds of input show.

use crate::{Home, actor};

fn home(description: &str) -> Home {
    Home::with(&format!("time-limit-ms = 20000\ninput = '''\n{description}\n'''"))
}

fn catches(home: &Home, solution: &str, reference: &str, count: &str) {
    let programs = ["--command", &actor(solution), "--reference", &actor(reference)];
    home.judge(&[&["stress", "p", "--seed=1", "--count", count], &programs[..]].concat())
        .expect(1, &["saved"]);
}

#[test]
fn the_most_cases_are_tried() {
    let home = home("t: 1..100000\nrepeat t:\n  n: 1..50\n  grid n n \".#\"");
    catches(&home, "few-cases", "say", "160");
}

#[test]
fn answers_are_compared_on_large_inputs() {
    catches(&home("hidden n: 256..256\ngrid n n \".\""), "count-in-u16", "count", "160");
}

#[test]
fn a_walled_room_is_filled_with_a_third_value() {
    let home = home("hidden n: 300..300\ngrid n n \".X#\"");
    let flags = ["--command", &actor("keep kept"), "--seed=1", "--count=220"];
    home.judge(&[&["stress", "p"], &flags[..]].concat()).expect(0, &[]);
    assert!(home.read("kept").contains(&format!(".#{}#.\n", "X".repeat(296)).repeat(296)));
}

#[test]
fn a_corridor_is_open_from_end_to_end_in_each_direction() {
    let home = home("r: 1..5000 c: 1..5000/r\ngrid r c \".#\" mark \"S\" mark \"G\"");
    let flags = ["--command", &actor("keep kept"), "--seed=1", "--count=130"];
    home.judge(&[&["stress", "p"], &flags[..]].concat()).expect(0, &[]);
    for between in ["", "\n"] {
        let floor = format!(".{between}").repeat(4998);
        assert!(home.read("kept").contains(&format!("G{between}{floor}S")), "{between:?}");
    }
}

#[test]
fn budgets_near_the_side_meet_middling_mazes() {
    let home = home(
        "n: 1..60 m: 1..60\nr: 1..n c: 1..m\nx: 0..1e9 y: 0..1e9\ngrid n m \".*\" at r-1 c-1 \".\"",
    );
    catches(&home, "labyrinth 0", "labyrinth 1", "1500");
}

#[test]
fn rare_valid_inputs_are_grown_from_a_sample() {
    let home = home("n: 3..9 7\nlist n: 0..99");
    home.sample("p/a", "6 7\n1 12 23 34 45 56\n", "");
    catches(&home, "short", "rising", "5000");
    assert!(home.read("samples/p/stress-1.in").starts_with("7 7\n"));
}
