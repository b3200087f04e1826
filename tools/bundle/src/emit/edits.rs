//! Changes to the authors' text, by byte range. What is not changed keeps its comments and layout.

use crate::source::{Extent, FileId, Sources};
use std::collections::BTreeMap;

#[derive(Clone, PartialEq)]
pub enum Edit {
    Text(String),
    /// Another file, between two pieces of text.
    Splice(&'static str, FileId, &'static str),
    /// A macro's text, which two of its calls need changed in different ways.
    Conflict,
}

#[derive(Default)]
pub struct Edits(BTreeMap<Extent, Vec<Edit>>);

impl Edits {
    pub fn replace(&mut self, extent: Extent, text: impl Into<String>) {
        self.set(extent, Edit::Text(text.into()));
    }

    pub fn set(&mut self, extent: Extent, edit: Edit) {
        let edits = self.0.entry(extent).or_default();
        if edits.is_empty() || extent.start == extent.end && !edits.contains(&edit) {
            edits.push(edit);
        } else if !edits.contains(&edit) {
            *edits = vec![Edit::Conflict];
        }
    }

    /// A word as it will be written, with whatever is inserted after it.
    pub fn edited(&self, sources: &Sources, word: Extent) -> String {
        let text = |extent| match self.0.get(&extent)?.first()? {
            Edit::Text(text) => Some(text.as_str()),
            _ => None,
        };
        [text(word).unwrap_or(sources.text(word)), text(word.after()).unwrap_or_default()].concat()
    }

    /// Whether an edit starts in a token and gives it another text.
    pub fn changes(&self, sources: &Sources, token: Extent) -> bool {
        let mut starting = self.0.range(token.before()..token.after());
        starting.any(|(&at, edits)| edits[..] != [Edit::Text(sources.text(at).into())])
    }

    /// Removes an attribute or a keyword, with the space after it.
    pub fn remove_prefix(&mut self, sources: &Sources, extent: Extent) {
        let rest = &sources.files[extent.file].text[extent.end..];
        self.replace(
            Extent { end: extent.end + rest.len() - rest.trim_start().len(), ..extent },
            "",
        );
    }

    /// Removes a statement, field or item, with its comma, and its lines if it has them to itself.
    pub fn remove(&mut self, sources: &Sources, mut extent: Extent) {
        let text = &sources.files[extent.file].text;
        let rest = skip_trivia(&text[extent.end..]);
        if rest.starts_with(',') {
            extent.end = text.len() - rest.len() + 1;
        }
        if text[extent.end..].lines().next().unwrap_or_default().trim().is_empty() {
            extent.start = text[..extent.start].trim_end().len();
        }
        self.replace(extent, "");
    }

    /// Removes an item with the comments above and beside it. The one before ended at `lead`.
    pub fn remove_with_comments(&mut self, sources: &Sources, lead: usize, extent: Extent) {
        let text = &sources.files[extent.file].text;
        let line_end = |at: usize| {
            let tail = text[at..].lines().next().unwrap_or_default();
            (tail.trim().is_empty() || tail.trim().starts_with("//")).then_some(at + tail.len())
        };
        let start = line_end(lead).filter(|&end| lead > 0 && end <= extent.start).unwrap_or(lead);
        match line_end(extent.end) {
            Some(end) => self.replace(Extent { start, end, ..extent }, ""),
            // What follows on this line must not slide into an earlier line's comment.
            None if text[start..extent.end].contains('\n') => {
                self.replace(Extent { start, ..extent }, "\n")
            }
            None => self.replace(Extent { start, ..extent }, ""),
        }
    }

    /// The edits of a file in the order to apply them: at one place, insertions and then the widest.
    pub fn of(&self, file: FileId) -> Vec<(Extent, &Edit)> {
        let range = self.0.range(Extent::point(file, 0)..Extent::point(file + 1, 0));
        let mut edits: Vec<_> =
            range.flat_map(|(&at, edits)| edits.iter().map(move |edit| (at, edit))).collect();
        edits.sort_by_key(|(at, _)| (at.start, at.start != at.end, usize::MAX - at.end));
        edits
    }
}

fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = if text.starts_with("//") { "\n" } else { "*/" };
        match text.split_once(end).filter(|_| text.starts_with("//") || text.starts_with("/*")) {
            Some((_, rest)) => text = rest,
            None => return text,
        }
    }
}
