//! The submission's text, which knows where each of its lines was written.

use crate::source::{Extent, Sources};
use crate::workspace::CrateId;
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Clone, Default)]
pub struct Text {
    text: String,
    /// For each line so far, the place of its first word, unless we wrote that.
    origins: Vec<Option<Extent>>,
    /// The first line of each inlined crate; all before the first is the solution.
    crate_starts: Vec<(CrateId, usize)>,
    /// The origins of the lines that a fix has changed.
    pub(super) fixed: BTreeSet<Extent>,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Adds text that stands for the source at `origin`.
    pub fn push(&mut self, text: &str, origin: Option<Extent>) {
        for line in text.split_inclusive('\n') {
            self.push_piece(line, origin);
        }
    }

    /// Adds the source's own text, which starts at `from`.
    pub fn copy(&mut self, text: &str, mut from: Extent) {
        for line in text.split_inclusive('\n') {
            self.push_piece(
                line,
                Some(Extent::point(
                    from.file,
                    from.start + line.len() - line.trim_start().len().max(1),
                )),
            );
            from.start += line.len();
        }
    }

    fn push_piece(&mut self, piece: &str, origin: Option<Extent>) {
        if self.text.is_empty() || self.text.ends_with('\n') {
            self.origins.push(None);
        }
        if let Some(last @ None) = self.origins.last_mut().filter(|_| !piece.trim().is_empty()) {
            *last = origin;
        }
        self.text += piece;
    }

    pub fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    pub fn append_crate(&mut self, krate: CrateId, part: Self) {
        self.push("\n", None);
        self.crate_starts.push((krate, self.origins.len()));
        self.text += &part.text;
        self.origins.extend(part.origins);
    }

    /// Each line with its newline, and its origin.
    pub fn lines(&self) -> impl Iterator<Item = (&str, Option<Extent>)> {
        self.text.split_inclusive('\n').zip(self.origins.iter().copied())
    }

    /// The origin of the line, counted from 0, or of the nearest one above that has any.
    pub fn origin(&self, line: usize) -> Option<Extent> {
        self.origins.iter().take(line + 1).rev().find_map(|&origin| origin)
    }

    pub fn is_fixed(&self, origin: Extent) -> bool {
        self.fixed.contains(&origin)
    }

    /// The author's `file:line`, the function, and the line itself.
    pub fn place_in(&self, function: &str, line: Option<usize>, sources: &Sources) -> String {
        match line.and_then(|line| self.origin(line)) {
            Some(at) => {
                format!("{}: in `{function}`: {}", sources.place(at), sources.line(at).2.trim())
            }
            None => format!("in `{function}`"),
        }
    }

    /// The lines, counted from 0, that hold any of these pieces of source.
    pub fn lines_holding(&self, pieces: &BTreeSet<Extent>, sources: &Sources) -> BTreeSet<usize> {
        let holds = |origin: Extent| {
            pieces.range(origin.before()..sources.rest_of_line(origin).after()).next().is_some()
        };
        (0..self.origins.len()).filter(|&line| self.origins[line].is_some_and(holds)).collect()
    }

    /// The lines of each crate, the solution first.
    pub fn crates(&self) -> Vec<(CrateId, Range<usize>)> {
        let starts =
            [(crate::workspace::SOLUTION, 0)].into_iter().chain(self.crate_starts.iter().copied());
        let ends = self.crate_starts.iter().map(|&(_, start)| start).chain([self.origins.len()]);
        starts.zip(ends).map(|((krate, start), end)| (krate, start..end)).collect()
    }

    pub fn crate_at(&self, line: usize) -> CrateId {
        self.crate_starts
            .iter()
            .rfind(|&&(_, start)| start <= line)
            .map_or(crate::workspace::SOLUTION, |&(krate, _)| krate)
    }

    pub fn line_of(&self, byte: usize) -> usize {
        self.text[..byte].matches('\n').count()
    }

    pub fn byte_of(&self, line: usize) -> usize {
        self.lines().take(line).map(|(text, _)| text.len()).sum()
    }

    pub(super) fn replace(&mut self, bytes: Range<usize>, new: &str) {
        let (first, last, added) =
            (self.line_of(bytes.start), self.line_of(bytes.end), new.matches('\n').count());
        let origin = self.origins.get(first).copied().flatten();
        self.origins.splice(first..last, vec![origin; added]);
        for (_, start) in self.crate_starts.iter_mut().filter(|(_, start)| *start > last) {
            *start = *start + added - (last - first);
        }
        self.text.replace_range(bytes, new);
    }
}
