//! `judge add`: stores a sample.

use crate::problem::Location;
use crate::problem::one_problem;
use crate::report::Status;
use anyhow::{Context, Result, bail, ensure};
use problems::{clipboard, samples, shown, text};
use std::io::{IsTerminal, Read, stdin};
use std::path::{Path, PathBuf};

const SEPARATOR: &str = "===";
/// What problem pages put above a sample's input and answer, less spaces and numbers.
const HEADINGS: [[&str; 4]; 2] = [
    ["입력예", "예제입력", "sampleinput", "exampleinput"],
    ["출력예", "예제출력", "sampleoutput", "exampleoutput"],
];

const BUTTONS: [&str; 2] = ["복사", "Copy"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
    /// The input's file and the answer's [default: pasted text, with a line of === between them]
    #[arg(num_args = 0..=2, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the text from the clipboard
    #[arg(long, conflicts_with = "files")]
    clipboard: bool,
    /// The sample's name [default: the first free sample-N]
    #[arg(long)]
    name: Option<String>,
}

pub fn main(location: &Location, mut arguments: Arguments) -> Result<Status> {
    let workspace = location.workspace()?;
    if arguments.files.len() == 1 && workspace.chosen(arguments.problem.as_deref()).is_err() {
        let first = arguments.problem.take_if(|word| Path::new(word).is_file());
        arguments.files.splice(..0, first.map(PathBuf::from));
    }
    let folder = one_problem(&workspace, arguments.problem.as_deref())?.samples;
    if let Some(name) = &arguments.name {
        let is_plain = name.chars().all(|it| it.is_alphanumeric() || "-_. ".contains(it));
        let advice =
            "a sample's name has letters, digits, spaces, `-`, `_` and `.`, and no `.` first";
        ensure!(
            is_plain && !name.is_empty() && !name.starts_with('.'),
            "--name {name:?}: {advice}"
        );
    }
    let [input, answer] = match &arguments.files[..] {
        [input, answer] => [text::read(input)?, text::read(answer)?],
        [_] => bail!("give two files: the input, then the answer"),
        _ if arguments.clipboard => from_clipboard()?.map(tidy),
        _ if stdin().is_terminal() => [prompt("input")?, prompt("answer")?].map(tidy),
        _ => {
            let mut bytes = Vec::new();
            stdin().read_to_end(&mut bytes)?;
            let missing =
                format!("expected one sample: the input, a line of {SEPARATOR}, then the answer");
            split(&decode(bytes)?).context(missing)?.map(tidy)
        }
    };
    ensure!(!input.trim_ascii().is_empty(), "the input is empty");
    ensure!(!answer.is_empty() || !arguments.files.is_empty(), "the answer is empty");
    let name = arguments.name.unwrap_or_else(|| samples::free_name(&folder, "sample"));
    let path = samples::save(&folder, &name, &input, Some(&answer))?;
    anstream::println!("saved {} and {name}.out", shown(&path));
    Ok(Status::Passed)
}

fn prompt(part: &str) -> Result<String> {
    eprintln!("Paste the {part}, then type {SEPARATOR} on a line of its own:");
    let lines =
        stdin().lines().take_while(|line| !line.as_ref().is_ok_and(|it| it.trim() == SEPARATOR));
    lines.map(|line| Ok(line? + "\n")).collect()
}

fn from_clipboard() -> Result<[String; 2]> {
    let input = clipboard::paste()?;
    if let Some(both) = split(&decode(input.clone())?) {
        return Ok(both);
    }
    eprintln!("Took the input. Now copy the answer, and press Enter.");
    stdin().read_line(&mut String::new())?;
    let answer = clipboard::paste()?;
    ensure!(answer != input, "the clipboard still holds the input");
    Ok([input, answer])
}

/// Splits at the one line that is the separator or a page's heading for the answer.
fn split(text: &str) -> Option<[String; 2]> {
    let text = text.trim_end();
    let mut lines: Vec<_> = text.strip_suffix("\n===").unwrap_or(text).lines().collect();
    // A page's copy button may stand on the line below its heading.
    lines.dedup_by(|line, above| {
        BUTTONS.contains(&line.trim()) && (is_heading(above, 0) || is_heading(above, 1))
    });
    let parts = lines.split(|line| line.trim() == SEPARATOR || is_heading(line, 1));
    let [input, answer] = parts.collect::<Vec<_>>()[..] else { return None };
    let start = input.iter().position(|line| is_heading(line, 0)).map_or(0, |at| at + 1);
    let is_one_sample = !input[start..].iter().chain(answer).any(|line| is_heading(line, 0));
    is_one_sample.then(|| [input[start..].join("\n"), answer.join("\n")])
}

fn is_heading(line: &str, part: usize) -> bool {
    let letters = BUTTONS.iter().fold(line.trim(), |line, button| line.trim_end_matches(button));
    HEADINGS[part].contains(&&*letters.to_lowercase().replace(|it: char| !it.is_alphabetic(), ""))
}

fn decode(bytes: impl Into<Vec<u8>>) -> Result<String> {
    String::from_utf8(text::clean(&bytes.into()))
        .ok()
        .context("the text is neither UTF-8 nor UTF-16")
}

fn tidy(pasted: String) -> Vec<u8> {
    text::clean(pasted.trim_matches(['\r', '\n']).as_bytes())
}
