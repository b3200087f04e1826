//! What a search that found no failure has really shown.

use super::trial::Rejection;
use crate::input::Measures;
use crate::report::{counted, indented};
use anyhow::{Result, bail, ensure};
use problems::console::{self, GOOD};
use std::collections::BTreeMap;

const SHOWN_LINES: usize = 10;

/// The sizes that one measure took.
struct Span {
    least: usize,
    most: usize,
    /// Among the inputs that went to the reference.
    most_asked: usize,
    most_compared: usize,
}

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    compared: usize,
    rejected: usize,
    /// Large inputs on which the solution failed, but which the reference rejected.
    excused: usize,
    /// A rejected input: the shortest crash, or else the shortest of all.
    example: Option<Rejection>,
    spans: BTreeMap<String, Span>,
}

impl Tally {
    pub fn add(&mut self, measures: Measures, is_asked: bool, rejection: Option<Rejection>) {
        let is_compared = is_asked && rejection.is_none();
        for (name, size) in measures {
            let first = Span { least: size, most: size, most_asked: 0, most_compared: 0 };
            let span = self.spans.entry(name).or_insert(first);
            (span.least, span.most) = (span.least.min(size), span.most.max(size));
            if is_asked {
                span.most_asked = span.most_asked.max(size);
            }
            if is_compared {
                span.most_compared = span.most_compared.max(size);
            }
        }
        self.compared += usize::from(is_compared);
        let Some(rejection) = rejection else {
            self.passed += 1;
            return;
        };
        self.rejected += 1;
        self.excused += usize::from(rejection.excuses_a_failure);
        let rank = |it: &Rejection| (!it.is_crash, it.input.len());
        if self.example.as_ref().is_none_or(|example| rank(&rejection) < rank(example)) {
            self.example = Some(rejection);
        }
    }

    /// `advice` says where to look if the inputs are invalid.
    pub fn report(&self, seed: u64, has_reference: bool, advice: &str) -> Result<()> {
        ensure!(self.passed + self.rejected > 0, "no input was made, so {advice}");
        if let Some(Rejection { input, said, is_crash, .. }) = &self.example {
            let more = input.lines().nth(SHOWN_LINES).map(|_| "…");
            let input = indented(input.lines().take(SHOWN_LINES).chain(more));
            let tell = if *is_crash { console::warn } else { console::note };
            tell(format!("the reference rejected this input:\n{input}  it {}", said.trim_end()));
        }
        if has_reference {
            self.check_reach(advice)?;
        }
        if self.excused > 0 {
            let inputs = counted(self.excused, "large input");
            console::warn(format_args!(
                "the solution failed on {inputs} that the reference rejected"
            ));
        }
        let mut line = format!(
            "{GOOD}no failure{GOOD:#} in {} with --seed {seed}",
            counted(self.passed, "input")
        );
        if self.rejected > 0 {
            line += &format!("; the reference rejected {} more", self.rejected);
        }
        if !has_reference {
            line += "; no answer was compared";
        }
        console::print_line(line)
    }

    /// Fails if answers were compared only at the smallest sizes.
    fn check_reach(&self, advice: &str) -> Result<()> {
        ensure!(self.compared > 0, "the reference rejected every input, so {advice}");
        let (mut gaps, mut is_fault) = (Vec::new(), false);
        for (name, &Span { least, most, most_asked, most_compared }) in &self.spans {
            let is_the_least = most_compared <= least && least < most;
            let is_nearly = most_compared <= least + 1 && least + 3 < most_asked;
            if is_the_least || is_nearly || 2 * most_compared < most_asked {
                gaps.push(format!("{name} above {most_compared}"));
                is_fault |= is_the_least || is_nearly;
            }
        }
        let gap = format!("inputs with {} were never compared", gaps.join(" or "));
        match (is_fault, self.rejected) {
            (true, 0) => bail!("{gap}; raise `reference-side`, or try more inputs"),
            (true, _) => bail!("{gap}: the reference rejected them all, so mend it or {advice}"),
            _ if !gaps.is_empty() => {
                console::warn(format_args!("{gap}, as the reference rejected them"))
            }
            _ => {}
        }
        Ok(())
    }
}

/// For an input of no known shape.
pub fn measures_of_text(input: &str) -> Measures {
    let width = |line: &str| match line.split_whitespace().count() {
        1 => line.trim().chars().count(),
        words => words,
    };
    // The first line is as a rule a header.
    let widest = input.lines().skip(1).map(width).max().unwrap_or_else(|| width(input));
    [("lines".into(), input.lines().count()), ("items a line".into(), widest)].into()
}
