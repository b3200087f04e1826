//! Blanks out what shares a pipe with the frames, keeping every line's number.

/// Drops the compiler's and the tools' messages; and, beside frames from `draw!`, all other text.
pub fn without_noise(text: &str, keeps_all: bool, notes: &mut Vec<String>) -> String {
    let has_drawings = !keeps_all && text.lines().any(is_label_of_a_drawing);
    let (mut kept, mut is_dropping, mut first_dropped) = (String::new(), has_drawings, None);
    let lines: Vec<_> = text.lines().collect();
    for (at, line) in lines.iter().enumerate() {
        let is_message = !keeps_all
            && ["warning: ", "error: ", "error[", "note: "].iter().any(|it| line.starts_with(it));
        // The compiler's go on to a blank line.
        let has_place = lines.get(at + 1).is_some_and(|next| next.trim_start().starts_with("--> "));
        if is_label_of_a_drawing(line) {
            is_dropping = false;
        } else if line.trim().is_empty() {
            is_dropping = has_drawings;
        } else if is_message && has_place {
            is_dropping = true;
        }
        if !(is_dropping || is_message) {
            kept += line;
        } else if !line.trim().is_empty() {
            first_dropped.get_or_insert(at + 1);
        }
        kept.push('\n');
    }
    if let Some(line) = first_dropped {
        let what = if has_drawings { "text that is not from `draw!`" } else { "a tool's message" };
        notes.push(format!("note: {what} is left out, first at line {line}; --keep-all reads it"));
    }
    kept
}

/// As in `line 12, maze:`.
fn is_label_of_a_drawing(line: &str) -> bool {
    let number = line.strip_prefix("line ").and_then(|rest| rest.split_once(", "));
    number.is_some_and(|it| it.0.parse::<u32>().is_ok()) && line.trim_end().ends_with(':')
}
