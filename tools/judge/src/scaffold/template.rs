//! A new crate's files: the built-in ones, overlaid by those in `.judge/template/`.

use super::Draft;
use anyhow::{Context, Result};
use problems::MANIFEST;
use problems::metadata::{self, Metadata};
use problems::shown;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, Table, TableLike, value};

const BUILT_IN: [(&str, &str); 2] = [
    (MANIFEST, include_str!("../../template/manifest.toml")),
    ("src/main.rs", include_str!("../../template/main.rs")),
];

pub fn write(draft: &Draft, root: &Path, folder: &Path) -> Result<()> {
    let mut files = BTreeMap::from(BUILT_IN.map(|(path, text)| (path.into(), text.into())));
    let own = root.join(".judge").join("template");
    if own.is_dir() {
        collect(&own, Path::new(""), &mut files)?;
    }
    let address = &draft.address;
    let link = if address.url.is_empty() { &address.name } else { &address.url };
    let fill = |text: &str| text.replace("{{name}}", &address.name).replace("{{url}}", link);
    for (path, mut bytes) in files {
        if let Ok(text) = str::from_utf8(&bytes) {
            let mut text = fill(text);
            if path == Path::new(MANIFEST) {
                let place = || format!("in {}", shown(&own.join(MANIFEST)));
                text = with_metadata(&text, draft).with_context(place)?;
            }
            bytes = text.into();
        }
        let path = folder.join(fill(&path.to_string_lossy()));
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

fn collect(top: &Path, inner: &Path, files: &mut BTreeMap<PathBuf, Vec<u8>>) -> Result<()> {
    for entry in top.join(inner).read_dir()? {
        let entry = entry?;
        let path = inner.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            collect(top, &path, files)?;
        } else {
            files.insert(path, problems::files::read(&entry.path())?);
        }
    }
    Ok(())
}

/// The values go in as TOML, never as text, so that no title can break the manifest.
fn with_metadata(manifest: &str, draft: &Draft) -> Result<String> {
    let mut manifest: DocumentMut = manifest.parse()?;
    let package = inner_table(manifest.as_table_mut(), "package")?;
    package.insert("name", value(&draft.address.name));
    let judge = inner_table(inner_table(package, "metadata")?, "judge")?;
    let title = one_line(&draft.title);
    for (key, text) in
        [("site", &draft.address.site), ("url", &draft.address.url), ("title", &title)]
    {
        judge.insert(key, value(text));
    }
    for (key, name) in [("input-file", &draft.files.input), ("output-file", &draft.files.output)] {
        if let Some(name) = name {
            judge.insert(key, value(name));
        }
    }
    let limits = [
        ("time-limit-ms", draft.limits.time_limit_ms),
        ("memory-limit-mb", draft.limits.memory_limit_mb),
    ];
    for (key, limit) in limits {
        if let Some(limit) = limit {
            judge.insert(key, value(limit.0 as i64));
        }
    }
    if limits.iter().all(|(_, limit)| limit.is_some()) {
        judge.remove("limits-assumed");
    }
    let text = manifest.to_string();
    metadata::parse::<Metadata>(&text).map(|_| text)
}

pub fn one_line(title: &str) -> String {
    title.trim().replace(char::is_control, " ")
}

fn inner_table<'a>(outer: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike> {
    let mut table = Table::new();
    table.set_implicit(true);
    let item = outer.entry(key).or_insert(Item::Table(table));
    item.as_table_like_mut().with_context(|| format!("`{key}` is no table"))
}
