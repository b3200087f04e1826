//! Inlines what a Rust solution reaches of its dependencies into one file for an online judge.
//!
//! The README is the manual of the `bundle-rs` command, and has a map of the stages. Items
//! hidden from these pages are shared with `judge`, and are no part of the interface.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod check;
mod cli;
#[doc(hidden)]
pub mod clipboard;
mod edits;
mod emit;
mod judges;
mod load;
mod macros;
mod pipeline;
mod program;
mod reach;
mod resolve;
mod source;
mod submission;
mod tokens;
mod workspace;

pub use cli::main;
pub use judges::Edition;
pub use pipeline::Options;
pub use submission::Submission;
#[doc(hidden)]
pub use {source::shown, submission::replace_file, workspace::output};

/// Bundles the binary of the package with this manifest, and checks that the result builds.
pub fn bundle(manifest: &std::path::Path, options: &Options) -> anyhow::Result<Submission> {
    let selection =
        workspace::Selection { manifest_path: Some(manifest.into()), ..Default::default() };
    pipeline::run(
        &workspace::select(&selection)?[0],
        options,
        pipeline::Extras { checks: true, explains: false },
    )
}

/// The cfgs that the judge of this name sets, such as `ONLINE_JUDGE`.
#[doc(hidden)]
pub fn judge_cfgs(site: &str) -> &'static [&'static str] {
    judges::Judge::of_site(site).cfgs
}

/// `; did you mean …?` with the nearest of the names, or nothing if none is near.
#[doc(hidden)]
pub fn did_you_mean<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let scored = names
        .into_iter()
        .map(|name| (!name.contains(wrong), strsim::damerau_levenshtein(wrong, name), name));
    match scored
        .min()
        .filter(|&(is_no_part, distance, _)| !is_no_part || distance <= wrong.len().div_ceil(2))
    {
        Some((_, _, name)) => format!("; did you mean `{name}`?"),
        None => String::new(),
    }
}
