//! Makes a file work inside any module, for a judge that puts its own code around it.
//!
//! A path from `crate` becomes one from `super`. A macro can be called at any depth, so its paths
//! start from aliases instead, which each module that calls a macro imports. An exported macro
//! would land in the crate's root, so it is handed up to its library's module by `use`.

use super::Text;
use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const ROOT: usize = 0;

#[derive(Default)]
struct Module {
    name: String,
    parent: usize,
    depth: usize,
    /// The byte before which items can be added.
    end: usize,
    called_macros: BTreeSet<String>,
}

/// `crate` or `$crate`, with the `::` after it.
struct RootPath {
    bytes: Range<usize>,
    /// The name that follows, if one does.
    first: String,
    module: usize,
    is_in_macro: bool,
}

#[derive(Default)]
struct Survey {
    modules: Vec<Module>,
    paths: Vec<RootPath>,
    /// Each exported macro, with its module.
    exports: BTreeMap<String, usize>,
    /// Whether the next macro is exported.
    is_exporting: bool,
    /// The names of the file's own macros, and all that `as` gives.
    macro_names: BTreeSet<String>,
    /// The ends of the `pub` of each `pub use` in a module.
    public_uses: Vec<usize>,
    edits: Vec<(Range<usize>, String)>,
}

pub fn relocate(text: &mut Text) -> Result<()> {
    let tokens =
        text.as_str().parse().map_err(|_| anyhow!("the file is not made of Rust's tokens"))?;
    let root = Module { end: text.as_str().len(), ..Module::default() };
    let mut survey = Survey { modules: vec![root], ..Survey::default() };
    survey.walk(tokens, ROOT, false);
    survey.hand_up_exports();
    survey.rewrite_paths();
    survey.edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    for (bytes, new) in survey.edits.into_iter().rev() {
        text.replace(bytes, &new);
    }
    Ok(())
}

fn word(token: Option<&TokenTree>) -> String {
    match token {
        Some(TokenTree::Group(_)) | None => String::new(),
        Some(token) => token.to_string(),
    }
}

impl Survey {
    fn walk(&mut self, tokens: TokenStream, module: usize, is_in_macro: bool) {
        let tokens = Vec::from_iter(tokens);
        for (at, token) in tokens.iter().enumerate() {
            let before = |count: usize| word(at.checked_sub(count).map(|at| &tokens[at]));
            let start_before = |count: usize| tokens[at - count].span().byte_range().start;
            let (after, bytes) =
                (|count: usize| word(tokens.get(at + count)), token.span().byte_range());
            let TokenTree::Group(group) = token else {
                match word(Some(token)).as_str() {
                    "crate" if after(1) == ":" && after(2) == ":" => {
                        let start = start_before(usize::from(before(1) == "$"));
                        let bytes = start..tokens[at + 2].span().byte_range().end;
                        self.paths.push(RootPath { bytes, first: after(3), module, is_in_macro });
                    }
                    "as" => _ = self.macro_names.insert(after(1)),
                    "pub" if after(1) == "use" && module != ROOT => {
                        self.public_uses.push(bytes.end)
                    }
                    _ => {}
                }
                continue;
            };
            let first = word(group.stream().into_iter().next().as_ref());
            if before(2) == "#" && before(1) == "!" {
                // The site's own lines come first, so no inner attribute is allowed.
                self.edits.push((start_before(2)..bytes.end, String::new()));
            } else if before(1) == "#" && first == "macro_export" {
                self.edits.push((start_before(1)..bytes.end, String::new()));
                self.is_exporting = true;
            } else if before(1) == "pub" && first == "in" && is_in_macro {
                self.edits.push((bytes, "(crate)".into()));
            } else if before(3) == "macro_rules" && before(2) == "!" {
                if std::mem::take(&mut self.is_exporting) {
                    self.exports.insert(before(1), module);
                }
                self.macro_names.insert(before(1));
                self.walk(group.stream(), module, true);
            } else if before(2) == "mod" && group.delimiter() == Delimiter::Brace && !is_in_macro {
                let (name, depth, end) = (before(1), self.modules[module].depth + 1, bytes.end - 1);
                self.modules.push(Module { name, parent: module, depth, end, ..Module::default() });
                self.walk(group.stream(), self.modules.len() - 1, false);
            } else {
                if before(1) == "!" && !is_in_macro {
                    self.modules[module].called_macros.insert(before(2));
                }
                self.walk(group.stream(), module, is_in_macro);
            }
        }
    }

    fn add(&mut self, module: usize, item: String) {
        let end = self.modules[module].end;
        self.edits.push((end..end, item + "\n"));
    }

    /// Afterwards, each export is listed with its library's module.
    fn hand_up_exports(&mut self) {
        for (name, mut module) in self.exports.clone() {
            self.add(module, format!("#[allow(unused_imports)] pub(crate) use {name};"));
            while self.modules[module].depth > 1 {
                let Module { name: child, parent, .. } = &self.modules[module];
                let item = format!("pub(crate) use self::{child}::{name};");
                module = *parent;
                self.add(module, item);
            }
            self.exports.insert(name, module);
        }
        // Such a macro cannot be exported any further than the crate.
        if !self.exports.is_empty() {
            self.edits.extend(self.public_uses.iter().map(|&end| (end..end, "(crate)".into())));
        }
    }

    fn way_to_root(&self, module: usize) -> String {
        match self.modules[module].depth {
            0 => "self::".into(),
            depth => "super::".repeat(depth),
        }
    }

    fn rewrite_paths(&mut self) {
        let mut aliased = BTreeSet::new();
        for RootPath { bytes, first, module, is_in_macro } in std::mem::take(&mut self.paths) {
            let library = self.exports.get(&first).filter(|&&home| home != ROOT);
            let library = library.map(|&home| self.modules[home].name.clone());
            let rest = library.as_ref().map_or(String::new(), |name| format!("{name}::"));
            if is_in_macro {
                self.edits.push((bytes, format!("__{rest}")));
                aliased.insert(library.unwrap_or(first));
            } else {
                self.edits.push((bytes, self.way_to_root(module) + &rest));
            }
        }
        for module in 0..self.modules.len() {
            if !self.modules[module].called_macros.is_disjoint(&self.macro_names) {
                for name in &aliased {
                    let root = self.way_to_root(module);
                    self.add(
                        module,
                        format!("#[allow(unused_imports)] use {root}{name} as __{name};"),
                    );
                }
            }
        }
    }
}
