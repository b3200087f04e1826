//! A folder of `NAME.in` files, each beside its `NAME.out` or `NAME.ans`.

use anyhow::{Context, Result, ensure};
use bundle::shown;
use std::io::{ErrorKind, Write};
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

/// Sorts `sample-2` before `sample-10`.
pub fn natural_key(name: &str) -> (String, usize, String) {
    (name.trim_end_matches(|last: char| last.is_ascii_digit()).into(), name.len(), name.into())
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
        std::fs::create_dir_all(folder)?;
        // The input comes last, as it is what makes a sample.
        answer.map_or(Ok(()), |answer| create(folder, &answer_path, answer))?;
        create(folder, &input_path, input).inspect_err(|_| {
            _ = answer.map(|_| std::fs::remove_file(&answer_path));
        })
    };
    save().with_context(|| format!("cannot save {}", shown(&input_path)))?;
    Ok(input_path)
}

fn create(folder: &Path, path: &Path, text: &[u8]) -> Result<()> {
    let mut file = tempfile::Builder::new().make_in(folder, |at| std::fs::File::create_new(at))?;
    file.write_all(text)?;
    if text.last().is_some_and(|&last| last != b'\n') {
        file.write_all(b"\n")?;
    }
    file.persist_noclobber(path)?;
    Ok(())
}
