//! Where inputs come from: a description, a generator, or changes to inputs that were valid.

use crate::input::{Description, Measures, Order, Tree};
use crate::programs::Program;
use crate::run::{HELPER_LIMITS, Runner};
use crate::verdict::{failure_of, stderr_end};
use anyhow::{Result, bail};
use fastrand::Rng;
use problems::{console, samples, text};
use std::collections::BTreeMap;
use std::path::Path;

/// Larger inputs are not kept for mutation.
const MAX_PARENT_BYTES: usize = 4096;
/// For each set of sizes.
const MAX_PARENTS: usize = 8;
/// How many inputs it takes to tell that valid ones are rare.
const ENOUGH_TO_TELL: usize = 20;
/// For a side or a count, where the user has set no `reference-side`.
const MUTANT_CEILING: usize = 40;

pub struct Source<'a> {
    description: Option<&'a Description>,
    generator: Option<Program>,
    has_warned: bool,
    /// Valid inputs by their sizes, so that a rare shape is mutated as often as a common one.
    parents: BTreeMap<Measures, Vec<Tree>>,
    /// Among the inputs that are no mutants.
    accepted: usize,
    rejected: usize,
}

pub struct Input {
    pub text: String,
    /// `None` if no description fits it.
    pub tree: Option<Tree>,
    pub measures: Measures,
    pub is_mutant: bool,
}

impl<'a> Source<'a> {
    pub fn new(
        description: Option<&'a Description>,
        generator: Option<Program>,
        samples: &Path,
    ) -> Result<Self> {
        if description.is_none() && generator.is_none() {
            bail!(
                "nothing to make inputs from: pass --generator, or describe them as `input` in \
                 [package.metadata.judge]"
            );
        }
        let parent = |sample: samples::Sample| {
            sample.input.metadata().ok().filter(|file| file.len() <= MAX_PARENT_BYTES as u64)?;
            let (description, text) = (description?, text::read(&sample.input).ok()?);
            let tree = description.read(str::from_utf8(&text).ok()?).ok()?;
            let side = description.reference_side.unwrap_or(usize::MAX);
            let measures = description.measures(&tree);
            measures.values().all(|&size| size <= side).then_some((measures, tree))
        };
        let mut parents = BTreeMap::<_, Vec<_>>::new();
        for (measures, tree) in
            samples::list(samples).unwrap_or_default().samples.into_iter().filter_map(parent)
        {
            parents.entry(measures).or_default().push(tree);
        }
        Ok(Self { description, generator, has_warned: false, parents, accepted: 0, rejected: 0 })
    }

    /// Where to look if the inputs are invalid.
    pub fn advice(&self) -> &'static str {
        match self.generator {
            Some(_) => "check that the generator's inputs are valid",
            None => "check the metadata's `input` against the statement",
        }
    }

    pub fn is_a_generator(&self) -> bool {
        self.generator.is_some()
    }

    /// `None` if no input of this kind could be made.
    pub fn make(
        &mut self,
        runner: &mut Runner,
        rng: &mut Rng,
        order: Order,
    ) -> Result<Option<Input>> {
        let Some(generator) = &self.generator else {
            let tree = self.description.and_then(|description| description.generate(rng, order));
            return Ok(tree.and_then(|tree| self.input_of(tree, false)));
        };
        let seed = rng.u32(..1 << 31);
        let program = generator.with_arguments([seed.to_string(), order.size.to_string()]);
        let (run, output) = runner.run_helper(&program, None)?;
        if let Some((_, why)) = failure_of(&run, HELPER_LIMITS) {
            bail!("the generator failed on seed {seed}: {why}\n{}", stderr_end(&run).trim_end());
        }
        let text = String::from_utf8_lossy(&output).into_owned();
        let read = self.description.map(|description| description.read(&text));
        if let Some(Err(misfit)) = &read
            && !std::mem::replace(&mut self.has_warned, true)
        {
            console::warn(format_args!(
                "the generator's output does not fit the metadata's `input`: {misfit}"
            ));
        }
        let tree = read.and_then(Result::ok);
        let measures = match self.description.zip(tree.as_ref()) {
            Some((description, tree)) => description.measures(tree),
            None => measures_of_text(&text),
        };
        Ok(Some(Input { text, tree, measures, is_mutant: false }))
    }

    /// Most of the time, if the reference rejects most inputs. Larger parents are preferred.
    pub fn mutant(&self, rng: &mut Rng) -> Option<Input> {
        let are_rare = self.rejected >= ENOUGH_TO_TELL && self.rejected > 2 * self.accepted;
        let description = self.description.filter(|_| are_rare && rng.u8(..4) > 0)?;
        let rivals = (0..rng.usize(1..=3)).filter_map(|_| rng.choice(&self.parents));
        let volume = |measures: &Measures| {
            measures.values().fold(1, |all: usize, &size| all.saturating_mul(size))
        };
        let (_, parents) = rivals.max_by_key(|(measures, _)| volume(measures))?;
        let parent = rng.choice(parents)?;
        let ceiling = description.reference_side.unwrap_or(MUTANT_CEILING);
        self.input_of(description.mutate(rng, parent, ceiling)?, true)
    }

    fn input_of(&self, tree: Tree, is_mutant: bool) -> Option<Input> {
        let description = self.description?;
        let (text, measures) = (description.text(&tree), description.measures(&tree));
        Some(Input { text, tree: Some(tree), measures, is_mutant })
    }

    /// After the reference has accepted or rejected an input of so many bytes.
    pub fn learn(&mut self, rng: &mut Rng, input: Input, bytes: usize, is_valid: bool) {
        if bytes > MAX_PARENT_BYTES {
            return;
        }
        if !input.is_mutant {
            *(if is_valid { &mut self.accepted } else { &mut self.rejected }) += 1;
        }
        let Some(tree) = input.tree.filter(|_| is_valid) else { return };
        let parents = self.parents.entry(input.measures).or_default();
        if !parents.contains(&tree) {
            if parents.len() >= MAX_PARENTS {
                parents.swap_remove(rng.usize(..parents.len()));
            }
            parents.push(tree);
        }
    }
}

/// For an input of no known shape.
fn measures_of_text(input: &str) -> Measures {
    let width = |line: &str| match line.split_whitespace().count() {
        1 => line.trim().chars().count(),
        words => words,
    };
    // The first line is as a rule a header.
    let widest = input.lines().skip(1).map(width).max().unwrap_or_else(|| width(input));
    [("lines".into(), input.lines().count()), ("items a line".into(), widest)].into()
}
