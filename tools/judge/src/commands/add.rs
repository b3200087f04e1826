//! `judge add`: stores a sample.

use crate::function::page;
use crate::pasted::{self, SEPARATOR};
use crate::problem::{Choice, Location};
use crate::report::Status;
use anyhow::{Context, Result, bail, ensure};
use problems::signature::Signature;
use problems::{clipboard, console, samples, shown, terminal, text};
use std::io::{BufRead, IsTerminal, stdin};
use std::path::{Path, PathBuf};

const CUT: &str = "a terminal cuts a line at 4,095 bytes, so nothing was saved; use --clipboard, or give two files";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    choice: Choice,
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
    if arguments.files.len() == 1 && workspace.chosen(arguments.choice.problem.as_deref()).is_err()
    {
        let first = arguments.choice.problem.take_if(|word| Path::new(word).is_file());
        arguments.files.splice(..0, first.map(PathBuf::from));
    }
    let problem = arguments.choice.one(&workspace)?;
    if let Some(name) = &arguments.name {
        let is_plain = name.chars().all(|it| it.is_alphanumeric() || "-_. ".contains(it));
        let advice =
            "a sample's name has letters, digits, spaces, `-`, `_` and `.`, and no `.` first";
        ensure!(
            is_plain && !name.is_empty() && !name.starts_with('.'),
            "--name {name:?}: {advice}"
        );
    }
    let samples = match problem.signature()? {
        Some(signature) => function_samples(&signature, &arguments)?,
        None => vec![program_sample(&arguments)?],
    };
    for [input, answer] in &samples {
        let name = match &arguments.name {
            Some(name) if samples.len() == 1 => name.clone(),
            stem => samples::free_name(&problem.samples, stem.as_deref().unwrap_or("sample")),
        };
        let path = samples::save(&problem.samples, &name, input, Some(answer))?;
        console::print_line(format_args!("saved {} and {name}.out", shown(&path)))?;
    }
    Ok(Status::Passed)
}

fn program_sample(arguments: &Arguments) -> Result<[Vec<u8>; 2]> {
    let [input, answer] = match &arguments.files[..] {
        [input, answer] => [text::read(input)?, text::read(answer)?],
        [_] => bail!("give two files: the input, then the answer"),
        _ if arguments.clipboard => from_clipboard()?.map(Vec::from),
        _ if stdin().is_terminal() => from_terminal()?.map(Vec::from),
        _ => pasted::sample(&decode(&terminal::read_stdin()?)?)?.map(Vec::from),
    };
    ensure!(!input.trim_ascii().is_empty(), "the input is empty");
    ensure!(!answer.is_empty() || !arguments.files.is_empty(), "the answer is empty");
    Ok([input, answer])
}

/// A page's examples, or else the values of one case.
fn function_samples(signature: &Signature, arguments: &Arguments) -> Result<Vec<[Vec<u8>; 2]>> {
    let read = |file: &PathBuf| decode(&text::read(file)?);
    let text = match &arguments.files[..] {
        [input, answer] => format!("{}\n{SEPARATOR}\n{}", read(input)?, read(answer)?),
        [page] => read(page)?,
        _ if arguments.clipboard => clipboard::paste()?,
        _ if stdin().is_terminal() => {
            let mut text = prompt("examples")?;
            if !page::has_examples(&text) {
                text += &format!("{SEPARATOR}\n{}", prompt("answer")?);
            }
            ensure!(!terminal::may_be_cut(text.as_bytes()), CUT);
            text
        }
        _ => decode(&terminal::read_stdin()?)?,
    };
    let text = decode(text.as_bytes())?;
    let samples = if page::has_examples(&text) {
        page::examples(signature, &text)?
    } else {
        let [input, answer] = pasted::sample(&text).context("no example starts with `Input:`")?;
        vec![page::sample(signature, &input, &answer)?]
    };
    Ok(samples.into_iter().map(|sample| sample.map(Vec::from)).collect())
}

fn from_terminal() -> Result<[String; 2]> {
    let input = prompt("input")?;
    // Both parts are read before any error, or the rest of a paste would go to the shell.
    let whole = pasted::sample(&input).ok();
    let answer = if whole.is_none() { prompt("answer")? } else { String::new() };
    ensure!(
        !terminal::may_be_cut(input.as_bytes()) && !terminal::may_be_cut(answer.as_bytes()),
        CUT
    );
    whole.map_or_else(|| parts(&input, &answer), Ok)
}

fn prompt(part: &str) -> Result<String> {
    console::tell_line(format_args!(
        "Paste the {part}, then type {SEPARATOR} on a line of its own:"
    ));
    let mut pasted = String::new();
    for line in stdin().lock().split(b'\n') {
        // A cut may fall within a character.
        let line = String::from_utf8_lossy(&line?).into_owned();
        if line.trim() == SEPARATOR {
            break;
        }
        pasted += &(line + "\n");
    }
    Ok(pasted)
}

fn from_clipboard() -> Result<[String; 2]> {
    let input = clipboard::paste()?;
    if let Ok(whole) = pasted::sample(&input) {
        return Ok(whole);
    }
    pasted::part(&input)?;
    console::tell_line("Took the input. Now copy the answer, and press Enter.");
    stdin().read_line(&mut String::new())?;
    let answer = clipboard::paste()?;
    ensure!(answer != input, "the clipboard still holds the input");
    parts(&input, &answer)
}

fn parts(input: &str, answer: &str) -> Result<[String; 2]> {
    Ok([pasted::part(input)?, pasted::part(answer)?])
}

fn decode(bytes: &[u8]) -> Result<String> {
    String::from_utf8(text::clean(bytes)).ok().context("the text is neither UTF-8 nor UTF-16")
}
