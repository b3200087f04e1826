//! The fresh folder in which a problem that is judged on files runs each case.

use crate::programs::Program;
use anyhow::{Context, Result};
use problems::metadata::Files;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct CaseFolder<'a> {
    files: &'a Files,
    /// `None` for a problem on stdin and stdout.
    folder: Option<TempDir>,
}

impl<'a> CaseFolder<'a> {
    pub fn prepare(scratch: &Path, files: &'a Files, input: &Path) -> Result<Self> {
        if *files == Files::default() {
            return Ok(Self { files, folder: None });
        }
        let folder = tempfile::tempdir_in(scratch).context("cannot make a temporary folder")?;
        if let Some(name) = &files.input {
            // Not `fs::copy`, which would keep a sample read-only.
            std::fs::write(folder.path().join(name), problems::files::read(input)?)
                .with_context(|| format!("cannot write a temporary {name}"))?;
        }
        Ok(Self { files, folder: Some(folder) })
    }

    pub fn place(&self, program: &Program) -> Program {
        match &self.folder {
            Some(folder) => program.moved_to(folder.path(), self.files),
            None => program.clone(),
        }
    }

    pub fn output_file(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.path().join(self.files.output.as_ref()?))
    }
}
