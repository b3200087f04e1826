//! The real binary, with its pictures decoded again.

#[path = "../../../problems/tests/manual/mod.rs"]
mod manual;
mod printing;
mod scaling;
#[cfg(target_os = "linux")]
mod terminal;

use std::io::Write;
use std::process::{Command, Stdio};

const RING: &str = "3 3\n1 1 1\n1 0 1\n1 1 1\n";

/// The exit code, stdout and stderr.
fn show(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_show"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn picture(subject: &str, name: &str, input: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("새 폴더").join(name);
    assert_eq!(show(&[subject, "-o", path.to_str().unwrap()], input).0, 0);
    std::fs::read(path).unwrap()
}

fn solid(side: usize) -> String {
    format!("{side} {side}\n{}", ("1 ".repeat(side) + "\n").repeat(side))
}

#[test]
fn melt_shows_each_hour_and_four_kinds_of_cell() {
    let expected = "hour 0: 8 cheese, 4 about to melt\n* # *\n# o #\n* # *\n\n\
                    hour 1: 4 cheese, 4 about to melt\n. * .\n* o *\n. * .\n\n\
                    hour 2: no cheese left\n. . .\n. . .\n. . .\n\n\
                    . outside air   o enclosed air   # cheese   * about to melt\n";
    assert_eq!(show(&["melt"], RING), (0, expected.into(), "".into()));
    assert!(show(&["melt", "--sides", "1"], RING).1.contains("hour 1: no cheese left"));
    let (code, frames, note) = show(&["melt", "--sides", "3"], RING);
    assert!(
        code == 0
            && frames.starts_with("hour 0: melting stalls, with 8")
            && note.contains("stalls")
    );
}

#[test]
fn pool_reads_digits_or_numbers() {
    let expected = "heights\n5 5 5 5\n5 1 2 4\n5 5 5 5\n\ndepth of water: total 5\n. . . .\n. 3 2 .\n. . . .\n\n. dry\n";
    for input in ["3 4\n5555\n5124\n5555", "\u{feff}3 4\r\n5 5 5 5\r\n5 1 2 4\r\n5 5 5 5\r\n"] {
        assert_eq!(show(&["pool"], input), (0, expected.into(), "".into()));
    }
    assert_eq!(show(&["pool", "--cols-first"], "4 3\n5555\n5124\n5555").1, expected);
    assert!(show(&["pool"], "4 3\n5555\n5124\n5555").2.contains("--cols-first"));
    assert!(show(&["pool"], "3 3\n0 900 0\n900 -20 900\n0 900 0").1.contains("total 920"));
    assert!(show(&["pool"], "2 1\n10\n20").1.starts_with("heights\n10\n20\n"));
}

#[test]
fn frames_marks_what_changed_however_it_was_printed() {
    let expected = "frame 1\n 0  1\n 1  1\n\nafter: 1 changed\n 0  1\n[0] 1\n\n[ ] changed since the frame before\n";
    for input in [
        "01\n11\n\nafter:\n01\n01",
        "\u{feff}0 1 \r\n1\t1\r\n \r\n\r\nafter:\r\n0 1\r\n0 1\r\n",
        "[0, 1]\n[1, 1]\n\nafter:\n[0, 1]\n[0, 1]\n",
    ] {
        assert_eq!(show(&["frames"], input), (0, expected.into(), "".into()));
    }
}

#[test]
fn frames_reads_drawings_with_spaces_and_nested_lists() {
    for (input, part) in [
        (" #\n# \n\n# \n #\n", "frame 2: 4 changed"),
        ("# #\n# #\n\n###\n# #\n", "frame 2: 1 changed"),
        ("11\n11\n\n1\n", "frame 2: 3 changed"),
        ("[[1, 2], [3, 4]]\n", "frame 1\n 1  2\n 3  4\n"),
    ] {
        let frames = show(&["frames"], input).1;
        assert!(frames.contains(part), "{frames}");
    }
}

#[test]
fn large_grids_are_scaled_and_many_frames_thinned_with_notices() {
    let (_, frames, notes) = show(&["melt", "--max-frames", "3"], &solid(402));
    assert_eq!(
        notes,
        "note: 402×402 is scaled down to fit: a cell stands for 3×3\nnote: 402 frames are thinned to 3\n"
    );
    let captions: Vec<_> = frames.lines().filter(|line| line.starts_with("hour")).collect();
    assert_eq!(
        captions[1..],
        ["hour 200: 81204 cheese, 804 about to melt", "hour 401: no cheese left"]
    );
    assert_eq!(frames.lines().count(), 3 * (134 + 2) + 1);
    let wide = ".".repeat(999);
    assert!(show(&["frames"], &format!(".{wide}\n\n#{wide}")).1.contains("[#]"));
}

#[test]
fn a_gif_has_a_frame_an_hour_in_distinct_colours() {
    let bytes = picture("melt", "치즈.gif", RING);
    let frames: Vec<_> =
        gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    let large_areas = |frame: &gif::Frame| {
        (0..=255)
            .filter(|index| frame.buffer.iter().filter(|&it| it == index).count() > 500)
            .count()
    };
    // Paper and ink, with three kinds of cell, three again, and then one.
    assert_eq!(frames.iter().map(large_areas).collect::<Vec<_>>(), [5, 5, 3]);
}

#[test]
fn an_svg_keeps_captions_legend_and_the_users_text_as_text() {
    let texts = |subject, input| {
        let svg = String::from_utf8(picture(subject, "a.SVG", input)).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let nodes = document.descendants().filter(|node| node.has_tag_name("text"));
        nodes.filter_map(|node| node.text()).collect::<Vec<_>>().join("|")
    };
    assert!(
        texts("melt", RING)
            .starts_with("outside air|enclosed air|cheese|about to melt|hour 0: 8 cheese")
    );
    assert!(texts("frames", "<script>&치즈:\n<&\n").ends_with("|<script>&치즈|<|&"));
}

#[test]
fn bad_input_gets_the_solvers_errors_and_spoils_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.svg");
    std::fs::write(&path, RING).unwrap();
    let path = path.to_str().unwrap();
    for (subject, input, error) in [
        ("melt", "1 2\n0 2", "line 2: expected a cell from 0 to 1, found \"2\""),
        ("pool", "2 2\n12\n3x", "line 3: expected a digit, found \"x\""),
        (
            "frames",
            "12\n\n12\n123",
            "line 4: expected 2 cells, as in the frame's first row, found 3",
        ),
        ("frames", "\n", "line 1: expected a grid, found the end of the input"),
    ] {
        assert_eq!(
            show(&[subject, "-o", path], input),
            (1, "".into(), format!("error: {error}\n"))
        );
    }
    for arguments in
        [&["melt", path, "-o", path][..], &["melt", "-o", "a.png"], &["melt", "--sides", "5"]]
    {
        assert_eq!(show(arguments, RING).0, 2);
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), RING);
}

#[test]
fn the_manuals_commands_print_what_it_shows() {
    manual::follow("tools/show/README.md", "show", || Command::new(env!("CARGO_BIN_EXE_show")));
}
