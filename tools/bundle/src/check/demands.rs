//! What our own rustc cannot tell: that the judge's is too old, or runs on another system.

use crate::analyse::Settings;
use crate::compiler::{Compiler, minor_of, primary};
use crate::emit::Text;
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::Diagnostic;
use problems::judges::{Judge, System};

const MOST_PLACES: usize = 10;

/// What a file must not demand more than.
#[derive(Clone, Copy)]
pub struct Demands<'a> {
    pub judge: Option<&'static Judge>,
    /// The judge's version of rustc, if it is older than the one that builds the file here.
    pub older_rustc: Option<&'a str>,
}

impl Demands<'_> {
    pub fn check_system(&self, compiler: &Compiler) -> Result<()> {
        let Some((judge, Some(system))) = self.judge.map(|it| (it.name, it.system)) else {
            return Ok(());
        };
        let lacking: &[&str] = match system {
            System::Windows => &["unix", "linux", "fd", "macos"],
            System::Linux => &["windows", "macos"],
        };
        for (at, module, conditions) in &compiler.reached.system_paths {
            if lacking.contains(&&**module) && Settings::of_system(system).allows(conditions) {
                bail!(
                    "{}: {judge} runs {system:?}, which has no `std::os::{module}`; use the rest of \
                     std, or put this under a cfg",
                    compiler.program.sources.place(*at)
                );
            }
        }
        Ok(())
    }

    /// `newer_items` are clippy's findings.
    pub fn check_version(
        &self,
        compiler: &Compiler,
        text: &Text,
        newer_items: &[Diagnostic],
    ) -> Result<()> {
        let Some(version) = self.older_rustc else { return Ok(()) };
        let (sources, has) = (&compiler.program.sources, minor_of(version).unwrap_or(0));
        let mut places = Vec::new();
        if compiler.edition == crate::Edition::E2024 && has < 85 {
            places.push("edition 2024 needs Rust 1.85".into());
        }
        for &(at, minor, reason) in compiler.reached.newer_syntax.iter().filter(|it| it.1 > has) {
            let line = sources.line(at).2.trim();
            places.push(format!(
                "{}: {reason} needs Rust 1.{minor}\n    | {line}",
                sources.place(at)
            ));
        }
        for warning in newer_items {
            let Some(span) = primary(warning) else { continue };
            let item = text.as_str().get(span.byte_start as usize..span.byte_end as usize);
            let item = item.unwrap_or_default().split(['(', '\n']).next().unwrap_or_default();
            let since = warning.message.split_once("this item ").map_or("is too new", |it| it.1);
            places.push(compiler.located(Some(span), &format!("`{item}` {since}"), text));
        }
        if places.is_empty() {
            return Ok(());
        }
        places.dedup();
        places.truncate(MOST_PLACES);
        bail!(
            "{} has rustc {version}, which is too old for this\n{}\n\
             if it has a newer one by now, say so with --judge-rustc VERSION",
            self.judge.map_or("the judge", |judge| judge.name),
            places.join("\n")
        )
    }
}
