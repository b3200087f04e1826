//! A folder of `NAME.in` files, each beside its `NAME.out` or `NAME.ans`.

use crate::names::natural_key;
use crate::shown;
use anyhow::{Context, Result, ensure};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub struct Sample {
    pub name: String,
    pub input: PathBuf,
    answers: Vec<PathBuf>,
}

impl Sample {
    /// Some people keep their own output in `.out` beside the `.ans`, so neither is preferred.
    pub fn answer(&self) -> Result<Option<Vec<u8>>> {
        let mut texts =
            self.answers.iter().map(|path| crate::text::read(path)).collect::<Result<Vec<_>>>()?;
        texts.dedup_by(|a, b| a.trim_ascii_end() == b.trim_ascii_end());
        ensure!(
            texts.len() < 2,
            "{} differs from the .ans beside it; keep one",
            shown(&self.answers[0])
        );
        Ok(texts.pop())
    }
}

pub fn list(folder: &Path) -> Result<Vec<Sample>> {
    let entries = match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", shown(folder)))?,
    };
    let paths: std::collections::HashSet<_> =
        entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    let inputs = paths.iter().filter(|path| path.extension().is_some_and(|end| end == "in"));
    let sample = |input: &PathBuf| Sample {
        name: input.file_stem().unwrap_or_default().to_string_lossy().into(),
        input: input.clone(),
        answers: ["out", "ans"]
            .iter()
            .filter_map(|end| paths.get(&input.with_extension(end)))
            .cloned()
            .collect(),
    };
    // macOS leaves a `._NAME.in` beside each file on other systems' disks.
    let mut samples: Vec<_> = inputs.map(sample).filter(|it| !it.name.starts_with("._")).collect();
    samples.sort_by_cached_key(|sample| natural_key(&sample.name));
    Ok(samples)
}

fn is_taken(folder: &Path, name: &str) -> bool {
    ["in", "out", "ans"].iter().any(|end| folder.join(format!("{name}.{end}")).exists())
}

/// The first of `STEM-1`, `STEM-2`, … that is free.
pub fn free_name(folder: &Path, stem: &str) -> String {
    let mut names = (1..).map(|number| format!("{stem}-{number}"));
    names.find(|name| !is_taken(folder, name)).unwrap_or_default()
}

/// Stores a new sample whole or not at all, and gives the path of its input.
pub fn save(folder: &Path, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<PathBuf> {
    let [input_path, answer_path] = ["in", "out"].map(|end| folder.join(format!("{name}.{end}")));
    let save = || {
        ensure!(!is_taken(folder, name), "a sample of that name exists");
        // The input comes last, as it is what makes a sample.
        answer.map_or(Ok(()), |answer| create(&answer_path, answer))?;
        create(&input_path, input).inspect_err(|_| {
            _ = answer.map(|_| std::fs::remove_file(&answer_path));
        })
    };
    save().with_context(|| format!("cannot save {}", shown(&input_path)))?;
    Ok(input_path)
}

fn create(path: &Path, text: &[u8]) -> Result<()> {
    let lacks_line_end = text.last().is_some_and(|&last| last != b'\n');
    crate::files::create(path, [text, if lacks_line_end { b"\n" } else { b"" }].concat())
}
