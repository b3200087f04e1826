//! `judge stress`: generates inputs until one fails, then shrinks and saves it.

mod pace;
mod progress;
mod report;
mod schedule;
mod search;
mod shrink;
mod source;
mod tally;
mod trial;

use crate::input::{self, Description};
use crate::problem::{Choice, LimitFlags, Location};
use crate::programs::{Build, Builder, Program};
use crate::report::{Status, tool};
use crate::run::{Runner, note_shortfalls};
use crate::verdict::{Examiner, MethodFlags};
use anyhow::Result;
use problems::metadata::Limit;
use problems::{Problem, console, samples, shown};
use search::Search;
use source::Source;
use std::path::{Path, PathBuf};
use trial::{Trial, Trials};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    choice: Choice,
    /// How long to look for a failure
    #[arg(long, default_value = "10")]
    seconds: Limit,
    /// Try this many inputs, however long they take
    #[arg(long, conflicts_with = "seconds", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Repeat the run that printed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A program that prints the right answer [default: from the metadata, or PROBLEM-naive]
    #[arg(long, value_name = "CMD ARGS")]
    reference: Option<String>,
    /// A program that prints an input, given a seed and a size [default: from the metadata]
    #[arg(long, value_name = "CMD ARGS")]
    generator: Option<String>,
    /// Where to save the failing input [default: samples/PROBLEM]
    #[arg(long, visible_alias = "samples", value_name = "DIR")]
    save_to: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    build: Build,
}

pub fn main(location: &Location, arguments: &Arguments) -> Result<Status> {
    let choice = &arguments.choice;
    let stands_alone = choice.problem.is_none() && arguments.build.command.is_some();
    let workspace = location.workspace_if_any(!stands_alone)?;
    let problem = match &workspace {
        Some(found) if !stands_alone || choice.package(found)?.is_some() => choice.one(found)?,
        _ => Problem { samples: ".".into(), ..Problem::default() },
    };
    let (workspace, metadata) = (workspace.as_ref(), &problem.metadata);
    let (runner, limits) = (Runner::start()?, arguments.limits.of(&problem));
    let builder = Builder {
        problem: &problem,
        workspace,
        scratch: runner.scratch(""),
        sources: &Default::default(),
    };
    let description = input::described(&problem)?;
    let misfit = description.as_ref().and_then(|it| misfit_of_most_samples(it, &problem.samples));
    if let Some(misfit) = &misfit {
        console::warn(misfit);
    }
    let name = problem.binary.as_ref().unwrap_or(&problem.name);
    let helper = |flag: &Option<String>, key: &Option<String>, suffix: &str| {
        let usual = Some(format!("{name}-{suffix}"));
        let usual = usual.filter(|name| {
            workspace.is_some_and(|it| it.owner_of_example(name, &problem).is_some())
        });
        match (flag, key.as_ref().or(usual.as_ref())) {
            (Some(command), _) => Program::parse(command, None).map(Some),
            (None, name) => name.map(|name| builder.helper(name)).transpose(),
        }
    };
    let generator = helper(&arguments.generator, &metadata.generator, "generate")?;
    let has_doubtful_inputs = misfit.is_some() && generator.is_none();
    let description = description.as_ref();
    let source = Source::new(description, generator, &problem.samples)?;
    note_shortfalls(limits, arguments.build.command.is_none());
    let solution = builder.solution(&arguments.build, limits)?;
    let examiner = Examiner::new(solution.programs, limits, &arguments.method, &builder)?;
    let reference = helper(&arguments.reference, &metadata.reference, "naive")?;
    if reference.is_none() && !examiner.is_interactive() {
        let advice = workspace
            .map(|_| format!(", or start one with `{} new {} --naive`", tool(), problem.name));
        let advice = advice.filter(|_| problem.binary.is_none()).unwrap_or_default();
        console::note(format_args!(
            "no reference, so answers are not checked; pass --reference{advice}"
        ));
    }
    let mut trials = Trials { runner, examiner, reference };
    let reference_side = description.map_or(metadata.reference_side, |it| it.reference_side);
    let search = Search { arguments, description, reference_side, source };
    let Some(Trial { input, reply, outcome: Some(mut outcome) }) = search.run(&mut trials)? else {
        return Ok(Status::Passed);
    };
    let Trials { mut runner, examiner, .. } = trials;
    if arguments.build.has_symbols() {
        let path = runner.write("input", input.as_bytes())?;
        examiner.add_frames(&mut runner, (&path, reply.answer.as_deref()), &mut outcome)?;
    }
    let folder = arguments.save_to.as_ref().unwrap_or(&problem.samples);
    report::show(&input, &reply, &outcome, examiner.is_interactive())?;
    if has_doubtful_inputs && reply.answer.is_none() && arguments.save_to.is_none() {
        console::print_line(
            "this input may be invalid, so it is not saved: fix the metadata's `input` first",
        )?;
        return Ok(Status::Failed);
    }
    let case = report::save(&input, &reply, folder, examiner.is_interactive())?;
    let elsewhere =
        Some(folder.as_path()).filter(|_| arguments.save_to.is_some() || problem.name.is_empty());
    console::print(crate::repeat::advice(&problem, elsewhere, &case))?;
    Ok(Status::Failed)
}

/// If most samples do not fit, it is the description that is wrong.
fn misfit_of_most_samples(description: &Description, folder: &Path) -> Option<String> {
    let samples = samples::list(folder).unwrap_or_default().samples;
    let misfit = |sample: &samples::Sample| {
        let why = description.misfit(&sample.input)?;
        Some(format!("{} does not fit the metadata's `input`: {why}", shown(&sample.input)))
    };
    let misfits: Vec<_> = samples.iter().filter_map(misfit).collect();
    (2 * misfits.len() > samples.len()).then(|| misfits[0].clone())
}
