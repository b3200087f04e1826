//! The verdict of a talk between a solution and an interactor.

use super::breach::{Verdict, breach, has_crashed, stderr_end};
use super::ruling::{Convention, Referee, Ruling};
use crate::programs::Program;
use crate::report::indented;
use crate::run::{Rules, Runner, Speaker, Talk};
use anyhow::{Result, anyhow, bail, ensure};
use std::path::Path;

const SHOWN_LINES: usize = 12;
/// Where testlib's interactor writes for a checker.
pub const LOG: &str = "log";

pub struct Interactor(pub Referee);

impl Interactor {
    pub fn writes_a_log(&self) -> bool {
        self.0.convention == Convention::Testlib
    }

    pub fn talk(
        &self,
        runner: &mut Runner,
        solution: &Program,
        rules: &Rules,
        (input, answer): (&Path, Option<&[u8]>),
    ) -> Result<Talk> {
        let call = match self.0.convention {
            Convention::Kattis => self.0.kattis_call(runner, input, answer.unwrap_or_default())?,
            Convention::Testlib => {
                let mut files = vec![input.into(), runner.write(LOG, b"")?];
                files.extend(answer.map(|answer| runner.write("answer", answer)).transpose()?);
                self.0.program.with_arguments(files)
            }
        };
        runner.talk(solution, &call, rules)
    }

    /// The interactor's, if it crashed or was first to end and said wrong; else the solution's
    /// breach of a limit or its crash; else the interactor's.
    pub fn verdict(
        &self,
        runner: &Runner,
        talk: &Talk,
        rules: &Rules,
    ) -> Result<(Verdict, String)> {
        let breach = breach(&talk.solution, rules.limits);
        let ruling = talk.interactor.as_ref().map(|run| {
            let ruling = self.0.ruling(runner, run, b"")?;
            // An uncaught exception exits with 1, as a rejection does.
            ensure!(
                !has_crashed(run),
                "the interactor failed: it crashed\n{}",
                stderr_end(run).trim_end()
            );
            Ok(ruling)
        });
        let ruling = ruling.transpose().map_err(|fault| {
            let before = breach.as_ref().filter(|_| !talk.interactor_was_first);
            let before = before.map_or(String::new(), |it| format!("  the solution {}\n", it.1));
            anyhow!("{}", format!("{fault}\n{before}{}", dialogue_end(talk)).trim_end())
        })?;
        let rejection = ruling.filter(|it| !matches!(it.0, Ruling::Right));
        // A script that dies as it starts exits as one that rejects does.
        let had_no_cause = talk.interactor_was_first || talk.solution.output_bytes > 0;
        if let Some((_, said)) = &rejection
            && self.0.convention == Convention::Testlib
            && !talk.interactor_has_read
            && had_no_cause
        {
            let what = "it rejects the solution before reading anything from it";
            bail!("{}", format!("the interactor failed: {what}\n{said}").trim_end());
        }
        Ok(match (rejection, breach) {
            (Some((ruling, said)), _) if talk.interactor_was_first => {
                self.0.rejection(ruling, &said)
            }
            (_, Some((verdict, why))) => {
                let is_deadlock =
                    talk.solution.exceeded_clock_ms.is_some() && talk.interactor.is_none();
                let hint = if is_deadlock { "; is each line flushed?" } else { "" };
                (verdict, format!("  {why}{hint}\n"))
            }
            (Some((ruling, said)), None) => self.0.rejection(ruling, &said),
            (None, None) => (Verdict::Accepted, String::new()),
        })
    }
}

/// Each line after its speaker's name.
pub fn dialogue(talk: &Talk) -> String {
    let line = |(speaker, line): &(Speaker, String)| match speaker {
        Speaker::Solution => format!("solution:   {line}\n"),
        Speaker::Interactor => format!("interactor: {line}\n"),
    };
    talk.dialogue.iter().map(line).collect()
}

pub fn dialogue_end(talk: &Talk) -> String {
    if talk.dialogue.is_empty() {
        return "  neither side printed anything\n".into();
    }
    let skipped = talk.dialogue.len().saturating_sub(SHOWN_LINES);
    format!("  the end of the dialogue:\n{}", indented(dialogue(talk).lines().skip(skipped)))
}
