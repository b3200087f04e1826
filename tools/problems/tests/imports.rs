//! No tool's top-level modules import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

fn text_below(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| text_below(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

/// The first words of the paths that start at `crate::`.
fn imported(text: &str) -> BTreeSet<String> {
    let first_word =
        |path: &str| path.chars().take_while(|&it| it.is_alphanumeric() || it == '_').collect();
    let mut words = BTreeSet::new();
    for path in text.split("crate::").skip(1) {
        match path.strip_prefix('{').and_then(|group| group.split(';').next()) {
            Some(group) => words.extend(group.split(',').map(str::trim).map(first_word)),
            None => _ = words.insert(first_word(path)),
        }
    }
    words
}

#[test]
fn imports_run_one_way() {
    for tool in ["bench", "bundle", "judge", "problems", "show"] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(tool).join("src");
        let mut modules = BTreeMap::new();
        for path in source.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap().to_string();
            let mut imports = imported(&text_below(&path));
            imports.remove(&name);
            modules.insert(name, imports);
        }
        assert!(modules.values().any(|imports| !imports.is_empty()));
        while !modules.is_empty() {
            let left: BTreeSet<_> = modules.keys().cloned().collect();
            modules.retain(|_, imports| !imports.is_disjoint(&left));
            assert!(modules.len() < left.len(), "{tool} has a circle among {left:?}");
        }
    }
}
