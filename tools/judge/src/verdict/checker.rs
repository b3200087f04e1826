//! A program that says whether an output is right, by testlib's convention.

use super::breach::{STDERR_LINES, Verdict, breach};
use crate::programs::Program;
use crate::report::indented;
use crate::run::{AID_LIMITS, Runner};
use anyhow::{Context, Result, bail};
use std::path::Path;

pub struct Checker(pub Program);

#[derive(Clone, Copy)]
enum Ruling {
    Right,
    Wrong,
    Points(f64),
}

impl Checker {
    /// A checker that crashes may exit as one that rejects does. So whatever it does not accept,
    /// it is asked about the answer too, which also tells what full points are.
    pub fn judge(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &[u8],
        answer: &[u8],
    ) -> Result<(Verdict, String)> {
        let (ruling, said) = self.ask(runner, input, output, answer)?;
        if let Ruling::Right = ruling {
            return Ok((Verdict::Accepted, String::new()));
        }
        let (on_answer, said_of_answer) = self.ask(runner, input, answer, answer)?;
        Ok(match (ruling, on_answer) {
            (_, Ruling::Wrong | Ruling::Points(0.0)) => bail!(
                "the checker failed: it rejects the expected answer itself\n{}",
                said_of_answer.trim_end()
            ),
            (Ruling::Points(points), Ruling::Points(full)) => (
                if points >= full { Verdict::Accepted } else { Verdict::WrongAnswer },
                format!(
                    "  the checker gives {points} points, and the expected answer {full}:\n{said}"
                ),
            ),
            (Ruling::Points(points), _) => {
                (Verdict::WrongAnswer, format!("  the checker gives only {points} points:\n{said}"))
            }
            _ => (Verdict::WrongAnswer, format!("  the checker rejects the output:\n{said}")),
        })
    }

    /// Its ruling, and the end of what it said.
    fn ask(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &[u8],
        answer: &[u8],
    ) -> Result<(Ruling, String)> {
        let files =
            [input.into(), runner.write("actual", output)?, runner.write("answer", answer)?];
        let (run, stdout) = runner.run_aid(&self.0.with_arguments(files))?;
        let whole = String::from_utf8_lossy(&stdout).into_owned() + &run.stderr_tail;
        let skipped = whole.lines().count().saturating_sub(STDERR_LINES);
        let said = indented(whole.lines().skip(skipped));
        let ruling = match (breach(&run, AID_LIMITS), run.code) {
            (None, _) => Ruling::Right,
            (Some((Verdict::RuntimeError, _)), Some(1 | 2)) => Ruling::Wrong,
            (Some((Verdict::RuntimeError, _)), Some(7)) => {
                let lacking = || format!("the checker failed: exit 7 needs `points X`\n{said}");
                Ruling::Points(points(&whole).with_context(lacking)?)
            }
            (Some((_, why)), _) => bail!("the checker failed: {why}\n{}", said.trim_end()),
        };
        Ok((ruling, said))
    }
}

fn points(said: &str) -> Option<f64> {
    let word = said.split_whitespace().skip_while(|&word| word != "points").nth(1)?;
    word.parse().ok().filter(|points: &f64| points.is_finite())
}
