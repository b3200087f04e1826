//! Shows a failing input, and saves it as a sample.

use super::trial::{Opinion, Reply};
use crate::report::first_lines;
use crate::verdict::Outcome;
use anyhow::Result;
use problems::{console, samples, shown, text};
use std::path::Path;

const SHOWN_LINES: usize = 30;

pub fn show(input: &str, reply: &Reply, outcome: &Outcome, is_interactive: bool) -> Result<()> {
    let answer = &reply.answer;
    let texts = [
        ("input", Some(input.as_bytes())),
        ("expected", answer.as_deref()),
        ("output", Some(&outcome.output[..]).filter(|_| !is_interactive)),
    ];
    for (title, bytes) in texts {
        let Some(text) = bytes.map(String::from_utf8_lossy) else { continue };
        console::print(format_args!("  {title}:\n{}", first_lines(&text, SHOWN_LINES)))?;
    }
    console::print(&outcome.reason)?;
    if reply.opinion == Opinion::Unknown {
        console::print_line(format_args!(
            "  the reference could not say whether this input is valid, so check that: it {}",
            reply.said
        ))?;
    }
    Ok(())
}

/// Gives the case's name.
pub fn save(input: &str, reply: &Reply, folder: &Path, is_interactive: bool) -> Result<String> {
    let answer = &reply.answer;
    let is_this_one = |sample: &samples::Sample| {
        text::read(&sample.input).is_ok_and(|text| text == input.as_bytes())
            && (answer.is_none() || sample.answer().is_ok_and(|saved| saved == *answer))
    };
    if let Some(sample) =
        samples::list(folder).unwrap_or_default().samples.into_iter().find(is_this_one)
    {
        console::print_line(format_args!("it is saved already, as {}", shown(&sample.input)))?;
        return Ok(sample.name);
    }
    let name = samples::free_name(folder, "stress");
    let path = samples::save(folder, &name, input.as_bytes(), answer.as_deref())?;
    let rest = match answer {
        Some(_) => format!(" and {name}.out"),
        None if is_interactive => String::new(),
        None => format!("; write its answer in {name}.out"),
    };
    console::print_line(format_args!("saved {}{rest}", shown(&path)))?;
    Ok(name)
}
