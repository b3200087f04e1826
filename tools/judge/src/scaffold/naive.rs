//! The stub of a problem's naive reference.

use anyhow::{Result, ensure};
use problems::signature::Signature;
use problems::{MANIFEST, files, shown};
use std::path::{Path, PathBuf};

const PROGRAM: &str = r#"//! A slow, simple solution, with which `judge stress` compares yours. To reject an input that the
//! statement does not allow, call `std::process::exit(1)`.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    todo!("print the answer for these {} words", words.len());
}
"#;

/// Adds it to the crate in `folder`, and gives its file. `function` is the one that the judge calls.
pub fn add(folder: &Path, problem: &str, function: Option<&Signature>) -> Result<PathBuf> {
    let file = folder.join(format!("examples/{problem}-naive.rs"));
    ensure!(file.symlink_metadata().is_err(), "{} exists already", shown(&file));
    let Some(signature) = function else {
        return files::replace(&file, PROGRAM).map(|()| file);
    };

    let comment = String::from_iter(PROGRAM.split_inclusive('\n').take(3));
    let (name, types) = (&signature.name, signature.parameters_and_result());
    let code = format!(
        "pub struct Solution;\n\nimpl Solution {{\n    pub fn {name}{types} {{\n        todo!()\n    }}\n}}\n"
    );
    files::replace(&file, comment + &code)?;
    // Cargo would expect a `main` otherwise.
    let mut manifest = String::from_utf8(files::read(&folder.join(MANIFEST))?)?;
    let target = format!("name = \"{problem}-naive\"");
    if !manifest.contains(&target) {
        manifest += &format!("\n[[example]]\n{target}\ncrate-type = [\"lib\"]\n");
        files::replace(&folder.join(MANIFEST), manifest)?;
    }
    Ok(file)
}
