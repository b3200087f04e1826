//! Pictures of what gridcore computes. The README is the manual.

// They panic on a full disk; `console` does not.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod draw;
mod scale;
mod scene;
mod subjects;
mod view;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};
use draw::Medium;
use problems::console;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;
const MAX_INPUT_BYTES: u64 = 64 << 20;

/// Draws melting, trapped water and a solution's own grids.
#[derive(Parser)]
#[command(name = "show", version)]
struct Arguments {
    #[command(subcommand)]
    subject: Subject,
    /// Write NAME.gif, an animation, or NAME.svg, a sheet of the frames
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only these rows and columns, counted from 0 and without the end: 0..20,40..70
    #[arg(long, global = true, value_name = "ROWS,COLS")]
    part: Option<scene::Part>,
    /// Thin the frames to this many [default: 200, or 48 in an SVG]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=1000))]
    max_frames: Option<u16>,
    /// How long each frame stays [default: 600, or less for many frames]
    #[arg(long, global = true, value_name = "MS")]
    delay_ms: Option<u16>,
}

#[derive(Subcommand)]
enum Subject {
    /// Cheese melting, hour by hour: `rows cols`, then spaced 0 and 1
    Melt {
        /// The input [default: stdin]
        file: Option<PathBuf>,
        /// The sides on outside air that melt a cell
        #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=4))]
        sides: u8,
    },
    /// The water on a height map: `rows cols`, then unspaced digits or spaced integers
    Pool {
        /// The input [default: stdin]
        file: Option<PathBuf>,
        /// The header is `cols rows`
        #[arg(long)]
        cols_first: bool,
    },
    /// Your own grids, with a blank line or a label between frames
    Frames {
        /// The input [default: stdin]
        file: Option<PathBuf>,
        #[command(flatten)]
        layout: subjects::Layout,
    },
}

fn main() -> ExitCode {
    let Err(error) = show(&console::arguments()) else { return ExitCode::SUCCESS };
    // As when `head` has seen enough.
    if console::is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    console::report(&error);
    let is_input = error.is::<gridcore::InputError>() || error.is::<subjects::BadFrames>();
    ExitCode::from(if is_input { BAD_INPUT } else { BAD_USAGE })
}

fn show(arguments: &Arguments) -> Result<()> {
    let medium = Medium::choose(arguments.output.as_deref())?;
    let mut room = scene::Room { part: arguments.part, ..medium.room() };
    room.frames = arguments.max_frames.map_or(room.frames, usize::from);
    let read = |file: &Option<PathBuf>| read(file.as_deref(), arguments.output.as_deref());
    let scene = match &arguments.subject {
        Subject::Melt { file, sides } => subjects::melt(read(file)?, (*sides).into(), room)?,
        Subject::Pool { file, cols_first } => subjects::pool(read(file)?, *cols_first, room)?,
        Subject::Frames { file, layout } => subjects::frames(&read(file)?, layout, room)?,
    };
    let delay_ms =
        arguments.delay_ms.unwrap_or((10_000 / scene.frames.len()).clamp(50, 600) as u16);
    // A play may be interrupted, and plain text scrolls its start away.
    let tell = || scene.notes.iter().for_each(console::tell_line);
    if medium == Medium::Terminal {
        tell();
    }
    let picture = medium.draw(&scene, delay_ms)?;
    if let Some((path, picture)) = arguments.output.as_ref().zip(picture) {
        problems::files::replace(path, &picture)
            .with_context(|| format!("cannot write {}", path.display()))?;
        console::print_line(format_args!("{}: {} bytes", path.display(), picture.len()))?;
    }
    if medium != Medium::Terminal {
        tell();
    }
    Ok(())
}

fn read(file: Option<&Path>, output: Option<&Path>) -> Result<Vec<u8>> {
    let file = file.filter(|&file| file != "-");
    let name = file.unwrap_or("stdin".as_ref()).display();
    let mut bytes = Vec::new();
    match file {
        Some(file) => {
            let real = file.canonicalize().with_context(|| format!("cannot read {name}"))?;
            let is_output = output.is_some_and(|it| it.canonicalize().is_ok_and(|it| it == real));
            ensure!(!is_output, "{name} is the input; choose another -o");
            let mut source = std::fs::File::open(file)?.take(MAX_INPUT_BYTES + 1);
            source.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        }
        None => bytes = problems::terminal::read_stdin()?,
    }
    ensure!(
        bytes.len() as u64 <= MAX_INPUT_BYTES,
        "{name} is over the limit of {} MiB",
        MAX_INPUT_BYTES >> 20
    );
    Ok(problems::text::clean(&bytes))
}
