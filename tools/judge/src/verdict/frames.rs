//! The frames of a panic that are in the user's own code.

use crate::report::indented;
use std::path::Path;

const SHOWN_FRAMES: usize = 12;

/// From a backtrace, in which a line `3: NAME` is followed by `at FILE:LINE:COLUMN`.
pub fn own_frames(stderr: &str, root: &Path) -> String {
    let backtrace = stderr.split_once("stack backtrace:").map_or("", |it| it.1);
    let lines: Vec<_> = backtrace.lines().map(str::trim).collect();
    let mut frames = Vec::new();
    for pair in lines.windows(2) {
        let Some(place) = pair[1].strip_prefix("at ") else { continue };
        let place = std::path::absolute(place).unwrap_or_default();
        if place.starts_with(root) && !place.components().any(|it| it.as_os_str() == "registry") {
            let function = pair[0].split_once(": ").map_or(pair[0], |it| it.1);
            frames.push(format!("{function} at {}", problems::shown(&place)));
        }
    }
    // A recursion is one frame many times.
    frames.dedup();
    if frames.is_empty() {
        return String::new();
    }
    let more = frames.get(SHOWN_FRAMES).map(|_| "…");
    let shown = frames.iter().take(SHOWN_FRAMES).map(String::as_str).chain(more);
    format!("  in your code, innermost first:\n{}", indented(shown))
}
