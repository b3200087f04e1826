//! What a search that found no failure has really shown.

use super::trial::{Finding, Opinion, Trial};
use crate::input::{BOTH_SIDES, Measures};
use crate::report::{counted, first_lines};
use anyhow::{Result, bail, ensure};
use problems::console::{self, GOOD};
use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;

const SHOWN_LINES: usize = 10;
/// A generator gets a warning if it prints each input so many times, on average.
const REPETITIVE: usize = 5;

/// The sizes that one measure took.
struct Span {
    least: usize,
    most: usize,
    /// Among the inputs that the reference accepted or rejected.
    most_asked: usize,
    most_compared: usize,
}

/// The inputs of one finding.
#[derive(Default)]
struct Group {
    count: usize,
    largest_bytes: usize,
    largest: Measures,
}

#[derive(Default)]
pub struct Tally {
    compared: Group,
    uncompared: Group,
    rejected: usize,
    skipped: usize,
    /// Whether the reference ever exceeded a limit.
    was_slow: bool,
    /// The shortest input on which the reference crashed, or else the shortest that it rejected.
    rejection: Option<Trial>,
    /// The latest input on which both programs failed.
    double_failure: Option<Trial>,
    spans: BTreeMap<String, Span>,
    /// How many inputs a generator printed, and their hashes.
    printed: usize,
    hashes: HashSet<u64>,
}

impl Group {
    fn add(&mut self, bytes: usize, measures: &Measures) {
        self.count += 1;
        if bytes >= self.largest_bytes {
            (self.largest_bytes, self.largest) = (bytes, measures.clone());
        }
    }

    /// As in "up to rows = 30, cols = 30".
    fn reach(&self) -> String {
        let mut measures = Vec::from_iter(self.largest.iter().filter(|it| it.0 != BOTH_SIDES));
        measures.sort_by_key(|(name, _)| ["rows", "cols"].iter().position(|side| side == name));
        let mut sizes =
            Vec::from_iter(measures.iter().map(|(name, size)| format!("{name} = {size}")));
        if sizes.is_empty() {
            sizes.push(counted(self.largest_bytes, "byte"));
        }
        format!("up to {}", sizes.join(", "))
    }
}

impl Tally {
    pub fn passed(&self) -> usize {
        self.compared.count + self.uncompared.count
    }

    /// Whether to run the solution on an input of this size even if the reference crashes. After
    /// one example only a much larger input is news, as only there does a stack run out.
    pub fn is_curious_about(&self, bytes: usize) -> bool {
        self.double_failure.as_ref().is_none_or(|trial| bytes > 8 * trial.input.len())
    }

    pub fn add(&mut self, trial: Trial, measures: &Measures, is_printed: bool) {
        if is_printed {
            self.printed += 1;
            self.hashes.insert(self.hashes.hasher().hash_one(&trial.input));
        }
        let (finding, bytes) = (trial.finding(), trial.input.len());
        let is_rejected = matches!(finding, Finding::Rejected | Finding::BothFailed);
        self.was_slow |= trial.reply.opinion == Opinion::Unknown && trial.reply.wall_ms.is_some();
        self.rejected += usize::from(is_rejected);
        for (name, &size) in measures {
            let first = Span { least: size, most: size, most_asked: 0, most_compared: 0 };
            let span = self.spans.entry(name.clone()).or_insert(first);
            (span.least, span.most) = (span.least.min(size), span.most.max(size));
            if finding == Finding::Compared {
                span.most_compared = span.most_compared.max(size);
            }
            if finding == Finding::Compared || is_rejected {
                span.most_asked = span.most_asked.max(size);
            }
        }
        let rank = |it: &Trial| (it.reply.opinion != Opinion::Crashed, it.input.len());
        match finding {
            Finding::Compared => self.compared.add(bytes, measures),
            Finding::Uncompared => self.uncompared.add(bytes, measures),
            Finding::BothFailed => self.double_failure = Some(trial),
            Finding::Rejected
                if self.rejection.as_ref().is_none_or(|it| rank(&trial) < rank(it)) =>
            {
                self.rejection = Some(trial);
            }
            Finding::Skipped => self.skipped += 1,
            _ => {}
        }
    }

    /// `advice` says where to look if the inputs are invalid.
    pub fn report(&self, seed: u64, checks_answers: bool, advice: &str) -> Result<()> {
        ensure!(self.passed() + self.rejected + self.skipped > 0, "no input was made, so {advice}");
        self.warn();
        if checks_answers {
            self.check_reach(advice)?;
        }
        let inputs = counted(self.passed(), "input");
        let mut lines = format!("{GOOD}no failure{GOOD:#} in {inputs} with --seed {seed}\n");
        lines += &match self.compared.count {
            0 => "  no answer was compared\n".into(),
            count => format!("  {count} compared, {}\n", self.compared.reach()),
        };
        if self.uncompared.count > 0 {
            let why = if self.was_slow { "; the reference is too slow for them" } else { "" };
            let (count, reach) = (self.uncompared.count, self.uncompared.reach());
            lines += &format!("  {count} run for crashes and limits only, {reach}{why}\n");
        }
        if checks_answers {
            lines += &format!("  {} rejected by the reference\n", self.rejected);
        }
        if self.skipped > 0 {
            lines += &format!("  {} not run, for want of the reference's answer\n", self.skipped);
        }
        console::print(lines)
    }

    fn warn(&self) {
        let shown = |trial: &Trial| first_lines(&trial.input, SHOWN_LINES);
        if let Some(trial) = &self.rejection {
            let has_crashed = trial.reply.opinion == Opinion::Crashed;
            let tell = if has_crashed { console::warn } else { console::note };
            let (input, said) = (shown(trial), trial.reply.said.trim_end());
            let verb = if has_crashed { "crashed, and so rejected" } else { "rejected" };
            tell(format!("the reference {verb} this input:\n{input}  it {said}"));
        }
        if let Some(trial @ Trial { outcome: Some(outcome), .. }) = &self.double_failure {
            console::warn(format_args!(
                "the solution failed on this input, but the reference crashed on it too. Either the \
                 input is invalid, or both have a bug, such as running out of stack:\n{}  the reference \
                 {}\n  the solution got {}:\n{}",
                shown(trial),
                trial.reply.said.trim_end(),
                outcome.verdict.name(),
                outcome.reason.trim_end()
            ));
        }
        let different = self.hashes.len();
        if different == 1 && self.printed > 1
            || different > 0 && self.printed >= REPETITIVE * different
        {
            console::warn(format_args!(
                "the generator printed only {} in {} runs; it should use the seed, which is its first argument",
                counted(different, "different input"),
                self.printed
            ));
        }
    }

    /// Fails if answers were compared only at the smallest sizes, and not for want of time.
    fn check_reach(&self, advice: &str) -> Result<()> {
        match (self.compared.count, self.rejected) {
            (0, 0) => {
                bail!("no answer was compared, as the reference was too slow for every input")
            }
            (0, _) => bail!("the reference rejected every input, so fix it or {advice}"),
            _ => {}
        }
        let (mut gaps, mut is_error) = (BTreeMap::new(), false);
        for (name, &Span { least, most, most_asked, most_compared }) in &self.spans {
            let is_the_least = most_compared <= least && least < most;
            let is_nearly = most_compared <= least + 1 && least + 3 < most_asked;
            if is_the_least || is_nearly || 2 * most_compared < most_asked {
                gaps.insert(name.as_str(), format!("{name} above {most_compared}"));
                is_error |= is_the_least || is_nearly;
            }
        }
        if gaps.contains_key("rows") || gaps.contains_key("cols") {
            gaps.remove(BOTH_SIDES);
        }
        let gaps = Vec::from_iter(gaps.into_values());
        let gap = format!("inputs with {} were never compared", gaps.join(" or "));
        match (is_error, self.rejected) {
            _ if gaps.is_empty() => {}
            (true, 0) if self.was_slow => {
                console::warn(format_args!("{gap}, as the reference is too slow"))
            }
            (true, 0) => bail!("{gap}; raise `reference-side`, or try more inputs"),
            (true, _) => bail!("{gap}: the reference rejected them all, so fix it or {advice}"),
            (false, _) => console::warn(format_args!("{gap}, as the reference rejected them")),
        }
        Ok(())
    }
}
